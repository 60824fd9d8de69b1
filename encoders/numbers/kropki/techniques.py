"""Kropki's four techniques, as one kernel over sets of candidates.

It probes by itself: over twice as fast as the presolve (benchmarks/special_cases.py), and able
to follow a supposition through the line rung.
"""

from typing import NamedTuple

import satpuzzle as sp
from encoders.numbers.kropki.candidates import DOT, Web, beside, narrow
from encoders.shared.bitsets import BROKEN, MOVED, PAUSED, SOLVED, STALLED, size
from satpuzzle.core import helper, kernel

LINE, PROBE = 4, 8  # flags, beside DOT and SINGLE

WORK, PROBING, CURSOR, FRUITLESS, OVERFLOWED = range(5)
REGISTERS = 5


class Square(NamedTuple):
    """A board, its candidates and the kernel's working space. A probe works on second copies."""

    web: Web
    marks: sp.Ints  # lines x edges
    digits: sp.Ints  # 2 x cells
    settled: sp.Ints  # 2 x lines x cells: the candidates as the line DP last left them
    used: sp.Ints  # the DP's hash table of states: the digits used so far, ...
    last: sp.Ints  # ... and those of them that can come last
    states: sp.Ints  # the slots in use, shortest prefixes first
    ends: sp.Ints  # by cell of the line, where its states end
    regs: sp.Ints


@kernel()
def climb(square: Square, rungs: int, line: int, until: int) -> int:
    """Apply the rungs until they stall; or, if `line` is not negative, just its DP."""
    regs, digits, side = square.regs, square.digits, square.web.houses.shape[1]
    regs[WORK] = 0
    if line >= 0:
        return _line(square, regs[PROBING], line)
    while True:
        outcome = _settle(square, regs[PROBING], rungs, until)
        if outcome == PAUSED:
            return PAUSED
        if regs[PROBING]:
            regs[PROBING] = 0
            for cell in range(side * side):
                square.web.seen[cell] = digits[0, cell]
            if outcome == BROKEN:
                digits[0, regs[CURSOR] // side] ^= 1 << regs[CURSOR] % side
                regs[FRUITLESS] = 0
                continue
        elif outcome == BROKEN:
            return BROKEN
        elif _is_full(digits[0]):
            square.web.seen[:] = 0
            return SOLVED if narrow(square.web, digits[0], DOT) == STALLED else BROKEN
        if not rungs & PROBE or not _start_probe(square):
            return STALLED


@helper()
def _is_full(digits: sp.Ints) -> bool:
    several = 0
    for cell in range(len(digits)):
        several |= digits[cell] & digits[cell] - 1
    return several == 0


@helper()
def _start_probe(square: Square) -> bool:
    regs, digits, side = square.regs, square.digits, square.web.houses.shape[1]
    while regs[FRUITLESS] < side**3:
        regs[FRUITLESS] += 1
        regs[CURSOR] = (regs[CURSOR] + 1) % side**3
        cell, bit = regs[CURSOR] // side, 1 << regs[CURSOR] % side
        if digits[0, cell] & bit and digits[0, cell] != bit:
            for at in range(side * side):
                digits[1, at] = digits[0, at]
            for line in range(2 * side):
                for at in range(side):
                    square.settled[1, line, at] = square.settled[0, line, at]
            digits[1, cell], regs[PROBING] = bit, 1
            return True
    return False


@helper()
def _settle(square: Square, copy: int, rungs: int, until: int) -> int:
    digits, outcome = square.digits[copy], MOVED
    while outcome == MOVED:
        if square.regs[WORK] > until:
            return PAUSED
        square.regs[WORK] += 8 * square.web.houses.size
        outcome = narrow(square.web, digits, rungs)
        while outcome == STALLED and rungs & LINE:
            line = _tightest_line(square, copy)
            if line < 0:
                break
            outcome = _line(square, copy, line)
            if outcome == STALLED and square.regs[WORK] > until:
                return PAUSED
    return outcome


@helper()
def _tightest_line(square: Square, copy: int) -> int:
    """Of the lines that have changed since their DP, the one with the fewest candidates."""
    best, fewest = -1, 0
    for line in range(len(square.marks)):
        changed, candidates = False, 0
        for at in range(square.web.houses.shape[1]):
            held = square.digits[copy, square.web.houses[line, at]]
            changed |= held != square.settled[copy, line, at]
            candidates += size(held)
        if changed and (best < 0 or candidates < fewest):
            best, fewest = line, candidates
    return best


@helper()
def _line(square: Square, copy: int, line: int) -> int:
    """Keep the digits that extend to a whole line: a pass forwards, and then one backwards."""
    digits, cells, kept = square.digits[copy], square.web.houses[line], square.settled[copy, line]
    used, last, states, ends = square.used, square.last, square.states, square.ends
    count, outcome = _forwards(square, digits, line), STALLED
    square.regs[WORK] += (count + len(cells)) * len(cells)
    for at in range(len(cells) - 1, -1, -1):
        kept[at] = digits[cells[at]] if count == len(states) else 0
        for slot in states[ends[at] : ends[at + 1] if count < len(states) else 0]:
            if at + 1 < len(cells):
                onward, untried = 0, kept[at + 1] & ~used[slot]
                while untried:
                    bit = untried & -untried
                    onward |= last[_slot(used, used[slot] | bit)] & bit
                    untried ^= bit
                last[slot] &= beside(square.web.suits, square.marks[line, at], onward)
            kept[at] |= last[slot]
        if kept[at] != digits[cells[at]]:
            digits[cells[at]], outcome = kept[at], MOVED if kept[at] else BROKEN
    for slot in states[:count]:
        used[slot] = last[slot] = 0
    square.regs[OVERFLOWED] |= count == len(states)
    return outcome


@helper()
def _forwards(square: Square, digits: sp.Ints, line: int) -> int:
    """List the states that each prefix of a line can reach. Stops if they fill `states`."""
    used, last, states, ends = square.used, square.last, square.states, square.ends
    count = 0
    for at in range(square.web.houses.shape[1]):
        for before in range(ends[at - 1] if at else -1, ends[at]):
            prefix, following = 0, digits[square.web.houses[line, at]]
            if at:
                prefix = used[states[before]]
                following &= ~prefix & beside(
                    square.web.suits, square.marks[line, at - 1], last[states[before]]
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
