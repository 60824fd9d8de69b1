"""Running one verb over many boards, and printing what it says."""

from __future__ import annotations

import json
from collections.abc import Callable
from itertools import chain, islice
from typing import Any, NamedTuple

import satpuzzle as sp
from satpuzzle.cli.app import Exit, complain, dask_client, describe
from satpuzzle.cli.progress import progress_bar
from satpuzzle.cli.sources import named_in

SECONDS_INTERPRETED = 0.25
PRECEDENCE = (Exit.YES, Exit.NO, Exit.UNDECIDED, Exit.BAD_INPUT)


class Report(NamedTuple):
    """What a verb says of one board. Only the form that is printed is ever built."""

    exit: Exit
    headline: str
    data: Callable[[], dict[str, Any]]
    detail: Callable[[], str] = str
    result: Any = None  # for a verb that goes on to write or draw it


def run(
    verb: Callable[[sp.AnyBoard], Report],
    sources: list[str] | None,
    kind: str | None,
    as_json: bool,
    workers: int | None = None,
    cluster: str | None = None,
    *,
    formulas: bool = False,
    keep: Callable[[Any], None] | None = None,
) -> Exit:
    """Print a report for every board, and `keep` its result. Returns the gravest status."""
    from satpuzzle.core import jit

    jobs = (job for each in sources or ["-"] for job in named_in(each, kind, formulas=formulas))
    opening = list(islice(jobs, 2))
    several = len(opening) > 1
    jit.loader.patience = 0 if several else SECONDS_INTERPRETED
    status = Exit.YES
    shared: dict[str, Any] = {"report_on": verb, "as_json": as_json, "several": several}
    with dask_client(cluster) as client, progress_bar("boards", shown=several) as report_progress:
        results = sp.batch(_render, chain(opening, jobs), workers=workers, client=client, **shared)
        for finished, (exit, text, result) in enumerate(results, 1):
            if exit == Exit.BAD_INPUT and not as_json:
                complain(text)
            else:
                print(text)
            if keep and result is not None:
                keep(result)
            status = max(status, exit, key=PRECEDENCE.index)
            report_progress(finished)
    return status


def _render(
    job: tuple[str, sp.AnyBoard | Exception],
    report_on: Callable[[sp.AnyBoard], Report],
    as_json: bool,
    several: bool,
) -> tuple[Exit, str, Any]:
    name, board = job
    try:
        if isinstance(board, Exception):
            raise board
        report = report_on(board)
    except sp.Undecided as error:
        report = Report(Exit.UNDECIDED, str(error), lambda: {"status": "undecided"})
    except sp.Unsolvable:
        report = Report(Exit.NO, "unsolvable", lambda: {"status": "unsolvable"})
    except (sp.PuzzleError, OSError) as error:
        message = describe(error).removeprefix(f"{name}: ")
        data = {"source": name, "error": message}
        return Exit.BAD_INPUT, json.dumps(data) if as_json else f"{name}: {message}", None
    assert not isinstance(board, Exception)
    if as_json:
        data = {"source": name, "kind": board.kind, **report.data()}
        return report.exit, json.dumps(data), report.result
    headline = f"{name}: {report.headline}" if several else report.headline
    return report.exit, "\n".join(filter(None, [headline, report.detail()])), report.result
