"""redundant, suggest and make-unique."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import satpuzzle as sp
from satpuzzle.cli.app import Exit, Json, Kind, Solver, Sources, Timeout, Workers, app
from satpuzzle.cli.batch import Report, run
from satpuzzle.cli.guards import spare_inputs
from satpuzzle.cli.output import write_boards
from satpuzzle.cli.sources import text_of

Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Draw it too, in a .svg, .png or .pdf file.")
]
Answer = Annotated[
    str | None, typer.Option(help="A file with the solution to keep, as solve prints it.")
]
Nearly = Annotated[
    bool, typer.Option("--nearly", help="Let the answer change a little, where it must.")
]


@app.command()
def redundant(
    sources: Sources = None,
    output: Output = None,
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
    solver: Solver = None,
    workers: Workers = None,
) -> Exit:
    """List the clues that can each go from a unique board."""
    _check_picture(output, sources)
    verb = partial(_redundant, timeout=timeout, solver=solver)
    return _run_and_draw(verb, output, sources, kind, as_json, workers)


def _redundant(board: sp.AnyBoard, **options: Any) -> Report:
    spare = sp.redundant(board, **options)
    return _listing(Exit.YES if spare.unique else Exit.NO, spare, spare.to_json)


@app.command()
def suggest(
    sources: Sources = None,
    answer: Answer = None,
    nearly: Nearly = False,
    limit: Annotated[int, typer.Option(min=1, help="List at most this many.")] = 8,
    output: Output = None,
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
    solver: Solver = None,
    workers: Workers = None,
) -> Exit:
    """List clues to add to an ambiguous board, best first, with what each would leave."""
    _check_picture(output, sources, answer)
    options = _intent(answer, nearly, sources, timeout=timeout, solver=solver)
    verb = partial(_suggest, limit=limit, **options)
    return _run_and_draw(verb, output, sources, kind, as_json, workers)


def _suggest(board: sp.AnyBoard, **options: Any) -> Report:
    found = sp.suggest(board, **options)
    return _listing(Exit.YES if found or found.unique else Exit.NO, found, found.to_json)


@app.command("make-unique")
def make_unique(
    sources: Sources = None,
    answer: Answer = None,
    nearly: Nearly = False,
    output: Annotated[
        list[Path] | None,
        typer.Option(
            "--output",
            "-o",
            help="A file for the board, or a .svg, .png or .pdf of the changes; may be repeated.",
        ),
    ] = None,
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
    solver: Solver = None,
    workers: Workers = None,
) -> Exit:
    """Print the board with a few clues more. What was changed goes to standard error."""
    from satpuzzle.render.picture import ENDINGS

    for path in output or ():
        spare_inputs(path, *(sources or ["-"]), answer)
    pictures = [path for path in output or () if path.suffix.lower() in ENDINGS]
    files = [path for path in output or () if path not in pictures]
    verb = partial(_amend, **_intent(answer, nearly, sources, timeout=timeout, solver=solver))
    changes: list[Any] = []
    with redirect_stdout(sys.stdout if as_json else sys.stderr):
        status = run(verb, sources, kind, as_json, workers, keep=changes.append)
    destinations: list[Path | None] = [*files] or [None] * (not as_json)
    for destination in destinations if changes else ():
        write_boards([change.board for change in changes], destination, as_json=False)
    for path in pictures:
        _draw(changes, path)
    return status


def _amend(board: sp.AnyBoard, **options: Any) -> Report:
    change = sp.amendment(board, **options)

    headline = ", ".join(entry.text for entry in change.entries) or "already unique"

    def data() -> dict[str, Any]:
        entries = change.to_json()["entries"]
        return {"status": "unique", "text": sp.dumps(change.board), "entries": entries}

    return Report(Exit.YES, headline, data, str, change)


def _listing(exit: Exit, found: Any, data: Callable[[], dict[str, Any]]) -> Report:
    return Report(exit, found.headline, data, lambda: str(found).partition("\n")[2], found)


def _intent(
    answer: str | None, nearly: bool, sources: list[str] | None, **route: Any
) -> dict[str, Any]:
    if answer == "-" and "-" in (sources or ["-"]):
        raise typer.BadParameter("standard input cannot be both the board and its answer")
    if nearly and answer is None:
        raise typer.BadParameter("--nearly goes with --answer")
    return route if answer is None else route | {"answer": text_of(answer), "exact": not nearly}


def _run_and_draw(verb: Any, output: Path | None, *how: Any) -> Exit:
    results: list[Any] = []
    status = run(verb, *how, keep=results.append if output else None)
    _draw(results, output)
    return status


def _check_picture(
    output: Path | None, sources: list[str] | None, answer: str | None = None
) -> None:
    from satpuzzle.render.picture import format_of

    if output:
        spare_inputs(output, *(sources or ["-"]), answer)
        format_of(output)


def _draw(results: list[Any], output: Path | None) -> None:
    if output and results:
        sp.draw(results[0] if len(results) == 1 else results).save(output)
