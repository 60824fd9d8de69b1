"""What a board is to look like: its symmetry, its number of clues, and their pattern."""

from __future__ import annotations

import functools
import math
import operator
import re
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from satpuzzle.boards.layouts import Layout
from satpuzzle.boards.numbers import OUTSIDES, Outside
from satpuzzle.boards.turns import Turn
from satpuzzle.core import Ints, Mask, PuzzleError

# By the name of a field: `across` and `down` turn into each other, as do the four sides.
Places: TypeAlias = Mapping[str, Mask]

HALF_TURN = Turn(False, -1, -1)
# The turns that leave each symmetry's figure as it is.
SYMMETRIES = {
    "none": [],
    "rotational": [HALF_TURN],
    "quarter": [Turn(True, 1, -1), HALF_TURN, Turn(True, -1, 1)],
    "mirror": [Turn(False, 1, -1)],
    "diagonal": [Turn(True, 1, 1)],
}
OPTIONS = "symmetry", "clues", "pattern"


class Look(NamedTuple):
    """None leaves a thing free. A recipe's `figure` and `count` say what they apply to."""

    symmetry: str | None = None
    clues: range | None = None
    pattern: Mask | None = None  # of the figure's first field
    ease: float = 0.0  # the share of the clues that could be hidden that are shown all the same

    @property
    def turns(self) -> list[Turn]:
        return SYMMETRIES[self.symmetry or "none"]

    @property
    def is_free(self) -> bool:
        """Whether every board has it."""
        return not (self.turns or self.sets_size)

    @property
    def sets_size(self) -> bool:
        """Whether it would mean something else on a board of another size."""
        return self.clues is not None or self.pattern is not None

    def fits(self, shape: tuple[int, int]) -> bool:
        return shape[0] == shape[1] or not any(turn.transposed for turn in self.turns)

    def orbits(self, places: Mapping[str, Any]) -> Ints:
        """For these arrays, end to end: the number of the first place that each one turns into."""
        return _orbits(self.symmetry, *[(name, each.shape) for name, each in places.items()])

    def evened(self, values: Any) -> Any:
        """An array over the cells or the vertices, in which each orbit has its first's value."""
        return values.take(_orbits(self.symmetry, ("", values.shape))).reshape(values.shape)

    def is_symmetric(self, figure: Places) -> bool:
        flat = np.concatenate([np.zeros(0, np.bool_), *figure.values()], axis=None)
        return not self.turns or flat.tobytes() == flat[self.orbits(figure)].tobytes()

    def is_met(self, figure: Places, clues: int) -> bool:
        is_drawn = self.pattern is None or np.array_equal(self.pattern, next(iter(figure.values())))
        return (
            is_drawn and (self.clues is None or clues in self.clues) and self.is_symmetric(figure)
        )

    def __str__(self) -> str:
        """As it follows the name of a board."""
        parts = [f"{self.symmetry} symmetry"] * bool(self.turns)
        parts += [f"{span(self.clues)} clues"] if self.clues else []
        parts += ["that pattern"] * (self.pattern is not None)
        return " with " * bool(parts) + " and ".join(parts)


FREE = Look()


@functools.lru_cache(256)
def _orbits(symmetry: str | None, *shapes: tuple[str, tuple[int, ...]]) -> Ints:
    ends = np.cumsum([0, *(math.prod(shape) for _, shape in shapes)])
    numbers = {
        name: np.arange(start, end).reshape(shape)
        for (start, end), (name, shape) in zip(pairwise(ends), shapes, strict=True)
    }
    first = dict(numbers)
    for name, own in numbers.items():
        field = Outside() if name in OUTSIDES and own.ndim == 1 else Layout()
        field.name = name
        for other, moved in (field.turned(own, turn, numbers) for turn in Look(symmetry).turns):
            if other not in first or first[other].shape != moved.shape:
                raise PuzzleError(f"{name} cannot have {symmetry} symmetry on this board")
            first[other] = np.minimum(first[other], moved)
    orbits = np.concatenate([ends[:0], *first.values()], axis=None)
    orbits.setflags(write=False)
    return orbits


def span(numbers: range) -> str:
    return str(numbers[0]) + f" to {numbers[-1]}" * (numbers[-1] > numbers[0])


def totals(sizes: Iterable[int]) -> int:
    """What some of these can add up to, as the bits of a number."""
    reached = 1
    for size in sizes:
        reached |= reached << int(size)
    return reached


def among(bits: int) -> list[int]:
    """The places of a number's set bits, from the lowest."""
    return [place for place, bit in enumerate(f"{bits:b}"[::-1]) if bit == "1"]


def checked_symmetry(symmetry: object) -> str | None:
    if symmetry is None:
        return None
    if (name := str(symmetry).lower()) not in SYMMETRIES:
        raise PuzzleError(f"symmetry must be one of {', '.join(SYMMETRIES)}, not {symmetry!r:.40}")
    return name


def checked_clues(clues: Any) -> range | None:
    """From a number, a range, a pair (least, most), or text such as `20-24`."""
    if clues is None:
        return None
    ends = clues
    if isinstance(clues, str) and (
        found := re.fullmatch(r" *(\d{1,9})(?: *- *(\d{1,9}))? *", clues)
    ):
        ends = int(found[1]), int(found[2] or found[1])
    elif isinstance(clues, range) and clues.step == 1:
        ends = clues.start, clues.stop - 1
    elif isinstance(clues, list) and clues and type(clues[0]) is int:  # a range, as JSON has it
        ends = (
            (clues[0], clues[-1]) if clues == [*range(clues[0], clues[0] + len(clues))] else clues
        )
    try:
        least, most = map(operator.index, ends if isinstance(ends, tuple | list) else (ends, ends))
    except (TypeError, ValueError):
        least, most = 1, 0
    if isinstance(clues, bool) or not 0 <= least <= most:
        forms = "a number, or a range such as (20, 24) or 20-24"
        raise PuzzleError(f"clues must be {forms}, not {clues!r:.40}")
    return range(least, most + 1)
