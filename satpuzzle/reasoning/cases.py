"""Going through the cases that some rows leave, to see which of them an argument needs."""

from __future__ import annotations

import numpy as np

from satpuzzle.compiler.kernels.memory import BROKEN
from satpuzzle.compiler.learning import Learner
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.core import Budget, Mask
from satpuzzle.rows.literals import Literals
from satpuzzle.rows.table import COUNT, Table

# In steps of work.
LEAST_PATIENCE = 200_000
SETTING_UP, SETTING_UP_PER_LITERAL = 20_000, 10  # a search
TRIMMING = 6_000_000  # in all, beside a multiple of the first refutation
TIMES_THE_FIRST = 2
MOST_TRIMS = 3
MOST_WORTH_TRIMMING = 40  # parts; a few less would be no easier to follow


class Cases:
    """A learning search over some rows of a table, which numbers their variables afresh."""

    def __init__(self, table: Table, rows: Mask, budget: Budget, kept: Literals) -> None:
        """It has the variables of the literals in `kept` too, even if no row does."""
        self.rows, part = rows, table.select(rows)
        is_held = part.mentioned()
        is_held[abs(kept)] = True
        self._variables = np.flatnonzero(is_held)
        self._root = Presolve(part.renumbered(self._variables), budget)
        self.cost = SETTING_UP + SETTING_UP_PER_LITERAL * len(part.literals)

    def denying(self, literal: int) -> Denial:
        return Denial(self, literal, self._root, self._own(literal).item())

    def forced(self, literals: Literals, patience: int) -> Literals:
        """Those of some literals of a solution that every case has; none if that takes too long."""
        learner, own = Learner(self._root), self._own(literals)
        unmet = learner.unmet(-own, patience)
        return literals[np.isin(-own, unmet) & learner.is_exhausted]

    def _own(self, literals: Literals | int) -> Literals:
        return np.asarray(np.sign(literals) * (2 + self._variables.searchsorted(np.abs(literals))))


class Denial:
    """The search for a case in which a literal is false."""

    def __init__(self, cases: Cases, literal: int, root: Presolve, own: int) -> None:
        self.cases, self.literal, self._own, self._before = cases, literal, own, root.work
        self._presolve, self._learner = Presolve(root.table, root.budget, root), None
        if self._presolve.assume(-own):
            self._learner = Learner(self._presolve)
            self._presolve, self._learner.blamed[:] = self._learner.presolve, 0

    @property
    def work(self) -> int:
        return self._presolve.work - self._before

    def fails(self, patience: int) -> bool:
        """Go on until so much work has been done. Returns whether there is surely no such case."""
        learner = self._learner
        return not learner or (learner.finishes(1, patience - self.work) and learner.is_exhausted)

    def used(self) -> Mask:
        """By row of the whole table, those that its failure seems to rest on."""
        presolve, table = self._presolve, self._presolve.table
        is_used = np.zeros(table.rows, np.bool_)
        if self._learner:
            is_used = self._learner.blamed[: table.rows] > 0
        elif presolve.values[self._own] < 0:
            is_used[presolve.regs[BROKEN] >> 1] = True
        is_met = table.select(is_used).mentioned()
        is_met[abs(self._own)] = True
        variables = abs(presolve.trail[::-1])
        sides = presolve.state.reason[variables]
        for variable, side in zip(variables.tolist(), sides.tolist(), strict=True):
            if side >= 0 and is_met[variable]:
                is_used[side >> 1] = is_met[abs(table.row(side >> 1))] = True
        rows = np.zeros_like(self.cases.rows)
        rows[self.cases.rows] = is_used
        return rows


class Trimmer:
    """Cuts a failed denial down to fewer rows. Each cut is checked by a search of its own.

    The rows that `is_granted` stay as long as a row of another kind, which may rely on them, does.
    """

    def __init__(self, table: Table, is_granted: Mask, denial: Denial, budget: Budget) -> None:
        self._table, self._is_granted, self._budget = table, is_granted, budget
        self.denial, self._left = denial, TRIMMING + TIMES_THE_FIRST * denial.work

    def trim(self, parts: list[list[int]]) -> None:
        """Do without each of these sets of rows in turn, while there is work to spare."""
        for _ in range(MOST_TRIMS):
            if not self._settles_for(self.denial.used()):
                break
        parts = [part for part in parts if self.denial.cases.rows[part].any()]
        for part in parts if len(parts) <= MOST_WORTH_TRIMMING else ():
            (rows := self.denial.cases.rows.copy())[part] = False
            if self._settles_for(rows):
                self._settles_for(self.denial.used())

    def _settles_for(self, rows: Mask) -> bool:
        table, literal, before = self._table, self.denial.literal, self.denial.cases.rows
        if self._left < 0 or np.array_equal(rows, before):
            return False
        if table.kinds:
            is_shared = table.select(rows & (table.kind != COUNT)).mentioned()
            shares = table.per_row(is_shared[abs(table.literals)]) > 0
            rows = rows | before & self._is_granted & shares
            if np.array_equal(rows, before):
                return False
        denial = Cases(table, rows, self._budget, np.array([literal])).denying(literal)
        fails = denial.fails(LEAST_PATIENCE + TIMES_THE_FIRST * self.denial.work)
        self._left -= denial.cases.cost + denial.work
        self.denial = denial if fails else self.denial
        return fails
