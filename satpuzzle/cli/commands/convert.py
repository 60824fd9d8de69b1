"""convert: boards from one format to another."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

import satpuzzle as sp
from satpuzzle.cli.app import Exit, Json, Kind, Source, app, complain
from satpuzzle.cli.guards import is_input, spare_inputs
from satpuzzle.cli.output import board_texts, write_boards
from satpuzzle.cli.sources import boards_in, each_in, file_of

FORMATS = "text, csv, tsv, url, tatham, or one of the puzzle's own, such as line, ruled or non"


@app.command()
def convert(
    source: Source = "-",
    kind: Kind = None,
    as_json: Json = False,
    to: Annotated[
        str | None, typer.Option("--to", "-t", help=f"{FORMATS} [default: by the ending, or text].")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write here.")] = None,
    notes: Annotated[bool, typer.Option(help="Whether to keep titles and other notes.")] = True,
) -> Exit:
    """Write boards in another format."""
    if output and is_input(output, source):
        if file_of(source) != source:
            spare_inputs(output, source)
        boards = list(boards_in(source, kind))
        kept = boards if notes else [*map(_without_notes, boards)]
        text = "".join(board_texts(kept, output, as_json, to))
        if lost := _lost_in(text, kept) or _unread_line(output, boards):
            raise sp.PuzzleError(
                f"{output} is also the input, and would lose {lost}: write another file"
            )
        sp.write_atomically(output, text)
        return Exit.YES
    faults: list[Exception] = []
    good = _good_boards(source, kind, faults)
    write_boards(good if notes else map(_without_notes, good), output, as_json, to)
    return Exit.BAD_INPUT if faults else Exit.YES


def _without_notes(board: sp.AnyBoard) -> sp.AnyBoard:
    return board.with_notes(dict.fromkeys(board.notes, ""))


def _good_boards(source: str, kind: str | None, faults: list[Exception]) -> Iterator[sp.AnyBoard]:
    each = each_in(source, kind)
    opening = list(islice(each, 2))
    for found in chain(opening, each):
        if not isinstance(found, Exception):
            yield found
        elif len(opening) == 1:
            raise found
        else:
            complain(found)
            faults.append(found)


def _lost_in(text: str, boards: list[sp.AnyBoard]) -> str | None:
    """What would not come back from the new text."""
    try:
        again = list(sp.parse_all(text, type(boards[0])))
    except sp.PuzzleError:
        return "its boards, which could not be read back"
    if again != boards:
        return "labels, colours or boards that this format cannot hold"
    for old, new in zip(boards, again, strict=True):
        for key, _ in old.notes.items() - new.notes.items():
            return f"the note {key!r:.40}"
    return None


def _unread_line(path: Path, boards: list[sp.AnyBoard]) -> str | None:
    """A line that no format writes for these boards: reading it left something behind."""
    written: list[str] = []
    for board in boards:
        for format in "text", *(each.name for each in board.formats or ()):
            with suppress(sp.PuzzleError):
                written += map(_essence, sp.dumps(board, format).splitlines())
    whole, known = "\n".join(written), set(written)
    for number, line in enumerate(map(_essence, sp.read_lines(path)), 1):
        if line not in known and line not in whole:
            return f"some of line {number}"
    return None


def _essence(line: str) -> str:
    """A line without its layout and its blanks."""
    return re.sub(r"[\W_0]+", "", line.casefold())
