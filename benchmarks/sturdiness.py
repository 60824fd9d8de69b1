"""How soon each verb stops, at a time limit and at Ctrl-C, and whether queries leak memory."""

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

import satpuzzle as sp
from benchmarks import harness
from benchmarks.harness import duration
from encoders import Fillomino, Minesweeper, Nonogram, Nurikabe, Sokoban, Sudoku, Zip
from encoders.minesweeper import from_formula
from encoders.placement.minesweeper.board import COVERED, mines_around
from tests.boards import MAKERS, PIGEONS

ASKED = "solve", "check", "count", "solutions", "hint", "explain", "grade"
ASKED_OF_GRIDS = "forced", "candidates", "clash"


def hard_boards(rng: sp.Rng) -> dict[str, sp.AnyBoard]:
    rows, columns = np.indices((36, 36))
    square = (rows * 6 + rows // 6 + columns) % 36 + 1
    mines = rng.random((200, 200)) < 0.2
    field = np.where(mines | (rng.random(mines.shape) < 0.7), COVERED, mines_around(mines))
    stops = np.zeros((40, 40), int)
    stops[0, 0], stops[20, 20], stops[5, 30], stops[39, 0] = 1, 2, 3, 4
    room = np.pad(np.zeros((14, 14), int), 1, constant_values=8)
    room[3:7, 3:13:2], room[9:13, 3:13:2], room[1, 1] = 2, 1, 4
    formula = (rng.integers(1, 61, (256, 3)) * rng.choice([-1, 1], (256, 3))).tolist()
    return {
        "pigeonhole": PIGEONS,
        "sudoku 36x36": Sudoku(square * (rng.random(square.shape) < 0.45)),
        "nonogram 80x80": Nonogram.from_grid(1 * (rng.random((80, 80)) < 0.4)),
        "minesweeper 200x200": Minesweeper(field, int(mines.sum())),
        "zip 40x40": Zip(stops),
        "nurikabe 40x40": Nurikabe(np.where(stops > 0, "300", ".")),
        "fillomino 30x30": Fillomino(np.where(rng.random((30, 30)) < 0.1, "6", ".")),
        "sokoban, 20 crates": Sokoban(room),
        "a reduction": from_formula(formula).board,
    }


def calls(board: sp.AnyBoard) -> Iterator[tuple[str, Callable[..., object]]]:
    for name in ASKED + ASKED_OF_GRIDS * isinstance(board, sp.GridBoard):
        yield name, partial(listed if name == "solutions" else getattr(sp, name), board)
    for solver in sp.SOLVERS:
        yield f"check on {solver}", partial(sp.check, board, solver=solver, presolve=False)


def listed(board: sp.AnyBoard, **options: Any) -> int:
    return sum(1 for _ in islice(sp.solutions(board, **options), 10**9))


def lateness(call: Callable[..., object], seconds: float, *, interrupting: bool) -> float:
    """How long after the limit, or the signal, the call came back; below zero if it finished."""
    alarm = threading.Timer(seconds, os.kill, [os.getpid(), signal.SIGINT])
    clock = sp.Budget()
    try:
        if interrupting:
            alarm.start()
        call(timeout=60 if interrupting else seconds)
    except (sp.Undecided, sp.Unsolvable, KeyboardInterrupt):
        pass
    finally:
        alarm.cancel()
    return clock.spent - seconds


def stopping(options: Any) -> Iterator[list[object]]:
    subjects = {n: [*calls(b)] for n, b in hard_boards(np.random.default_rng(options.seed)).items()}
    subjects["generation"] = [
        (kind, partial(sp.generate, kind, size, grade, options.seed))
        for kind, size, grade in [
            ("sudoku", 25, "search"),
            ("rushhour", 8, 200),
            ("flow", 20, "search"),
        ]
    ]
    for subject, verbs in islice(subjects.items(), 1 if options.quick else None):
        row: list[object] = [subject]
        for interrupting in False, True:
            seconds = 0.02 if options.quick else options.seconds
            late, name = max((lateness(c, seconds, interrupting=interrupting), n) for n, c in verbs)
            row.append(f"{duration(late)} ({name})")
        yield row


def megabytes() -> float:
    gc.collect()
    with open("/proc/self/statm") as sizes:
        return int(sizes.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def memory(options: Any) -> Iterator[list[object]]:
    rng, makers = np.random.default_rng(options.seed), list(MAKERS.values())
    step = 50 if options.quick else 20_000
    for done in range(6 * step):
        board, _ = makers[done % len(makers)](rng)
        [sp.check, sp.count, sp.grade][done % 3](board, presolve=done % 7 > 0)
        if (done + 1) % step == 0:
            yield [f"{done + 1:,}", f"{megabytes():.1f}"]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--seconds", type=float, default=0.5, help="the limit, and Ctrl-C's delay")
    options = parser.parse_args()
    harness.print_table(["queries", "resident MB"], memory(options))
    harness.print_table(["subject", "latest after the limit", "after Ctrl-C"], stopping(options))


if __name__ == "__main__":
    main()
