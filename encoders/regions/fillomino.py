"""Fillomino: regions whose sizes are their numbers."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

import satpuzzle as sp
from encoders.shared import dialects, games
from satpuzzle import checking

LEAST_SPELLED = 5  # sizes up to this, or the largest number, each have an unknown of their own


class Fillomino(sp.GridBoard):
    """Cut the grid into regions, so that no two of one size touch. A number is the size of its
    region, which may hold several numbers or none.

    With `small`, no region has more than three cells, and with `single_digits` none has more than
    nine. A solution's grid has each cell's size.
    """

    kind = "fillomino"
    numbers = sp.Numbers(least=1)
    across = sp.Walls()
    down = sp.Walls()
    small = sp.Key(sp.YES_NO, False, rule="no region has more than three cells")
    single_digits = sp.Key(sp.YES_NO, False, rule="no region has more than nine cells")
    formats = games.FILLING + sp.PuzzLink(
        "fillomino", "fillomino01", flags={"t": "small"}, saved=dialects.FILLOMINO
    )
    usual_symmetries = ("rotational",)

    def encode(self, model: sp.Model) -> None:
        border, numbers = model.borders(self.shape), self.numbers
        largest = max(LEAST_SPELLED, int(numbers.max(where=numbers <= numbers.size, initial=0)))
        largest = 9 if self.single_digits else largest
        region = model.rule("region", "regions have their sizes, and equal ones never touch")
        size = region.unequal_regions(border, largest)
        sizes = np.arange(1, min(largest, numbers.size) + 1)
        model.caption(size.is_each(sizes), lambda *at: f"{{cell}} is in a region of {at[2] + 1}")
        number = model.clue(
            "number", lambda r, c: f"{{cell}} is in a region of {numbers[r, c]}", voice="silent"
        )
        number.holds((size == numbers) & (numbers <= largest), where=numbers.shown)
        model.clue("wall", "a border is given at {edge}").holds(border, where=self.edges > 0)
        if self.small:
            model.rule("small", "the region of {cell} has three cells at most").holds(size <= 3)
        if self.single_digits:
            model.rule("digit", "the region of {cell} has nine cells at most").holds(size <= 9)
        model.derive_sizes(border, size, numbers.shown)

    def sketch(self, model: sp.Sketch) -> sp.Reader:
        border, most = model.borders(self.shape), 3 if self.small else 9
        size = model.rule("region").unequal_regions(border, most)
        model.require(size <= most + (not self.small))
        model.derive_sizes(border, size, self.numbers.shown)
        model.aim(size <= 2, 0.4 if self.small else 0.17)
        model.aim(size > 6, 0 if self.small else 0.2)
        model.aim(size > most, 0)
        model.hides("numbers", keeping=0.38, apart=0.3, liking={1: 1, 2: 1, 3: 0.5})
        return lambda drawn: {"numbers": drawn.grid}

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        size = checking.entries(answer.grid)
        most = 3 if self.small else 9 if self.single_digits else len(size)

        def alike(cell: sp.Cell) -> list[sp.Cell]:
            return [other for other in checking.beside(cell) if size.get(other) == size[cell]]

        for region in checking.pieces(size, alike):
            if len(region) != size[region[0]] or len(region) > most:
                message = f"the region of {size[region[0]]}s at {{}} has {len(region)} cells"
                yield from checking.faults("region", message, [region])
        given = checking.entries(self.numbers).items()
        changed = (cell for cell, number in given if 0 < number != size[cell])
        yield from checking.faults("number", "the number at {} is not met", changed)
        parted = {(a, b) for a, b in checking.touching({*size}) if size[a] != size[b]}
        missing = set(checking.edges(self.across, self.down)) - parted
        if answer.edges:
            missing |= parted ^ set(checking.edges(answer.edges["across"], answer.edges["down"]))
        yield from checking.faults(
            "wall", "the sizes and the border at {} disagree", sorted(missing)
        )

    @staticmethod
    def drawing(canvas: sp.Canvas, board: Fillomino, shown: sp.Filling) -> None:
        sp.plain_drawing(canvas, board, shown)
        canvas.notes += ["a border that is given parts two regions"] * bool(board.edges.any())
