"""The rules of Rush Hour, played cell by cell."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import satpuzzle as sp


class Vehicle(NamedTuple):
    """`row` and `column` are those of its top left cell. It lies `across`, or else down."""

    label: str
    length: int
    across: bool
    row: int
    column: int

    def cell(self, along: int) -> sp.Cell:
        if self.across:
            return self.row, self.column + along
        return self.row + along, self.column

    @property
    def cells(self) -> list[sp.Cell]:
        return [self.cell(along) for along in range(self.length)]


Traffic: TypeAlias = tuple[Vehicle, ...]  # a position; the car to free comes first


def moves(road: frozenset[sp.Cell], traffic: Traffic) -> Iterator[tuple[str, Traffic]]:
    free = road.difference(*(vehicle.cells for vehicle in traffic))
    for number, vehicle in enumerate(traffic):
        for way, nose in (1, vehicle.length - 1), (-1, 0):
            distance = way
            while vehicle.cell(nose + distance) in free:
                moved = Vehicle(*vehicle[:3], *vehicle.cell(distance))
                name = f"{vehicle.label}{distance:+}"
                yield name, (*traffic[:number], moved, *traffic[number + 1 :])
                distance += way


def won(columns: int, traffic: Traffic) -> bool:
    return traffic[0].column + traffic[0].length == columns
