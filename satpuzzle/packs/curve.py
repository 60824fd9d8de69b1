"""The kind, grade, difficulty and size of each level in a pack."""

from __future__ import annotations

import datetime
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from satpuzzle.boards import AnyBoard, GridBoard
from satpuzzle.core import PuzzleError
from satpuzzle.design.aiming import checked_difficulty
from satpuzzle.design.recipe import Target
from satpuzzle.design.requests import checked_target
from satpuzzle.packs.orders import CURVES, Order, Strand
from satpuzzle.reasoning import DIFFICULTIES, LEVELS, rungs

T = TypeVar("T")
Curve: TypeAlias = Mapping[int, T] | list[T]  # by level number, or evenly spread

WEEK = ["easy", "easy", "medium", "medium", "medium", "hard", "hard"]


class Along(NamedTuple):
    """How far each level is along curves that run from one number to another."""

    places: NDArray[np.float64]
    first: int
    last: int


class Course(NamedTuple):
    """The kinds take turns from level `first`. Their curves end at `last`, and then stay level.

    In a calendar each curve runs from Monday, 1, to Sunday, 7, and starts again.
    """

    strands: list[Strand]
    first: int
    last: int
    sawtooth: float = 0.0

    def orders(self, numbers: range, world: int | None, start: str | None) -> list[Order]:
        """For the levels of these numbers, with which the pack ends."""
        if not 0 <= self.sawtooth <= 1:
            raise PuzzleError("the sawtooth is from 0 to 1")
        if self.sawtooth and (start or not world):
            raise PuzzleError("a sawtooth needs a world length, and no calendar")
        along = self._along(np.array(numbers), world or numbers[-1], start)
        each = [_orders(strand, along, is_weekly=bool(start)) for strand in self.strands]
        return [each[(n - self.first) % len(each)][at] for at, n in enumerate(numbers)]

    def _along(self, numbers: Any, world: int, start: str | None) -> Along:
        if start:
            return Along((day(start, 1).weekday() + numbers - 1) % 7 + 1.0, 1, 7)
        # Each world opens a share of the way back along the curve, and catches up by its end.
        before = (numbers - 1) // world * world
        to_go = np.minimum(before + world, numbers[-1]) - numbers
        climbed = np.clip(before, self.first - 1, self.last) - (self.first - 1)
        setback = self.sawtooth * to_go / max(world - 1, 1) * climbed
        places = np.maximum(np.minimum(numbers, self.last) - setback, self.first)
        return Along(places, self.first, self.last)

    def to_json(self) -> dict[str, Any]:
        kinds = [strand.to_json() for strand in self.strands]
        return {"kinds": kinds, "first": self.first, "last": self.last, "sawtooth": self.sawtooth}

    @classmethod
    def from_json(cls, data: Any) -> Course:
        def numbered(curve: Any) -> Any:
            return {int(n): each for n, each in curve.items()} if isinstance(curve, dict) else curve

        try:
            found = [
                Strand.of(
                    each["kind"], each["options"] | {n: numbered(each.get(n)) for n in CURVES}
                )
                for each in data["kinds"]
            ]
            course = cls(found, int(data["first"]), int(data["last"]), float(data["sawtooth"]))
            if not (found and 1 <= course.first <= course.last):
                raise PuzzleError("it needs a kind, and its levels in order")
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            raise PuzzleError(f"the pack's build_curves are damaged: {error}") from None
        return course


def day(start: str, number: int) -> datetime.date:
    """That of a calendar's level."""
    try:
        return datetime.date.fromisoformat(start) + datetime.timedelta(number - 1)
    except OverflowError:
        raise PuzzleError("a calendar ends by the year 9999") from None


def _orders(strand: Strand, along: Along, is_weekly: bool) -> list[Order]:
    cls, size, grades, difficulty, options = strand
    if is_weekly and grades is None and difficulty is None:
        difficulty = WEEK
    nothing = [None] * len(along.places)
    sizes = nothing if size is None else _sizes(size, along)
    targets = nothing if grades is None else _targets(cls, grades, along)
    words = nothing if difficulty is None else _difficulties(difficulty, along)
    return [Order(cls, *asked, options) for asked in zip(sizes, targets, words, strict=True)]


def _difficulties(curve: Curve[str], along: Along) -> Sequence[str]:
    places, given = _anchors(curve, along, "difficulty")
    ranks = [DIFFICULTIES.index(str(checked_difficulty(word))) for word in given]
    ranks = _shared_out(ranks, along) if isinstance(curve, list) else _between(along, places, ranks)
    return [DIFFICULTIES[rank] for rank in ranks]


def _targets(cls: type[AnyBoard], grades: Curve[Target], along: Along) -> Sequence[Target]:
    places, given = _anchors(grades, along, "grade")
    targets = [checked_target(cls, grade) for grade in given]
    if not issubclass(cls, GridBoard):
        return _between(along, places, [int(str(target)) for target in targets])
    if isinstance(grades, list):
        return _shared_out(targets, along)
    scale = LEVELS if targets[0] in LEVELS else rungs(cls)
    if not set(targets) <= set(scale):
        raise PuzzleError("a curve runs through levels or through rungs, not through both")
    return [scale[rank] for rank in _between(along, places, [scale.index(t) for t in targets])]


def _sizes(sizes: Curve[tuple[int, int]], along: Along) -> Sequence[tuple[int, int]]:
    places, shapes = _anchors(sizes, along, "size")
    # Sizes step rather than slide, since a puzzle may not come in the sizes between.
    if isinstance(sizes, list):
        return _shared_out(shapes, along)
    return [shapes[max(0, step - 1)] for step in np.searchsorted(places, along.places, "right")]


def _anchors(curve: Curve[T], along: Along, what: str) -> tuple[list[float], list[T]]:
    if not curve or None in (curve if isinstance(curve, list) else curve.values()):
        raise PuzzleError(f"a curve needs a {what} at each of its points")
    if isinstance(curve, list):
        return np.linspace(along.first, along.last, len(curve)).tolist(), curve
    if not all(isinstance(n, int) and along.first <= n <= along.last for n in curve):
        raise PuzzleError(f"a curve's points are numbers from {along.first} to {along.last}")
    return [*sorted(curve)], [curve[number] for number in sorted(curve)]


def _shared_out(points: list[T], along: Along) -> list[T]:
    shares = (along.places - along.first) * len(points) / (along.last - along.first + 1)
    return [points[share] for share in shares.astype(int)]


def _between(along: Along, places: list[float], heights: list[int]) -> list[int]:
    return [int(height + 0.5) for height in np.interp(along.places, places, heights)]
