"""The Light Up board, its encoder and its checker."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

import satpuzzle as sp
from satpuzzle import geometry

OPEN, WALL = -1, 5

STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)
MOST_SIDE_FOR_SIGHT = 100


class LightUp(sp.GridBoard):
    """Put bulbs in open cells so that all are lit. A bulb lights its row and column as far as a
    wall, and must not light another bulb. A number counts the bulbs that share a side with it.

    `cells` holds `.` (OPEN), `#` (WALL) and numbered walls 0-4. A `?` is a plain wall.
    """

    kind = "lightup"
    cells = sp.Cells({".": OPEN, "#": WALL, "?": WALL}, range(5))
    answer_symbols: ClassVar = {1: "*"}
    trial_weight = 1.5  # a board that needs only looking is easy at any usual size

    def encode(self, model: sp.Model) -> None:
        self._bulbs(model)

    def as_played(self, model: sp.Model) -> None:
        """It takes no supposing to see that only one place is left from which to light a cell."""
        bulb, is_open = self._bulbs(model), self.cells == OPEN
        if max(self.shape) <= MOST_SIDE_FOR_SIGHT:
            is_seen = np.minimum.accumulate(geometry.sightlines(is_open) > 0, axis=-1)
            seen = (geometry.sightlines(bulb) & is_seen).reshape(*self.shape, -1).any(axis=-1)
            model.rule("seen", "{cell} must be lit").holds(bulb | seen, where=is_open)

    def _bulbs(self, model: sp.Model) -> sp.Bools:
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
        return bulb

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
