"""Certificates, as a sceptic with an independent proof checker would use them."""

import numpy as np
import pytest
from dratify import check_proof, parse_dimacs
from typer.testing import CliRunner

import satpuzzle as sp
from encoders import Minesweeper, Queens
from satpuzzle.cli.commands.ask import app
from tests.boards import MAKERS
from tests.genres.random_boards import random_board
from tests.genres.samples import SAMPLES


def clauses(path):
    lines = [line.split() for line in path.read_text().splitlines() if line[0] not in "cp"]
    return [[int(word) for word in line[:-1]] for line in lines]


def proved(folder, proof=None, formula="claim.cnf"):
    proof = (folder / "proof.drat").read_text() if proof is None else proof
    return check_proof(parse_dimacs((folder / formula).read_text()), proof).ok


def confirm(board, folder, **options):
    assert_claim(board, folder, verdict := sp.check(board, certificate=folder, **options))
    assert verdict.status == "multiple" or proved(folder)
    return verdict.status


def assert_claim(board, folder, verdict):
    """What is proved to have no model is the board's CNF, with any solution's answer blocked."""
    cnf = sp.compile(board)
    answer_variables = set(cnf.answer_variables)
    assert verdict.status == sp.check(board).status
    assert not any(sp.verify(board, solution) for solution in verdict.solutions)
    assert clauses(folder / "rules.cnf") == cnf.clauses
    models = [path.read_text() for path in sorted(folder.glob("solution-*.txt"))]
    assert tuple(map(cnf.decode, models)) == verdict.solutions
    if verdict.status == "multiple":
        assert not (folder / "proof.drat").exists()
    else:
        shown = [map(int, model.split()[3:]) for model in models]
        blocking = [[-x for x in model if abs(x) in answer_variables] for model in shown]
        assert clauses(folder / "claim.cnf") == cnf.clauses + blocking


@pytest.mark.parametrize("kind", MAKERS)
def test_every_kind_is_certified_unique_and_unsolvable(kind, tmp_path):
    rng, wanted = np.random.default_rng(0), {"unique": 2, "unsolvable": 2, "multiple": 1}
    for _ in range(150):
        board = MAKERS[kind](rng)[0]
        if left := wanted[status := sp.check(board).status]:
            confirm(board, tmp_path, solver=sp.SOLVERS[left % 2], presolve=left == 1)
            wanted[status] -= 1
    assert not any(wanted.values())


@pytest.mark.parametrize("kind", SAMPLES)
def test_every_pencil_genre_is_certified(kind, tmp_path):
    rng, wanted = np.random.default_rng(0), {"unique", "unsolvable"}
    for _ in range(500):
        board = random_board(kind, tuple(rng.integers(2, 4, 2).tolist()), rng)
        if board and (status := sp.check(board).status) in wanted:
            wanted.remove(confirm(board, tmp_path, presolve=status == "unsolvable"))
        if not wanted:
            break
    assert "unsolvable" not in wanted and (not wanted or kind in ("lits", "norinori"))


@pytest.mark.parametrize("solver", ["cadical", "glucose"])
def test_a_damaged_certificate_is_rejected(solver, tmp_path):
    # Five regions lie within four columns, which no propagation sees.
    board = Queens([*(f"{letter * 4}zzz" for letter in "abcde"), "yyyyzzz", "yyyyzzz"])
    assert confirm(board, tmp_path, solver=solver) == "unsolvable"
    lines = (tmp_path / "proof.drat").read_text().splitlines()
    assert not proved(tmp_path, "\n".join([*lines[: len(lines) // 10], "0"]))

    assert confirm(Minesweeper(["1.", "11"]), tmp_path, solver=solver) == "unique"
    assert not proved(tmp_path, formula="rules.cnf")


def test_running_out_of_time_leaves_no_proof(tmp_path):
    confirm(Minesweeper(["1."]), tmp_path)
    assert sp.check(Minesweeper(["1."]), certificate=tmp_path, timeout=0).status == "undecided"
    assert not list(tmp_path.iterdir())


def test_picosat_is_refused(tmp_path):
    with pytest.raises(sp.PuzzleError, match="picosat"):
        sp.check(Minesweeper(["1."]), certificate=tmp_path, solver="picosat")


def test_the_command_certifies_one_board(tmp_path):
    (source := tmp_path / "board.txt").write_text(sp.dumps(Minesweeper(["1.", "11"])))
    command = ["check", "--certificate", str(tmp_path / "proof"), str(source)]
    assert CliRunner().invoke(app, command).exit_code == 0
    assert proved(tmp_path / "proof")
    assert CliRunner().invoke(app, [*command, str(source)]).exit_code == 2
