"""Cells that hold, once each, the digits of one of some sets: a sum of distinct digits.

Literals: cells x digits, with exactly one true in a cell. Parameters: the sets, as bit masks. There
is at least one, and each has as many digits as there are cells.
"""

import functools

import numpy as np

from satpuzzle.core import Ints, helper
from satpuzzle.rows.digits import read_digits, rule_out
from satpuzzle.rows.literals import FALSE, Literals
from satpuzzle.rows.state import CONFLICT, STABLE, WORK, State, row_parts
from satpuzzle.rows.writer import Block, Kind, Writer

COMBINATION = 3
MOST_DIGITS = 16


@functools.lru_cache(16)
def _sets(digits: tuple[int, ...]) -> tuple[Ints, Ints]:
    """Every set of these digits, in order of a key that holds its sum and size; and those keys."""
    members = np.arange(1 << len(digits))[:, None] >> np.arange(len(digits)) & 1
    keys = members @ (np.array(digits) * (MOST_DIGITS + 1) + 1)
    order = keys.argsort(kind="stable")
    return order.astype(np.int32), keys[order]


def sets_for(digits: tuple[int, ...], cells: Ints, totals: Ints) -> tuple[Ints, Ints, Ints]:
    """A table of sets, and for each number of cells and total, where its own start and end."""
    sets, keys = _sets(digits)
    wanted = totals * (MOST_DIGITS + 1) + np.minimum(cells, len(digits))
    begin, end = keys.searchsorted(wanted), keys.searchsorted(wanted, side="right")
    return sets, begin, np.where(cells > len(digits), begin, end)


def rows(literals: Literals, sizes: Ints, sets: Ints, begin: Ints, end: Ints) -> Block:
    """From the rows' literals with their premises, and what `sets_for` gave."""
    return Block(COMBINATION, len(sizes), literals, sizes, begin, end, sets, 2 * MOST_DIGITS)


@helper()
def settle_combination(state: State, row: int) -> int:
    """Keep for each cell the digits that it could give to some set that still fits."""
    held = state.scratch
    literals, sets = row_parts(state, row)
    cells, counted = 0, int(sets[0])
    while counted:
        cells, counted = cells + 1, counted & counted - 1
    digits = len(literals) // cells
    state.regs[WORK] += len(literals) + len(sets) * cells
    read_digits(state, literals, held[:cells])
    changed = _narrow(held[:cells], sets, held[cells:])
    if changed < 0:
        return CONFLICT
    for cell in range(cells):
        gone = ~int(held[cell]) if changed >> cell & 1 else 0
        if not rule_out(state, literals[cell * digits : (cell + 1) * digits], gone, row):
            return CONFLICT
    return STABLE


@helper()
def _narrow(held: Ints, sets: Ints, kept: Ints) -> int:
    """Narrow the cells' digits until nothing changes. Returns those that did as bits, or -1."""
    changed, moved = 0, True
    while moved:
        once = twice = placed = unplaced = 0
        for digits in held:
            if digits & digits - 1 == 0:
                if digits & placed or digits == 0:
                    return -1
                placed |= digits
            else:
                unplaced += 1
            twice |= once & digits
            once |= digits
        for cell in range(len(held)):
            kept[cell] = 0
        for each in sets:
            if each & ~once == 0 and placed & ~each == 0:
                fitting, rest = 0, each & ~placed
                for digits in held:
                    only = digits & rest & ~twice  # what no other cell can give this set
                    fitting += (digits & rest != 0) & (only & only - 1 == 0)
                for cell in range(len(held) if fitting == unplaced else 0):
                    kept[cell] |= held[cell] & each & ~twice or held[cell] & rest or held[cell]
        if kept[0] == 0:
            return -1
        moved = False
        for cell in range(len(held)):
            if kept[cell] != held[cell]:
                held[cell], changed, moved = kept[cell], changed | 1 << cell, True
    return changed


def _expand(writer: Writer, literals: Literals, sets: Ints) -> None:
    cells = literals.reshape(int(sets[0]).bit_count(), -1)
    has = sets >> np.arange(cells.shape[1])[:, None] & 1 == 1  # digits x sets
    chosen, used = writer.fresh(len(sets)), writer.fresh(len(has))
    writer.either(any_of=chosen)
    writer.between(1, 1, np.column_stack([-used, cells.T]))
    writer.implies(chosen, np.where(has, used[:, None], -used[:, None]))
    for sign, sets_with in (1, has), (-1, ~has):
        writer.implies(sign * used, any_of=np.where(sets_with, chosen, FALSE))


kind = Kind(COMBINATION, settle_combination, _expand, bearing=-1)
