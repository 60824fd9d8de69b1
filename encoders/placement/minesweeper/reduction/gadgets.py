"""Each gadget as a position of its own, with a terminator on every port."""

from typing import NamedTuple

import numpy as np

import satpuzzle as sp
from encoders.placement.minesweeper.board import Minesweeper
from encoders.placement.minesweeper.reduction import tiles
from encoders.placement.minesweeper.reduction.sheet import STEPS, Sheet, sink_cell, source_cell

_TILES = {
    "wire": tiles.WIRE,
    "terminator": tiles.SINK,
    "bend": tiles.BEND,
    "splitter": tiles.SPLITTER,
    "not": tiles.NOT,
    "and": tiles.AND,
    "or": tiles.OR,
    "xor": tiles.XOR,
    "crossover": tiles.CROSSOVER,
}
GADGETS = tuple(_TILES)
OPPOSITE = dict(zip("NESW", "SWNE", strict=True))


class Gadget(NamedTuple):
    """A position with one solution for each row of a truth table. A mine means true."""

    board: Minesweeper
    inputs: list[sp.Cell]
    outputs: list[sp.Cell]


def gadget(name: str) -> Gadget:
    """The gadget with one of the names in `GADGETS`."""
    tile = _TILES.get(name.lower())
    if tile is None:
        raise sp.PuzzleError(f"unknown gadget {name!r:.40}: the gadgets are {', '.join(GADGETS)}")
    sheet = Sheet(3, 3)
    sheet.tiles[1, 1] = sheet.piece(tile, tile.inputs, tile.outputs)
    beside = {side: (1 + down, 1 + right) for side, (down, right) in STEPS.items()}
    inputs, outputs = [], []
    for side in tile.inputs:
        sheet.tiles[beside[side]] = sheet.piece(tiles.SOURCE, "", OPPOSITE[side])
        inputs.append(source_cell(beside[side], OPPOSITE[side]))
    for side in tile.outputs:
        sheet.tiles[beside[side]] = sheet.piece(tiles.SINK, OPPOSITE[side], "")
        outputs.append(sink_cell(beside[side], OPPOSITE[side]))

    cells = sheet.cells()
    drawn = np.argwhere(cells)
    (top, left), (bottom, right) = drawn.min(axis=0).tolist(), drawn.max(axis=0).tolist()
    ports = ([(row - top, column - left) for row, column in ends] for ends in (inputs, outputs))
    return Gadget(Minesweeper(cells[top : bottom + 1, left : right + 1]), *ports)
