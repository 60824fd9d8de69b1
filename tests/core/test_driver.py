"""Budgets, interruption, the hand-over to a SAT solver, and the compiled formula."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import satpuzzle as sp
from encoders import Flow, Kropki, Minesweeper, Nonogram, Sudoku, Tango
from satpuzzle.driver.query import Query
from satpuzzle.driver.search import Search
from tests.boards import PIGEONS
from tests.support import ROOT, ROUTES, SOLVERS

EMPTY = Sudoku(np.zeros((4, 4), int))


@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_running_out_of_time_is_never_a_no(route):
    assert sp.check(PIGEONS, timeout=0.1, **route).status == "undecided"
    assert sp.count(PIGEONS, timeout=0.1, **route) == (0, False)
    for verb in sp.solve, sp.forced, lambda *args, **options: list(sp.solutions(*args, **options)):
        with pytest.raises(sp.Undecided):
            verb(PIGEONS, timeout=0.1, **route)
    assert sp.count(EMPTY, **route) == (288, True)


def test_a_late_step_names_the_time_that_was_asked_for():
    left = sp.Budget(sp.Budget(0.0625).left).left
    assert left < 0.0625
    with pytest.raises(sp.Undecided, match=r"^undecided after 0\.0625 s$"):
        sp.solve(PIGEONS, timeout=left)


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.usefixtures("no_collection")
def test_ctrl_c_interrupts_and_leaves_the_library_usable(solver):
    for _ in range(2):
        threading.Timer(0.3, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            sp.check(PIGEONS, solver=solver, presolve=False, timeout=60)
        assert sp.check(EMPTY, solver=solver, presolve=False).status == "multiple"


@pytest.mark.parametrize("patience", [0, 100, 200, 300, 400, 600])
def test_the_solver_takes_over_a_search_without_losing_or_repeating_a_solution(patience):
    board = Tango(np.full((4, 6), -1))
    query = Query(None, None, True)
    model = query.model(board)
    search = Search(model.table(), query)
    search.patience = patience
    listed = [model.solution(values) for values in search.assignments()]
    halves = (row for row in product((0, 1), repeat=6) if sum(row) == 3)
    rows = [row for row in halves if all(0 < sum(row[n : n + 3]) < 3 for n in range(4))]
    grids = np.array([*product(rows, repeat=4)])
    expected = grids[(grids.sum(axis=1) == 2).all(axis=1)]  # which leaves no three alike
    assert sorted(each.grid.tolist() for each in listed) == sorted(expected.tolist())


def test_threads_get_the_same_answers():
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda route: sp.count(EMPTY, **route), ROUTES * 2)
        assert set(counts) == {(288, True)}


@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_free_cells_and_separate_parts_are_multiplied(route):
    cells = np.full((3, 90), -1)
    cells[1, 1:60:3] = 2
    assert sp.count(Minesweeper(cells), **route) == (28**20 * 2**90, True)


def test_an_ambiguous_verdict_says_where():
    verdict = sp.check(Sudoku(["1234", "3412", "2.4.", "4.2."]))
    assert verdict.differences == [(2, 1), (2, 3), (3, 1), (3, 3)]
    assert str(verdict) == "multiple: two solutions differ at r3c2 r3c4 r4c2 r4c4"


def test_a_clash_names_only_the_clues_at_fault():
    clash = sp.clash(Sudoku(["1..1", "....", ".2..", "...3"]))
    assert [(str(clue), clue.at) for clue in clash] == [
        ("r1c1 is given as 1", (0, 0)),
        ("r1c4 is given as 1", (0, 3)),
    ]


def test_dimacs_goes_through_an_outside_solver_and_back():
    board = Sudoku(["1...", "..2.", ".3..", "...4"])
    compiled = sp.compile(board)
    text = compiled.to_dimacs()
    assert "c 2 grid r1c1 = 2\n" in text
    assert CNF(from_string=text).clauses == compiled.clauses
    with Solver(bootstrap_with=compiled.clauses) as solver:
        assert solver.solve()
        model = solver.get_model()
    printed = f"c hello\ns SATISFIABLE\nv {' '.join(map(str, model))}\nv 0\n"
    assert compiled.decode(printed) == compiled.decode(model)
    assert sp.verify(board, compiled.decode(model)) == []
    with pytest.raises(sp.PuzzleError, match="does not satisfy"):
        compiled.decode([1, 2])


def test_formula_statistics():
    stats = sp.compile(EMPTY).stats
    assert (stats.variables, stats.clauses, stats.density) == (64, 448, 7)
    assert stats.widths == {2: 384, 4: 64}
    assert stats.horn_share == stats.binary_share == 384 / 448
    assert stats.rules == {"cell": 112, "row": 112, "column": 112, "box": 112}


def test_boards_are_immutable_values():
    cells = np.zeros((4, 4), int)
    board = Kropki(cells, all_dots=False)
    cells[0, 0] = 1
    copy = pickle.loads(pickle.dumps(board))
    assert copy == board == Kropki(["...."] * 4, all_dots="no") != board.replace(all_dots=True)
    assert hash(copy) == hash(board)
    with pytest.raises(ValueError, match="read-only"):
        copy.givens[0, 0] = 1
    with pytest.raises(AttributeError):
        board.all_dots = True


@pytest.mark.parametrize(
    ("answer", "rule"),
    [
        ([[1, 2]], "shape"),
        ([["a"] * 4] * 4, "value"),
        ([[1.5] * 4] * 4, "value"),
        ([[9] * 4] * 4, "cell"),
    ],
)
def test_verify_names_what_is_wrong_with_a_malformed_answer(answer, rule):
    assert {violation.rule for violation in sp.verify(EMPTY, answer)} == {rule}


@pytest.mark.parametrize(
    "options", [{"solver": "oracle"}, {"timeout": -1}, {"timeout": float("nan")}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(sp.PuzzleError):
        sp.check(EMPTY, **options)


def test_a_variant_inherits_no_claim_about_the_plain_rules():
    class Mirrored(Sudoku):
        def encode(self, model):
            super().encode(model)
            model.givens(self.givens[::-1, ::-1], where=self.givens[::-1, ::-1] > 0)

    class Barred(Nonogram):
        def encode(self, model):
            super().encode(model)
            model.rule("never").either(sp.FALSE)

    assert sp.solve(Mirrored(["1...", "....", "....", "...."])).grid[3, 3] == 1
    assert sp.solve(Mirrored(["2...", "....", "....", "...."])).grid[3, 3] == 2
    assert sp.solve(Barred([[1]], [[1]])) is None


def test_boards_that_share_their_rules_do_not_share_their_answers():
    first = sp.check(EMPTY)
    assert sp.check(Sudoku(["11..", "....", "....", "...."])).status == "unsolvable"
    assert sp.solve(other := Sudoku(["4...", "....", "....", "...."])).board is other
    assert sp.check(EMPTY) == first


def test_a_count_of_any_length_prints():
    assert len(repr(sp.Count(10**5000, True))) > 5000


def test_masked_cells_are_blank_and_a_matrix_is_an_array():
    masked = np.ma.masked_array([[1, 1], [1, 1]], [[0, 1], [1, 1]])
    assert Minesweeper(masked) == Minesweeper(["1.", ".."])
    assert sp.count(Sudoku(np.zeros((4, 4), int).view(np.matrix)), np.int64(9)) == (9, False)
    assert Flow(np.array([[1, 0, 1], [2, 0, 2]])) == Flow(["1.1", "2.2"])


def test_lines_expanded_in_several_batches_keep_their_solutions(monkeypatch):
    monkeypatch.setattr("satpuzzle.compiler.lower.LITERALS_PER_BATCH", 1)
    assert sp.count(Nonogram([[1]] * 4, [[1]] * 4), presolve=False) == (24, True)


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_ctrl_c_while_a_kernel_hands_back_arrays():
    script = """
import os, signal, threading, numpy as np, satpuzzle as sp
from encoders import Minesweeper
cells = np.full((90, 90), -1)
cells[1::2, 1::3] = 2
board = Minesweeper(cells)
sp.forced(board)
for turn in range(25):
    try:
        threading.Timer(0.002 * (turn + 1), os.kill, [os.getpid(), signal.SIGINT]).start()
        while True:
            sp.forced(board)
    except KeyboardInterrupt:
        print("heard")
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, cwd=ROOT, timeout=300
    )
    assert (done.returncode, done.stdout.split()) == (0, [b"heard"] * 25), done.stderr


@pytest.mark.parametrize(
    "board",
    [
        Flow(["A..", "...", "..A"], fill=False),
        Kropki([[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 2]], all_dots=False),
        Kropki(np.zeros((4, 4), int), all_dots=False),
    ],
)
def test_forced_cells_and_candidates_are_those_of_all_the_solutions(board):
    grids = np.array([each.grid for each in sp.solutions(board, presolve=False)])
    assert len(grids) > 2
    assert np.array_equal(sp.forced(board).mask, (grids == grids[0]).all(axis=0))
    found = sp.candidates(board)
    assert np.array_equal(found, (grids[..., None] == found.values).any(axis=0))
