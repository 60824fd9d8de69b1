"""A board's whole CNF, given straight to PySAT: no presolve, no cuts, and none of the driver."""

from collections import defaultdict

import numpy as np
from networkx.utils import UnionFind
from pysat.solvers import Cadical195

MOST_CONFLICTS = 40_000  # for all that is asked about one board
MOST_IN_PART, MOST_VARYING = 3000, 40  # solutions, and answer variables


class Unsettled(Exception):
    """The reference has spent its conflicts."""


class Reference:
    """`listed` has every answer, or one more than the limit."""

    def __init__(self, cnf, limit):
        self._cnf, self.layers = cnf, cnf.model.layers
        self._answer = np.array(cnf.answer_variables, int)
        self._last = cnf.flat.variables + 1
        self._solver = Cadical195(bootstrap_with=cnf.clauses)
        self._solver.add_clause([self._last])  # so that models reach every variable
        self._found, self._seen, self._is_witnessed = [], set(), False
        while len(self._found) <= limit and self._next([]) is not None:
            pass
        self.listed, self.is_complete = self._found.copy(), len(self._found) <= limit

    def witnesses(self):
        """Answers among which each answer variable has every value that it can have."""
        while not (self.is_complete or self._is_witnessed):
            unseen = sorted({*self._answer.tolist(), *(-self._answer).tolist()} - self._seen)
            self._solver.add_clause(unseen)
            self._is_witnessed = self._next(unseen) is None
        return self._found

    def count(self):
        """By listing each part that the fixed answer variables leave. None if one has too many."""
        self.witnesses()
        fixed = {literal for literal in self._seen if -literal not in self._seen}
        unmet = (clause for clause in self._cnf.clauses if fixed.isdisjoint(clause))
        clauses = [[literal for literal in clause if -literal not in fixed] for clause in unmet]
        varying = {literal for literal in self._seen - fixed if literal > 0}
        joined, parts = UnionFind(varying), defaultdict(list)
        for clause in clauses:
            joined.union(*map(abs, clause))
        for clause in clauses:
            parts[joined[abs(clause[0])]].append(clause)
        total = 1
        for variables in filter(varying.intersection, [*joined.to_sets()]):
            if (ways := _ways(parts[joined[min(variables)]], varying & variables)) is None:
                return None
            total *= ways
        return total

    def _next(self, preferred):
        solver = self._solver
        left = MOST_CONFLICTS - solver.accum_stats()["conflicts"]
        solver.set_phases(preferred)
        solver.conf_budget(max(left, 1))
        if (outcome := solver.solve_limited()) is None:
            raise Unsettled
        if not outcome:
            return None
        model = solver.get_model()[: self._last - 1]
        literals = np.array(model, int)[self._answer - 1]
        self._seen.update(literals.tolist())
        solver.add_clause((-literals).tolist())
        self._found.append(self._cnf.decode(model))
        return self._found[-1]


def _ways(clauses, variables):
    if len(variables) > MOST_VARYING:
        return None
    with Cadical195(bootstrap_with=[*clauses, [max(variables), -max(variables)]]) as solver:
        for ways in range(MOST_IN_PART):
            if not solver.solve():
                return ways
            model = solver.get_model()
            solver.add_clause([-model[variable - 1] for variable in variables])
    return None
