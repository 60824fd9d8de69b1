"""Formulas, solvers and encodings in the command."""

import json
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("f.cnf").write_text("p cnf 4 3\n1 2 0\n-1 -2 0\n3 0\n")
    Path("none.txt").write_text("c no model\np cnf 2 3\n1 0\n2 0\n-1 0\n")
    Path("board.txt").write_text("kind: sudoku\n12..\n....\n....\n....\n")


@pytest.mark.parametrize(
    ("line", "code", "printed"),
    [
        ("solve f.cnf --assume -1,4 --solver kissat", 0, "solved\nv -1 2 3 4 0\n"),
        ("solve none.txt", 1, "unsolvable\n"),
        ("check f.cnf --assume 1 --assume 4 --certificate proof", 0, "unique\nv 1 -2 3 4 0\n"),
        ("check f.cnf --assume 1 -q", 1, "multiple: two solutions differ at 4\n"),
        ("check none.txt --why", 1, "unsolvable: these clauses clash\n  clause 1\n  clause 3\n"),
        ("clash none.txt", 1, "unsolvable: these clauses clash\n  clause 1\n  clause 3\n"),
        ("clash board.txt", 0, "solvable\n"),
        ("count f.cnf", 0, "4\n"),
        ("count f.cnf --on 1,3", 0, "2\n"),
        ("count board.txt --no-presolve --cardinality ladder --solver m22", 0, "24\n"),
        ("solutions f.cnf --assume 1,4", 0, "v 1 -2 3 4 0\n"),
        ("solutions none.txt", 1, ""),
        ("forced f.cnf --assume 2", 0, "3 literals forced\n-1 2 3 0\n"),
        ("compile f.cnf --on 2", 0, "c t pmc\nc p show 2 0\np cnf 4 3\n1 2 0\n-1 -2 0\n3 0\n"),
    ],
)
def test_what_is_printed(line, code, printed, command):
    assert command(line)[:2] == (code, printed)


def test_json_and_round_trips(command):
    checked = json.loads(command("check f.cnf --assume 1 --json")[1])
    assert (checked["kind"], checked["differences"]) == ("formula", [4])
    assert command("check f.cnf")[1].count("\nv ") == 2
    assert len(set(command("solutions board.txt --json")[1].splitlines())) == 24
    assert command("solutions board.txt --limit 3")[1].count("\n\n") == 2
    assert (
        "cardinality      bitwise" in command("compile board.txt --cardinality bitwise -o b.cnf")[1]
    )
    assert command("count b.cnf f.cnf")[1] == "b.cnf: 24\nf.cnf: 4\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        *((f"{verb} f.cnf", "is for boards") for verb in ["hint", "grade", "convert", "explore"]),
        ("count board.txt --on 1", "are for formulas"),
        ("count f.cnf --on x", "DIMACS numbers"),
        ("solve f.cnf --assume 9", "9 is not a literal"),
        ("compile f.cnf --horizon 2", "for move puzzles"),
        ("check board.txt --cardinality native", "writes no clauses"),
    ],
)
def test_refusals(line, message, command):
    code, _, errors = command(line)
    assert code == 2 and message in errors
