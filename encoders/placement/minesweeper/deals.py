"""Deals that can be won from the first click without a guess."""

from __future__ import annotations

import operator
from typing import NamedTuple

import numpy as np

import satpuzzle as sp
from encoders.placement.minesweeper.board import COVERED, FLAG, Minesweeper, mines_around
from encoders.placement.minesweeper.playout import MARGIN, OPENED, OUTSIDE, UNKNOWN, play

MOVES_PER_SLICE = 64
MOST_GAMES = 30  # on one layout, before it is shuffled afresh


class Deal(NamedTuple):
    """Where the mines are, and the click from which reasoning alone finds them all."""

    mines: sp.Mask
    first_click: sp.Cell
    seed: int

    def position(self, opened: sp.Mask | None = None) -> Minesweeper:
        """What the player sees with these cells open: by default, after the first click."""
        if opened is None:
            opened = np.zeros_like(self.mines)
            opened[self.first_click] = True
        if (opened & self.mines).any():
            raise sp.PuzzleError(f"{sp.cell_name(sp.cells_of(opened & self.mines)[0])} is a mine")
        numbers = mines_around(self.mines)
        while (spreading := (mines_around(opened & (numbers == 0)) > 0) & ~opened).any():
            opened = opened | spreading
        return Minesweeper(np.where(opened, numbers, COVERED), int(self.mines.sum()))


def deal(
    size: int | tuple[int, int],
    mines: int,
    first_click: sp.Cell,
    seed: int | None = None,
    *,
    timeout: float | None = 60.0,
) -> Deal:
    """A no-guess deal. `first_click` is (row, column) from 0, and no mine touches it.

    Raises `PuzzleError` if the mines cannot fit, and `Undecided` if time runs out.
    """
    board = sp.generate(
        Minesweeper, size, seed=seed, timeout=timeout, mines=mines, first_click=cell_of(first_click)
    )
    assert isinstance(board, Minesweeper)
    assert board.seed is not None
    return Deal(board.cells == FLAG, cell_of(first_click), board.seed)


class Dealer:
    """Shuffles, then moves mines until a whole game is won with none moved."""

    def __init__(self, shape: tuple[int, int], mines: int, first_click: sp.Cell) -> None:
        (rows, columns), (row, column) = shape, cell_of(first_click)
        if not (0 <= row < rows and 0 <= column < columns):
            raise sp.PuzzleError(f"the first click {row, column} is off the {rows}x{columns} board")
        self._inside = np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]
        self._start = np.full((rows + 2 * MARGIN, columns + 2 * MARGIN), OUTSIDE, np.int8)
        self._start[self._inside] = UNKNOWN
        self._start[self._inside][max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2] = (
            OPENED
        )
        self._room, self._mines = np.flatnonzero(self._start == UNKNOWN), mines
        if mines > len(self._room):
            room = f"at most {len(self._room)} fit clear of the first click"
            raise sp.PuzzleError(f"{mines} mines are too many for {rows}x{columns}: {room}")

    def attempt(self, rng: sp.Rng, budget: sp.Budget) -> sp.Mask | None:
        start, width = self._start.ravel(), self._start.shape[1]
        mine, kept = np.zeros(len(start), np.bool_), start == OPENED
        mine[rng.permutation(self._room)[: self._mines]] = True
        for _ in range(MOST_GAMES):
            known, moved = start.copy(), 0
            while (known == UNKNOWN).any():
                if moved > 4 * len(start):
                    return None
                budget.check()
                moved += play(
                    mine, known, width, kept, rng.integers(2**31, size=(MOVES_PER_SLICE, 2))
                )
            if not moved:
                return mine.reshape(self._start.shape)[self._inside]
        return None


def cell_of(given: sp.Cell | str) -> sp.Cell:
    try:
        row, column = (
            map(int, given.split(",")) if isinstance(given, str) else map(operator.index, given)
        )
    except (TypeError, ValueError):
        raise sp.PuzzleError(f"first_click must be (row, column), not {given!r}") from None
    return row, column
