"""The targets of KenKen's cages, as a field of its board."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from math import prod
from typing import Any

import numpy as np

import satpuzzle as sp
from satpuzzle.boards.slots import RoomNumberSlots

OPERATIONS = "+-x/"
PLUS, MINUS, TIMES, DIVIDED = range(4)
_WRITTEN = re.compile(r"([0-9]{1,11})([-+x/]?)")
_AS_TYPED = str.maketrans("*X\u00d7\u00f7\u2212\u2013", "xxx/--")


def true_targets(digits: list[int]) -> list[int]:
    """The codes of the clues that a cage with these digits could have."""
    codes = [4 * sum(digits) + PLUS] + [4 * prod(digits) + TIMES] * (len(digits) > 1)
    if len(digits) == 2:
        low, high = sorted(digits)
        codes += [4 * (high - low) + MINUS] + [4 * (high // low) + DIVIDED] * (high % low == 0)
    return codes


class TargetSlots(RoomNumberSlots):
    """A cage may take another operation, or lose a cell to a cage of its own."""

    reads_answers = True

    def weaker(self, at: int) -> list[int]:
        return [-1] if self.codes[at] >= 0 else []

    def firmer(self, at: int, answers: Sequence[sp.Solution]) -> list[int]:
        cages = (answer.grid.ravel()[self.rooms == at] for answer in answers if self.codes[at] < 0)
        return sorted({code for cage in cages for code in true_targets(cage.tolist())})

    def changes(self, at: int, answer: sp.Solution) -> Iterator[sp.Edit]:
        cells, new = np.flatnonzero(self.rooms == at).tolist(), int(self.rooms.max()) + 1
        digits = answer.grid.ravel()[cells].tolist()
        yield from ({(self.name, at): code} for code in true_targets(digits))
        for n, cell in enumerate(cells if len(cells) > 1 else ()):
            rest = true_targets(digits[:n] + digits[n + 1 :])[-1]
            cut = {(self.field.per.name, cell): new, (self.name, new): 4 * digits[n] + PLUS}
            yield cut | {(self.name, at): rest}


class Targets(sp.Numbers):
    """In one cell of a cage, its target and operation: `12+`, `3-`, `20x`, `2/`; alone, a sum."""

    slots = TargetSlots
    allowed = ". or a target and one of + - x /, such as 12+"

    def __init__(self, cages: sp.Regions) -> None:
        super().__init__(per=cages)

    def code(self, token: Any) -> int | None:
        """Four times the target, plus the operation."""
        if isinstance(token, int):
            return token if -1 <= token < 4 * 10**11 else None
        if found := _WRITTEN.fullmatch(str(token).translate(_AS_TYPED)):
            return 4 * int(found[1]) + OPERATIONS.index(found[2])
        return -1 if token in (None, "", *self.blanks) else None

    def symbol(self, code: int) -> str:
        return "." if code < 0 else f"{code // 4}{OPERATIONS[code % 4]}"

    def _convert(self, value: Any) -> sp.Grid:
        self._codes = {}
        return self._convert_slowly(value)

    def draw(self, pen: sp.Canvas, value: Any, taken: sp.Mask) -> None:
        for cell in sp.cells_of(value >= 0):
            text = self.symbol(value[cell]).translate(str.maketrans("-x/", "\u2212\u00d7\u00f7"))
            pen.label(cell, text)
