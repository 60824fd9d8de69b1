"""dataset, prompt and mark: puzzles for a language model, and what its replies earn."""

from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

import satpuzzle as sp
from satpuzzle.cli.app import Cluster, Exit, Json, Kind, Source, Workers, app, complain
from satpuzzle.cli.guards import require_ending
from satpuzzle.cli.orders import (
    Clues,
    Options,
    Patience,
    Pattern,
    Puzzles,
    Seed,
    Symmetry,
    read_look,
    read_request,
    running,
)
from satpuzzle.cli.output import summarise
from satpuzzle.cli.sources import one_board, readable

LINES = ".jsonl", ".ndjson"


@app.command()
def dataset(
    kinds: Puzzles,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="A .jsonl file; {split} in it makes one for each."),
    ],
    count: Annotated[int, typer.Option("--number", "-n", min=1, help="How many boards.")] = 1000,
    size: Annotated[str | None, typer.Option(help="One size, or several: 6,8x9.")] = None,
    grades: Annotated[str | None, typer.Option(help="One grade, or several: horn,2-sat.")] = None,
    difficulty: Annotated[str | None, typer.Option(help="One, or several: easy,hard.")] = None,
    symmetry: Symmetry = None,
    clues: Clues = None,
    pattern: Pattern = None,
    splits: Annotated[
        str, typer.Option(help="The name and the share of each split.")
    ] = "train=80,validation=10,test=10",
    steps: Annotated[bool, typer.Option(help="Give the steps of each solve.")] = True,
    seed: Seed = None,
    settings: Options = None,
    as_json: Json = False,
    timeout: Patience = 60,
    workers: Workers = None,
    cluster: Cluster = None,
) -> None:
    """Write prompts and answers as JSON Lines. If it is cut short, the same command resumes it."""
    require_ending(output, "JSON Lines", *LINES)
    look = read_look(symmetry, clues, pattern, output)
    by_kind, request = read_request(kinds, size, grades, difficulty, settings, look)
    request |= {"splits": _splits(splits), "with_steps": steps, "seed": seed, "timeout": timeout}
    with running("boards", count, workers, cluster) as options:
        sizes = sp.dataset(by_kind, count, output, **request, **options)
    said = ", ".join(f"{size:,} {name}" for name, size in sizes.items())
    summary = {"path": str(output), "boards": count, "splits": sizes}
    summarise(output, said, summary, as_json)


def _splits(text: str) -> dict[str, float]:
    parts = [part.partition("=") for part in text.split(",")]
    try:
        found = {name.strip(): float(share) if equals else 1.0 for name, equals, share in parts}
    except ValueError:
        found = {}
    if len(found) != len(parts) or (len(parts) > 1 and not all(part[1] for part in parts)):
        raise sp.PuzzleError(f"--splits is written as train=90,test=10, not {text!r:.40}")
    return found


@app.command()
def prompt(source: Source = "-", kind: Kind = None) -> None:
    """Print a board as a dataset would ask it."""
    print(sp.prompt(one_board(source, kind)))


@app.command()
def mark(
    source: Annotated[str, typer.Argument(help="A dataset's .jsonl file, or one board.")],
    replies: Annotated[
        str | None,
        typer.Argument(
            help="For a dataset, JSON Lines with an id and a reply [default: the dataset's own]. "
            "For a board, the reply's text [default: standard input]."
        ),
    ] = None,
    key: Annotated[str, typer.Option(help="The key that holds each reply.")] = "reply",
    kind: Kind = None,
    as_json: Json = False,
) -> Exit:
    """Mark a model's replies by the rules. Exits with 1 unless all are right."""
    if not source.lower().endswith(LINES):
        if source == (replies or "-") == "-":
            raise typer.BadParameter("standard input cannot be both the board and the reply")
        board = one_board(source, kind)
        data = sys.stdin.buffer.read() if replies in (None, "-") else Path(replies).read_bytes()
        earned = sp.mark(board, data.decode(json.detect_encoding(data), "replace"))
        print(json.dumps(asdict(earned)) if as_json else earned)
        return Exit.YES if earned else Exit.NO
    totals = Counter[str]()
    for place, record, reply in _paired(source, replies, key):
        try:
            earned = sp.mark(record, reply)
        except sp.PuzzleError as error:
            raise sp.PuzzleError(f"{place}: {error}") from None
        totals[earned.status] += 1
        if as_json:
            print(json.dumps({"id": record.get("id"), "kind": record["kind"], **asdict(earned)}))
        elif not earned:
            print(f"{place}: {earned}")
    if not (total := totals.total()):
        raise sp.PuzzleError(f"{replies or source}: there are no replies")
    said = "{right:,} of {0:,} right ({1:.1%}), {wrong:,} wrong, {unreadable:,} unreadable"
    counts = {status: totals[status] for status in ("right", "wrong", "unreadable")}
    (complain if as_json else print)(said.format(total, totals["right"] / total, **counts))
    return Exit.YES if totals["right"] == total else Exit.NO


def _paired(source: str, replies: str | None, key: str) -> Iterator[tuple[str, Any, Any]]:
    """Where each reply is, the record that it answers, and the reply."""
    asked = {
        str(record.get("id")): {name: record.get(name) for name in ("id", "kind", "board")}
        for _, record in (_objects(source) if replies else ())
    }
    for place, line in _objects(replies or source):
        if key not in line:
            raise sp.PuzzleError(f"{place} has no {key!r}: name the key of the replies with --key")
        if replies and str(line.get("id")) not in asked:
            raise sp.PuzzleError(f"{place}: its id, {line.get('id')!r:.40}, is not in {source}")
        yield place, asked[str(line.get("id"))] if replies else line, line[key]


def _objects(name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for number, line in enumerate(sp.read_lines(readable(name)), 1):
        if line.strip():
            try:
                found = json.loads(line)
            except (ValueError, RecursionError):
                found = None
            if not isinstance(found, dict):
                raise sp.PuzzleError(f"{name}, line {number}: this is not a JSON object")
            yield f"{name}, line {number}", found
