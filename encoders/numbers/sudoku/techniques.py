"""Sudoku's named techniques, as one kernel over sets of candidates.

Its own singles are over twice as fast as the presolve's (benchmarks/special_cases.py). Its chains
gain less, but the score counts them one by one, which the presolve cannot.
"""

from typing import NamedTuple

import satpuzzle as sp
from encoders.shared.bitsets import BROKEN, MOVED, PAUSED, SOLVED, STALLED, locked_set, lowest, size
from satpuzzle.core import helper, kernel

SINGLE, POINTING, CLAIMING, NAKED, HIDDEN, FISH, XY_WING, CHAIN = range(8)

# Registers. The first three describe the last pattern found: see each technique.
WHERE, WHICH, MEMBERS, WORK, CURSOR, FRUITLESS, DATE, STARTED = range(8)
REGISTERS = 8


class Houses(NamedTuple):
    """A board's geometry. Its houses are the rows, the columns, the boxes, and any diagonals."""

    cells: sp.Ints  # houses x places
    of_cell: sp.Ints  # cells x sorts of house x (house, place); -1 off a diagonal
    overlap: sp.Ints  # houses x houses: the places of the first that are in the second
    sees: sp.Mask  # cells x cells


class Pencil(NamedTuple):
    """The candidates, and the kernel's working space."""

    digits: sp.Ints  # by cell
    places: sp.Ints  # houses x digits
    cleared: sp.Ints  # by cell, whether its one digit has been taken from its houses
    on: sp.Ints  # by cell, the digits that a chain has made true
    off: sp.Ints  # and false
    harmless: sp.Ints  # cells x digits: the date when a chain reached it without a conflict
    queue: sp.Ints
    sets: sp.Ints
    used: sp.Ints  # how often each move of the plan was made
    regs: sp.Ints


@kernel()
def climb(houses: Houses, pencil: Pencil, plan: sp.Ints, until: int) -> int:
    """Keep making the first move of the plan that applies; just one, if `until` is negative.

    A move is a technique and the size of its pattern. Pauses when the work passes `until`.
    """
    regs = pencil.regs
    regs[WORK] = 0
    if not regs[STARTED]:
        regs[STARTED] = regs[DATE] = 1
        _start(houses, pencil)
    while True:
        outcome = _standing(pencil)
        move = 0
        while outcome == STALLED and move < len(plan):
            outcome = _make(houses, pencil, plan[move, 0], plan[move, 1], until)
            pencil.used[move] += outcome == MOVED
            move += 1
        if outcome != MOVED or until < 0:
            return outcome
        regs[FRUITLESS] = 0
        regs[DATE] += 1
        regs[WORK] += 4 * move * pencil.places.size
        if regs[WORK] > until:
            return PAUSED


@helper()
def _start(houses: Houses, pencil: Pencil) -> None:
    count, side = houses.cells.shape
    for house in range(count):
        for place in range(side):
            digits = pencil.digits[houses.cells[house, place]]
            for digit in range(side):
                pencil.places[house, digit] |= (digits >> digit & 1) << place
    for cell in range(side * side):
        pencil.cleared[cell] = size(pencil.digits[cell]) == 1
    for cell in range(side * side):
        if pencil.cleared[cell]:
            _clear(houses, pencil, cell)


@helper()
def _standing(pencil: Pencil) -> int:
    outcome = SOLVED
    for digits in pencil.digits:
        if digits == 0:
            return BROKEN
        if digits & digits - 1:
            outcome = STALLED
    for places in pencil.places.flat:
        if places == 0:
            return BROKEN
    return outcome


@helper()
def _make(houses: Houses, pencil: Pencil, technique: int, wanted: int, until: int) -> int:
    if technique == CHAIN:
        return _chain(houses, pencil, until)
    if technique == SINGLE:
        moved = _singles(houses, pencil)
    elif technique <= CLAIMING:
        moved = _intersection(houses, pencil, technique == POINTING)
    elif technique == XY_WING:
        moved = _xy_wing(houses, pencil)
    elif technique == FISH:
        moved = _fish(houses, pencil, wanted)
    else:
        moved = _subset(houses, pencil, wanted, technique == HIDDEN)
    return MOVED if moved else STALLED


@helper()
def _drop(houses: Houses, pencil: Pencil, cell: int, digits: int) -> None:
    digits &= pencil.digits[cell]
    pencil.digits[cell] ^= digits
    while digits:
        digit = lowest(digits)
        digits &= digits - 1
        for at in range(houses.of_cell.shape[1]):
            if houses.of_cell[cell, at, 0] >= 0:
                pencil.places[houses.of_cell[cell, at, 0], digit] ^= (
                    1 << houses.of_cell[cell, at, 1]
                )


@helper()
def _drop_from(houses: Houses, pencil: Pencil, house: int, places: int, digit: int) -> None:
    places &= pencil.places[house, digit]
    while places:
        _drop(houses, pencil, houses.cells[house, lowest(places)], 1 << digit)
        places &= places - 1


@helper()
def _clear(houses: Houses, pencil: Pencil, cell: int) -> None:
    for at in range(houses.of_cell.shape[1]):
        house, place = houses.of_cell[cell, at, 0], houses.of_cell[cell, at, 1]
        if house >= 0 and pencil.digits[cell]:
            _drop_from(houses, pencil, house, ~(1 << place), lowest(pencil.digits[cell]))


@helper()
def _singles(houses: Houses, pencil: Pencil) -> bool:
    moved = False
    for house in range(len(houses.cells)):
        for digit in range(houses.cells.shape[1]):
            places = pencil.places[house, digit]
            if places and not places & places - 1:
                cell = houses.cells[house, lowest(places)]
                if not pencil.cleared[cell]:
                    _drop(houses, pencil, cell, ~(1 << digit))
    for cell in range(len(pencil.digits)):
        if not pencil.cleared[cell] and size(pencil.digits[cell]) == 1:
            pencil.cleared[cell] = moved = True
            _clear(houses, pencil, cell)
    return moved


@helper()
def _intersection(houses: Houses, pencil: Pencil, from_box: bool) -> bool:
    """The places of digit MEMBERS in house WHERE all lie in house WHICH."""
    count, side = houses.cells.shape
    for house in range(count):
        for digit in range(side if (house // side == 2) == from_box else 0):
            places = pencil.places[house, digit]
            for at in range(houses.of_cell.shape[1] if size(places) > 1 else 0):
                other = houses.of_cell[houses.cells[house, lowest(places)], at, 0]
                if other >= 0 and not places & ~houses.overlap[house, other]:
                    outside = pencil.places[other, digit] & ~houses.overlap[other, house]
                    if outside:
                        _drop_from(houses, pencil, other, outside, digit)
                        return _found(pencil, house, other, digit)
    return False


@helper()
def _subset(houses: Houses, pencil: Pencil, wanted: int, hidden: bool) -> bool:
    """In house WHERE, the places WHICH and the digits MEMBERS take each other up."""
    count, side = houses.cells.shape
    for house in range(count):
        for at in range(side):
            cell = houses.cells[house, at]
            pencil.sets[at] = pencil.places[house, at] if hidden else pencil.digits[cell]
        chosen, members = locked_set(pencil.sets, side, wanted, pencil.queue)
        if chosen:
            places, digits = (members, chosen) if hidden else (chosen, members)
            for digit in range(side):
                if (digits >> digit & 1) != hidden:
                    _drop_from(houses, pencil, house, places if hidden else ~places, digit)
            return _found(pencil, house, places, digits)
    return False


@helper()
def _fish(houses: Houses, pencil: Pencil, wanted: int) -> bool:
    """The lines WHICH have a digit only in the crossing lines MEMBERS.

    WHERE is twice the digit, plus one if the first lines are columns.
    """
    side = houses.cells.shape[1]
    for where in range(2 * side):
        digit, first = where >> 1, (where & 1) * side
        for line in range(side):
            pencil.sets[line] = pencil.places[first + line, digit]
        chosen, members = locked_set(pencil.sets, side, wanted, pencil.queue)
        if chosen:
            for line in range(side):
                if not chosen >> line & 1:
                    _drop_from(houses, pencil, first + line, members, digit)
            return _found(pencil, where, chosen, members)
    return False


@helper()
def _xy_wing(houses: Houses, pencil: Pencil) -> bool:
    """Cell WHERE is x or y, and sees cell WHICH, which is x or z, and MEMBERS, y or z."""
    digits, sees, pairs, count = pencil.digits, houses.sees, pencil.queue, 0
    for cell in range(len(digits)):
        pairs[count] = cell
        count += size(digits[cell]) == 2
    for pivot in pairs[:count]:
        for one in pairs[:count]:
            if not sees[pivot, one] or size(digits[pivot] & digits[one]) != 1:
                continue
            for other in pairs[:count]:
                if sees[pivot, other] and digits[other] == digits[pivot] ^ digits[one]:
                    shared, moved = digits[one] & digits[other], False
                    for cell in range(len(digits)):
                        if digits[cell] & shared and sees[one, cell] and sees[other, cell]:
                            _drop(houses, pencil, cell, shared)
                            moved = True
                    if moved:
                        return _found(pencil, pivot, one, other)
    return False


@helper()
def _found(pencil: Pencil, where: int, which: int, members: int) -> bool:
    pencil.regs[WHERE], pencil.regs[WHICH], pencil.regs[MEMBERS] = where, which, members
    return True


@helper()
def _chain(houses: Houses, pencil: Pencil, until: int) -> int:
    regs, side = pencil.regs, houses.cells.shape[1]
    while regs[FRUITLESS] < pencil.harmless.size:
        if regs[WORK] > until:
            return PAUSED
        cell, digit = divmod(regs[CURSOR], side)
        regs[CURSOR] = (regs[CURSOR] + 1) % pencil.harmless.size
        regs[FRUITLESS] += 1
        is_open = pencil.digits[cell] >> digit & 1 and not pencil.cleared[cell]
        untried = is_open and pencil.harmless[cell, digit] != regs[DATE]
        if untried and _refutes_itself(houses, pencil, cell, digit):
            _drop(houses, pencil, cell, 1 << digit)
            return MOVED
    return STALLED


@helper()
def _refutes_itself(houses: Houses, pencil: Pencil, cell: int, digit: int) -> bool:
    """Follow alternating links: a true candidate denies its rivals, a false one its only one."""
    side, queue = houses.cells.shape[1], pencil.queue
    pencil.on[:] = 0
    pencil.off[:] = 0
    head, tail = 0, _reach(pencil, cell, 1 << digit, 1, 0)
    while head < tail:
        cell, digit, true = queue[head] >> 7, queue[head] >> 1 & 63, queue[head] & 1
        head += 1
        pencil.regs[WORK] += 2 * side
        if pencil.on[cell] & pencil.off[cell]:
            return True
        rivals = pencil.digits[cell] ^ 1 << digit
        if true or size(rivals) == 1:
            tail = _reach(pencil, cell, rivals, 1 - true, tail)
        for at in range(houses.of_cell.shape[1]):
            house, place = houses.of_cell[cell, at, 0], houses.of_cell[cell, at, 1]
            rivals = pencil.places[house, digit] ^ 1 << place if house >= 0 else 0
            while rivals and (true or size(rivals) == 1):
                tail = _reach(
                    pencil, houses.cells[house, lowest(rivals)], 1 << digit, 1 - true, tail
                )
                rivals &= rivals - 1
    for entry in queue[:tail]:
        if entry & 1:
            pencil.harmless[entry >> 7, entry >> 1 & 63] = pencil.regs[DATE]
    return False


@helper()
def _reach(pencil: Pencil, cell: int, digits: int, true: int, tail: int) -> int:
    reached = pencil.on if true else pencil.off
    digits &= ~reached[cell]
    reached[cell] |= digits
    while digits:
        pencil.queue[tail] = cell << 7 | lowest(digits) << 1 | true
        tail += 1
        digits &= digits - 1
    return tail
