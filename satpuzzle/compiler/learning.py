"""Searching with clause learning, where the presolve stands, before any clause is built."""

import numpy as np

from satpuzzle.compiler.kernels import memory as at
from satpuzzle.compiler.kernels.learn import learn
from satpuzzle.compiler.kernels.lessons import blank_lessons, lessons_in
from satpuzzle.compiler.presolve import INTERPRETED_SLICE, SLICE, Presolve
from satpuzzle.core import Ints, jit
from satpuzzle.rows.kinds import IS_GRAPH
from satpuzzle.rows.literals import Assignment, Literals
from satpuzzle.rows.state import CONFLICT, NOTED

WIDE = 100  # literals
ROOM, ROOM_PER_VARIABLE = 60_000, 30  # in words, for clauses


class Learner:
    """Looks for assignments with different answers, on a copy of a presolve as it stands."""

    is_exhausted = False  # whether it has shown that there are no more

    def __init__(self, presolve: Presolve) -> None:
        table, size, sizes = presolve.table, len(presolve.table.is_answer), presolve.table.sizes
        self.found: list[Assignment] = []
        self.presolve, self._is_linked = Presolve(table, presolve.budget, presolve), False
        self.presolve.regs[NOTED], self.presolve.regs[at.RETREATING] = size, 0
        # No row blames more than a few times as many literals as it has.
        notes = np.zeros(2 * size + 8 * int(sizes.max(initial=0)), np.int32)
        # The variables on which each assignment must differ from the last; they may be narrowed.
        self.telling = table.is_answer.copy()
        self._arguments = (
            self.presolve.memory._replace(is_answer=self.telling, sweeping=notes),
            *blank_lessons(size, ROOM + ROOM_PER_VARIABLE * size),
            np.flatnonzero(IS_GRAPH[table.kind] & (sizes > WIDE)),
        )

    @property
    def blamed(self) -> Ints:
        """By row, a count that grows when a conflict is traced through it."""
        return at.opened(self.presolve.memory)[1].weight

    def prefer(self, literals: Literals) -> None:
        """Try these values first."""
        lessons_in(*self._arguments[1:], self.blamed).was_true[abs(literals)] = literals > 0

    def finishes(self, most: int, patience: int) -> bool:
        """Go on for so much work. Returns whether `found` now has `most`, or all that there are."""
        copy, end = self.presolve, self.presolve.work + patience
        while len(self.found) < most:
            copy.budget.check()
            if not (is_interpreted := jit.is_interpreted(learn)) and not self._is_linked:
                copy.link(at.PROPAGATORS, "settle")
                copy.link(at.BLAMERS, "blame")
                self._is_linked = True
            pause = min(end, copy.work + (INTERPRETED_SLICE if is_interpreted else SLICE))
            outcome = learn(*self._arguments, pause)
            if outcome == at.SOLVED:
                self.found.append(copy.values.copy())
            elif outcome == CONFLICT:
                self.is_exhausted = True
                break
            elif outcome != at.PAUSED or copy.work > end:
                return False
        return True

    def unmet(self, literals: Literals, patience: int) -> Literals:
        """Look for assignments that have these literals, until no more can be found in that work.

        Returns the literals that none has had. If it `is_exhausted`, no assignment has them.
        """
        while len(literals) and not self.is_exhausted:
            # The next must have one that the last lacked, so a search that fails rules out all.
            self.telling[:] = False
            self.telling[abs(literals)] = True
            self.prefer(literals)
            if not self.finishes(len(self.found) + 1, patience):
                break
            for values in self.found[-1:]:
                literals = literals[values[literals] < 0]
        return literals


def learnt_solutions(presolve: Presolve, most: int, patience: int) -> list[Assignment] | None:
    """Up to a few assignments with different answers; None if that takes too much work."""
    learner = Learner(presolve)
    return learner.found if learner.finishes(most, patience) else None
