"""The Minesweeper position and its encoder."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

import satpuzzle as sp
from encoders.placement.minesweeper import checker
from satpuzzle import geometry

COVERED, FLAG, SAFE = -1, 9, 10


class Minesweeper(sp.GridBoard):
    """A number counts the mines among its eight neighbours.

    `cells` holds 0-8, `.` (COVERED), `F` (FLAG, a known mine) and `?` (SAFE, with its number
    withheld). `mines` is the total, flags included, where it is known.
    """

    kind = "minesweeper"
    cells = sp.Cells({".": COVERED, "F": FLAG, "?": SAFE}, range(9))
    mines = sp.Key[int | None](sp.NUMBER, None, cues="mines?|bombs?|flags?|total")
    answer_symbols: ClassVar = {1: "*"}

    def encode(self, model: sp.Model) -> None:
        covered, flagged = self.cells == COVERED, self.cells == FLAG
        mine = model.flags(self.shape, ("safe", "a mine"), where=covered, already=flagged)
        number = model.clue("number", "the {lo} at {cell} counts the mines around it")
        around = geometry.neighbours(mine, geometry.AROUND).sum(axis=-1)
        number.holds(around == self.cells, where=~covered & (self.cells < FLAG))
        if self.mines is not None:
            model.clue("total", "there are {lo} mines in all").holds(mine.sum() == self.mines)

    def validate(self) -> None:
        if self.cells.min() != COVERED:  # other programs write ? for a covered cell
            self.reject(self.cells == SAFE, "? is a safe cell: write . for a covered one")

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        return checker.violations(self, answer.grid)


def mines_around(mines: sp.Mask) -> sp.Grid:
    """The number that each cell would show."""
    return np.asarray(geometry.neighbours(mines, geometry.AROUND, False).sum(axis=-1))
