"""Check a Beacon answer against the rules, without the encoder."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import satpuzzle as sp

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


def violations(
    symbols: dict[sp.Cell, str], supply: Sequence[int], place_all: bool, answer: sp.Solution
) -> Iterator[sp.Violation]:
    placed = {cell: int(answer.grid[cell]) for cell in sp.cells_of(answer.grid != 0)}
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
    for (code, colour), stock in zip(BEACONS.items(), supply, strict=True):
        used = list(placed.values()).count(code)
        if used > stock or (place_all and used < stock):
            yield sp.Violation("supply", f"{used} {colour} placed, from a supply of {stock}")
    for cell, symbol in symbols.items():
        if symbol in MIXES and light[cell] != MIXES[symbol]:
            received = " and ".join(sorted(light[cell])) or "no light"
            message = f"the {symbol} target at {sp.cell_name(cell)} receives {received}"
            yield sp.Violation("target", message, (cell,))
