"""Counting the paths of decision diagrams by what they add to the total, and following one.

Numbers are kept in 64 bits by a `limit`: if positive it is a modulus, if negative counts stop at
its size, and if zero they must be known to fit.
"""

from satpuzzle.core import Ints, helper, kernel
from satpuzzle.counting.kernels.draw import ABOVE, AT, BELOW, LOW, NONE, STEP
from satpuzzle.rows.literals import Assignment, Literals

WORK_PER_SLICE = 3_000_000


@helper()
def _kept(number: int, limit: int) -> int:
    if limit == 0:
        return number
    return number % limit if limit > 0 else min(number, -limit)


@kernel()
def count_below(
    nodes: Ints, spans: Ints, weight: Ints, below: Ints, begin: int, end: int, limit: int
) -> int:
    """Fill in `below` for a slice of the nodes before `end`, and return the next `end`."""
    span, last = spans[BELOW], end
    while end > begin and span[last, AT] - span[end, AT] < WORK_PER_SLICE:
        end -= 1
        step = nodes[end, STEP]
        for at in range(span[end, AT], span[end + 1, AT]):
            below[at] = step == NONE
        for branch in range(2):
            child = nodes[end, branch]
            if child != NONE:
                to = span[end, AT] + span[child, LOW] + branch * weight[step] - span[end, LOW]
                for at in range(span[child, AT], span[child + 1, AT]):
                    below[to] = _kept(below[to] + below[at], limit)
                    to += 1
    return end


@kernel()
def count_through(
    nodes: Ints,
    spans: Ints,
    weight: Ints,
    row_at: Ints,
    lowest: Ints,
    below: Ints,
    above: Ints,
    through: Ints,
    wanted: int,
    begin: int,
    end: int,
    limit: int,
) -> int:
    """Add to each step's row of `through` the paths that take the `wanted` branch there.

    `above` starts as 1 at the roots, and `lowest` is by step the least sum of its part. Works for a
    slice, and returns the next `begin`.
    """
    under, over, work = spans[BELOW], spans[ABOVE], 0
    while begin < end and work < WORK_PER_SLICE:
        node, step = begin, nodes[begin, STEP]
        begin += 1
        first, width = over[node, AT], over[node + 1, AT] - over[node, AT]
        for branch in range(2):
            child = nodes[node, branch]
            if child == NONE:
                continue
            low = over[node, LOW] + branch * weight[step]
            to = over[child, AT] + low - over[child, LOW]
            for k in range(width):
                above[to + k] = _kept(above[to + k] + above[first + k], limit)
            if branch == wanted:
                to = row_at[step] + low + under[child, LOW] - lowest[step]
                for at in range(under[child, AT], under[child + 1, AT]):
                    for k in range(width):
                        paths = above[first + k] * below[at]
                        through[to + k] = _kept(through[to + k] + paths, limit)
                    to += 1
                    work += width
    return begin


@kernel()
def follow(
    nodes: Ints,
    spans: Ints,
    weight: Ints,
    literal: Literals,
    below: Ints,
    roots: Ints,
    sums: Ints,
    rank: int,
    values: Assignment,
) -> bool:
    """Assign the way number `rank` to give each part its sum. False if there are not so many."""
    span = spans[BELOW]
    for part in range(len(roots)):
        node, left = roots[part], sums[part]
        ways = _paths(span, below, node, left)
        skipped, rank = rank % ways, rank // ways
        while nodes[node, STEP] != NONE:
            step, ways = nodes[node, STEP], _paths(span, below, nodes[node, 0], left)
            branch = int(skipped >= ways)
            skipped -= branch * ways
            left -= branch * weight[step]
            values[literal[step]], values[-literal[step]] = 2 * branch - 1, 1 - 2 * branch
            node = nodes[node, branch]
    return rank == 0


@helper()
def _paths(span: Ints, below: Ints, node: int, added: int) -> int:
    if node == NONE:
        return 0
    at = span[node, AT] + added - span[node, LOW]
    return int(below[at]) if span[node, AT] <= at < span[node + 1, AT] else 0
