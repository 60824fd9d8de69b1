"""What `symmetry`, `clues` and `pattern` mean for a puzzle that has no recipe, by its fields."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from satpuzzle.boards import GridBoard, Regions, Sums, Walls
from satpuzzle.boards.cells import Cells
from satpuzzle.boards.numbers import OUTSIDES
from satpuzzle.core import Grid, Ints, Mask
from satpuzzle.design.look import Look, Places
from satpuzzle.model import geometry

Values = Mapping[str, Any]  # by field


class Miss(NamedTuple):
    """How far a board is from a look, in clues, and the numbers of the cells that are to blame."""

    size: int
    cells: Ints


NO_MISS = Miss(0, np.zeros(0, np.int64))


class Figure:
    """The places that hold clues; or the borders of the regions, if no clue has its own place."""

    def __init__(self, cls: type[GridBoard]) -> None:
        fields = {name: field for name, field in cls.fields.items() if _may_hold_clues(field)}
        inner = {name: field for name, field in fields.items() if name not in OUTSIDES}
        # Counts along two sides, as in Tents, are a frame round the clues.
        is_framed = inner and not fields.keys() >= {*OUTSIDES}
        self.counted: dict[str, Any] = inner if is_framed else fields
        regions = [name for name, field in cls.fields.items() if isinstance(field, Regions)]
        has_places = any(not getattr(field, "per", None) for field in inner.values())
        self.rooms = regions[0] if regions and not has_places else None
        placed = [name for name, field in self.counted.items() if not getattr(field, "per", None)]
        self.arranged = [] if self.rooms else sorted(placed, key=OUTSIDES.__contains__)
        self.first = next((name for name in self.arranged if name not in OUTSIDES), None)
        # Whether the places say all that there is to say, as Simple Loop's blocks do.
        self.is_whole = (
            [*map(_kinds_of_clue, fields.values())] == [1] and len(inner) == 1 and not regions
        )

    @property
    def options(self) -> tuple[str, ...]:
        has_any = bool(self.counted or self.rooms)
        return ("symmetry", "clues") * has_any + ("pattern",) * bool(self.first)

    def places(self, values: Values) -> Places:
        if self.rooms:
            return walls_of(values[self.rooms])
        return {name: self.counted[name].marked(values[name]) for name in self.arranged}

    def count(self, values: Values, without: Collection[str] = ()) -> int:
        """Its clues, but for those of some fields; or its regions, if it can have no other."""
        if self.rooms and not self.counted:
            return int(values[self.rooms].max()) + 1
        fields = (field for name, field in self.counted.items() if name not in without)
        return sum(int(np.count_nonzero(field.marked(values[field.name]))) for field in fields)

    def trimmed(self, values: Values, look: Look, spare: Collection[str]) -> dict[str, Grid]:
        """The `spare` fields, without the clues that are off the pattern or lack an image."""
        if self.rooms or not (look.turns or look.pattern is not None):
            return {}
        places, kept = self.places(values), {}
        for name, is_lone in _lone(places, look).items():
            if name == self.first and look.pattern is not None:
                is_lone = ~look.pattern
            if name in spare:
                kept[name] = np.where(is_lone, self.counted[name].hidden, values[name])
        return kept

    def miss(self, values: Values, look: Look, spare: Collection[str], shape: Any) -> Miss:
        """For a board that has been trimmed, and may yet lose any clue of the `spare` fields."""
        places = self.places(values)
        faults = _lone(places, look)
        if self.first and look.pattern is not None:
            faults[self.first] = places[self.first] != look.pattern
        size, blamed = sum(map(np.count_nonzero, faults.values())), np.zeros(shape, np.bool_)
        for fault in faults.values():
            if size and fault.ndim == 2:
                blamed[tuple((np.argwhere(fault) * shape // np.maximum(fault.shape, 1)).T)] = True
        if look.clues is not None:
            least, most = self.count(values, spare), self.count(values)
            size += max(0, least - look.clues[-1], look.clues[0] - most)
        return Miss(int(size), np.flatnonzero(blamed))


figure_of: Callable[[Any], Figure] = cache(Figure)


def _may_hold_clues(field: Any) -> bool:
    if not isinstance(field, Cells) or isinstance(field, Walls):
        return False
    return isinstance(field, Sums) or (field.hidden is not None and _kinds_of_clue(field) > 0)


def _kinds_of_clue(field: Any) -> float:
    return np.inf if field.codes else len(field.symbol_of) + len(field.numbers) - 1


def walls_of(rooms: Grid) -> dict[str, Mask]:
    return {name: one != other for name, (one, other) in geometry.edges(np.asarray(rooms)).items()}


def with_images(places: Places, look: Look) -> dict[str, Mask]:
    """These places, and all that the symmetry turns them into."""
    if not look.turns:
        return dict(places)
    first = look.orbits(places)
    is_met = np.zeros(len(first), np.bool_)
    is_met[first[np.concatenate([*places.values()], axis=None)]] = True
    spread, whole = is_met[first], {}
    for name, each in places.items():
        whole[name], spread = spread[: each.size].reshape(each.shape), spread[each.size :]
    return whole


def _lone(places: Places, look: Look) -> dict[str, Mask]:
    """The places that have an image which is not one of them."""
    gaps = with_images({name: ~each for name, each in places.items()}, look)
    return {name: each & gaps[name] for name, each in places.items()}
