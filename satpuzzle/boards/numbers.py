"""Fields of numbers: in cells, on vertices, one to a region, or outside the grid."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from satpuzzle.boards import link_body
from satpuzzle.boards.cells import Cells
from satpuzzle.boards.fields import Pen, Shape
from satpuzzle.boards.layouts import Codes, Layout
from satpuzzle.boards.link_body import BLANK, UNKNOWN, Body, Spelling
from satpuzzle.boards.saved_body import SavedFile
from satpuzzle.boards.slots import OutsideSlots, RoomNumberSlots
from satpuzzle.boards.turns import Turn
from satpuzzle.core import BoardError, Grid, Ints, Mask, cells_of, palette
from satpuzzle.model.sites import CELLS, Site

MOST = 9999
OUTSIDES = ("top", "right", "bottom", "left")  # as in SIDES


class Clues(Codes):
    """An array of numbers, with -1 where there is no clue and -2 for a `?`."""

    # For one that a field has worked out: that field's value, and the way back to such a value.
    source: tuple[Grid, Callable[[Ints], Grid]] | None = None

    @property
    def blank(self) -> Mask:
        """Where there is no clue."""
        return np.asarray(self) == BLANK  # type: ignore[no-any-return]

    @property
    def shown(self) -> Mask:
        """Where there is a number."""
        return np.asarray(self) >= 0


def clues_from(numbers: Ints, value: Grid, restore: Callable[[Ints], Grid]) -> Clues:
    clues = numbers.view(Clues)
    clues.source = value, restore
    return clues


class Numbers(Cells):
    """Numbers from `least` to `most`, `?` or `.`. Its value is a `Clues`.

    They lie in the cells, or on another `site`. With `per`, a field of regions, each region has one
    at most, written in any of its cells. Pictures have them `on` a "circle" or a "wall", where a
    `?` is left bare; and such a one may be typed `o` or `#`.
    """

    codes = Clues
    hidden = BLANK

    def __init__(
        self,
        least: int = 0,
        most: int = MOST,
        *,
        site: Site = CELLS,
        per: Layout | None = None,
        on: str = "",
        link: Spelling | None = None,
    ) -> None:
        blanks = dict.fromkeys(".-_" + "0" * (least > 0), BLANK)
        bare = {"": "?", "circle": "o?", "wall": "#?x"}[on]
        super().__init__(blanks | dict.fromkeys(bare, UNKNOWN), range(least, most + 1), link=link)
        self.site, self.per, self.on = site, per, on
        if most <= 4 and not least:
            self.link = link or link_body.SMALL_NUMBERS
        self.is_dependent = per is not None
        if per and self.slots is Cells.slots:
            self.slots = RoomNumberSlots
        self.shows_through = site == CELLS

    def __get__(self, board: object, owner: type) -> Clues:
        return super().__get__(board, owner)  # type: ignore[return-value]

    def fitted(self, values: Mapping[str, Any]) -> Clues:
        """With each region's number in its first cell."""
        assert self.per
        rooms, written = values[self.per.name], values[self.name]
        if np.count_nonzero(written != BLANK) == np.count_nonzero(rooms.numbers(written) != BLANK):
            return written  # type: ignore[no-any-return]
        numbers = np.full(rooms.count, BLANK)
        for cell in cells_of(~written.blank):
            if rooms[cell] < 0 or numbers[rooms[cell]] != BLANK:
                fault = "is in no region" if rooms[cell] < 0 else "is the second in its region"
                raise BoardError(f"this number {fault}", self.name, cell)
            numbers[rooms[cell]] = written[cell]
        return self.sealed(rooms.placed(numbers))  # type: ignore[return-value]

    def read_link(self, body: Body, shape: Shape, values: Mapping[str, Any]) -> Any:
        if self.per:
            rooms: Any = self.per.accept(values[self.per.name], shape)
            return self._checked(numbers := body.numbers(rooms.count), rooms.placed(numbers))
        rows, columns = self.shape_on(shape)
        count = rows * columns
        numbers = self.link.read(body, count) if self.link else body.numbers(count)
        return self._checked(numbers, np.fromiter(numbers, np.int64, count).reshape(rows, columns))

    def _checked(self, numbers: list[int], value: Grid) -> Grid:
        """A value made of these numbers. Unlike in text, a 0 is never a blank."""
        for number in set(numbers):
            if number >= 0 and number not in self.numbers:
                message = f"{number} is not from {self.numbers[0]} to {self.numbers[-1]}"
                raise BoardError(message, self.name, cells_of(value == number)[0])
        return self.sealed(value)

    def code_in_file(self, word: str) -> int | None:
        return None if word == "0" and self.numbers.start else self.code(word)

    def write_link(self, values: Mapping[str, Any]) -> str:
        numbers = values[self.name]
        if self.per:
            return link_body.write_numbers(values[self.per.name].numbers(numbers).tolist())
        write = self.link.write if self.link else link_body.write_numbers
        return write(numbers.ravel().tolist())

    def draw(self, pen: Pen, value: Any, taken: Mask) -> None:
        symbols, is_clue = np.array(self.tokens(value)), ~value.blank
        if self.per:
            corners = np.argwhere(is_clue) - 0.27
            pen.disc(corners, 0.36, palette.WHITE)
            pen.write(corners, symbols[is_clue], size=0.3, bold=True, room=0.34)
        elif self.site != CELLS:
            pen.disc(is_clue, 0.5, palette.WHITE, palette.INK, 0.04)
            pen.write(is_clue, symbols, size=0.32, bold=True, room=0.38)
        elif self.on == "wall":
            pen.fill(is_clue, palette.WALL)
            pen.write(value.shown, symbols, palette.WHITE, bold=True)
            taken |= is_clue
        elif self.on:
            pen.disc(is_clue, 0.82, palette.WHITE, palette.INK, 0.05)
            pen.write(value.shown, symbols, size=0.5, room=0.62)
            taken |= is_clue
        else:
            super().draw(pen, value, taken)


class Outside(Numbers):
    """A number or `.` beside each row or column. Name the field `top`, `bottom`, `left` or `right`.

    Its value is a line of `Clues`, and its text one row.
    """

    slots = OutsideSlots

    def __init__(self, least: int = 0, most: int = MOST) -> None:
        super().__init__(least, most)
        self.shows_through = False

    def shape_on(self, shape: Shape) -> Shape:
        return 1, shape[1 - OUTSIDES.index(self.name) % 2]

    def accept(self, value: Any, shape: Shape | None) -> Any:
        if shape is None:
            raise BoardError(f"{self.name} cannot be the first field, which is the grid", self.name)
        if getattr(value, "sealed_by", None) is self:
            return super().accept(value, shape)[0]
        is_listed = isinstance(value, Sequence | np.ndarray) and not isinstance(value, str)
        is_line = is_listed and np.asarray(value[:1], object).ndim == 1
        is_text = is_line and len(value) == 1 and isinstance(value[0], str)
        return super().accept([list(value)] if is_line and not is_text else value, shape)[0]

    def tokens(self, value: Grid) -> list[list[str]]:
        return super().tokens(value[None])

    def turned(self, value: Any, turn: Turn, names: Mapping[str, Any]) -> tuple[str, Any]:
        """A puzzle that has no clues on the side that they come to has them opposite."""
        side = turn.side(OUTSIDES.index(self.name))
        name = OUTSIDES[side] if OUTSIDES[side] in names else OUTSIDES[side - 2]
        return name, value[:: turn.down if side % 2 else turn.right]

    def read_link(self, body: Body, shape: Shape, values: Mapping[str, Any]) -> Any:
        runs_on = next(reversed([*values]), None) in OUTSIDES
        numbers = body.numbers(self.shape_on(shape)[1], runs_on=runs_on)
        return self._checked(numbers, np.array([numbers]))

    def read_file(self, file: SavedFile, values: Mapping[str, Any]) -> Any:
        """A count that the player has crossed off has a `c` before it."""

        def read(word: str) -> int | None:
            return file.respelled(self.code_in_file)(word.removeprefix("c"))

        return np.ravel(file.values(file.outside[self.name], read))

    def write_link(self, values: Mapping[str, Any]) -> str:
        return link_body.write_numbers(values[self.name].tolist())

    def draw(self, pen: Pen, value: Any, taken: Mask) -> None:
        side, (rows, columns) = OUTSIDES.index(self.name), taken.shape
        margin = (-1, columns, rows, -1)[side]
        at = np.flatnonzero(~value.blank)
        places = [(line, margin) if side % 2 else (margin, line) for line in at.tolist()]
        pen.write(places, np.array(self.tokens(value)[0])[at], size=0.5)
