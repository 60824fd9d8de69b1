"""The rules of Tango, checked cell by cell."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import satpuzzle as sp

if TYPE_CHECKING:
    from encoders.shading.tango.board import Tango


def violations(board: Tango, grid: sp.Grid) -> Iterator[sp.Violation]:
    for cell, symbol in board.symbols():
        if str(grid[cell]) not in (("0", "1") if symbol == "." else (symbol,)):
            rule = "cell" if symbol == "." else "given"
            yield sp.Violation(rule, f"{sp.cell_name(cell)} cannot be {grid[cell]}", (cell,))
    rows = [[(row, column) for column in range(grid.shape[1])] for row in range(len(grid))]
    for sort, lines in ("row", map(tuple, rows)), ("column", zip(*rows, strict=True)):
        seen: dict[tuple[int, ...], int] = {}
        for number, cells in enumerate(lines, 1):
            values = tuple(int(grid[cell]) for cell in cells)
            if values.count(0) != values.count(1):
                yield sp.Violation(sort, f"{sort} {number} is not half and half", cells)
            for at in range(len(cells) - 2):
                if len(set(values[at : at + 3])) == 1:
                    message = f"{sort} {number} has three alike from {sp.cell_name(cells[at])}"
                    yield sp.Violation("triple", message, cells[at : at + 3])
            if board.distinct_lines and seen.setdefault(values, number) != number:
                yield sp.Violation("distinct", f"{sort}s {seen[values]} and {number} match", cells)
    for mark, one, other in board.marked_edges():
        if mark == ("x" if grid[one] == grid[other] else "="):
            message = f"{sp.cell_name(one)} and {sp.cell_name(other)} break their '{mark}'"
            yield sp.Violation("mark", message, (one, other))
