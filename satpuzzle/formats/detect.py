"""Telling from its opening lines which puzzle a text holds, and in which format."""

import functools
import logging
import re
from collections.abc import Iterator

from satpuzzle.boards import AnyBoard, board_class, kinds
from satpuzzle.boards.board import defined
from satpuzzle.core import BoardError, PuzzleError
from satpuzzle.formats import puzzlink, tatham, text
from satpuzzle.formats.format import Format, raising

HEAD = 100_000  # characters shown to a format's `recognises`

_FOREIGN = re.compile(r"\s*+(?:(pzprv3)|[0-9]+x[0-9]+x[0-9]+$)", re.MULTILINE)
_DATA = re.compile(r"""\s*+(?:\[\s*+[\[{"'0-9]|\{\s*+"|<[?!a-z]\w\w)""")

log = logging.getLogger(__name__)


def head_of(opening: list[str]) -> str:
    return "\n".join(map(str.rstrip, opening))[:HEAD]


def refuse_foreign(head: str) -> None:
    if "\0" in head:
        raise BoardError("this is not UTF-8 text: save it as UTF-8, or as CSV from a spreadsheet")
    if found := _FOREIGN.match(head):
        name = "pzprv3" if found[1] else ".mine"
        raise BoardError(f"line 1: {name} files are not supported: give board text or a link")


def format_for(cls: type[AnyBoard], head: str, suffix: str = "") -> Format | None:
    """The format of a text of a known kind; None for board text."""
    own: tuple[Format, ...] = cls.formats or ()
    for format in own:
        if format.recognises(head) or (format.suits and format.suits(head)):
            return format
    if (name := puzzlink.name_in(head)) is not None:
        for format in own:
            if format.name == "url":  # it refuses that link, and goes on to the next
                return format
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
    if _DATA.match(head):
        raise BoardError(f"JSON and XML are not supported for a {cls.kind}: give rows of cells")
    return None


def is_link(head: str) -> bool:
    """Whether some line starts with a link or a game ID, to any puzzle."""
    return bool(puzzlink.name_in(head) or tatham.id_in(head))


def identify(opening: list[str], suffix: str) -> Format | None:
    """The format of a text that does not name its kind; None if each line must tell its own."""
    try:
        return only_format(opening, suffix)
    except BoardError:
        if is_link(head_of(opening)):
            return None
        raise


def recognising(head: str) -> Iterator[tuple[str, Format]]:
    return ((kind, format) for kind, format in formats() if format.recognises(head))


def only_format(opening: list[str], suffix: str = "") -> Format:
    head = head_of(opening)
    name = puzzlink.name_in(head) if len(opening) == 1 else None
    if name and (known := _for_links(name, len(defined))):
        return known
    found = dict[str, Format]()
    for kind, format in recognising(head):
        found.setdefault(kind, format)
    by_suffix = {kind: format for kind, format in formats() if suffix in format.suffixes}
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


@functools.lru_cache(256)
def _for_links(name: str, _kinds_defined: int) -> Format | None:
    """Links come one at a time, too often to ask every puzzle about each."""
    found = [format for _, format in recognising(f"https://puzz.link/p?{name}/1/1")]
    return found[0] if len(found) == 1 else None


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
