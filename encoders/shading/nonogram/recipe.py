"""Random nonograms: smoothed noise, inked until it is simple, then erased until hard."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

import satpuzzle as sp
from encoders.shading.nonogram.board import Nonogram
from encoders.shading.nonogram.clues import MAX_COLOURS, Clues, Packed, Run
from encoders.shading.nonogram.ladder import BELOW, OVERLAP
from encoders.shading.nonogram.pictures import from_picture
from encoders.shading.nonogram.repair import inked_until_simple, thickening


class NonogramRecipe(sp.Recipe):
    """Boards are simple unless a harder grade is asked for."""

    sizes = range(1, 201)
    usual_size = 15, 15
    usual_ceiling = "horn"
    looks = "symmetry", "pattern"
    _has_traced = False
    _simple: Nonogram | None = None  # the last board that line logic was seen to finish
    from_picture = staticmethod(from_picture)

    def configure(self, density: float = 0.5, colours: int = 1) -> None:
        """`density` is the share of cells inked before any repair."""
        if not (isinstance(density, int | float) and 0 < density < 1):
            raise sp.PuzzleError(f"density must be between 0 and 1, not {density!r}")
        if colours not in range(1, MAX_COLOURS + 1):
            raise sp.PuzzleError(f"colours must be 1-{MAX_COLOURS}, not {colours!r}")
        if self.grade == "2-sat" and colours == 1:
            raise sp.PuzzleError("no nonogram in one colour is 2-sat: ask for horn or 3-sat")
        if self.grade in BELOW and (min(self.shape) == 1 or (max(self.shape) < 4 and colours == 1)):
            raise sp.PuzzleError("overlaps finish every fair nonogram so small: try a larger size")
        self.colours, self.density = int(colours), density

    def gives_up(self, timeout: float | None) -> bool:
        return self._has_traced

    def figure(self, board: Nonogram) -> dict[str, sp.Mask]:
        """It is the picture that has a symmetry or a pattern."""
        answer = sp.solve(board, timeout=self.budget.left)
        return {"picture": answer.grid > 0} if answer else {}

    def attempt(self, rng: sp.Rng, budget: sp.Budget) -> Nonogram | None:
        if self.look.pattern is not None:
            return self._traced(self.look.pattern, rng, budget)

        def stroke(picture: sp.Grid, is_open: sp.Mask) -> list[sp.Cell]:
            cells, turns = thickening(rng, picture, is_open), self.look.turns
            return cells + [turn.cell(cell, self.shape) for turn in turns for cell in cells]

        noise = self.look.evened(self._noise(rng, self.density))
        picture = inked_until_simple(noise, stroke, budget, rough=self.grade == OVERLAP)
        grade = str(self.grade or ("3-sat" if self.usual_ceiling in sp.LEVELS[2:] else "horn"))
        if grade not in BELOW:
            self._simple = Nonogram(*Packed.of_rows(picture, picture.T).sides(len(picture)))
            return self._simple
        orbits = self.look.evened(sp.geometry.numbering(self.shape))
        for cell in [None, *rng.permutation(np.unique(orbits[picture > 0])).tolist()]:
            erased = picture.copy()
            if cell is not None:
                erased[orbits == cell] = 0
            board = Nonogram.from_grid(erased)
            if sp.within(board, BELOW[grade], timeout=budget.left):
                picture = erased
            elif sp.within(board, grade, timeout=budget.left) and self.hard_enough(board, budget):
                return board
        return None

    def keeps_its_word(self, board: sp.AnyBoard, budget: sp.Budget) -> bool:
        return board is self._simple or super().keeps_its_word(board, budget)

    def _traced(self, pattern: sp.Mask, rng: sp.Rng, budget: sp.Budget) -> Nonogram | None:
        board = Nonogram.from_grid(pattern * self._noise(rng, density=1))
        if self.keeps_its_word(board, budget):
            self._has_traced = self.colours == 1  # there is no other board to try
            return board
        if self.colours > 1:
            return None
        asked = "has one solution" + f" and is of grade {self.grade}" * (self.grade is not None)
        raise sp.PuzzleError(f"no nonogram of exactly this pattern {asked}: try it as a picture")

    def tweak(self, board: Nonogram, answer: sp.Solution, rng: sp.Rng) -> Nonogram:
        picture, symbols = answer.grid.copy(), len(board.palette) + 1
        for cell in rng.integers(picture.size, size=rng.integers(1, 3)):
            picture.flat[cell] = (picture.flat[cell] + rng.integers(1, symbols)) % symbols
        return Nonogram.from_grid(self.look.evened(picture), palette=board.palette)

    def _noise(self, rng: sp.Rng, density: float) -> sp.Grid:
        """Blobs that grow with the board, with some specks. Each line has some ink."""
        (rows, columns), blur = self.shape, 3 + max(self.shape) // 30
        layers = 1 if self.colours == 1 else 1 + self.colours
        noise = rng.random((layers, rows + blur - 1, columns + blur - 1))
        strips: Any = sum(noise[:, at : at + rows] for at in range(blur))
        blobs = sum(strips[..., at : at + columns] for at in range(blur))
        field = rng.random((layers, rows, columns)) + blobs
        depth, inked = field[0], math.ceil(density * rows * columns)
        is_ink = depth <= np.partition(depth, inked - 1, axis=None)[inked - 1]
        if min(self.shape) * density >= 2:
            is_ink[depth.argmin(axis=0), np.arange(columns)] = True
            is_ink[np.arange(rows), depth.argmin(axis=1)] = True
        return np.asarray(is_ink * (1 if layers == 1 else field[1:].argmax(axis=0) + 1))

    @classmethod
    def variants(cls, board: Any) -> Iterator[Nonogram]:
        for sides in board.outlines():
            yield Nonogram(*_recoloured(sides))


def _recoloured(sides: tuple[Clues, Clues]) -> list[list[list[Run]]]:
    """The clues, with colours numbered in order of first appearance."""
    number: dict[int, int] = {}
    return [
        [[Run(n, number.setdefault(c, len(number) + 1)) for n, c in clue] for clue in side]
        for side in sides
    ]


recipe = NonogramRecipe
