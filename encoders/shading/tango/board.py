"""The Tango board, its encoder and its checker."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

import satpuzzle as sp
from satpuzzle import geometry

BLANK = -1
NO_MARK, SAME, DIFFERENT = range(3)
MARKS = {".": NO_MARK, "=": SAME, "x": DIFFERENT, "\u00d7": DIFFERENT}
MAX_DISTINCT_SIDE = 100


class Tango(sp.GridBoard):
    """Put a sun or a moon in every cell, so that each row and column has as many of one as of the
    other, and never three alike next to each other. The two cells of an = are alike, and those of
    an x differ.

    A sun is 0 and a moon 1. With `distinct_lines` (Binairo), no two rows are equal, and no two
    columns.
    """

    kind = "tango"
    givens = sp.Cells({".": BLANK}, range(2))
    across = sp.Edges(MARKS)
    down = sp.Edges(MARKS)
    distinct_lines = sp.Key(sp.YES_NO, False, cues="distinct|unique (rows|lines)|binairo|takuzu")
    givens_field = "givens"
    symbol_names: ClassVar = {"0": "sun", "1": "moon", "=": "same", "x": "opposite"}

    def encode(self, model: sp.Model) -> None:
        one = _balanced(model, self.shape, self.distinct_lines)
        model.givens(self.givens, where=self.givens != BLANK)
        if (marks := self.edges).any():
            a, b = geometry.pairs(one)
            model.clue("mark", "the = on {edge} joins like cells").holds(
                a == b, where=marks == SAME
            )
            model.clue("mark", "the x on {edge} parts unlike cells").holds(
                a != b, where=marks == DIFFERENT
            )

    @property
    def is_encoded_evenly(self) -> bool:  # type: ignore[override]
        """Of two lines that differ, only the earlier is asked for a moon."""
        return not self.distinct_lines

    def validate(self) -> None:
        rows, columns = self.shape
        if rows % 2 or columns % 2:
            raise sp.BoardError(f"a tango board has even sides, not {rows}x{columns}", "givens")
        if self.distinct_lines and max(rows, columns) > MAX_DISTINCT_SIDE:
            raise sp.BoardError(f"too large: distinct lines are limited to {MAX_DISTINCT_SIDE}")

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        grid = answer.grid
        for cell, symbol in self.symbols():
            if str(grid[cell]) not in (("0", "1") if symbol == "." else (symbol,)):
                rule = "cell" if symbol == "." else "given"
                yield sp.Violation(rule, f"{sp.cell_name(cell)} cannot be {grid[cell]}", (cell,))
        rows = [[(row, column) for column in range(grid.shape[1])] for row in range(len(grid))]
        for sort, lines in ("row", map(tuple, rows)), ("column", zip(*rows, strict=True)):
            seen: dict[tuple[int, ...], int] = {}
            for number, cells in enumerate(lines, 1):
                values = tuple(int(grid[cell]) for cell in cells)
                if values.count(0) != values.count(1):
                    yield sp.Violation(sort, f"{sort} {number} is not half and half", cells)
                for at in range(len(cells) - 2):
                    if len(set(values[at : at + 3])) == 1:
                        message = f"{sort} {number} has three alike from {sp.cell_name(cells[at])}"
                        yield sp.Violation("triple", message, cells[at : at + 3])
                if self.distinct_lines and seen.setdefault(values, number) != number:
                    yield sp.Violation(
                        "distinct", f"{sort}s {seen[values]} and {number} match", cells
                    )
        for mark, one, other in self.marked_edges():
            if mark == ("x" if grid[one] == grid[other] else "="):
                message = f"{sp.cell_name(one)} and {sp.cell_name(other)} break their '{mark}'"
                yield sp.Violation("mark", message, (one, other))


@sp.reused
def _balanced(model: sp.Model, shape: tuple[int, int], is_distinct: bool) -> sp.Bools:
    one = model.flags(shape, ("a sun", "a moon"))
    for name, lines in geometry.lines(one).items():
        half = model.rule(name, f"{name} {{0}} has as many suns as moons")
        half.holds(lines.sum(axis=1) == lines.shape[1] // 2)
        if is_distinct:
            _post_distinct(model, name, lines)
    for way, size in {"across": (1, 3), "down": (3, 1)}.items():
        triple = model.rule("triple", f"the three cells {way} from {{cell}} are not all alike")
        triple.between(1, 2, geometry.windows(one, *size))
    return one


def _post_distinct(model: sp.Model, name: str, lines: sp.Bools) -> None:
    """Both are half ones, so two lines differ when somewhere the first has 1 and the second 0."""
    first, second = np.triu_indices(len(lines), 1)
    rule = model.rule("distinct", lambda n: f"{name}s {first[n] + 1} and {second[n] + 1} differ")
    rule.holds((lines[first] & ~lines[second]).any(axis=-1))
