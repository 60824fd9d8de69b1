"""The part of a Sokoban level that never changes, as a graph of numbered cells."""

from collections.abc import Iterable

import numpy as np

import satpuzzle as sp
from satpuzzle import geometry
from satpuzzle.planning.frontier import HOPELESS

NOWHERE = geometry.NOWHERE


class Floor:
    """`beside[cell, side]` is the next cell that way, or NOWHERE, which has a row of its own."""

    def __init__(self, floor: sp.Mask, goals: sp.Mask) -> None:
        self.cells = sp.cells_of(floor)
        self.number = {cell: number for number, cell in enumerate(self.cells)}
        numbers = np.full(floor.shape, NOWHERE)
        numbers[floor] = np.arange(len(self.cells))
        sides = geometry.neighbours(numbers, outside=NOWHERE)[floor]
        self.beside = np.vstack([sides, np.full(4, NOWHERE)])
        self.goals = numbers[goals]
        self.pushes = self._pushes_to_goals()

    def _pushes_to_goals(self) -> sp.Ints:
        """The pushes that a lone crate needs from each cell, by pulling it from the goals."""
        pushes, beside = [HOPELESS] * len(self.beside), self.beside.tolist()
        queue = self.goals.tolist()
        for goal in queue:
            pushes[goal] = 0
        for cell in queue:
            for side, pulled in enumerate(beside[cell]):
                if beside[pulled][side] != NOWHERE and pushes[pulled] == HOPELESS:
                    pushes[pulled] = pushes[cell] + 1
                    queue.append(pulled)
        return np.array(pushes)


def region(open_cells: sp.Mask, start: sp.Cell) -> sp.Mask:
    """The open cells that are joined to one of them."""
    mask = np.zeros_like(open_cells)
    mask[*np.transpose(joined(sp.cells_of(open_cells), start))] = True
    return mask


def joined(cells: Iterable[sp.Cell], start: sp.Cell) -> list[sp.Cell]:
    left, queue = set(cells) - {start}, [start]
    for row, column in queue:
        for down, right in geometry.SIDES:
            if (cell := (row + down, column + right)) in left:
                left.remove(cell)
                queue.append(cell)
    return queue
