"""How hard a board is: its level in the SAT hierarchy, its rung on a ladder, and its rating."""

import math
from collections.abc import Iterable
from functools import partial
from typing import Any, Unpack

import numpy as np

from satpuzzle.boards import AnyBoard, Board, GridBoard
from satpuzzle.compiler.shared_rules import presolved
from satpuzzle.compiler.subjects import Subject
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.core.verbs import verb
from satpuzzle.driver.queries import BY_SOLUTIONS_FOUND
from satpuzzle.driver.query import Query, Route
from satpuzzle.driver.search import find
from satpuzzle.model import Model, Solution
from satpuzzle.reasoning.effort import Effort, rounds_of
from satpuzzle.reasoning.grades import Grade, Rated
from satpuzzle.reasoning.ladder import Assessment, Evidence, Tiers
from satpuzzle.reasoning.levels import CHAINS, HORN, LEVELS, SEARCH, TRIALS, Reasoner
from satpuzzle.reasoning.rating import marks_of, rating_of
from satpuzzle.reasoning.upright import is_vouched_for, upright

GLANCE_PER_LITERAL = 10  # steps of search
MIDDLING_EFFORT = 5.0  # which scores halfway up its level


def rungs(board: AnyBoard | type[AnyBoard]) -> tuple[str, ...]:
    """The rungs of a puzzle's ladder, weakest first; empty if it has none."""
    return () if board.ladder is None else tuple(board.ladder.rungs)


@verb
def grade(
    board: Subject,
    *,
    without: Iterable[str] = (),
    **options: Unpack[Route],
) -> Grade:
    """The weakest level and the lowest rung that finish the board, a score, and a rating.

    `without` switches rungs off. `solver` and `presolve` only say how a board that needs search is
    shown to be unique, and never change the grade. The rating is worked out when it is first read,
    and has the `timeout` afresh.
    """
    allowed, query = _switched_on(board, without), Query(**options)
    query.refuse_narrowing("grades: a grade is that of the board as it is printed")
    if not isinstance(board, GridBoard):
        return _grade(board, allowed, query)
    graded = _grade(image := upright(board), allowed, query)
    if not is_vouched_for(board) and image != board and not _is_level(board, graded, query.budget):
        graded = _grade(image := board, allowed, query)
    return type(board).grading(image, graded, query.budget) if board.grading else graded


def _is_level(board: GridBoard, graded: Grade, budget: Budget) -> bool:
    """Whether a board is unique and of an image's level: its rules may not really turn with it."""
    height = LEVELS.index(graded.level)
    if graded.status != "unique" or not within(board, graded.level, timeout=budget.left):
        return False
    return height == 0 or not within(board, LEVELS[height - 1], timeout=budget.left)


def within(
    board: AnyBoard, name: str, *, without: Iterable[str] = (), timeout: float | None = None
) -> bool:
    """Whether a level or a rung, with those below it, finishes the board, which is then unique."""
    query, allowed = Query(timeout, None, True), _switched_on(board, without)
    query.budget.check()
    if name == SEARCH:
        return len(list(find(board, 2, query))) == 1
    if isinstance(board, GridBoard) and not board.is_encoded_evenly:
        board = upright(board)
    if name in LEVELS:
        _, reasoner = presolved(board, query.budget, Reasoner)
        if name != HORN and reasoner.stalled:
            # A second solution is usually quicker to find than the end of fruitless refutations.
            if 2 in reasoner.solutions(2, GLANCE_PER_LITERAL * len(reasoner.table.literals)):
                return False
            reasoner.abandon_search()
            reasoner.exhaust(name)
        return reasoner.finished(query)
    ladder = rungs(board)
    if name not in ladder:
        choices = ", ".join([*LEVELS, *ladder])
        raise PuzzleError(f"unknown level or rung {name!r}: choose from {choices}")
    allowed = tuple(rung for rung in ladder[: ladder.index(name) + 1] if rung in allowed)
    if isinstance(board.ladder, Tiers):
        return _grade(board, allowed, query).technique is not None
    return bool(board.ladder.finishes(board, allowed, query.budget))


def _switched_on(board: Subject, without: Iterable[str]) -> tuple[str, ...]:
    if not isinstance(board, Board):
        return ()  # a model or a formula has no ladder, and the query refuses anything else
    ladder, dropped = rungs(board), [without] if isinstance(without, str) else list(without)
    for name in dropped:
        if name not in ladder:
            known = f"its rungs are {', '.join(ladder)}" if ladder else "it has no ladder"
            raise PuzzleError(f"{board.kind} has no rung {name!r}: {known}")
    return tuple(rung for rung in ladder if rung not in dropped)


def _grade(board: Subject, allowed: tuple[str, ...], query: Query) -> Grade:
    model = query.model(board)
    reasoner = Reasoner(model.table(), query.budget)
    found = None
    if reasoner.stalled:
        # Asking first spares an ambiguous board the long climb to nowhere.
        found = list(find(board, 2, query))
    elif not reasoner.finished(query):
        found = []
    if found is not None and len(found) != 1:
        return Grade(SEARCH, None, float(len(LEVELS)), {}, BY_SOLUTIONS_FOUND[len(found)])
    level, effort, measures = _climb(reasoner)
    assessment, solution = Assessment(None), found[0] if found else None
    if isinstance(board, Board) and board.ladder is not None:
        solution = model.solution(reasoner.values) if solution is None else solution
        evidence = Evidence(solution, level, effort)
        assessment = board.ladder.assess(board, evidence, allowed, query.budget)
    technique = assessment.technique
    if isinstance(board, Board) and technique is not None and technique not in allowed:
        above = rungs(board)[rungs(board).index(technique) :]
        technique = next((rung for rung in above if rung in allowed), None)
    effort = effort if assessment.score is None else float(assessment.score)
    fraction = min(round(effort / (effort + MIDDLING_EFFORT), 6), 1 - 1e-6)
    score = round(LEVELS.index(level) + fraction, 6)
    graded = Grade(level, technique, score, {**measures, **assessment.measures})
    if not isinstance(board, GridBoard):
        return graded
    timeout = query.budget.timeout
    return graded.rated_by(partial(_rated, board, solution, assessment.weight, timeout))


def _rated(board: GridBoard, solution: Solution | None, technique: float, timeout: float) -> Rated:
    query = Query(timeout)
    board.as_played(model := Model(board, query.budget))
    solution = next(iter(find(board, 1, query))) if solution is None else solution
    effort = Effort.of(rounds_of(model, solution), math.prod(board.shape))
    effort = effort._replace(technique=technique + board.trial_weight * bool(effort.trials))
    return Rated(rating_of(effort, marks_of(board)), effort)


def _climb(reasoner: Reasoner) -> tuple[str, float, dict[str, Any]]:
    """The level of a unique board, the effort within it, and the measures behind that."""
    answers = max(1, int(np.count_nonzero(reasoner.table.is_answer)))
    if not reasoner.stalled:
        waves = reasoner.waves()
        return HORN, math.log2(1 + waves), {"waves": waves}
    for level in CHAINS, TRIALS:
        before = reasoner.refuted
        longest = reasoner.exhaust_gently(level)
        refuted = reasoner.refuted - before
        if not reasoner.stalled:
            effort = math.log2(1 + longest) + math.log2(1 + refuted) / 2
            return level, effort, {"refutations": refuted, "longest_refutation": longest}
    left = len(reasoner.undecided())
    return SEARCH, math.log2(1 + left), {"open_variables": left, "open_share": left / answers}
