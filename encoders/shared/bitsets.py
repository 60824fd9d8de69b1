"""Sets as the bits of an integer, and what else the puzzles' kernels share."""

from collections.abc import Callable

import numpy as np

import satpuzzle as sp
from satpuzzle.core import helper

# What a ladder's kernel returns.
STALLED, BROKEN, PAUSED, SOLVED, MOVED = range(5)
FIRST_SLICE, LONGEST_SLICE = 20_000, 2_000_000  # steps of work between looks at the clock


def run(kernel: Callable[..., int], arguments: tuple[object, ...], budget: sp.Budget) -> int:
    """Call a kernel until it is done. Its last argument is the work after which to pause."""
    work, outcome = FIRST_SLICE, PAUSED
    while outcome == PAUSED:
        budget.check()
        outcome, work = kernel(*arguments, work), min(4 * work, LONGEST_SLICE)
    return outcome


def candidates(givens: sp.Grid) -> sp.Ints:
    """Each cell's set of digits: the one given, or else all."""
    given = givens.astype(np.int64)
    return np.where(given > 0, 1 << given >> 1, (1 << len(givens)) - 1)


def packed(members: sp.Mask) -> sp.Ints:
    """The last axis as bits."""
    return members @ (1 << np.arange(members.shape[-1]))


def unpacked(sets: sp.Ints | int, width: int) -> sp.Mask:
    return np.asarray(np.asarray(sets)[..., None] >> np.arange(width) & 1, np.bool_)


@helper()
def size(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@helper()
def lowest(bits: int) -> int:
    return size((bits & -bits) - 1)


@helper()
def locked_set(sets: sp.Ints, count: int, wanted: int, stack: sp.Ints) -> tuple[int, int]:
    """Find `wanted` of the first `count` sets with only as many members, which others also have.

    Returns which sets, and their members; zeros if there are none. `stack` is scratch.
    """
    depth, at, chosen, members = 0, 0, 0, 0
    while depth > 0 or at < count:
        if at == count:
            depth -= 1
            at, members = stack[2 * depth], stack[2 * depth + 1]
            chosen ^= 1 << at
        elif size(members | sets[at]) <= wanted and (wanted == 1 or size(sets[at]) > 1):
            if depth + 1 < wanted:
                stack[2 * depth], stack[2 * depth + 1] = at, members
                depth, chosen, members = depth + 1, chosen | 1 << at, members | sets[at]
            else:
                group, union = chosen | 1 << at, members | sets[at]
                for other in range(count):
                    if sets[other] & union and not group >> other & 1:
                        return group, union
        at += 1
    return 0, 0
