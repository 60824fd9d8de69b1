"""Finding a puzzle's class by its name."""

from __future__ import annotations

import functools
import re
from typing import TYPE_CHECKING, Any

from satpuzzle.boards.board import AnyBoard, defined
from satpuzzle.core import PuzzleError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


@functools.cache
def _installed() -> dict[str, EntryPoint]:
    """Where each installed kind is defined.

    An entry point names a class, or a package whose `KINDS` gives the module of each of its kinds.
    """
    from importlib.metadata import EntryPoint, entry_points

    found = {}
    for point in entry_points(group="satpuzzle.puzzles"):
        if point.attr:
            found[point.name] = point
        else:
            for kind, module in _load(point).KINDS.items():
                found.setdefault(kind, EntryPoint(kind, module, point.group))
    return found


def _load(point: EntryPoint) -> Any:
    try:
        return point.load()
    except (ImportError, AttributeError) as error:
        raise PuzzleError(f"the puzzle {point.name} is installed but broken: {error}") from error


def kinds() -> list[str]:
    """The names of all puzzles: those installed, and those defined in this process."""
    return sorted({*_installed(), *defined})


def board_class(kind: str | type[AnyBoard]) -> type[AnyBoard]:
    """The class of a kind of puzzle. Letter case, spaces and hyphens in the name are ignored."""
    if isinstance(kind, type):
        return kind
    if kind in defined:
        return defined[kind]
    for name in (kind, re.sub(r"[\s_-]", "", kind.lower())):
        if name in defined:
            return defined[name]
        if name in _installed():
            loaded = _load(_installed()[name])
            return loaded if isinstance(loaded, type) else defined[name]
    raise PuzzleError(f"unknown kind {kind!r:.40}: the kinds are {', '.join(kinds())}")
