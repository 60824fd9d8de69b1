"""Nurikabe: numbered islands in one sea."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

import satpuzzle as sp
from encoders.shared import dialects
from satpuzzle import checking, geometry


class Nurikabe(sp.GridBoard):
    """Shade a sea in one piece, with no 2x2 block. Each island holds one number, which is its size.

    A `?` is an island of any size. A solution's grid is 1 for the sea.
    """

    kind = "nurikabe"
    numbers = sp.Numbers(least=1)
    formats = sp.PuzzLink("nurikabe", saved=dialects.MERGED)
    answer_symbols: ClassVar = {1: "#"}

    def encode(self, model: sp.Model) -> None:
        sea = model.flags(self.shape, ("land", "sea"), where=self.numbers.blank)
        model.rule("sea", "the sea is in one piece").connected(sea)
        pool = model.rule("pool", "the 2x2 block at {cell} is not all sea")
        pool.holds(~geometry.windows(sea, 2, 2).all(axis=-1))
        model.clue("island", "the island at {cell} has {size} cell{s}").islands(~sea, self.numbers)

    def sketch(self, model: sp.Sketch) -> None:
        self.encode(model)
        sea, beside = model.cells, geometry.neighbours(model.cells, outside=True)
        is_tip = ~sea & ((~beside).sum(axis=-1) == 1)
        share = model.density(0.125, range(1, (sea.size + 3) // 2))
        model.aim(lambda drawn: drawn.firsts(drawn.grid == 0), share)
        model.aim(~sea & beside.all(axis=-1), share**2 / 2, weight=2.5)  # islands of one cell
        one, other = geometry.pairs(is_tip)
        model.aim(one & other, share**2)  # and of two

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        sea, clues = set(sp.cells_of(answer.grid == 1)), dict(self.symbols())
        if len(seas := checking.pieces(sea)) > 1:
            yield sp.Violation("sea", f"the sea is in {len(seas)} pieces", min(seas, key=len))
        covered = sorted(cell for cell in sea if clues[cell] != ".")
        yield from checking.faults("cell", "the clue at {} is shaded", covered)
        yield from checking.faults("pool", "the block at {} is all sea", checking.blocks(sea))
        for island in checking.pieces(clues.keys() - sea):
            held = [clues[cell] for cell in island if clues[cell] != "."]
            if held not in (["?"], [str(len(island))]):
                has = f"has {len(island)} cells, and holds {' and '.join(held) or 'no number'}"
                yield from checking.faults("island", f"the island at {{}} {has}", [island])
