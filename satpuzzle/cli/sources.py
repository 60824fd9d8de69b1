"""From the command's arguments to boards."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any, BinaryIO

import satpuzzle as sp

# A link, a game ID, or a whole board on one line, such as a Sudoku's 81 characters.
INLINE = re.compile(
    r"https?://|\S+/p(\.html)?\?|[0-9]+([a-zL][a-zL0-9.]*)?[:#]|pzprv3[.0-9]*/"
    r"|[0-9.]{72,}$|[A-Za-z.]{36}$"
)
PICK = re.compile(
    r"(?P<file>.+)#(?:(?P<date>[0-9]{4}-[0-9]{2}-[0-9]{2})"
    r"|(?P<first>[0-9]{1,9})(?:-(?P<last>[0-9]{1,9}))?)"
)


def boards_in(source: str, kind: str | None, *, formulas: bool = False) -> Iterator[sp.AnyBoard]:
    """The boards in a file, on standard input (`-`), or in the argument itself.

    A file may be a pack, and FILE#3, FILE#3-7 or PACK#2030-01-31 picks some of its boards.
    A DIMACS formula is refused, unless the verb takes `formulas`.
    """
    return map(_raised, each_in(source, kind, formulas=formulas))


def _raised(found: sp.AnyBoard | Exception) -> sp.AnyBoard:
    if isinstance(found, Exception):
        raise found
    return found


def _no_formula(found: Any) -> sp.AnyBoard:
    if isinstance(found, sp.Formula):
        verbs = "solve, check, count, solutions, forced, clash, compile and reduce"
        raise sp.BoardError(f"this verb is for boards: a formula takes {verbs}")
    board: sp.AnyBoard = found
    return board


def require_formula(board: Any, options: dict[str, Any]) -> None:
    if options.keys() & {"assume", "on"} and not isinstance(board, sp.Formula):
        raise sp.PuzzleError(f"--assume and --on are for formulas, and this is a {board.kind}")


def is_inline(source: str) -> bool:
    return bool(INLINE.match(source)) and not os.path.exists(file_of(source))


def readable(name: str) -> str | BinaryIO:
    """A file's name, or standard input for `-`."""
    return sys.stdin.buffer if name == "-" else name


def text_of(source: str) -> str:
    return source if is_inline(source) else "".join(sp.read_lines(readable(source)))


def _read(source: str, kind: str | None) -> Iterator[sp.AnyBoard]:
    if is_inline(source):
        from satpuzzle.formats.detect import is_link, recognising

        if "://" in source and not (is_link(source) or any(recognising(source))):
            raise sp.BoardError("links are never fetched, and this one does not hold a board")
        return sp.parse_all(source, kind)
    return sp.load_all(readable(source), kind)


def each_in(
    source: str, kind: str | None, *, formulas: bool = False
) -> Iterator[sp.AnyBoard | sp.PuzzleError | OSError]:
    """The boards of a source, with an error in the place of each that is bad."""
    return (found for _, found in named_in(source, kind, formulas=formulas))


def named_in(
    source: str, kind: str | None, *, formulas: bool = False
) -> Iterator[tuple[str, sp.AnyBoard | sp.PuzzleError | OSError]]:
    """As `each_in`, with the name of each: FILE, FILE#2 and so on."""
    try:
        file, numbers = picked(source)
        boards = _read(file, kind)
    except (sp.PuzzleError, OSError) as error:
        yield source, error
        return
    for number in count(1) if numbers is None else range(1, numbers.stop):
        found: Any
        try:
            if (found := next(boards, None)) is None:
                if numbers:
                    yield source, sp.BoardError(f"no such board: the last is #{number - 1}")
                return
            found = found if formulas else _no_formula(found)
        except (sp.PuzzleError, OSError) as error:
            if not numbers or number in numbers or not isinstance(error, sp.BoardError):
                yield file if isinstance(error, OSError) else source, error  # which has its line
            if isinstance(error, OSError):
                return
            continue
        if not numbers or number in numbers:
            yield f"{file}#{number}" if numbers or number > 1 else file, found


def file_of(source: str) -> str:
    """Without any #3, #3-7 or #2030-01-31 that picks some of its boards."""
    found = PICK.fullmatch(source)
    return found["file"] if found and _is_pick(source, found["file"]) else source


def _is_pick(source: str, file: str) -> bool:
    return not os.path.exists(source) and (os.path.exists(file) or not INLINE.match(source))


def picked(source: str) -> tuple[str, range | None]:
    """A source's file, and the numbers of the boards that it picks, if it picks any."""
    found = PICK.fullmatch(source)
    if not found or (file := file_of(source)) == source:
        return source, None
    if found["date"]:
        pack = sp.load_pack(file)
        number = pack.levels.index(pack.level(found["date"])) + 1
        return file, range(number, number + 1)
    numbers = range(int(found["first"]), int(found["last"] or found["first"]) + 1)
    if not numbers or not numbers.start:
        raise sp.BoardError("boards are numbered from 1, as in FILE#3 or FILE#3-7")
    return file, numbers


def is_pack(source: str) -> bool:
    """A .json file may hold boards instead."""
    from satpuzzle.formats import pack_file

    if not (file := file_of(source)).lower().endswith(".json") or is_inline(source):
        return False
    return pack_file.is_in(pack_file.joined(sp.read_lines(file, pack_file.MAX_BYTES)))


def pack_in(source: str) -> sp.Pack:
    """A pack, with only the levels that the source picks."""
    file, numbers = picked(source)
    pack = sp.load_pack(readable(file))
    return replace(pack, levels=[*map(pack.level, numbers)]) if numbers else pack


def one_board(source: str, kind: str | None, *, formulas: bool = False) -> sp.AnyBoard:
    boards = boards_in(source, kind, formulas=formulas)
    first = next(boards, None)
    if first is None or next(boards, None) is not None:
        advice = f": pick one, as in {file_of(source)}#1" * (first is not None)
        raise sp.BoardError(f"{source}: expected exactly one board{advice}")
    return first
