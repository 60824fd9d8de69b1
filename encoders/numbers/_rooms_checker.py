"""The part of the rules checker that Ripple Effect and Suguru have in common."""

from collections.abc import Iterator

import satpuzzle as sp
from satpuzzle import checking


def check_rooms(rooms: sp.Grid, givens: sp.Grid, grid: sp.Grid) -> Iterator[sp.Violation]:
    yield from checking.givens(givens, grid)
    filled = (cell for cell in sorted(checking.where(rooms, -1)) if grid[cell])
    yield from checking.faults("cell", "{} is no part of the board", filled)
    for room in checking.rooms(rooms):
        if sorted(grid[cell] for cell in room) != list(range(1, len(room) + 1)):
            yield from checking.faults("room", f"the room at {{}} needs 1 to {len(room)}", [room])
