"""Whole processes, just after installing and later: with an empty kernel cache, and again."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import satpuzzle as sp
from benchmarks import harness, samples
from benchmarks.harness import duration

# Nurikabe and Cave need the most: the learning search, and rows over graphs.
WORK = [("check", kind) for kind in ("sudoku", "kakuro", "nonogram", "masyu", "nurikabe", "cave")]
WORK += [("count", "minesweeper"), ("hint", "sudoku"), ("grade", "sudoku")]


def twice(*arguments: str) -> list[str]:
    """How long Python takes with these arguments on an empty cache, and on what that leaves."""
    times = []
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
        for _ in range(2):
            started, command = time.perf_counter(), [sys.executable, *arguments]
            subprocess.run(command, env=environment, capture_output=True, check=True)
            times.append(duration(time.perf_counter() - started))
    return times


def rows(options: Any, path: Path) -> Iterator[list[str]]:
    for verb, kind in WORK[: 1 if options.quick else None]:
        sp.save(sp.parse(samples.texts(kind, options)[-1], kind), path)
        yield [f"{verb} {kind}", "command", *twice("-m", "satpuzzle", verb, str(path))]
        if not options.quick:
            script = f"import satpuzzle as sp; sp.{verb}(sp.load({str(path)!r}))"
            yield [f"{verb} {kind}", "library", *twice("-c", script)]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.set_defaults(most=2)
    with tempfile.TemporaryDirectory() as folder:
        table = rows(parser.parse_args(), Path(folder, "board.txt"))
        harness.print_table(["query", "through", "first time", "later"], table)


if __name__ == "__main__":
    main()
