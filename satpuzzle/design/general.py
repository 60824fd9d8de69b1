"""The recipe for a puzzle that has none.

Plant the fields' structure and an answer, and show every clue. While that is not enough, anneal the
answer and the structure on the number of cells left open. Then hide each clue that can be spared.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from satpuzzle.boards import AnyBoard, GridBoard, Key, board_class
from satpuzzle.boards.layouts import Layout
from satpuzzle.core import BoardError, Budget, Ints, Mask, PuzzleError
from satpuzzle.design.draft import ClueDraft, Draft, Rng, refine
from satpuzzle.design.planting import Bed, Seedling, cells_of_variables, patch
from satpuzzle.design.recipe import Recipe, Size, Target, checked_recipe
from satpuzzle.formats.text import holds
from satpuzzle.model import Solution
from satpuzzle.reasoning import LEVELS, within
from satpuzzle.reasoning.levels import HORN, SEARCH, TRIALS, Reasoner

FRUITLESS_STEPS_PER_CELL = 6  # before an attempt is given up
TEMPERATURE = 0.4  # in cells left open
MOST_OPEN_FOR_SEARCH = 0.5  # of the cells, for a proof of uniqueness to be worth trying


class _State(NamedTuple):
    bed: Bed
    seedling: Seedling
    board: GridBoard  # with every clue
    open: Ints  # the numbers of the cells that reasoning leaves open
    cost: float


class GeneralRecipe(Recipe):
    sizes = range(1, 51)

    def default_shape(self) -> tuple[int, int]:
        return self._grid_class.usual_size

    @property
    def _grid_class(self) -> type[GridBoard]:
        assert issubclass(self.cls, GridBoard)
        return self.cls

    def options(self) -> dict[str, Any]:
        return {n: f.default for n, f in self.cls.fields.items() if isinstance(f, Key)}

    def configure(self, **keys: Any) -> None:
        self.keys = {name: self.cls.fields[name].accept(v, None) for name, v in keys.items()}

    def attempt(self, rng: Rng, budget: Budget) -> AnyBoard | None:
        ceiling = self.usual_ceiling if self.grade is None else str(self.grade)
        bed = Bed(self._empty(rng), rng, budget)
        if not (bed.shows_anything or self._with_own("nudged")):
            raise PuzzleError(f"{self.cls.kind} cannot be generated: {_ADVICE}")
        if not bed.sampler.presolve.consistent and not self._with_own("planted"):
            empty = "a {}x{} {} with no clues".format(*self.shape, self.cls.kind)
            raise PuzzleError(f"{empty} has no solution, so there is none to plant")
        seedling = bed.sow()
        state = seedling and _judged(bed, seedling, ceiling)
        if not state or not (state := self._annealed(state, ceiling, rng)):
            return None
        draft = refine(_draft(state.bed, state.seedling, state.board), ceiling, rng, budget)
        return draft.board if draft and self.hard_enough(draft.board, budget) else None

    def _empty(self, rng: Rng) -> GridBoard:
        try:
            planted = {field.name: field.planted(self.shape, rng) for field in self._layouts}
            return self._grid_class(**planted, **self.keys)
        except BoardError as error:
            raise PuzzleError(f"an empty {self.cls.kind} cannot be made: {error}") from None

    @property
    def _layouts(self) -> list[Layout]:
        return [field for field in self.cls.fields.values() if isinstance(field, Layout)]

    def _with_own(self, method: str) -> list[Layout]:
        """The fields that have structure to be planted, or nudged."""
        return [f for f in self._layouts if getattr(type(f), method) is not getattr(Layout, method)]

    def _annealed(self, state: _State, ceiling: str, rng: Rng) -> _State | None:
        least, fruitless = state.cost, 0
        while len(state.open) and fruitless < FRUITLESS_STEPS_PER_CELL * math.prod(self.shape):
            state.bed.budget.check()
            moved = self._moved(state.bed, state.seedling, int(rng.choice(state.open)), rng)
            tried = moved and _judged(*moved, ceiling, state)
            if tried and tried.cost - state.cost <= -TEMPERATURE * math.log(1 - rng.random()):
                state = tried
            least, fruitless = (state.cost, 0) if state.cost < least else (least, fruitless + 1)
        return None if len(state.open) else state

    def _moved(
        self, bed: Bed, seedling: Seedling, cell: int, rng: Rng
    ) -> tuple[Bed, Seedling] | None:
        """A small change near a cell: to the answer, or to the structure under it."""
        near, fields = (
            patch(self.shape, cell, int(rng.integers(1, 4)), rng),
            self._with_own("nudged"),
        )
        if not fields or (bed.shows_anything and rng.random() < 0.5):
            return bed, bed.stirred(seedling, near)
        field = fields[rng.integers(len(fields))]
        if (value := field.nudged(getattr(bed.empty, field.name), near, rng)) is None:
            return None
        other = Bed(bed.empty.replace(**{field.name: value}), rng, bed.budget)
        answer = bed.model.solution(seedling.values)
        for free in np.zeros(self.shape, np.bool_), patch(self.shape, cell, 5, rng) | near:
            if moved := other.transplanted(answer, free, seedling.claims):
                return other, moved
        return None

    def tweak(self, board: Any, answer: Any, rng: Rng) -> AnyBoard | None:
        """Show or hide a clue; or, where none can be, change the answer a little."""
        clue_fields = board.shows(answer) or Bed(board, rng, Budget()).clue_fields
        bare = {name: board.fields[name].unclued(getattr(board, name)) for name in clue_fields}
        bed = Bed(board.replace(**bare), rng, Budget())
        claims = np.zeros(self.shape, np.int64)
        for name in bed.fixed:
            claims += getattr(board, name) != getattr(board.fields[name], "hidden", None)
        seedling = bed.transplanted(answer, np.zeros(self.shape, np.bool_), claims.ravel())
        if seedling is None or not (clued := bed.clued(seedling)):
            return None
        if (draft := _draft(bed, seedling, clued[0], board)).removable(rng) or draft.eased(rng):
            return self.retouched(draft, rng)
        moved = self._moved(bed, seedling, int(rng.integers(claims.size)), rng)
        clued = moved and moved[0].clued(moved[1])
        return clued[0] if clued else None


_ADVICE = "nothing says what its clues show of an answer, so write its `shows`, or a recipe"


def _judged(
    bed: Bed, seedling: Seedling, ceiling: str, last: _State | None = None
) -> _State | None:
    """None if the answer has no board, or the board is the last one again."""
    if not (clued := bed.clued(seedling)) or (last and clued[0] == last.board):
        return None
    board, model = clued
    reasoner = Reasoner(model.table(), bed.budget)
    level = ceiling if ceiling in LEVELS[:-1] else TRIALS
    if level != HORN and reasoner.stalled:
        reasoner.exhaust(level)
    if not reasoner.consistent:
        return None
    variables = reasoner.undecided()
    cells = np.unique(cells_of_variables(model)[variables])
    is_worth_proving = (
        ceiling == SEARCH and len(cells) <= MOST_OPEN_FOR_SEARCH * board.shape[0] * board.shape[1]
    )
    if is_worth_proving and within(board, SEARCH, timeout=bed.budget.left):
        cells = cells[:0]
    return _State(bed, seedling, board, cells, (len(cells) + len(variables)) / 2)


def _draft(bed: Bed, seedling: Seedling, full: GridBoard, shown: GridBoard | None = None) -> Draft:
    fields: Any = full.fields
    names = (name for name in bed.shown(seedling) if name not in bed.fixed)
    hidden = {name: fields[name].hidden for name in names if fields[name].hidden is not None}

    def tells(rival: Solution) -> dict[str, Mask]:
        return {name: np.ones(getattr(full, name).shape, np.bool_) for name in hidden}

    return ClueDraft(full, bed.model.solution(seedling.values), hidden, tells, shown)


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
