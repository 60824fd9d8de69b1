"""What makes a Beacon board hard, in numbers."""

import math

import numpy as np

import satpuzzle as sp
from encoders.placement.beacon.board import EMPTY, SYMBOLS, WALL, Beacon
from satpuzzle import geometry

WAIVED = 32
MOST_NEAR_MISSES_A_TARGET = 100
MOST_CELLS_COUNTED = 50_000  # over all targets


class _Waiving(Beacon):
    """A board on which some targets take any light."""

    cells = sp.Cells({**SYMBOLS, "?": WAIVED})

    @property
    def targets(self) -> sp.Mask:
        return np.asarray(super().targets & (self.cells != WAIVED))


def light(beacons: sp.Grid, walls: sp.Mask) -> sp.Grid:
    """The sum of the colours that reach each cell."""
    arms = geometry.take(beacons, geometry.rays(beacons > 0, walls), outside=0)
    return np.asarray(np.bitwise_or.reduce(arms, axis=-1))


def shadows(beacons: sp.Grid, walls: sp.Mask) -> sp.Ints:
    """Rows x columns x sides: the number of a beacon that keeps a new colour off the cell."""
    first = geometry.rays(beacons > 0, walls)
    arms = geometry.take(beacons, first, outside=0)
    behind = np.stack([geometry.take(arms[..., n], first[..., n], 0) for n in range(4)], axis=-1)
    is_new = behind & ~light(beacons, walls)[..., None] > 0
    return np.where(is_new & ((beacons == 0) & ~walls)[..., None], first, geometry.NOWHERE)


def blockers(board: Beacon, beacons: sp.Grid) -> int:
    """How many beacons keep a wrong colour off some target."""
    casting = shadows(beacons, board.cells == WALL)[board.targets]
    return len(np.unique(casting[casting != geometry.NOWHERE]))


def search_space(board: Beacon) -> int:
    """The number of ways to place the whole supply, or as much of it as fits."""
    ways, cells = 1, int(np.count_nonzero(board.cells == EMPTY))
    for stock in board.supply:
        placed = min(stock, cells)
        ways, cells = ways * math.comb(cells, placed), cells - placed
    return ways


def axis_alignment(board: Beacon) -> float:
    """The share of pairs of targets that have a row or a column in common."""
    pairs = math.comb(int(board.targets.sum()), 2)
    in_line = np.concatenate([board.targets.sum(axis=0), board.targets.sum(axis=1)])
    return int((in_line * (in_line - 1) // 2).sum()) / max(pairs, 1)


def near_misses(board: Beacon, budget: sp.Budget) -> int:
    """On a unique board, the placements that satisfy all targets but one; up to 100 for each.

    Each target costs a count of the whole board, so a huge board has only some of them tried.
    """
    total, targets = 0, sp.cells_of(board.targets)
    for cell in targets[:: 1 + len(targets) * board.cells.size // MOST_CELLS_COUNTED]:
        cells = board.cells.copy()
        cells[cell] = WAIVED
        waiving = _Waiving(cells, board.supply, board.place_all)
        counted = sp.count(waiving, MOST_NEAR_MISSES_A_TARGET + 1, timeout=budget.left)
        if not counted.exact and counted.value <= MOST_NEAR_MISSES_A_TARGET:
            raise sp.Undecided("out of time while counting near misses")
        total += counted.value - 1
    return total
