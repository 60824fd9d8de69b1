"""A pursuit maze by cell numbers: a position is the hero's and the monster's."""

import numpy as np

import satpuzzle as sp
from encoders.moves.pursuit.checker import Chase
from satpuzzle import geometry
from satpuzzle.core import kernel
from satpuzzle.planning.frontier import (
    Frontier,
    add_position,
    can_take,
    draft_position,
    take_position,
)

CELL_BITS = 16
CELL_MASK = (1 << CELL_BITS) - 1
UP, RIGHT, DOWN, LEFT, WAIT = range(5)


class PackedChase(sp.Packing):
    def __init__(self, openings: sp.Mask, exit: sp.Cell, speed: int) -> None:
        super().__init__(2 * CELL_BITS, 5)
        self.columns, self.speed = openings.shape[1], speed
        self.exit = self._number(exit)
        # What each step adds to a cell's number; 0 where it is blocked.
        strides = np.array(geometry.SIDES) @ (self.columns, 1)
        self.strides = openings.reshape(-1, 4) * strides

    def pack(self, position: Chase) -> int:
        return self._number(position.hero) | self._number(position.monster) << CELL_BITS

    def unpack(self, bits: int) -> Chase:
        return Chase(
            divmod(bits & CELL_MASK, self.columns), divmod(bits >> CELL_BITS, self.columns)
        )

    def expand(self, frontier: Frontier) -> None:
        _expand(frontier, self.strides, self.columns, self.exit, self.speed)

    def _number(self, cell: sp.Cell) -> int:
        return int(cell[0] * self.columns + cell[1])


@kernel()
def _expand(frontier: Frontier, strides: sp.Ints, columns: int, exit: int, speed: int) -> None:
    while can_take(frontier):
        node = take_position(frontier)
        origin, lair = frontier.rows[node, 0] & CELL_MASK, frontier.rows[node, 0] >> CELL_BITS
        if frontier.won[node] or origin == lair:
            continue
        for move in range(WAIT + 1):
            if move != WAIT and not strides[origin, move]:
                continue
            hero, monster = origin + (0 if move == WAIT else strides[origin, move]), lair
            for _ in range(speed):
                right, down = (
                    hero % columns - monster % columns,
                    hero // columns - monster // columns,
                )
                stride = strides[monster, RIGHT if right > 0 else LEFT] if right else 0
                if down and not stride:
                    stride = strides[monster, DOWN if down > 0 else UP]
                monster += stride
            frontier.rows[draft_position(frontier), 0] = hero | monster << CELL_BITS
            add_position(frontier, hero == exit and hero != monster)
