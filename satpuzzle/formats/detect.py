"""Telling from its opening lines which puzzle a text holds, and in which format."""

import logging
from collections.abc import Iterator

from satpuzzle.boards import AnyBoard, board_class, kinds
from satpuzzle.core import BoardError, PuzzleError
from satpuzzle.formats import puzzlink, tatham, text
from satpuzzle.formats.format import Format, raising

HEAD = 100_000  # characters shown to a format's `recognises`

log = logging.getLogger(__name__)


def head_of(opening: list[str]) -> str:
    return "\n".join(map(str.rstrip, opening))[:HEAD]


def format_for(cls: type[AnyBoard], head: str, suffix: str = "") -> Format | None:
    """The format of a text of a known kind; None for board text."""
    own: tuple[Format, ...] = cls.formats or ()
    for format in own:
        if format.recognises(head) or (format.suits and format.suits(head)):
            return format
    if (name := puzzlink.name_in(head)) is not None:
        raise BoardError(f"this is a link to a {name}, not a {cls.kind}")
    is_grid = text.holds(cls)
    if not is_grid and (named := [format for format in own if suffix in format.suffixes]):
        return named[0]
    for format in own:
        # It did not recognise the text, but it can best say what is wrong.
        if (format.native and not is_grid) or (format.name == "tatham" and tatham.id_in(head)):
            return format
    if not is_grid:
        raise BoardError(f"this is in none of the formats of a {cls.kind}")
    return None


def identify(opening: list[str], suffix: str = "") -> Format:
    """The format of a text that does not name its kind."""
    head = head_of(opening)
    found, by_suffix = dict[str, Format](), dict[str, Format]()
    for kind, format in formats():
        if format.recognises(head):
            found.setdefault(kind, format)
        if suffix in format.suffixes:
            by_suffix[kind] = format
    found = {kind: found[kind] for kind in found if kind in by_suffix} or found or by_suffix
    if len(found) == 1:
        return next(iter(found.values()))
    if found:
        return _best_reader(found, opening)
    if (name := puzzlink.name_in(head)) is not None:
        raise BoardError(f"links to {name} puzzles are not supported")
    if tatham.id_in(head):
        raise BoardError("this is not the game ID of a supported game")
    if not head.strip():
        raise BoardError("no board here")
    raise BoardError("cannot tell which puzzle this is: add a line such as 'kind: sudoku'")


def formats() -> Iterator[tuple[str, Format]]:
    """Every format of every puzzle, with the puzzle's kind."""
    for kind in kinds():
        try:
            yield from [(kind, format) for format in board_class(kind).formats or ()]
        except Exception as error:  # someone else's broken puzzle must not stop the rest
            log.debug("skipping the puzzle %s: %r", kind, error)


def _best_reader(found: dict[str, Format], opening: list[str]) -> Format:
    """Of several puzzles' formats, the only one that can read the first board."""
    faults = {}
    for kind, format in found.items():
        try:
            next(raising(format.read(opening)), None)
        except PuzzleError as error:
            faults[kind] = str(error)
    able = [kind for kind in found if kind not in faults]
    if len(able) == 1:
        return found[able[0]]
    if able:
        raise BoardError(f"this could be a {' or a '.join(able)}: give its kind")
    if len(set(faults.values())) == 1:
        raise BoardError(faults.popitem()[1])
    raise BoardError("; ".join(f"as a {kind}, {fault}" for kind, fault in faults.items()))
