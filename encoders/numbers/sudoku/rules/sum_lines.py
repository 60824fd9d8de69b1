"""Lines along which digits are added."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, groupby, product
from typing import Self

import numpy as np

import satpuzzle as sp
from encoders.numbers.sudoku.rules import looks
from encoders.numbers.sudoku.rules.base import MOST_CELLS, ONE, Desk, Rule, Setting, digits_in
from encoders.numbers.sudoku.rules.forms import Equation, SumRule, weights_of
from encoders.numbers.sudoku.rules.lines import Line
from satpuzzle import palette

LONGEST_PILL = 3
MOST_ALL_COMPARED = 6  # parts of one sum; beyond that, each is compared only with the shortest


class Arrow(Line, SumRule):
    """Digits along an arrow add up to the digit in its circle, or the number in its pill.

    The circle is the first cell. `Arrow(cells, 2)` starts with a pill of two cells instead, which
    is read from left to right or downwards.
    """

    key, colour, width = "arrow", looks.DARK, 0.05
    cell_counts, number_counts, usual = range(2, MOST_CELLS + 1), ONE, (1,)

    @property
    def pill(self) -> tuple[sp.Cell, ...]:
        return self.cells[: self.number]

    @property
    def shaft(self) -> tuple[sp.Cell, ...]:
        return self.cells[self.number :]

    def fault(self, board: Setting) -> str | None:
        if not (0 < self.number <= LONGEST_PILL and self.shaft):
            return f"its pill has 1 to {LONGEST_PILL} cells, and the arrow's own follow"
        if list(self.pill) != sorted(set(self.pill)):
            return "give the cells of its pill in reading order"
        return super().fault(board)

    def equations(self, board: Setting) -> Iterable[Equation]:
        if self.number == 1 or board.shape[0] < 10:
            yield self._equation([1] * (self.number - 1))

    def _equation(self, widths: Sequence[int]) -> Equation:
        """Given how many figures each of the pill's digits has, but the first."""
        worth = [10 ** sum(widths[place:]) for place in range(self.number)]
        taken = [cell for cell, n in zip(self.pill, worth, strict=True) for _ in range(n)]
        return Equation(self.shaft, taken)

    @classmethod
    def post(cls, desk: Desk, rules: Sequence[Self]) -> None:
        super().post(desk, rules)
        for rule in rules if desk.side >= 10 else ():
            for widths in product((1, 2), repeat=rule.number - 1) if rule.number > 1 else ():
                added, taken = weights_of(desk, rule._equation(widths)[:2])
                is_so = (rule.on(desk.digit)[1 : rule.number] > 9) == (np.array(widths) == 2)
                balances = desk.sums.equal([added - taken], [0])
                desk.under([rule]).holds(is_so.all().implies(balances))

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        shown = "".join(map(str, digits_in(grid, self.pill)))
        return str(sum(digits_in(grid, self.shaft))) == shown

    def claim(self, board: Setting) -> str:
        pill, shaft = (" ".join(map(sp.cell_name, part)) for part in (self.pill, self.shaft))
        return f"the arrow {shaft} adds up to {pill}"

    def sentence(self, board: Setting) -> str:
        has_pills = any(isinstance(rule, Arrow) and rule.number > 1 for rule in board.rules)
        return super().sentence(board).replace(", or the number in its pill" * (not has_pills), "")

    def turned(self, move: Callable[[sp.Cell], sp.Cell], board: Setting) -> Rule | None:
        turned = super().turned(move, board)
        return None if turned is None or turned.fault(board) else turned

    @property
    def path(self) -> list[sp.Cell]:
        """The shaft, from the nearest cell of the pill."""
        return [min(self.pill, key=lambda cell: math.dist(cell, self.shaft[0])), *self.shaft]

    def draw(self, canvas: sp.Canvas, board: Setting) -> None:
        looks.arrow(canvas, self.path, self.colour, self.width, 0.26)
        for colour, size in (self.colour, 0.84), (palette.WHITE, 0.74):
            canvas.lines([self.pill], colour, size)
            canvas.disc(self.pill, size, colour)


class DoubleArrow(Line, SumRule):
    """Digits on a red line add up to the same as those in the circles at its ends."""

    key, colour, width = "double-arrow", "#d9779f", 0.09
    cell_counts = range(3, MOST_CELLS + 1)
    demand = "the inside of the line {} adds up to the same as its ends"

    def equations(self, board: Setting) -> Iterable[Equation]:
        yield Equation(self.cells[1:-1], [self.cells[0], self.cells[-1]])

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        first, *inner, last = digits_in(grid, self.cells)
        return sum(inner) == first + last

    def draw(self, canvas: sp.Canvas, board: Setting) -> None:
        super().draw(canvas, board)
        self.circle_ends(canvas)


class RegionSum(Line, SumRule):
    """The borders of boxes cut a light blue line into parts that all have the same sum."""

    key, colour = "region-sum", "#7fd8ff"
    demand = "each box's part of the line {} has the same sum"

    def equations(self, board: Setting) -> Iterable[Equation]:
        box_of = board.box_numbers.item
        parts = [[*part] for _, part in groupby(self.cells[self.is_loop :], box_of)]
        if self.is_loop and len(parts) > 1 and box_of(parts[0][0]) == box_of(parts[-1][0]):
            parts[0] += parts.pop()
        return _all_equal(parts)

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        cells = self.cells[:-1] if self.is_loop else self.cells
        boxes, sums = digits_in(board.box_numbers, cells), [0]
        for place, digit in enumerate(digits_in(grid, cells)):
            sums += [0] if place and boxes[place] != boxes[place - 1] else []
            sums[-1] += digit
        if self.is_loop and boxes[0] == boxes[-1] and sums[1:]:
            sums = [sums[0] + sums[-1], *sums[1:-1]]
        return len(set(sums)) == 1


class Zipper(Line, SumRule):
    """Pairs of digits equally far from the spot on a lilac line have one sum. A digit on the spot
    is that sum."""

    key, colour = "zipper", "#c3b2ee"
    demand = "digits equally far from the middle of the line {} have the same sum"

    def equations(self, board: Setting) -> Iterable[Equation]:
        half, has_middle = divmod(len(self.cells), 2)
        parts = [[self.cells[place], self.cells[~place]] for place in range(half)]
        return _all_equal(parts + [[self.cells[half]]] * has_middle)

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        digits, sums = digits_in(grid, self.cells), set()
        while digits:
            sums.add(digits.pop(0) + (digits.pop() if digits else 0))
        return len(sums) == 1

    def draw(self, canvas: sp.Canvas, board: Setting) -> None:
        super().draw(canvas, board)
        half = len(self.cells) // 2
        canvas.disc(np.add(self.cells[half], self.cells[~half]) / 2, 0.42, self.colour)


def _all_equal(parts: list[list[sp.Cell]]) -> Iterable[Equation]:
    shortest, *others = parts = sorted(parts, key=len)
    if len(parts) > MOST_ALL_COMPARED:
        return [Equation(shortest, other) for other in others]
    return [Equation(*pair) for pair in combinations(parts, 2)]
