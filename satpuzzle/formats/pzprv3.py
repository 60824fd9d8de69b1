"""The files that puzz.link saves, which hold a board and whatever the player has marked.

`PuzzLink` reads them for most puzzles. Any other turns a `SavedFile` into a board, and lists
`file_format(...)` in its `formats`.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from satpuzzle.boards import AnyBoard, Labels
from satpuzzle.boards.fields import BLANK
from satpuzzle.boards.saved_body import Line
from satpuzzle.boards.saved_body import SavedFile as SavedFile
from satpuzzle.boards.saved_body import number_in as number_in
from satpuzzle.boards.turns import TURNS
from satpuzzle.core import BoardError, PuzzleError
from satpuzzle.formats import puzzlink
from satpuzzle.formats.format import COMMENT_MARKS, Format, Layers, is_title
from satpuzzle.formats.prose import refuse_rule
from satpuzzle.formats.saved_marks import read_marks
from satpuzzle.formats.text import MAX_CHARACTERS

LATEST_VERSION = 2
FENCES = "```", "---", "==="  # lines that set a file off from others
NOTES = {"author": "author", "source": "source", "hard": "difficulty", "comment": "comment"}

_START = re.compile(
    rf'^[ \t"<]*(?P<page>{puzzlink.PAGE})?(?P<variant>v(?::|%3A)[^/\n]*[/\n]\s*)?(?=pzprv3)',
    re.IGNORECASE | re.MULTILINE,
)
_NAME = re.compile(r"pzprv3(?:\.([0-9]{1,3}))?(?![^\s/])[\s/]*([\w-]*)", re.IGNORECASE)
# Where the body ends: at earlier states of the answer, at JSON, or at a link to the board.
_END = re.compile(r"(?<![^\s/])(?:TrialData|__HISTORY__|history:\s*\{|info:\s*\{|https?://)")
_INFO = re.compile(r"(?<![^\s/])info:\s*(?=\{)")
_SLASH_IN_JSON = re.compile(r'("(?:[^"\\]|\\.)*+"?)|/')

Marks = Callable[[Any, SavedFile], Layers]


class Dialect(NamedTuple):
    """How a puzzle's files differ from the usual: its fields in order, and then its answer."""

    merged: str = ""  # matches the player's marks, if they share a table with the clues
    spelling: Callable[[str], str] = str  # from a clue's word to its symbol in board text
    borders_from: int = 1  # the first layout that has the borders of rooms, and not their labels
    flags: Mapping[str, str] = {}  # a link's flag, by the line for it where that is not the same
    prepare: Callable[[SavedFile], None] = lambda file: None  # called after the flags are read
    marks: Marks = read_marks


def spelled(symbols: Mapping[str, str]) -> Callable[[str], str]:
    """A spelling that changes these words alone."""
    return lambda word: symbols.get(word, word)


def name_in(head: str) -> str | None:
    """The puzzle that the first pzprv3 file in a text is of."""
    start = _START.search(head) if "zprv3" in head or "ZPRV3" in head else None
    found = start and _NAME.match(head, start.end())
    return found and found[2].lower()


def file_format(
    names: Sequence[str],
    read: Callable[[SavedFile], AnyBoard],
    marks: Marks = read_marks,
    *,
    square: bool = False,
) -> Format:
    """The format "pzprv3" for the puzzle that the site calls by any of `names`.

    `read` takes the board's sections from the file. Given a board, `marks` takes the layers of its
    answer from those that follow. The file of a `square` puzzle gives one side.
    """

    def opened(start: int, text: str) -> tuple[AnyBoard, SavedFile]:
        file, notes, remarks = _opened(start, text)
        if file.name not in names:
            raise BoardError(f"line {start}: this is a file of a {file.name}, not a {names[0]}")
        rows = file.number("the number of rows")
        file.shape = rows, rows if square else file.number("the number of columns")
        if not 0 < min(file.shape) <= max(file.shape) <= puzzlink.MAX_SIDE:
            raise file.fault(f"a file's sides run from 1 to {puzzlink.MAX_SIDE}")
        try:
            board = read(file)
        except BoardError as error:
            is_placed = str(error).startswith("line ")
            raise error if is_placed else BoardError(f"line {start}: {error}") from None
        file.finish()
        for number, remark in remarks:
            refuse_rule(number, remark, type(board))
        return board.with_notes(notes), file

    def boards(lines: Iterable[str]) -> Iterator[AnyBoard | BoardError]:
        for start, text in _files(lines):
            try:
                yield opened(start, text)[0]
            except BoardError as error:
                yield error

    def answer(board: Any, lines: Iterable[str]) -> Layers:
        first, *others = _files(lines)
        if others:
            raise PuzzleError("there are several answers here")
        saved, file = opened(*first)
        if not _is_same(saved, board):
            raise PuzzleError(f"this file holds another {saved.kind}, with other clues or rules")
        return marks(board, file)

    return Format(
        "pzprv3", lambda head: name_in(head) in names, boards, read_answer=answer, names=names
    )


def _files(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each file's text, with the number of its first line. The first has all that is above it."""
    start, size, kept, is_open = 1, 0, list[str](), False
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith("v:") or _START.match(line):
            if is_open:
                yield start, "\n".join(kept)
                start, size, kept = number, 0, []
            is_open = bool(_START.match(line))
        if (size := size + len(line) + 1) > MAX_CHARACTERS:
            raise BoardError(f"line {number}: too large: over {MAX_CHARACTERS:,} characters")
        kept.append(line.rstrip("\r\n"))
    yield start, "\n".join(kept)


def _opened(start: int, text: str) -> tuple[SavedFile, dict[str, str], list[tuple[int, str]]]:
    """A file, from its size on; its notes; and the lines of words round it."""
    if not (found := _START.search(text)):
        raise BoardError(f"line {start}: this is not a pzprv3 file")
    above, text = text[: found.start()].split("\n"), text[found.end() :]
    remarks = [(n, line.strip()) for n, line in enumerate(above, start) if line.strip()]
    start += len(above) - 1
    if found["page"]:
        from urllib.parse import unquote

        text = unquote(text.split()[0].rstrip('">'))
    if not (head := _NAME.match(text)) or not head[2]:
        raise BoardError(f"line {start}: a pzprv3 file goes on with the name of its puzzle")
    name, version = head[2].lower(), int(head[1] or 0)
    if found["variant"]:
        raise BoardError(f"line {start}: this {name} is marked as a variant, with rules of its own")
    if version > LATEST_VERSION:
        raise BoardError(f"line {start}: the layout pzprv3.{version} is not supported")
    end = _END.search(text)
    body = text[head.end() : end.start() if end else None].split("\n")
    lines = list[Line]()
    for number, line in enumerate(body, start + head[0].count("\n")):
        if line.lstrip().startswith(("// ", *FENCES)) or (lines and _is_words(line)):
            remarks.append((number, line.strip()))
        else:
            lines += [(number, words) for part in line.split("/") if (words := part.split())]
    file = SavedFile(name, version, lines, start)
    remarks = [each for each in remarks if not each[1].startswith(FENCES)]
    return file, _remark_notes(remarks) | _saved_notes(text, start), remarks


def _is_words(line: str) -> bool:
    return len(re.findall(r"[^\W\d_]{3,}", line)) > 1 and is_title(line) and "_" not in line


def _remark_notes(remarks: list[tuple[int, str]]) -> dict[str, str]:
    for number, line in remarks:
        if not (is_title(line) or line.startswith(COMMENT_MARKS)):
            raise BoardError(f"line {number}: {line!r:.40} is no part of a pzprv3 file")
    title, *rest = [line.lstrip("#/;% ") for _, line in remarks] or [""]
    return {"title": title, "comment": "\n".join(rest)}


def _saved_notes(text: str, start: int) -> dict[str, str]:
    if not (found := _INFO.search(text)):
        return {}
    try:
        block = _SLASH_IN_JSON.sub(r"\1", text[found.end() :])
        metadata = json.JSONDecoder().raw_decode(block)[0].get("metadata", {})
        return {note: str(metadata[key]) for key, note in NOTES.items() if key in metadata}
    except (ValueError, TypeError, RecursionError):
        number = start + text.count("\n", 0, found.start())
        raise BoardError(f"line {number}: the info that starts here is damaged or cut") from None


def _is_same(one: AnyBoard, other: AnyBoard) -> bool:
    """But for what the site does not keep, such as the labels of regions."""
    if one == other or one.kind != other.kind:
        return one == other
    write = next((each.write for each in one.formats if each.name == "url"), None)
    try:
        return write is not None and write(_relabelled(one)) == write(_relabelled(other))
    except PuzzleError:
        return False


def _relabelled(board: AnyBoard) -> AnyBoard:
    labels = (field for field in board.fields.values() if isinstance(field, Labels))
    used = (field for field in labels if (vars(board)[field.name] != BLANK).any())
    return board.replace(**dict(f.turned(vars(board)[f.name], TURNS[0], {}) for f in used))
