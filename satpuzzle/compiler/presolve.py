"""Deciding what can be decided before any clause is built."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from satpuzzle.compiler.kernels import memory as at
from satpuzzle.compiler.kernels import tasks
from satpuzzle.compiler.kernels.index import enlist, index
from satpuzzle.compiler.kernels.memory import FOREVER, PAUSED, SOLVED, Memory, opened
from satpuzzle.compiler.kernels.sweep import COUNTS, TRIALS
from satpuzzle.compiler.kernels.tasks import advance
from satpuzzle.core import Budget, jit
from satpuzzle.rows.kinds import KINDS
from satpuzzle.rows.literals import Literals
from satpuzzle.rows.state import CONFLICT, SIZE, WORK, State
from satpuzzle.rows.table import Table

if TYPE_CHECKING:
    from numpy.random import Generator

# Work between looks at the clock, which is also when Ctrl-C is heard.
SLICE = 2_000_000
INTERPRETED_SLICE = 10_000
MOST_INTERPRETED_LITERALS = 40_000


class Presolve:
    """A table and a partial assignment that is kept propagated.

    `consistent` is False once the assignment has led to a conflict. `patience` arguments are in
    steps of work since the last discovery, so the outcome is the same on every machine.
    """

    is_exhausted = False  # whether the search has passed every solution
    _root = 0
    _is_copy = False

    def __init__(self, table: Table, budget: Budget, like: Presolve | None = None) -> None:
        """Given `like`, which has not searched or probed, start from a copy of its state."""
        self.table = table
        self.budget = budget
        self._is_linked = not table.kinds
        self.memory: Memory = Memory.blank(table) if like is None else like.memory.copy()
        self.regs = self.memory.regs
        self.values = self.memory.value  # the live assignment: copy it to keep it
        if like is not None:
            self.consistent: bool = like.consistent
            self._is_copy = True
            return
        if len(table.literals) > MOST_INTERPRETED_LITERALS:
            jit.loader.patience = 0
        budget.check()
        outcome = index(self.memory, table.start, table.literals, table.lo, table.hi)
        self.consistent = outcome != CONFLICT
        self.propagate()

    @cached_property
    def state(self) -> State:
        return opened(self.memory)[0]

    @property
    def trail(self) -> Literals:
        """The true literals, oldest first."""
        return self.state.trail[: self.regs[SIZE]]

    @property
    def open_variables(self) -> int:
        return len(self.table.is_answer) - 2 - self.regs.item(SIZE)

    @property
    def work(self) -> int:
        return self.regs.item(WORK)

    @property
    def found(self) -> int:
        """The solutions that the search has passed."""
        return self.regs.item(at.FOUND)

    @property
    def untried(self) -> int:
        """The decisions of the search whose other value is still to be tried."""
        depth = self.regs.item(at.DEPTH)
        return depth - int(np.count_nonzero(opened(self.memory)[1].flipped[1 : depth + 1]))

    def propagate(self) -> bool:
        self.consistent = self.consistent and self._run(tasks.PROPAGATE, FOREVER) != CONFLICT
        return self.consistent

    def assume(self, literal: int) -> bool:
        """Make a literal true and propagate. Returns whether all is still consistent."""
        if self.consistent and self.values[literal] == 0:
            self.consistent = self.advance(tasks.ASSUME, literal) != CONFLICT
        elif self.values[literal] < 0:
            self.consistent = False
        return self.consistent

    def assume_all(self, literals: Literals) -> bool:
        """Make literals true, and propagate."""
        self.consistent = self.consistent and enlist(self.memory, literals)
        return self.propagate()

    def undo(self, length: int) -> None:
        """Go back to when the trail had this length and was consistent."""
        self.advance(tasks.UNDO, length)
        self.consistent = True

    def probe(self, patience: int = FOREVER, *, lightly: bool = False) -> bool:
        """Assert the opposite of each literal that propagates to a conflict.

        Probing `lightly` leaves out the rows that are not counts, and is many times quicker.
        """
        variables = (~self.table.is_answer[2:]).argsort(kind="stable") + 2
        if self.table.kinds or lightly:
            self.sweep(variables, COUNTS, patience=patience)
        if not lightly:
            self.sweep(variables, TRIALS, patience=patience)
        return self.consistent

    def sweep(
        self,
        variables: Literals,
        reach: int,
        limit: int = FOREVER,
        *,
        patience: int = FOREVER,
        comparing: int = FOREVER,
    ) -> None:
        """Deny each literal of these variables that is refuted within so many steps.

        The shortest of the other refutations is left in the registers; looking for a shorter one
        goes on for `comparing` steps of work.
        """
        self.memory, regs = self.memory.for_sweeping(), self.regs
        self.memory.sweeping[: len(variables)] = variables
        regs[at.REACH : at.FRUITLESS + 1] = reach, limit, len(variables), 0, 0
        regs[at.SHORTEST], regs[at.ENOUGH] = FOREVER, self.work + comparing
        regs[at.DATE] += 1
        self.consistent = self.consistent and self._run(tasks.SWEEP, patience) != CONFLICT

    def solutions(self, most: int, patience: int, stride: int = 1) -> Iterator[int]:
        """Backtrack until `most` solutions have been passed, or all, or patience runs out.

        Yields how many so far, every `stride` at most. With a stride of 1, each is in `values`.
        """
        regs = self.regs
        found = regs.item(at.FOUND)
        self.is_exhausted = not self.consistent
        if not regs.item(at.NODES):
            self._root = regs.item(SIZE)
        outcome = SOLVED if self.consistent and self.table.is_propagated else PAUSED
        while found < most and outcome == SOLVED:
            regs[at.WANTED] = min(most, found + min(stride, found + 1))
            outcome = self._run(tasks.SEARCH, patience)
            self.is_exhausted = outcome == CONFLICT
            if regs.item(at.FOUND) > found:
                yield (found := regs.item(at.FOUND))

    def unshare(self) -> None:
        """Before the order of the search is changed, which lies in the memory that copies share."""
        if self._is_copy:
            self.memory, self._is_copy = self.memory._replace(fixed=self.memory.fixed.copy()), False

    def shuffle(self, rng: Generator) -> None:
        """Make the search take its variables, and their first values, at random."""
        self.unshare()
        order, answers = opened(self.memory)[1].order, np.count_nonzero(self.table.is_answer)
        rng.shuffle(order[:answers])
        order[:answers] *= np.where(rng.random(answers) < 0.5, 1, -1)
        self.regs[at.LUCK] = rng.integers(1, 2**31 - 1)

    def abandon_search(self) -> list[list[int]]:
        """Undo the search, and return clauses over the answer that exclude what it has covered."""
        progress = opened(self.memory)[1]
        depths = slice(1, self.regs[at.DEPTH] + 1)
        clauses, denied = [], list[int]()
        if self.found:
            decisions = self.state.trail[progress.mark[depths]].tolist()
            for literal, flipped in zip(decisions, progress.flipped[depths].tolist(), strict=True):
                if not flipped:
                    denied.append(-literal)
                elif self.table.is_answer[abs(literal)]:
                    clauses.append([*denied, literal])
        if self.regs[at.NODES]:
            self.undo(self._root)
        self.regs[at.DEPTH : at.NODES + 1] = progress.cursor[0] = 0
        return clauses

    def advance(self, task: int, argument: int) -> int:
        """Run the kernel once, having first told it where this table's propagators are."""
        if not self._is_linked and not jit.is_interpreted(advance):
            self.link(at.PROPAGATORS, "settle")
            self._is_linked = True
        return advance(self.memory, task, argument)

    def link(self, first_register: int, part: str) -> None:
        """Note where the machine code is for one part of each kind of row in the table."""
        for kind in self.table.kinds:
            if function := getattr(KINDS[kind], part):
                known = jit.loader.addresses.get(function)
                address = known or jit.loader.address(function, (self.state, 0))
                self.regs[first_register + kind] = address

    def _run(self, task: int, patience: int) -> int:
        regs = self.regs
        work = fruitful = regs[at.FRUITFUL_WORK] = regs.item(WORK)
        while True:
            self.budget.check()
            pause = work + (INTERPRETED_SLICE if jit.loader.patience > 0 else SLICE)
            outcome = self.advance(task, min(pause, fruitful + patience))
            if outcome != PAUSED:
                return outcome
            work, fruitful = regs.item(WORK), regs.item(at.FRUITFUL_WORK)
            if work > fruitful + patience:
                return outcome
