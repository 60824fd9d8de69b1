"""The digits that extend to a whole row or column.

A loose line has very many fillings, so a few of them vouch for all its digits, and most of those
still do after a probe has changed it. Only a tight line, or one that defeats a short search, is
left to a DP over the sets of digits that its prefixes can use.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

import satpuzzle as sp
from encoders.numbers.kropki.candidates import Web, beside
from encoders.shared.bitsets import BROKEN, SOLVED, STALLED, lowest, size
from satpuzzle.core import helper

MOST_STATES = 2**18  # of the DP: all that a line of 18 cells can have
HASHED_SLOTS = 1_048_573  # a prime
MOST_OPEN_WHEN_TIGHT = 6  # cells
MOST_RETREATS = 60  # in the search for one filling

WORK, OVERFLOWED = range(2)


class Lines(NamedTuple):
    suits: sp.Ints  # as in a Web
    marks: sp.Ints  # lines x edges
    fillings: sp.Ints  # lines x cells x digits: the last that was found with it, as digits from 1
    vouched: sp.Ints  # by cell, the digits that some filling has
    tried: sp.Ints  # by depth of the search, each cell's candidates
    branch: sp.Ints  # and the cell that it branched on
    used: sp.Ints  # the DP's hash table of states: the digits used so far, ...
    last: sp.Ints  # ... and those of them that can come last
    states: sp.Ints  # the slots in use, shortest prefixes first
    ends: sp.Ints  # by cell of the line, where its states end
    regs: sp.Ints

    @staticmethod
    def of(web: Web) -> Lines:
        side = web.houses.shape[1]
        rows, columns = web.houses[:side, :-1], web.houses[side : 2 * side, :-1]
        marks = np.vstack([web.marks[rows, 1], web.marks[columns, 2]])
        fillings = np.zeros((2 * side, side, side, side), np.int8)
        states = min(2**side, MOST_STATES)
        slots = states if states == 2**side else HASHED_SLOTS
        shapes = side, (side + 1, side), side + 1, slots, slots, states, side + 1, 2
        return Lines(web.suits, marks, fillings, *(np.zeros(each, np.int64) for each in shapes))


@helper()
def keep_fillable(lines: Lines, line: int, digits: sp.Ints) -> None:
    """Narrow a line's candidates. They may stay too wide if `OVERFLOWED` is set."""
    open_cells = 0
    for held in digits:
        open_cells += held & held - 1 != 0
    if open_cells <= MOST_OPEN_WHEN_TIGHT or not _by_fillings(lines, line, digits):
        _by_states(lines, line, digits)


@helper()
def _by_fillings(lines: Lines, line: int, digits: sp.Ints) -> bool:
    """Find a filling for each candidate, or show that it has none. False if that is too hard."""
    side, vouched = len(digits), lines.vouched
    vouched[:] = 0
    for cell in range(side):
        while digits[cell] & ~vouched[cell]:
            doubtful = digits[cell] & ~vouched[cell]
            bit = doubtful & -doubtful
            filling, fits = lines.fillings[line, cell, lowest(bit)], 1
            lines.regs[WORK] += 2 * side
            for at in range(side):
                fits &= digits[at] << 1 >> filling[at]
            outcome = SOLVED if fits else _fill(lines, line, digits, cell, bit, filling)
            if outcome == STALLED:
                return False
            if outcome == SOLVED:
                for at in range(side):
                    vouched[at] |= 1 << int(filling[at]) >> 1
            elif digits[cell] == bit:
                digits[:] = 0
            else:
                digits[cell] ^= bit
    return True


@helper()
def _fill(lines: Lines, line: int, digits: sp.Ints, cell: int, bit: int, filling: sp.Ints) -> int:
    """Search from one digit, fewest candidates first. BROKEN if in vain; STALLED if given up."""
    side, tried, branch = len(digits), lines.tried, lines.branch
    for at in range(side):
        tried[0, at] = digits[at]
    tried[0, cell], branch[0] = bit, cell
    depth = retreats = 0
    while 0 <= depth < side and retreats <= MOST_RETREATS:
        if tried[depth, branch[depth]]:
            depth += _place(lines, line, depth)
        else:
            depth -= 1
            retreats += 1
    if depth < side:
        return BROKEN if depth < 0 else STALLED
    for at in range(side):
        filling[at] = lowest(~tried[side, at]) + 1
    return SOLVED


@helper()
def _place(lines: Lines, line: int, depth: int) -> bool:
    """Try a cell's next digit one deeper, where it is kept as its complement.

    False if that leaves some cell or digit no place.
    """
    before, after, cell = lines.tried[depth], lines.tried[depth + 1], lines.branch[depth]
    # Each filling should vouch for as much as it can.
    side, choices = len(before), before[cell] & ~lines.vouched[cell] or before[cell]
    bit = choices & -choices
    before[cell] ^= bit
    lines.regs[WORK] += 3 * side
    for at in range(side):
        after[at] = before[at] if before[at] < 0 else before[at] & ~bit
    after[cell] = ~bit
    for edge in range(max(cell - 1, 0), min(cell + 1, side - 1)):
        other = edge + (edge == cell)
        if after[other] > 0:
            after[other] &= beside(lines.suits, lines.marks[line, edge], bit)
    fewest, placeable = side + 1, 0
    for at in range(side):
        placeable |= ~after[at] if after[at] < 0 else after[at]
        if after[at] >= 0 and size(after[at]) < fewest:
            lines.branch[depth + 1], fewest = at, size(after[at])
    return fewest > 0 and size(placeable) == side


@helper()
def _by_states(lines: Lines, line: int, digits: sp.Ints) -> None:
    """A pass forwards, and then one backwards."""
    used, last, states, ends = lines.used, lines.last, lines.states, lines.ends
    count = _forwards(lines, line, digits)
    lines.regs[WORK] += (count + len(digits)) * len(digits)
    lines.regs[OVERFLOWED] |= count == len(states)
    for at in range(len(digits) - 1 if count < len(states) else -1, -1, -1):
        digits[at] = 0
        for slot in states[ends[at] : ends[at + 1]]:
            if at + 1 < len(digits):
                onward, untried = 0, digits[at + 1] & ~used[slot]
                while untried:
                    bit = untried & -untried
                    onward |= last[_slot(used, used[slot] | bit)] & bit
                    untried ^= bit
                last[slot] &= beside(lines.suits, lines.marks[line, at], onward)
            digits[at] |= last[slot]
    for slot in states[:count]:
        used[slot] = last[slot] = 0


@helper()
def _forwards(lines: Lines, line: int, digits: sp.Ints) -> int:
    """List the states that each prefix of a line can reach. Stops if they fill `states`."""
    used, last, states, ends = lines.used, lines.last, lines.states, lines.ends
    count = 0
    for at in range(len(digits)):
        for before in range(ends[at - 1] if at else -1, ends[at]):
            prefix, following = 0, digits[at]
            if at:
                prefix = used[states[before]]
                following &= ~prefix & beside(
                    lines.suits, lines.marks[line, at - 1], last[states[before]]
                )
            while following:
                bit = following & -following
                following ^= bit
                slot = _slot(used, prefix | bit)
                if used[slot] == 0:
                    used[slot], states[count] = prefix | bit, slot
                    count += 1
                    if count == len(states):
                        return count
                last[slot] |= bit
        ends[at + 1] = count
    return count


@helper()
def _slot(used: sp.Ints, key: int) -> int:
    slot = key if key < len(used) else key * 40503 % len(used)
    while used[slot] != 0 and used[slot] != key:
        slot = (slot + 1) % len(used)
    return slot
