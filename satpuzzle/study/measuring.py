"""The size of a CNF before and after the presolve, and what it costs each solver."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TypedDict

import numpy as np

from satpuzzle import reasoning
from satpuzzle.boards import Board
from satpuzzle.compiler.compiled import CNF
from satpuzzle.compiler.lower import lower
from satpuzzle.compiler.subjects import Subject, model_of
from satpuzzle.core import Budget, PuzzleError, Undecided
from satpuzzle.driver import Status, check, compile
from satpuzzle.driver.query import Query
from satpuzzle.driver.search import Search
from satpuzzle.formats.formula import checked
from satpuzzle.model import Model
from satpuzzle.rows.cardinality import Encoding
from satpuzzle.rows.literals import FALSE
from satpuzzle.rows.table import Table
from satpuzzle.sat.oracle import Oracle, solver_named


class Presolved(TypedDict):
    """The CNF that propagation and probing leave. It has no density when nothing is left."""

    presolved_variables: int | None
    presolved_clauses: int | None
    presolved_density: float | None


class Run(TypedDict):
    """One solver on the whole CNF. Times include loading the clauses, but not building them."""

    solver: str
    solvable: bool | None
    solve_seconds: float | None  # to the first solution, or the proof that there is none
    solve_conflicts: int | None
    status: str
    seconds: float | None  # on to a second solution, or the proof that there is none
    conflicts: int | None


class Graded(TypedDict):
    """The grade of what is unique. The level is `undecided` if time ran out."""

    level: str | None
    technique: str | None
    score: float | None


class Measurement(Presolved, Run, Graded):
    """One row of a study. Whatever the timeout cut short is None, and never the time spent."""

    kind: str
    variables: int
    clauses: int
    density: float
    horn_share: float
    binary_share: float
    cardinality: str
    cardinality_rows: int  # the counting rows that it wrote
    fallback_rows: int  # those that it cannot write, which got the default
    check_seconds: float | None  # `check` as users run it, with the encoder and the presolve


def measure(
    subject: Subject | CNF[Any] | Iterable[Iterable[int]],
    *,
    solvers: str | Iterable[str] = ("cadical", "glucose"),
    timeout: float | None = 10,
    grade: bool = True,
    cardinality: str | None = None,
) -> list[Measurement]:
    """Measure a grid board, a model, a formula or clauses: a DataFrame's row for each solver.

    Each solver gets the whole CNF, since the presolve would leave it nothing to do on most boards.
    `timeout` is for each run, for the presolve and for the grade, separately.
    """
    names = [solver_named(x).name for x in ([solvers] if isinstance(solvers, str) else solvers)]
    if not names:
        raise PuzzleError("name at least one solver")
    subject = subject.clauses if isinstance(subject, CNF) else subject
    board = subject if isinstance(subject, Board | Model) else checked(subject)
    table, whole = model_of(board).table(), compile(board, cardinality=cardinality).stats
    presolved = _presolved(table, Query(timeout, cardinality=cardinality))
    runs = [_run(table, name, timeout, cardinality) for name in names]
    verdicts = [check(board, timeout=timeout, solver=x, cardinality=cardinality) for x in names]
    statuses = {run["status"] for run in runs} | {verdict.status for verdict in verdicts}
    graded = _graded(board, statuses if grade else set(), timeout)
    return [
        {
            "kind": "model" if isinstance(board, Model) else board.kind,
            "variables": whole.variables,
            "clauses": whole.clauses,
            "density": whole.density,
            "horn_share": whole.horn_share,
            "binary_share": whole.binary_share,
            "cardinality": whole.cardinality,
            "cardinality_rows": whole.cardinality_rows,
            "fallback_rows": whole.fallback_rows,
            **presolved,
            **run,
            "check_seconds": None if verdict.status == Status.UNDECIDED else verdict.stats.seconds,
            **graded,
        }
        for run, verdict in zip(runs, verdicts, strict=True)
    ]


def _presolved(table: Table, query: Query) -> Presolved:
    variables = clauses = None
    with suppress(Undecided):
        values = Search(table, query).settle()
        if values is None:
            variables = clauses = 0
        else:
            encoding = Encoding(query.stats.cardinality)
            left = lower(table.simplified(values, propagated=True), query.budget, encoding)
            variables, clauses = len(np.unique(np.abs(left.literals))), len(left.sizes)
    return Presolved(
        presolved_variables=variables,
        presolved_clauses=clauses,
        presolved_density=clauses / variables if clauses and variables else None,
    )


def _run(table: Table, solver: str, timeout: float | None, cardinality: str | None) -> Run:
    with Oracle(1, solver, Budget()) as rehearsal:
        rehearsal.solve()  # so that starting the solver's process is not timed
    query = Query(timeout, solver, presolve=False, cardinality=cardinality)
    answer = np.flatnonzero(table.is_answer)
    solvable = None
    status = Status.UNDECIDED
    first: tuple[float | None, int | None] = None, None
    last = first
    with suppress(Undecided), Search(table, query).remainder() as remainder:
        clock = Budget()

        def effort() -> tuple[float, int | None]:
            return clock.spent, query.stats.conflicts if query.solver_can.counts_conflicts else None

        found = remainder.solve()
        solvable, first = found is not None, effort()
        if found is None:
            status, last = Status.UNSOLVABLE, first
        else:
            remainder.add([[FALSE, *(-answer * found[answer]).tolist()]])
            status = Status.UNIQUE if remainder.solve() is None else Status.MULTIPLE
            last = effort()
    return Run(
        solver=solver,
        solvable=solvable,
        solve_seconds=first[0],
        solve_conflicts=first[1],
        status=status.value,
        seconds=last[0],
        conflicts=last[1],
    )


def _graded(board: Subject, statuses: set[str], timeout: float | None) -> Graded:
    if Status.UNIQUE in statuses:
        with suppress(Undecided):
            found = reasoning.grade(board, timeout=timeout)
            return Graded(level=found.level, technique=found.technique, score=found.score)
    unknown = statuses & {Status.UNIQUE} or statuses == {Status.UNDECIDED}
    return Graded(level=Status.UNDECIDED.value if unknown else None, technique=None, score=None)
