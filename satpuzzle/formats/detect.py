"""Telling from its opening lines which puzzle a text holds, and in which format."""

import functools
import logging
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from satpuzzle.boards import AnyBoard, board_class, kinds
from satpuzzle.boards.board import defined
from satpuzzle.boards.registry import installed, kind_named
from satpuzzle.core import BoardError, PuzzleError
from satpuzzle.formats import puzzlink, pzprv3, tatham, text
from satpuzzle.formats.format import Format, first_content, raising

HEAD = 100_000  # characters shown to a format's `recognises`

_FOREIGN = re.compile(r"\s*+[0-9]+x[0-9]+x[0-9]+$", re.MULTILINE)
_DATA = re.compile(r"""\s*+(?:\[\s*+[\[{"'0-9]|\{\s*+"|<[?!a-z]\w\w)""")

log = logging.getLogger(__name__)


def head_of(opening: list[str]) -> str:
    return "\n".join(map(str.rstrip, opening))[:HEAD]


def refuse_foreign(head: str) -> None:
    if "\0" in head:
        raise BoardError("this is not UTF-8 text: save it as UTF-8, or as CSV from a spreadsheet")
    if _FOREIGN.match(head):
        raise BoardError("line 1: .mine files are not supported: give board text or a link")


def saved_format(cls: type[AnyBoard] | None, head: str) -> Format | None:
    """The format of a pzprv3 file, which must be of the kind if that is known; else None."""
    if (name := pzprv3.name_in(head)) is None:
        return None
    if not name:
        raise BoardError("a pzprv3 file goes on with the name of its puzzle")
    if cls is None:
        asked = (format for _, format in chain(formats(_claimants(name)), formats()))
    else:
        asked = (format for format in cls.formats or ())
    for format in asked:
        if format.name == "pzprv3" and format.recognises(head):
            return format
    fault = f"not a {cls.kind}" if cls else "which is not supported"
    raise BoardError(f"this is a pzprv3 file of a {name!s:.40}, {fault}")


def format_for(cls: type[AnyBoard], head: str, suffix: str = "") -> Format | None:
    """The format of a text of a known kind; None for board text."""
    own: tuple[Format, ...] = cls.formats or ()
    for format in own:
        if format.fits(head):
            return format
    if (name := puzzlink.name_in(head)) is not None:
        for format in own:
            if format.name == "url":  # it refuses that link, and goes on to the next
                return format
        raise BoardError(f"this is a link to a {name}, not a {cls.kind}")
    if (game := tatham.game_in(head)) and all(format.name != "tatham" for format in own):
        raise BoardError(f"this is a link to the game {game!s:.40}, not to a {cls.kind}")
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
    if name_in(first_content(opening)):
        return None
    try:
        return only_format(opening, suffix)
    except BoardError:
        if is_link(head_of(opening)):
            return None
        raise


def name_in(head: str) -> str | None:
    """What a link calls its puzzle."""
    return puzzlink.name_in(head) or tatham.game_in(head)


def recognising(head: str) -> Iterator[tuple[str, Format]]:
    return ((kind, format) for kind, format in formats() if format.recognises(head))


def _claimants(name: str) -> list[str]:
    """The kinds that a format may call by a name. One of the user's own comes first."""
    known = installed()
    own = [kind for kind in reversed(defined) if kind not in known.points]
    named = kind_named(name), known.names.get(name), known.variants.get(name)
    return [*own, *filter(None, named)]


def named_format(sort: str, name: str) -> Format | None:
    """The format of a sort that calls its puzzle by a name. Imports no other puzzle."""
    return _named_format(sort, name, tuple[object, ...](defined.values()))


@functools.lru_cache(256)
def _named_format(sort: str, name: str, _defined: tuple[object, ...]) -> Format | None:
    """Links come one at a time, too often to look for the puzzle of each."""
    asked = (format for _, format in formats(_claimants(name)))
    return next((each for each in asked if each.name == sort and name in each.names), None)


def only_format(opening: list[str], suffix: str = "") -> Format:
    head = head_of(opening)
    name = name_in(head) if len(opening) == 1 else None
    if name and (known := named_format("url" if puzzlink.name_in(head) else "tatham", name)):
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
    if game := tatham.game_in(head):
        raise BoardError(f"the game {game!r:.40} is not supported")
    if tatham.id_in(head) or tatham.SIDE_ALONE.match(head):
        raise BoardError("cannot tell which supported game this ID is of, if any: give its kind")
    if not head.strip():
        raise BoardError("no board here")
    raise BoardError("cannot tell which puzzle this is: add a line such as 'kind: sudoku'")


def formats(asked: Iterable[str] | None = None) -> Iterator[tuple[str, Format]]:
    """Some kinds' formats, each with its kind; by default, all that a text need not name."""
    for kind in sorted(set(kinds()) - installed().unsniffed) if asked is None else asked:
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
            # A lone line may be any of its file, and the caller knows which.
            faults[kind] = str(error).removeprefix("line 1: " * (len(opening) == 1))
    able = [kind for kind in found if kind not in faults]
    if len(able) == 1:
        return found[able[0]]
    if able:
        raise BoardError(f"this could be a {' or a '.join(able)}: give its kind")
    if len(set(faults.values())) == 1:
        raise BoardError(faults.popitem()[1])
    raise BoardError("; ".join(f"as a {kind}, {fault}" for kind, fault in faults.items()))
