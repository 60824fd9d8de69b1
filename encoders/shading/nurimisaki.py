"""Nurimisaki: passages whose dead ends are circled."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

import satpuzzle as sp
from encoders.shading import _checks, _rules
from satpuzzle import checking, geometry


class Nurimisaki(sp.GridBoard):
    """Shade cells so that the rest are in one piece, and no 2x2 block is all one colour. The
    circles are just the dead ends: the unshaded cells with one unshaded neighbour. A number is the
    length of the straight passage from its circle."""

    kind = "nurimisaki"
    circles = sp.Numbers(least=1, on="circle")
    formats = sp.PuzzLink("nurimisaki")
    answer_symbols: ClassVar = {1: "#"}

    def encode(self, model: sp.Model) -> None:
        is_bare = self.circles.blank
        shaded = model.flags(self.shape, _rules.WORDS, where=is_bare)
        _rules.wall(model, ~shaded, "unshaded")
        _rules.thin(model, shaded, "shaded")
        ways_out = geometry.neighbours(~shaded).sum(axis=-1)
        model.clue("circle", "{cell} is a dead end").holds(ways_out == 1, where=~is_bare)
        passage = model.clue("passage", "{cell} has no circle and cannot be a dead end")
        # With no way out, a cell would have to be the only one that is not shaded.
        goes_on = ways_out != 1 if is_bare.all() else ways_out >= 2
        passage.holds(shaded | goes_on, where=is_bare)
        _rules.seen(model, shaded, self.circles)

    def sketch(self, model: sp.Sketch) -> sp.Reader:
        shaded = model.flags(self.shape)
        _rules.wall(model, ~shaded, "unshaded")
        _rules.thin(model, shaded, "shaded")
        is_end = ~shaded & (geometry.neighbours(~shaded).sum(axis=-1) == 1)
        model.require(is_end.any())
        model.places(is_end)
        model.aim(is_end, model.density(0.16))
        model.hides("circles", leaving=-2, keeping=0.08)
        seen = sp.sight.view(~shaded)
        return lambda drawn: {"circles": np.where(drawn[is_end], drawn[seen], -1)}

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        shaded, unshaded = _checks.colours(answer)
        yield from _checks.connected(unshaded, "unshaded")
        yield from _checks.thin(unshaded, "unshaded")
        yield from _checks.thin(shaded, "shaded")
        ends = {cell for cell in unshaded if len(unshaded.intersection(checking.beside(cell))) == 1}
        circles = checking.entries(self.circles, -1).keys()
        yield from checking.faults("circle", "{} is no dead end", sorted(circles - ends))
        yield from checking.faults("passage", "{} is a dead end", sorted(ends - circles))
        yield from _checks.seen(answer, self.circles)
