"""Yajilin: a loop through the cells that are not shaded, with arrows that count the shading."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np

import satpuzzle as sp
from satpuzzle import checking, geometry
from satpuzzle.boards.slots import ArrowSlots


class _CountSlots(ArrowSlots):
    """Of the many arrows that a clue could be, a setter is offered those true of some answer."""

    reads_answers = True

    def firmer(self, at: int, answers: Sequence[sp.Solution]) -> Sequence[int]:
        arrows, (r, c) = super().firmer(at, answers), self.index(at)
        if not arrows or (answers and self.symbol(at) == "."):  # an answer uses every free cell
            return ()
        grids = np.array([each.grid for each in answers] or [np.zeros(self.board.shape, int)])
        rays = grids[:, :r, c], grids[:, r, c + 1 :], grids[:, r + 1 :, c], grids[:, r, :c]
        counts = [ray.sum(axis=1) if answers else np.arange((ray.size + 3) // 2) for ray in rays]
        codes = (sp.Arrows.coded(each, side).tolist() for side, each in enumerate(counts))
        return sorted(set().union(*codes).intersection(arrows))


class _Counts(sp.Arrows):
    slots = _CountSlots

    def draw(self, pen: sp.Canvas, value: sp.Grid, taken: sp.Mask) -> None:
        super().draw(pen, value, taken)
        if "?" in "".join(np.ravel(self.tokens(value))):
            pen.notes.append("a ? is a clue whose number is not shown")


class Yajilin(sp.GridBoard):
    """Shade some cells, no two side by side, and draw one loop through all the others but the
    clues. A number counts the shaded cells from its arrow to the edge of the board. The loop never
    branches or crosses itself.

    A `?` only takes up its cell. A solution's grid is 1 where shaded, and its edges are the loop.
    """

    kind = "yajilin"
    arrows = _Counts(counting=True)
    formats = sp.PuzzLink("yajilin", "yajirin", flags={"b": ""})
    answer_symbols: ClassVar = {1: "#"}

    def encode(self, model: sp.Model) -> None:
        is_free, numbers = self.arrows.blank, self.arrows.numbers
        shaded = model.flags(self.shape, ("not shaded", "shaded"), where=is_free)
        path = model.links(self.shape, where=np.logical_and(*geometry.pairs(is_free)))
        model.rule("loop", "the line is one loop").loop(path)
        passing = model.rule("cell", "{cell} is shaded or on the loop")
        passing.passes(path, ~shaded, where=is_free)
        one, other = geometry.pairs(shaded)
        apart = model.rule("apart", "shaded cells may not meet at {edge}", voice="routine")
        apart.holds(~(one & other))
        arrow = model.clue("arrow", "the arrow at {cell} points at {lo} shaded cell{s}")
        ahead = geometry.ahead(shaded, self.arrows.direction)
        arrow.holds(ahead.sum(axis=-1) == numbers, where=numbers.shown)

    def sketch(self, model: sp.Sketch) -> sp.Reader:
        shaded, path = model.flags(self.shape), model.links(self.shape)
        is_clue = ~model.rule("cell").passes(path) & ~shaded
        model.require([sp.loop(path), ~(shaded & (path.degree > 0))])
        model.require(shaded.implies(~geometry.neighbours(shaded).any(axis=-1)))
        model.places(is_clue)
        model.aim(is_clue, model.density(0.11))
        model.aim(shaded, 0.17)
        model.aim(is_clue & geometry.neighbours(is_clue).any(axis=-1), 0.02)
        model.hides()
        reach = geometry.sightlines(np.ones(self.shape, bool)).sum(axis=-1)

        def read(drawn: sp.Drawn) -> dict[str, sp.Grid]:
            counts = geometry.sightlines(drawn.grid > 0).sum(axis=-1)
            # An arrow that points at nothing says little, unless it is long.
            worth = counts + reach / 4 + 3.5 * (drawn.luck[..., None] * [97, 389, 1543, 6151] % 1)
            side = np.where(reach > 0, worth, -1).argmax(axis=-1)
            arrows = sp.Arrows.coded(np.choose(side, np.moveaxis(counts, -1, 0)), side)
            return {"arrows": np.where(drawn[is_clue], arrows, -1)}

        return read

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        yield from checking.one_loop(answer)
        shaded, passed = checking.where(answer.grid, 1), checking.joins(answer)
        yield from checking.faults("apart", "shaded cells touch at {}", checking.touching(shaded))
        symbols = dict(self.symbols())
        for cell, symbol in symbols.items():
            if (cell in shaded) + (cell in passed) + (symbol != ".") != 1:
                message = "{} must be just one of shaded, on the loop and a clue"
                yield from checking.faults("cell", message, [cell])
            if symbol[:-1].isdigit():
                ahead = checking.ray(cell, checking.STEPS["^>v<".index(symbol[-1])], symbols)
                if len(shaded.intersection(ahead)) != int(symbol[:-1]):
                    yield from checking.faults("arrow", "the arrow at {} counts wrongly", [cell])
