"""The SAT hierarchy: how much reasoning finishes a table."""

import math
from functools import cached_property

import numpy as np

from satpuzzle.compiler.kernels import memory, sweep
from satpuzzle.compiler.kernels.memory import FOREVER
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.driver.query import Query
from satpuzzle.driver.search import first_assignment
from satpuzzle.reasoning.depth import longest_line
from satpuzzle.rows.literals import Literals

LEVELS = HORN, CHAINS, TRIALS, SEARCH = ("horn", "2-sat", "3-sat", "search")
REACH = {CHAINS: sweep.CHAINS, TRIALS: sweep.TRIALS}
LIMIT_GROWTH = 1.25  # of the longest refutation allowed, each time that none is short enough


class Reasoner(Presolve):
    """A presolve that refutes literals, by chains at the `2-sat` level or trials at `3-sat`."""

    @property
    def refuted(self) -> int:
        return int(self.regs[memory.REFUTED])

    def undecided(self, *, answer: bool = True) -> Literals:
        """The open variables of the answer, or else those of the helpers."""
        is_open = self.values[2 : self.table.variables + 1] == 0
        return np.flatnonzero(is_open & (self.table.is_answer[2:] == answer)) + 2

    @property
    def stalled(self) -> bool:
        is_open = self.consistent and self.open_variables > 0
        return is_open and (self._has_no_helpers or len(self.undecided()) > 0)

    @cached_property
    def _has_no_helpers(self) -> bool:
        return bool(np.count_nonzero(self.table.is_answer) == self.table.variables - 1)

    def finished(self, query: Query) -> bool:
        """Whether the whole answer is decided, and is a solution."""
        if not self.consistent or (not self.open_variables and self.table.is_propagated):
            return self.consistent
        if self.stalled:
            return False
        rest = self.table.simplified(self.values, propagated=True)
        return not rest.rows or first_assignment(rest, query) is not None

    def exhaust(self, level: str, limit: int = FOREVER) -> None:
        """Deny every literal that a level refutes within so many steps."""
        order = np.concatenate([self.undecided(), self.undecided(answer=False)])
        self.sweep(order, REACH[level], limit)

    def exhaust_gently(self, level: str) -> int:
        """Exhaust a level, short refutations first. Returns the length that they had to reach."""
        limit = longest = 0
        while self.stalled:
            before = self.refuted
            self.exhaust(level, limit)
            longest = limit if self.refuted > before else longest
            shortest = int(self.regs[memory.SHORTEST])
            if shortest == FOREVER:
                break
            limit = max(shortest, math.ceil(limit * LIMIT_GROWTH))
        return longest

    def waves(self) -> int:
        """The longest line of consequences on the trail, each drawn from the one before."""
        return longest_line(self.memory.for_sweeping())
