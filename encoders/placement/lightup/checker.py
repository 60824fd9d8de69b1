"""The rules of Light Up, checked cell by cell."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import satpuzzle as sp

if TYPE_CHECKING:
    from encoders.placement.lightup.board import LightUp


STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)


def violations(board: LightUp, grid: sp.Grid) -> Iterator[sp.Violation]:
    symbols = dict(board.symbols())
    bulbs = set(sp.cells_of(grid != 0))
    lit = set(bulbs)
    for bulb in sorted(bulbs):
        if grid[bulb] != 1 or symbols[bulb] != ".":
            yield sp.Violation("cell", f"{sp.cell_name(bulb)} cannot hold {grid[bulb]}", (bulb,))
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
