"""Silent intercalates: a second solution, certified without search."""

from typing import NamedTuple

import numpy as np

import satpuzzle as sp
from encoders.numbers.kropki.board import Kropki
from encoders.numbers.kropki.dots import NO_DOT, allowed_pairs
from satpuzzle import geometry


class Intercalate(NamedTuple):
    """Two rows and two columns that cross in a, b over b, a."""

    rows: tuple[int, int]
    columns: tuple[int, int]

    @property
    def cells(self) -> list[sp.Cell]:
        return [(row, column) for row in self.rows for column in self.columns]

    def swapped(self, solution: sp.Solution | sp.Grid) -> sp.Grid:
        """The grid with a and b exchanged in these four cells."""
        grid, corners = np.array(solution), np.ix_(self.rows, self.columns)
        grid[corners] = grid[corners][::-1]
        return grid


def silent_intercalates(board: Kropki, solution: sp.Solution | sp.Grid) -> list[Intercalate]:
    """The intercalates of a solution whose swap changes nothing that the board prints.

    Each proves that the board is ambiguous. An ambiguous board may have none.
    """
    if faults := sp.verify(board, solution):
        raise sp.PuzzleError(f"this is not a solution of the board: {faults[0]}")
    grid = np.array(solution, np.int64)
    column_of = grid.argsort(axis=1)
    top, bottom, left = np.indices((len(grid),) * 3).reshape(3, -1)
    right = column_of[top, grid[bottom, left] - 1]
    crossing = (top < bottom) & (left < right) & (grid[bottom, right] == grid[top, left])
    corners = np.stack([top, bottom, left, right], axis=1)[crossing].tolist()
    found = (Intercalate((r, s), (c, d)) for r, s, c, d in corners)
    return [each for each in found if _fits(board, each.swapped(grid))]


def _fits(board: Kropki, square: sp.Grid) -> bool:
    """Whether a Latin square has the board's givens, dots and boxes."""
    allowed = allowed_pairs(len(square), board.one_two)
    for layer, (first, second) in geometry.edges(square - 1).items():
        marks = getattr(board, layer)
        if not allowed[marks, first, second][(marks != NO_DOT) | board.all_dots].all():
            return False
    if board.box and not np.diff(np.sort(geometry.boxes(square, board.box))).all():
        return False
    return bool((square == board.givens)[board.givens > 0].all())
