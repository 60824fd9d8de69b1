"""The Light Up board and its encoder."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

import satpuzzle as sp
from encoders.lightup import checker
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
        number.exactly(self.cells, geometry.neighbours(bulb), where=~is_open & (self.cells != WALL))

        # A stretch between walls has one bulb or is unlit.
        stretch = geometry.segments(~is_open)[:, is_open]
        numbers = np.arange(stretch.max(initial=-1) + 1)
        unlit, bulbs = model.helpers(len(numbers)), bulb[is_open]
        one_bulb = model.rule("stretch", self._stretch_sentence)
        one_bulb.exactly(
            1, np.concatenate([bulbs, bulbs, unlit]), by=np.concatenate([*stretch, numbers])
        )
        lit = np.empty((*self.shape, 2), np.int32)
        lit[is_open] = -unlit[stretch.T]
        model.rule("lit", "{cell} must be lit").at_least(1, lit, where=is_open)

    def _stretch_sentence(self, number: int) -> str:
        way, row, column = np.argwhere(geometry.segments(self.cells != OPEN) == number)[0].tolist()
        line = ("row", "column")[way]
        return f"one bulb at most lights the {line} from {sp.cell_name((row, column))}"

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        return checker.violations(self, answer.grid)
