"""The rules of Minesweeper, checked cell by cell."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import satpuzzle as sp

if TYPE_CHECKING:
    from encoders.placement.minesweeper.board import Minesweeper


def violations(board: Minesweeper, grid: sp.Grid) -> Iterator[sp.Violation]:
    mines = grid.tolist()
    for (row, column), symbol in board.symbols():
        cell, mine = (row, column), mines[row][column]
        if mine not in {".": (0, 1), "F": (1,)}.get(symbol, (0,)):
            yield sp.Violation("cell", f"{sp.cell_name(cell)} cannot be {mine}", (cell,))
        elif symbol.isdigit():
            near = mines[max(row - 1, 0) : row + 2]
            seen = sum(sum(line[max(column - 1, 0) : column + 2]) for line in near)
            if seen != int(symbol):
                message = f"the {symbol} at {sp.cell_name(cell)} has {seen} mines around it"
                yield sp.Violation("number", message, (cell,))
    if board.mines not in (None, total := sum(map(sum, mines))):
        yield sp.Violation("total", f"there are {total} mines, not {board.mines}")
