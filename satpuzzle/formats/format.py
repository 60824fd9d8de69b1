"""What a puzzle supplies to read or write a format of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from satpuzzle.boards import AnyBoard
from satpuzzle.core import BoardError, Grid, PuzzleError
from satpuzzle.formats.prose import refuse_rule

COMMENT_MARKS = ("#", "//", ";", "%", "```", "sep=")

Layers = dict[str, Grid]


class Format(NamedTuple):
    """One entry of a puzzle's `formats`.

    `read` yields a `BoardError` in place of a bad board, so that those after it are still read, and
    raises one if it cannot go on. `write` raises `PuzzleError` for a board that it cannot hold.
    """

    name: str
    recognises: Callable[[str], object]  # true for the opening lines of a text in this format
    read: Callable[[Iterable[str]], Iterator[AnyBoard | BoardError]]  # from lines
    write: Callable[[Any], str] | None = None
    suffixes: tuple[str, ...] = ()  # file endings, such as ".non"
    native: bool = False  # whether it stands in for board text, so that `dumps` writes it
    read_line: Callable[[str], AnyBoard] | None = None  # set by `line_format`
    suits: Callable[[str], object] | None = None  # as `recognises`, but only once the kind is known
    # For a format that holds answers too: from a board and a text's lines, its answer by layer.
    read_answer: Callable[[Any, Iterable[str]], Layers] | None = None
    names: Sequence[str] = ()  # what its texts call the puzzle, if they name it

    def fits(self, head: str) -> object:
        """Whether a text that is known to be of its puzzle is in this format."""
        return self.recognises(head) or (self.suits and self.suits(head))


class Formats:
    """Formats that are made for the class that has them as its `formats`.

    They add up, with each other or with a `Format`: `PuzzLink("masyu") + PEARL`.
    """

    def __init__(self, *makers: Callable[[type[Any]], Iterable[Format]]) -> None:
        self.makers = makers

    def __add__(self, other: Formats | Format) -> Formats:
        more = other.makers if isinstance(other, Formats) else [lambda cls: [other]]
        return Formats(*self.makers, *more)

    def __set_name__(self, owner: type, name: str) -> None:
        setattr(owner, name, tuple(format for make in self.makers for format in make(owner)))


def line_format(
    name: str,
    recognises: Callable[[str], object],
    read: Callable[[str], AnyBoard],
    write: Callable[[Any], str] | None = None,
    suffixes: tuple[str, ...] = (),
) -> Format:
    """A format with one board to a line. `read` and `write` deal in a line without its end.

    Empty lines, comments and a title are skipped, and errors are given their line's number.
    """
    write_line = None if write is None else lambda board: write(board) + "\n"
    return Format(name, recognises, partial(each_line, read), write_line, suffixes, read_line=read)


def raising(found: Iterable[AnyBoard | BoardError]) -> Iterator[AnyBoard]:
    """The boards, with each error raised in its turn. Unlike a generator, it can go on after."""
    return map(_board_or_raise, found)


def _board_or_raise(found: AnyBoard | BoardError) -> AnyBoard:
    if isinstance(found, BoardError):
        raise found
    return found


def each_line(
    read: Callable[[str], AnyBoard], lines: Iterable[str]
) -> Iterator[AnyBoard | BoardError]:
    started, titles = False, list[tuple[int, str]]()
    for number, raw in enumerate(lines, 1):
        line = raw.strip()
        if not line or line.startswith(COMMENT_MARKS):
            continue
        if not started and is_title(line):
            titles.append((number, line))
            continue
        started = True
        try:
            board = read(line)
        except PuzzleError as error:
            yield BoardError(f"line {number}: {error}")
            continue
        while titles:  # one that states a rule would bear on every board
            refuse_rule(*titles.pop(0), type(board))
        yield board


def first_content(lines: Iterable[str]) -> str:
    """The first line that `each_line` would read."""
    kept = (line for line in map(str.strip, lines) if line and not line.startswith(COMMENT_MARKS))
    return next((line for line in kept if not is_title(line)), "")


def is_title(line: str) -> bool:
    """Words, or a table's header, with nothing that could be a key or a damaged board."""
    words = line.replace(",", " ").replace(";", " ").replace('"', " ").split()
    if any(mark in line for mark in ":=?/") or any(len(word) > 24 for word in words):
        return False
    if words and words[-1].lower() in ("yes", "no"):
        return False
    return not words or any(len(word) > 1 and word.isalpha() for word in words)


def cannot_hold(format: str, features: Mapping[str, object]) -> None:
    """For a writer: refuse a board that has any of these features, naming the first."""
    for feature, present in features.items():
        if present:
            raise PuzzleError(f"{format} cannot hold {feature}")
