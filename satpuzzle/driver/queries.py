"""Is there a solution, is it the only one, what are they all, and what are the clauses?"""

import os
from collections.abc import Iterator
from typing import Any, TypeAlias, Unpack

from satpuzzle.boards.board import Answer, Board
from satpuzzle.compiler.compiled import CNF
from satpuzzle.compiler.kernels.memory import FOREVER
from satpuzzle.compiler.subjects import Formula
from satpuzzle.core import Undecided
from satpuzzle.core.verbs import verb
from satpuzzle.driver.certificate import certified
from satpuzzle.driver.query import Options, Query
from satpuzzle.driver.results import Status, Verdict
from satpuzzle.driver.search import find
from satpuzzle.model import Model

Asked: TypeAlias = Board[Answer] | Model | Formula

BY_SOLUTIONS_FOUND = (Status.UNSOLVABLE, Status.UNIQUE, Status.MULTIPLE)


@verb
def solve(board: Asked[Answer], **options: Unpack[Options]) -> Answer | None:
    """A solution, or None if there is none. Raises `Undecided` if time runs out.

    For a model with an objective, it is a proved optimum.
    """
    found: list[Any] = list(find(board, 1, Query(**options)))
    return found[0] if found else None


@verb
def check(
    board: Asked[Answer],
    *,
    certificate: str | os.PathLike[str] | None = None,
    **options: Unpack[Options],
) -> Verdict[Answer]:
    """Whether the board has no solution, exactly one, or several.

    `certificate` is a folder for the CNF and a DRAT proof, with which others can confirm it.
    """
    query = Query(**options)
    answers = find(board, 2, query) if certificate is None else certified(board, query, certificate)
    return verdict_on(board, answers, query)


def verdict_on(board: Any, answers: Iterator[Any], query: Query) -> Verdict[Any]:
    """Run a lazy search for up to two answers, keeping what it finds if time runs out."""
    found: list[Any] = []
    try:
        found.extend(answers)
        status = BY_SOLUTIONS_FOUND[len(found)]
    except Undecided:
        status = Status.UNDECIDED
    query.stats.seconds = query.budget.spent
    return Verdict(status, tuple(found), query.stats, board if isinstance(board, Board) else None)


@verb
def solutions(board: Asked[Answer], **options: Unpack[Options]) -> Iterator[Answer]:
    """Every solution once, lazily. Raises `Undecided` at `timeout` seconds after this call."""
    found: Iterator[Any] = find(board, FOREVER, Query(**options))
    return found


@verb
def compile(board: Asked[Answer], **options: Unpack[Options]) -> CNF[Answer]:
    """The whole CNF, with nothing presolved. `assume` adds unit clauses, and `on` projects it."""
    query = Query(**options)
    model = query.model(board)
    compiled: CNF[Any] = CNF(model, model.solution, query.stats.cardinality, query.budget)
    return compiled
