"""The kinds that can be dealt and played, as the gallery shows them."""

import functools
import os
import re
import sys
from collections import Counter
from contextlib import suppress
from typing import Any

from satpuzzle.boards import AnyBoard, GridBoard
from satpuzzle.boards.registry import described, genre_name, installed
from satpuzzle.core import PuzzleError
from satpuzzle.design import generate
from satpuzzle.design.requests import recipe_class
from satpuzzle.driver import solve
from satpuzzle.render.panel import drawn
from satpuzzle.web.levels import game_class, known_classes
from satpuzzle.web.pictures import Json, picture

SAMPLE_SIDE, SAMPLE_SEED, SECONDS_FOR_SAMPLE = 6, 1, 5


def playable() -> list[type[AnyBoard]]:
    classes = []
    for cls in known_classes():
        with suppress(PuzzleError):
            classes += [cls] if game_class(cls) and recipe_class(cls) else []
    return classes


def cards(classes: list[type[AnyBoard]]) -> list[Json]:
    """Each has one line: the first sentence of its rules that is no other kind's too."""
    entries = [described(cls) for cls in classes]
    rules = [re.split(r"(?<=\.) ", entry.pop("rules").replace("`", "")) for entry in entries]
    uses = Counter(sentence for sentences in rules for sentence in sentences)
    for cls, entry, sentences in zip(classes, entries, rules, strict=True):
        entry["name"] = genre_name(cls)
        entry["line"] = min(sentences, key=lambda sentence: uses[sentence] > 1)
        size = game_class(cls).options(None, None)["size"]
        entry["shape"] = recipe_class(cls)(cls, size, None).shape
        # Where the words were never set to a kind's boards, it may have none that is medium.
        entry["difficulty"] = "medium" if cls.kind in installed().marks else None
        entry["edition"] = _edition(cls)
        if "." not in cls.__module__:
            entry["family"] = "your own"
    return entries


def thumbnail(kind: Any) -> Json:
    """A small board: solved, unless solving would move its pieces away."""
    make = functools.partial(generate, str(kind), seed=SAMPLE_SEED, timeout=SECONDS_FOR_SAMPLE)
    try:
        board = make(size=SAMPLE_SIDE)
    except PuzzleError:
        board = make()
    answer = solve(board, timeout=SECONDS_FOR_SAMPLE) if isinstance(board, GridBoard) else None
    return picture(drawn(board, answer.layers if answer else None))


def _edition(cls: type[AnyBoard]) -> float | None:
    """The page keeps a thumbnail until this changes."""
    file = getattr(sys.modules.get(cls.__module__), "__file__", None)
    return os.path.getmtime(file) if file and os.path.exists(file) else None
