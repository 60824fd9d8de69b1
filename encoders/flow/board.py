"""The Flow board and its encoder."""

import functools
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

import satpuzzle as sp
from encoders import paths
from encoders.flow import checker, normal

BLANK = "."
NO_LABELS = {
    "#": "walls, shown as #, are not supported",
    "?": "ends that match any other, shown as ?, are not supported",
    "-": "a dash is a blank, so it cannot stand beside other blanks: write them all as .",
}
ALL_BUT_ONE_SIDE = [[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]]


class _Ends(sp.Labels):
    """In a grid that has no `.`, the first of `-`, `_` and `0` that it has is the blank."""

    blanks = frozenset(".-_0")

    def _convert(self, value: Any) -> NDArray[np.str_]:
        labels = super()._convert(value)
        for blank in ".-_0":
            if (is_blank := labels == blank).any():
                labels[is_blank] = BLANK
                break
        return labels


class Flow(sp.GridBoard):
    """Join each pair of labels by a path. Paths share no cell, and with `fill` they use them all.

    A solution's grid is 0 on empty cells, and `n` along the path of `labels[n - 1]`.
    """

    kind = "flow"
    cells = _Ends(zero_is_blank=True)
    fill = sp.Key(sp.YES_NO, True, cues=r"(un|no)?fill\w*|empty|unused|cover\w*|number\W?link")

    def encode(self, model: sp.Model) -> None:
        self.post_rules(model, self.fill)

    def post_rules(self, model: sp.Model, fill: bool) -> tuple[paths.Network, sp.Literals]:
        """Post the rules under either fill rule. Returns the edges, and which cells are in use."""
        network = paths.network(model, self.shape)
        around, is_end = network.around, self.ends > 0
        model.rule("end", "the end at {cell} joins one neighbour").exactly(1, around, where=is_end)
        used = np.full(self.shape, sp.TRUE, np.int32)
        if fill:
            model.rule("fill", "{cell} joins two neighbours").exactly(2, around, where=~is_end)
            paths.post_parity(model, is_end)
        else:
            used[~is_end] = model.helpers(int(np.count_nonzero(~is_end)))
            through = model.rule("through", "{cell} joins two neighbours or none")
            through.at_most(2, around, where=~is_end)
            through.implies(around, used[..., None], where=~is_end)
            through.implies(used[..., None], any_of=around[..., ALL_BUT_ONE_SIDE], where=~is_end)
        network.forbid_loops(model)

        # Each cell carries the number of its path, in binary.
        width = max(1, len(self.labels) - 1).bit_length()
        code = model.helpers((*self.shape, width), where=~is_end)
        code[is_end] = paths.bits(self.ends[is_end] - 1, width)
        network.keep_apart(model.rule("pair", "no path joins different labels"), code, -code)

        def spell() -> sp.Literals:
            model.rule("empty").implies(code, used[..., None])
            return np.dstack([code, used])

        model.derive_grid(self.numbered, spell, is_end)
        return network, used

    @functools.cached_property
    def labels(self) -> tuple[str, ...]:
        """The labels by path number: 1, 2, 3... if that is what they are, else in reading order."""
        seen = dict.fromkeys(self.cells[self.cells != BLANK].tolist())
        numbers = tuple(str(number + 1) for number in range(len(seen)))
        return numbers if seen.keys() == set(numbers) else tuple(seen)

    @functools.cached_property
    def ends(self) -> sp.Grid:
        """The path number on each labelled cell, and 0 elsewhere."""
        number = {label: n for n, label in enumerate([BLANK, *self.labels])}
        ends = np.array([number[label] for label in self.cells.ravel().tolist()])
        ends.flags.writeable = False
        return ends.reshape(self.shape)

    def routes(self, edges: Mapping[str, sp.Grid]) -> list[list[int]]:
        """For each path of a solution, its cells from end to end, numbered in reading order."""
        by_path = self.ends.argsort(axis=None, kind="stable")[
            self.ends.size - 2 * len(self.labels) :
        ]
        return paths.follow(edges, by_path[::2].tolist())

    def numbered(self, edges: Mapping[str, sp.Grid]) -> sp.Grid:
        """The grid of the solution with these edges."""
        numbers = [0] * self.ends.size
        for number, route in enumerate(self.routes(edges), 1):
            for cell in route:
                numbers[cell] = number
        return np.array(numbers).reshape(self.shape)

    def shortcut(
        self, wanted: int, search: sp.Search, budget: sp.Budget
    ) -> list[sp.Solution] | None:
        return normal.decide(self, wanted, search)

    def validate(self) -> None:
        paths.refuse_if_huge(self.shape)
        for label, times in Counter(self.cells[self.cells != BLANK].tolist()).items():
            if label in NO_LABELS:
                self.reject(self.cells == label, NO_LABELS[label])
            if times != 2:
                often = "once" if times == 1 else f"{times} times"
                self.reject(self.cells == label, f"{label!r} appears {often}, not twice")

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        return checker.violations(self, answer)

    def tokens(self, answer: sp.Solution) -> list[list[str]]:
        label = dict(enumerate([BLANK, *self.labels]))
        return [[label.get(number, "?") for number in row] for row in answer.grid.tolist()]

    def text(self, answer: sp.Solution) -> str:
        return paths.drawn(self.tokens(answer), answer.edges)
