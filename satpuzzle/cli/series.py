"""Generating many boards, and losing none to a timeout or to Ctrl-C."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

import satpuzzle as sp
from satpuzzle.cli.app import complain
from satpuzzle.cli.output import board_texts, write_boards
from satpuzzle.cli.progress import progress_bar

MOST_TIMEOUTS_AT_FIRST = 10  # with no board made, the request is taken to be out of reach


def write_series(
    make: Callable[[int], sp.AnyBoard],
    seeds: range,
    output: Path | None,
    as_json: bool,
    workers: int | None,
) -> None:
    """Write a board for each seed, in order. If any timed out, raise `Undecided` at the end."""
    made: dict[int, sp.AnyBoard | None] = {}  # a board that is printed need not be held

    def boards() -> Iterator[sp.AnyBoard]:
        # For a file, each board is taken as soon as it is ready, so that Ctrl-C finds it here.
        results = sp.batch(_attempt, seeds, workers=workers, ordered=not output, make=make)
        with progress_bar("boards", len(seeds), shown=len(seeds) > 1) as report_progress:
            for finished, (seed, result) in enumerate(results, 1):
                if not isinstance(result, sp.Undecided):
                    made[seed] = result if output else None
                    yield result
                elif len(seeds) == 1:
                    raise result
                else:
                    complain(f"seed {seed}: {result}")
                    if not made and finished == MOST_TIMEOUTS_AT_FIRST:
                        return
                report_progress(finished)

    coming = boards()
    if (first := next(coming, None)) and not output:
        write_boards(chain([first], coming), None, as_json)
    elif first:
        # A format that cannot hold such boards is refused before the rest are made.
        list(board_texts([first, first][: len(seeds)], output, as_json, None))
        # A job that is told to end, as by `timeout`, keeps its boards too.
        usual = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        try:
            for _ in coming:
                pass
        finally:
            signal.signal(signal.SIGTERM, usual)
            write_boards(filter(None, map(made.get, sorted(made))), output, as_json)
            if len(made) < len(seeds):
                complain(f"{output} holds the boards that were made")
    if len(made) < len(seeds):
        raise sp.Undecided(f"made {len(made)} of {len(seeds)} boards")


def _attempt(
    seed: int, make: Callable[[int], sp.AnyBoard]
) -> tuple[int, sp.AnyBoard | sp.Undecided]:
    try:
        return seed, make(seed)
    except sp.Undecided as error:
        return seed, error
