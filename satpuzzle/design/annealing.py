"""Changing a planted board, near the cells that reasoning leaves open, until it leaves none."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from satpuzzle.boards import GridBoard
from satpuzzle.boards.layouts import Layout
from satpuzzle.core import Ints
from satpuzzle.design.figure import Miss
from satpuzzle.design.planting import Bed, Seedling, cells_of_variables
from satpuzzle.design.structures import evened
from satpuzzle.model import geometry
from satpuzzle.reasoning import LEVELS, grade, within
from satpuzzle.reasoning.levels import HORN, REACH, SEARCH, TRIALS, Reasoner
from satpuzzle.rows.kinds import DEAR

PATIENCE, POLISH = 8, 1.5  # fruitless steps for each cell: to reach the grade, and then the aims
MOST_TOLERATED = 0.05  # flaw for each cell that is not worth polishing away
IDLE_TRIED = 0.25  # of the changes that leave the flaw as it is, when there is no other fault
TEMPERATURE = 0.3  # in cells left open, as are the weights
WEIGHT_OF_FLAW, WEIGHT_OF_SCORE, WEIGHT_OF_MISS = 0.7, 60, 3
UNSIGHTLY = 100  # for each cell
TOO_EASY = 5  # what it costs at least to be below the grade
MOST_OPEN_FOR_SEARCH = 0.7  # of the cells, for a proof of uniqueness to be worth trying
MOST_OPEN_FOR_GRAPHS = 40  # cells
STIRS_FOR_A_CHANGE = 6


class Judged(NamedTuple):
    """A planted board, and what is wrong with it."""

    bed: Bed
    seedling: Seedling
    board: GridBoard  # with every clue
    open: Ints  # the numbers of the cells that reasoning leaves open
    fault: float  # how far it is from the grade
    flaw: float  # and from its aims
    missed: int = 0  # and from the look

    @property
    def cost(self) -> float:
        return self.fault + WEIGHT_OF_FLAW * self.flaw


Judge: TypeAlias = Callable[[Bed, Seedling, GridBoard], Judged | None]


class Annealer:
    """Towards a board that the level `ceiling` finishes; and, if `is_exact`, no lower one."""

    def __init__(self, ceiling: str, *, is_exact: bool) -> None:
        self.ceiling, self.is_exact = ceiling, is_exact
        self.steps = 0

    def annealed(self, bed: Bed, seedling: Seedling) -> Judged | None:
        """First any board within the grade; and from there, among such boards, the best."""
        state = self._judged(bed, seedling)
        state = state and self._walked(state, self._judged, lambda state: not state.fault)
        if not state or state.fault:
            return None
        cells = math.prod(state.board.shape)
        enough = cells * min(cells / 10_000, MOST_TOLERATED)  # a large board hides more
        state = self._walked(
            self._rated(state), self._finished, lambda s: not s.fault and s.flaw <= enough
        )
        return None if state.fault else state

    def _walked(self, state: Judged, judge: Judge, is_done: Callable[[Judged], bool]) -> Judged:
        """The first state that is done; or else the best, by the time that none is better."""
        rng, best, fruitless = state.bed.rng, state, 0
        cells = math.prod(state.board.shape)
        while not is_done(state) and fruitless < cells * (PATIENCE if best.fault else POLISH):
            state.bed.budget.check()
            self.steps, fruitless = self.steps + 1, fruitless + 1
            most = state.cost - TEMPERATURE * math.log(1 - rng.random())
            change = moved(state.bed, state.seedling, _where_to_change(state), state.missed)
            flaw = change[0].flaw(change[1]) if change else math.inf
            is_idle = not state.fault and flaw >= state.flaw and rng.random() > IDLE_TRIED
            if change and WEIGHT_OF_FLAW * flaw <= most and not is_idle:
                tried = judge(*change, state.board)
                state = tried if tried and tried.cost <= most else state
            if (state.fault > 0, state.cost) < (best.fault > 0, best.cost):
                best, fruitless = state, 0
        return state if is_done(state) else best

    def _judged(self, bed: Bed, seedling: Seedling, last: GridBoard | None = None) -> Judged | None:
        """None if the answer has no board, or the board is the last one again."""
        if (miss := bed.miss(seedling)).size:
            return _unsightly(bed, seedling, miss)
        if not (clued := bed.clued(seedling, last)):
            return None
        board, model = clued
        if not bed.look.is_free and (miss := bed.miss_of(vars(board))).size:
            return _unsightly(bed, seedling, miss)
        reasoner, cell_of = Reasoner(model.table(), bed.budget), cells_of_variables(model)
        self._reason(reasoner, cell_of)
        if not reasoner.consistent:
            return None
        variables = reasoner.undecided()
        cells = np.unique(cell_of[variables])
        is_worth_proving = 0 < len(cells) <= MOST_OPEN_FOR_SEARCH * math.prod(board.shape)
        if (
            self.ceiling == SEARCH
            and is_worth_proving
            and within(board, SEARCH, timeout=bed.budget.left)
        ):
            cells = cells[:0]
        fault = len(cells) and (len(cells) + len(variables)) / 2
        return Judged(bed, seedling, board, cells, fault, bed.flaw(seedling))

    def _reason(self, reasoner: Reasoner, cell_of: Ints) -> None:
        """No further than the ceiling. Trials leave graphs out until few cells are open."""
        height = LEVELS.index(self.ceiling)
        if height >= LEVELS.index(TRIALS) and DEAR.intersection(reasoner.table.kinds):
            reasoner.probe(lightly=True)
            variables = reasoner.undecided()
            if 0 < len(np.unique(cell_of[variables])) <= MOST_OPEN_FOR_GRAPHS:
                reasoner.sweep(variables, REACH[TRIALS])
            return
        for level in LEVELS[1 : min(height, LEVELS.index(TRIALS)) + 1]:
            if reasoner.stalled:
                reasoner.exhaust(level)

    def _finished(self, bed: Bed, seedling: Seedling, last: GridBoard | None) -> Judged | None:
        state = self._judged(bed, seedling, last)
        return self._rated(state) if state and not state.fault else None

    def _rated(self, state: Judged) -> Judged:
        if not self.is_exact or self.ceiling == HORN:
            return state
        short = LEVELS.index(self.ceiling) - grade(state.board, timeout=state.bed.budget.left).score
        return state._replace(fault=TOO_EASY + WEIGHT_OF_SCORE * short if short > 0 else 0)


def _unsightly(bed: Bed, seedling: Seedling, miss: Miss) -> Judged:
    """A board that lacks the look is worse than any that has it, and is not worth reasoning on."""
    fault = UNSIGHTLY * math.prod(bed.empty.shape) + WEIGHT_OF_MISS * miss.size
    return Judged(bed, seedling, bed.empty, miss.cells, fault, bed.flaw(seedling), miss.size)


def _where_to_change(state: Judged) -> int:
    """An open cell; most often one that reasoning has come up to."""
    rng, is_open = state.bed.rng, np.zeros(state.board.shape, np.bool_)
    is_open.flat[state.open] = True
    front = is_open & geometry.neighbours(~is_open).any(axis=-1)
    cells = np.flatnonzero(front if front.any() and rng.random() < 0.7 else is_open)
    return int(cells[rng.integers(len(cells))] if len(cells) else rng.integers(is_open.size))


def nudgeable(cls: type[GridBoard]) -> list[Layout]:
    """The fields that have structure to be nudged."""
    layouts = (field for field in cls.fields.values() if isinstance(field, Layout))
    return [each for each in layouts if type(each).nudged is not Layout.nudged]


def moved(bed: Bed, seedling: Seedling, cell: int, missed: int = 0) -> tuple[Bed, Seedling] | None:
    """A small change near a cell: to the answer, to its luck, or to the structure under it.

    The answer changes only so as to miss the look by no more than is `missed` now.
    """
    rng = bed.rng
    near = bed.patch(cell, int(rng.integers(1, 4)))
    fields = [] if bed.reader else nudgeable(type(bed.empty))
    if not fields or (bed.shows_anything and rng.random() < 0.5):
        if bed.is_lucky and rng.random() < 0.5:
            return bed, bed.reshuffled(seedling, near)
        most = bed.flaw(seedling) + 2
        for _ in range(STIRS_FOR_A_CHANGE):
            tried = bed.stirred(seedling, bed.patch(cell))
            is_fit = bed.differ(tried, seedling) and bed.flaw(tried) <= most
            if is_fit and bed.miss(tried).size <= missed:
                return bed, tried
        return None
    field = fields[rng.integers(len(fields))]
    if (value := field.nudged(getattr(bed.empty, field.name), near, rng)) is None:
        return None
    if field.name == bed.figure.rooms:
        value = evened(value, bed.look, getattr(bed.empty, field.name))
    other, answer = bed.like(bed.empty.replace(**{field.name: value})), bed.drawn(seedling)
    for free in np.zeros(near.shape, np.bool_), bed.patch(cell, 5) | near:
        if transplanted := other.transplanted(answer, free, seedling.luck):
            return other, transplanted
    return None
