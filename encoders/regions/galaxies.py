"""Galaxies: regions that a half turn about their dots leaves alone."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

import satpuzzle as sp
from encoders.regions._dots import BLACK, MISSING, WHITE, Dots
from encoders.shared import dialects, games
from satpuzzle import checking, geometry


class Galaxies(sp.GridBoard):
    """Cut the grid into regions that each hold one dot, and look the same after a half turn about
    it. A dot's colour is only decoration."""

    kind = "galaxies"
    dots = Dots()
    formats = sp.PuzzLink("tentaisho", saved=dialects.GALAXIES) + games.GALAXIES
    symbol_names: ClassVar = {"o": "white dot", "*": "black dot", "#": "hole"}

    def validate(self) -> None:
        is_between = np.ones(self.dots.shape, np.bool_)
        is_between[::2, ::2] = False
        self.reject(is_between & (self.dots == MISSING), "a # goes at the centre of a cell")

    def encode(self, model: sp.Model) -> None:
        is_there = self.dots[::2, ::2] != MISSING
        border = model.borders(self.shape, where=np.logical_and(*geometry.pairs(is_there)))
        galaxy = model.clue(
            "galaxy", "the region of the dot by {cell} is symmetric and in one piece"
        )
        galaxy.symmetric_regions(border, np.argwhere(self.dots % MISSING), is_there)

    def sketch(self, model: sp.Sketch) -> sp.Reader:
        model.hides()
        model.lacks("pattern", "its dots are the whole puzzle, so none is left to choose")
        most = 16 * (0.22 / model.density(0.22)) ** 2.5
        return lambda drawn: {"dots": WHITE * drawn.centres(most)}

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        there, parted = checking.where(self.dots[::2, ::2], 0, WHITE, BLACK), checking.joins(answer)
        touched = {
            (y, x): {(r // 2, c // 2) for r in (y, y + 1) for c in (x, x + 1)}
            for y, x in sorted(checking.where(self.dots, WHITE, BLACK))
        }
        for cells in touched.values():
            if not cells <= there or any(cells.intersection(parted[cell]) for cell in cells):
                yield from checking.faults("dot", "a border cuts the dot by {}", [cells])
        for part in checking.pieces(there, lambda at: {*checking.beside(at)} - {*parted[at]}):
            images = [
                {(y - r, x - c) for r, c in part} for (y, x), by in touched.items() if by & {*part}
            ]
            if images != [set(part)]:
                message = "the region at {} needs one dot, and to be symmetric about it"
                yield from checking.faults("galaxy", message, [part])
