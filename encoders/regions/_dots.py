"""The dots of Galaxies, as a field of its board."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

import satpuzzle as sp
from satpuzzle import geometry

WHITE, BLACK, MISSING = 1, 2, 3
# In links a dot takes up to seven blanks after it into its own character.
IN_LINKS = {f"{n:x}": [WHITE + n % 2] + [0] * (n // 2) for n in range(16)}


class DotSlots(sp.CellSlots):
    """A cell is cut out of its galaxy by a dot of its own, and so is the one opposite."""

    def cells(self, at: int) -> list[sp.Cell]:
        y, x = self.index(at)
        return sorted({(r // 2, c // 2) for r in (y, y + 1) for c in (x, x + 1)})

    def points(self, at: int) -> list[tuple[float, float]]:
        return [(self.index(at)[0] / 2, self.index(at)[1] / 2)]

    def weaker(self, at: int) -> list[int]:
        return [0] * (self.codes[at] in (WHITE, BLACK))

    def firmer(self, at: int, answers: object) -> list[int]:
        return [] if self.codes[at] else [WHITE]

    def changes(self, at: int, answer: sp.Solution) -> Iterator[sp.Edit]:
        dots = np.flatnonzero(self.codes % MISSING).tolist()
        drawn = np.concatenate([answer.edges["across"], answer.edges["down"]], axis=None)
        parts = geometry.areas(self.board.shape, drawn == 0)
        own = {parts[cell] for cell in self.cells(at)}
        for dot in dots if len(own) == 1 and not self.codes[at] else ():
            if parts[self.cells(dot)[0]] in own and 0 <= 2 * dot - at < len(self.codes):
                yield {(self.name, at): WHITE, (self.name, 2 * dot - at): WHITE}


class Dots(sp.Cells):
    """A grid twice as fine as the board, whose first place is the centre of the first cell.

    `o` and `*` are dots, and `#` at the centre of a cell takes that out of the board.
    """

    slots = DotSlots

    def __init__(self) -> None:
        link = sp.Spelling(IN_LINKS, 0, runs="g", pads=True)
        super().__init__({".": 0, "-": 0, "o": WHITE, "*": BLACK, "#": MISSING}, link=link)
        self.shows_through = False

    def shape_on(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        return 2 * shape[0] - 1, 2 * shape[1] - 1

    def board_shape(self, own: tuple[int, ...]) -> tuple[int, ...]:
        if not own[0] * own[1] % 2:
            advice = "with a place for each cell and between each two, its sides are odd"
            raise sp.BoardError(f"the grid of dots is {own[0]}x{own[1]}: {advice}", self.name)
        return own[0] // 2 + 1, own[1] // 2 + 1

    def read_ending(self, body: Any, value: Any) -> Any:
        value[::2, ::2][body.mask(value[::2, ::2].shape)] = MISSING
        return value

    def write_link(self, values: Mapping[str, Any]) -> str:
        return super().write_link({self.name: values[self.name] % MISSING})

    def write_ending(self, value: Any) -> str | None:
        return sp.puzzlink.write_mask(value[::2, ::2] == MISSING)

    def draw(self, pen: sp.Canvas, value: sp.Grid, taken: sp.Mask) -> None:
        pen.fill(value[::2, ::2] == MISSING, sp.palette.WALL)
        pen.notes += ["a dark square is in no region"] * bool((value == MISSING).any())
        for code, colour in (WHITE, sp.palette.WHITE), (BLACK, sp.palette.INK):
            pen.disc(np.argwhere(value == code) / 2, 0.4, colour, sp.palette.INK)
