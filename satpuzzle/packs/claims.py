"""What a level says of itself, held against its board. Each function yields the problems.

Keys that are not known here are a game's own, at any depth, and no fault.
"""

import math
from collections.abc import Callable, Iterator
from itertools import islice, zip_longest
from typing import Any

import numpy as np

from satpuzzle.boards import AnyBoard, GridBoard, Key
from satpuzzle.compiler.subjects import model_of
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.design import look
from satpuzzle.design.requests import recipe_for
from satpuzzle.driver import Status, verify
from satpuzzle.packs import scale
from satpuzzle.packs.entries import rules_of, steps_of
from satpuzzle.packs.fairness import fair_answer
from satpuzzle.packs.orders import as_stored
from satpuzzle.packs.pack import Level, is_whole
from satpuzzle.packs.sequel import known_options
from satpuzzle.reasoning import grade

UNASKED = None, None, None  # the seed and the targets of a setter's own board


def malformed(level: Level) -> Iterator[str]:
    if not isinstance(level.text, str):
        yield "its text is not a string"
    if not (is_whole(level.seed) or (level.seed, level.target, level.target_difficulty) == UNASKED):
        yield f"its seed is not a whole number: {level.seed!r:.40}"
    if not (isinstance(level.options, dict | None) and isinstance(level.any_size, bool)):
        yield "its options must be an object, and any_size true or false"
    if level.rules is not None and not (isinstance(level.rules, str) and level.rules.strip()):
        yield "its rules are not text"
    if level.hints is not None and not _is_list(level.hints, _is_step):
        yield "each of its hints needs a sentence, two nudges, and a list of cells as its where"
    if (level.rules, level.hints) != (None, None) and not isinstance(level.worded_by, str):
        yield "it does not say which release worded it"
    parts = level.board, level.solution, level.grade, level.board_notes
    if not all(isinstance(part, dict) for part in parts):
        yield "its board, solution, grade and notes must be objects"
    elif not (
        all(isinstance(level.grade.get(key, 0), str | None) for key in ("level", "technique"))
        and _is_number(level.grade.get("score"))
        and isinstance(level.grade.get("measures", {}), dict)
    ):
        yield "its grade needs a level, a technique and a score, and any measures as an object"


def _is_list(value: Any, test: Callable[[Any], bool], length: int | None = None) -> bool:
    return isinstance(value, list) and length in (None, len(value)) and all(map(test, value))


def _is_step(step: Any) -> bool:
    return (
        isinstance(step, dict)
        and isinstance(step.get("sentence"), str)
        and _is_list(step.get("nudges"), lambda nudge: isinstance(nudge, str), 2)
        and _is_list(step.get("where"), lambda cell: _is_list(cell, _is_number, 2))
    )


def about_board(level: Level, board: AnyBoard, options: dict[str, Any]) -> Iterator[str]:
    if not _describes(level.board, board):
        yield "its board and its text differ"
    if level.size != list(board.shape):
        yield f"its size is {list(board.shape)}, not {level.size!r:.40}"
    for name, field in board.fields.items():
        asked, value = options.get(name), getattr(board, name)
        given = isinstance(field, Key) and asked is not None and value is not None
        if given and field.accept(asked, board.shape) != value:
            yield f"its {name} is {value!r}, but the pack's options say {asked!r}"
    if any(options.get(name) is not None for name in look.OPTIONS):
        recipe = recipe_for(type(board), board.shape, None, known_options(type(board), options))
        if not recipe.has_look(board, recipe.asked):
            yield f"it is not a board{recipe.asked}, as the pack's options say"


def _describes(stored: dict[str, Any], board: AnyBoard) -> bool:
    """A field that is not stored, having been added to the puzzle since, takes its default."""
    known = {name: stored[name] for name in board.fields if name in stored}
    try:
        return known == as_stored(board.to_json()) or type(board)(**known) == board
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
    best = fair_answer(board, budget)
    if not isinstance(board, GridBoard):
        if level.solution.get("cost") != best.cost:
            yield f"its shortest plan costs {best.cost}, not {level.solution.get('cost')}"
        achieved.append(best.cost)
        measured["measures"]["cost"] = best.cost
    if level.target not in [None, *achieved]:
        yield f"it is not of its target grade, {level.target}"
    if level.target_difficulty not in (None, stored.get("difficulty")):
        yield f"it is not of its target difficulty, {level.target_difficulty!s:.40}"
    if regrade:
        measured = as_stored(grade(board, timeout=budget.left).to_json())
    yield from islice(_differences(stored, measured), 1)  # the rest most often follow from it
    if level.hints is not None:
        check_steps = _about_marks if isinstance(board, GridBoard) else _about_moves
        yield from islice(check_steps(level.hints, board, best), 1)
    if level.worded_by == scale.release():  # another may have other words for the same thing
        yield from _about_words(level, board, budget)


def _about_marks(hints: list[dict[str, Any]], board: Any, answer: Any) -> Iterator[str]:
    """Every step must be true, and together they must fill in all that the board does not show."""
    layers = model_of(board).layers
    right: dict[Any, int] = {
        (name, *at): answer[name][at] for name in layers for at in np.ndindex(answer[name].shape)
    }
    left = {place for place in right if not layers[place[0]].shown[place[1:]]}
    for number, step in enumerate(hints, 1):
        for key, holds in ("sets", True), ("rules_out", False):
            if not _is_list(facts := step.get(key, 0), _is_fact):
                yield f"its hint {number} needs a list of [layer, row, column, value] as its {key}"
                return
            for *place, value in facts:
                if tuple(place) not in right or (right[tuple(place)] == value) != holds:
                    yield f"its hint {number} is wrong about {place}"
                if holds:
                    left.discard(tuple(place))
    if left:
        yield f"its hints never decide {list(min(left))}"


def _is_fact(fact: Any) -> bool:
    is_named = isinstance(fact, list) and len(fact) == 4 and isinstance(fact[0], str)
    return is_named and _is_list(fact[1:], _is_number)


def _about_moves(hints: list[dict[str, Any]], board: Any, best: Any) -> Iterator[str]:
    moves = [move for step in hints for move in board.listed(step)]
    for broken in verify(board, {"moves": moves, "cost": best.cost}):
        yield f"its hints are no shortest plan: {broken}"


def _about_words(level: Level, board: AnyBoard, budget: Budget) -> Iterator[str]:
    if level.rules is not None and level.rules != rules_of(board):
        yield "its rules are not those of its board"
    if level.hints is not None:
        steps: list[dict[str, Any]] = as_stored(steps_of(board, budget))
        pairs = zip_longest(level.hints, steps, fillvalue=dict[str, Any]())
        for number, (stored, step) in enumerate(pairs, 1):
            if not step or any(stored.get(key) != value for key, value in step.items()):
                yield f"its hint {number} is not that step of its solve"
                return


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
