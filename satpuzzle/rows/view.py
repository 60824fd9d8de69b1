"""Four rays that start with so many true literals in all, before the first false one of each.

Literals: the rays, end to end and nearest first. Parameters: the total, then each ray's length.
"""

import numpy as np

from satpuzzle.core import Ints, Mask, helper, kernel
from satpuzzle.rows.literals import Literals
from satpuzzle.rows.state import AGAIN, CONFLICT, SIZE, STABLE, WORK, State, force, note, row_parts
from satpuzzle.rows.writer import Block, Kind, Term, Writer

VIEW = 10
RAYS = 4


def rows(passes: Literals, counts: Ints, where: Mask, premise: Term) -> Block:
    """For each cell of `where`, with the count of the cells that it sees, itself included.

    `passes` is rows x columns x rays: whether sight goes on from a cell up, right, down and left.
    """
    count = int(np.count_nonzero(where))
    literals = np.empty(count * (sum(where.shape) - 1), np.int32)
    table = np.empty((3, count + 1), np.int32)
    table[0, :count], data = premise, np.empty((count, 1 + RAYS), np.int32)
    grids = passes.astype(np.int32, "C"), np.array(counts, np.int64, order="C"), where.copy()
    end = _gather(*grids, literals, table, data)
    sizes, first = table[1, :count], table[2]
    return Block(VIEW, count, literals[:end], sizes, first[:-1], first[1:], data.ravel(), 2 * RAYS)


@kernel(brief=True)
def _gather(
    passes: Ints, counts: Ints, where: Mask, literals: Ints, table: Ints, data: Ints
) -> int:
    """No ray need be longer than its count. By row, `table` has the premise, and gets the size and
    where the parameters start. Returns how many literals there are."""
    (height, width), row, end = where.shape, 0, 0
    table[2, 0] = 0
    for cell in range(where.size):
        y, x = divmod(cell, width)
        if where[y, x]:
            count, begin = max(0, min(counts[y, x], height + width)), end
            for ray, room in enumerate((y, width - 1 - x, height - 1 - y, x)):
                down, right = (ray - 1) * (1 - ray % 2), (2 - ray) * (ray % 2)
                data[row, 1 + ray] = min(room, count)
                for far in range(min(room, count)):
                    literals[end], end = passes[y + far * down, x + far * right, ray], end + 1
            literals[end], end, data[row, 0] = table[0, row], end + 1, count - 1
            table[1, row], table[2, row + 1], row = end - begin, (row + 1) * (1 + RAYS), row + 1
    return end


@helper()
def measure_rays(state: State, row: int) -> tuple[int, int]:
    """Leave in the scratch how far each ray must and may reach. Returns the two sums."""
    literals, data = row_parts(state, row)
    first = least = most = 0
    for ray in range(RAYS):
        near = 0
        while near < data[1 + ray] and state.value[literals[first + near]] > 0:
            near += 1
        far = near
        while far < data[1 + ray] and state.value[literals[first + far]] >= 0:
            far += 1
        state.scratch[ray], state.scratch[RAYS + ray] = near, far
        first, least, most = first + data[1 + ray], least + near, most + far
    return least, most


@helper()
def settle_view(state: State, row: int) -> int:
    """Extend each ray that the others cannot make up for, and stop each that would go too far."""
    literals, data = row_parts(state, row)
    least, most = measure_rays(state, row)
    total, first, size = int(data[0]), 0, state.regs[SIZE]
    state.regs[WORK] += 8 + most
    if not least <= total <= most:
        return CONFLICT
    for ray in range(RAYS):
        near, far = state.scratch[ray], state.scratch[RAYS + ray]
        for at in range(near, total - most + far):
            if not force(state, literals[first + at], row):
                return CONFLICT
        beyond = near + 1
        while beyond < far and state.value[literals[first + beyond]] > 0:
            beyond += 1
        is_too_far = near < far and beyond - near > total - least
        if is_too_far and not force(state, -literals[first + near], row):
            return CONFLICT
        first += data[1 + ray]
    return AGAIN if state.regs[SIZE] > size else STABLE


@helper()
def blame_view(state: State, row: int) -> int:
    literals, data = row_parts(state, row)
    (least, most), first = measure_rays(state, row), 0
    for ray in range(RAYS):
        near, far = state.scratch[ray], state.scratch[RAYS + ray]
        for at in range(near if least > data[0] else 0):
            note(state, literals[first + at])
        if most < data[0] and far < data[1 + ray]:
            note(state, literals[first + far])
        first += data[1 + ray]
    return int(not least <= data[0] <= most)


def _expand(writer: Writer, literals: Literals, parameters: Ints) -> None:
    lengths = parameters[1:]
    later = np.setdiff1d(np.arange(len(literals)), lengths.cumsum() - lengths)
    is_seen = literals.copy()
    is_seen[later] = writer.fresh(len(later))
    writer.implies(is_seen[later], np.stack([is_seen[later - 1], literals[later]]))
    writer.implies((is_seen[later - 1], literals[later]), is_seen[later])
    writer.between(int(parameters[0]), int(parameters[0]), is_seen)


kind = Kind(VIEW, settle_view, _expand, blame=blame_view)
