"""Counting solutions: a few are listed, and more are counted part by part and multiplied."""

from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Unpack

import numpy as np

from satpuzzle.compiler.kernels.memory import FOREVER
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.compiler.shared_rules import shares_rules
from satpuzzle.compiler.subjects import Subject
from satpuzzle.core import PuzzleError, Undecided
from satpuzzle.core.verbs import verb
from satpuzzle.counting.arithmetic import binomial, product
from satpuzzle.counting.case_split import cases
from satpuzzle.counting.diagrams import MOST_NODES, Diagrams
from satpuzzle.counting.elimination import without_hidden
from satpuzzle.counting.tally import Tally
from satpuzzle.counting.wide_total import has_wide_total, probe
from satpuzzle.driver.query import Options, Query
from satpuzzle.driver.results import Count
from satpuzzle.driver.search import Search, begun, first_assignment, shortcut
from satpuzzle.rows.literals import Assignment
from satpuzzle.rows.table import Table

STRIDE = 1000  # solutions passed between running counts
MOST_LISTED_BY_SOLVER = 300  # without the presolve, before the parts are counted instead
MOST_LISTED_IN_PART = 2_000_000  # before a plain part is split into cases instead
WORK_TOWARDS_LIMIT = 30_000_000


@verb
def count(board: Subject, limit: int | None = None, **options: Unpack[Options]) -> Count:
    """How many solutions there are. With more than `limit`, the answer is `limit`, not exact."""
    if limit is not None and limit < 0:
        raise PuzzleError(f"limit must be 0 or more, not {limit}")
    query, best = Query(**options), 0
    try:
        if (few := shortcut(board, 2, query)) is not None:
            best = len(few)
            if limit is not None and best > limit:
                return Count(int(limit), False)
            if best < 2:
                return Count(best, True)
        with closing(_bounds(board, query, limit, has_two=best > 1)) as bounds:
            for bound in bounds:
                best = max(best, bound)
                if limit is not None and best > limit:
                    return Count(int(limit), False)
    except Undecided:
        return Count(best, False)
    return Count(best, True)


def _bounds(
    board: Subject, query: Query, limit: int | None, *, has_two: bool
) -> Generator[int, None, None]:
    """A search for two learns, which listing cannot. Plain rows get only a short one."""
    model, search = begun(board, query)
    table = search.table
    if query.presolve and table.is_propagated and not has_two:
        found, two = 0, search.assignments(2) if table.kinds else search.glimpse(2)
        for found, _ in enumerate(two or (), 1):
            yield found
        if two is not None and found < 2:
            return
    if shares_rules(board):
        table = query.model(board).table()
    yield from _lower_bounds(table, query, limit, model.projection is not None)


def _lower_bounds(
    table: Table, query: Query, limit: int | None, is_projected: bool = False
) -> Generator[int, None, None]:
    """Numbers that the count is at least. If they end, the greatest is the count."""
    search, found = Search(table, query), 0
    if not table.is_propagated:
        yield from _listed(search, FOREVER)
        return
    if presolve := search.presolve:
        until = presolve.work + search.patience + (0 if limit is None else WORK_TOWARDS_LIMIT)
        most, query.stats.route = STRIDE if is_projected else FOREVER, "backtracking"
        for found in presolve.solutions(most, search.patience // 2, STRIDE):
            yield found
            if presolve.work >= until:
                break
        if presolve.is_exhausted:
            return
        presolve.abandon_search()
    else:
        for found in _listed(search, MOST_LISTED_BY_SOLVER):
            yield found
        if found < MOST_LISTED_BY_SOLVER:
            return
        presolve = Presolve(table, query.budget)
    if probe(presolve, 4 * search.patience):
        if is_projected and not table.is_plain:
            resolved = without_hidden(table, presolve.values, query.budget)
            yield from _lower_bounds(resolved, query, limit, is_projected=False)  # not again
            return
        may_stop = limit is not None or query.budget.timeout < np.inf
        if (may_stop or not found) and has_wide_total(table, presolve.values):
            if (bound := _at_least(search, presolve.values)) is None:
                return
            yield (found := max(found, bound))
        yield from _by_parts(presolve, query, solvable=found > 0)


def _at_least(search: Search, values: Assignment) -> int | None:
    """A quick bound, from one way to share out the total; None if there is no solution."""
    budget = search.query.budget
    for family in search.families(values):
        if family is None:
            return 0
        factors, true = family.some()
        return product([*factors, binomial(len(family.diagrams.plan.loose), true, budget)], budget)
    return None


def _by_parts(presolve: Presolve, query: Query, *, solvable: bool) -> Iterator[int]:
    table, values, query.stats.route = presolve.table, presolve.values, "diagrams"
    diagrams = Diagrams(table, values, query.budget, MOST_NODES)
    if not diagrams.solvable:
        return
    if diagrams.complete:
        yield _tallied(diagrams)
        return
    # One part without a solution makes the product zero, so that is ruled out first.
    if not solvable and first_assignment(table, query) is None:
        return
    if diagrams.has_total:
        is_wide = has_wide_total(table, values)
        yield from _by_cases(presolve, query) if is_wide else _whole(table, query)
        return
    yield (so_far := _tallied(diagrams))
    for part in diagrams.hard_parts():
        found = 1
        for bound in _whole(part, query):
            found = max(found, bound)
            yield so_far * found
        so_far *= found


def _tallied(diagrams: Diagrams) -> int:
    free = int(np.count_nonzero(diagrams.table.is_answer[diagrams.plan.free]))
    return Tally(diagrams).value << free


def _whole(table: Table, query: Query) -> Iterator[int]:
    """Lower bounds for a table that does not fall apart."""
    found = 0
    for found in _listed(Search(table, query), MOST_LISTED_IN_PART if table.is_plain else FOREVER):
        yield found
    if table.is_plain and found == MOST_LISTED_IN_PART:
        yield from _by_cases(Presolve(table, query.budget), query)


def _by_cases(presolve: Presolve, query: Query) -> Iterator[int]:
    found, query.stats.route = 0, "cases"
    for diagrams in cases(presolve):
        yield (found := found + _tallied(diagrams))


def _listed(search: Search, most: int) -> Iterator[int]:
    return (found for found, _ in search.listing(most, STRIDE))
