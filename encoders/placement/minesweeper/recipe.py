"""Generating Minesweeper: pencil puzzles with one solution, and no-guess deals."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np

import satpuzzle as sp
from encoders.placement.minesweeper.board import COVERED, FLAG, Minesweeper, mines_around
from encoders.placement.minesweeper.deals import Deal, Dealer, cell_of
from encoders.placement.minesweeper.pencil import pencil_puzzle
from satpuzzle.design.switches import Switches

PENCIL_DENSITY = 0.3
DEAL_DENSITY = 0.2
MOST_MINED = 0.6  # of the cells that a look leaves covered, unless the mines are counted out
SAFE_SHARE = 0.6  # of the cells with no mine


class Numbers(sp.ClueDraft):
    """A number that is shown takes its cell's unknown away, so its switch needs rules apart."""

    def wired(self, budget: sp.Budget) -> Switches | None:
        assert isinstance(self.full, Minesweeper)
        cells, is_safe = self.full.cells, self.full.cells != COVERED
        model = sp.model_of(self.full.replace(cells=np.full(cells.shape, COVERED)), budget)
        number, around = (
            model.clue("number"),
            sp.geometry.neighbours(model.cells, sp.geometry.AROUND),
        )
        number.holds(~model.cells, where=is_safe)
        number.holds(around.sum(axis=-1) == cells, where=is_safe)
        return Switches.of_rows(model, self.shapes, is_safe.ravel())


class MinesweeperRecipe(sp.Recipe):
    sizes = range(1, 301)
    generosity = 0.25

    def configure(
        self, mines: int | None = None, first_click: sp.Cell | None = None, total: bool = True
    ) -> None:
        """With `first_click`, a board is a no-guess deal, face up: numbers, and flags for mines.

        Without `total`, a pencil puzzle does not say how many mines it has.
        """
        cells = self.shape[0] * self.shape[1]
        usual = int(cells * (PENCIL_DENSITY if first_click is None else DEAL_DENSITY))
        pattern, clues = self.asked.pattern, self.asked.clues
        shown = max(0 if pattern is None else int(pattern.sum()), clues[0] if clues else 0)
        usual = max(0, min(usual, int(MOST_MINED * (cells - shown))))
        self.mines, self.total = usual if mines is None else operator.index(mines), total
        if not 0 <= self.mines < cells:
            raise sp.PuzzleError(f"mines must be from 0 to {cells - 1}, not {mines}")
        if first_click is not None and (self.grade is not None or not total):
            raise sp.PuzzleError("a deal takes a difficulty but no grade, and always has a total")
        if first_click is not None:
            self.generosity = 0
        if first_click is not None and not self.asked.is_free:
            raise sp.PuzzleError("a deal lies face up, so it takes no symmetry, clues or pattern")
        self.dealer = None if first_click is None else Dealer(self.shape, self.mines, first_click)

    def possible_counts(self) -> int:
        return super().possible_counts() % (2 << self.shape[0] * self.shape[1] - self.mines)

    def attempt(self, rng: sp.Rng, budget: sp.Budget) -> sp.AnyBoard | None:
        if self.dealer is None:
            return super().attempt(rng, budget)
        if (mines := self.dealer.attempt(rng, budget)) is None:
            return None
        return Minesweeper(np.where(mines, FLAG, mines_around(mines)), self.mines)

    def plant(self, rng: sp.Rng, budget: sp.Budget) -> sp.Draft:
        """Some cells are kept safe for the look, or too few would be safe with all their images."""
        luck, safe = rng.random(self.shape), self.look.pattern
        if safe is None and self.look.turns:
            room = 1 - self.mines / luck.size
            share = max(
                SAFE_SHARE * room, self.asked.clues[0] / luck.size if self.asked.clues else 0
            )
            safe = self.look.evened(rng.random(self.shape)) < share
        order = (luck if safe is None else luck + safe).argsort(axis=None)
        mines = order.argsort().reshape(self.shape) < self.mines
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
    return Numbers(full, sp.Solution(mines.astype(np.int64)), {"cells": COVERED}, tells, shown)


recipe = MinesweeperRecipe
