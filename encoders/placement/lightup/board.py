"""The Light Up board, its encoder and its checker."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

import satpuzzle as sp
from satpuzzle import geometry

OPEN, WALL = -1, 5

STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)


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
        number = model.clue("number", "{cell} needs {lo} bulb{s} beside it")
        beside = geometry.neighbours(bulb).sum(axis=-1)
        number.holds(beside == self.cells, where=~is_open & (self.cells != WALL))
        stretches = geometry.segments(~is_open)  # of each cell's row, and of its column
        stretch = model.rule("stretch", self._stretch_sentence, voice="routine")
        has_bulb = stretch.one_or_none(bulb, by=stretches)
        model.rule("lit", "{cell} must be lit").holds(
            has_bulb[stretches].any(axis=0), where=is_open
        )

    def _stretch_sentence(self, number: int) -> str:
        way, row, column = np.argwhere(geometry.segments(self.cells != OPEN) == number)[0].tolist()
        line = ("row", "column")[way]
        return f"one bulb at most lights the {line} from {sp.cell_name((row, column))}"

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        grid = answer.grid
        symbols = dict(self.symbols())
        bulbs = set(sp.cells_of(grid != 0))
        lit = set(bulbs)
        for bulb in sorted(bulbs):
            if grid[bulb] != 1 or symbols[bulb] != ".":
                yield sp.Violation(
                    "cell", f"{sp.cell_name(bulb)} cannot hold {grid[bulb]}", (bulb,)
                )
            for down, right in STEPS:
                cell = bulb[0] + down, bulb[1] + right
                while symbols.get(cell) == "." and cell not in bulbs:
                    lit.add(cell)
                    cell = cell[0] + down, cell[1] + right
                if cell in bulbs and cell > bulb:
                    message = f"the bulbs at {sp.cell_name(bulb)} and {sp.cell_name(cell)} meet"
                    yield sp.Violation("stretch", message, (bulb, cell))
        for cell, symbol in symbols.items():
            beside = sum((cell[0] + down, cell[1] + right) in bulbs for down, right in STEPS)
            if symbol == "." and cell not in lit:
                yield sp.Violation("lit", f"{sp.cell_name(cell)} is dark", (cell,))
            if symbol.isdigit() and beside != int(symbol):
                message = f"the {symbol} at {sp.cell_name(cell)} has {beside} bulbs beside it"
                yield sp.Violation("number", message, (cell,))
