"""The recipe for a puzzle that has none.

Draw an answer from its sketch, and show every clue. While that is not enough, anneal the answer and
the structure on the number of cells left open. Then hide the clues that can be spared.
"""

from __future__ import annotations

import math
from contextlib import suppress
from typing import Any

import numpy as np

from satpuzzle.boards import AnyBoard, GridBoard, Key, Regions, board_class
from satpuzzle.boards.layouts import Layout
from satpuzzle.core import BoardError, Budget, Mask, PuzzleError
from satpuzzle.design import tweaks
from satpuzzle.design.annealing import Annealer, State, with_own
from satpuzzle.design.draft import ClueDraft, Rng, strip
from satpuzzle.design.paving import paved
from satpuzzle.design.planting import Bed, Seedling
from satpuzzle.design.recipe import Recipe, Size, Target, checked_recipe
from satpuzzle.design.sketch import Hiding
from satpuzzle.formats.text import holds
from satpuzzle.model import Solution
from satpuzzle.reasoning import LEVELS, grade, within
from satpuzzle.reasoning.levels import CHAINS, SEARCH

STEPS_PER_SECOND, STEPS_PER_CELL_SECOND = 60, 3  # of the time allowed: a small part of what fits
MOST_CELLS_FOR_TRIALS = 400  # with no grade asked for, larger boards keep the clues for `2-sat`
FRUITLESS_STRIPPINGS = 8  # of one board, before it is given up as too easy
TRIES_FOR_A_TWEAK = 12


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
        hidings = [each for each in sown[0].hidings(sown[1]) if each.names]
        level = ceiling if ceiling in LEVELS else self.usual_ceiling
        annealer = Annealer(level, is_exact=self.grade in LEVELS and not hidings)
        state = annealer.annealed(*sown)
        self._steps += annealer.steps
        if not state or not within(state.board, ceiling, timeout=budget.left):
            return None
        is_large = self.grade is None and math.prod(self.shape) > MOST_CELLS_FOR_TRIALS
        if is_large and within(state.board, CHAINS, timeout=budget.left):
            ceiling = CHAINS
        return self._hardened(state, hidings, ceiling)

    def _hardened(self, state: State, hidings: list[Hiding], ceiling: str) -> GridBoard | None:
        """Stripped; and while that is too easy, given a few clues back and stripped again."""
        rng, budget, answer = state.bed.rng, state.bed.budget, state.bed.drawn(state.seedling)
        start, best, best_score, fruitless = state.board, state.board, -1.0, 0
        while fruitless < FRUITLESS_STRIPPINGS:
            board = self._stripped(state._replace(board=start), hidings, ceiling)
            if self.hard_enough(board, budget):
                return board
            if not hidings:
                break
            score = grade(board, timeout=budget.left).score
            fruitless = 0 if score > best_score else fruitless + 1
            best, best_score = (board, score) if score >= best_score else (best, best_score)
            draft = _draft(state.board, answer, hidings, best)
            for _ in range(2 + draft.shown.sum() // 6):
                draft = draft.eased(rng) or draft
            start = draft.board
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
        if seedling is None and (bed.reader or not with_own(cls, "planted")):
            asked = "a {}x{} {} with no clues".format(*self.shape, cls.kind)
            raise PuzzleError(f"{asked} has no solution, so there is none to plant")
        return seedling and (bed, seedling)

    def _stripped(self, state: State, hidings: list[Hiding], ceiling: str) -> GridBoard:
        board, bed = state.board, state.bed
        answer = bed.drawn(state.seedling)

        def is_hard(board: GridBoard) -> bool:
            return self.hard_enough(board, bed.budget)

        for hiding in hidings:
            draft = _draft(board, answer, [hiding])
            places = sum(_places(board, name) for name in hiding.names)
            fewest = round(hiding.keeping * places)
            board = strip(draft, ceiling, bed.rng, bed.budget, fewest, is_hard).board
            self._steps += int(draft.available.sum())
        return board

    def tweak(self, board: Any, answer: Any, rng: Rng) -> AnyBoard | None:
        """Show or hide a clue; or, where none can be, change the structure a little."""
        if not (sown := tweaks.replanted(board, answer, rng)):
            return None
        (bed, seedling), clued = sown, sown[0].clued(sown[1])
        hidings = [each for each in bed.hidings(seedling) if each.names]
        if clued and hidings:
            return self.retouched(
                _draft(_fullest(board, clued[0], hidings), answer, hidings, board), rng
            )
        for _ in range(TRIES_FOR_A_TWEAK):
            with suppress(BoardError):
                is_blind = rng.random() < 0.5
                new = tweaks.shifted(board, bed) if is_blind else tweaks.reshaped(board, *sown)
                if new and new != board and within(new, SEARCH):
                    return new
        return None


class _Draft(ClueDraft):
    leaves_marks = True


def _places(board: GridBoard, name: str) -> int:
    """How many clues a field has room for."""
    per = getattr(board.fields[name], "per", None)
    return int(getattr(board, per.name).count if per else getattr(board, name).size)


def _hidden(board: GridBoard, hidings: list[Hiding]) -> dict[str, int]:
    fields: Any = board.fields
    return {
        name: fields[name].hidden if each.leaving is None else each.leaving
        for each in hidings
        for name in each.names
    }


def _fullest(board: GridBoard, full: GridBoard, hidings: list[Hiding]) -> GridBoard:
    """A board with the clues that it hides taken from another."""
    fields = {}
    for name, code in _hidden(board, hidings).items():
        own, other = getattr(board, name), getattr(full, name)
        is_hidden = (own == code) & (other != getattr(board.fields[name], "hidden", None))
        fields[name] = np.where(is_hidden, other, own)
    return board.replace(**fields)


def _draft(
    full: GridBoard, answer: Solution, hidings: list[Hiding], shown: GridBoard | None = None
) -> ClueDraft:
    hidden = _hidden(full, hidings)

    def tells(rival: Solution) -> dict[str, Mask]:
        return {name: np.ones(getattr(full, name).shape, np.bool_) for name in hidden}

    return _Draft(full, answer, hidden, tells, shown)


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
