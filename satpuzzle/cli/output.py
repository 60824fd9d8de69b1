"""Writing boards, to a file or to standard output."""

from __future__ import annotations

import contextlib
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import satpuzzle as sp
from satpuzzle.cli.app import complain

JSON_ENDINGS = ".json", ".jsonl", ".ndjson"
SEPARATORS = "\n", "====\n"  # to try between boards that take several lines


def write_boards(
    boards: Iterable[sp.AnyBoard], output: Path | None, as_json: bool, to: str | None = None
) -> None:
    """In the format `to`, or else the one that the file's ending names."""
    texts = board_texts(boards, output, as_json, to)
    if output:
        sp.write_atomically(output, "".join(texts))
    else:
        sys.stdout.writelines(texts)


def summarise(output: Path, words: str, data: dict[str, Any], as_json: bool) -> None:
    """Say what was written, on standard error if it may have gone to standard output."""
    from satpuzzle.core.files import is_stream

    say = complain if is_stream(output) else print
    say(json.dumps(data) if as_json else f"{output}: {words}")


def board_texts(
    boards: Iterable[sp.AnyBoard], output: Path | None, as_json: bool, to: str | None
) -> Iterator[str]:
    named = "" if not output or (as_json and output.suffix.lower() in JSON_ENDINGS) else output
    previous = ""
    for number, board in enumerate(boards, 1):
        try:
            text = sp.dumps(board, sp.format_of(board, named, to))
        except sp.PuzzleError as error:
            raise sp.PuzzleError(f"board {number}: {error}" if previous else str(error)) from None
        if as_json:
            seed = {} if board.seed is None else {"seed": board.seed}
            yield json.dumps({"kind": board.kind, **seed, "text": text}) + "\n"
        else:
            yield _separator(previous, text, type(board)) + text
        previous = text
    if not previous:
        raise sp.BoardError("no board here")


def _separator(first: str, second: str, cls: type[sp.AnyBoard]) -> str:
    if first.count("\n") <= 1:
        return ""
    if first.startswith("kind:") and second.startswith("kind:"):
        return SEPARATORS[0]
    for separator in SEPARATORS:
        with contextlib.suppress(sp.PuzzleError):
            if len(list(sp.parse_all(first + separator + second, cls))) == 2:
                return separator
    raise sp.PuzzleError("one file cannot hold these boards in this format: try --json")
