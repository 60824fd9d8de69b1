"""Skyscrapers: a Latin square of heights, with counts of those in sight."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate

import satpuzzle as sp
from encoders.numbers import _games
from encoders.shared import dialects
from satpuzzle import checking, geometry

SIDES = "top", "bottom", "left", "right"
MAX_SIDE = 36


class Skyscrapers(sp.GridBoard):
    """Fill the grid with heights from 1 to its longer side, with none twice in a row or a column. A
    number outside counts the buildings that it sees: those higher than all that are nearer."""

    kind = "skyscrapers"
    givens = sp.Numbers(least=1)
    top = sp.Outside(least=1)
    bottom = sp.Outside(least=1)
    left = sp.Outside(least=1)
    right = sp.Outside(least=1)
    formats = _games.TOWERS + sp.PuzzLink(
        "skyscrapers",
        "skyscraper",
        "building",
        order=[*SIDES, "givens"],
        saved=dialects.SKYSCRAPERS,
    )
    usual_size = 5, 5

    def validate(self) -> None:
        if max(self.shape) > MAX_SIDE:
            raise sp.BoardError(f"a skyscrapers is at most {MAX_SIDE}x{MAX_SIDE}", "givens")

    def encode(self, model: sp.Model) -> None:
        height = model.ints(self.shape, 1, max(self.shape))
        model.givens(self.givens, where=self.givens.shown)
        for name, lines in geometry.lines(height).items():
            has = "holds exactly one" if lines.shape[1] == max(self.shape) else "repeats no"
            model.rule(name, f"{name} {{0}} {has} {{value}}").holds(sp.distinct(lines))
        for side, lines in geometry.inwards(height).items():
            line, clues = "row" if side in SIDES[2:] else "column", getattr(self, side)
            view = model.clue(side, f"{line} {{0}} shows {{lo}} building{{s}} from the {side}")
            view.holds(sp.sight.rising(lines) == clues, where=clues.shown)

    def sketch(self, model: sp.Sketch) -> sp.Reader | None:
        self.encode(model)
        model.hides("givens")
        model.hides(*SIDES, keeping=0.52)
        # In print a small board has no givens, so it is annealed until it needs none.
        is_bare = max(self.shape) <= 6 and model.look.is_free and model.grade is None
        return (lambda drawn: {"givens": self.givens}) if is_bare else None

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        yield from checking.givens(self.givens, answer.grid)
        for name, lines in checking.lines(self.shape).items():
            for at, line in enumerate(lines):
                heights = [answer.grid[cell] for cell in line]
                if len({*heights} & {*range(1, max(self.shape) + 1)}) < len(line):
                    yield from checking.faults(name, f"the {name} of {{}} repeats a height", [line])
                for side, way in zip(SIDES[2:] if name == "row" else SIDES, (1, -1), strict=False):
                    if 0 < getattr(self, side)[at] != len({*accumulate(heights[::way], max)}):
                        yield sp.Violation(
                            side, f"the {side} clue of {name} {at + 1} is not met", line
                        )
