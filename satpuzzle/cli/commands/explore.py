"""explore: the figures of a move puzzle's state graph."""

from __future__ import annotations

from functools import partial
from typing import Annotated, Any

import typer

import satpuzzle as sp
from satpuzzle.cli.app import Exit, Json, Kind, Sources, Timeout, Workers, app
from satpuzzle.cli.batch import Report, run


@app.command()
def explore(
    sources: Sources = None,
    kind: Kind = None,
    as_json: Json = False,
    timeout: Timeout = None,
    memory: Annotated[
        float | None, typer.Option(help="Give up beyond this many megabytes.")
    ] = None,
    workers: Workers = None,
) -> Exit:
    """Count a move puzzle's positions and dead ends."""
    options: dict[str, Any] = {} if memory is None else {"memory": memory}
    return run(partial(_explore, timeout=timeout, **options), sources, kind, as_json, workers)


def _explore(board: sp.AnyBoard, **options: Any) -> Report:
    graph = sp.explore(board, **options)
    if graph.cost is None:
        return Report(Exit.NO, "unsolvable", graph.to_json, graph.__str__)
    return Report(Exit.YES, "solvable", graph.to_json, graph.__str__)
