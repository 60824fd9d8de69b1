"""The Zip board and its encoder."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

import satpuzzle as sp
from encoders.loops import _paths as paths
from encoders.loops.zip import checker

BLANK = 0
OPEN, WALL = range(2)
WALLS = {".": OPEN, "#": WALL}


class _StopSlots(sp.CellSlots):
    """When a stop goes, the later ones close up. None is added, since a wall can do as much."""

    def written(self) -> Mapping[str, sp.Grid]:
        numbers = np.unique(np.append(self.codes, BLANK)).searchsorted(self.codes)
        return {self.name: numbers.reshape(self.value.shape)}

    def firmer(self, at: int, answers: Sequence[sp.Solution]) -> Sequence[int]:
        return ()


class _Stops(sp.Cells):
    slots = _StopSlots


class Zip(sp.GridBoard):
    """Draw one path that visits every cell once, and crosses no wall. It starts at 1, passes the
    numbers in order, and ends at the highest.

    A solution's grid numbers the steps from 1.
    """

    kind = "zip"
    stops = _Stops({".": BLANK}, range(1, paths.MAX_CELLS + 1))
    across = sp.Edges(WALLS)
    down = sp.Edges(WALLS)

    def encode(self, model: sp.Model) -> None:
        path = model.links(self.shape, where=self.edges == OPEN)
        last, degree = int(self.stops.max()), path.degree
        is_end = (self.stops == 1) | (self.stops == last)
        end = model.rule("end", "the end at {cell} joins one neighbour", voice="routine")
        end.holds(degree == int(last > 1), where=is_end)
        passing = model.rule("fill", "the path passes through {cell}", voice="routine")
        passing.holds(degree == 2, where=~is_end)
        model.rule("loop", "a path never closes into a loop").acyclic(path)
        if last > 1:
            model.rule("parity", paths.PARITY, implied=True).can_fill(is_end)
        model.rule("order", "the path takes the numbers in order").in_order(path, self.stops)
        model.derive_grid(self.numbered, lambda: sp.steps_along(path, self.stops == 1), is_end)

    def numbered(self, edges: Mapping[str, sp.Grid]) -> sp.Grid:
        """The grid of the solution with these edges."""
        [route] = paths.follow(edges, [int((self.stops == 1).argmax())])
        return np.argsort(route).reshape(self.shape) + 1

    def validate(self) -> None:
        paths.refuse_if_huge(self.shape)
        times = np.bincount(self.stops.ravel(), minlength=2)[1:].tolist()
        for number, count in enumerate(times, 1):
            if count > 1:
                self.reject(self.stops == number, f"stop {number} appears {count} times")
            if not count:
                raise sp.BoardError(f"stop {number} is missing: stops count up from 1", "stops")

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        marks = {frozenset(cells): mark for mark, *cells in self.marked_edges()}
        return checker.violations(self.stops, marks, answer)
