"""The rules of Sudoku, checked cell by cell."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import satpuzzle as sp
from encoders.numbers._latin_checker import HouseOf, box_of, check_square

if TYPE_CHECKING:
    from encoders.numbers.sudoku.board import Sudoku


def violations(board: Sudoku, grid: sp.Grid) -> Iterator[sp.Violation]:
    size = len(grid)
    houses: dict[str, HouseOf] = {}
    if board.box_shape:
        houses["box"] = box_of(size, board.box_shape)
    else:
        houses["region"] = lambda row, column: board.regions[row, column]
    if board.diagonals:
        houses["falling diagonal"] = lambda row, column: 1 if row == column else None
        houses["rising diagonal"] = lambda row, column: 2 if row + column == size - 1 else None
    return check_square(board.givens, grid, houses)
