"""Generating Light Up."""

from __future__ import annotations

import itertools
from typing import Self

import numpy as np

import satpuzzle as sp
from encoders.placement.lightup.board import OPEN, STEPS, WALL, LightUp
from satpuzzle import geometry
from satpuzzle.core import kernel

RELIGHTINGS = 3  # of one set of walls, before more are added


class LightUpDraft(sp.ClueDraft):
    """The clues are the numbers. Where none would help, a wall is added."""

    is_plain = True

    def __init__(self, walls: sp.Mask, bulbs: sp.Grid, numbers: sp.Grid, shown: sp.Mask) -> None:
        """`numbers` has one for each wall, and OPEN elsewhere."""
        super().__init__(
            LightUp(numbers),
            sp.Solution(bulbs),
            {"cells": WALL},
            lambda rival: {"cells": _beside(rival.grid) != numbers},
        )
        self.walls = walls
        self.available = self._clues = walls.ravel()
        self.shown = self.available & shown.ravel()

    def styled(self, look: sp.Look) -> Self:
        """Symmetry and pattern are matters for the walls, which have them from the start."""
        styled = self.showing(self.shown)
        styled.look = look
        return styled

    def refuting(self, rival: sp.Solution, rng: sp.Rng) -> Self | None:
        if numbered := super().refuting(rival, rng):
            return numbered
        return self._walled(rng.choice(np.flatnonzero(rival.grid > self.solution.grid), 1), rng)

    def eased(self, rng: sp.Rng) -> Self | None:
        """With every number shown, wall a few of the cells near which propagation stalls."""
        if self.count < self.room or not (switches := self.switches(sp.Budget())):
            return super().eased(rng)
        undecided, is_bulb = switches.open_cells(self.shown), self.solution.grid > 0
        near = undecided | (_beside(undecided & is_bulb) > 0)
        cells = (near > (self.walls | is_bulb)).ravel().nonzero()[0]
        rng.shuffle(cells)
        return self._walled(cells[: len(cells) // 50 + 1], rng) if len(cells) else None

    def _walled(self, cells: sp.Ints, rng: sp.Rng) -> Self | None:
        if (walls := _more_walls(self.walls, cells, self.look)) is None:
            return None
        bulbs, numbers, _ = _lit(walls, self.solution.grid * ~walls, rng)
        shown = self.shown | (walls > self.walls).ravel()
        return type(self)(walls, bulbs, numbers, shown).styled(self.look)


class LightUpRecipe(sp.Recipe):
    usual_size = (7, 7)
    usual_symmetries = "rotational", "rotational", "quarter"
    generosity = 0.6

    def configure(self, walls: float = 0.2) -> None:
        """`walls` is the share of cells that start as walls; a few more are added where needed."""
        if not 0 <= walls < 1:
            raise sp.PuzzleError(f"walls is a share from 0 to below 1, not {walls}")
        self.walls = walls
        if self.shape == (1, 1) and self.grade not in (None, "2-sat"):
            raise sp.PuzzleError("the one 1x1 lightup has the grade 2-sat")
        if self.asked.pattern is not None and self.asked.pattern.all():
            raise sp.PuzzleError("the pattern is all walls, and leaves no room for a bulb")

    def count(self, board: LightUp) -> int:
        return int(np.count_nonzero((board.cells != OPEN) & (board.cells != WALL)))

    def possible_counts(self) -> int:
        pattern = self.asked.pattern
        most = self.shape[0] * self.shape[1] - 1 if pattern is None else int(pattern.sum())
        return (2 << most) - 1

    def plant(self, rng: sp.Rng, budget: sp.Budget) -> sp.Draft | None:
        if (walls := self.look.pattern) is None:
            luck = self.look.evened(rng.random(self.shape))
            count = max(
                round(self.walls * luck.size), self.asked.clues[0] if self.asked.clues else 0
            )
            walls = luck <= (np.sort(luck, axis=None)[count - 1] if count else -1)
        if np.count_nonzero(walls) == walls.size:
            return None
        # Propagation hardly ever places a bulb that no number touches, so those are seen to first.
        is_easy, bulbs = (self.grade or self.usual_ceiling) == "horn", np.zeros(self.shape, int)
        for turn in itertools.count(1):
            bulbs, numbers, loose = _lit(walls, bulbs * ~walls * (turn > RELIGHTINGS), rng)
            if not is_easy or loose < 0:
                break
            if turn >= RELIGHTINGS:
                if (more := _more_walls(walls, [loose], self.look)) is None:
                    break
                walls = more
        return LightUpDraft(walls, bulbs, numbers, walls)

    def reopen(self, board: LightUp, answer: sp.Solution) -> sp.Draft:
        walls = board.cells != OPEN
        numbers = np.where(walls, _beside(answer.grid), OPEN)
        return LightUpDraft(walls, answer.grid, numbers, board.cells != WALL)


def _beside(bulbs: sp.Grid | sp.Mask) -> sp.Grid:
    return np.asarray(geometry.neighbours(bulbs, outside=0).sum(axis=-1))


def _more_walls(walls: sp.Mask, cells: sp.Ints | list[int], look: sp.Look) -> sp.Mask | None:
    """With these cells and their images; None if a pattern forbids that, or no cell is left."""
    orbits = look.orbits({"cells": walls})
    is_new = np.bincount(orbits[cells], minlength=len(orbits))[orbits] > 0
    more = walls | is_new.reshape(walls.shape)
    return more if look.pattern is None and np.count_nonzero(more) < more.size else None


def _lit(walls: sp.Mask, bulbs: sp.Grid, rng: sp.Rng) -> tuple[sp.Grid, sp.Grid, int]:
    """These bulbs, with more until no cell is dark; the numbers; and a bulb by no wall, or -1."""
    numbers = np.add(walls, OPEN, order="C")
    return bulbs, numbers, _light(bulbs, numbers, rng.random(walls.size).argsort(kind="stable"))


@kernel(brief=True)
def _light(bulbs: sp.Grid, numbers: sp.Grid, order: sp.Ints) -> int:
    """Cells by walls go first: a number can pin their bulbs down, and often cannot the others."""
    (rows, columns), loose = bulbs.shape, -1
    for turn in range(3):
        for cell in order:
            row, column = divmod(cell, columns)
            is_free, is_by_wall = numbers[row, column] == OPEN, False
            for down, right in STEPS:
                r, c = row + down, column + right
                if 0 <= r < rows and 0 <= c < columns and numbers[r, c] != OPEN:
                    is_by_wall = True
                    numbers[r, c] += bulbs[row, column] * (turn == 2)
                while is_free and 0 <= r < rows and 0 <= c < columns and numbers[r, c] == OPEN:
                    is_free, r, c = bulbs[r, c] == 0, r + down, c + right
            if is_free and (is_by_wall or turn):
                bulbs[row, column], loose = 1, loose if is_by_wall else cell
    return loose


recipe = LightUpRecipe
