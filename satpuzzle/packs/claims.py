"""What a level says of itself, held against its board. Each function yields the problems.

Keys that are not known here are a game's own, at any depth, and no fault.
"""

import json
import math
from collections.abc import Iterator
from itertools import islice
from typing import Any

from satpuzzle.boards import AnyBoard, GridBoard, Key
from satpuzzle.compiler.subjects import model_of
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.driver import Status, check, solve, verify
from satpuzzle.packs.pack import Level, is_whole
from satpuzzle.reasoning import grade


def malformed(level: Level) -> Iterator[str]:
    if not isinstance(level.text, str):
        yield "its text is not a string"
    if not is_whole(level.seed):
        yield f"its seed is not a whole number: {level.seed!r:.40}"
    parts = level.board, level.solution, level.grade, level.board_notes
    if not all(isinstance(part, dict) for part in parts):
        yield "its board, solution, grade and notes must be objects"
    elif not (
        all(isinstance(level.grade.get(key, 0), str | None) for key in ("level", "technique"))
        and _is_number(level.grade.get("score"))
        and isinstance(level.grade.get("measures", {}), dict)
    ):
        yield "its grade needs a level, a technique and a score, and any measures as an object"


def about_board(level: Level, board: AnyBoard, options: dict[str, Any]) -> Iterator[str]:
    if not _describes(level.board, board):
        yield "its board and its text differ"
    if level.size is not None and level.size != list(board.shape):
        yield f"its size is {list(board.shape)}, not {level.size!r:.40}"
    for name, field in board.fields.items():
        asked, value = options.get(name), getattr(board, name)
        given = isinstance(field, Key) and asked is not None and value is not None
        if given and field.accept(asked, board.shape) != value:
            yield f"its {name} is {value!r}, but the pack's options say {asked!r}"


def _describes(stored: dict[str, Any], board: AnyBoard) -> bool:
    """A field that is not stored, having been added to the puzzle since, takes its default."""
    known = {name: stored[name] for name in board.fields if name in stored}
    try:
        return known == _as_stored(board.to_json()) or type(board)(**known) == board
    except PuzzleError:
        return False


def about_play(level: Level, board: AnyBoard, regrade: bool, budget: Budget) -> Iterator[str]:
    answer = level.solution
    if isinstance(board, GridBoard):
        names = "grid", *model_of(board, budget).layers
        answer = {name: answer[name] for name in names if name in answer}
    for broken in verify(board, answer)[:1]:
        yield f"its solution is wrong: {broken}"
    stored = level.grade
    achieved = [stored["level"], stored["technique"]]
    measured: dict[str, Any] = {"status": Status.UNIQUE.value, "measures": {}}  # on any scale
    if isinstance(board, GridBoard):
        if (verdict := check(board, timeout=budget.left)).status != Status.UNIQUE:
            yield str(verdict)
            return
    elif (plan := solve(board, timeout=budget.left)) is None:
        yield "unsolvable"
        return
    else:
        if level.solution.get("cost") != plan.cost:
            yield f"its shortest plan costs {plan.cost}, not {level.solution.get('cost')}"
        achieved.append(plan.cost)
        measured["measures"]["cost"] = plan.cost
    if level.target not in [None, *achieved]:
        yield f"it is not of its target grade, {level.target}"
    if level.target_difficulty not in (None, stored.get("difficulty")):
        yield f"it is not of its target difficulty, {level.target_difficulty!s:.40}"
    if regrade:
        measured = _as_stored(grade(board, timeout=budget.left).to_json())
    yield from islice(_differences(stored, measured), 1)  # the rest most often follow from it


def _differences(stored: dict[str, Any], measured: dict[str, Any]) -> Iterator[str]:
    for key, value in measured.items():
        claimed = stored.get(key, value)
        if isinstance(claimed, dict) and isinstance(value, dict):
            yield from _differences(claimed, value)
        elif claimed != value and not (
            _is_number(claimed) and _is_number(value) and math.isclose(claimed, value, abs_tol=1e-6)
        ):
            yield f"its grade's {key} is {value!r}, not {claimed!r:.40}"


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300


def _as_stored(value: Any) -> Any:
    return json.loads(json.dumps(value))
