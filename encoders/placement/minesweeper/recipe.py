"""Generating Minesweeper: pencil puzzles with one solution, and no-guess deals."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np

import satpuzzle as sp
from encoders.placement.minesweeper.board import COVERED, FLAG, Minesweeper, mines_around
from encoders.placement.minesweeper.deals import Deal, Dealer, cell_of
from encoders.placement.minesweeper.pencil import pencil_puzzle

PENCIL_DENSITY = 0.3
DEAL_DENSITY = 0.2


class MinesweeperRecipe(sp.Recipe):
    sizes = range(1, 301)

    def configure(
        self, mines: int | None = None, first_click: sp.Cell | None = None, total: bool = True
    ) -> None:
        """With `first_click`, a board is a no-guess deal, face up: numbers, and flags for mines.

        Without `total`, a pencil puzzle does not say how many mines it has.
        """
        cells = self.shape[0] * self.shape[1]
        usual = int(cells * (PENCIL_DENSITY if first_click is None else DEAL_DENSITY))
        self.mines, self.total = usual if mines is None else operator.index(mines), total
        if not 0 <= self.mines < cells:
            raise sp.PuzzleError(f"mines must be from 0 to {cells - 1}, not {mines}")
        if first_click is not None and (self.grade is not None or not total):
            raise sp.PuzzleError("a deal takes a difficulty but no grade, and always has a total")
        self.dealer = None if first_click is None else Dealer(self.shape, self.mines, first_click)

    def attempt(self, rng: sp.Rng, budget: sp.Budget) -> sp.AnyBoard | None:
        if self.dealer is None:
            return super().attempt(rng, budget)
        if (mines := self.dealer.attempt(rng, budget)) is None:
            return None
        return Minesweeper(np.where(mines, FLAG, mines_around(mines)), self.mines)

    def plant(self, rng: sp.Rng, budget: sp.Budget) -> sp.Draft:
        mines = rng.permutation(self.shape[0] * self.shape[1]).reshape(self.shape) < self.mines
        return _draft(mines, self.mines if self.total else None, None)

    def reopen(self, board: Minesweeper, answer: sp.Solution) -> sp.Draft:
        return _draft(answer.grid > 0, board.mines, board)

    @classmethod
    def on_paper(cls, board: Minesweeper, options: dict[str, Any]) -> Minesweeper:
        """A deal lies face up, so it is covered again, but for the first click and some numbers."""
        if (board.cells == COVERED).any():
            return board
        mines, opened = board.cells == FLAG, np.zeros(board.shape, bool)
        if (click := options.get("first_click")) is not None:
            opened = Deal(mines, cell_of(click), 0).position().cells != COVERED
        won_at_once = (opened | mines).all()
        return pencil_puzzle(mines, opened & ~won_at_once)


def _draft(mines: sp.Mask, total: int | None, shown: Minesweeper | None) -> sp.ClueDraft:
    numbers = mines_around(mines)

    def tells(rival: sp.Solution) -> dict[str, sp.Mask]:
        return {"cells": (rival.grid > 0) | (mines_around(rival.grid > 0) != numbers)}

    full = Minesweeper(np.where(mines, COVERED, numbers), total)
    return sp.ClueDraft(full, sp.Solution(mines.astype(np.int64)), {"cells": COVERED}, tells, shown)


recipe = MinesweeperRecipe
