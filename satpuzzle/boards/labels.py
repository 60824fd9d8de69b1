"""A field of words, such as the names of regions or of pairs."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from satpuzzle.boards.fields import BLANK, Pen, Shape
from satpuzzle.boards.layouts import Layout
from satpuzzle.boards.slots import RegionSlots
from satpuzzle.boards.turns import Turn
from satpuzzle.core import BoardError, Mask, cells_of
from satpuzzle.model import geometry

MAX_LABEL = 32


class Labels(Layout):
    """Cells that hold any short word, kept as text; letter case matters, and `.` is blank.

    With `zero_is_blank`, so is the number 0, though not the text "0".
    """

    def __init__(self, *, zero_is_blank: bool = False) -> None:
        self._empties = (None, "", 0) if zero_is_blank else (None, "")

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        if name == "regions":
            self.slots = RegionSlots

    def tokens(self, value: NDArray[np.str_]) -> list[list[str]]:
        rows: list[list[str]] = value.tolist()
        return rows

    def turned(self, value: Any, turn: Turn, names: Mapping[str, Any]) -> tuple[str, Any]:
        """Its labels are renamed too, in order of first appearance."""
        moved = turn.array(value)
        numbers = geometry.region_numbers(np.append(BLANK, moved))[1:].reshape(moved.shape)
        return self.name, np.where(moved == BLANK, BLANK, numbers.astype(str))

    def draw(self, pen: Pen, value: Any, taken: Mask) -> None:
        if self.name == "regions":
            pen.regions(value)
        else:
            super().draw(pen, value, taken)

    def _blank(self, shape: Shape) -> NDArray[np.str_]:
        return np.full(shape, BLANK)

    def _convert(self, value: Any) -> NDArray[np.str_]:
        rows = value.tolist() if isinstance(value, np.ndarray) else value
        if set(map(type, rows)) == {str} and (text := "".join(rows)).replace(BLANK, "a").isalnum():
            return np.array([text]).view("U1").reshape(len(rows), -1)  # one letter each, as in most
        words = [[BLANK if cell in self._empties else str(cell) for cell in row] for row in rows]
        # These would be read back as separators or as a key.
        unfit = {
            w for w in set(chain(*words)) if not re.fullmatch(_LABEL, w) or not w.isprintable()
        }
        if unfit:
            row, column = cells_of(np.array([[w in unfit for w in line] for line in words]))[0]
            message = f"{words[row][column]!r:.40} is no label: use up to {MAX_LABEL} characters"
            raise BoardError(f'{message} other than spaces and , ; : | "', self.name, (row, column))
        return np.array(words)


# U+FFFD stands for any byte that was not UTF-8, so it could make two labels one.
_LABEL = re.compile(rf'[^\s,;:|"\ufffd]{{1,{MAX_LABEL}}}')
