"""Queens' techniques, as one kernel. A *unit* is a row, a column or a region.

Its own singles and trials are over twice as fast as the presolve's (benchmarks/special_cases.py).
"""

from typing import NamedTuple

import satpuzzle as sp
from encoders.shared.bitsets import BROKEN, MOVED, PAUSED, SOLVED, STALLED, locked_set
from satpuzzle.core import helper, kernel

OPEN, EMPTY, CROWN = range(3)
SINGLE, CONFINEMENT, EXCLUSION, SUBSET, TRIAL = (1 << rung for rung in range(5))
LARGEST_SUBSET = 5
KNOWN, SUPPOSED = range(2)  # the two copies

# Registers. The first four describe the last move: see each technique.
RUNG, WHERE, WHICH, MEMBERS, WORK, CURSOR, FRUITLESS = range(7)
REGISTERS = 7


class Court(NamedTuple):
    """A board and what is known of it."""

    units: sp.Ints  # cells x 3: the row, column and region, each sort numbered on from the last
    cells: sp.Ints  # unit by unit
    first: sp.Ints  # by unit, where its cells start
    state: sp.Ints  # 2 x cells
    room: sp.Ints  # 2 x units: the squares not known to be empty
    crowns: sp.Ints  # 2 x units
    sets: sp.Ints
    stack: sp.Ints
    regs: sp.Ints


@kernel()
def climb(court: Court, stars: int, rungs: int, until: int) -> int:
    """Keep applying the lowest rung that moves; just once, if `until` is negative."""
    regs = court.regs
    regs[WORK] = 0
    while True:
        outcome = _settle(court, KNOWN, stars, rungs & SINGLE != 0)
        if outcome != STALLED:
            return outcome
        rung = TRIAL if regs[FRUITLESS] else CONFINEMENT  # a paused round of trials goes on
        while outcome == STALLED and rung <= TRIAL:
            if rungs & rung and rung & (CONFINEMENT | SUBSET):
                outcome = _confine(court, rung == SUBSET)
            elif rungs & rung:
                outcome = _suppose(court, stars, rung == TRIAL, until)
            regs[RUNG] = rung
            rung *= 2
        if outcome != MOVED or until < 0:
            return outcome
        regs[FRUITLESS] = 0
        if regs[WORK] > until:
            return PAUSED


@helper()
def _empty(court: Court, copy: int, cell: int) -> None:
    if court.state[copy, cell] == OPEN:
        court.state[copy, cell] = EMPTY
        for unit in court.units[cell]:
            court.room[copy, unit] -= 1


@helper()
def _crown(court: Court, copy: int, cell: int) -> None:
    if court.state[copy, cell] == OPEN:
        court.state[copy, cell] = CROWN
        for unit in court.units[cell]:
            court.crowns[copy, unit] += 1
        side = len(court.sets)
        for row in range(max(0, cell // side - 1), min(side, cell // side + 2)):
            for column in range(max(0, cell % side - 1), min(side, cell % side + 2)):
                _empty(court, copy, row * side + column)


@helper()
def _settle(court: Court, copy: int, stars: int, fill: bool) -> int:
    """Empty the units that have their crowns, and maybe fill those with just room for theirs.

    If a unit is left without room, it is WHICH.
    """
    outcome = MOVED
    while outcome == MOVED:
        outcome = SOLVED
        court.regs[WORK] += len(court.cells)
        for unit in range(court.room.shape[1]):
            room, crowns = court.room[copy, unit], court.crowns[copy, unit]
            if room < stars or crowns > stars:
                court.regs[WHICH] = unit
                return BROKEN
            if room > crowns and (crowns == stars or (fill and room == stars)):
                outcome = MOVED
                for cell in court.cells[court.first[unit] : court.first[unit + 1]]:
                    if crowns == stars:
                        _empty(court, copy, cell)
                    else:
                        _crown(court, copy, cell)
            elif room > crowns and outcome == SOLVED:
                outcome = STALLED
    return outcome


@helper()
def _confine(court: Court, several: bool) -> int:
    """The units WHICH of one sort lie within as many, MEMBERS, of another.

    WHERE is three times the first sort, plus the second.
    """
    side, state = len(court.sets), court.state[KNOWN]
    for wanted in range(1 + several, 1 + (min(LARGEST_SUBSET, side // 2) if several else 1)):
        for where in (6, 7, 2, 5, 1, 3):  # regions within lines are the easiest to see
            inner, outer = where // 3, where % 3
            court.regs[WORK] += len(state) * wanted**3
            court.sets[:] = 0
            for cell in range(len(state)):
                if state[cell] != EMPTY:
                    court.sets[court.units[cell, inner] % side] |= (
                        1 << court.units[cell, outer] % side
                    )
            chosen, members = locked_set(court.sets, side, wanted, court.stack)
            if chosen:
                moved = False
                for cell in range(len(state)):
                    inside = chosen >> court.units[cell, inner] % side & 1
                    if not inside and members >> court.units[cell, outer] % side & 1:
                        moved |= state[cell] == OPEN
                        _empty(court, KNOWN, cell)
                court.regs[WHERE], court.regs[WHICH], court.regs[MEMBERS] = where, chosen, members
                return MOVED if moved else BROKEN
    return STALLED


@helper()
def _suppose(court: Court, stars: int, deep: bool, until: int) -> int:
    """A crown on square WHERE leaves a unit without room: at once, or else after singles.

    A deep supposition may also be that the square is empty.
    """
    regs, squares = court.regs, len(court.units)
    for tried in range(2 * squares - regs[FRUITLESS] if deep else squares):
        cell, crowned = tried, True
        if deep:
            if tried and regs[WORK] > until:
                return PAUSED
            regs[FRUITLESS] += 1
            regs[CURSOR] = (regs[CURSOR] + 1) % (2 * squares)
            cell, crowned = regs[CURSOR] % squares, regs[CURSOR] < squares
        if court.state[KNOWN, cell] != OPEN:
            continue
        for at in range(squares):
            court.state[SUPPOSED, at] = court.state[KNOWN, at]
        for at in range(court.room.shape[1]):
            court.room[SUPPOSED, at], court.crowns[SUPPOSED, at] = (
                court.room[KNOWN, at],
                court.crowns[KNOWN, at],
            )
        _mark(court, SUPPOSED, cell, crowned)
        if _settle(court, SUPPOSED, stars, deep) == BROKEN:
            regs[WHERE] = cell
            _mark(court, KNOWN, cell, not crowned)
            return MOVED
    return STALLED


@helper()
def _mark(court: Court, copy: int, cell: int, crowned: bool) -> None:
    if crowned:
        _crown(court, copy, cell)
    else:
        _empty(court, copy, cell)
