"""Kropki's ladder, after SEN LLC's study: dot, single, line and probe."""

from collections.abc import Collection

import numpy as np

import satpuzzle as sp
from encoders.numbers.kropki import techniques as kernel
from encoders.numbers.kropki.board import Kropki
from encoders.numbers.kropki.candidates import DOT, SINGLE
from encoders.numbers.kropki.lines import MOST_STATES, OVERFLOWED, Lines
from encoders.numbers.kropki.techniques import Square
from encoders.shared import bitsets
from satpuzzle import geometry

FLAGS = {"dot": DOT, "single": SINGLE, "line": kernel.LINE, "probe": kernel.PROBE}


class KropkiLadder(sp.Ladder):
    """`dot` is naked singles and arc consistency on each edge, blank ones too; `single` adds hidden
    singles; `line` keeps the digits that extend to a whole row or column; and `probe` assumes one
    digit, runs the rungs below, and drops it on a contradiction.
    """

    rungs = tuple(FLAGS)

    def finishes(self, board: Kropki, rungs: tuple[str, ...], budget: sp.Budget) -> bool:
        square = _square(board, bitsets.candidates(board.givens))
        outcome = bitsets.run(
            kernel.climb, (square, sum(map(FLAGS.__getitem__, rungs)), -1), budget
        )
        if outcome == bitsets.STALLED and square.lines.regs[OVERFLOWED]:
            raise sp.Undecided(f"undecided: the line rung is limited to {MOST_STATES:,} states")
        return outcome == bitsets.SOLVED

    def deduce(self, board: Kropki, possible: sp.Mask, budget: sp.Budget) -> sp.Deduction | None:
        side = len(possible)
        square = _square(board, bitsets.packed(possible))
        candidates = possible.sum(axis=-1).ravel()[square.web.houses[: 2 * side]].sum(axis=1)
        for line in candidates.argsort(kind="stable").tolist():
            budget.check()
            if kernel.climb(square, kernel.LINE, line, 0) == bitsets.MOVED:
                left = bitsets.unpacked(square.digits[0], side).reshape(possible.shape)
                scope = np.isin(geometry.numbering(board.shape), square.web.houses[line])
                name = f"{'column' if line >= side else 'row'} {line % side + 1}"
                sentence = f"only a few ways to fill {name} respect all its dots"
                return sp.Deduction("line", sentence, ~left, scope)
        return None

    def rung_for(self, level: str, rules: Collection[str]) -> str | None:
        if level == "horn":
            return "single" if {"row", "column", "box"}.intersection(rules) else "dot"
        return None if level == "search" else "probe"


def _square(board: Kropki, candidates: sp.Ints) -> Square:
    side, web = len(candidates), board.web()
    digits = np.tile(candidates.ravel().astype(np.int64), (2, 1))
    settled, regs = np.zeros((2, 2 * side, side), np.int64), np.zeros(kernel.REGISTERS, np.int64)
    return Square(web, Lines.of(web), digits, settled, regs)


ladder = KropkiLadder()
