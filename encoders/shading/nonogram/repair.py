"""Changing a picture until line logic can draw it from its clues."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

import satpuzzle as sp
from encoders.shading.nonogram.lines import Lines

BLANKS_PER_SPECK = 60
MOST_TRIALS = 300  # of changes, to choose one
# Effort is counted in cells settled, so that results are the same on every machine.
CHOOSING_EFFORT = 600_000
GREEDY_CHANGES = 20
PRUNING_EFFORT = 10_000_000

# Given a picture and its open cells, some of the blank ones among them.
Stroke = Callable[[sp.Grid, sp.Mask], list[sp.Cell]]
Logic = Callable[[sp.Grid], sp.Mask]  # the cells of a picture that it leaves open


def open_cells(picture: sp.Grid, budget: sp.Budget, *, rough: bool = False) -> sp.Mask:
    """The cells of a picture that line logic cannot recover from its clues."""
    lines = Lines.of_picture(picture, rough=rough)
    lines.settle(budget)
    return lines.open


def inked_until_simple(
    picture: sp.Grid, stroke: Stroke, budget: sp.Budget, *, rough: bool = False
) -> sp.Grid:
    """Settle, ink some blank cells that stay open, and repeat.

    This ends: a line with open cells has a blank one among them, and ink is never taken away.
    """
    picture = picture.copy()
    while np.count_nonzero(is_open := open_cells(picture, budget, rough=rough)):
        for cell in stroke(picture, is_open):
            picture[cell] = _nearby_ink(picture, cell)
    return picture


def thickening(rng: sp.Rng, picture: sp.Grid, is_open: sp.Mask) -> list[sp.Cell]:
    """A stroke of a few specks at random, beside ink if there is any."""
    blanks, is_touched = is_open & (picture == 0), np.zeros(picture.shape, np.bool_)
    for touched, ink in (is_touched, picture > 0), (is_touched.T, picture.T > 0):
        touched[1:] |= ink[:-1]
        touched[:-1] |= ink[1:]
    cells = (blanks & is_touched).ravel().nonzero()[0]
    rng.shuffle(cells := cells if len(cells) else np.flatnonzero(blanks))
    specks = 1 + np.count_nonzero(blanks) // BLANKS_PER_SPECK
    return [divmod(cell, picture.shape[1]) for cell in cells[:specks].tolist()]


def _finishing_a_line(picture: sp.Grid, is_open: sp.Mask) -> list[sp.Cell]:
    """A stroke over the open cells of the line in which the fewest of them are blank."""
    blanks = is_open & (picture == 0)
    cost, gain = (np.append(mask.sum(axis=1), mask.sum(axis=0)) for mask in (blanks, is_open))
    line = np.where(cost > 0, cost / np.maximum(gain, 1), np.inf).argmin()
    rows, columns = np.indices(picture.shape)
    return sp.cells_of(blanks & ((rows == line) | (columns == line - len(picture))))


def flipped(picture: sp.Grid, cell: sp.Cell) -> sp.Grid:
    """With one cell erased, or inked."""
    changed = picture.copy()
    changed[cell] = 0 if picture[cell] else _nearby_ink(picture, cell)
    return changed


def _nearby_ink(picture: sp.Grid, cell: sp.Cell) -> int:
    """The commonest colour round a cell."""
    row, column = cell
    around = picture[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
    return int(np.bincount(around[around > 0], minlength=2)[1:].argmax()) + 1


def repaired(original: sp.Grid, rng: sp.Rng, budget: sp.Budget, *, rough: bool = False) -> sp.Grid:
    """A simple picture with few cells changed: the best of three attempts.

    Single changes suit photographs and solid shapes, and strokes suit thin outlines.
    """
    thicken, left_open = partial(thickening, rng), partial(open_cells, budget=budget, rough=rough)
    attempts: list[tuple[sp.Grid, Stroke]] = [
        (_greedily(original, rng, left_open), thicken),
        (original, thicken),
        (original, _finishing_a_line),
    ]
    drafts = (inked_until_simple(start, stroke, budget, rough=rough) for start, stroke in attempts)
    pruned = (_pruned(draft, original, rng, left_open) for draft in drafts)
    return min(pruned, key=lambda picture: int(np.count_nonzero(picture != original)))


def _greedily(original: sp.Grid, rng: sp.Rng, left_open: Logic) -> sp.Grid:
    """A few times over, ink or erase the open cell that leaves the fewest open, of those tried."""
    picture, is_open = original, left_open(original)
    trials = min(CHOOSING_EFFORT // original.size, MOST_TRIALS)
    for _ in range(GREEDY_CHANGES):
        best = picture, is_open
        for row, column in rng.permutation(np.argwhere(is_open))[:trials].tolist():
            left = left_open(changed := flipped(picture, (row, column)))
            if not left.any():
                return changed
            if left.sum() < best[1].sum():
                best = changed, left
        picture, is_open = best
    return picture


def _pruned(picture: sp.Grid, original: sp.Grid, rng: sp.Rng, left_open: Logic) -> sp.Grid:
    """Undo changes until the picture can spare none, or the effort is spent."""
    trials, undone = PRUNING_EFFORT // picture.size, True
    while undone:
        undone = False
        for row, column in rng.permutation(np.argwhere(picture != original))[:trials].tolist():
            trials -= 1
            restored = picture.copy()
            restored[row, column] = original[row, column]
            if not left_open(restored).any():
                picture, undone = restored, True
    return picture
