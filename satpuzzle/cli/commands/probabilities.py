"""probabilities."""

from __future__ import annotations

from decimal import Decimal
from functools import partial
from typing import Annotated, Any

import typer

import satpuzzle as sp
from satpuzzle.cli.app import Exit, Json, Kind, Sources, Timeout, Workers, app
from satpuzzle.cli.batch import Report, run


@app.command()
def probabilities(
    sources: Sources = None,
    kind: Kind = None,
    as_json: Json = False,
    value: Annotated[int, typer.Option(help="The value to look for; a mine is 1.")] = 1,
    timeout: Timeout = None,
    workers: Workers = None,
) -> Exit:
    """Show for each cell the share of all solutions that have a mine, or some value, there."""
    verb = partial(_probabilities, value=value, timeout=timeout)
    return run(verb, sources, kind, as_json, workers)


def _probabilities(board: sp.AnyBoard, value: int, timeout: float | None) -> Report:
    marginals = sp.marginals(board, timeout=timeout)
    counts, total = marginals.counts(value).tolist(), marginals.total

    def data() -> dict[str, Any]:
        chances = marginals.chances(value).tolist()
        return {"value": value, "solutions": str(Decimal(total)), "probabilities": chances}

    def detail() -> str:
        return sp.aligned([[_percent(count, total) for count in row] for row in counts])

    return Report(Exit.YES, f"percent of {Decimal(total):.12g} solutions", data, detail)


def _percent(count: int, total: int) -> str:
    """Only a certainty is shown as 0 or 100."""
    if count in (0, total):
        return "100" if count else "0"
    return f"{min(max(100 * count / total, 0.1), 99.9):.1f}"
