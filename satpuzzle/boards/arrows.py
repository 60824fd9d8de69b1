"""A field of arrows, which turn with the board."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from satpuzzle.boards import link_body
from satpuzzle.boards.cells import Cells
from satpuzzle.boards.fields import Pen, Shape
from satpuzzle.boards.layouts import Codes
from satpuzzle.boards.link_body import BLANK, UNKNOWN, Body
from satpuzzle.boards.numbers import Clues
from satpuzzle.boards.slots import ArrowSlots
from satpuzzle.boards.turns import Turn
from satpuzzle.core import BoardError, Grid, Mask, cells_of
from satpuzzle.model.geometry import SIDES
from satpuzzle.model.sites import CELLS

MOST = 99
NO_ARROW = 4
FAULTY = -2  # no clue's code
GLYPHS = ("^\u2191", ">\u2192", "v\u2193", "<\u2190")  # by side
IN_LINKS = (NO_ARROW, 0, 2, 3, 1)  # by the digit that a link has for it

_TOKEN = re.compile(r"[0-4][0-9a-f.]|[5-9][0-9a-f]{2}|-[0-4][0-9a-f]{3}|[+a-z]")


def _code(number: Any, side: Any) -> Any:
    return (number - UNKNOWN) * 5 + side


def _from_site(direction: int, number: int) -> int:
    is_faulty = number > MOST or (number >= 0 and not direction)
    return FAULTY if is_faulty else int(_code(number, IN_LINKS[direction]))


@cache
def _in_link(token: str) -> list[int]:
    if token.isalpha():
        return [BLANK] * (int(token, 36) - 9)
    token = "0." if token == "+" else token.removeprefix("-")
    return [_from_site(int(token[0]) % 5, UNKNOWN if token[1] == "." else int(token[1:], 16))]


class Pointers(Codes):
    """Arrows, each maybe with a number."""

    @property
    def blank(self) -> Mask:
        return np.asarray(self) == BLANK  # type: ignore[no-any-return]

    @property
    def direction(self) -> Grid:
        """The place in `SIDES` of the way that each points, or -1."""
        side = np.asarray(self) % 5
        return np.where(side == NO_ARROW, -1, side)

    @property
    def numbers(self) -> Clues:
        return np.where(self.blank, BLANK, np.asarray(self) // 5 + UNKNOWN).view(Clues)


class Arrows(Cells):
    """`^ > v <`, each maybe after a number or `?`, or a `?` alone. Its value is a `Pointers`.

    Named `across` or `down`, the field lies on those edges. If all are `counting` something, one
    with no number has a `?`.
    """

    codes = Pointers
    slots = ArrowSlots
    hidden = BLANK
    allowed = "., or ^ > v < with or without a number before"

    def __init__(self, *, counting: bool = False) -> None:
        numbers = {"?": UNKNOWN, "": UNKNOWN if counting else BLANK}
        numbers |= {str(n): n for n in range(MOST + 1)}
        symbols = {
            text + glyph: _code(number, side)
            for text, number in numbers.items()
            for side, glyphs in enumerate(GLYPHS)
            for glyph in glyphs
        }
        super().__init__({".": BLANK, "-": BLANK, "?": _code(UNKNOWN, NO_ARROW), **symbols})

    def __get__(self, board: object, owner: type) -> Pointers:
        return super().__get__(board, owner)  # type: ignore[return-value]

    coded = staticmethod(_code)  # from numbers, and places in SIDES

    def turned(self, value: Any, turn: Turn, names: Mapping[str, Any]) -> tuple[str, Any]:
        name, moved = super().turned(np.asarray(value), turn, names)
        sides = np.array([*map(turn.side, range(4)), NO_ARROW])
        return name, moved - moved % 5 + sides[moved % 5]

    def read_link(self, body: Body, shape: Shape, values: Mapping[str, Any]) -> Grid:
        codes = body.section(shape[0] * shape[1], _TOKEN, _in_link)
        value = np.fromiter(codes, np.int64, len(codes)).reshape(shape)
        if FAULTY in codes:
            message = f"a number needs an arrow, and is {MOST} at most"
            raise BoardError(message, self.name, cells_of(value == FAULTY)[0])
        return self.sealed(value)

    def code_in_file(self, word: str) -> int | None:
        """A digit for the direction, a comma and the number; or `#` for a bare block."""
        if not (found := re.fullmatch("([0-4]),(-|[0-9]{1,9})", word)):
            return self.code("?" if word == "#" else word)
        code = _from_site(int(found[1]), UNKNOWN if found[2] == "-" else int(found[2]))
        return None if code == FAULTY else code

    def write_link(self, values: Mapping[str, Any]) -> str:
        def token(code: int) -> str:
            number, digit = code // 5 + UNKNOWN, IN_LINKS.index(code % 5)
            return f"{digit}." if number < 0 else f"{digit + 5 * (number > 15)}{number:x}"

        return link_body.write_runs(values[self.name].ravel().tolist(), token, "a")

    def draw(self, pen: Pen, value: Any, taken: Mask) -> None:
        numbers = value.numbers
        texts = np.where(numbers.shown, numbers.astype(str), "?")
        for side, (down, right) in enumerate(SIDES):
            is_here = value.direction == side
            pen.arrow(is_here & numbers.blank, (down, right))
            aside = np.array([abs(right), abs(down)]) * 0.3
            at = np.argwhere(is_here & ~numbers.blank)
            pen.arrow(at - aside, (down, right))
            pen.write(at + aside / 3, texts[is_here & ~numbers.blank], size=0.46, room=0.55)
        pen.write((value.direction < 0) & ~value.blank, "?")
        if self.site == CELLS:
            taken |= ~value.blank
