"""Boards with known answers, from outside the project. Skipped when there are none."""

import math

import pytest

import satpuzzle as sp
from tests.support import SOLVERS, corpus

FILES = [
    "beacon",
    "kropki",
    "minesweeper",
    "sudoku",
    "lightup",
    "queens",
    "tango",
    "nonogram",
    "flow",
    "flow-large",
    "zip",
]
SOLUTIONS_SHOWN = {"unsolvable": 0, "unique": 1, "multiple": 2}


def assert_known_answer(case, board, **route):
    verdict = sp.check(board, timeout=120, **route)
    assert case.keys() & {"status", "solvable"}, f"nothing is known of {case['id']}"
    assert len(set(verdict.solutions)) == SOLUTIONS_SHOWN[verdict.status], case["id"]
    if "status" in case:
        assert verdict.status == case["status"], case["id"]
    if "solvable" in case:
        assert bool(verdict.solutions) == case["solvable"], case["id"]
    for solution in verdict.solutions:
        assert sp.verify(board, solution) == [], case["id"]
    if "grid" in case:
        assert verdict.solutions[0].grid.tolist() == case["grid"], case["id"]
    if "count" in case and (not route or case["count"] < 100):
        assert sp.count(board, **route) == (case["count"], True), case["id"]


@pytest.mark.parametrize("name", FILES)
def test_every_case_gets_its_answer(name):
    for case in corpus(name):
        if not case.get("hard"):
            assert_known_answer(case, sp.parse(case["text"], kind=case["kind"]))


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("name", [name for name in FILES if name != "flow-large"])
def test_small_cases_get_it_without_the_presolve(name, solver):
    largest = {"flow": 36, "zip": 36, "nonogram": 150}.get(name, 81)
    boards = [(case, sp.parse(case["text"], kind=case["kind"])) for case in corpus(name)]
    small = [(case, board) for case, board in boards if math.prod(board.shape) <= largest]
    assert small
    for case, board in small:
        assert_known_answer(case, board, presolve=False, solver=solver)
