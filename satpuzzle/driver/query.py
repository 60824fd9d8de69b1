"""One question's options, clock and statistics."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypedDict

from satpuzzle.compiler.subjects import Subject, model_of
from satpuzzle.core import Budget, Ints, PuzzleError
from satpuzzle.driver.assumptions import narrowed
from satpuzzle.model import Model
from satpuzzle.rows.cardinality import encoding_named
from satpuzzle.rows.literals import Assignment
from satpuzzle.rows.table import Table
from satpuzzle.sat.oracle import Oracle, solver_named
from satpuzzle.sat.remainder import Remainder
from satpuzzle.sat.stats import Stats


class Route(TypedDict, total=False):
    """The options that say how an answer is found, and never change it."""

    timeout: float | None
    solver: str | None
    presolve: bool
    lazy: bool | None
    cardinality: str | None


class Options(Route, total=False):
    """Those, and the options that narrow the question. `docs/queries.md` has them all."""

    assume: Any
    on: Any


class Query:
    def __init__(
        self,
        timeout: float | None = None,
        solver: str | None = None,
        presolve: bool = True,
        *,
        lazy: bool | None = None,
        cardinality: str | None = None,
        assume: Any = None,
        on: Any = None,
    ) -> None:
        self.budget = Budget(timeout)
        self.solver, _, self.solver_can = solver_named(solver)
        self.presolve = presolve
        self.lazy = presolve if lazy is None else lazy
        self.assume, self.on = assume, on
        self.is_narrowed = assume is not None or on is not None
        self.stats = Stats(cardinality=encoding_named(cardinality))

    def model(self, subject: Subject) -> Model:
        started = self.budget.spent
        return self.narrowing(subject, model_of(subject, self.budget), started)

    def refuse_narrowing(self, asked: str) -> None:
        if self.is_narrowed:
            raise PuzzleError(f"assume= and on= are not for {asked}")

    def narrowing(self, subject: Subject, model: Model, started: float) -> Model:
        """A model that was begun at some time on the clock, under the query's assumptions."""
        if self.is_narrowed:
            model = narrowed(subject, model, self.assume, self.on)
        self.stats.build_seconds += self.budget.spent - started
        self.stats.variables = model.ledger.variables - 1
        return model

    @contextmanager
    def remainder(
        self, table: Table, values: Assignment, switches: Ints | None = None
    ) -> Iterator[Remainder]:
        """A SAT solver, loaded with what a propagated assignment leaves of a table."""
        self.stats.open_variables = int((values[1:] == 0).sum()) // 2
        with Oracle(table.variables, self.solver, self.budget, self.stats) as oracle:
            yield Remainder(table, values, oracle, lazy=self.lazy, switches=switches)
