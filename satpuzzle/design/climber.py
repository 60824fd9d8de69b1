"""Hill climbing: a small change, a new measurement, and the change kept if it is no worse."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from satpuzzle.boards import AnyBoard, GridBoard
from satpuzzle.core import BoardError, Budget, PuzzleError, Undecided
from satpuzzle.design.draft import Rng
from satpuzzle.design.recipe import Recipe
from satpuzzle.design.requests import checked_look, recipe_class
from satpuzzle.design.seeds import seed_or_fresh
from satpuzzle.driver import Status, check, solve
from satpuzzle.reasoning import grade


class Climb(NamedTuple):
    """The best board that a climb met. It is fair, whether or not it is on target."""

    board: Any
    value: float
    start_value: float
    history: tuple[float, ...]  # the best value after each step
    seed: int
    finished: bool  # False if time ran out before the steps did


class _Position(NamedTuple):
    distance: float
    value: float
    board: AnyBoard
    answer: Any


def climb(
    board: AnyBoard,
    objective: Callable[[Any], float] | None = None,
    *,
    target: float | None = None,
    steps: int = 200,
    restarts: int = 0,
    best_of: int = 1,
    seed: int | None = None,
    symmetry: str | None = None,
    clues: int | range | tuple[int, int] | str | None = None,
    pattern: Any = None,
    timeout: float | None = None,
) -> Climb:
    """Move a board's objective (by default its grade's score) to `target`, or as high as it goes.

    Each step tries `best_of` small changes. After `steps` steps, each restart begins again from
    `board`. Grid boards stay unique throughout, and move puzzles solvable. A `symmetry`, `clues`
    or `pattern` that is named, which the board must have, is kept too.
    """
    if min(steps, restarts, best_of - 1) < 0:
        raise PuzzleError("steps and restarts must be 0 or more, and best_of 1 or more")
    budget, seed = Budget(timeout), seed_or_fresh(seed)
    shape, cls = board.shape, type(board)
    recipe = recipe_class(cls)(cls, shape, None)
    recipe.asked = recipe.look = checked_look(recipe, True, symmetry, clues, pattern)
    if not recipe.has_look(board, recipe.look):
        raise PuzzleError(f"a climb can only keep a look, and this is not a board{recipe.look}")
    return climb_with(recipe, board, objective, target, steps, seed, budget, restarts, best_of)


def climb_with(
    recipe: Recipe,
    board: AnyBoard,
    objective: Callable[[Any], float] | None,
    target: float | None,
    steps: int,
    seed: int,
    budget: Budget,
    restarts: int = 0,
    best_of: int = 1,
) -> Climb:
    """The same, by a recipe's tweaks, and among the boards that have its look."""
    rng, recipe.budget = np.random.default_rng(seed), budget
    look = recipe.look if recipe.has_look(board, recipe.look) else recipe.binding

    def measure(board: AnyBoard) -> _Position | None:
        if (answer := _fair_answer(board, budget)) is None:
            return None
        value = float(objective(board) if objective else grade(board, timeout=budget.left).score)
        return _Position(-value if target is None else abs(value - target), value, board, answer)

    def neighbour(position: _Position, rng: Rng) -> _Position | None:
        try:
            changed = recipe.tweak(position.board, position.answer, rng)
        except BoardError:
            return None
        return measure(changed) if changed and recipe.has_look(changed, look) else None

    if (start := measure(board)) is None:
        raise PuzzleError("a climb starts from a fair board: unique or, with moves, solvable")
    best, history, finished = start, list[float](), True
    try:
        for step in range(steps * (restarts + 1)):
            if best.distance == 0 and target is not None:
                break
            if step % steps == 0:
                current = start
            budget.check()
            tried = filter(None, (neighbour(current, rng) for _ in range(best_of)))
            # Listed last, the current board loses ties, so that the climb can cross a plateau.
            current = min([*tried, current], key=lambda position: position.distance)
            best = current if current.distance < best.distance else best
            history.append(best.value)
    except Undecided:
        if budget.left:
            raise
        finished = False
    return Climb(best.board, best.value, start.value, tuple(history), seed, finished)


def _fair_answer(board: AnyBoard, budget: Budget) -> Any:
    if not isinstance(board, GridBoard):
        return solve(board, timeout=budget.left)
    verdict = check(board, timeout=budget.left)
    if verdict.status == Status.UNDECIDED:
        raise Undecided("out of time before the board was checked")
    return verdict.solutions[0] if verdict.status == Status.UNIQUE else None
