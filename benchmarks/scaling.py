"""How time and memory grow, for every kind, at ten and a hundred times the usual cells.

A large board is a small one, tiled; Latin squares stop at 36x36. Under rules that span the board,
such as one loop, a tiling is often plainly unsolvable, and may be very hard. So `--boards` takes a
folder of published ones, and compares one of the usual size with the largest.

A cell gives the processor time on the larger board, and then its time per cell as a multiple of
that on the smaller: 1 is linear. A solver's own process is not counted. Linux only.
"""

import ctypes
import math
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

import satpuzzle as sp
from benchmarks import harness
from encoders import Flow, Nonogram, Queens, RushHour, Sokoban, Sudoku, Tango, Zip
from satpuzzle.boards.layouts import Layout
from satpuzzle.core import jit
from tests.support import BUILT_IN

LATIN = "futoshiki", "kenken", "kropki", "skyscrapers", "sudoku"
LARGEST_SIDE = dict.fromkeys(LATIN, 36) | {"rushhour": 16}
STEPS = "parse", "model", "compile", "draw", "check", "count", "forced"


def tiled(board: Any, times: int) -> Any:
    shape, fields = (times * board.shape[0], times * board.shape[1]), {}
    for name, field in board.fields.items():
        if not isinstance(field, Layout):
            continue
        own, wanted = np.array(field.tokens(getattr(board, name)), object), field.shape_on(shape)
        period = np.maximum(np.subtract(wanted, own.shape) // (times - 1), 1)
        tile = np.pad(own, (0, 1), constant_values=".")[: period[0], : period[1]]
        rows, columns = np.indices(wanted)
        fields[name] = words = tile[rows % period[0], columns % period[1]]
        if isinstance(field, sp.Regions) or isinstance(board, Flow):
            tags = (rows // period[0] * times + columns // period[1]).astype(str).astype(object)
            fields[name] = np.where(words == ".", ".", words + "_" + tags)
    return board.replace(**fields)


def enlarged(board: Any, times: int) -> Any:
    """With so many times the rows and the columns."""
    side, rng = times * board.shape[0], np.random.default_rng(0)
    rows, columns = np.indices((side, side))
    match board:
        case Nonogram():  # blown up, since tiles would make it noise
            return Nonogram.from_grid(np.kron(sp.solve(board).grid, np.ones((times, times), int)))
        case Sudoku():
            box = round(math.sqrt(side))
            rows, columns = np.indices((box**2, box**2))
            square = (box * rows + rows // box + columns) % box**2 + 1
            return Sudoku(square * (rng.random(square.shape) < 0.7))
        case Queens():  # each region is a row, but for the last few cells of it
            return Queens((rows + (columns > side - 3)) % side)
        case Zip():  # a stop at the start of each row of a snake
            return Zip(np.where(columns == (side - 1) * (rows % 2), rows + 1, 0))
        case Tango():  # whose marks would not agree at the seams
            return Tango(np.tile(board.givens, (times, times)))
        case RushHour():
            return RushHour(
                [row.ljust(side, ".") for row in ["", "AA..B", "....B", *[""] * side][:side]]
            )
        case Sokoban():
            room = np.pad(np.zeros((side - 2, side - 2), int), 1, constant_values=8)
            room[1, 1], room[2, 2], room[-2, -2] = 4, 2, 1
            return Sokoban(room)
        case sp.MoveBoard():
            grid = np.pad(board.grid, (0, side - len(board.grid)))
            return type(board)(grid, speed=board.speed)
    large = tiled(board, times)
    return large.replace(mines=board.mines * times**2) if getattr(board, "mines", None) else large


def steps(board: Any, seconds: float) -> dict[str, Callable[[], object]]:
    text, is_game = sp.dumps(board, "text"), isinstance(board, sp.MoveBoard)
    every: dict[str, Callable[[], object]] = {
        "parse": lambda: sp.parse(text),
        "model": lambda: sp.model_of(board).table(),
        "compile": lambda: sp.compile(board, **({"horizon": 2} if is_game else {})),
        "draw": lambda: sp.draw(board).svg,
        "check": lambda: sp.check(board, timeout=seconds),
        "count": lambda: sp.count(board, 100, timeout=seconds),
        "forced": lambda: sp.forced(board, timeout=seconds),
    }
    return {name: f for name, f in every.items() if not is_game or name not in ("model", "forced")}


def megabytes(name: str) -> float:
    return int(re.findall(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def cost(step: Callable[[], object], seconds: float) -> tuple[float, float, str]:
    """Processor seconds, the rise in megabytes, and what happened if the step did not finish."""
    ctypes.CDLL(None).malloc_trim(0)  # or a step would reuse what the last one freed
    Path("/proc/self/clear_refs").write_text("5")  # forgets the peak
    before, started, clock, remark = megabytes("VmRSS"), time.process_time(), sp.Budget(), ""
    loading = jit.loader.seconds
    try:
        with suppress(sp.Unsolvable):
            result = step()
            is_open = isinstance(result, sp.Verdict | sp.Count) and clock.spent >= seconds
            remark = "undecided" * is_open
    except (sp.Undecided, sp.PuzzleError) as error:
        remark = "undecided" if isinstance(error, sp.Undecided) else "refused"
    if jit.loader.seconds > loading:
        return cost(step, seconds)
    return time.process_time() - started, megabytes("VmHWM") - before, remark


def cells(board: Any) -> int:
    return math.prod(board.shape)


def pair(kind: str, usual: Any, options: Any) -> tuple[Any, Any]:
    if options.boards:
        cases = (case for at in ("", "links") for case in harness.cases(options.boards / at, kind))
        boards = [sp.parse(case["text"], kind=kind) for case in cases if not case.get("hard")]
        nearest = min(boards, key=lambda board: abs(cells(board) - cells(usual)), default=usual)
        return nearest, max(boards, key=cells, default=usual)
    most = 2 if options.quick else min(10, LARGEST_SIDE.get(kind, 100) // usual.shape[0])
    return usual if most < 3 else enlarged(usual, 2 if most < 6 else 3), enlarged(usual, most)


def measured(kind: str, options: Any) -> Iterator[object]:
    usual = sp.generate(kind, seed=options.seed)
    steps(usual, 0)["draw"]()  # to load Matplotlib
    boards = pair(kind, usual, options)
    small, large = (
        {name: cost(step, options.seconds) for name, step in steps(b, options.seconds).items()}
        for b in boards
    )
    growth = cells(boards[1]) / cells(boards[0])
    yield from (kind, ", ".join("{}x{}".format(*board.shape) for board in boards))
    for name in STEPS:
        taken, _, remark = large.get(name, (0, 0, "-"))
        times = "" if remark or small[name][2] else f" ({taken / small[name][0] / growth:.1f})"
        yield remark or harness.duration(taken) + times
    yield "{:.0f} ({})".format(*max((rise, name) for name, (_, rise, _) in large.items()))


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("kinds", nargs="*", default=BUILT_IN)
    parser.add_argument("--seconds", type=float, default=3, help="for each verb that searches")
    options = parser.parse_args()
    kinds = ["norinori"] if options.quick else options.kinds
    rows = ([*measured(kind, options)] for kind in kinds)
    harness.print_table(["kind", "sizes", *STEPS, "most MB"], rows)


if __name__ == "__main__":
    main()
