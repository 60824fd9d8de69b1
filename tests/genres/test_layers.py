"""Answers that are more than one grid of cells, and puzzles that lack an optional part."""

from typing import ClassVar

import numpy as np
import pytest

import satpuzzle as sp
from encoders import Kropki, Nonogram, Nurikabe, Slitherlink

pytestmark = pytest.mark.usefixtures("own_kinds")


def towers():
    class Towers(sp.GridBoard):
        kind = "towers"
        numbers = sp.Numbers()

        def encode(self, model):
            lit = model.flags(self.shape)
            height = model.ints(self.shape, 0, 1, name="height")
            model.clue("sum").holds(2 * height + lit == self.numbers, where=self.numbers.shown)

        def violations(self, answer):
            if (self.numbers.shown & (2 * answer["height"] + answer.grid != self.numbers)).any():
                yield sp.Violation("sum", "a sum is wrong")

    return Towers


def test_a_second_layer_is_printed_and_read_back():
    board = towers()([[0, 1], [2, 3]])
    text = str(sp.solve(board))
    assert text == "0 1\n0 1\nheight:\n0 0\n1 1"
    assert sp.verify(board, text) == []
    assert [each.rule for each in sp.verify(board, text[:-1] + "0")] == ["sum"]
    with pytest.raises(sp.PuzzleError, match="height must be 4 whole numbers"):
        sp.verify(board, text[:-1])
    with pytest.raises(sp.PuzzleError, match="needs a line 'height:'"):
        sp.verify(board, "0 1\n0 1")


def test_a_pack_with_a_second_layer_is_verified_on_both():
    pack = sp.build_pack(towers(), 2, size=2, seed=1, workers=1)
    assert sp.verify_pack(pack, workers=1) == []
    pack.levels[1].solution["height"][0][0] ^= 1
    assert sp.verify_pack(pack, workers=1) == [(2, "its solution is wrong: a sum is wrong")]


def test_cells_tell_apart_answers_that_lie_on_the_edges():
    board = Slitherlink(["..", ".."])
    grids = [answer.grid for answer in sp.solutions(board)]
    assert sp.count(board, on=[(0, 0)]) == (len({grid[0, 0] for grid in grids}), True)
    diagonals = {tuple(grid.diagonal()) for grid in grids}
    assert sp.count(board, on=np.eye(2, dtype=bool)) == (len(diagonals), True)


def variant_of(parent):
    class Variant(parent):
        def encode(self, model):
            super().encode(model)

    return Variant


def test_a_pack_without_a_checker_fails_by_name():
    pack = sp.build_pack(variant_of(Nurikabe), 1, size=3, seed=1, workers=1)
    (failure,) = sp.verify_pack(pack, workers=1)
    assert "has no rules checker" in failure.problem


@pytest.mark.parametrize(
    ("parent", "reason"), [(Nonogram, "has no recipe"), (Kropki, "with no clues has no solution")]
)
def test_a_variant_that_cannot_be_generated_says_why(parent, reason):
    with pytest.raises(sp.PuzzleError, match=reason):
        sp.generate(variant_of(parent), 4, seed=1)


def test_a_clue_that_shows_through_is_not_read_as_a_digit_of_the_answer():
    class Sides(sp.GridBoard):
        kind = "sides"
        numbers = sp.Numbers()
        answer_symbols: ClassVar = {}

        def encode(self, model):
            digit = model.ints(self.shape, 1, 3, where=self.numbers.blank)
            beside = sp.geometry.neighbours(digit).sum(axis=-1)
            model.clue("sum").holds(beside == self.numbers, where=self.numbers.shown)

        def violations(self, answer):
            if answer.grid.tolist() != [[1, 0, 1]]:
                yield sp.Violation("sum", "the sum is wrong")

    board = Sides([". 2 ."])
    assert str(sp.solve(board)) == "1 2 1"
    assert sp.verify(board, "1 2 1") == sp.verify(board, "1 0 1") == []
    assert sp.verify(board, "1 3 1")
    assert sp.verify(Nurikabe(["1 ."]), "1 1")  # bare values, with the clue shaded
