"""Changing a planted board, near the cells that reasoning leaves open, until it leaves none."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from satpuzzle.boards import GridBoard
from satpuzzle.boards.layouts import Layout
from satpuzzle.core import Ints
from satpuzzle.design.planting import Bed, Seedling, cells_of_variables
from satpuzzle.model import geometry
from satpuzzle.reasoning import LEVELS, within
from satpuzzle.reasoning.levels import HORN, SEARCH, TRIALS, Reasoner

FRUITLESS_STEPS, FRUITLESS_STEPS_PER_CELL = 50, 4  # before an attempt is given up
TEMPERATURE = 0.5  # in cells left open
WEIGHT_OF_FLAW = 0.7  # the same
TOO_EASY = 0.5  # the cost of a board that a lower level finishes
MOST_OPEN_FOR_SEARCH = 0.7  # of the cells, for a proof of uniqueness to be worth trying
STIRS_FOR_A_CHANGE = 6


class State(NamedTuple):
    bed: Bed
    seedling: Seedling
    board: GridBoard  # with every clue
    open: Ints  # the numbers of the cells that reasoning leaves open
    fault: float  # how far it is from the grade

    @property
    def cost(self) -> float:
        return self.fault + WEIGHT_OF_FLAW * self.bed.flaw(self.seedling)


class Annealer:
    """Towards a board that the level `ceiling` finishes; and, if `is_exact`, no lower one."""

    def __init__(self, ceiling: str, *, is_exact: bool) -> None:
        self.ceiling, self.is_exact = ceiling, is_exact
        self.steps = 0

    def annealed(self, bed: Bed, seedling: Seedling) -> State | None:
        if not (state := self._judged(bed, seedling)):
            return None
        rng, cost = bed.rng, state.cost
        patience = FRUITLESS_STEPS + FRUITLESS_STEPS_PER_CELL * math.prod(bed.empty.shape)
        least, fruitless = cost, 0
        while state.fault and fruitless < patience:
            bed.budget.check()
            self.steps += 1
            change = moved(state.bed, state.seedling, _where_to_change(state))
            if tried := change and self._judged(*change, state.board):
                rise = tried.cost - cost
                if rise <= -TEMPERATURE * math.log(1 - rng.random()):
                    state, cost = tried, cost + rise
            least, fruitless = (cost, 0) if cost < least - 0.01 else (least, fruitless + 1)
        return None if state.fault else state

    def _judged(self, bed: Bed, seedling: Seedling, last: GridBoard | None = None) -> State | None:
        """None if the answer has no board, or the board is the last one again."""
        if not (clued := bed.clued(seedling, last)):
            return None
        (board, model), needed = clued, HORN
        reasoner = Reasoner(model.table(), bed.budget)
        for level in LEVELS[
            1 : LEVELS.index(TRIALS if self.ceiling == SEARCH else self.ceiling) + 1
        ]:
            if reasoner.stalled:
                reasoner.exhaust(needed := level)
        if not reasoner.consistent:
            return None
        variables = reasoner.undecided()
        cells = np.unique(cells_of_variables(model)[variables])
        fault = (len(cells) + len(variables)) / 2
        is_worth_proving = 0 < len(cells) <= MOST_OPEN_FOR_SEARCH * math.prod(board.shape)
        if self.ceiling == SEARCH and is_worth_proving:
            fault *= not within(board, SEARCH, timeout=bed.budget.left)
        elif not fault and self.is_exact:
            fault = TOO_EASY * (LEVELS.index(self.ceiling) - LEVELS.index(needed))
        return State(bed, seedling, board, cells, fault)


def _where_to_change(state: State) -> int:
    """An open cell; most often one that reasoning has come up to."""
    rng, is_open = state.bed.rng, np.zeros(state.board.shape, np.bool_)
    is_open.flat[state.open] = True
    front = is_open & geometry.neighbours(~is_open).any(axis=-1)
    cells = np.flatnonzero(front if front.any() and rng.random() < 0.7 else is_open)
    return int(cells[rng.integers(len(cells))] if len(cells) else rng.integers(is_open.size))


def with_own(cls: type[GridBoard], method: str) -> list[Layout]:
    """The fields that have structure to be planted, or nudged."""
    layouts = (field for field in cls.fields.values() if isinstance(field, Layout))
    return [each for each in layouts if getattr(type(each), method) is not getattr(Layout, method)]


def moved(bed: Bed, seedling: Seedling, cell: int) -> tuple[Bed, Seedling] | None:
    """A small change near a cell: to the answer, to its luck, or to the structure under it."""
    rng = bed.rng
    near = bed.patch(cell, int(rng.integers(1, 4)))
    fields = [] if bed.reader else with_own(type(bed.empty), "nudged")
    if not fields or (bed.shows_anything and rng.random() < 0.5):
        if bed.is_lucky and rng.random() < 0.5:
            return bed, bed.reshuffled(seedling, near)
        most = bed.flaw(seedling) + 2
        for _ in range(STIRS_FOR_A_CHANGE):
            tried = bed.stirred(seedling, bed.patch(cell))
            if bed.differ(tried, seedling) and bed.flaw(tried) <= most:
                return bed, tried
        return None
    field = fields[rng.integers(len(fields))]
    if (value := field.nudged(getattr(bed.empty, field.name), near, rng)) is None:
        return None
    other, answer = (
        Bed(bed.empty.replace(**{field.name: value}), rng, bed.budget),
        bed.drawn(seedling),
    )
    for free in np.zeros(near.shape, np.bool_), bed.patch(cell, 5) | near:
        if transplanted := other.transplanted(answer, free, seedling.luck):
            return other, transplanted
    return None
