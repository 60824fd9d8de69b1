"""Rules of the whole board, which have no cells of their own."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import Any, ClassVar, Self

import numpy as np

import satpuzzle as sp
from encoders.numbers.sudoku.rules.base import NONE, Desk, Rule, Setting
from encoders.numbers.sudoku.rules.forms import Pair, PairRule
from satpuzzle import palette


class _Apart(Rule):
    """Some pairs of cells differ."""

    cell_counts, number_counts, is_symmetric, is_numeric, layer = NONE, NONE, True, False, 0

    def must_differ(self, one: sp.Cell, other: sp.Cell, board: Setting) -> bool:
        raise NotImplementedError

    def violations(self, grid: sp.Grid, board: Setting) -> Iterator[sp.Violation]:
        if not self.is_built_in:
            yield from super().violations(grid, board)
            return
        places = defaultdict(list)
        for row, column in np.ndindex(grid.shape):
            places[grid.item(row, column)].append((row, column))
        for digit, cells in places.items():
            for one, other in combinations(cells, 2):
                if self.must_differ(one, other, board):
                    both = f"{sp.cell_name(one)} and {sp.cell_name(other)} are both {digit}"
                    yield sp.Violation(self.name, f"{both}, against {self.name}", (one, other))

    def draw(self, canvas: sp.Canvas, board: Setting) -> None:
        pass


class _Chess(_Apart, PairRule):
    steps: ClassVar[tuple[sp.Cell, ...]]

    def pairs(self, board: Setting) -> Iterable[Pair]:
        side = board.shape[0]
        for row, column, (down, right) in product(range(side), range(side), self.steps):
            if row + down < side and 0 <= column + right < side:
                yield (row, column), (row + down, column + right)

    def allows(self, one: sp.Ints, other: sp.Ints, side: int) -> Any:
        return one != other


class AntiKnight(_Chess):
    """Cells a knight's move apart hold different digits."""

    key, of_pair = "anti-knight", "{} and {} are a knight's move apart, so they differ"
    steps = (1, -2), (1, 2), (2, -1), (2, 1)

    def must_differ(self, one: sp.Cell, other: sp.Cell, board: Setting) -> bool:
        return abs((one[0] - other[0]) * (one[1] - other[1])) == 2


class AntiKing(_Chess):
    """Cells that touch at a corner hold different digits."""

    key, of_pair = "anti-king", "{} and {} touch at a corner, so they differ"
    steps = (1, -1), (1, 1)

    def must_differ(self, one: sp.Cell, other: sp.Cell, board: Setting) -> bool:
        return abs((one[0] - other[0]) * (one[1] - other[1])) == 1


class _Houses(_Apart):
    of_house: ClassVar[str]

    @classmethod
    def post(cls, desk: Desk, rules: Sequence[Self]) -> None:
        houses = np.array([desk.numbered(house) for house in rules[0].houses(desk.board)])
        rule = desk.model.rule(rules[0].name, f"{cls.of_house} holds exactly one {{value}}")
        rule.holds(sp.distinct(desk.line[houses]))


class DisjointGroups(_Houses):
    """Cells at the same place in their boxes, in reading order, hold different digits."""

    key, of_house = "disjoint-groups", "disjoint group {0}"

    def houses(self, board: Setting) -> list[list[sp.Cell]]:
        side = board.shape[0]
        by_box = board.box_numbers.ravel().argsort(kind="stable").reshape(side, side)
        return [[divmod(cell, side) for cell in group] for group in by_box.T.tolist()]

    def must_differ(self, one: sp.Cell, other: sp.Cell, board: Setting) -> bool:
        boxes = board.box_numbers.ravel().tolist()
        first, second = (row * board.shape[0] + column for row, column in (one, other))
        return bool(boxes[:first].count(boxes[first]) == boxes[:second].count(boxes[second]))

    def turned(self, move: Callable[[sp.Cell], sp.Cell], board: Setting) -> Rule | None:
        is_kept = board.box_shape or (move((0, 0)), move((0, 1))) == ((0, 0), (0, 1))
        return super().turned(move, board) if is_kept else None


class _Diagonal(_Houses):
    def turned(self, move: Callable[[sp.Cell], sp.Cell], board: Setting) -> Rule | None:
        row, column = move(self.houses(board)[0][0])
        if not self.is_built_in:
            return None
        return FallingDiagonal() if row == column else RisingDiagonal()

    def draw(self, canvas: sp.Canvas, board: Setting) -> None:
        [cells] = self.houses(board)
        beyond = np.sign(np.subtract(cells[-1], cells[0])) / 2
        canvas.lines(np.array([[cells[0] - beyond, cells[-1] + beyond]]), palette.BLUE + "80", 0.04)


class FallingDiagonal(_Diagonal):
    """The diagonal from the top left holds each digit once."""

    key, of_house = "falling-diagonal", "the falling diagonal"

    def houses(self, board: Setting) -> list[list[sp.Cell]]:
        return [[(n, n) for n in range(board.shape[0])]]

    def must_differ(self, one: sp.Cell, other: sp.Cell, board: Setting) -> bool:
        return one[0] == one[1] and other[0] == other[1]


class RisingDiagonal(_Diagonal):
    """The diagonal from the bottom left holds each digit once."""

    key, of_house = "rising-diagonal", "the rising diagonal"

    def houses(self, board: Setting) -> list[list[sp.Cell]]:
        return [[(n, board.shape[0] - 1 - n) for n in range(board.shape[0])]]

    def must_differ(self, one: sp.Cell, other: sp.Cell, board: Setting) -> bool:
        return sum(one) == sum(other) == board.shape[0] - 1
