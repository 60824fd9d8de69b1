"""Searching with clause learning, where the presolve stands, before any clause is built."""

import numpy as np

from satpuzzle.compiler.kernels import memory as at
from satpuzzle.compiler.kernels.learn import learn
from satpuzzle.compiler.kernels.lessons import blank_lessons
from satpuzzle.compiler.presolve import INTERPRETED_SLICE, SLICE, Presolve
from satpuzzle.core import jit
from satpuzzle.rows.kinds import KINDS
from satpuzzle.rows.literals import Assignment
from satpuzzle.rows.state import CONFLICT, NOTED

WIDE = 100  # literals
IS_GRAPH = np.array([n in KINDS and bool(KINDS[n].faults) for n in range(max(KINDS) + 1)])
ROOM, ROOM_PER_VARIABLE = 60_000, 30  # in words, for clauses


def learnt_solutions(presolve: Presolve, most: int, patience: int) -> list[Assignment] | None:
    """Up to `most` assignments with different answers; None if that takes too much work.

    The presolve is left as it was.
    """
    table, size, sizes = presolve.table, len(presolve.table.is_answer), presolve.table.sizes
    copy = Presolve(table, presolve.budget, presolve)
    # No row blames more than a few times as many literals as it has.
    notes = np.zeros(2 * size + 8 * int(sizes.max(initial=0)), np.int32)
    memory, regs = copy.memory._replace(sweeping=notes), copy.regs
    regs[NOTED], regs[at.RETREATING] = size, 0
    lessons = blank_lessons(size, ROOM + ROOM_PER_VARIABLE * size)
    wide = np.flatnonzero(IS_GRAPH[table.kind] & (sizes > WIDE))
    found, end, is_linked = list[Assignment](), copy.work + patience, False
    while len(found) < most:
        presolve.budget.check()
        if not (is_interpreted := jit.is_interpreted(learn)) and not is_linked:
            copy.link(at.PROPAGATORS, "settle")
            copy.link(at.BLAMERS, "blame")
            is_linked = True
        pause = min(end, copy.work + (INTERPRETED_SLICE if is_interpreted else SLICE))
        outcome = learn(memory, *lessons, wide, pause)
        if outcome == at.SOLVED:
            found.append(copy.values.copy())
        elif outcome == CONFLICT:
            break
        elif outcome != at.PAUSED or copy.work > end:
            return None
    return found
