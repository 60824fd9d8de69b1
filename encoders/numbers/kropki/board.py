"""The Kropki board, its encoder and its checker."""

from collections.abc import Iterator
from typing import ClassVar

import satpuzzle as sp
from encoders.numbers import _latin as latin
from encoders.numbers._latin_checker import box_of, check_square
from encoders.numbers.kropki.candidates import Web
from encoders.numbers.kropki.dots import BLACK, MARKS, NO_DOT, WHITE, WITHHELD
from encoders.numbers.kropki.shortcut import shortcut
from satpuzzle import geometry


class Kropki(sp.GridBoard):
    """Fill the grid with digits from 1 to its side, with none twice in a row or a column. Dots say
    how the digits on their two sides compare.

    A white dot joins consecutive digits, a black one a digit and its double. With `all_dots`, no
    dot means neither, except on edges withheld with `?`. Between 1 and 2 `one_two` allows "either"
    dot, or only "black".
    """

    kind = "kropki"
    givens = latin.digit_cells()
    across = sp.Edges(MARKS)
    down = sp.Edges(MARKS)
    box = sp.Key[tuple[int, int] | None](sp.BOX, None)
    all_dots = sp.Key(sp.YES_NO, True, cues="dots|negative")
    one_two = sp.Key(sp.one_of("either", "black"), "either")
    givens_field = "givens"
    shortcut_can_list = True
    symbol_names: ClassVar = {"w": "white dot", "b": "black dot", "?": "withheld"}

    def encode(self, model: sp.Model) -> None:
        a, b = geometry.pairs(latin.post_square(model, self.givens, self.houses))
        dots, consecutive, double = self.edges, abs(a - b) == 1, (a == 2 * b) | (b == 2 * a)
        white = model.clue("dot", "the white dot on {edge} joins consecutive digits")
        white.holds(
            consecutive & ~double if self.one_two == "black" else consecutive, where=dots == WHITE
        )
        black = model.clue("dot", "the black dot on {edge} joins a digit and its double")
        black.holds(double, where=dots == BLACK)
        if self.all_dots:
            bare = model.clue(
                "dot", "with no dot on {edge}, the two are neither consecutive nor double"
            )
            bare.holds((a != b) & ~consecutive & ~double, where=dots == NO_DOT)

    def houses(self, cells: sp.Ints) -> dict[str, sp.Ints]:
        return geometry.lines(cells) | (
            {"box": geometry.boxes(cells, self.box)} if self.box else {}
        )

    def shortcut(
        self, wanted: int, search: sp.Search, budget: sp.Budget
    ) -> list[sp.Solution] | None:
        grids = shortcut(self.web(), self.givens, wanted, budget)
        return None if grids is None else [sp.Solution(grid, board=self) for grid in grids]

    def web(self) -> Web:
        """The board as the kernels of its shortcut and its ladder take it."""
        marks = geometry.edges_around(self.across, self.down, WITHHELD)
        if not self.all_dots:
            marks[marks == NO_DOT] = WITHHELD
        return Web.of(marks, self.box, self.one_two)

    def validate(self) -> None:
        latin.validate_square(self, self.givens, self.box)

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        grid = answer.grid
        boxes = {"box": box_of(len(grid), self.box)} if self.box else {}
        yield from check_square(self.givens, grid, boxes)
        for mark, one, other in self.marked_edges():
            low, high = sorted([grid[one], grid[other]])
            black = high == 2 * low
            white = high == low + 1 and not (black and self.one_two == "black")
            suits = {
                "w": white,
                "b": black,
                ".": not (self.all_dots and (white or black)),
                "?": True,
            }
            if not suits[mark]:
                edge = f"between {sp.cell_name(one)} and {sp.cell_name(other)}"
                yield sp.Violation(
                    "dot", f"{low} and {high} do not suit '{mark}' {edge}", (one, other)
                )
