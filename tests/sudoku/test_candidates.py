"""Candidates and rules, for every kind of puzzle."""

import pickle
import random

import numpy as np
import pytest

import satpuzzle as sp
from encoders import Flow, Kakuro, Minesweeper, Queens, Slitherlink, Sudoku, Tango, Zip
from encoders.numbers.sudoku import rules as R
from satpuzzle.driver.search import Search
from tests.sudoku.samples import SORTS, empty, random_rule

BOARDS = [
    Sudoku(["1...", "....", "..2.", "...."]),
    Sudoku(["11..", "....", "....", "...."]),
    Sudoku(["1234", "3412", "2143", "432."]),
    empty(rules=[R.NonConsecutive()]),
    Kakuro(["# 4\\ \\", "\\5 . .", "\\ . ."]),
    Minesweeper(["1..", "...", "..2"]),
    Queens(["AAAA", "BBBB", "CCCC", "DDDD"]),
    Tango(["0...", "....", "..1.", "...."]),
    Slitherlink(["3..", ".2.", "..."]),
    Slitherlink(["00", "00"]),
    Flow(["A..", "B.A", "..B"], fill=False),
    Flow(["AA", "BB"]),
    Zip(["1..", "...", "..2"]),
]


def by_listing(board, values):
    possible = np.zeros((*board.shape, len(values)), bool)
    for answer in sp.solutions(board):
        assert np.isin(answer.grid, values).all()
        possible |= answer.grid[..., None] == values
    return possible.tolist()


@pytest.mark.parametrize("board", BOARDS, ids=lambda board: board.kind)
def test_candidates_are_the_values_of_the_solutions(board):
    for options in {}, {"presolve": False}:
        found = sp.candidates(board, **options)
        assert found.dtype == bool
        assert found.tolist() == by_listing(board, found.values)
    assert len(str(pickle.loads(pickle.dumps(found))).splitlines()) == board.shape[0]
    assert "<svg" in found._repr_svg_()
    assert sp.rules(board).endswith(".") and "`" not in sp.rules(board)


def test_candidates_of_variants():
    rng = random.Random(0)
    for cls in SORTS:
        board = empty(rules=[random_rule(cls, rng), random_rule(R.Killer, rng)])
        assert sp.candidates(board).tolist() == by_listing(board, [1, 2, 3, 4])


def test_candidates_where_short_searches_give_up(monkeypatch):
    start = Search.__init__

    def impatient(self, *args):
        start(self, *args)
        self.patience = 100

    monkeypatch.setattr(Search, "__init__", impatient)
    board = empty(rules=[R.Arrow("r1c1 r2c2 r3c3"), R.AntiKnight()])
    assert sp.candidates(board).tolist() == by_listing(board, [1, 2, 3, 4])


def test_options():
    found = sp.candidates(empty(), assume={(0, 0): 3})
    assert (found.at(0, 0), found.at(0, 1)) == ([3], [1, 2, 4])
    assert type(found[0]) is type(found.sum(axis=-1)) is type(~found) is np.ndarray
    with pytest.raises(sp.Undecided):
        sp.candidates(empty(9), timeout=0)


def test_rules_say_what_this_board_has():
    board = empty(9, diagonals=True, rules=[R.Whispers("r1c1 r1c2", 4), R.AntiKing()])
    assert sp.rules(board).splitlines() == [
        "Fill the grid with digits from 1 to its side, so that every row, column and outlined box "
        "or region holds each digit once.",
        "Cells that touch at a corner hold different digits.",
        "Neighbours on a green line differ by 4 or more.",
        "Each diagonal holds every digit.",
    ]
    assert "every dot" in sp.rules(Slitherlink(["."], every_dot=True))
    assert "every dot" not in sp.rules(Slitherlink(["."]))
