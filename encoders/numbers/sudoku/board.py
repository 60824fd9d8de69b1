"""The Sudoku board, its encoder and its checker."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

import satpuzzle as sp
from encoders.numbers import _latin as latin
from encoders.numbers._latin_checker import HouseOf, box_of, check_square
from satpuzzle import geometry

Array = TypeVar("Array", bound=sp.Ints | sp.Integers)


class Sudoku(sp.GridBoard):
    """Every row, column and box (or region) holds each digit once.

    `givens` has 0 for a blank. Boxes are square unless `box` gives their rows and columns, or
    `regions` labels every cell instead. With `diagonals`, both long diagonals are houses too.
    """

    kind = "sudoku"
    givens = latin.digit_cells()
    box = sp.Key[tuple[int, int] | None](sp.BOX, None)
    diagonals = sp.Key(sp.YES_NO, False)
    regions = sp.Labels()
    givens_field = "givens"

    def encode(self, model: sp.Model) -> None:
        latin.post_square(model, self.givens, self.houses)

    def houses(self, cells: Array) -> dict[str, Array]:
        """For each sort of house, an array over the board regrouped as houses x cells."""
        houses = geometry.lines(cells)
        if self.box_shape:
            houses["box"] = geometry.boxes(cells, self.box_shape)
        else:
            houses["region"] = geometry.regions(cells, self.regions)
        if self.diagonals:
            houses["diagonal"] = geometry.diagonals(cells)
        return houses

    @property
    def box_shape(self) -> tuple[int, int] | None:
        """The rows and columns of a box; None on a board with regions."""
        side = math.isqrt(len(self.givens))
        return None if self.regions[0, 0] != "." else self.box or (side, side)

    def validate(self) -> None:
        latin.validate_square(self, self.givens, self.box)
        size = len(self.givens)
        labels = self.regions.ravel().tolist()
        if labels.count(".") == len(labels):
            if not self.box and math.isqrt(size) ** 2 != size:
                raise sp.BoardError(f"a {size}x{size} sudoku needs 'box: ROWSxCOLUMNS' or regions")
            if self.box and self.box[0] == self.box[1]:
                vars(self)["box"] = None  # one spelling, so that equal puzzles compare equal
            return
        if self.box:
            raise sp.BoardError("give a box or regions, not both", "box")
        self.reject(self.regions == ".", "every cell needs a region", "regions")
        for label, cells in Counter(labels).items():
            if cells != size:
                message = f"region {label} has {cells} cells, not {size}"
                self.reject(self.regions == label, message, "regions")

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        size = len(answer.grid)
        houses: dict[str, HouseOf] = {}
        if self.box_shape:
            houses["box"] = box_of(size, self.box_shape)
        else:
            houses["region"] = lambda row, column: self.regions[row, column]
        if self.diagonals:
            houses["falling diagonal"] = lambda row, column: 1 if row == column else None
            houses["rising diagonal"] = lambda row, column: 2 if row + column == size - 1 else None
        return check_square(self.givens, answer.grid, houses)
