"""The Kropki board and its encoder."""

import functools
from collections.abc import Iterator

import numpy as np

import satpuzzle as sp
from encoders import latin
from encoders.kropki import checker
from satpuzzle import geometry

NO_DOT, WHITE, BLACK, WITHHELD = range(4)
MARKS = {".": NO_DOT, "w": WHITE, "b": BLACK, "?": WITHHELD}
MEANINGS = {
    NO_DOT: "with no dot {side}, the two are neither consecutive nor double",
    WHITE: "the white dot {side} joins consecutive digits",
    BLACK: "the black dot {side} joins a digit and its double",
}
SIDE = {"across": "to the right of {cell}", "down": "below {cell}"}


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
        digit = latin.declare_digits(model, self.givens)
        latin.post_houses(model, geometry.lines(digit))
        if self.box:
            latin.post_houses(model, {"box": geometry.boxes(digit, self.box)})
        for layer, (first, second) in geometry.edges(digit).items():
            pair = np.stack([first, second], axis=2)
            for mark, partners in _partners(len(digit), self.one_two).items():
                if mark != NO_DOT or self.all_dots:
                    # Each digit on one side needs a digit that suits it on the other.
                    suited = np.where(partners >= 0, pair[:, :, ::-1, partners], sp.FALSE)
                    dot = model.clue("dot", MEANINGS[mark].format(side=SIDE[layer]))
                    dot.implies(pair, any_of=suited, where=getattr(self, layer) == mark)

    def shortcut(
        self, wanted: int, search: sp.Search, budget: sp.Budget
    ) -> list[sp.Solution] | None:
        from encoders.kropki.shortcut import shortcut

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


@functools.cache
def _partners(size: int, one_two: str) -> dict[int, sp.Ints]:
    """By mark, digits x partners: the digits allowed beside each, padded with -1."""
    partners = {}
    for mark in MEANINGS:
        allowed = allowed_pairs(size, one_two)[mark]
        listed = -np.sort(-np.where(allowed, np.arange(size), -1))
        partners[mark] = listed[:, : allowed.sum(axis=1).max()]
    return partners
