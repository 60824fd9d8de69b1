"""Sokoban by pushes: a position is the crates' cells, and the first cell the player can walk to."""

import numpy as np

import satpuzzle as sp
from encoders.moves.sokoban.checker import Stock
from encoders.moves.sokoban.floor import NOWHERE, Floor
from satpuzzle.core import helper, kernel
from satpuzzle.planning.frontier import (
    HOPELESS,
    Frontier,
    add_position,
    can_take,
    draft_position,
    is_in_reach,
    take_position,
)

PLAYER_BITS = 16
PLAYER_MASK = (1 << PLAYER_BITS) - 1
BLOCKED, SEEN, QUEUE, NEAR = range(4)  # rows of the scratch array


class PackedStock(sp.Packing):
    """If `pulling`, play runs backwards and is never won."""

    informed = True

    def __init__(self, floor: Floor, *, pulling: bool = False) -> None:
        super().__init__(PLAYER_BITS + len(floor.cells), 4 * len(floor.goals))
        self.floor = floor
        self.pulling = pulling
        self.scratch = np.zeros((4, len(floor.beside)), np.int64)

    def pack(self, position: Stock) -> int:
        crates = [self.floor.number[cell] for cell in position.crates]
        self.scratch[:] = 0
        self.scratch[BLOCKED, [*crates, NOWHERE]] = 1
        player = _walk(self.scratch, self.floor.beside, self.floor.number[position.player], SEEN, 1)
        return int(player) + sum(1 << PLAYER_BITS + crate for crate in crates)

    def unpack(self, bits: int) -> Stock:
        cells, flags = self.floor.cells, reversed(f"{bits >> PLAYER_BITS:b}")
        crates = frozenset(cell for cell, flag in zip(cells, flags, strict=False) if flag == "1")
        return Stock(cells[bits & PLAYER_MASK], crates)

    def expand(self, frontier: Frontier) -> None:
        self.scratch[:] = 0
        _expand(frontier, self.floor.beside, self.floor.pushes, self.scratch, self.pulling)


@helper()
def _walk(scratch: sp.Ints, beside: sp.Ints, start: int, marks: int, stamp: int) -> int:
    """Stamp the cells that the player can walk to, and return the first of them."""
    scratch[QUEUE, 0], scratch[marks, start] = start, stamp
    head, tail, first = 0, 1, start
    while head < tail:
        for side in range(4):
            cell = beside[scratch[QUEUE, head], side]
            if not scratch[BLOCKED, cell] and scratch[marks, cell] != stamp:
                scratch[QUEUE, tail], scratch[marks, cell] = cell, stamp
                tail += 1
                first = min(first, cell)
        head += 1
    return first


@helper()
def _is_jammed(scratch: sp.Ints, beside: sp.Ints, pushes: sp.Ints, crate: int) -> bool:
    """Whether the crate is in a square of four walls and crates, with a crate off its goal."""
    for side in range(4):
        turn = (side + 1) & 3
        one, other = beside[crate, side], beside[crate, turn]
        corner = beside[one, turn] if one != NOWHERE else beside[other, side]
        if scratch[BLOCKED, one] and scratch[BLOCKED, other] and scratch[BLOCKED, corner]:
            for cell in (crate, one, other, corner):
                if cell != NOWHERE and pushes[cell]:
                    return True
    return False


@kernel()
def _expand(
    frontier: Frontier, beside: sp.Ints, pushes: sp.Ints, scratch: sp.Ints, pulling: bool
) -> None:
    rows, cells, stamp = frontier.rows, len(beside) - 1, 0
    scratch[BLOCKED, cells] = 1
    while can_take(frontier):
        node = take_position(frontier)
        if frontier.won[node]:
            continue
        needed = 0
        for cell in range(cells):
            bit = PLAYER_BITS + cell
            scratch[BLOCKED, cell] = rows[node, bit >> 6] >> (bit & 63) & 1
            needed += scratch[BLOCKED, cell] * pushes[cell]
        _walk(scratch, beside, rows[node, 0] & PLAYER_MASK, NEAR, node + 1)
        for crate in range(cells):
            for side in range(4 * scratch[BLOCKED, crate]):
                target = beside[crate, side]
                stand = target if pulling else beside[crate, side ^ 2]
                player = beside[target, side] if pulling else crate
                if scratch[NEAR, stand] != node + 1 or scratch[BLOCKED, target]:
                    continue
                if pulling and scratch[BLOCKED, player]:
                    continue
                scratch[BLOCKED, crate], scratch[BLOCKED, target] = 0, 1
                left = needed - pushes[crate] + pushes[target]
                if left < HOPELESS and _is_jammed(scratch, beside, pushes, target):
                    left = HOPELESS
                if is_in_reach(frontier, left):
                    stamp += 1
                    draft = draft_position(frontier)
                    rows[draft, 0] &= ~PLAYER_MASK
                    rows[draft, 0] |= _walk(scratch, beside, player, SEEN, stamp)
                    for bit in (PLAYER_BITS + crate, PLAYER_BITS + target):
                        rows[draft, bit >> 6] ^= 1 << (bit & 63)
                    add_position(frontier, left == 0 and not pulling)
                scratch[BLOCKED, crate], scratch[BLOCKED, target] = 1, 0
