"""Every kind of solver in one shape. They run in the child process, so NumPy is not imported."""

from collections.abc import Iterable
from typing import Any

from satpuzzle.sat.solvers import Solver


class Cancelled(Exception):
    """Nobody waits for the answer any more."""


class Incremental:
    """A PySAT solver, which keeps what it has learnt from call to call."""

    def __init__(self, solver: Solver, conflicts_per_slice: int, proof: bool = False) -> None:
        self.solver, self.conflicts_per_slice = solver, conflicts_per_slice
        self.cancelled = False
        self.inner: Any = self._new(proof) if solver.can.is_incremental else None

    def add(self, clauses: Iterable[list[int]]) -> None:
        self.inner.append_formula(clauses)

    def prefer(self, literals: list[int]) -> None:
        if self.solver.can.takes_phases:
            self.inner.set_phases(literals)

    def decide(self, assumptions: list[int], conflicts: int = 0) -> bool | None:
        """Whether there is a model; None after about so many conflicts, if a number is given."""
        can = self.solver.can
        if not can.takes_budget:
            return bool(self.inner.solve(assumptions))
        while not self.cancelled:
            # CaDiCaL holds the GIL, so it runs in slices to let other threads look.
            most = self.conflicts_per_slice if can.stopping == "slices" else -1
            self.inner.conf_budget(conflicts or most)
            outcome: bool | None = self.inner.solve_limited(assumptions, expect_interrupt=True)
            if outcome is not None or conflicts:
                return outcome
        raise Cancelled

    def model(self) -> list[int]:
        return self.inner.get_model() or []

    def core(self) -> list[int]:
        return self.inner.get_core() or []

    def effort(self) -> tuple[int, int]:
        stats = self.inner.accum_stats() if self.solver.can.counts_conflicts else {}
        return stats.get("conflicts", 0), stats.get("decisions", 0)

    def cancel(self) -> None:
        """From another thread, ask for the search to end."""
        self.cancelled = True
        if self.solver.can.stopping == "interrupt":
            self.inner.interrupt()

    def _new(self, proof: bool = False) -> Any:
        from pysat import solvers

        made = solvers.Solver(name=self.solver.pysat, **({"with_proof": True} if proof else {}))
        if self.solver.pysat == "cadical195":
            made.configure({"quiet": 1})
        return made


class Afresh(Incremental):
    """One that takes neither assumptions nor more clauses, and so starts again on each call."""

    def __init__(self, solver: Solver, conflicts_per_slice: int) -> None:
        super().__init__(solver, conflicts_per_slice)
        self._clauses: list[list[int]] = []
        self._assumptions: list[int] = []
        self._found: Any = None  # a list, if the last call found a model

    def add(self, clauses: Iterable[list[int]]) -> None:
        self._clauses.extend(clauses)

    def decide(self, assumptions: list[int], conflicts: int = 0) -> bool:
        self._assumptions = assumptions
        clauses = self._clauses + [[literal] for literal in assumptions]
        if self.solver.pysat is None:
            import pycosat

            self._found = pycosat.solve(clauses)
        else:
            with self._new() as fresh:
                fresh.append_formula(clauses)
                self._found = fresh.get_model() if fresh.solve() else None
        return isinstance(self._found, list)

    def model(self) -> list[int]:
        return list(self._found)

    def core(self) -> list[int]:
        return self._assumptions
