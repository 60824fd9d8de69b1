"""Backtracking over sets of candidates, which is many times quicker here than the presolve's.

benchmarks/special_cases.py measures that. It branches on the cell with the fewest digits for its
blame and for the dots around it.
"""

from typing import NamedTuple

import numpy as np

import satpuzzle as sp
from encoders.numbers.kropki.candidates import DOT, SINGLE, Web, narrow
from encoders.numbers.kropki.dots import BLACK, WHITE
from encoders.shared import bitsets
from encoders.shared.bitsets import BROKEN, PAUSED, SOLVED, STALLED, size
from satpuzzle.core import helper, kernel

DEPTH, RETREATING, WORK = range(3)
LARGEST_SEARCHED_LONG = 13  # on larger boards, a SAT solver's learning soon pays
LONG, SHORT = 3_000_000_000, 50_000_000  # steps of work before the solver takes over


class Trail(NamedTuple):
    digits: sp.Ints  # by depth, each cell's candidates
    branch: sp.Ints  # by depth, the cell whose lowest digit is being tried one deeper
    pull: sp.Ints  # by cell, how far its dots reach
    regs: sp.Ints


def shortcut(web: Web, givens: sp.Grid, wanted: int, budget: sp.Budget) -> list[sp.Grid] | None:
    cells = givens.size
    branch, pull, regs = np.zeros((3, cells + 3), np.int64)
    trail = Trail(np.empty((cells + 1, cells), np.int64), branch, pull, regs)
    trail.digits[0] = bitsets.candidates(givens).ravel()
    patience = LONG if len(givens) <= LARGEST_SEARCHED_LONG else SHORT
    found: list[sp.Grid] = []
    while len(found) < wanted:
        outcome = bitsets.run(_search, (web, trail, patience), budget)
        if outcome != SOLVED:
            return found if outcome == BROKEN else None
        grid = np.bitwise_count(trail.digits[regs[DEPTH]] - 1).astype(np.int64) + 1
        found.append(grid.reshape(givens.shape))
    return found


@kernel(brief=True)
def _search(web: Web, trail: Trail, patience: int, work: int) -> int:
    """Go on to the next solution. BROKEN if there is none, and STALLED if patience runs out."""
    regs = trail.regs
    if regs[WORK] == 0:
        _weigh_chains(web, trail)
    until = regs[WORK] + work
    while regs[WORK] < patience:
        if regs[WORK] > until:
            return PAUSED
        regs[WORK] += 10 * len(web.seen)
        if regs[RETREATING]:
            if regs[DEPTH] == 0:
                return BROKEN
            regs[DEPTH] -= 1
            digits, cell = trail.digits[regs[DEPTH]], trail.branch[regs[DEPTH]]
            for other in range(len(digits)):
                web.seen[other] = digits[other]
            digits[cell] &= digits[cell] - 1
        digits = trail.digits[regs[DEPTH]]
        regs[RETREATING] = 1
        if narrow(web, digits, DOT | SINGLE) == BROKEN:
            continue
        cell = _choose(web, trail, digits)
        if cell < 0:
            return SOLVED
        trail.branch[regs[DEPTH]], regs[RETREATING] = cell, 0
        regs[DEPTH] += 1
        for other in range(len(digits)):
            trail.digits[regs[DEPTH], other] = digits[other]
        trail.digits[regs[DEPTH], cell] &= -digits[cell]
    return STALLED


@helper()
def _choose(web: Web, trail: Trail, digits: sp.Ints) -> int:
    best, best_weight, best_size = -1, 0, 1
    for cell in range(len(digits)):
        weight = (web.blame[cell] + trail.pull[cell]) * trail.pull[cell]
        if weight * best_size > 2 * best_weight and digits[cell] & digits[cell] - 1:
            left = size(digits[cell])
            if weight * best_size > best_weight * left:
                best, best_weight, best_size = cell, weight, left
    return best


@helper()
def _weigh_chains(web: Web, trail: Trail) -> None:
    """Each cell pulls on its dotted neighbours, and half as much on theirs."""
    for cell in range(len(web.seen)):
        trail.pull[cell] = 4
        for side in range(4):
            if web.marks[cell, side] in (WHITE, BLACK):
                trail.pull[cell] += 2
                for onward in web.marks[web.neighbours[cell, side]]:
                    trail.pull[cell] += onward in (WHITE, BLACK)
