"""Laying tiles side by side to make one position."""

import functools
from itertools import product

import numpy as np

import satpuzzle as sp
from encoders.placement._formula import Label, require_room
from encoders.placement.minesweeper.board import Minesweeper
from encoders.placement.minesweeper.reduction.tiles import Tile

PITCH = 6
STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


class Sheet:
    """A grid of tiles. Every output must meet an input."""

    def __init__(self, rows: int, columns: int) -> None:
        require_room(PITCH * rows + 1, PITCH * columns + 1)
        self.tiles = np.zeros((rows, columns), np.int8)  # 0 where there is none
        self._numbers: dict[tuple[Tile, str, str], int] = {}

    def piece(self, tile: Tile, inputs: str, outputs: str) -> int:
        """What to put in `tiles` for a tile turned to have its ports on these sides."""
        return self._numbers.setdefault((tile, inputs, outputs), len(self._numbers) + 1)

    def cells(self) -> sp.Grid:
        stamps = np.zeros((len(self._numbers) + 1, PITCH + 1, PITCH + 1), np.int8)
        for piece, number in self._numbers.items():
            stamps[number] = _stamp(*piece)
        height, width = np.multiply(self.tiles.shape, PITCH)
        cells = np.zeros((height + 1, width + 1), np.int64)
        # A number on a border counts the mines of all the tiles that share it.
        for top, left in product(range(PITCH + 1), repeat=2):
            place = np.s_[top : top + height : PITCH, left : left + width : PITCH]
            cells[place] += stamps[self.tiles, top, left]
        return cells


def label(text: str, first: sp.Cell, last: sp.Cell | None = None) -> Label:
    """A name for one tile, or for a rectangle of them, without the shared borders."""
    bottom, right = last or first
    top_left = PITCH * first[0] + 1, PITCH * first[1] + 1
    return Label(text, top_left, (PITCH * (bottom + 1) - 1, PITCH * (right + 1) - 1))


def source_cell(place: sp.Cell, output: str = "E") -> sp.Cell:
    """The cell that is a mine when the source at this place sends true."""
    return _from_centre(place, output, 2)


def sink_cell(place: sp.Cell, input: str = "W") -> sp.Cell:
    """The cell that is a mine when the sink at this place receives true."""
    return _from_centre(place, input, 1)


def _from_centre(place: sp.Cell, side: str, distance: int) -> sp.Cell:
    (row, column), (down, right) = place, STEPS[side]
    middle = PITCH // 2
    return PITCH * row + middle + distance * down, PITCH * column + middle + distance * right


@functools.cache
def _stamp(tile: Tile, inputs: str, outputs: str) -> sp.Grid:
    """What a tile adds to the board, turned or mirrored to have its ports on these sides."""
    cells = Minesweeper(tile.drawing).cells.copy()
    for side in tile.inputs:
        # Both tiles at a port were drawn with the one mine that straddles it.
        border = np.rot90(cells, "NESW".index(side))[0]
        border[2:5] -= 1
    sides = tile.inputs + tile.outputs
    for mirrored, turns in product((False, True), range(4)):
        order = "NWSE" if mirrored else "NESW"
        if "".join("NESW"[order.index(side) - turns] for side in sides) == inputs + outputs:
            return np.rot90(np.fliplr(cells) if mirrored else cells, turns)
    raise ValueError(f"no turn takes ports {sides} to {inputs + outputs}")
