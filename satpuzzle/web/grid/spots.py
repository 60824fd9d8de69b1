"""The places that a player can mark, numbered in one line."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from satpuzzle.core import Cell, PuzzleError
from satpuzzle.driver.mark_reader import read_marks
from satpuzzle.driver.marks import NOTES, Marks
from satpuzzle.model import Model, Solution
from satpuzzle.model.layer import Layer
from satpuzzle.model.sites import CELLS, STEPS, Site
from satpuzzle.rows.literals import FALSE

GRID, EDGES = "grid", "edges"
LEAST_DIGITS = 9  # on the pad for numbers that are read off the borders


class Sort(NamedTuple):
    """The spots that are marked alike: those of one layer, or of `across` and `down` together."""

    name: str
    site: str  # "cells", "links" or "borders"
    values: list[int]
    words: list[str] | None  # None for numbers
    is_derived: bool = False  # read off the edges, so that either will do for an answer


class Spot(NamedTuple):
    sort: Sort
    layer: str
    site: Site
    indices: list[Cell]  # the links of one bridge are one spot
    answer: int
    is_given: bool

    @property
    def centres(self) -> list[tuple[float, float]]:
        """Each of its places, as (x, y) from the grid's corner."""
        return [(x + 0.5, y + 0.5) for y, x in map(self.site.centre, self.indices)]


class Spots(list[Spot]):
    def __init__(self, model: Model, answer: Solution) -> None:
        self.model, self.sorts = model, list[Sort]()
        self.numbers: dict[tuple[str, Cell], int] = {}
        by_sort: dict[str, list[Layer]] = {}
        for name, layer in model.layers.items():
            if layer.site is None:
                raise PuzzleError(f"a page needs rows and columns, which the layer {name!r} lacks")
            by_sort.setdefault(EDGES if name in STEPS else name, []).append(layer)
        for name, layers in by_sort.items():
            self.sorts.append(sort := _sort(name, layers))
            for layer in layers:
                self._add_layer(sort, layer, answer)
        if model.reads_own_grid and self.sorts[0].site == "borders":
            self._add_derived(answer)

    def marks(self, state: Any) -> Marks:
        """A page's state, as marks."""
        try:
            values, pencil, notes = state["marks"], dict(state["pencil"]), state["notes"]
            given: dict[str, Any] = {spot.layer: {} for spot in self if not spot.sort.is_derived}
            for number, (spot, value) in enumerate(zip(self, values, strict=True)):
                several = None if spot.sort.is_derived else pencil.get(str(number))
                mark = several or None if value is None else value
                if mark is not None and not spot.is_given:
                    given.setdefault(spot.layer, {}).update(dict.fromkeys(spot.indices, mark))
        except (KeyError, TypeError, ValueError):
            raise PuzzleError("that is no position on this board") from None
        return read_marks(self.model, given | ({NOTES: notes} if notes else {}))

    def _add_layer(self, sort: Sort, layer: Layer, answer: Solution) -> None:
        assert layer.site
        values, is_given = answer.layers[layer.name].tolist(), layer.shown.tolist()
        for row, column in np.ndindex(layer.shown.shape):
            if (layer.name, (row, column)) not in self.numbers:
                span, value = layer.span((row, column)), values[row][column]
                self.numbers |= {(layer.name, index): len(self) for index in span}
                self.append(Spot(sort, layer.name, layer.site, span, value, is_given[row][column]))

    def _add_derived(self, answer: Solution) -> None:
        """Where borders stand for numbers in the cells, as in Fillomino, players write those."""
        most = max(LEAST_DIGITS, int(answer.grid.max()))
        self.sorts.append(sort := Sort(GRID, "cells", [*range(1, most + 1)], None, True))
        printed = self.model.board.clue_tokens()
        for (row, column), value in np.ndenumerate(answer.grid):
            self.numbers[GRID, (row, column)] = len(self)
            is_given = printed[row][column] == str(value)
            self.append(Spot(sort, GRID, CELLS, [(row, column)], int(value), is_given))


def _sort(name: str, layers: list[Layer]) -> Sort:
    """It has the values that some open spot can take."""
    layer, site = layers[0], layers[0].site
    assert site
    options = np.concatenate([each.options[~each.shown] for each in layers])
    offered = np.flatnonzero((options != FALSE).any(axis=0) | (not layer.is_choice)).tolist()
    words = None if layer.is_choice and not layer.words else [*map(layer.word, offered)]
    where = "cells" if name != EDGES else "links" if site.is_link else "borders"
    return Sort(name, where, layer.values[offered].tolist(), words)
