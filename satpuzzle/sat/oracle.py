"""An incremental SAT solver that keeps to a query's budget."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np

from satpuzzle.compiler.lower import Clauses, lower
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.rows.cardinality import Encoding
from satpuzzle.rows.literals import Assignment, Literals
from satpuzzle.rows.table import Table
from satpuzzle.rows.writer import MAX_VARIABLES
from satpuzzle.sat.solvers import SOLVERS, Solver, lookup
from satpuzzle.sat.stats import Stats


def solver_named(name: str | None) -> Solver:
    """Check a `solver=` argument."""
    try:
        return lookup(SOLVERS[0] if name is None else str(name).lower())
    except LookupError as error:
        raise PuzzleError(str(error)) from None


class Oracle:
    """Use it in a `with` block. Models come back as assignments of the first `variables`.

    Work is added to `stats`, which also names the cardinality encoding.
    """

    def __init__(
        self,
        variables: int,
        solver: str | None,
        budget: Budget,
        stats: Stats | None = None,
        *,
        proof: bool = False,
    ) -> None:
        from satpuzzle.sat.channel import acquire  # most boards never need a child process

        self.variables = variables
        self.budget = budget
        self.stats = stats or Stats()
        chosen = solver_named(solver)
        self.stats.solver, self.stats.route = chosen.name, "solver"
        self.core: list[int] = []  # assumptions that clash, after `solve` has returned None
        self._pending: list[tuple[Any, ...]] = [("open", chosen.name, proof)]
        self._effort = 0, 0
        self._channel = acquire(chosen)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._channel.release()

    def lowered(self, table: Table) -> Clauses:
        """A table's clauses in the query's encoding, not yet added."""
        encoding = Encoding(self.stats.cardinality)
        clauses = lower(table, self.budget, encoding)
        self.stats.cardinality_rows += encoding.rows
        self.stats.fallback_rows += encoding.fallback_rows
        return clauses

    def add(self, clauses: Clauses | Sequence[Sequence[int]]) -> None:
        flat = clauses if isinstance(clauses, Clauses) else Clauses.of(clauses)
        self.stats.clauses += len(flat.sizes)
        self._pending.append(("add", _packed(flat.literals), flat.sizes.astype(np.int32).tobytes()))

    def prefer(self, literals: Literals | Sequence[int]) -> None:
        """Ask that these be tried first. A hint, which some solvers ignore."""
        self._pending.append(("prefer", _packed(literals)))

    def price(self, prices: dict[int, int], variables: int, *, is_final: bool) -> None:
        """From now on, `solve` takes no assumptions, and gives a model of least total price.

        `variables` is above all in use. If `is_final`, no clause will be added afterwards.
        """
        self._pending.append(("price", list(prices.items()), variables, is_final))

    def solve(self, assumptions: Literals | Sequence[int] = ()) -> Assignment | None:
        """A model, or None."""
        outcome, literals = self._ask("solve", _packed(assumptions), self.variables)
        if outcome:
            return self._assignment(literals)
        self.core = np.frombuffer(literals, np.int32).tolist()
        return None

    def models(self, answer: Literals, most: int) -> Iterator[Assignment]:
        """Up to `most` models that differ on the answer variables, which are blocked for good."""
        finished, batch = False, 2
        while most and not finished:
            found, finished = self._ask(
                "enumerate", _packed(answer), self.variables, min(batch, most)
            )
            most, batch = most - len(found), min(2 * batch, 1024)
            yield from map(self._assignment, found)

    def proof(self) -> list[str]:
        """The DRAT lines so far, if the oracle was made with `proof=True`."""
        return list(self._ask("proof"))

    def _ask(self, *request: Any) -> Any:
        requests, self._pending = [*self._pending, request], []
        reply, effort = self._channel.ask(requests, self.budget)
        self.stats.conflicts += effort[0] - self._effort[0]
        self.stats.decisions += effort[1] - self._effort[1]
        self._effort = effort
        return reply

    def _assignment(self, model: bytes) -> Assignment:
        values = np.full(2 * self.variables + 1, -1, np.int8)
        signs = np.sign(np.frombuffer(model, np.int32))
        values[1 : len(signs) + 1] = signs
        values[0], values[1] = 0, 1
        values[self.variables + 1 :] = -values[self.variables : 0 : -1]
        return values


def _packed(literals: Literals | Sequence[int]) -> bytes:
    # Zero makes CaDiCaL join two clauses, and a huge literal aborts any solver.
    array = np.asarray(literals, np.int64)
    if len(array) and not (array.all() and np.abs(array).max() <= MAX_VARIABLES):
        raise PuzzleError(f"literals must be nonzero, and within {MAX_VARIABLES:,} variables")
    return array.astype(np.int32).tobytes()
