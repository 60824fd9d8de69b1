"""Battleships: a fleet whose ships never touch."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

import numpy as np

import satpuzzle as sp
from encoders.placement import _counts, _ships
from encoders.placement._ships import BLANK, SINGLE, WATER, surroundings
from encoders.shared import dialects
from satpuzzle import checking, geometry


class Battleships(sp.GridBoard):
    """Place the whole fleet so that no two ships touch, even at a corner. A number counts the ship
    cells of its row or column, and the pieces that are shown keep their shapes.

    Pieces are the ends `^ v < >`, a middle `+`, a whole ship `o`, the bends `F 7 L J`, any piece
    `?`, and water `~`. The fleet lists lengths, or drawings such as `##/#.`.
    """

    kind = "battleships"
    pieces = sp.Cells(_ships.SYMBOLS, pointing=dict(_ships.ENDS.values()), link=_ships.IN_LINKS)
    top = sp.Outside()
    left = sp.Outside()
    fleet = sp.Shapes("4 3 3 2 2 2 1 1 1 1")
    formats = sp.PuzzLink("battleship", order=["top", "left", "pieces"], saved=dialects.BATTLESHIPS)
    drawing = staticmethod(_ships.draw)
    answer_symbols: ClassVar = {1: "#"}
    symbol_names: ClassVar = _ships.NAMES

    def encode(self, model: sp.Model) -> None:
        ship, fleet = model.flags(self.shape, ("water", "a ship")), Counter(self.fleet)
        places = sp.Pieces.drawn(self.shape, list(fleet))
        used = model.rule("ship", "{cell} is water unless a ship of the fleet fits over it").covers(
            ship, places, "ship"
        )
        names = list(map(sp.Shapes.word, fleet))
        sort = model.clue("fleet", lambda n: f"the fleet has {{lo}} ship{{s}} of size {names[n]}")
        sort.holds(used.sum(by=places.sort, groups=len(fleet)) == np.array([*fleet.values()], int))
        touch = sp.VERTICES.sentence("two ships do not meet at {place}", self.shape)
        model.rule("apart", touch, voice="routine").overlaps_none(used, places.corners)
        _counts.post(model, self, ship, "ship cell")
        around = geometry.neighbours(ship, [(0, 0), *geometry.SIDES])
        piece = model.clue("piece", "the piece at {cell} shows how its ship goes on")
        fits = sp.table(around, surroundings, given=self.pieces, remember=True)
        piece.holds(fits, where=self.pieces != BLANK)
        model.printed(self.pieces != BLANK)

    @classmethod
    def usual_keys(cls, shape: tuple[int, int]) -> dict[str, list[int]]:
        """The largest fleet, with one more of each shorter length, that leaves room enough."""
        fleets = (
            [n for n in range(1, most + 1) for _ in range(n, most + 1)] for most in range(2, 8)
        )
        room = 0.6 * (shape[0] + 1) * (shape[1] + 1)
        fitting = (each for each in fleets if 2 * (sum(each) + len(each)) <= room)
        return {"fleet": max(fitting, key=len, default=[1])}

    def sketch(self, model: sp.Sketch) -> sp.Reader:
        self.encode(model)
        # Ships that never touch share no vertex, and no block of a grid cut into 2x2 blocks.
        sizes, shape = np.array([ship.count("#") for ship in self.fleet]), np.array(self.shape)
        is_bent = np.array(["/" in ship for ship in self.fleet], bool)
        model.require(np.where(is_bent, sizes + 5, 2 * sizes + 2).sum() <= (shape + 1).prod())
        model.require(np.ceil(sizes / (2 + 2 * is_bent)).sum() <= np.ceil(shape / 2).prod())
        model.hides("pieces", keeping=0.04, apart=1)
        around = geometry.neighbours(model.cells, [(0, 0), *geometry.SIDES])

        def read(drawn: sp.Drawn) -> dict[str, sp.Grid]:
            pieces = drawn.cases(drawn[around], surroundings, range(11))
            is_shown = drawn.luck < np.select(
                [pieces == WATER, pieces == SINGLE], [0.04, 0.04], 0.18
            )
            return {"pieces": np.where(is_shown | (not model.look.is_free), pieces, BLANK)}

        return read

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        cells = checking.where(answer.grid, 1)
        ships, groups = checking.pieces(cells), checking.pieces(cells, checking.around)
        yield from checking.faults("apart", "ships touch at {}", sorted({*groups} - {*ships}))
        drawn = (np.argwhere([[m == "#" for m in row] for row in s.split("/")]) for s in self.fleet)
        if sorted(map(checking.outline, ships)) != sorted(map(checking.outline, drawn)):
            yield sp.Violation("fleet", "the ships are not those of the fleet")
        yield from checking.line_counts(cells, self.left, self.top)
        shapes = dict(zip(["", *"DURL", "RD", "DL", "UR", "UL"], "o^v<>F7LJ", strict=True))
        for cell, symbol in self.symbols():
            sides = zip("URDL", checking.beside(cell), strict=True)
            shape = shapes.get("".join(side for side, at in sides if at in cells), "+")
            if symbol not in ((".", "?", shape) if cell in cells else ".~"):
                yield from checking.faults("piece", "{} is not as it is shown", [cell])
