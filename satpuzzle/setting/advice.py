"""Which clues to add."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from satpuzzle.boards import AnyBoard
from satpuzzle.core import PuzzleError
from satpuzzle.setting.intent import intended
from satpuzzle.setting.mending import measured, mended
from satpuzzle.setting.options import Chooser, Effort, Option
from satpuzzle.setting.results import Suggestion, Suggestions
from satpuzzle.setting.revision import Revision
from satpuzzle.setting.survey import Survey
from satpuzzle.setting.trial import Inquiry, Trial

MOST_SURVEYED = 64
SPARES = 4  # more are measured than are wanted, since the ranking is only an estimate
TRIALS = 200
MOST_WORK = 100_000_000  # steps of search, after which no more are measured


def suggest(
    board: AnyBoard,
    answer: Any = None,
    *,
    exact: bool = True,
    limit: int = 8,
    timeout: float | None = None,
    solver: str | None = None,
) -> Suggestions:
    """Up to `limit` clues to add, best first, each with the cells that it would leave open.

    Where no clue helps, they are small changes instead. With an `answer`, each keeps that solution;
    or stays near it, if not `exact`. The list is empty for a unique board. Raises `Unsolvable` if
    the board has no solution, and `Undecided` if time runs out.
    """
    if limit < 1:
        raise PuzzleError(f"limit must be 1 or more, not {limit}")
    trial = Trial.opening(board, Inquiry(timeout, solver))
    first, hold = intended(trial, answer, exact)
    if len(trial.two) == 1:
        return Suggestions([], trial.board, ())
    survey = Survey(Revision.of(trial.board, first), trial, [first], MOST_SURVEYED, hold)
    chooser = Chooser(Effort(4 * limit, max(TRIALS, 4 * limit)), trial.query)
    open_cells = trial.open_cells(survey.answers)

    def best(options: list[Option]) -> list[Suggestion]:
        found, end = list[Suggestion](), trial.query.work + MOST_WORK
        different = {frozenset(each.revision.edit.items()): each for each in options}
        for option in (each for each in different.values() if not each.is_idle):
            each = measured(option.revision, option.trial, option.answers)
            found += [each] * (len(each.open_cells) <= len(open_cells))
            if len(found) == limit + SPARES or (found and trial.query.work > end):
                break
        return sorted(found, key=lambda each: len(each.open_cells))

    found = best(chooser.additions(survey)) or best(chooser.changes(survey, is_thorough=True))
    if not found:  # no one step helps, but several together may
        with suppress(PuzzleError):
            found = [measured(*mended(trial, first, hold), [])]
    return Suggestions(found[:limit], trial.board, open_cells)
