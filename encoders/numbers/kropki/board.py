"""The Kropki board and its encoder."""

import functools
from collections.abc import Iterator

import numpy as np

import satpuzzle as sp
from encoders.numbers import _latin as latin
from encoders.numbers.kropki import checker
from satpuzzle import geometry

NO_DOT, WHITE, BLACK, WITHHELD = range(4)
MARKS = {".": NO_DOT, "w": WHITE, "b": BLACK, "?": WITHHELD}


class Kropki(sp.GridBoard):
    """A Latin square. A white dot joins consecutive digits, a black one a digit and its double.

    With `all_dots`, no dot means neither, except on edges withheld with `?`. Between 1 and 2
    `one_two` allows "either" dot, or only "black".
    """

    kind = "kropki"
    givens = latin.digit_cells()
    across = sp.Edges(MARKS)
    down = sp.Edges(MARKS)
    box = sp.Key[tuple[int, int] | None](sp.BOX, None)
    all_dots = sp.Key(sp.YES_NO, True, cues="dots|negative")
    one_two = sp.Key(sp.one_of("either", "black"), "either")
    givens_field = "givens"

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

    def houses(self, digit: sp.Integers) -> dict[str, sp.Integers]:
        return geometry.lines(digit) | (
            {"box": geometry.boxes(digit, self.box)} if self.box else {}
        )

    def shortcut(
        self, wanted: int, search: sp.Search, budget: sp.Budget
    ) -> list[sp.Solution] | None:
        from encoders.numbers.kropki.shortcut import shortcut

        return shortcut(self, wanted, budget)

    def validate(self) -> None:
        latin.validate_square(self, self.givens, self.box)

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        return checker.violations(self, answer.grid)


@functools.cache
def allowed_pairs(size: int, one_two: str) -> sp.Mask:
    """Marks x digits x digits: which neighbours each mark allows when all dots are shown."""
    a, b = np.ogrid[1 : size + 1, 1 : size + 1]
    consecutive, double = abs(a - b) == 1, (a == 2 * b) | (b == 2 * a)
    white = consecutive & ~double if one_two == "black" else consecutive
    return np.stack([(a != b) & ~consecutive & ~double, white, double, a != b])
