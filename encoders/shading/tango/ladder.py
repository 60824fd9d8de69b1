"""Tango's ladder: from "no three alike" to trial and contradiction."""

from collections.abc import Collection

import numpy as np

import satpuzzle as sp
from encoders.shading.tango import techniques
from encoders.shading.tango.board import BLANK, Tango
from satpuzzle.compiler.shared_rules import presolved
from satpuzzle.reasoning.levels import TRIALS, Reasoner

# Each rung's weight in the rating. All but the last are in the order of `techniques`.
WEIGHTS = {
    "triple": 0.0,
    "mark": 0.0,
    "count": 0.0,
    "equal-pair": 0.25,
    "line": 0.5,
    "distinct": 0.5,
    "trial": 1.0,
}
BEYOND = 1.5
WORDS = "a sun", "a moon"


class TangoLadder(sp.Ladder):
    """`triple` fills the cells beside or between two alike; `mark` follows an = or an x; `count`
    finishes a line that has half of one sort; `equal-pair` gives the two cells of an = the opposite
    of a cell in line with them; `line` keeps what every way to finish one line agrees on;
    `distinct` keeps a line from copying another; and `trial` supposes one cell.
    """

    rungs = tuple(WEIGHTS)

    def finishes(self, board: Tango, rungs: tuple[str, ...], budget: sp.Budget) -> bool:
        cells = np.array(board.givens, np.int64)
        model, reasoner = presolved(board, budget, Reasoner)
        options = model.layers["grid"].options
        while True:
            cells = self._narrowed(board, cells, rungs, budget)
            known = cells[..., None] == np.arange(2)
            if not reasoner.assume_all(options[known]) or known.any(axis=-1).all():
                return reasoner.consistent
            if "trial" not in rungs:
                return False
            reasoner.exhaust(TRIALS)
            is_true = reasoner.values[options] > 0
            if np.array_equal(is_true, known):
                return False
            cells = np.where(is_true.any(axis=-1), is_true[..., 1], BLANK)

    def assess(
        self, board: Tango, evidence: sp.Evidence, rungs: tuple[str, ...], budget: sp.Budget
    ) -> sp.Assessment:
        cells = np.array(board.givens, np.int64)
        for height, rung in enumerate(rungs, 1):
            if rung == "trial":
                is_done = evidence.level != "search" or self.finishes(board, rungs, budget)
            else:
                cells = self._narrowed(board, cells, rungs[:height], budget)
                is_done = cells.min() != BLANK
            if is_done:
                return sp.Assessment(rung, weight=WEIGHTS[rung])
        return sp.Assessment(None, weight=BEYOND)

    def deduce(self, board: Tango, possible: sp.Mask, budget: sp.Budget) -> sp.Deduction | None:
        cells = np.where(possible.all(axis=-1), BLANK, possible[..., 1])
        for technique in techniques.EQUAL_PAIR, techniques.LINE:
            for axis, (lines, marks) in enumerate([(cells, board.across), (cells.T, board.down.T)]):
                after = _own(lines)
                if techniques.narrow(after, _own(marks), technique):
                    return _told(self.rungs[technique], lines, after, marks, axis)
        return None

    def rung_for(self, level: str, rules: Collection[str]) -> str | None:
        if level != "horn":
            return None if level == "search" else "trial"
        named = ["count" if rule in ("row", "column") else rule for rule in rules]
        return next((rung for rung in self.rungs[::-1] if rung in named), None)

    def _narrowed(
        self, board: Tango, cells: sp.Grid, rungs: tuple[str, ...], budget: sp.Budget
    ) -> sp.Grid:
        usable = self.rungs[: techniques.DISTINCT + board.distinct_lines]
        allowed = [number for number, rung in enumerate(usable) if rung in rungs]
        across, down, filled = _own(board.across), _own(board.down.T), 1
        while filled:
            budget.check()
            filled = 0
            for marks in across, down:
                filled += sum(techniques.narrow(cells, marks, each) for each in allowed)
                cells = _own(cells.T)
        return cells


def _own(grid: sp.Grid) -> sp.Grid:
    return np.array(grid, np.int64, order="C")


def _told(rung: str, lines: sp.Grid, after: sp.Grid, marks: sp.Grid, axis: int) -> sp.Deduction:
    """The first cell that a technique has filled."""
    number, at = sp.cells_of(lines != after)[0]
    value, scope = 1 - after[number, at], np.zeros(lines.shape, np.bool_)
    ruled_out = np.zeros((*lines.shape, 2), np.bool_)
    ruled_out[number, at, value] = True
    supposed = f"{WORDS[value]} at {sp.cell_name((at, number) if axis else (number, at))}"
    if rung == "line":
        scope[number] = True
        faults = "three alike" + " or a broken mark" * bool(marks[number].any())
        line = f"{('row', 'column')[axis]} {number + 1}"
        sentence = f"with {supposed}, {line} cannot be half and half without {faults}"
    else:
        scope[number, at - 1 : at + 2] = True
        sentence = f"{supposed} would put another across its =, making three alike"
    if axis:
        ruled_out, scope = ruled_out.swapaxes(0, 1), scope.T
    return sp.Deduction(rung, sentence, ruled_out, scope)


ladder = TangoLadder()
