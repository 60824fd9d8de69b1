"""Small changes to a finished board that has no recipe, for the climber."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import numpy as np

from satpuzzle.boards import GridBoard, Regions
from satpuzzle.core import BoardError, Budget
from satpuzzle.design.annealing import moved, nudgeable
from satpuzzle.design.draft import Rng
from satpuzzle.design.drawn import CLAIM, DOWN, RIGHT, Luck
from satpuzzle.design.hiding import HidingDraft, hidden_codes
from satpuzzle.design.planting import Bed, Seedling
from satpuzzle.design.sketch import Hiding
from satpuzzle.model import Solution
from satpuzzle.reasoning import within
from satpuzzle.reasoning.levels import SEARCH

TRIES = 12  # for a change of structure that leaves the board unique


def replanted(board: GridBoard, answer: Solution, bed: Bed) -> tuple[Bed, Seedling] | None:
    """From a bed of the board itself, one with no clues and a seedling that gives nearly those."""
    fields: Any = board.fields
    names = [name for name, field in fields.items() if getattr(field, "hidden", None) is not None]
    if not bed.reader:
        names = [*(board.shows(answer) or bed.clue_fields)]
    bed = bed.like(board.replace(**{n: fields[n].unclued(getattr(board, n)) for n in names}))
    nowhere = np.zeros(board.shape, np.bool_)
    seedling = bed.transplanted(answer, nowhere, _luck_that_gives(bed.fresh_luck(), board))
    return seedling and (bed, seedling)


def _luck_that_gives(luck: Luck, board: GridBoard) -> Luck:
    """The cells with clues have the best claim to them, and regions join before they meet."""
    for name, field in board.fields.items():
        value, hidden = getattr(board, name), getattr(field, "hidden", None)
        if isinstance(field, Regions):
            luck[:, :-1, RIGHT] = (luck[:, :-1, RIGHT] + (value[:, :-1] != value[:, 1:])) / 2
            luck[:-1, :, DOWN] = (luck[:-1, :, DOWN] + (value[:-1] != value[1:])) / 2
        elif hidden is not None and value.shape == board.shape:
            luck[..., CLAIM] = (luck[..., CLAIM] + (value != hidden)) / 2
    return luck


def reopened(
    board: GridBoard, answer: Solution, hidings: list[Hiding], rng: Rng, budget: Budget
) -> HidingDraft | None:
    """A draft that can show the clues that the board hides; None if they cannot be told."""
    codes = hidden_codes(board, hidings)
    bed = Bed(board, rng, budget, sketch=type(board).encode)
    if codes.keys() <= {*bed.clue_fields} and not board.shows(answer):
        seedling = bed.transplanted(answer, np.zeros(board.shape, np.bool_), bed.fresh_luck())
        sown = seedling and (bed, seedling)
    else:
        sown = replanted(board, answer, Bed(board, rng, budget))
    if not sown:
        return None
    fields = vars(clued[0]) if (clued := sown[0].clued(sown[1])) else sown[0].shown(sown[1])
    own = {name: getattr(board, name) for name in codes}
    full = {name: np.where(own[name] == codes[name], fields[name], own[name]) for name in codes}
    return HidingDraft(board.replace(**full), answer, hidings, board)


def restructured(board: GridBoard, bed: Bed, seedling: Seedling) -> GridBoard | None:
    """A unique board that differs a little in its structure, if a few tries find one."""
    for _ in range(TRIES):
        with suppress(BoardError):
            is_blind = bed.look.is_free and (not bed.model.layers or bed.rng.random() < 0.5)
            new = _shifted(board, bed.rng) if is_blind else _redrawn(board, bed, seedling)
            if new and new != board and within(new, SEARCH, timeout=bed.budget.left):
                return new
    return None


def _redrawn(board: GridBoard, bed: Bed, seedling: Seedling) -> GridBoard | None:
    """With whatever a change to the seedling, near some cell, changes in its clues."""
    if not (change := moved(bed, seedling, int(bed.rng.integers(seedling.luck[..., 0].size)))):
        return None
    if not (clued := change[0].clued(change[1])) or nudgeable(type(board)):
        return clued and clued[0]
    spliced = {
        name: np.where((new := getattr(clued[0], name)) != old, new, getattr(board, name))
        for name, old in bed.shown(seedling).items()
    }
    return board.replace(**spliced)


def _shifted(board: GridBoard, rng: Rng) -> GridBoard | None:
    """With one cell in another region; or a clue of the grid moved, split, or joined to another."""
    field: Any = next(iter(board.fields.values()))
    if isinstance(field, Regions):
        rooms = field.nudged(getattr(board, field.name), np.ones(board.shape, np.bool_), rng)
        return None if rooms is None else board.replace(**{field.name: rooms})
    value = np.pad(getattr(board, field.name), 2, constant_values=field.hidden or 0)
    if field.hidden is None or not len(places := np.argwhere(value != field.hidden)):
        return None
    at, step = places[rng.integers(len(places))], rng.integers(-1, 2, size=2)
    clue, value[*at] = value[*at], field.hidden
    if value[*at + 2 * step] == clue:
        value[*at + 2 * step] = field.hidden
    elif rng.random() < 0.5:
        value[*at - step] = clue
    value[*at + step] = clue
    return board.replace(**{field.name: value[2:-2, 2:-2]})
