"""Every verb on every puzzle at the usual size, and on some at about ten times the cells.

Library times are medians over fresh boards. `batch` is the mean time of a `check` that is fed those
boards until the time limit, starting its workers included. The command is timed as a whole process
on one board, and its peak memory is the most that any verb took. A dash means that the time limit
was reached.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, takewhile
from pathlib import Path
from statistics import median
from typing import Any

import satpuzzle as sp
from benchmarks import harness

# The usual and the large request. Where the generator stops short of ten times, its largest.
REQUESTS: dict[str, list[dict[str, Any]]] = {
    "beacon": [{"size": 7, "beacons": 5}, {"size": 22, "beacons": 7}],
    "flow": [{"size": 7}, {"size": 20, "grade": "horn"}],
    "kakuro": [{"size": 10}, {"size": 24}],
    "kropki": [{"size": 7}, {"size": 16}],
    "lightup": [{"size": 10}, {"size": 32}],
    "minesweeper": [{"size": 16}, {"size": 50}],
    "nonogram": [{"size": 15}, {"size": 48}],
    "nurikabe": [{"size": 10}, {"size": 20}],
    "queens": [{"size": 8}, {"size": 20}],
    "slitherlink": [{"size": 10}, {"size": 18}],
    "sudoku": [{"size": 9}, {"size": 25}],
    "tango": [{"size": 6}, {"size": 20}],
    "zip": [{"size": 6}, {"size": 19, "grade": "horn"}],
    "pursuit": [{"size": 7, "grade": 15}, {"size": 22, "grade": 20}],
    "rushhour": [{"grade": 15}],
    "sokoban": [{"size": 7, "grade": 10}, {"size": 20, "grade": 20, "crates": 3}],
}
VERBS = ["solve", "check", "count", "forced", "compile", "hint", "explain", "grade"]
GRID_ONLY = {"forced", "compile"}


# A child's ru_maxrss starts at its parent's, so the command reports its own peak (Linux only).
COMMAND = """
import atexit, sys, satpuzzle.__main__ as command
atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
command.main()
"""


def process(arguments: list[str]) -> tuple[float, float]:
    """The seconds and the peak megabytes of the command, which must not crash."""
    started = time.perf_counter()
    done = subprocess.run([sys.executable, "-c", COMMAND, *arguments], capture_output=True)
    seconds = time.perf_counter() - started
    assert done.returncode in (0, 1, 3) and b"Traceback" not in done.stderr, done.stderr
    return seconds, int(done.stderr.split(b"VmHWM:")[1].split()[0]) / 1024


def typical(calls: list[Callable[[], object]], limit: float) -> str:
    try:
        seconds = median(harness.timed(call, repeat=2)[0] for call in calls)
    except sp.Undecided:
        return "-"
    return "-" if seconds >= limit else f"{seconds * 1000:.3g}".replace("e+03", "e3")


def batched(boards: list[sp.AnyBoard], limit: float) -> str:
    clock = sp.Budget()
    fed = takewhile(lambda _: clock.spent < limit, cycle(boards))
    statuses = [verdict.status for verdict in sp.batch(sp.check, fed, timeout=limit)]
    return "-" if "undecided" in statuses else f"{clock.spent / len(statuses) * 1000:.3g}"


def measure(kind: str, request: dict[str, Any], options: Any) -> Iterator[list[object]]:
    limit, count = options.seconds, 1 if options.quick else 3
    seeds = range(options.seed * 1000, options.seed * 1000 + count)
    make = partial(sp.generate, kind, **request)
    made = [harness.timed(partial(make, seed=seed), repeat=1) for seed in seeds]
    boards = [board for _, board in made]
    name = "{} {}x{}".format(kind, *boards[0].shape)
    asked = [v for v in VERBS if isinstance(boards[0], sp.GridBoard) or v not in GRID_ONLY]

    def consumed(verb: str, board: sp.AnyBoard) -> object:
        result = getattr(sp, verb)(board, timeout=limit)
        return list(result) if verb == "explain" else result

    library = {v: typical([partial(consumed, v, b) for b in boards], limit) for v in asked}
    parse = typical([partial(sp.parse, sp.dumps(board), kind) for board in boards], limit)
    generate = f"{median(seconds for seconds, _ in made) * 1000:.0f}"
    yield [
        name,
        parse,
        *(library.get(verb, "") for verb in VERBS),
        generate,
        batched(boards, limit),
    ]

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board.txt")
        sp.save(boards[0], path)
        runs = {v: process([v, str(path), f"--timeout={limit}"]) for v in asked}
    times = (f"{runs[verb][0]:.2f}" if verb in runs else "" for verb in VERBS)
    yield [name, *times, f"{max(memory for _, memory in runs.values()):.0f}"]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("kinds", nargs="*", default=sp.kinds())
    parser.add_argument("--seconds", type=float, default=10, help="the limit for one query")
    options = parser.parse_args()
    requests = [(kind, request) for kind in options.kinds for request in REQUESTS.get(kind, [{}])]
    pairs = [list(measure(*each, options)) for each in requests[: 1 if options.quick else None]]
    header = ["library, ms", "parse", *VERBS, "generate", "batch"]
    harness.print_table(header, [pair[0] for pair in pairs])
    harness.print_table(["command, s", *VERBS, "peak MB"], [pair[1] for pair in pairs])


if __name__ == "__main__":
    main()
