"""The eight ways to turn and mirror a board."""

from itertools import product
from typing import Any, NamedTuple

from satpuzzle.model.geometry import SIDES


class Turn(NamedTuple):
    """Exchange rows and columns, or not; then keep (1) or reverse (-1) each axis."""

    transposed: bool
    down: int
    right: int

    def array(self, cells: Any) -> Any:
        """An array over any site."""
        return (cells.T if self.transposed else cells)[:: self.down, :: self.right]

    def step(self, step: tuple[int, int]) -> tuple[int, int]:
        """What a step of (down, right) becomes."""
        down, right = step[:: -1 if self.transposed else 1]
        return down * self.down, right * self.right

    def cell(self, cell: tuple[int, int], shape: tuple[int, int]) -> tuple[int, int]:
        """Where a place on a board of this shape, or beside it, goes."""
        (row, column), (rows, columns) = (
            (cell[::-1], shape[::-1]) if self.transposed else (cell, shape)
        )
        return (
            row if self.down > 0 else rows - 1 - row,
            column if self.right > 0 else columns - 1 - column,
        )

    def side(self, side: int) -> int:
        """What a direction becomes, by its place in `SIDES`."""
        return SIDES.index(self.step(SIDES[side]))


TURNS = [Turn(*each) for each in product((False, True), (1, -1), (1, -1))]
