"""What the presolve leaves open, in a SAT solver."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from satpuzzle.compiler.costs import costs_of
from satpuzzle.core import Ints
from satpuzzle.model.model import Objective
from satpuzzle.rows import kinds
from satpuzzle.rows.literals import FALSE, TRUE, Assignment, Literals, assigned, renumbering
from satpuzzle.rows.table import Table
from satpuzzle.sat.oracle import Oracle


class Remainder:
    """The open variables are renumbered for the solver, but every method speaks the table's.

    If it is `lazy`, a graph row is left out, and cuts are added as models break it: that is far
    cheaper than its whole encoding. `switches` gives, by origin, a literal that turns a row on.
    """

    def __init__(
        self,
        table: Table,
        values: Assignment,
        oracle: Oracle,
        *,
        lazy: bool,
        switches: Ints | None = None,
    ) -> None:
        self._values, self._oracle = values, oracle
        self._open = np.flatnonzero(values[2 : table.variables + 1] == 0) + 2
        self._number = renumbering(values, self._open)
        if len(self._open) < table.variables - TRUE:
            table = table.simplified(values, propagated=True).renumbered(self._open)
        self._table, self._answer = table, np.flatnonzero(table.is_answer)
        self._switches = switches
        is_lazy = kinds.lazy_rows(table, graphs=lazy)
        self._lazy: list[int] = np.flatnonzero(is_lazy).tolist()
        clauses = oracle.lowered(table.select(~is_lazy) if self._lazy else table)
        self._last_helper = clauses.variables
        oracle.variables = table.variables
        oracle.add([[TRUE]])
        oracle.add(clauses if switches is None else clauses.under(switches[clauses.origin]))

    @property
    def core(self) -> list[int]:
        """Assumptions that clash, after `solve` has returned None; those that were open."""
        core = np.array(self._oracle.core, np.int64)
        core = core[abs(core) > TRUE]
        literals: list[int] = (np.sign(core) * self._open[abs(core) - 2]).tolist()
        return literals

    def add(self, clauses: Sequence[Literals | list[int]]) -> None:
        if clauses:
            self._oracle.add([self._number[clause].tolist() for clause in clauses])

    def prefer(self, literals: Literals) -> None:
        self._oracle.prefer(self._number[literals])

    def solve(self, assumptions: Literals | list[int] | None = None) -> Assignment | None:
        found = self._solve([] if assumptions is None else self._number[assumptions].tolist())
        return None if found is None else self._widened(found)

    def optimum(self, objective: Objective) -> Assignment | None:
        """A best assignment. One that is best without the lazy rows, and keeps them, is best."""
        costs = costs_of(objective, self._last_helper, self._number)
        self._oracle.add(costs.definitions)
        self._oracle.price(costs.prices, costs.variables, is_final=not self._lazy)
        return self.solve()

    def assignments(self, most: int) -> Iterator[Assignment]:
        """Up to `most` assignments, each then blocked on the answer variables alone."""
        if not self._lazy:
            yield from map(self._widened, self._oracle.models(self._answer, most))
            return
        while most and (found := self._solve([])) is not None:
            most -= 1
            yield self._widened(found)
            self._oracle.add([[FALSE, *(-self._answer * found[self._answer]).tolist()]])

    def cuts(self, found: Assignment) -> list[list[int]]:
        """Clauses against a model of the solver's, from the rows that were left out."""
        table, cuts = self._table, list[list[int]]()
        for row in self._lazy:
            switch = TRUE if self._switches is None else int(self._switches[table.origin[row]])
            if found[switch] > 0 and not (cuts and table.kind[row] < 0):  # a function is asked last
                self._oracle.budget.check()
                cuts += [[*cut, -switch] for cut in kinds.faults(table, row, found)]
        return cuts

    def _solve(self, assumptions: list[int]) -> Assignment | None:
        while (found := self._oracle.solve(assumptions)) is not None and (cuts := self.cuts(found)):
            self._oracle.stats.cuts += len(cuts)
            self._oracle.add(cuts)
        return found

    def _widened(self, found: Assignment) -> Assignment:
        return assigned(self._values, self._open, found[2 : len(self._open) + 2])
