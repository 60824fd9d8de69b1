"""Ripple Effect: rooms of digits, each of which keeps its own distance from its equals."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

import satpuzzle as sp
from encoders.numbers._rooms import post_rooms, validate_rooms
from encoders.numbers._rooms_checker import check_rooms
from encoders.shared import dialects
from satpuzzle import checking, geometry


class Ripple(sp.GridBoard):
    """Fill each room of n cells with 1 to n. Two equal digits in a row or a column have at least
    that many cells between them."""

    kind = "ripple"
    rooms = sp.Regions(size=(1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6), holes=True)
    givens = sp.Numbers(least=1)
    formats = sp.PuzzLink("ripple", "hakyukoka", saved=dialects.RIPPLE)
    answer_symbols: ClassVar = {0: "#"}
    usual_size = 8, 8
    usual_symmetries = ("rotational",)

    def validate(self) -> None:
        validate_rooms(self)

    def encode(self, model: sp.Model) -> None:
        holds = post_rooms(model, self.rooms, self.givens)
        for name, step in ("row", (0, 1)), ("column", (1, 0)):
            sentence = (
                f"two {{2}}s in the {name} from {{cell}} need {{2}} or more cells between them"
            )
            reaches = geometry.stretches(holds, step, np.arange(holds.shape[-1]) + 2)
            model.rule(name, sentence, voice="routine").at_most(1, reaches)

    @staticmethod
    def drawing(canvas: sp.Canvas, board: Ripple, shown: sp.Filling) -> None:
        sp.plain_drawing(canvas, board, shown)
        if board.rooms.min() < 0:
            canvas.notes.append("a dark square counts as a cell between two digits")

    def sketch(self, model: sp.Sketch) -> None:
        self.encode(model)
        model.hides("givens", keeping=0.18, liking={1: -0.3})

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        yield from check_rooms(self.rooms, self.givens, answer.grid)
        digit = checking.entries(answer.grid)
        for name, step in ("row", (0, 1)), ("column", (1, 0)):
            pairs = ((a, b) for a in digit for b in checking.ray(a, step, digit)[: digit[a]])
            near = ((a, b) for a, b in pairs if digit[a] == digit[b])
            yield from checking.faults(
                name, f"the digit at {{}} repeats too soon in its {name}", near
            )
