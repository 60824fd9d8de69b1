"""Rush Hour on bitboards: a position is four bits for each vehicle's offset in its lane."""

import functools
from collections.abc import Iterable

import numpy as np

import satpuzzle as sp
from encoders.moves.rushhour.checker import Traffic, Vehicle
from satpuzzle.core import helper, kernel
from satpuzzle.planning.frontier import (
    Frontier,
    add_position,
    can_take,
    draft_position,
    take_position,
)

MOST_CELLS = 64
OFFSETS = 16  # that four bits can hold, and also the vehicles in a word
EDGE = -1  # a mask that collides with everything


class PackedTraffic(sp.Packing):
    reversible = True

    def __init__(self, shape: tuple[int, int], traffic: Traffic, walls: Iterable[sp.Cell]) -> None:
        super().__init__(4 * len(traffic), len(traffic) * max(shape))
        self.traffic = traffic
        self.lanes = np.array(
            [lane(shape, v.length, v.across, v.row if v.across else v.column) for v in traffic]
        )
        self.walls = bitboard(shape, walls)
        self.exit = shape[1] - traffic[0].length

    def pack(self, position: Traffic) -> int:
        return sum((v.column if v.across else v.row) << 4 * n for n, v in enumerate(position))

    def unpack(self, bits: int) -> Traffic:
        vehicles = []
        for label, length, across, row, column in self.traffic:
            bits, offset = divmod(bits, OFFSETS)
            cell = (row, offset) if across else (offset, column)
            vehicles.append(Vehicle(label, length, across, *cell))
        return tuple(vehicles)

    def expand(self, frontier: Frontier) -> None:
        _expand(frontier, self.lanes, self.walls, self.exit)


def bitboard(shape: tuple[int, int], cells: Iterable[sp.Cell]) -> int:
    bits = sum(1 << row * shape[1] + column for row, column in cells)
    return bits - (bits >> 63 << 64)  # as a signed word


@functools.cache
def lane(shape: tuple[int, int], length: int, across: bool, line: int) -> sp.Ints:
    """The cells that a vehicle covers at each offset; offsets -1 and past the end are EDGE."""
    masks = np.full(OFFSETS + 1, EDGE, np.int64)
    for offset in range(shape[across] - length + 1):
        along = range(offset, offset + length)
        masks[offset] = bitboard(shape, [(line, at) if across else (at, line) for at in along])
    return masks


@helper()
def _offset(rows: sp.Ints, node: int, vehicle: int) -> int:
    return int(rows[node, vehicle >> 4] >> 4 * (vehicle & 15) & 15)


@kernel()
def _expand(frontier: Frontier, lanes: sp.Ints, walls: int, exit: int) -> None:
    slide(frontier, lanes, walls, exit)


@helper()
def slide(frontier: Frontier, lanes: sp.Ints, walls: int, exit: int) -> None:
    rows = frontier.rows
    while can_take(frontier):
        node = take_position(frontier)
        taken = walls
        for vehicle in range(len(lanes)):
            taken |= lanes[vehicle, _offset(rows, node, vehicle)]
        for vehicle in range(len(lanes)):
            origin = _offset(rows, node, vehicle)
            others = taken ^ lanes[vehicle, origin]
            for way in range(1, -2, -2):
                target = origin + way
                while lanes[vehicle, target] != EDGE and not lanes[vehicle, target] & others:
                    draft = draft_position(frontier)
                    rows[draft, vehicle >> 4] ^= (origin ^ target) << 4 * (vehicle & 15)
                    add_position(frontier, _offset(rows, draft, 0) == exit)
                    target += way
