"""The rules of Queens, checked cell by cell."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

import satpuzzle as sp

if TYPE_CHECKING:
    from encoders.placement.queens.board import Queens


def violations(board: Queens, grid: sp.Grid) -> Iterator[sp.Violation]:
    houses = defaultdict(list)
    for cell, label in board.symbols():
        if grid[cell] not in ((0,) if label == "." else (0, 1)):
            yield sp.Violation("cell", f"{sp.cell_name(cell)} cannot hold {grid[cell]}", (cell,))
        for house in ("row", cell[0] + 1), ("column", cell[1] + 1), ("region", label):
            houses[house].append(cell)
    houses.pop(("region", "."), None)
    crowns = set(sp.cells_of(grid == 1))
    for (sort, name), cells in houses.items():
        if (held := len(crowns.intersection(cells))) != board.stars:
            message = f"{sort} {name} holds {held} crowns, not {board.stars}"
            yield sp.Violation(sort, message, tuple(cells))
    for row, column in sorted(crowns):
        for other in (row, column + 1), *((row + 1, column + step) for step in (-1, 0, 1)):
            if other in crowns:
                pair = (row, column), other
                message = "the crowns at {} and {} touch".format(*map(sp.cell_name, pair))
                yield sp.Violation("apart", message, pair)
