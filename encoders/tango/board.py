"""The Tango board and its encoder."""

from collections.abc import Iterator
from functools import partial

import numpy as np

import satpuzzle as sp
from encoders.tango import checker
from satpuzzle import geometry

BLANK = -1
NO_MARK, SAME, DIFFERENT = range(3)
MARKS = {".": NO_MARK, "=": SAME, "x": DIFFERENT, "\u00d7": DIFFERENT}
SIDE = {"across": "to its right", "down": "below it"}
MAX_DISTINCT_SIDE = 100


class Tango(sp.GridBoard):
    """Each line is half 0 and half 1, with no three alike in a row; `=` same, `x` different.

    With `distinct_lines` (Binairo), no two rows are equal, and no two columns.
    """

    kind = "tango"
    givens = sp.Cells({".": BLANK}, range(2))
    across = sp.Edges(MARKS)
    down = sp.Edges(MARKS)
    distinct_lines = sp.Key(sp.YES_NO, False, cues="distinct|unique (rows|lines)|binairo|takuzu")
    givens_field = "givens"

    def encode(self, model: sp.Model) -> None:
        one = model.flags(self.shape)
        model.givens(self.givens, where=self.givens != BLANK)
        for name, lines in geometry.lines(one).items():
            model.rule(name, f"{name} {{0}} is half and half").exactly(lines.shape[1] // 2, lines)
            if self.distinct_lines:
                _post_distinct(model, name, lines)
        for way, size in {"across": (1, 3), "down": (3, 1)}.items():
            triple = model.rule("triple", f"the three cells {way} from {{cell}} are not all alike")
            triple.between(1, 2, geometry.windows(one, *size))
        for layer, (first, second) in geometry.edges(one).items():
            marks = getattr(self, layer)
            if np.count_nonzero(marks):
                mark = model.clue("mark", partial(_mark_sentence, marks, SIDE[layer]))
                mark.same(first, np.where(marks == SAME, second, -second), where=marks != NO_MARK)

    def validate(self) -> None:
        rows, columns = self.shape
        if rows % 2 or columns % 2:
            raise sp.BoardError(f"a tango board has even sides, not {rows}x{columns}", "givens")
        if self.distinct_lines and max(rows, columns) > MAX_DISTINCT_SIDE:
            raise sp.BoardError(f"too large: distinct lines are limited to {MAX_DISTINCT_SIDE}")

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        return checker.violations(self, answer.grid)


def _mark_sentence(marks: sp.Grid, side: str, row: int, column: int) -> str:
    return f"{{cell}} {'equals' if marks[row, column] == SAME else 'differs from'} the cell {side}"


def _post_distinct(model: sp.Model, name: str, lines: sp.Literals) -> None:
    """Both are half ones, so two lines differ when somewhere the first has 1 and the second 0."""
    first, second = np.triu_indices(len(lines), 1)
    rule = model.rule(
        "distinct", lambda n, *_: f"{name}s {first[n] + 1} and {second[n] + 1} differ"
    )
    here, there = lines[first], lines[second]
    drops = model.helpers(here.shape)
    rule.at_least(1, drops)
    rule.implies(drops, here)
    rule.implies(drops, -there)
    rule.implies((here, -there), drops)
