"""Reading and writing boards and formulas in whichever format fits."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias

from satpuzzle.boards import AnyBoard, board_class
from satpuzzle.boards.registry import kind_named
from satpuzzle.core import BoardError, PuzzleError, write_atomically
from satpuzzle.formats import detect, dimacs, notes, pack_file, tatham, tidy
from satpuzzle.formats import text as board_text
from satpuzzle.formats.decoding import MAX_LINE, Source, bounded_lines, read_lines
from satpuzzle.formats.endings import DELIMITERS, format_of
from satpuzzle.formats.format import Format, Layers, each_line, raising
from satpuzzle.formats.formula import Formula

Kind = str | type[AnyBoard] | None
# Or a Formula, for DIMACS. To say so here would make every typed caller rule that out.
Loaded: TypeAlias = AnyBoard | Any

OPENING_LINES = 100


def parse(text: str, kind: Kind = None) -> Loaded:
    """The one board in a text, a link or a game ID; or the `Formula` in DIMACS text."""
    if isinstance(text, str) and (board := tidy.board_in(text, kind)):
        return board
    return _only(parse_all(text, kind))


def parse_all(text: str | Iterable[str], kind: Kind = None) -> Iterator[Loaded]:
    """Every board in a text, an open file or a stream of lines, read lazily as by `load_all`."""
    if isinstance(text, str):
        return _read(iter(text.splitlines()), kind)
    if isinstance(text, bytes | bytearray):
        raise BoardError("a board is read from text, not bytes: decode it first")
    return _read(bounded_lines(text) if hasattr(text, "readline") else iter(text), kind)  # type: ignore[arg-type]


def load(path: Source, kind: Kind = None) -> Loaded:
    """The one board in a file, or the `Formula` in a DIMACS file."""
    return _only(load_all(path, kind))


def load_all(path: Source, kind: Kind = None) -> Iterator[Loaded]:
    """Every board in a file or a pack, lazily. An ending such as .flow or .flow.csv names the kind.

    A bad board raises `BoardError` in its turn, and `next` then goes on with the one after it.
    """
    name = Path(path).name.lower() if isinstance(path, str | os.PathLike) else ""
    longest = pack_file.MAX_BYTES if name.endswith(".json") else MAX_LINE
    lines = read_lines(path, dimacs.MAX_LINE if name.endswith(dimacs.ENDINGS) else longest)
    # Unlike a generator, a chain outlives an error.
    return chain.from_iterable(map(_read, [lines], [kind], [Path(name).suffixes[-2:]]))


def _read(lines: Iterator[str], kind: Kind, suffixes: Sequence[str] = ()) -> Iterator[Loaded]:
    opening = list(islice(lines, OPENING_LINES)) or [""]
    opening[0] = opening[0].removeprefix("\ufeff")
    head, rest = detect.head_of(opening), lines
    lines = chain(opening, rest)
    detect.refuse_foreign(head)
    if kind == Formula.kind:
        return map(dimacs.parse_dimacs, [lines])
    asked = None if kind is None else board_class(kind)
    cls, unnamed, suffix = asked, opening, suffixes[-1] if suffixes else ""
    if "{" in head and (pack_file.is_in(head) or suffix == ".json"):
        # A game that saves a pack again may put its own keys first.
        if pack_file.is_in(whole := pack_file.joined(lines)):
            return raising(_levels(pack_file.decoded(whole), asked))
        lines = chain(opening, rest := iter(whole.split("\n")[len(opening) :]))
    for index, line in enumerate(opening if ":" in head else ()):
        if ":" in line and (name := board_text.kind_in(line)) is not None:
            try:
                cls = board_text.named_class(index + 1, name, asked)
            except BoardError:
                return raising(board_text.boards(lines, None, {}))
            unnamed = [*opening[:index], "", *opening[index + 1 :]]
            # A note may hold anything, even what another format would take for its own.
            head = detect.head_of([x for x in unnamed if ":" not in x or not notes.read(x)])
            break
    if asked and cls and cls.kind != asked.kind:
        raise BoardError(f"this is a {cls.kind}, not a {asked.kind}")
    if saved := detect.saved_format(cls, head):
        return raising(saved.read(chain(unnamed, rest)))
    if cls is None:
        if dialect := dimacs.DIALECTS.get(suffix[1:]):
            raise BoardError(dimacs.unsupported(dialect))
        if suffix in dimacs.ENDINGS or dimacs.opens_formula(head, len(opening) < OPENING_LINES):
            return map(dimacs.parse_dimacs, [lines])
        cls = next((board_class(s[1:]) for s in reversed(suffixes) if kind_named(s[1:])), None)
    if cls is None:
        format = detect.identify(opening, suffix)
        if format and not format.read_line:
            return _at_least_one(format.read(lines), f"the format {format.name}")
        return _at_least_one(each_line(_any_line(format), lines), "a board on a line")
    if own := detect.format_for(cls, head, suffix):
        return _at_least_one(own.read(chain(unnamed, rest)), f"the format {own.name}")
    return _at_least_one(board_text.boards(lines, cls, {}), f"a {cls.kind} grid")


def _levels(pack: dict[str, Any], asked: type[AnyBoard] | None) -> Iterator[AnyBoard | BoardError]:
    for number, level in enumerate(pack["levels"], 1):
        try:
            text, kind, more_notes = pack_file.written_board(pack, level)
            if asked and asked.kind != kind:
                raise BoardError(f"this is a {kind}, not a {asked.kind}")
            yield parse(text, asked or kind).with_notes(more_notes)
        except PuzzleError as error:
            yield BoardError(f"level {number}: {error}")


def _at_least_one(found: Iterator[AnyBoard | BoardError], form: str) -> Iterator[AnyBoard]:
    """Text in which a reader finds nothing is in a format that it does not know."""
    first = map(next, [found], [BoardError(f"no board here: nothing is written as {form}")])
    return raising(chain(first, found))


def _any_line(format: Format | None) -> Callable[[str], AnyBoard]:
    """A reader for a list of links, game IDs and the like, which may be of several kinds."""

    def read(line: str) -> AnyBoard:
        nonlocal format
        if format and format.read_line:
            try:
                return format.read_line(line)
            except PuzzleError:
                if not (detect.is_link(line) or any(detect.recognising(line))):
                    raise
        try:
            format = detect.only_format([line])
            if not format.read_line:
                raise BoardError(f"the format {format.name} needs a file of its own")
            return format.read_line(line)
        except BoardError as error:
            if tatham.id_in(line) and not tatham.game_in(line) and "its kind" not in str(error):
                raise BoardError(f"{error}; if it is another game's, give its kind") from None
            raise

    return read


def _only(boards: Iterator[AnyBoard]) -> AnyBoard:
    found = list(islice(boards, 2))
    if len(found) != 1:
        raise BoardError(
            "there are several boards here: use load_all" if found else "no board here"
        )
    return found[0]


def saved_answer(board: AnyBoard, text: str) -> Layers | None:
    """The answer in a pzprv3 file, which must be of this board. None for any other text."""
    lines = text.removeprefix("\ufeff").splitlines()
    format = detect.saved_format(type(board), detect.head_of(lines[:OPENING_LINES]))
    return format.read_answer(board, lines) if format and format.read_answer else None


def dumps(board: AnyBoard | Formula, format: str | None = None) -> str:
    """A board as text that `parse` reads back, or in a named format. A formula is DIMACS.

    Raises `PuzzleError` if the format cannot hold all of the board.
    """
    name = (format or "text").lower()
    if isinstance(board, Formula):
        if name not in ("text", "dimacs", "cnf"):
            raise PuzzleError(f"a formula cannot be written as {name!r:.40}: try dimacs")
        return dimacs.write_dimacs(board)
    own = [each for each in board.formats or () if each.write]
    wants_native = format is None or (name == "text" and not board_text.holds(type(board)))
    for each in own:
        if each.name == name or (wants_native and each.native):
            return str(each.write(board))
    if name not in DELIMITERS:
        names = ", ".join([*(each.name for each in own), *DELIMITERS])
        raise PuzzleError(f"a {board.kind} cannot be written as {name!r:.40}: try {names}")
    return board_text.write(board, DELIMITERS[name])


def save(
    board: AnyBoard | Formula, path: str | os.PathLike[str], format: str | None = None
) -> None:
    """Write a board to a file, atomically, by default in the format that its ending names."""
    if not isinstance(board, Formula):
        format = format_of(board, path, format)
    elif (suffix := Path(path).suffix.lower()) not in ("", ".txt", *dimacs.ENDINGS):
        raise PuzzleError(f"a formula is not written as {suffix}: use .cnf, .dimacs or .txt")
    write_atomically(path, dumps(board, format))
