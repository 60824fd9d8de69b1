"""The recipe for a puzzle that has none.

Draw an answer from its sketch, and show every clue. While that is not enough, anneal the answer and
the structure on the number of cells left open. Then hide the clues that can be spared.
"""

from __future__ import annotations

import math
from functools import partial
from typing import Any

from satpuzzle.boards import AnyBoard, GridBoard, Key, Regions, board_class
from satpuzzle.boards.layouts import Layout
from satpuzzle.core import BoardError, Budget, PuzzleError
from satpuzzle.design import tweaks
from satpuzzle.design.annealing import Annealer, State, with_own
from satpuzzle.design.draft import Rng
from satpuzzle.design.hiding import HidingDraft, thinned
from satpuzzle.design.paving import paved
from satpuzzle.design.planting import Bed, Seedling
from satpuzzle.design.recipe import Recipe, Size, Target, checked_recipe
from satpuzzle.design.sketch import Hiding
from satpuzzle.formats.text import holds
from satpuzzle.reasoning import LEVELS, grade, within
from satpuzzle.reasoning.levels import CHAINS, HORN, TRIALS

STEPS_PER_SECOND, STEPS_PER_CELL_SECOND = 60, 3  # of the time allowed: a small part of what fits
# With no grade asked for, a large board keeps the clues for a level that is quicker to test.
LARGEST_THINNED, CELL_IN_VARIABLES = {TRIALS: 4000, CHAINS: 6000, HORN: math.inf}, 5
FRUITLESS_THINNINGS = 8  # of one board, before it is given up as too easy


class GeneralRecipe(Recipe):
    sizes = range(1, 51)
    _steps = 0  # boards that have been tried

    def default_shape(self) -> tuple[int, int]:
        return self._grid_class.usual_size

    @property
    def _grid_class(self) -> type[GridBoard]:
        assert issubclass(self.cls, GridBoard)
        return self.cls

    def options(self) -> dict[str, Any]:
        return {n: f.default for n, f in self.cls.fields.items() if isinstance(f, Key)}

    def configure(self, **keys: Any) -> None:
        keys = {**self._grid_class.usual_keys(self.shape), **keys}
        self.keys = {name: self.cls.fields[name].accept(v, None) for name, v in keys.items()}

    def gives_up(self, timeout: float | None) -> bool:
        rate = STEPS_PER_SECOND + STEPS_PER_CELL_SECOND * math.prod(self.shape)
        return timeout is not None and self._steps > rate * max(timeout, 60)

    def attempt(self, rng: Rng, budget: Budget) -> AnyBoard | None:
        self._steps += 10 + math.prod(self.shape) // 2
        if not (sown := self._sown(rng, budget)):
            return None
        ceiling = self.usual_ceiling if self.grade is None else str(self.grade)
        hidings = sown[0].hidings(sown[1])
        level = ceiling if ceiling in LEVELS else self.usual_ceiling
        annealer = Annealer(level, is_exact=self.grade in LEVELS and not hidings)
        state = annealer.annealed(*sown)
        self._steps += annealer.steps
        if not state or not within(state.board, ceiling, timeout=budget.left):
            return None
        if self.grade is None:
            size = state.bed.model.variables + CELL_IN_VARIABLES * math.prod(self.shape)
            usual = next(level for level, most in LARGEST_THINNED.items() if size <= most)
            usual = min(usual, ceiling, key=LEVELS.index)
            ceiling = usual if within(state.board, usual, timeout=budget.left) else ceiling
        return self._hardened(state, hidings, ceiling)

    def _hardened(self, state: State, hidings: list[Hiding], ceiling: str) -> GridBoard | None:
        """Thinned; and while that is too easy, given a few clues back and thinned again."""
        rng, budget, answer = state.bed.rng, state.bed.budget, state.bed.drawn(state.seedling)
        is_hard = partial(self.hard_enough, budget=budget)
        board, best, best_score, fruitless = state.board, state.board, -1.0, 0
        while fruitless < FRUITLESS_THINNINGS:
            if is_hard(board := thinned(board, answer, hidings, ceiling, is_hard, rng, budget)):
                return board
            if not hidings:
                break
            score = grade(board, timeout=budget.left).score
            fruitless = 0 if score > best_score else fruitless + 1
            best, best_score = (board, score) if score >= best_score else (best, best_score)
            draft = HidingDraft(state.board, answer, hidings, best)
            for _ in range(2 + draft.shown.sum() // 6):
                draft = draft.eased(rng) or draft
            board, self._steps = draft.board, self._steps + int(draft.shown.sum())
        return None

    def _sown(self, rng: Rng, budget: Budget) -> tuple[Bed, Seedling] | None:
        cls = self._grid_class
        layouts = (field for field in cls.fields.values() if isinstance(field, Layout))
        try:
            empty = cls(
                **{each.name: each.planted(self.shape, rng) for each in layouts}, **self.keys
            )
        except BoardError as error:
            raise PuzzleError(f"an empty {cls.kind} cannot be made: {error}") from None
        for field in cls.fields.values():
            if isinstance(field, Regions) and field.holes:
                return paved(empty, field, rng, budget)
        bed = Bed(empty, rng, budget, None if self.grade is None else str(self.grade))
        if not (bed.shows_anything or with_own(cls, "nudged")):
            advice = "nothing says what its clues show of an answer, so write its `shows`"
            raise PuzzleError(f"{cls.kind} cannot be generated: {advice}, or a recipe")
        seedling = bed.sow()
        asked = "a {}x{} {}".format(*self.shape, cls.kind)
        if seedling is None and bed.reader:
            raise PuzzleError(f"{asked} cannot be generated: no answer fits in it")
        if seedling is None and not with_own(cls, "planted"):
            raise PuzzleError(f"{asked} with no clues has no solution, so there is none to plant")
        return seedling and (bed, seedling)

    def tweak(self, board: Any, answer: Any, rng: Rng) -> AnyBoard | None:
        """Show or hide a clue; or, where none can be, change the structure a little."""
        bed = Bed(board, rng, Budget())
        sown = tweaks.replanted(board, answer, bed)
        if hidings := sown[0].hidings(sown[1]) if sown else bed.model.hidings:
            return self.retouched(tweaks.reopened(board, answer, hidings, rng), rng)
        return sown and tweaks.restructured(board, *sown)


def recipe_class(cls: type[AnyBoard]) -> type[Recipe]:
    if cls.recipe is None and not (issubclass(cls, GridBoard) and holds(cls)):
        raise PuzzleError(f"{cls.kind} has no recipe, so it cannot be generated")
    found: type[Recipe] = cls.recipe or GeneralRecipe
    return found


def recipe_for(
    kind: str | type[AnyBoard], size: Size, grade: Target, options: dict[str, Any]
) -> Recipe:
    """The puzzle's recipe for a request, or a refusal that says what is wrong with it."""
    cls = board_class(kind)
    return checked_recipe(recipe_class(cls), cls, size, grade, options)
