"""Regions for puzzles in which most have no answer: laid one by one, and taken up where stuck."""

import numpy as np

from satpuzzle.boards import GridBoard, Regions
from satpuzzle.core import Budget
from satpuzzle.design.draft import Rng
from satpuzzle.design.look import FREE, Look
from satpuzzle.design.planting import Bed, Seedling
from satpuzzle.model import geometry

TRIES_PER_CELL = 30
TRIES_BEFORE_TAKING_UP = 5
REACH = 4  # how far from a new region the answer may change to suit it


def paved(
    empty: GridBoard, field: Regions, look: Look, rng: Rng, budget: Budget
) -> tuple[Bed, Seedling] | None:
    """A bed whose regions fill the board, and an answer. The field must allow holes."""
    rooms, places = np.full(empty.shape, -1), np.indices(empty.shape)
    laid, answer, failures = None, None, 0
    for _ in range(TRIES_PER_CELL * rooms.size):
        budget.check()
        if rooms.min() >= 0:
            return laid
        cell = int(rooms.argmin())
        tried = field.extended(rooms, cell, rng)
        bed = Bed(
            empty.replace(**{field.name: tried}),
            rng,
            budget,
            look=look if tried.min() >= 0 else FREE,
        )
        distance = abs(places.T - divmod(cell, empty.shape[1])).max(axis=-1).T
        free = (distance <= REACH) | (rooms < 0)
        luck = bed.fresh_luck()
        if seedling := bed.transplanted(answer, free, luck) if answer else bed.sow():
            rooms, laid, answer, failures = tried, (bed, seedling), bed.drawn(seedling), 0
        elif (failures := failures + 1) >= TRIES_BEFORE_TAKING_UP:
            touches = geometry.neighbours(tried != rooms, geometry.AROUND).any(axis=-1)
            beside = rooms[touches & (rooms >= 0)]
            count = rng.choice([1, 1, 2])  # with more, the paving can unravel faster than it grows
            gone = np.isin(rooms, rng.choice(beside, count)) if len(beside) else rooms >= 0
            rooms, failures = np.where(gone, -1, rooms), 0
    return None
