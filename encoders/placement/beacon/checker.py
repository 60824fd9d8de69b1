"""The rules of Beacon, checked cell by cell."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

import satpuzzle as sp

if TYPE_CHECKING:
    from encoders.placement.beacon.board import Beacon


BEACONS = {1: "red", 2: "yellow", 4: "blue"}
MIXES = {
    "K": set(),
    "R": {"red"},
    "Y": {"yellow"},
    "B": {"blue"},
    "O": {"red", "yellow"},
    "P": {"red", "blue"},
    "G": {"yellow", "blue"},
    "W": {"red", "yellow", "blue"},
}


def violations(board: Beacon, grid: sp.Grid) -> Iterator[sp.Violation]:
    symbols = dict(board.symbols())
    placed = {cell: int(grid[cell]) for cell in sp.cells_of(grid != 0)}
    light = defaultdict(set)
    for cell, code in placed.items():
        if code not in BEACONS or symbols[cell] != ".":
            yield sp.Violation("cell", f"{sp.cell_name(cell)} cannot hold {code}", (cell,))
            continue
        for down, right in (-1, 0), (1, 0), (0, -1), (0, 1):
            lit = cell[0] + down, cell[1] + right
            while symbols.get(lit, "#") != "#" and lit not in placed:
                light[lit].add(BEACONS[code])
                lit = lit[0] + down, lit[1] + right
    for (code, colour), stock in zip(BEACONS.items(), board.supply, strict=True):
        used = list(placed.values()).count(code)
        if used > stock or (board.place_all and used < stock):
            yield sp.Violation("supply", f"{used} {colour} placed, from a supply of {stock}")
    for cell, symbol in symbols.items():
        if symbol in MIXES and light[cell] != MIXES[symbol]:
            received = " and ".join(sorted(light[cell])) or "no light"
            message = f"the {symbol} target at {sp.cell_name(cell)} receives {received}"
            yield sp.Violation("target", message, (cell,))
