"""Turning what a table leaves open into a plan for drawing decision diagrams.

Variables are decided one a *step*. The counts of the unfinished rows share one 63-bit *key*.
"""

from typing import NamedTuple

import numpy as np

from satpuzzle.core import Ints, Mask, helper, kernel
from satpuzzle.counting.kernels.order import Rows, best_order
from satpuzzle.rows.literals import Assignment, Literals
from satpuzzle.rows.table import COUNT, Table

KEY_BITS = 63

# Columns of `Plan.effects`: what a step does to one row.
SHIFT = 0  # where the row's count lies in the key
MASK = 1
BRANCH = 2  # the value of the step's literal that adds to the count
LEAST = 3  # a lower count can no longer reach the row's bound
MOST = 4
ENOUGH = 5  # higher counts need not be told from this one


class Plan(NamedTuple):
    part_start: Ints  # by part, its first step
    fits: Mask  # by part: it has only counting rows, only answer variables, and room in the key
    part_of_row: Ints  # -1 for the total, and for rows that nothing can break
    literal: Literals  # by step, signed as in the total
    weight: Ints  # by step, 1 if the total counts it
    effect_start: Ints  # by step
    effects: Ints
    loose: Literals  # what the total counts and no other row holds
    free: Literals  # the open variables that no row holds
    lo: int  # what the total asks of the open literals
    hi: int


@kernel(allocates=True)
def arrange(table: Table, values: Assignment, total: int) -> Plan:
    """`total` is a row to set aside, or -1. Rows with no open literal are taken to hold."""
    sign = np.zeros(len(table.is_answer), np.int32)
    lo = hi = 0
    if total >= 0:
        if _sign_total(table, values, total, sign):
            true, size = _census(table, values, total)
            lo, hi = max(table.lo[total] - true, 0), min(table.hi[total] - true, size)
            if lo == 0 and hi == size:
                sign[:] = hi = 0
        else:
            sign[:] = 0
            total = -1
    rows = _open_rows(table, values, total)
    order, part_start, part_of_row = best_order(rows)
    fits, effect_start, effects = _effects(table, rows, sign, order, part_start)
    literal, weight = np.empty_like(order), np.empty_like(order)
    for step, variable in enumerate(order):
        weight[step] = abs(sign[variable])
        literal[step] = -variable if sign[variable] < 0 else variable
    loose, free = np.empty_like(sign), np.empty_like(sign)
    looses = frees = 0
    for variable in range(1, len(sign)):
        if values[variable] == 0 and rows.first[variable] == rows.first[variable + 1]:
            loose[looses], free[frees] = sign[variable] * variable, variable
            looses += sign[variable] != 0
            frees += sign[variable] == 0
    loose, free = loose[:looses], free[:frees]
    return Plan(
        part_start, fits, part_of_row, literal, weight, effect_start, effects, loose, free, lo, hi
    )


@helper()
def _census(table: Table, values: Assignment, row: int) -> tuple[int, int]:
    """How many of a row's literals are true, and how many open."""
    true = size = 0
    for place in range(table.start[row], table.start[row + 1]):
        true += values[table.literals[place]] > 0
        size += values[table.literals[place]] == 0
    return true, size


@helper()
def _sign_total(table: Table, values: Assignment, total: int, sign: Ints) -> bool:
    """Note each open variable's sign in the total. False if one is repeated, or a helper."""
    for place in range(table.start[total], table.start[total + 1]):
        literal = table.literals[place]
        if values[literal] == 0:
            if sign[abs(literal)] or not table.is_answer[abs(literal)]:
                return False
            sign[abs(literal)] = 1 if literal > 0 else -1
    return True


@helper(allocates=True)
def _open_rows(table: Table, values: Assignment, total: int) -> Rows:
    count, end = len(table.kind), 0
    start, lo = np.zeros(count + 1, np.int32), np.zeros(count + 1, np.int32)
    hi, literals = np.zeros(count + 1, np.int32), np.empty(len(table.literals), np.int32)
    first = np.zeros(len(table.is_answer) + 1, np.int32)
    for row in range(count):
        true, size = _census(table, values, row)
        lo[row], hi[row] = table.lo[row] - true, table.hi[row] - true
        can_break = lo[row] > 0 or hi[row] < size
        if table.kind[row] != COUNT:
            can_break = values[table.literals[table.start[row + 1] - 1]] >= 0  # its premise
        if size and row != total and can_break:
            for place in range(table.start[row], table.start[row + 1]):
                if values[table.literals[place]] == 0:
                    literals[end] = table.literals[place]
                    first[abs(literals[end])] += 1
                    end += 1
        start[row + 1] = end
    for variable in range(1, len(first)):
        first[variable] += first[variable - 1]
    held = np.empty(end, np.int32)
    for row in range(count):
        for place in range(start[row], start[row + 1]):
            first[abs(literals[place])] -= 1
            held[first[abs(literals[place])]] = 2 * row + (literals[place] < 0)
    return Rows(start, literals, lo, hi, first, held)


@helper(allocates=True)
def _effects(
    table: Table, rows: Rows, sign: Ints, order: Ints, part_start: Ints
) -> tuple[Mask, Ints, Ints]:
    """Lend each row some bits of the key from its first step to its last."""
    fits = np.zeros(len(part_start) - 1, np.bool_)
    effect_start, end = np.zeros(len(order) + 1, np.int32), 0
    effects = np.empty((len(rows.held), ENOUGH + 1), np.int32)
    shift, seen = np.zeros(len(rows.start), np.int32), np.zeros(len(rows.start), np.int32)
    for part in range(len(fits)):
        lent, fitting = 0, True
        for step in range(part_start[part], part_start[part + 1]):
            variable = order[step]
            fitting = fitting and table.is_answer[variable]
            for at in range(rows.first[variable], rows.first[variable + 1]):
                row, negated = rows.held[at] >> 1, rows.held[at] & 1
                fitting = fitting and table.kind[row] == COUNT
                if not fitting:
                    break
                size = rows.start[row + 1] - rows.start[row]
                enough = max(0, rows.hi[row] if rows.hi[row] < size else rows.lo[row])
                bits = place = 0
                while enough >> bits:
                    bits += 1
                mask = (1 << bits) - 1
                if seen[row] == 0:
                    while place + bits < KEY_BITS and lent >> place & mask:
                        place += 1
                    fitting = not lent >> place & mask
                    shift[row] = place
                    lent |= mask << place
                seen[row] += 1
                if seen[row] == size:
                    lent &= ~(mask << shift[row])
                    enough = 0
                effects[end, SHIFT], effects[end, MASK] = shift[row], mask
                effects[end, BRANCH] = negated == (sign[variable] < 0)
                effects[end, LEAST] = rows.lo[row] - (size - seen[row])
                effects[end, MOST], effects[end, ENOUGH] = rows.hi[row], enough
                end += 1
            effect_start[step + 1] = end
        fits[part] = fitting
    return fits, effect_start, effects
