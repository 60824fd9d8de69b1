"""The recipe for a puzzle that has none.

Draw an answer from its sketch, and show every clue. While that is not enough, anneal the answer and
the structure on the number of cells left open. Then hide the clues that can be spared.
"""

from __future__ import annotations

import math
from functools import partial
from typing import Any

import numpy as np

from satpuzzle.boards import AnyBoard, GridBoard, Key, Regions
from satpuzzle.boards.layouts import Layout
from satpuzzle.core import BoardError, Budget, PuzzleError
from satpuzzle.design import tweaks
from satpuzzle.design.annealing import Annealer, Judged, nudgeable
from satpuzzle.design.draft import Rng
from satpuzzle.design.figure import figure_of
from satpuzzle.design.hiding import HidingDraft, fewer_places, thinned
from satpuzzle.design.look import FREE, Places
from satpuzzle.design.paving import paved
from satpuzzle.design.planting import Bed, Seedling
from satpuzzle.design.recipe import Recipe, Target
from satpuzzle.design.sketch import Hiding
from satpuzzle.design.structures import is_planted, planted
from satpuzzle.reasoning import LEVELS, grade, within
from satpuzzle.reasoning.levels import CHAINS, HORN, SEARCH, TRIALS

STEPS_PER_SECOND, STEPS_PER_CELL_SECOND = 60, 3  # of the time allowed: a small part of what fits
# With no grade asked for, a large board keeps the clues for a level that is quicker to test.
LARGEST_THINNED, CELL_IN_VARIABLES = {TRIALS: 4000, CHAINS: 6000, HORN: math.inf}, 5
# After so many seconds, counted in steps, this share of the attempts go without the usual symmetry.
SECONDS_FOR_CUSTOM, UNUSUAL = 20, 0.15
FRUITLESS_THINNINGS = 8  # of one board, before it is given up as too easy


class GeneralRecipe(Recipe):
    sizes = range(1, 51)
    generosity = 0.15
    _steps = 0.0  # boards that have been tried

    def __init__(self, cls: type[AnyBoard], shape: tuple[int, int] | None, grade: Target) -> None:
        super().__init__(cls, shape, grade)
        self._figure = figure_of(self._grid_class)
        self.looks, self.usual_symmetries = self._figure.options, self._grid_class.usual_symmetries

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

    def clue_fields(self) -> dict[str, Layout]:
        names = self._figure.arranged or self._figure.counted
        return {name: self._figure.counted[name] for name in names}

    def figure(self, board: Any) -> Places:
        return self._figure.places(vars(board))

    def count(self, board: Any) -> int:
        return self._figure.count(vars(board))

    def possible_counts(self) -> int:
        if self._figure.rooms:
            return (2 << math.prod(self.shape)) - 1
        return super().possible_counts()

    def gives_up(self, timeout: float | None) -> bool:
        return timeout is not None and self._steps > self._steps_in(max(timeout, 60))

    def _steps_in(self, seconds: float) -> float:
        return seconds * (STEPS_PER_SECOND + STEPS_PER_CELL_SECOND * math.prod(self.shape))

    def attempt(self, rng: Rng, budget: Budget) -> AnyBoard | None:
        self._steps += 10 + math.prod(self.shape) // 2
        if self.look.turns != self.asked.turns and not self._keeps_custom(rng):
            self.look = self.look._replace(symmetry=None)
        ceiling = self.usual_ceiling if self.grade is None else str(self.grade)
        if self._figure.is_whole and self.look.pattern is not None:
            return self._patterned(budget)
        if not (sown := self._sown(rng, budget)):
            return None
        hidings = sown[0].hidings(sown[1])
        level = ceiling if ceiling in LEVELS else self.usual_ceiling
        annealer = Annealer(level, is_exact=self.grade in LEVELS and not hidings)
        state = annealer.annealed(*sown)
        self._steps += annealer.steps
        if not state or not within(state.board, ceiling, timeout=budget.left):
            return None
        if self.grade is None:
            size = state.bed.model.variables + CELL_IN_VARIABLES * math.prod(self.shape)
            size /= (1 + len(self.look.turns)) ** 0.5  # an orbit of clues takes one test
            usual = next(level for level, most in LARGEST_THINNED.items() if size <= most)
            usual = min(usual, ceiling, key=LEVELS.index)
            ceiling = usual if within(state.board, usual, timeout=budget.left) else ceiling
        board = self._hardened(state, hidings, ceiling)
        if board and hidings and self.look.clues and self.count(board) > self.look.clues[-1]:
            # Drop some clues that it needs, and change its answer until the others will do.
            room = fewer_places(board, state.bed.drawn(state.seedling), hidings, self.look, rng)
            annealer = Annealer(level, is_exact=False)
            state = annealer.annealed(state.bed.confined(room), state.seedling) if room else None
            self._steps += annealer.steps
            if not state or not within(state.board, ceiling, timeout=budget.left):
                return None
            board = self._hardened(state, hidings, ceiling)
        return board if board and self.has_look(board, self.look) else None

    def _patterned(self, budget: Budget) -> GridBoard:
        """The one board that a pattern makes, where clues have nothing to them but their places."""
        (field,), kind = self._figure.counted.values(), self.cls.kind
        (code,) = field.symbol_of.keys() - {field.hidden}
        clues = {field.name: np.where(self.look.pattern, code, field.hidden)}  # type: ignore[arg-type]
        board = self._grid_class(**clues, **self.keys)
        if not within(board, SEARCH, timeout=budget.left):
            raise PuzzleError(f"that pattern is a whole {kind}, and has no solution or several")
        if not self.keeps_its_word(board, budget):
            raise PuzzleError(f"that pattern is a whole {kind}, and its grade is not {self.grade}")
        return board

    def _keeps_custom(self, rng: Rng) -> bool:
        """Whether to try for a symmetry that was not asked for, and may be what is in the way."""
        if self.look.clues:
            return self._steps < self._steps_in(SECONDS_FOR_CUSTOM / 10)
        return self._steps < self._steps_in(SECONDS_FOR_CUSTOM) or rng.random() > UNUSUAL

    def _hardened(self, state: Judged, hidings: list[Hiding], ceiling: str) -> GridBoard | None:
        """Thinned; and while that is too easy, given a few clues back and thinned again."""
        rng, budget, answer = state.bed.rng, state.bed.budget, state.bed.drawn(state.seedling)
        is_hard = partial(self.hard_enough, budget=budget)
        board, best, best_score, fruitless = state.board, state.board, -1.0, 0
        while fruitless < FRUITLESS_THINNINGS:
            board = thinned(board, answer, hidings, self.look, ceiling, is_hard, rng, budget)
            if is_hard(board):
                return board
            if not hidings:
                break
            score = grade(board, timeout=budget.left).score
            fruitless = 0 if score > best_score else fruitless + 1
            best, best_score = (board, score) if score >= best_score else (best, best_score)
            if not (draft := HidingDraft(state.board, answer, hidings, best).styled(self.look)):
                break
            for _ in range(2 + draft.count // 6 // (1 + len(self.look.turns))):
                draft = draft.eased(rng) or draft
            board, self._steps = draft.board, self._steps + draft.count
        return None

    def _sown(self, rng: Rng, budget: Budget) -> tuple[Bed, Seedling] | None:
        cls, look = self._grid_class, self.look
        layouts = [field for field in cls.fields.values() if isinstance(field, Layout)]
        values = {each.name: planted(each, self.shape, self._figure, look, rng) for each in layouts}
        try:
            empty = cls(**values, **self.keys)
        except BoardError as error:
            raise PuzzleError(f"an empty {cls.kind} cannot be made: {error}") from None
        for field in layouts:
            if isinstance(field, Regions) and field.holes:
                return paved(empty, field, look, rng, budget)
        bed = Bed(empty, rng, budget, None if self.grade is None else str(self.grade), look)
        if not (bed.shows_anything or nudgeable(cls)):
            advice = "nothing says what its clues show of an answer, so write its `shows`"
            raise PuzzleError(f"{cls.kind} cannot be generated: {advice}, or a recipe")
        if seedling := bed.sow():
            return bed, seedling
        asked = "a {}x{} {}{}".format(*self.shape, cls.kind, self.asked)
        if look.turns != self.asked.turns:
            self._steps = max(self._steps, self._steps_in(SECONDS_FOR_CUSTOM))
        elif look.pattern is not None and not nudgeable(cls):
            raise PuzzleError(f"{asked} cannot be generated: no answer has clues in those places")
        elif bed.reader:
            raise PuzzleError(f"{asked} cannot be generated: no answer fits in it")
        elif not any(map(is_planted, layouts)):
            raise PuzzleError(f"{asked} with no clues has no solution, so there is none to plant")
        return None

    def tweak(self, board: Any, answer: Any, rng: Rng) -> AnyBoard | None:
        """Show or hide a clue; or, where none can be, change the structure a little."""
        bed = Bed(
            board, rng, self.budget, look=self.look if self.has_look(board, self.look) else FREE
        )
        sown = tweaks.replanted(board, answer, bed)
        if hidings := sown[0].hidings(sown[1]) if sown else bed.model.hidings:
            return self.retouched(tweaks.reopened(board, answer, hidings, rng, self.budget), rng)
        return sown and tweaks.restructured(board, *sown)
