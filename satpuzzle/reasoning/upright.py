"""One way up for a board and all its mirror images and turns, so that they grade alike."""

from itertools import groupby
from operator import itemgetter
from typing import TypeVar

from satpuzzle.boards import GridBoard
from satpuzzle.boards.registry import installed
from satpuzzle.boards.turns import TURNS

B = TypeVar("B", bound=GridBoard)


def upright(board: B) -> B:
    """The image with the least outline. Only those that tie for it are built."""
    if not board.is_symmetric:
        return board
    ranked = sorted(zip(board.outlines(), TURNS, strict=True))
    for _, tied in groupby(ranked, itemgetter(0)):
        if images := [image for _, turn in tied if (image := board.turned(turn)) is not None]:
            return images[0] if len(images) == 1 else min(images, key=_spelling)
    return board


def is_vouched_for(board: GridBoard) -> bool:
    """Whether `is_symmetric` is known to be meant, and is not just left at its default."""
    cls, point = type(board), installed().points.get(getattr(board, "kind", ""))
    is_catalogued = point and not point.attr and cls.__module__.startswith(point.module)
    return bool(is_catalogued) or "is_symmetric" in vars(cls)


def _spelling(board: GridBoard) -> list[object]:
    values = (vars(board)[name] for name in board.fields)
    return [value.tobytes() if hasattr(value, "tobytes") else repr(value) for value in values]
