"""Finding out which of some literals are true in any solution."""

from collections.abc import Iterator

import numpy as np

from satpuzzle.core import Mask
from satpuzzle.counting.diagrams import FEW_NODES, MOST_NODES, Diagrams
from satpuzzle.counting.families import Family
from satpuzzle.counting.wide_total import HELD_SHARES, MOST_ROUNDS, has_wide_total, near, repaired
from satpuzzle.driver.search import Search
from satpuzzle.rows.literals import Assignment, Literals, assigned

FEW_SOUGHT = 30  # a SAT solver finds so many sooner than another round of drawing would


class Witnesses:
    """Masks are by literal. Each that is `sought` ends up `found`, or is in no solution.

    `settled` is what the search's presolve has decided, and `example` is a solution.
    """

    def __init__(
        self, search: Search, settled: Assignment, example: Assignment, sought: Mask
    ) -> None:
        self._search, self._table, self._budget = search, search.table, search.query.budget
        self._settled, self._example, self._sought = settled.copy(), example, sought
        self.found = np.zeros_like(sought)

    def finish(self) -> None:
        if self._search.presolve and self._table.is_plain:
            self._by_parts()
        else:
            free = np.flatnonzero(~self._table.simplified(self._settled).mentioned())
            self._note(self._mask(np.concatenate([free, -free])) & self._sought)
        for rival, _ in self._rivals(self._sought.copy(), None):
            self._note(rival > 0)

    def _by_parts(self) -> None:
        diagrams = self._drawn(FEW_NODES)
        if diagrams.complete:
            return
        if np.count_nonzero(self._sought) > FEW_SOUGHT:
            self._near_example(diagrams)
        if diagrams.has_total and not has_wide_total(self._table, self._settled):
            return
        hard = diagrams.hard_literals
        in_hard = self._mask(np.concatenate([hard, -hard]))
        unproved = self._sought & ~in_hard
        for rival, flipped in self._rivals(self._sought & in_hard, diagrams.hard_rows):
            if not diagrams.has_total or self._meets_total(diagrams, rival, flipped):
                self._note(self._mask(flipped))
            else:
                unproved[flipped] = True
        self._sought &= unproved
        if self._sought.any():
            self._drawn(MOST_NODES)

    def _drawn(self, most: int) -> Diagrams:
        self._search.query.stats.route = "diagrams"
        diagrams = Diagrams(self._table, self._settled, self._budget, most)
        possible, locally = Family(diagrams, self._example).possible()
        self._note(possible)
        hard = diagrams.hard_literals
        locally[hard] = locally[-hard] = True
        self._sought &= locally & (not diagrams.complete)
        return diagrams

    def _near_example(self, diagrams: Diagrams) -> None:
        """Small changes to the example show most of what can change, far sooner than a solver."""
        rng, before = np.random.default_rng(0), len(self._sought)
        for turn in range(MOST_ROUNDS):
            if turn % len(HELD_SHARES) == 0:
                left = int(np.count_nonzero(self._sought))
                if before - left < FEW_SOUGHT:
                    return
                before = left
            self._note(near(diagrams, self._example, rng, turn).possible()[0])

    def _meets_total(self, diagrams: Diagrams, rival: Assignment, flipped: Literals) -> bool:
        """Whether a solution of the hard parts can be made whole, keeping the flipped literals."""
        if Family(diagrams, rival):
            return True
        held = Diagrams(self._table, assigned(self._settled, flipped), self._budget, FEW_NODES)
        return repaired(held, rival) is not None

    def _rivals(self, sought: Mask, rows: Mask | None) -> Iterator[tuple[Assignment, Literals]]:
        """Assignments of some rows, each with sought literals that the earlier ones lacked."""
        literals = np.flatnonzero(sought)
        literals[literals > self._table.variables] -= len(sought)
        if not len(literals):
            return
        with self._search.remainder(rows) as remainder:
            while len(literals):
                remainder.add([literals])
                remainder.prefer(literals)
                if (rival := remainder.solve()) is None:
                    return
                is_true = rival[literals] > 0
                yield rival, literals[is_true]
                literals = literals[~is_true]

    def _mask(self, literals: Literals) -> Mask:
        mask = np.zeros_like(self._sought)
        mask[literals] = True
        return mask

    def _note(self, possible: Mask) -> None:
        self.found |= possible
        self._sought &= ~possible
