"""kinds: the puzzles that are installed."""

from __future__ import annotations

import inspect
import json
import shutil
import textwrap
from typing import Annotated, Any

import typer

import satpuzzle as sp
from satpuzzle.cli.app import Exit, Json, app, complain


@app.command()
def kinds(
    names: Annotated[
        list[str] | None, typer.Argument(help="Describe these kinds in full.", metavar="[KIND]...")
    ] = None,
    as_json: Json = False,
) -> Exit:
    """List the kinds of puzzle, with their rules and other names."""
    entries = []
    for name in names or sp.kinds():
        try:
            entries.append(_entry(sp.board_class(name)))
        except sp.PuzzleError as error:  # one broken puzzle does not hide the rest
            complain(error)
    if as_json:
        print(*map(json.dumps, entries), sep="\n")
    elif names:
        print(*map(_in_full, entries), sep="\n\n")
    else:
        _print_table(entries)
    return Exit.BAD_INPUT if len(entries) < len(names or ()) else Exit.YES


def _entry(cls: type[sp.AnyBoard]) -> dict[str, Any]:
    from satpuzzle.boards.registry import described
    from satpuzzle.formats.text import holds

    formats = ["text", "csv", "tsv"] * holds(cls) + [each.name for each in cls.formats or ()]
    return {**described(cls), "formats": list(dict.fromkeys(formats))}


def _in_full(entry: dict[str, Any]) -> str:
    described = inspect.cleandoc(sp.board_class(entry["kind"]).__doc__ or "")
    lists = (f"{key}: {', '.join(entry[key])}" for key in ("names", "formats") if entry[key])
    return "\n".join([f"{entry['kind']} ({entry['family']})", described, *lists])


def _print_table(entries: list[dict[str, Any]]) -> None:
    """A line for each kind, which only a narrow terminal breaks."""
    indent = max(len(entry["kind"]) for entry in entries) + 4
    width = shutil.get_terminal_size((1000, 0)).columns
    for number, family in enumerate(sorted({entry["family"] for entry in entries})):
        print("\n" * bool(number) + family)
        for entry in entries:
            if entry["family"] == family:
                also = f" Also: {', '.join(entry['names'])}." * bool(entry["names"])
                line = f"  {entry['kind']}".ljust(indent) + entry["rules"] + also
                print(textwrap.fill(line, max(width, 2 * indent), subsequent_indent=" " * indent))
