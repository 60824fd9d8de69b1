"""What a board looks like where the request does not say: as the puzzle's published ones do."""

import math

from satpuzzle.design.draft import Rng
from satpuzzle.design.look import Look
from satpuzzle.design.recipe import Recipe
from satpuzzle.reasoning import DIFFICULTIES, LEVELS, rungs

EASE = 1.0, 0.45, 0.15, 0.0  # by difficulty, as a share of the recipe's generosity
# Attempts in vain, after which the custom is given up. A count of clues, or a need for search, may
# hardly ever go with it.
SHORT_PATIENCE, PATIENCE = 30, 600
# Cells, and a share of such boards: so few are symmetric that a pack could run out of them.
SMALL, PLAIN_IF_SMALL = 25, 0.1


class Custom:
    """One request's. Its symmetry is drawn once, or the easiest to make would win too often."""

    def __init__(self, recipe: Recipe, difficulty: str | None, rng: Rng) -> None:
        asked = recipe.asked
        self.ease, self.symmetry = _ease(recipe, difficulty), asked.symmetry
        is_open = asked.symmetry is None and asked.pattern is None
        if usual := [name for name in recipe.usual_symmetries if is_open and recipe.can_have(name)]:
            self.symmetry = usual[rng.integers(len(usual))]
            if math.prod(recipe.shape) <= SMALL and rng.random() < PLAIN_IF_SMALL:
                self.symmetry = None

    def look(self, recipe: Recipe, attempts: int) -> Look:
        """For the next attempt, after so many."""
        asked = recipe.asked
        if attempts >= (SHORT_PATIENCE if asked.clues or recipe.grade == LEVELS[-1] else PATIENCE):
            return asked
        return asked._replace(symmetry=self.symmetry, ease=self.ease * recipe.generosity)


def _ease(recipe: Recipe, difficulty: str | None) -> float:
    """A level stands for a difficulty, and a ladder's rungs are spread over them all."""
    if difficulty:
        return EASE[DIFFICULTIES.index(difficulty)]
    if not isinstance(recipe.grade, str):
        return 0.0
    scale = LEVELS if recipe.grade in LEVELS else rungs(recipe.cls)
    return EASE[len(EASE) * scale.index(recipe.grade) // len(scale)]
