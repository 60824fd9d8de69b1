"""Boards to order."""

from typing import Any

import numpy as np

from satpuzzle.boards import AnyBoard
from satpuzzle.core import Budget, PuzzleError, Undecided
from satpuzzle.design.aiming import Steering, checked_difficulty
from satpuzzle.design.custom import Custom
from satpuzzle.design.general import GeneralRecipe
from satpuzzle.design.recipe import Recipe, Size, Target
from satpuzzle.design.requests import recipe_for
from satpuzzle.design.seeds import seed_or_fresh

USUAL_TIMEOUT = 60.0
MOST_ATTEMPTS = 1_000_000


def generate(
    kind: str | type[AnyBoard],
    size: Size = None,
    grade: Target = None,
    seed: int | None = None,
    *,
    difficulty: str | None = None,
    symmetry: str | None = None,
    clues: int | range | tuple[int, int] | str | None = None,
    pattern: Any = None,
    timeout: float | None = USUAL_TIMEOUT,
    **options: Any,
) -> AnyBoard:
    """A fair board of exactly the grade, with its seed in `.seed`.

    `size` is n or (rows, columns). `grade` is a level, a rung of the puzzle's ladder or, for a
    move puzzle, the length of the shortest plan. `difficulty` is easy, medium, hard or expert.
    `symmetry` is none, rotational, quarter, mirror or diagonal; by default, the puzzle's custom.
    `clues` is a number or a range, and `pattern` a mask, rows of `#` and `.`, a name or digits.
    Raises `Undecided` rather than return less.
    """
    budget = Budget(timeout)
    asked = {"symmetry": symmetry, "clues": clues, "pattern": pattern}
    options |= {name: value for name, value in asked.items() if value is not None}
    recipe = recipe_for(kind, size, grade, options)
    word = checked_difficulty(difficulty)
    aim = Steering(recipe, word, options, size) if word else None
    seed = seed_or_fresh(seed)
    rng = np.random.default_rng(seed)
    custom, attempts = Custom(recipe, word, rng), 0
    try:
        while attempts < MOST_ATTEMPTS and not recipe.gives_up(timeout):
            budget.check()
            recipe = aim.tuned() if aim else recipe
            look, attempts = custom.look(recipe, attempts), attempts + 1
            recipe.budget, recipe.look = budget, aim.leaner(look) if aim else look
            board = recipe.attempt(rng, budget)
            board = board and _as_asked(board, recipe, budget)
            if aim and board and recipe.has_look(board, recipe.binding):
                board = aim.reached(board, look, rng, budget)
            if board and recipe.has_look(board, recipe.asked):
                vars(board)["seed"] = seed
                return board
            if aim and aim.is_hopeless:
                break
    except Undecided:
        if budget.left:
            raise
    wanted = "{}x{} {}".format(*recipe.shape, recipe.cls.kind)
    wanted += ("" if grade is None else f" of grade {grade}") + str(recipe.asked)
    wanted += f" that is {word}{aim}" if aim else ""
    advice = [] if budget.left else ["allow more time"]
    advice += ["try another size or grade"] + ["ask less of its look"] * (not recipe.asked.is_free)
    effort = f"{attempts:,} attempts and {budget.spent:.3g} s"
    raise Undecided(f"found no {wanted} in {effort}: {', or '.join(advice)}")


def _as_asked(board: AnyBoard, recipe: Recipe, budget: Budget) -> AnyBoard:
    """The board, in the class that was asked for. A recipe's own `attempt` is not trusted."""
    if type(board) is not recipe.cls and issubclass(recipe.cls, type(board)):
        fields = {name: vars(board)[name] for name in board.fields}
        board = recipe.cls(**fields).with_notes(board.notes)
    is_proved = type(recipe).attempt in (Recipe.attempt, GeneralRecipe.attempt)
    if not isinstance(board, recipe.cls) or not (is_proved or recipe.keeps_its_word(board, budget)):
        asked = "fair" + f" and of grade {recipe.grade}" * (recipe.grade is not None)
        raise PuzzleError(f"{type(recipe).__name__}.attempt made a board that is not {asked}")
    return board
