"""How an array of the answer is spelled in variables."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from satpuzzle.core import Cell, Grid, Ints, Mask, cells_of
from satpuzzle.model.sites import Site
from satpuzzle.rows.literals import Assignment, Literals

_FALSE_TRUE = np.array([-1, 1], np.int32)


class Layer(NamedTuple):
    """A board's main `grid`, its edges `across` or `down`, or a named variable of a model."""

    name: str
    literals: Literals  # one for each yes/no entry; otherwise with a last axis of values
    values: Ints
    words: Sequence[str] | None  # each value in a sentence: "r1c1 is <word>"
    shown: Mask  # the entries that the board itself settles
    site: Site | None  # None where there is no grid
    board_shape: tuple[int, ...] = ()

    @property
    def is_choice(self) -> bool:
        return self.literals.ndim > self.shown.ndim

    @property
    def options(self) -> Literals:
        """With a last axis of values: the literal for "this entry has this value"."""
        if self.is_choice:
            return self.literals
        return self.literals[..., None] * _FALSE_TRUE

    def read(self, assignment: Assignment) -> Grid:
        state = assignment.take(self.literals)
        if self.is_choice:
            return np.asarray(self.values.take(state.argmax(axis=-1)))
        return np.asarray(state > 0, np.int64)

    def word(self, option: int) -> str:
        return self.words[option] if self.words else str(self.values[option])

    def place(self, index: tuple[int, ...]) -> str:
        """An entry's name: `r1c1`, `r1c1-r1c2`, or `x[3]`."""
        if self.site is None:
            return f"{self.name}[{', '.join(map(str, index))}]" if index else self.name
        return self.site.name((index[0], index[1]), self.board_shape)

    def cells(self, index: tuple[int, ...]) -> list[Cell]:
        """The cells that an entry is in or touches."""
        return self.site.cells((index[0], index[1]), self.board_shape) if self.site else []

    def span(self, index: Cell) -> list[Cell]:
        """The entries that are one place with this one: the links of a bridge share an unknown."""
        if not (self.site and self.site.is_link and self.is_choice) or self.shown[index]:
            return [index]
        return cells_of((self.literals == self.literals[index]).all(axis=-1))

    def reach(self, index: Cell) -> list[Cell]:
        """The cells that an entry's whole span is in or touches."""
        return sorted({cell for each in self.span(index) for cell in self.cells(each)})
