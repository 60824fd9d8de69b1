"""Regions and blocks that are planted before the answer, with the look that is asked for."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from satpuzzle.boards import Regions, Sums
from satpuzzle.boards.layouts import Layout
from satpuzzle.core import Grid, Mask, PuzzleError
from satpuzzle.design.draft import Rng
from satpuzzle.design.figure import Figure, walls_of, with_images
from satpuzzle.design.look import Look
from satpuzzle.model import geometry

TRIES = 20  # for a structure with so many regions or blocks
LONGEST_RUN, LONGEST_PLANTED = 9, 7
BLOCKED_SHARES = 0.23, 0.31
CROSSWORDS_COMPARED = 2


def is_planted(field: Layout) -> bool:
    return isinstance(field, Sums) or type(field).planted is not Layout.planted


def planted(field: Layout, shape: tuple[int, int], figure: Figure, look: Look, rng: Rng) -> Any:
    """A value with no clue shown. It has the look, if a few tries find one that does."""
    if isinstance(field, Sums):
        return field.with_white(_crossword((shape[0] - 1, shape[1] - 1), look, rng))
    if field.name != figure.rooms:
        return field.planted(shape, rng)
    wanted = None if figure.counted else look.clues
    cells = math.prod(shape)
    for _ in range(TRIES):
        if wanted:
            count = rng.integers(wanted.start, min(wanted.stop, cells + 1))
            field = Regions(size=cells / max(1, int(count)))
        rooms = evened(field.planted(shape, rng), look)
        if not wanted or rooms.max() + 1 in wanted:
            break
    return rooms


def evened(rooms: Grid, look: Look, before: Grid | None = None) -> Grid:
    """Symmetric: with part of them repeated, or else their change from what they were `before`."""
    if not look.turns:
        return rooms
    walls = walls_of(rooms)
    if before is None:
        line = np.concatenate([*walls.values()], axis=None)[look.orbits(walls)]
    else:
        old = walls_of(before)
        changes = with_images({name: walls[name] != old[name] for name in old}, look)
        line = np.concatenate([old[name] ^ changes[name] for name in old], axis=None)
    return geometry.areas(rooms.shape, ~line)


def _crossword(shape: tuple[int, int], look: Look, rng: Rng) -> Mask:
    """The white cells."""
    if 0 in shape:
        return np.ones(shape, np.bool_)
    if look.pattern is not None:
        if _run_lengths(~look.pattern).max(initial=0) > LONGEST_RUN:
            raise PuzzleError(f"the pattern leaves a run of more than {LONGEST_RUN} cells")
        return ~look.pattern
    usual = math.ceil(rng.uniform(*BLOCKED_SHARES) * (1 + look.ease) * math.prod(shape))
    if look.clues is None:
        whites = (_blocked(shape, usual, math.inf, look, rng) for _ in range(CROSSWORDS_COMPARED))
        return max(whites, key=np.count_nonzero)
    for _ in range(TRIES):
        least = min(max(usual, look.clues[0]), look.clues[-1])
        white = _blocked(shape, least, look.clues[-1], look, rng)
        if np.count_nonzero(~white) in look.clues:
            break
    return white


def _blocked(shape: tuple[int, int], least: int, most: float, look: Look, rng: Rng) -> Mask:
    """Block random cells and their images, while runs are too long or blocks too few.

    The white cells stay in one piece, with no run of one cell.
    """
    white, first = np.ones(shape, np.bool_), look.orbits({"": np.empty(shape)}).reshape(shape)
    lengths, images = _run_lengths(white), len(look.turns) + 1
    for most_lost, is_choosy in (1, True), (1, False), (2, False), (4, False):
        for cell in rng.permutation(np.flatnonzero(white)).tolist():
            is_short = np.count_nonzero(~white) < least and not is_choosy
            if white.flat[cell] and (is_short or lengths.flat[cell] > LONGEST_PLANTED):
                tried = white & (first != first.flat[cell])
                is_sound = _mend(tried) and np.count_nonzero(~tried) <= most
                if is_sound and np.count_nonzero(white & ~tried) <= most_lost * images:
                    white, lengths = tried, _run_lengths(tried)
    return white


def _run_lengths(white: Mask) -> Grid:
    """By cell, the longer of its two runs."""
    runs = geometry.segments(~white)
    return np.asarray(np.bincount(runs.ravel() + 1)[runs + 1].max(axis=0) * white)


def _mend(white: Mask) -> bool:
    """Block each cell that is alone in a run. Returns whether one piece is left."""
    while True:
        beside = geometry.neighbours(white)
        is_alone = white & ~(beside[..., ::2].any(axis=-1) & beside[..., 1::2].any(axis=-1))
        if not is_alone.any():
            areas = geometry.areas(white.shape, np.logical_and(*geometry.pairs(white)))
            return len(np.unique(areas[white])) == 1
        white &= ~is_alone
