"""Minesweeper positions from a seed, for benchmarks and tests."""

import numpy as np

from encoders.placement.minesweeper.board import Minesweeper, mines_around
from satpuzzle import Grid, Mask


def _deal(shape: tuple[int, int], mines: int, rng: np.random.Generator) -> tuple[Mask, Grid]:
    is_mine = rng.permutation(shape[0] * shape[1]).reshape(shape) < mines
    return is_mine, mines_around(is_mine)


def scattered(shape: tuple[int, int], mines: int, share: float, seed: int) -> Minesweeper:
    """Each safe cell is revealed with the chance `share`."""
    rng = np.random.default_rng(seed)
    is_mine, numbers = _deal(shape, mines, rng)
    return Minesweeper(np.where(~is_mine & (rng.random(shape) < share), numbers, -1), mines)


def played(shape: tuple[int, int], mines: int, share: float, seed: int) -> Minesweeper:
    """A lucky player opens `share` of the safe cells, mostly next to those already open."""
    rng = np.random.default_rng(seed)
    is_mine, numbers = _deal(shape, mines, rng)

    def around(cells: Mask) -> Mask:
        return mines_around(cells) > 0

    shown = np.zeros(shape, np.bool_)
    while shown.sum() < share * (~is_mine).sum():
        chances = np.where(around(shown), 0.15, 0.0 if shown.any() else 0.004)
        shown |= ~is_mine & (rng.random(shape) < np.maximum(chances, 0.0001))
        while (opened := around(shown & (numbers == 0)) & ~shown).any():
            shown |= opened
    return Minesweeper(np.where(shown, numbers, -1), mines)
