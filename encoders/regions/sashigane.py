"""Sashigane: L shapes, with circles on bends and arrows on ends."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

import satpuzzle as sp
from encoders.shared import dialects
from satpuzzle import checking, geometry

BLANK, UNKNOWN, CIRCLE = 0, -1, -2  # beside a circle's number
ARROWS = {arrow: -3 - side for side, arrow in enumerate("^>v<")}
IN_LINKS = {
    **{"-" * (n > 15) + f"{n:x}": [n] for n in range(1, 256)},
    **{token: [ARROWS[arrow]] for token, arrow in zip("ghij", "^v<>", strict=True)},
    ".": [CIRCLE],
    "@": [UNKNOWN],
    "%": [UNKNOWN],
}
WAYS = "up", "right", "down", "left"


class Sashigane(sp.GridBoard):
    """Cut the grid into L shapes one cell wide. A circle is on a bend, and its number is the size
    of its L. An arrow is on an end, and points towards the bend."""

    kind = "sashigane"
    clues = sp.Cells(
        {".": BLANK, "-": BLANK, "?": UNKNOWN, "o": CIRCLE, **ARROWS},
        range(1, 256),
        pointing=dict(zip(ARROWS, geometry.SIDES, strict=True)),
        link=sp.Spelling(IN_LINKS, BLANK, runs="k"),
    )
    formats = sp.PuzzLink("sashigane", saved=dialects.SASHIGANE)

    def encode(self, model: sp.Model) -> None:
        border, clues = model.borders(self.shape), self.clues
        joined = (~border).around_cells
        is_bend, leads = model.helpers(self.shape), model.helpers(joined.shape)
        is_led_to = geometry.facing(leads)
        model.caption(is_bend, lambda *_: "{cell} is a bend")
        model.caption(leads, lambda *at: f"{{cell}} is on an arm that leads {WAYS[at[2]]}")
        part = model.rule("shape", "{cell} is a bend or on an arm", voice="routine")
        part.holds(leads.sum(axis=-1) + is_bend == 1)
        arm = model.rule("shape", "an arm runs straight from {cell} to a bend", voice="routine")
        arm.holds(leads.implies(geometry.neighbours(is_bend) | geometry.onward(leads)))
        join = model.rule("shape", "only an arm can join {cell} to a neighbour", voice="silent")
        join.exactly(1, np.stack([~joined, leads, is_led_to], axis=-1)[:, :, 1:3])
        bend = model.rule("shape", "a bend at {cell} has one arm across, and one up or down")
        bend.holds(is_bend[..., None].implies(joined[..., :2] != joined[..., 2:]))

        is_circle = (clues == CIRCLE) | (clues > 0)
        circle = model.clue("circle", "the circle at {cell} is on a bend", voice="silent")
        circle.holds(is_bend, where=is_circle)
        number = model.clue("number", "the L that bends at {cell} has {lo} cells")
        number.holds(sp.sight.view(~border) == clues, where=clues > 0)
        points = clues[..., None] == list(ARROWS.values())
        arrow = model.clue(
            "arrow", "the arrow at {cell} is on an end, and points to the bend", voice="silent"
        )
        arrow.holds(leads & ~joined[..., geometry.OPPOSITE], where=points)

    def sketch(self, model: sp.Sketch) -> sp.Reader:
        self.encode(model)
        model.aim(model.edges, 0.56)
        model.hides("clues", keeping=0.19, apart=0.15)
        joined = (~model.edges).around_cells
        model.places((joined[..., :2] != joined[..., 2:]).any(axis=-1))

        def read(drawn: sp.Drawn) -> dict[str, sp.Grid]:
            sides, pieces = drawn[joined], geometry.areas(self.shape, ~drawn.lines)
            circles = np.where(drawn.luck < 0.3, CIRCLE, np.bincount(pieces.ravel())[pieces])
            kinds = [sides.sum(axis=-1) == 1, sides[..., 0] != sides[..., 2]]
            return {"clues": np.select(kinds, [sides @ [*ARROWS.values()], circles])}

        return read

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        yield from checking.stray_borders(answer)
        symbols = dict(self.symbols())
        for part in checking.parts(answer):
            ways = {at: [s for s in checking.STEPS if checking.ray(at, s, part)] for at in part}
            bends = [at for at, s in ways.items() if len(s) == 2 and np.dot(s[0], s[1]) == 0]
            if len(bends) != 1 or max(map(len, ways.values())) > 2:
                yield from checking.faults("shape", "the region at {} is no L", [part])
                continue
            for cell in part:
                if (symbol := symbols[cell]) in ARROWS:
                    is_met = ways[cell] == [checking.STEPS["^>v<".index(symbol)]]
                else:
                    is_met = symbol in ".?" or ([cell] == bends and symbol in ("o", str(len(part))))
                if not is_met:
                    yield from checking.faults("clue", "the clue at {} is not met", [cell])

    @staticmethod
    def drawing(canvas: sp.Canvas, board: Sashigane, shown: sp.Filling) -> None:
        sp.plain_drawing(canvas, board, shown, leaving=["clues"])
        clues = board.clues
        canvas.disc((clues == CIRCLE) | (clues > 0), 0.76, sp.palette.WHITE, sp.palette.INK)
        canvas.write(clues > 0, clues, size=0.48, room=0.58)
        canvas.write(clues == UNKNOWN, "?")
        canvas.notes += ["a ? says nothing of its cell"] * bool((clues == UNKNOWN).any())
        for step, code in zip(geometry.SIDES, ARROWS.values(), strict=True):
            canvas.arrow(clues == code, step)
