"""Hitori: shade out the repeated numbers."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import ClassVar

import numpy as np

import satpuzzle as sp
from encoders.shading import _checks, _rules
from encoders.shared import games
from satpuzzle import checking, geometry

# Links have the numbers in base 36.
IN_LINKS = {
    **{"-" * (n > 35) + np.base_repr(n, 36).lower(): [n] for n in range(1, 360)},
    ".": [-1],
    "@": [-2],
    "%": [-2],
}


class Hitori(sp.GridBoard):
    """Shade cells so that no number is left twice in a row or a column. Shaded cells are never side
    by side, and the rest are in one piece."""

    kind = "hitori"
    numbers = sp.Numbers(least=1, link=sp.Spelling(IN_LINKS))
    formats = sp.PuzzLink("hitori") + games.SINGLES
    answer_symbols: ClassVar = {1: "#"}

    def encode(self, model: sp.Model) -> None:
        shaded = _rules.scattered_cells(model, self.shape)
        for name, lines in geometry.lines(geometry.numbering(self.shape)).items():
            alike = geometry.repeats(lines, self.numbers)

            def sentence(n: int, alike: sp.Ints = alike, name: str = name) -> str:
                return (
                    f"{{cell}}'s {name} keeps one unshaded {self.numbers.flat[alike[n, 0]]} at most"
                )

            model.clue(name, sentence).at_most(1, geometry.take(~shaded, alike))

    def sketch(self, model: sp.Sketch) -> sp.Reader:
        shaded, number = model.flags(self.shape), model.latin_square()
        _rules.scattered(model, shaded)
        model.aim(shaded, 0.31)
        model.lacks("horn", "no rule settles a cell until one has been supposed")
        for option in "clues", "pattern":
            model.lacks(option, "every cell has a number")
        model.hides()

        def read(drawn: sp.Drawn) -> dict[str, sp.Grid]:
            in_line = geometry.sightlines(np.where(drawn.grid, -1, number)).reshape(*self.shape, -1)
            return {"numbers": np.where(drawn.grid, drawn.pick(in_line), number)}

        return read

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        yield from _checks.scattered(answer)
        kept = np.where(answer.grid == 1, -1, self.numbers)
        for name, lines in checking.lines(self.shape).items():
            pairs = (pair for line in lines for pair in combinations(line, 2))
            repeats = ((a, b) for a, b in pairs if kept[a] == kept[b] > 0)
            yield from checking.faults(name, f"the number at {{}} repeats in its {name}", repeats)
