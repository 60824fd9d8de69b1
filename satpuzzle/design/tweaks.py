"""Small changes to a finished board that has no recipe, for the climber."""

from __future__ import annotations

from typing import Any

import numpy as np

from satpuzzle.boards import GridBoard, Regions
from satpuzzle.boards.layouts import Layout
from satpuzzle.core import Budget
from satpuzzle.design.annealing import moved, with_own
from satpuzzle.design.draft import Rng
from satpuzzle.design.drawn import CLAIM, DOWN, RIGHT, Luck
from satpuzzle.design.planting import Bed, Seedling
from satpuzzle.model import Solution


def replanted(board: GridBoard, answer: Solution, rng: Rng) -> tuple[Bed, Seedling] | None:
    """A bed and a seedling that give as nearly this board as can be told from it."""
    bed, nowhere = Bed(board, rng, Budget()), np.zeros(board.shape, np.bool_)
    names = bed.clue_fields if bed.reader else board.shows(answer) or bed.clue_fields
    fields: Any = board.fields
    cleared = (
        name for name in fields if bed.reader and getattr(fields[name], "hidden", None) is not None
    )
    bare = {name: fields[name].unclued(getattr(board, name)) for name in (*names, *cleared)}
    bed = Bed(board.replace(**bare), rng, Budget())
    seedling = bed.transplanted(answer, nowhere, _fitted(bed.fresh_luck(), board))
    return seedling and (bed, seedling)


def _fitted(luck: Luck, board: GridBoard) -> Luck:
    """The cells with clues have the best claim to them, and regions join before they meet."""
    for name, field in board.fields.items():
        value = getattr(board, name)
        if isinstance(field, Regions):
            luck[:, :-1, RIGHT] = (luck[:, :-1, RIGHT] + (value[:, :-1] != value[:, 1:])) / 2
            luck[:-1, :, DOWN] = (luck[:-1, :, DOWN] + (value[:-1] != value[1:])) / 2
        elif isinstance(field, Layout) and value.shape == board.shape and not field.is_dependent:
            luck[..., CLAIM] = (luck[..., CLAIM] + (value != field.hidden)) / 2
    return luck


def reshaped(board: GridBoard, bed: Bed, seedling: Seedling) -> GridBoard | None:
    """With whatever a change to the seedling, near some cell, changes in its clues."""
    if not (change := moved(bed, seedling, int(bed.rng.integers(seedling.luck[..., 0].size)))):
        return None
    if not (clued := change[0].clued(change[1])) or with_own(type(board), "nudged"):
        return clued and clued[0]
    spliced = {
        name: np.where((new := getattr(clued[0], name)) != old, new, getattr(board, name))
        for name, old in bed.shown(seedling).items()
    }
    return board.replace(**spliced)


def shifted(board: GridBoard, bed: Bed) -> GridBoard | None:
    """With one cell in another region, or one clue of the grid a step away."""
    rng, field = bed.rng, next(iter(board.fields.values()))
    value = np.array(getattr(board, field.name))
    if isinstance(field, Regions):
        rooms = field.nudged(getattr(board, field.name), np.ones(board.shape, np.bool_), rng)
        return None if rooms is None or bed.model.hidings else board.replace(**{field.name: rooms})
    if not len(places := np.argwhere(value != getattr(field, "hidden", None))):
        return None
    one = places[rng.integers(len(places))]
    other = np.clip(one + rng.integers(-1, 2, size=2), 0, np.subtract(value.shape, 1))
    value[*one], value[*other] = value[*other], value[*one]
    return board.replace(**{field.name: value})
