"""What is left of whole houses once known sums are taken away: a Killer's innies and outies."""

import numpy as np

from satpuzzle.core import Ints, kernel
from satpuzzle.core.arrays import offsets

MOST_LEFT = 5  # cells; a longer sum rules out too little to pay for its upkeep
SHORTENING, INSIDE, TOUCHING = WAYS = range(3)  # which sums are taken from an area


def leftovers(areas: Ints, wholes: Ints, known: Ints, totals: Ints) -> tuple[Ints, Ints, Ints]:
    """From areas x cells and sums x cells, each with totals: short sums, their totals and areas."""
    sums, cells = (np.array(each) for each in known.nonzero())
    sparse = offsets(np.bincount(sums, minlength=len(known))), cells, known[sums, cells], totals
    found = np.empty((len(WAYS) * len(areas) + 1, areas.shape[1] + 2), np.int64)
    count = take_away(areas, wholes, sparse, found)
    first = dict[bytes, int]()
    for at in range(count):
        first.setdefault(found[at, :-1].tobytes(), at)
    found = found[list(first.values())]
    return found[:, :-2], found[:, -2], found[:, -1]


@kernel(brief=True)
def take_away(areas: Ints, wholes: Ints, known: tuple[Ints, Ints, Ints, Ints], found: Ints) -> int:
    """Fill rows of `found` with weights, a total and an area, and return how many."""
    (start, cells, weights, totals), count, size = known, 0, areas.shape[1]
    for area in range(len(areas)):
        for way in range(TOUCHING + 1):
            left, total, is_new = found[count], wholes[area], False
            for cell in range(size):
                left[cell] = areas[area, cell]
            for each in range(len(totals)):
                gain = whole = 0
                for at in range(start[each], start[each + 1]):
                    gain += abs(left[cells[at]]) - abs(left[cells[at]] - weights[at])
                    whole += abs(weights[at])
                if gain > (0 if way == SHORTENING else whole - 1 if way == INSIDE else -whole):
                    for at in range(start[each], start[each + 1]):
                        left[cells[at]] -= weights[at]
                    total, is_new = total - totals[each], True
            length = sign = 0
            for cell in range(size):
                length, sign = length + abs(left[cell]), sign or left[cell]
            if is_new and length <= MOST_LEFT and (length or total):
                left[size], left[size + 1] = total, area
                for cell in range(size + 1 if sign < 0 else 0):  # so that equal sums look alike
                    left[cell] = -left[cell]
                count += 1
    return count
