"""A subclass that changes the rules inherits nothing that would ignore the change."""

import numpy as np
import pytest

import satpuzzle as sp
from encoders import Flow, Sudoku, Tango
from satpuzzle import geometry

pytestmark = pytest.mark.usefixtures("own_kinds")

LINE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
PLAIN = ["1...", "..1.", ".3..", "...."]


def by_encode():
    class Odd(Sudoku):
        kind = "odd"
        odd = sp.Cells({".": 0, "o": 1})

        def encode(self, model):
            digit = model.ints(self.shape, 1, len(self.givens))
            model.givens(self.givens, where=self.givens > 0)
            for house in self.houses(digit).values():
                model.rule("house").holds(sp.distinct(house))
            model.clue("odd").holds(digit % 2 == 1, where=self.odd == 1)

    return Odd(PLAIN, odd=["...o", "....", "....", "...."])


def by_hook():
    class Disjoint(Sudoku):
        def houses(self, cells):
            return super().houses(cells) | {"group": geometry.boxes(cells, (2, 2)).swapaxes(0, 1)}

    return Disjoint(PLAIN)


def by_mixin():
    class Corner:
        def encode(self, model):
            super().encode(model)
            if self.givens[0, 0]:
                model.givens(np.full(self.shape, 2), where=geometry.numbering(self.shape) == 15)

    class Cornered(Corner, Sudoku):
        kind = "cornered"

    return Cornered(PLAIN)


@pytest.mark.parametrize("make", [by_encode, by_hook, by_mixin])
def test_a_variant_is_itself_on_every_route(make):
    board = make()
    sp.check(board.replace(givens=np.zeros((4, 4), int)))  # which would leave shared rules behind
    assert sp.count(board) == sp.count(board, presolve=False) != sp.count(Sudoku(PLAIN))
    assert sp.parse(sp.dumps(board)) == board != Sudoku(PLAIN)
    assert (board.ladder, board.formats, board.recipe, board.drawing) == (None,) * 4
    assert type(sp.parse(LINE)) is Sudoku
    with pytest.raises(NotImplementedError, match="no rules checker"):
        sp.verify(board, np.ones((4, 4), int))


def test_a_legend_changes_no_rule():
    class Named(Sudoku):
        legend = {"name": "Number Place"}  # noqa: RUF012

    board = Named(PLAIN)
    assert (board.kind, board.ladder) == ("sudoku", Sudoku.ladder)
    assert sp.verify(board, sp.solve(board)) == []


def test_a_variant_is_generated_under_its_own_rules():
    cls = type(by_hook())
    board = sp.generate(cls, 4, seed=1)
    assert type(board) is cls
    assert sp.count(board, presolve=False) == (1, True)
    grid = sp.solve(board).grid
    assert all(len(set(grid[r::2, c::2].flat)) == 4 for r in (0, 1) for c in (0, 1))


def test_overriding_a_hook_drops_the_shortcut():
    class Blocked(Flow):
        def post_rules(self, model, fill):
            path, used = super().post_rules(model, fill)
            model.rule("busy").holds(path.sum() >= 20)
            return path, used

    assert Blocked.shortcut is sp.GridBoard.shortcut is not Flow.shortcut


def test_a_variant_may_build_on_the_checker():
    class Cornered(Sudoku):
        def encode(self, model):
            super().encode(model)
            model.givens(np.full(self.shape, 2), where=geometry.numbering(self.shape) == 15)

        def violations(self, answer):
            yield from super().violations(answer)
            if answer.grid[-1, -1] != 2:
                yield sp.Violation("corner", "the last cell is 2")

    faults = sp.verify(Cornered(PLAIN), np.ones((4, 4), int))
    assert {"row", "corner"} <= {fault.rule for fault in faults}


def test_a_subclass_with_the_same_rules_keeps_the_parts():
    class Mine(Sudoku):
        kind = "mine"

        def greeting(self):
            return "hello"

    board = sp.generate(Mine, 4, seed=1)
    assert (type(board), board.ladder) == (Mine, Sudoku.ladder)
    assert sp.verify(board, sp.solve(board)) == []
    assert type(sp.parse(LINE)) is Sudoku


@pytest.mark.parametrize(
    "rows", [["....", "....", "....", "...."], ["0011", "1100", "0101", "101."]]
)
def test_a_recipes_own_attempt_is_not_trusted(rows):
    class Careless(sp.Recipe):
        def attempt(self, rng, budget):
            return self.cls(rows)

    class Hasty(Tango):
        recipe = Careless

    with pytest.raises(sp.PuzzleError, match="not fair and of grade 2-sat"):
        sp.generate(Hasty, 4, "2-sat")
