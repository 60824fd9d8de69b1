"""Lines along which digits are compared. A line that ends where it starts is a loop."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, pairwise, product
from typing import Any, ClassVar, Self

import numpy as np

import satpuzzle as sp
from encoders.numbers.sudoku.rules import looks
from encoders.numbers.sudoku.rules.base import (
    NONE,
    OPTIONAL,
    SEVERAL,
    Desk,
    Rule,
    Setting,
    digits_in,
)
from encoders.numbers.sudoku.rules.forms import Pair, PairRule, weights_of
from satpuzzle import palette


class Line(Rule):
    cell_counts, number_counts, is_symmetric = SEVERAL, NONE, True
    colour: ClassVar[str] = looks.GREY
    width: ClassVar[float] = 0.2
    demand: ClassVar[str]  # a claim, with {} for the cells

    @property
    def is_loop(self) -> bool:
        return len(self.cells) > 2 and self.cells[0] == self.cells[-1]

    def claim(self, board: Setting) -> str:
        return self.demand.format(self.where)

    def draw(self, canvas: sp.Canvas, board: Setting) -> None:
        canvas.lines([self.cells], self.colour, self.width)

    def circle_ends(self, canvas: sp.Canvas) -> None:
        canvas.disc([self.cells[0], self.cells[-1]], 0.8, palette.WHITE, self.colour, 0.06)


class Thermometer(Line, PairRule):
    """Digits rise along a grey thermometer, from its bulb."""

    key, width, layer = "thermometer", 0.28, 1
    demand = "the digits rise along the thermometer {}"

    def allows(self, one: sp.Ints, other: sp.Ints, side: int) -> Any:
        return one < other

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        digits = digits_in(grid, self.cells)
        return digits == sorted(set(digits))

    def draw(self, canvas: sp.Canvas, board: Setting) -> None:
        super().draw(canvas, board)
        canvas.disc(self.cells[:1], 0.78, self.colour)


class SlowThermometer(Line, PairRule):
    """Digits rise or stay the same along a hollow thermometer, from its bulb."""

    key, width, layer = "slow-thermometer", 0.3, 1
    demand = "the digits never fall along the slow thermometer {}"

    def allows(self, one: sp.Ints, other: sp.Ints, side: int) -> Any:
        return one <= other

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        digits = digits_in(grid, self.cells)
        return digits == sorted(digits)

    def draw(self, canvas: sp.Canvas, board: Setting) -> None:
        for colour, less in (self.colour, 0), (palette.WHITE, 0.16):
            canvas.lines([self.cells], colour, self.width - less)
            canvas.disc(self.cells[:1], 0.8 - less, colour)


class Palindrome(Line, PairRule):
    """A grey line reads the same from both ends."""

    key, is_numeric, colour = "palindrome", False, "#b4b9c2"
    demand = "the line {} reads the same from both ends"

    def pairs(self, board: Setting) -> Iterable[Pair]:
        return zip(self.cells[: len(self.cells) // 2], reversed(self.cells), strict=False)

    def allows(self, one: sp.Ints, other: sp.Ints, side: int) -> Any:
        return one == other

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        digits = digits_in(grid, self.cells)
        return digits == digits[::-1]


class Whispers(Line, PairRule):
    """Neighbours on a green line differ by a number or more.

    `Whispers(cells, 4)`. Without a number it is half the side, rounded up: 5 on a 9x9.
    """

    key, number_counts, colour = "whispers", OPTIONAL, "#7fdf86"

    def least(self, side: int) -> int:
        return self.number if self.numbers else (side + 1) // 2

    def allows(self, one: sp.Ints, other: sp.Ints, side: int) -> Any:
        return abs(one - other) >= self.least(side)

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        gaps = (max(pair) - min(pair) for pair in pairwise(digits_in(grid, self.cells)))
        return all(gap >= self.number if self.numbers else 2 * gap >= len(grid) for gap in gaps)

    def claim(self, board: Setting) -> str:
        return f"neighbours on the line {self.where} differ by {self.least(board.shape[0])} or more"

    def sentence(self, board: Setting) -> str:
        if self._is_numbered(board):
            return "Neighbours on a green line differ by at least the small number on it."
        return f"Neighbours on a green line differ by {self.least(board.shape[0])} or more."

    def draw(self, canvas: sp.Canvas, board: Setting) -> None:
        super().draw(canvas, board)
        if self._is_numbered(board):
            least = str(self.least(board.shape[0]))
            place = np.average([self.cells[0], self.cells[:2][-1]], axis=0, weights=[2, 1])
            canvas.write(place, least, palette.INK, 0.22, bold=True)

    def _is_numbered(self, board: Setting) -> bool:
        lines = (rule for rule in board.rules if isinstance(rule, Whispers))
        return len({line.least(board.shape[0]) for line in lines}) > 1


class _Threes(Line, PairRule):
    """Any three cells in a row on it are of three sorts."""

    def pairs(self, board: Setting) -> Iterable[Pair]:
        cells = self.cells + self.cells[1:2] * self.is_loop
        return [*pairwise(cells), *zip(cells, cells[2:], strict=False)]

    def are_mixed(self, sorts: list[int]) -> bool:
        sorts += sorts[1:2] if self.is_loop else []
        return all(len({*sorts[n : n + 3]}) == len(sorts[n : n + 3]) for n in range(len(sorts)))


class Entropic(_Threes):
    """Any three cells in a row on a peach line hold a low, a middle and a high digit.

    There are as many low digits as high ones, and the number of middle ones is within one of that.
    """

    key, colour = "entropic", "#ffc4a0"
    demand = "any three in a row on the line {} are low, middle and high"

    def allows(self, one: sp.Ints, other: sp.Ints, side: int) -> Any:
        firsts = 1 + (side + 1) // 3, 1 + side - (side + 1) // 3
        return np.digitize(one, firsts) != np.digitize(other, firsts)

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        few, digits = round(len(grid) / 3), digits_in(grid, self.cells)
        return self.are_mixed([(digit > few) + (digit > len(grid) - few) for digit in digits])

    def sentence(self, board: Setting) -> str:
        side, few = board.shape[0], round(board.shape[0] / 3)
        return f"{super().sentence(board)} Low is 1 to {few}, and high {side - few + 1} to {side}."


class Modular(_Threes):
    """Any three cells in a row on a teal line leave different remainders when divided by 3."""

    key, colour = "modular", "#62cccc"
    demand = "any three in a row on the line {} differ modulo 3"

    def allows(self, one: sp.Ints, other: sp.Ints, side: int) -> Any:
        return (one - other) % 3 != 0

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        return self.are_mixed([digit % 3 for digit in digits_in(grid, self.cells)])


class Nabner(Line, PairRule):
    """No two digits anywhere on a yellow line are equal or consecutive."""

    key, colour = "nabner", "#e6d96a"
    demand = "no two digits on the line {} are equal or consecutive"

    def pairs(self, board: Setting) -> Iterable[Pair]:
        return combinations([*dict.fromkeys(self.cells)][: board.shape[0] + 1], 2)  # enough to fail

    def allows(self, one: sp.Ints, other: sp.Ints, side: int) -> Any:
        return abs(one - other) > 1

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        return all(b > a + 1 for a, b in pairwise(sorted(digits_in(grid, set(self.cells)))))


class Renban(Line):
    """A purple line holds consecutive digits, once each and in any order."""

    key, colour = "renban", "#e59cf0"
    demand = "the line {} holds consecutive digits, once each"

    @classmethod
    def post(cls, desk: Desk, rules: Sequence[Self]) -> None:
        by_length = defaultdict(list)
        for rule in rules:
            by_length[len(set(rule.cells))].append(rule)
        for length, lines in by_length.items():
            places = np.array([desk.numbered(dict.fromkeys(line.cells)) for line in lines])
            desk.under(lines).holds(sp.one_set(desk.line[places], _runs(desk.side)(length)))
        members = weights_of(desk, [set(rule.cells) for rule in rules])
        desk.sums.know_sets(members, _runs(desk.side), members.sum(axis=1))

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        return all(b == a + 1 for a, b in pairwise(sorted(digits_in(grid, set(self.cells)))))


class Between(Line):
    """Digits on a blue line lie strictly between those in the circles at its ends."""

    key, colour, width = "between", "#8fa9d6", 0.09
    demand = "the digits inside the line {} lie between those at its ends"

    @classmethod
    def post(cls, desk: Desk, rules: Sequence[Self]) -> None:
        owned = [(rule, inner) for rule in rules for inner in rule.cells[1:-1]]
        if owned:
            places = [desk.numbered([rule.cells[0], cell, rule.cells[-1]]) for rule, cell in owned]
            triples = sp.table(
                desk.line[np.array(places)], _in_order, given=desk.side, remember=True
            )
            desk.under([rule for rule, _ in owned]).holds(triples)

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        digits = digits_in(grid, self.cells)
        low, high = sorted([digits[0], digits[-1]])
        return all(digit in range(low + 1, high) for digit in digits[1:-1])

    def draw(self, canvas: sp.Canvas, board: Setting) -> None:
        super().draw(canvas, board)
        self.circle_ends(canvas)


@functools.cache
def _runs(side: int) -> Callable[[int], list[range]]:
    return lambda length: [range(low, low + length) for low in range(1, side - length + 2)]


def _in_order(side: int) -> list[tuple[int, int, int]]:
    triples = product(range(1, side + 1), repeat=3)
    return [(a, b, c) for a, b, c in triples if a < b < c or a > b > c]
