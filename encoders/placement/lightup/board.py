"""The Light Up board and its encoder."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

import satpuzzle as sp
from encoders.placement.lightup import checker
from satpuzzle import geometry

OPEN, WALL = -1, 5


class LightUp(sp.GridBoard):
    """Bulbs light every open cell and never each other; a number counts the bulbs beside it.

    `cells` holds `.` (OPEN), `#` (WALL) and numbered walls 0-4. A `?` is a plain wall.
    """

    kind = "lightup"
    cells = sp.Cells({".": OPEN, "#": WALL, "?": WALL}, range(5))
    answer_symbols: ClassVar = {1: "*"}

    def encode(self, model: sp.Model) -> None:
        is_open = self.cells == OPEN
        bulb = model.flags(self.shape, ("empty", "a bulb"), where=is_open)
        number = model.clue("number", "the {lo} at {cell} counts the bulbs beside it")
        beside = geometry.neighbours(bulb).sum(axis=-1)
        number.holds(beside == self.cells, where=~is_open & (self.cells != WALL))
        stretches = geometry.segments(~is_open)  # of each cell's row, and of its column
        has_bulb = model.rule("stretch", self._stretch_sentence).one_or_none(bulb, by=stretches)
        model.rule("lit", "{cell} must be lit").holds(
            has_bulb[stretches].any(axis=0), where=is_open
        )

    def _stretch_sentence(self, number: int) -> str:
        way, row, column = np.argwhere(geometry.segments(self.cells != OPEN) == number)[0].tolist()
        line = ("row", "column")[way]
        return f"one bulb at most lights the {line} from {sp.cell_name((row, column))}"

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        return checker.violations(self, answer.grid)
