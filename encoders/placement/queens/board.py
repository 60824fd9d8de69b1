"""The Queens board, its encoder and its checker."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

import satpuzzle as sp
from satpuzzle import geometry

BLOCKED = "."


class _Regions(sp.Labels):
    """Where there is a region too many, and just one is named by a mark such as `#`, it is none."""

    def _convert(self, value: Any) -> NDArray[np.str_]:
        labels = super()._convert(value)
        if "".join(cells := labels.ravel().tolist()).isalnum():
            return labels
        names = set(cells) - {BLOCKED}
        marks = [name for name in names if not name.isalnum()]
        if len(names) == len(labels) + 1 and (len(marks) == 1 or "#" in marks):
            labels[labels == ("#" if "#" in marks else marks[0])] = BLOCKED
        return labels


@sp.reused
def _in_lines(model: sp.Model, is_open: sp.Mask, stars: int, crowns: str) -> sp.Bools:
    """The rules that do not depend on the regions."""
    crown = model.flags(is_open.shape, ("empty", "a crown"), where=is_open)
    for name, line in geometry.lines(crown).items():
        count = model.rule(name, f"{name} {{0}} holds {crowns}", voice="routine")
        count.holds(line.sum(axis=1) == stars)
    apart = model.rule("apart", "crowns do not touch in the 2x2 block from {cell}", voice="routine")
    apart.holds(geometry.windows(crown, 2, 2).sum(axis=-1) <= 1)
    return crown


class Queens(sp.GridBoard):
    """Place crowns so that every row, column and region has equally many. No two touch, even at a
    corner.

    `stars` is how many. `regions` labels every cell but the blocked ones, `.`, which hold no crown.
    A region may be in several pieces.
    """

    kind = "queens"
    regions = _Regions()
    stars = sp.Key(
        sp.NUMBER, 1, cues=r"stars|crowns|(\d|two|three)\W*(star|crown|[*\u2605])|not touch"
    )
    answer_symbols: ClassVar = {1: "*"}

    def encode(self, model: sp.Model) -> None:
        regions = self.region_numbers
        crowns = "one crown" if self.stars == 1 else "{lo} crowns"
        crown = _in_lines(model, regions >= 0, self.stars, crowns)
        region = model.clue(
            "region",
            lambda n: f"region {sp.quoted(self.labels[n])} holds {crowns}",
            voice="routine",
        )
        region.holds(crown.sum(by=regions) == self.stars)

    @property
    def labels(self) -> list[str]:
        """The regions' labels, in order of first appearance."""
        return list(dict.fromkeys(self.regions[~self.blocked].tolist()))

    @property
    def blocked(self) -> sp.Mask:
        return np.asarray(self.regions == BLOCKED)

    @property
    def region_numbers(self) -> sp.Grid:
        """Each cell's place in `labels`, or -1 if it is blocked."""
        return geometry.region_numbers(self.regions, none=BLOCKED)

    def validate(self) -> None:
        rows, columns = self.shape
        if rows != columns:
            raise sp.BoardError(f"a queens board must be square, not {rows}x{columns}", "regions")
        if self.stars < 1:
            raise sp.BoardError("stars must be 1 or more", "stars")
        if np.count_nonzero(self.blocked) and len(self.labels) != rows:
            self.reject(self.blocked, f"a cell may be blocked only if there are {rows} regions")

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        grid = answer.grid
        houses = defaultdict(list)
        for cell, label in self.symbols():
            if grid[cell] not in ((0,) if label == "." else (0, 1)):
                yield sp.Violation(
                    "cell", f"{sp.cell_name(cell)} cannot hold {grid[cell]}", (cell,)
                )
            for house in ("row", cell[0] + 1), ("column", cell[1] + 1), ("region", label):
                houses[house].append(cell)
        houses.pop(("region", "."), None)
        crowns = set(sp.cells_of(grid == 1))
        for (sort, name), cells in houses.items():
            if (held := len(crowns.intersection(cells))) != self.stars:
                message = f"{sort} {name} holds {held} crowns, not {self.stars}"
                yield sp.Violation(sort, message, tuple(cells))
        for row, column in sorted(crowns):
            for other in (row, column + 1), *((row + 1, column + step) for step in (-1, 0, 1)):
                if other in crowns:
                    pair = (row, column), other
                    message = "the crowns at {} and {} touch".format(*map(sp.cell_name, pair))
                    yield sp.Violation("apart", message, pair)
