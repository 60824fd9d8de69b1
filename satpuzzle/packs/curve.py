"""The grade, difficulty and size of each level in a pack."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from satpuzzle.boards import AnyBoard, GridBoard
from satpuzzle.core import PuzzleError
from satpuzzle.design.aiming import checked_difficulty
from satpuzzle.design.recipe import Size, Target, checked_shape, checked_target
from satpuzzle.reasoning import DIFFICULTIES, LEVELS, rungs

T = TypeVar("T")
Curve: TypeAlias = Mapping[int, T] | list[T]  # by level number, or evenly spread


class Slot(NamedTuple):
    world: int
    size: tuple[int, int] | None
    target: Target
    difficulty: str | None = None


def slots(
    cls: type[AnyBoard],
    levels: int,
    grades: Curve[Target] | Target,
    sizes: Curve[Size] | Size,
    world: int | None,
    sawtooth: float,
    difficulty: Curve[str] | str | None = None,
) -> list[Slot]:
    if (world is not None and world < 1) or not 0 <= sawtooth <= 1:
        raise PuzzleError("a world has 1 or more levels, and the sawtooth is from 0 to 1")
    if sawtooth and world is None:
        raise PuzzleError("a sawtooth needs a world length")
    world = world or levels
    numbers = np.arange(levels)
    # Each world opens a share of the way back along the curve, and catches up by its end.
    last = np.minimum(numbers // world * world + world, levels) - 1
    setback = sawtooth * (last - numbers) / max(world - 1, 1) * (numbers // world * world)
    along = numbers - setback + 1
    columns = _sizes(sizes, along, levels), _targets(cls, grades, along, levels)
    words = _difficulties(difficulty, along, levels)
    return list(map(Slot, (numbers // world + 1).tolist(), *columns, words))


def _difficulties(
    curve: Curve[str] | str | None, along: NDArray[np.float64], levels: int
) -> Sequence[str | None]:
    if not isinstance(curve, Mapping | list):
        return [checked_difficulty(curve)] * levels
    places, given = _anchors(curve, levels)
    ranks = [DIFFICULTIES.index(word) for word in map(checked_difficulty, given) if word]
    if not ranks or len(ranks) != len(given):
        raise PuzzleError("a curve needs a difficulty at each of its points")
    if isinstance(curve, list):
        return [DIFFICULTIES[rank] for rank in _shared_out(ranks, along, levels)]
    return [DIFFICULTIES[rank] for rank in _between(along, places, ranks)]


def _shared_out(points: list[T], along: NDArray[np.float64], levels: int) -> list[T]:
    return [points[share] for share in ((along - 1) * len(points) / levels).astype(int)]


def _targets(
    cls: type[AnyBoard], grades: Curve[Target] | Target, along: NDArray[np.float64], levels: int
) -> Sequence[Target]:
    if not isinstance(grades, Mapping | list):
        return [checked_target(cls, grades)] * levels
    if not grades or None in (grades.values() if isinstance(grades, Mapping) else grades):
        raise PuzzleError("a curve needs a grade at each of its points")
    if isinstance(grades, list) and issubclass(cls, GridBoard):
        return [checked_target(cls, grade) for grade in _shared_out(grades, along, levels)]
    places, given = _anchors(grades, levels)
    targets = [checked_target(cls, grade) for grade in given]
    if not issubclass(cls, GridBoard):
        return _between(along, places, [int(str(target)) for target in targets])
    scale = LEVELS if targets[0] in LEVELS else rungs(cls)
    if not set(targets) <= set(scale):
        raise PuzzleError("a curve runs through levels or through rungs, not through both")
    return [scale[rank] for rank in _between(along, places, [scale.index(t) for t in targets])]


def _sizes(
    sizes: Curve[Size] | Size, along: NDArray[np.float64], levels: int
) -> Sequence[tuple[int, int] | None]:
    if not isinstance(sizes, Mapping | list):
        return [checked_shape(sizes)] * levels
    places, given = _anchors(sizes, levels)
    shapes = [shape for shape in map(checked_shape, given) if shape]
    if not shapes or len(shapes) != len(given):
        raise PuzzleError("a curve needs a size at each of its points")
    # Sizes step rather than slide, since a puzzle may not come in the sizes between.
    if isinstance(sizes, list):
        places = (np.arange(len(shapes)) * levels / len(shapes) + 1).tolist()
    return [shapes[max(0, step - 1)] for step in np.searchsorted(places, along, side="right")]


def _anchors(curve: Curve[T], levels: int) -> tuple[list[float], list[T]]:
    if isinstance(curve, list):
        return np.linspace(1, levels, len(curve)).tolist(), curve
    if not all(isinstance(number, int) and 1 <= number <= levels for number in curve):
        raise PuzzleError(f"a curve's points are level numbers from 1 to {levels}")
    return [*sorted(curve)], [curve[number] for number in sorted(curve)]


def _between(along: NDArray[np.float64], places: list[float], heights: list[int]) -> list[int]:
    return [int(height + 0.5) for height in np.interp(along, places, heights)]
