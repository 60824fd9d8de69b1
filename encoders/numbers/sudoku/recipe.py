"""Generating Sudoku."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

import satpuzzle as sp
from encoders.numbers.sudoku.board import Sudoku
from satpuzzle import geometry
from satpuzzle.design.symmetry import renamed

# For each symmetry, the images of the grid that must show givens in the same places.
SYMMETRIES = {
    "none": lambda cells: [cells],
    "rotational": lambda cells: [cells, cells[::-1, ::-1]],
    "quarter": lambda cells: [np.rot90(cells, turns) for turns in range(4)],
    "mirror": lambda cells: [cells, cells[:, ::-1]],
    "diagonal": lambda cells: [cells, cells.T],
}


class SudokuRecipe(sp.Recipe):
    sizes = range(1, 26)
    square = True
    usual_size = (9, 9)

    def configure(
        self, symmetry: str = "none", box: Any = None, diagonals: bool = False, regions: Any = None
    ) -> None:
        if symmetry not in SYMMETRIES:
            raise sp.PuzzleError(f"symmetry must be one of {', '.join(SYMMETRIES)}")
        size = self.shape[0]
        if box is None and regions is None:
            rows = max(rows for rows in range(1, math.isqrt(size) + 1) if size % rows == 0)
            if rows == 1 < size:
                raise sp.PuzzleError(f"a {size}x{size} sudoku has no boxes: give it regions")
            box = rows, size // rows
        self.empty = Sudoku(np.zeros(self.shape, int), box, diagonals, regions)
        self.groups = np.min(SYMMETRIES[symmetry](geometry.numbering(self.shape)), axis=0)
        self.usual_ceiling = "3-sat" if size <= 9 else "horn"

    def plant(self, rng: sp.Rng, budget: sp.Budget) -> sp.Draft | None:
        solution = sp.sample(self.empty, rng, budget)
        if solution is None:
            return None
        # Starting well filled keeps every search for a rival short.
        shown = rng.random(self.groups.size)[self.groups] < 0.6
        return _draft(self.empty, solution, shown, self.groups)

    def reopen(self, board: Sudoku, answer: sp.Solution) -> sp.Draft:
        return _draft(board, answer, board, None)

    @classmethod
    def variants(cls, board: Sudoku) -> Iterator[Sudoku]:
        if any(rule.is_numeric for rule in board.rules):
            return sp.dihedral(board)
        return (each.replace(givens=renamed(each.givens, 0)) for each in sp.dihedral(board))


def _draft(
    board: Sudoku, solution: sp.Solution, shown: sp.Mask | Sudoku, groups: sp.Ints | None
) -> sp.Draft:
    full = board.replace(givens=solution.grid)
    return sp.ClueDraft(
        full, solution, {"givens": 0}, lambda r: {"givens": r.grid != solution.grid}, shown, groups
    )


recipe = SudokuRecipe
