"""Clues outside the grid. Each stands in row or column 0, or the one after the last."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import ClassVar, Self

import numpy as np

import satpuzzle as sp
from encoders.numbers.sudoku.rules import looks
from encoders.numbers.sudoku.rules.base import ONE, TWO, Desk, Rule, Setting, digits_in
from encoders.numbers.sudoku.rules.forms import Equation, SumRule
from satpuzzle import palette


class Outside(Rule):
    cell_counts, number_counts, is_symmetric = ONE, ONE, True
    demand: ClassVar[str]  # a claim, with {} for the line and the number

    def step(self, side: int) -> sp.Cell:
        row, column = self.cells[0]
        return (row < 0) - (row >= side), (column < 0) - (column >= side)

    def ray(self, side: int) -> list[sp.Cell]:
        """The cells that it looks along, nearest first."""
        (row, column), (down, right) = self.cells[0], self.step(side)
        cells = ((row + n * down, column + n * right) for n in range(1, side + 1))
        return [(r, c) for r, c in cells if 0 <= r < side and 0 <= c < side]

    def fault(self, board: Setting) -> str | None:
        side = board.shape[0]
        if sum(map(abs, self.step(side))) == 1 and len(self.ray(side)) == side:
            return None
        return f"it stands beside a row or column, as r0c1 and r1c{side + 1} do"

    @classmethod
    def lines(cls, desk: Desk, rules: Sequence[Self]) -> sp.Integers:
        return desk.line[np.array([desk.numbered(rule.ray(desk.side)) for rule in rules])]

    def claim(self, board: Setting) -> str:
        cells = self.ray(board.shape[0])
        line = f"from {sp.cell_name(cells[0])} to {sp.cell_name(cells[-1])}"
        return self.demand.format(line, self.number)

    def place(self, board: Setting) -> looks.Place:
        """Further out for each clue that has the same place before it."""
        same = [r for r in board.rules if isinstance(r, Outside) and r.cells[0] == self.cells[0]]
        same.sort(key=lambda rule: not isinstance(rule, LittleKiller))
        (row, column), (down, right) = self.cells[0], self.step(board.shape[0])
        return row - 0.8 * down * same.index(self), column - 0.8 * right * same.index(self)

    def draw(self, canvas: sp.Canvas, board: Setting) -> None:
        canvas.write([self.place(board)], str(self.number), size=0.42, room=0.52)


class LittleKiller(Outside, SumRule):
    """A number with an arrow outside the grid is the sum of the diagonal that it points along.

    Its cells are its place outside, and the first of the diagonal: `LittleKiller("r0c1 r1c2", 30)`.
    """

    key, cell_counts, demand = "little-killer", TWO, "the diagonal {} adds up to {}"

    def step(self, side: int) -> sp.Cell:
        (row, column), (down, right) = self.cells
        return down - row, right - column

    def fault(self, board: Setting) -> str | None:
        inside = [min(cell) >= 0 and max(cell) < board.shape[0] for cell in self.cells]
        if inside == [False, True] and [*map(abs, self.step(0))] == [1, 1]:
            return None
        return "give its place outside and the cell diagonally next to that, such as r0c1 r1c2"

    def equations(self, board: Setting) -> Iterable[Equation]:
        yield Equation(self.ray(board.shape[0]), total=self.number)

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        (row, column), (next_row, next_column) = self.cells
        if next_row - row != next_column - column:
            grid, column = grid[:, ::-1], len(grid) - 1 - column
        return int(grid.trace(column - row)) == self.number

    def draw(self, canvas: sp.Canvas, board: Setting) -> None:
        (row, column), (down, right) = self.place(board), self.step(0)
        canvas.write([(row, column)], str(self.number), size=0.36, room=0.5)
        path = [(row + reach * down, column + reach * right) for reach in (0.23, 0.42)]
        looks.arrow(canvas, path, palette.INK, 0.03, 0.12)


class Sandwich(Outside):
    """A bare number outside is the sum of the digits between its line's lowest and highest."""

    key, demand = "sandwich", "{}, the digits between the lowest and the highest add up to {}"

    @classmethod
    def post(cls, desk: Desk, rules: Sequence[Self]) -> None:
        for rule, line in zip(rules, cls.lines(desk, rules), strict=True):
            moves = _sandwich_moves(desk.side, rule.number)
            desk.under([rule]).holds(sp.automaton(line[None], moves, "before", ["after"]))

    def fault(self, board: Setting) -> str | None:
        return super().fault(board) if board.shape[0] > 1 else "it needs two digits"

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        digits = _seen_from(self.cells[0], grid)
        crusts = [place for place, digit in enumerate(digits) if digit in (1, len(grid))]
        return len(crusts) == 2 and sum(digits[crusts[0] + 1 : crusts[1]]) == self.number


@functools.lru_cache(256)
def _sandwich_moves(side: int, total: int) -> dict[tuple[object, int], object]:
    """Inside, the state is what the filling still lacks, and how many digits it has had."""
    filling, crusts = range(2, side), (1, side)
    moves: dict[tuple[object, int], object] = {("before", d): (total, 0) for d in crusts}
    moves |= {(state, digit): state for state in ("before", "after") for digit in filling}
    lengths = [n for n in range(side - 1) if sum(filling[:n]) <= total <= sum(filling[::-1][:n])]
    for had in range(max(lengths, default=-1) + 1):
        for so_far in range(sum(filling[:had]), min(total, sum(filling[::-1][:had])) + 1):
            state = total - so_far, had
            moves |= {(state, d): (state[0] - d, had + 1) for d in filling if d <= state[0]}
            moves |= {(state, d): "after" for d in crusts if so_far == total}
    return moves


class XSum(Outside):
    """A number in a circle outside is the sum of the nearest X digits, where X is the nearest."""

    key, demand = "x-sum", "{}, as many digits as the first says add up to {}"

    @classmethod
    def post(cls, desk: Desk, rules: Sequence[Self]) -> None:
        lengths, side = np.arange(1, desk.side + 1), desk.side
        places = np.array([desk.numbered(rule.ray(side)) for rule in rules])
        clue, length, place = np.nonzero(
            np.tri(side, dtype=bool) & np.ones((len(rules), 1, 1), bool)
        )
        weights = np.zeros((len(rules), side, side * side), np.int64)
        weights[clue, length, places[clue, place]] = 1
        totals = np.array([rule.number for rule in rules])[:, None].repeat(side, axis=1)
        is_length = desk.line[places[:, :1]] == lengths
        desk.under(rules).holds(is_length.implies(desk.sums.equal(weights, totals)))

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        digits = _seen_from(self.cells[0], grid)
        return sum(digits[: digits[0]]) == self.number

    def draw(self, canvas: sp.Canvas, board: Setting) -> None:
        canvas.disc([self.place(board)], 0.7, None, palette.INK, 0.03)
        super().draw(canvas, board)


class Skyscraper(Outside):
    """A number in a square outside counts the digits that are higher than all nearer to it."""

    key, demand = "skyscraper", "{}, the digits that are higher than all before them number {}"

    @classmethod
    def post(cls, desk: Desk, rules: Sequence[Self]) -> None:
        counts = np.array([rule.number for rule in rules])
        desk.under(rules).holds(sp.sight.rising(cls.lines(desk, rules)) == counts)

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        return len(set(accumulate(_seen_from(self.cells[0], grid), max))) == self.number

    def draw(self, canvas: sp.Canvas, board: Setting) -> None:
        canvas.tile([self.place(board)], 0.62, None, palette.INK, 0.03)
        super().draw(canvas, board)


def _seen_from(place: sp.Cell, grid: sp.Grid) -> list[int]:
    row, column = place
    is_row = 0 <= row < len(grid)
    digits = digits_in(grid, [(row, n) if is_row else (n, column) for n in range(len(grid))])
    return digits if -1 in place else digits[::-1]
