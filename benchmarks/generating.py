"""Boards a second, on one core, beside the native generators at like size and difficulty.

Needs Debian's sgt-puzzles and qqwing, and ms-toollib. Start-up is spread over each batch.
We ask for the grade that most of the peer's boards get from `sp.grade`.

With --genres: for each pencil genre and grade, the median and the worst seconds for a board of the
usual size. `none` is a grade that is refused, and `>` one that was not found within the limit.
"""

import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import satpuzzle as sp
from benchmarks import harness

Batch = Callable[[int], object]  # makes so many boards


def program(name: str) -> str | None:
    return shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/games")


def native(name: str, *arguments: str) -> tuple[str, Batch | None]:
    path = program(name)

    def run(boards: int) -> object:
        command = [str(path), "--generate", str(boards), *arguments]
        return subprocess.run(command, check=True, capture_output=True)

    return " ".join([name, *arguments]), run if path else None


def toollib(boards: int) -> None:
    import ms_toollib

    for _ in range(boards):
        assert ms_toollib.laymine_solvable(16, 30, 99, 8, 15)[1]


ROTATIONAL = {"symmetry": "rotational"}
EXPERT = {"size": (16, 30), "mines": 99, "first_click": (8, 15)}
CASES: list[tuple[str, dict[str, Any], tuple[str, Batch | None]]] = [
    ("sudoku", {"size": 9}, native("qqwing")),
    ("sudoku", {"size": 9, "grade": "horn"}, native("qqwing", "--difficulty", "easy")),
    ("sudoku", {"size": 9, "grade": "horn", **ROTATIONAL}, native("sgt-solo", "3x3db")),
    ("sudoku", {"size": 9, "grade": "chain", **ROTATIONAL}, native("sgt-solo", "3x3de")),
    ("sudoku", {"size": 16, "grade": "horn", **ROTATIONAL}, native("sgt-solo", "4x4db")),
    ("sudoku", {"size": 16, "grade": "chain", **ROTATIONAL}, native("sgt-solo", "4x4de")),
    ("sudoku", {"size": 16, "grade": "2-sat", **ROTATIONAL}, native("sgt-solo", "4x4di")),
    ("nonogram", {"size": 15}, native("sgt-pattern", "15x15")),
    ("nonogram", {"size": 40}, native("sgt-pattern", "40x40")),
    ("lightup", {"size": 7, "grade": "horn"}, native("sgt-lightup", "7x7b20s0d0")),
    ("lightup", {"size": 14, "grade": "2-sat"}, native("sgt-lightup", "14x14b20s0d2")),
    ("lightup", {"size": 14, "grade": "3-sat"}, native("sgt-lightup", "14x14b20s0d2")),
    ("tango", {"size": 8, "grade": "horn", "marks": False}, native("sgt-unruly", "8x8de")),
    ("tango", {"size": 14, "grade": "3-sat", "marks": False}, native("sgt-unruly", "14x14dn")),
    ("minesweeper", EXPERT, native("sgt-mines", "30x16n99")),
    ("minesweeper", EXPERT, ("ms-toollib", toollib)),
]


def rate(make: Batch, seconds: float) -> float:
    """Boards a second, from batches that grow until one takes long enough to judge by."""
    boards = 1
    while (spent := harness.timed(make, boards, repeat=1)[0]) < seconds:
        boards = max(2 * boards, min(10 * boards, int(boards * 1.2 * seconds / spent)))
    return boards / spent


def ours(kind: str, request: dict[str, Any], seed: int, boards: int) -> None:
    for number in range(boards):
        sp.generate(kind, seed=seed * 10**6 + number, **request)


def rows(options: Any) -> Iterator[list[object]]:
    seconds = 0.01 if options.quick else options.seconds
    for kind, request, (name, theirs) in CASES[:1] if options.quick else CASES:
        if kind in (options.kinds or [kind]):
            ours(kind, request, options.seed + 1, 1)  # which loads its kernels
            mine = rate(partial(ours, kind, request, options.seed), seconds)
            label = ", ".join([kind, *(f"{key} {value}" for key, value in request.items())])
            if theirs is None:
                yield [label, f"{mine:.3g}", name, "not installed", ""]
            else:
                peer = rate(theirs, seconds)
                yield [label, f"{mine:.3g}", name, f"{peer:.3g}", harness.ratio(mine, peer)]


def seconds_for(kind: str, grade: str, options: Any) -> str:
    spent = []
    for seed in range(options.seed, options.seed + options.seeds):
        started = time.process_time()
        try:
            sp.generate(kind, options.size, grade, seed, timeout=options.limit)
        except sp.Undecided:
            return f"> {options.limit:g}"
        except sp.PuzzleError:
            return "none"
        spent.append(time.process_time() - started)
    return f"{statistics.median(spent):.2f}, {max(spent):.2f}"


def genre_rows(options: Any) -> Iterator[list[object]]:
    classes = map(sp.board_class, options.kinds or sp.kinds())
    genres = [cls.kind for cls in classes if issubclass(cls, sp.GridBoard) and not cls.recipe]
    for kind in genres[:1] if options.quick else genres:
        shape = sp.generate(kind, options.size, seed=0).shape  # which loads its kernels too
        yield [kind, "{}x{}".format(*shape), *(seconds_for(kind, g, options) for g in sp.LEVELS)]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("kinds", nargs="*")
    parser.add_argument("--seconds", type=float, default=2, help="the least time for each rate")
    parser.add_argument("--genres", action="store_true", help="time the pencil genres instead")
    parser.add_argument("--seeds", type=int, default=3, help="for each genre and grade")
    parser.add_argument("--limit", type=float, default=3, help="seconds for each of those boards")
    parser.add_argument("--size", type=int, help="if not the usual one")
    if (options := parser.parse_args()).genres:
        harness.print_table(("genre", "size", *sp.LEVELS), genre_rows(options))
    else:
        header = "request", "our boards/s", "peer", "their boards/s", "ratio"
        harness.print_table(header, rows(options))


if __name__ == "__main__":
    main()
