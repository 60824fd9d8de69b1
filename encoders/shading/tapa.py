"""Tapa: a wall, with clues that list its runs around them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import permutations, product
from typing import ClassVar

import numpy as np

import satpuzzle as sp
from encoders.shading import _checks, _rules
from encoders.shading._runs import CLUES, Runs
from encoders.shared import dialects
from satpuzzle import checking, geometry

RING = (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)


def _rings(code: int) -> Iterator[tuple[int, ...]]:
    """Each shading of the ring that suits a clue. A lone `?` may stand for no run at all."""
    orders = "|".join(map("".join, permutations(CLUES[code])))
    wanted = re.compile(orders.replace("?", "."))
    for ring in product((0, 1), repeat=8):
        text = "".join(map(str, ring))
        start = text.find("0") + 1
        lengths = "".join(str(len(run)) for run in (text[start:] + text[:start]).split("0") if run)
        if wanted.fullmatch(lengths or "0"):
            yield ring


class Tapa(sp.GridBoard):
    """Shade a wall in one piece, with no 2x2 block, that covers no clue. A clue lists, in any
    order, the lengths of the shaded runs in the ring of cells around it."""

    kind = "tapa"
    clues = Runs()
    formats = sp.PuzzLink("tapa", saved=dialects.MERGED)
    answer_symbols: ClassVar = {1: "#"}

    def encode(self, model: sp.Model) -> None:
        shaded = model.flags(self.shape, _rules.WORDS, where=self.clues < 0)
        _rules.wall(model, shaded, "shaded")
        ring = model.clue("ring", lambda r, c: f"the runs round {{cell}} are {self._runs(r, c)}")
        around = geometry.neighbours(shaded, RING)
        ring.holds(sp.table(around, _rings, given=self.clues, remember=True), where=self.clues >= 0)

    def _runs(self, row: int, column: int) -> str:
        return ", ".join(CLUES[self.clues[row, column]])

    def sketch(self, model: sp.Sketch) -> sp.Reader:
        self.encode(model)
        model.places(~model.cells)
        model.aim(model.cells, 0.56)
        model.lacks("2-sat", "what a chain can find, propagation has found")
        model.hides("clues", keeping=0.18, apart=0.1)
        plain = [code for code, clue in enumerate(CLUES) if "?" not in clue]

        def read(drawn: sp.Drawn) -> dict[str, sp.Grid]:
            rings = drawn.cases(geometry.neighbours(drawn.grid, RING, 0), _rings, plain)
            return {"clues": np.where(drawn.grid, -1, rings)}

        return read

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        shaded = checking.where(answer.grid, 1)
        yield from _checks.connected(shaded, "shaded")
        yield from _checks.thin(shaded, "shaded")
        yield from _checks.clear(answer, self.clues)
        for cell, clue in self.symbols():
            runs = [len(run) for run in checking.pieces(shaded & {*checking.around(cell)})] or [0]
            named = Counter(int(length) for length in clue if length.isdigit())
            if clue != "." and (len(runs) != len(clue) or named - Counter(runs)):
                yield from checking.faults("ring", "the runs round {} are wrong", [cell])
