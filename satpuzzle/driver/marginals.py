"""In how many solutions each cell has each value."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from satpuzzle.boards import AnyBoard
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.core import Budget, Ints, PuzzleError, Unsolvable
from satpuzzle.counting.case_split import cases
from satpuzzle.counting.diagrams import FEW_NODES, Diagrams
from satpuzzle.counting.tally import Tally
from satpuzzle.driver.query import Query
from satpuzzle.driver.search import Search
from satpuzzle.model.layer import Layer
from satpuzzle.rows.table import Table

MOST_LISTED = 20_000
PATIENCE = 3_000_000


class Shares(NamedTuple):
    """Literal `x` is true in `numbers[place[x]]` solutions; if that place is -1, see `-x`."""

    total: int
    numbers: list[int]
    place: Ints


NO_SHARES = Shares(0, [], np.empty(0, np.int64))


class Marginals:
    """`total` solutions, counted by the value in each cell. `values` are those a cell can take."""

    def __init__(self, layer: Layer, shares: Shares) -> None:
        self.total = shares.total
        self.values: list[int] = layer.values.tolist()
        self._layer, self._shares = layer, shares

    def counts(self, value: int) -> NDArray[np.object_]:
        """Rows x columns of Python integers: the solutions that have this value there."""
        numbers, places = self._numbers(value)
        return np.array(numbers, object)[places]

    def chances(self, value: int, *, exact: bool = False) -> NDArray[Any]:
        """The same as shares of all solutions: the nearest floats or, if `exact`, Fractions."""
        (numbers, places), total = self._numbers(value), self.total
        shares = [Fraction(n, total) for n in numbers] if exact else [n / total for n in numbers]
        return np.array(shares)[places]

    def _numbers(self, value: int) -> tuple[list[int], Ints]:
        if value not in self.values:
            raise PuzzleError(f"a cell holds one of {self.values}, not {value!r}")
        total, numbers, place = self._shares
        literals, option = self._layer.literals, self.values.index(value)
        if self._layer.is_choice:
            literals = literals[..., option]
        elif option == 0:
            literals = -literals
        places = place[literals]
        if places.min() < 0:
            places = np.where(places < 0, place[-literals] + len(numbers), places)
            numbers = numbers + [total - number for number in numbers]
        return numbers, places

    def __repr__(self) -> str:
        return f"<Marginals of the values {self.values}>"


def marginals(
    board: AnyBoard, *, timeout: float | None = None, solver: str | None = None
) -> Marginals:
    """Exact counts for every cell and value. Raises `Unsolvable` if there is no solution."""
    query = Query(timeout, solver, presolve=True)
    model = query.model(board)
    if "grid" not in model.layers:
        raise PuzzleError("marginals are for an answer that lies in the cells of a grid")
    table = model.table()
    shares = _counted(table, query.budget) if table.is_plain else _by_listing(table, query)
    if not shares.total:
        raise Unsolvable("the board has no solution")
    return Marginals(model.layers["grid"], shares)


def _counted(table: Table, budget: Budget) -> Shares:
    presolve = Presolve(table, budget)
    if not presolve.consistent:
        return NO_SHARES
    diagrams = Diagrams(table, presolve.values, budget, FEW_NODES)
    if diagrams.complete or not diagrams.solvable:
        return _shares_of(diagrams)
    if not diagrams.has_total and (few := _few(presolve)):
        return few
    shares = (case for case in map(_shares_of, cases(presolve)) if case.total)
    summed = next(shares, NO_SHARES)
    for case in shares:
        true = _by_literal(summed) + _by_literal(case)
        summed = Shares(summed.total + case.total, true.tolist(), np.arange(len(true)))
    return summed


def _few(presolve: Presolve) -> Shares | None:
    """Tight rules, such as a Latin square's, are too tangled to draw but leave little to list."""
    true = np.zeros(len(presolve.values), np.int64)
    for _ in presolve.solutions(MOST_LISTED, PATIENCE):
        true += presolve.values > 0
    found = presolve.found
    presolve.abandon_search()
    return Shares(found, true.tolist(), np.arange(len(true))) if presolve.is_exhausted else None


def _shares_of(diagrams: Diagrams) -> Shares:
    if not diagrams.solvable or not (tally := Tally(diagrams)).value:
        return NO_SHARES
    plan = diagrams.plan
    literals, counts, loose = tally.marginals()
    numbers = [0, tally.value, loose, 0, *counts]
    if free := len(plan.free):
        numbers = [number << free for number in numbers]
        numbers[3] = numbers[1] // 2
    place = np.array([-1, 1, 0])[diagrams.values]
    place[plan.loose], place[plan.free] = 2, 3
    place[literals] = np.arange(4, len(numbers))
    return Shares(numbers[1], numbers, place)


def _by_literal(shares: Shares) -> NDArray[np.object_]:
    true = np.array(shares.numbers, object)[shares.place]
    return np.where(shares.place < 0, shares.total - true[-np.arange(len(true))], true)


def _by_listing(table: Table, query: Query) -> Shares:
    total, true = 0, np.zeros(2 * table.variables + 1, np.int64)
    for values in Search(table, query).assignments():
        total += 1
        true += values > 0
    return Shares(total, true.tolist(), np.arange(len(true)))
