"""Splitting variables into parts, and ordering each part so that few rows are ever unfinished."""

from typing import Any, NamedTuple

import numpy as np

from satpuzzle.core import Ints, helper
from satpuzzle.rows.literals import Literals

WIDEST_SCANNED = 32
MOST_UNFINISHED = 128  # no order will help a part with more, so the rest of it is taken as it comes
GROWTH = 2.0  # roughly, of a layer's nodes with each unfinished row
LIGHT_LOAD = 10_000
MOST_TRIES = 12
LITERALS_PER_CALL = 1_500_000


class Rows(NamedTuple):
    """The rows that can still be broken, with their open literals."""

    start: Ints
    literals: Literals
    lo: Ints
    hi: Ints
    first: Ints  # `held[first[variable]:first[variable + 1]]` ...
    held: Ints  # ... is 2 * row for each place that it has, plus 1 if negated there


@helper(allocates=True)
def best_order(rows: Rows) -> tuple[Ints, Ints, Ints]:
    """The variables part by part, where each part starts, and each row's part or -1.

    Each try learns how much lies behind each row, so that the next can clear side branches first.
    """
    behind = np.zeros(len(rows.start), np.int32)
    order, part_start, part_of_row, load = _order(rows, behind, 0)
    for turn in range(min(MOST_TRIES, LITERALS_PER_CALL // (len(rows.held) + 1))):
        heaviest = 0.0
        for each in load:
            heaviest = max(heaviest, each)
        if heaviest < LIGHT_LOAD:
            break
        other, _, _, other_load = _order(rows, behind, 1 + turn % 6)
        for part in range(len(load)):
            if other_load[part] < load[part]:
                load[part] = other_load[part]
                for step in range(part_start[part], part_start[part + 1]):
                    order[step] = other[step]
    return order, part_start, part_of_row


@helper(allocates=True)
def _order(rows: Rows, behind: Ints, caution: int) -> tuple[Ints, Ints, Ints, Any]:
    """Finish one row at a time: one that begins few others, and with `caution`, leads to few."""
    count = len(rows.start) - 1
    order, taken = np.zeros(len(rows.first), np.int32), np.zeros(len(rows.first), np.int32)
    part_start, part_of_row = np.zeros(count + 1, np.int32), np.zeros(count, np.int32)
    begun, met = np.zeros(count, np.int32), np.zeros(count, np.int32)
    parent, finished = np.zeros(count, np.int32), np.zeros(count, np.int32)
    left, load = np.zeros(count, np.int32), np.zeros(count, np.float64)
    for row in range(count):
        part_of_row[row], left[row] = -1, rows.start[row + 1] - rows.start[row]
    steps = parts = look = done = 0
    for seed in range(count):
        if left[seed] == 0:
            continue
        begun[0], part_of_row[seed], parent[seed], waiting, hopeless = seed, parts, count, 1, False
        while waiting:
            best, least = waiting - 1, 2**62
            hopeless = hopeless or waiting > MOST_UNFINISHED
            for at in range(0 if hopeless else waiting):
                row, look = begun[at], look + 1
                if left[row] == 0:
                    best = at
                    break
                cost = left[row] + 4 * _begins(rows, row, left[row], taken, part_of_row, met, look)
                cost += caution * int(np.log2(1.0 + behind[row]) * 2) // 2
                if cost < least:
                    best, least = at, cost
            row = finished[done] = begun[best]
            load[parts] += GROWTH**waiting if left[row] else 0.0
            waiting, done = waiting - 1, done + 1
            for at in range(best, waiting):
                begun[at] = begun[at + 1]
            for place in range(rows.start[row], rows.start[row + 1]):
                variable = abs(rows.literals[place])
                if not taken[variable]:
                    taken[variable], order[steps] = 1, variable
                    steps += 1
                    for at in range(rows.first[variable], rows.first[variable + 1]):
                        other = rows.held[at] >> 1
                        left[other] -= 1
                        if part_of_row[other] < 0:
                            begun[waiting], part_of_row[other], parent[other] = other, parts, row
                            waiting += 1
        parts += 1
        part_start[parts] = steps
    behind[:] = 0
    for at in range(done - 1, -1, -1):
        behind[parent[finished[at]]] += 1 + behind[finished[at]]
    return order[:steps], part_start[: parts + 1], part_of_row, load[:parts]


@helper()
def _begins(
    rows: Rows, row: int, left: int, taken: Ints, part_of_row: Ints, met: Ints, look: int
) -> int:
    """How many other rows finishing this one would begin; a guess, if it is wide."""
    if left > WIDEST_SCANNED:
        return WIDEST_SCANNED * left
    begins = 0
    for place in range(rows.start[row], rows.start[row + 1]):
        variable = abs(rows.literals[place])
        if not taken[variable]:
            for at in range(rows.first[variable], rows.first[variable + 1]):
                other = rows.held[at] >> 1
                if part_of_row[other] < 0 and met[other] != look:
                    met[other] = look
                    begins += 1
    return begins
