"""Kropki's four techniques, as one kernel over sets of candidates.

It probes by itself: over twice as fast as the presolve (benchmarks/special_cases.py), and able
to follow a supposition through the line rung.
"""

from typing import NamedTuple

import satpuzzle as sp
from encoders.numbers.kropki.candidates import DOT, Web, narrow
from encoders.numbers.kropki.lines import WORK, Lines, keep_fillable
from encoders.shared.bitsets import BROKEN, MOVED, PAUSED, SOLVED, STALLED, size
from satpuzzle.core import helper, kernel

LINE, PROBE = 4, 8  # flags, beside DOT and SINGLE

PROBING, CURSOR, FRUITLESS = range(3)
REGISTERS = 3


class Square(NamedTuple):
    """A board, its candidates and the kernel's working space. A probe works on second copies."""

    web: Web
    lines: Lines
    digits: sp.Ints  # 2 x cells
    settled: sp.Ints  # 2 x lines x cells: the candidates as the line rung last left them
    regs: sp.Ints


@kernel()
def climb(square: Square, rungs: int, line: int, until: int) -> int:
    """Apply the rungs until they stall; or, if `line` is not negative, just that line."""
    regs, digits, side = square.regs, square.digits, square.web.houses.shape[1]
    square.lines.regs[WORK] = 0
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
        if square.lines.regs[WORK] > until:
            return PAUSED
        square.lines.regs[WORK] += 8 * square.web.houses.size
        outcome = narrow(square.web, digits, rungs)
        while outcome == STALLED and rungs & LINE:
            line = _tightest_line(square, copy)
            if line < 0:
                break
            outcome = _line(square, copy, line)
            if outcome == STALLED and square.lines.regs[WORK] > until:
                return PAUSED
    return outcome


@helper()
def _tightest_line(square: Square, copy: int) -> int:
    """Of the lines that have changed since they were settled, that with the fewest candidates."""
    best, fewest = -1, 0
    for line in range(len(square.lines.marks)):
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
    digits, cells, kept = square.digits[copy], square.web.houses[line], square.settled[copy, line]
    for at in range(len(cells)):
        kept[at] = digits[cells[at]]
    keep_fillable(square.lines, line, kept)
    outcome = STALLED
    for at in range(len(cells)):
        if kept[at] != digits[cells[at]] and outcome != BROKEN:
            digits[cells[at]], outcome = kept[at], MOVED if kept[at] else BROKEN
    return outcome
