"""Steering a recipe to a difficulty.

Each attempt sets the recipe's one dial, its ceiling or the length of its plan, by the last board's
miss. A grid that misses is then changed a little at a time, towards the ratings wanted. Where
no size was asked for and the usual one keeps missing, the size changes too.
"""

import functools
import math
from contextlib import suppress
from typing import Any

from satpuzzle.boards import AnyBoard, GridBoard
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.design.climber import climb_with
from satpuzzle.design.draft import Rng
from satpuzzle.design.look import OPTIONS, Look
from satpuzzle.design.recipe import Recipe, Size
from satpuzzle.design.requests import recipe_for
from satpuzzle.driver import solve
from satpuzzle.reasoning import DIFFICULTIES, LEVELS, grade
from satpuzzle.reasoning.rating import STARTS

FIRST_CEILINGS = 0, 1, 2, 2  # places in LEVELS
FIRST_LENGTHS = 4, 10, 16, 24
MOST_FAILURES = 8  # attempts in a row that make no board, before the ceiling is moved
MOST_BRACKETED = 200  # attempts between the rungs that a recipe names, which may not suit a look
MOST_MISSES, SMALLEST = 8, 5  # boards that miss one way, before a size left open changes; a side
ENOUGH_TO_TELL, NEAR = 500, 0.75  # boards, and points of rating
STEPS = 12  # of a climb, which goes on for as long as each so many bring it nearer
SHARE = 0.95  # of the distance left, that they must get within


def checked_difficulty(difficulty: object) -> str | None:
    if difficulty is not None and str(difficulty).lower() not in DIFFICULTIES:
        choices = ", ".join(DIFFICULTIES)
        raise PuzzleError(f"unknown difficulty {difficulty!r:.40}: choose from {choices}")
    return None if difficulty is None else str(difficulty).lower()


class Steering:
    """One request for a difficulty. With a grade as well, boards are only sifted."""

    def __init__(
        self, recipe: Recipe, difficulty: str, options: dict[str, Any], size: Size
    ) -> None:
        self.recipe, self.options, self.is_free = recipe, options, recipe.grade is None
        self.is_grid, rank = issubclass(recipe.cls, GridBoard), DIFFICULTIES.index(difficulty)
        self.low, self.high = [-math.inf, *STARTS, math.inf][rank : rank + 2]
        self.dial = (FIRST_CEILINGS if self.is_grid else FIRST_LENGTHS)[rank]
        can_tweak = recipe.can_reopen or type(recipe).tweak is not Recipe.tweak
        # Spare clues make a board easier, so a harder one gets them once it has its rating.
        self._fills_last = rank > 0 and recipe.can_reopen and self.is_grid
        # A tweak knows nothing of options, and might spoil what they ask for.
        has_options = bool(options.keys() - (OPTIONS - recipe.options().keys()))
        self.may_climb = can_tweak and self.is_grid and self.is_free and not has_options
        self.ratings: list[float] = []  # of all the boards that were made
        is_sized = size is not None or recipe.keeps_usual_size or recipe.asked.sets_size
        self._may_resize = self.is_free and not is_sized
        self._failures = self._overshoot = self._attempts = 0
        self._bracket = recipe.brackets.get(difficulty)

    def tuned(self) -> Recipe:
        """The recipe for the next attempt."""
        self._failures, self._attempts = self._failures + 1, self._attempts + 1
        self.recipe.floor = None
        if self.is_free and self._bracket and self._attempts <= MOST_BRACKETED:
            self.recipe.floor, self.recipe.usual_ceiling = self._bracket
        elif self.is_free and self.is_grid:
            if self._may_resize and abs(self._overshoot) >= MOST_MISSES:
                self._resize(1 if self._overshoot > 0 else -1)
            if self._failures % MOST_FAILURES == 0:  # there may be no board under this ceiling
                self.dial += 1 if self.dial < FIRST_CEILINGS[-1] else -1
            self.recipe.usual_ceiling = LEVELS[self.dial]
        elif self.is_free:
            self.dial = max(1, self.dial - (self._failures > 1))
            while self.dial:
                with suppress(PuzzleError):  # so long a plan cannot be had
                    return recipe_for(self.recipe.cls, self.recipe.shape, self.dial, self.options)
                self.dial -= 1
        return self.recipe

    def _resize(self, way: int) -> None:
        """To the next size that way that the recipe takes, if there is one near."""
        self._overshoot, (rows, columns) = 0, self.recipe.shape
        for step in range(1, 4) if min(rows, columns) + way >= SMALLEST else ():
            with suppress(PuzzleError):
                shape = rows + way * step, columns + way * step
                self.recipe = recipe_for(self.recipe.cls, shape, None, self.options)
                return

    def leaner(self, look: Look) -> Look:
        """What an attempt should aim at, for the board to end with this look."""
        if not self._fills_last:
            return look
        return look._replace(clues=look.clues and range(look.clues.stop), ease=0)

    def reached(self, board: AnyBoard, look: Look, rng: Rng, budget: Budget) -> AnyBoard | None:
        """A fair board, or one near it, if that has the difficulty."""

        @functools.cache
        def miss(board: AnyBoard) -> float:
            """Negative if it is too easy."""
            self.ratings.append(rating := grade(board, timeout=budget.left).rating or 0.0)
            if self.low <= rating < self.high:
                return 0.0
            return rating - self.low if rating < self.low else rating - self.high + 1e-6

        missed, distance, self._failures = miss(board), math.inf, 0
        way = (missed < 0) - (missed > 0)
        if self.is_grid:
            self.dial = min(max(self.dial + way, 0), len(LEVELS) - 1)
            self._overshoot += way
        else:
            self.dial = max(1, self.dial + way * (1 + self.dial // 5))
        while missed and self.may_climb and abs(missed) < distance:
            distance, seed = SHARE * abs(missed), int(rng.integers(2**31))
            best = climb_with(self.recipe, board, miss, 0, STEPS, seed, budget)
            board, missed = best.board, best.value
            budget.check()
        if missed or not (self._fills_last and (look.clues or look.ease)):
            return None if missed else board

        if isinstance(board, GridBoard) and not self.recipe.hard_enough(board, budget):
            self.recipe.floor = None  # a climb has led out of the bracket

        def is_good(fuller: GridBoard) -> bool:
            return self.recipe.keeps_its_word(fuller, budget) and not miss(fuller)

        draft = self.recipe.reopen(board, solve(board, timeout=budget.left)).styled(look)
        return draft.dressed(is_good, rng).board if draft else None

    @property
    def is_hopeless(self) -> bool:
        """Whether many boards have been made, and none has come near."""
        if len(self.ratings) < ENOUGH_TO_TELL:
            return False
        lowest, highest = min(self.ratings), max(self.ratings)
        return highest < self.low - NEAR or lowest > self.high + NEAR

    def __str__(self) -> str:
        if not self.ratings:
            return ""
        return f" (ratings ran from {min(self.ratings):.1f} to {max(self.ratings):.1f})"
