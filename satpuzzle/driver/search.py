"""The way from a board to its solutions: its shortcut, the presolve, and then a SAT solver."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice

from satpuzzle.boards import GridBoard
from satpuzzle.compiler.kernels.memory import FOREVER
from satpuzzle.compiler.learning import Learner, learnt_solutions
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.compiler.shared_rules import presolved
from satpuzzle.compiler.subjects import Subject
from satpuzzle.core import Mask, PuzzleError
from satpuzzle.counting.families import Family
from satpuzzle.counting.wide_total import families, has_wide_total, probe
from satpuzzle.driver.query import Query
from satpuzzle.model import Model, Solution
from satpuzzle.model.model import Objective
from satpuzzle.rows.balance import BALANCE
from satpuzzle.rows.combination import COMBINATION
from satpuzzle.rows.kinds import DEAR
from satpuzzle.rows.literals import Assignment, blank_assignment
from satpuzzle.rows.runs import RUNS
from satpuzzle.rows.table import Table
from satpuzzle.sat.remainder import Remainder

DIGIT_SUMS = frozenset([BALANCE, COMBINATION])

# Patience is in steps of work: so many, and so many more for each literal of the table.
PATIENCE, PATIENCE_PER_LITERAL = 1_500_000, 20  # about what lowering and loading would cost
GLIMPSE, GLIMPSE_PER_LITERAL = 20_000, 3
# In multiples of that patience: for learning before probing, after it, and after it on a graph.
FIRST_LESSON, LESSON, GRAPH_LESSON = 2, 4, 60
SHALLOW = 8  # decisions with a value yet to try
ROUNDS_RACED = 500
FEW_VARIABLES = 1200  # among so few, a conflict rests on most decisions, and teaches little


def find(subject: Subject, most: int, query: Query) -> Iterator[Solution]:
    """Up to `most` different solutions. If only one is wanted, it is a best one."""
    if most <= 2 and (found := shortcut(subject, most, query)) is not None:
        yield from found
        return
    model, search = begun(subject, query)
    goal = model.objective if most == 1 else None
    for values in search.optimum(goal) if goal else search.assignments(most):
        solution = model.solution(values)
        solution.board = model.board and subject  # shared rules were built for another
        yield solution


def begun(subject: Subject, query: Query) -> tuple[Model, Search]:
    """Where boards share their rules, the givens are only in the search's presolve."""
    if query.is_narrowed or not query.presolve:
        return (model := query.model(subject)), Search(model.table(), query)
    started = query.budget.spent
    model, presolve = presolved(subject, query.budget, Presolve)
    return query.narrowing(subject, model, started), Search(presolve.table, query, presolve)


def shortcut(subject: Subject, wanted: int, query: Query) -> list[Solution] | None:
    """What the puzzle's own argument finds, if it has one and may use it."""
    if not query.presolve or query.is_narrowed or not isinstance(subject, GridBoard):
        return None

    def under(encode: Callable[[Model], object], most: int) -> list[Solution]:
        encode(model := Model(subject, query.budget))
        return list(map(model.solution, Search(model.table(), query).assignments(most)))

    if (found := subject.shortcut(wanted, under, query.budget)) is not None:
        query.stats.route = "shortcut"
    return found


def first_assignment(table: Table, query: Query) -> Assignment | None:
    return next((values.copy() for values in Search(table, query).assignments(1)), None)


class Search:
    """A table under one query. Ask it one thing."""

    def __init__(self, table: Table, query: Query, presolve: Presolve | None = None) -> None:
        self.table = table
        self.query = query
        self.presolve = presolve or (Presolve(table, query.budget) if query.presolve else None)
        self.patience = PATIENCE + PATIENCE_PER_LITERAL * len(table.literals)

    def assignments(self, most: int = FOREVER) -> Iterator[Assignment]:
        """Up to `most` assignments with different answers. Each is valid until the next."""
        if most <= 2 and (glimpsed := self.glimpse(most)) is not None:
            yield from glimpsed
        elif (values := self.settle()) is None:
            return
        elif self.presolve and has_wide_total(self.table, values):
            yield from islice(self._meeting_total(values.copy()), most)
        elif most <= 2 and (learnt := self._learnt(most)) is not None:
            yield from learnt
        else:
            yield from (values for _, values in self.listing(most))

    def optimum(self, objective: Objective) -> list[Assignment]:
        """A best assignment, if there is any."""
        if not self.query.solver_can.is_incremental:
            raise PuzzleError(f"{self.query.solver} gives no cores, which an objective needs")
        if self.settle() is None:
            return []
        with self.remainder() as remainder:
            return [] if (best := remainder.optimum(objective)) is None else [best]

    def settle(self) -> Assignment | None:
        """What the presolve can show to hold in every solution; None if there is none."""
        if self.presolve is None:
            return blank_assignment(self.table.variables)
        self.query.stats.route = "probing"
        return self.presolve.values if probe(self.presolve, 4 * self.patience) else None

    def listing(self, most: int, stride: int = 1) -> Iterator[tuple[int, Assignment]]:
        """A running count of up to `most` solutions; with a stride of 1, beside each of them."""
        found = 0
        if presolve := self.presolve:
            self.query.stats.route = "backtracking"
            for found in presolve.solutions(most, self.patience, stride):
                yield found, presolve.values
            if presolve.is_exhausted:
                return
        if found < most:
            with self.remainder() as remainder:
                yield from enumerate(remainder.assignments(most - found), found + 1)

    @contextmanager
    def remainder(self, rows: Mask | None = None) -> Iterator[Remainder]:
        """A SAT solver, loaded with what the presolve has neither decided nor searched.

        With `rows`, the others are left out.
        """
        covered, values = list[list[int]](), blank_assignment(self.table.variables)
        if self.presolve:
            covered, values = self.presolve.abandon_search(), self.presolve.values
        table = self.table if rows is None else self.table.select(rows)
        with self.query.remainder(table, values) as remainder:
            remainder.add(covered)
            yield remainder

    def families(self, values: Assignment) -> Iterator[Family | None]:
        """Sets of solutions that meet a wide total; then None if some may be missing."""
        budget = self.query.budget
        return families(self.table, values, budget, lambda part: first_assignment(part, self.query))

    def glimpse(self, most: int) -> list[Assignment] | None:
        """Most boards fall to a short search sooner than to probing."""
        if (presolve := self.presolve) is None:
            return None
        if not presolve.consistent:
            return []
        if self.table.is_propagated and not presolve.open_variables:
            return [presolve.values]
        if not self._has_graph:
            if self.table.is_propagated and not DIGIT_SUMS.isdisjoint(self.table.kinds):
                return self._raced(presolve, most)
            if (found := self._backtracked(presolve, most)) is not None:
                return found
            if has_wide_total(self.table, presolve.values):
                return None
        presolve.probe(3 * len(self.table.literals), lightly=True)
        return self._learnt(most, FIRST_LESSON)

    def _backtracked(self, presolve: Presolve, most: int) -> list[Assignment] | None:
        """It goes on only while it is shallow: a deep search is better off learning."""
        found, turn = [], GLIMPSE + GLIMPSE_PER_LITERAL * len(self.table.literals)
        self.query.stats.route = "backtracking"
        while True:
            found += [presolve.values.copy() for _ in presolve.solutions(most, turn)]
            if len(found) == most or presolve.is_exhausted:
                return found
            if (turn := 2 * turn + 1) > self.patience // 2 or presolve.untried > SHALLOW:
                presolve.abandon_search()
                return None

    def _raced(self, presolve: Presolve, most: int) -> list[Assignment] | None:
        """On sums of digits, either search may be many times the quicker, and SAT is far slower."""
        root, learner, found = Presolve(self.table, presolve.budget, presolve), None, []
        turn = self.patience * (12 if presolve.open_variables <= FEW_VARIABLES else 2)
        self.query.stats.route = "race"
        for _ in range(ROUNDS_RACED):
            found += [presolve.values.copy() for _ in presolve.solutions(most, turn)]
            if len(found) == most or presolve.is_exhausted:
                return found
            if (learner := learner or Learner(root)).finishes(most, self.patience):
                return learner.found
        presolve.abandon_search()
        return None

    @property
    def _has_graph(self) -> bool:
        """Its rows are slow to propagate, and slower still to check a SAT solver's models by."""
        return not DEAR.isdisjoint(self.table.kinds)

    def _learnt(self, most: int, patience: int | None = None) -> list[Assignment] | None:
        presolve, table = self.presolve, self.table
        if presolve is None or not table.is_propagated or RUNS in table.kinds:
            return None  # a line of runs blames all its cells, from which nothing is learnt
        if not (presolve.consistent and presolve.open_variables):
            return [presolve.values] * presolve.consistent
        if patience is None:
            patience = GRAPH_LESSON if self._has_graph else LESSON
        self.query.stats.route = "learning"
        return learnt_solutions(presolve, most, patience * self.patience)

    def _meeting_total(self, values: Assignment) -> Iterator[Assignment]:
        given: list[Family] = []
        self.query.stats.route = "total"
        for family in self.families(values):
            for found in family or (values for _, values in self.listing(FOREVER)):
                if not any(found in earlier for earlier in given):
                    yield found
            given += [family] if family else []
