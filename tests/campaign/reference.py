"""A board's whole CNF, given straight to PySAT: no presolve, no cuts, and none of the driver."""

import numpy as np
from pysat.solvers import Cadical195

MOST_CONFLICTS = 40_000  # for all that is asked about one board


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
