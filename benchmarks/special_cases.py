"""Where a puzzle has its own version of something that the library does for all, and what it gains.

Each is worth its code only while it is twice as fast. Times are medians over the boards.
"""

import statistics
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import satpuzzle as sp
from benchmarks import harness
from encoders import Flow, Kropki, Nonogram, Sudoku
from encoders.numbers.kropki.recipe import dotted
from encoders.numbers.sudoku import ladder, techniques
from encoders.placement.minesweeper import Deal, deal, playout
from encoders.placement.minesweeper.board import COVERED
from encoders.shared import bitsets
from satpuzzle.compiler.shared_rules import presolved
from satpuzzle.reasoning.levels import Reasoner

Ask = Callable[[Any], object]


def within(name: str, *without: str) -> Ask:
    return partial(sp.within, name=name, without=without)


def status(board: sp.GridBoard) -> object:
    return sp.check(board).status


class PlainKropki(Kropki):
    shortcut = sp.GridBoard.shortcut


class PlainFlow(Flow):
    shortcut = sp.GridBoard.shortcut


class PlainNonogram(Nonogram):
    shortcut = sp.GridBoard.shortcut


def status_as(cls: type[sp.GridBoard]) -> Ask:
    def ask(board: sp.GridBoard) -> object:
        plain = object.__new__(cls)
        vars(plain).update(vars(board))
        return status(plain)

    return ask


def patterns(board: Sudoku, chains: bool = False) -> bool:
    """Sudoku's ladder, with the singles and chains between its patterns left to the library."""
    model, reasoner = presolved(board, sp.Budget(), Reasoner)
    if not reasoner.stalled:
        return reasoner.consistent
    options, houses = model.layers["grid"].options, ladder._houses(board)
    _, plan = ladder._plan(ladder.MOVES, sp.rungs(board)[1:-1])
    while reasoner.stalled:
        before = reasoner.open_variables
        pencil = ladder._pencil(houses, bitsets.packed(reasoner.values[options] >= 0).ravel())
        if techniques.climb(houses, pencil, plan, -1) == bitsets.MOVED:
            left = bitsets.unpacked(pencil.digits, len(options)).reshape(options.shape)
            reasoner.assume_all(-options[~left])
        elif chains:
            reasoner.exhaust("2-sat")
        if reasoner.open_variables == before:
            return False
    return reasoner.consistent


def played_out(dealt: Deal) -> bool:
    numbers = dealt.position().cells
    known = np.where(numbers == COVERED, playout.UNKNOWN, playout.OPENED).astype(np.int8)
    known = np.pad(known, playout.MARGIN, constant_values=playout.OUTSIDE)
    mine, no_moves = np.pad(dealt.mines, playout.MARGIN).ravel(), np.zeros((0, 2), np.int64)
    playout.play(mine, known.ravel(), known.shape[1], ~mine, no_moves)
    return playout.UNKNOWN not in known


def played_by_queries(dealt: Deal) -> bool:
    opened, before = dealt.position().cells != COVERED, None
    while before != (before := opened.sum()):
        model, presolve = presolved(dealt.position(opened), sp.Budget(), Reasoner)
        presolve.exhaust("3-sat")
        opened |= presolve.values[model.layers["grid"].options[..., 0]] > 0
    return bool((opened | dealt.mines).all())


def comparisons(seeds: range, quick: bool) -> Iterator[tuple[str, str, list[Any], Ask, Ask]]:
    """What is compared, on which boards, the special way and the shared way."""

    def made(kind: str, size: int, **options: Any) -> tuple[str, list[Any]]:
        size = min(size, 6) if quick and kind != "sudoku" else size
        return f"{size}x{size}", [sp.generate(kind, size, seed=seed, **options) for seed in seeds]

    yield "Sudoku singles", *made("sudoku", 9, grade="2-sat"), within("xy-wing"), patterns
    yield (
        "Sudoku chains",
        *made("sudoku", 9, grade="2-sat"),
        within("chain"),
        partial(patterns, chains=True),
    )

    yield "Queens singles", *made("queens", 9), within("single"), within("horn")
    trials = within("trial", "confinement", "exclusion", "subset")
    yield "Queens trials", *made("queens", 9), trials, within("3-sat")

    rngs = [np.random.default_rng(seed) for seed in seeds]
    side = 6 if quick else 9
    empty = Kropki(np.zeros((side, side), int), all_dots=False)
    kropkis = (
        f"{side}x{side}",
        [dotted(sp.sample(empty, rng, sp.Budget()).grid, rng) for rng in rngs],
    )
    yield "Kropki singles", *kropkis, within("single"), within("horn")
    yield "Kropki probing", *kropkis, within("probe", "line"), within("3-sat")
    yield "Kropki backtracking", *kropkis, status, status_as(PlainKropki)

    def noise(side: int, ink: float) -> tuple[str, list[Any]]:
        side = 10 if quick else side
        pictures = [rng.random((side, side)) < ink for rng in rngs]
        return f"{side}x{side}, {ink:.0%} ink", [*map(Nonogram.from_grid, pictures)]

    yield "Nonogram line logic", *noise(25, 0.65), within("settle"), within("horn")
    yield "Nonogram guessing", *noise(30, 0.4), status, status_as(PlainNonogram)
    yield (
        "Flow normal form",
        *made("flow", 13, grade="search", fill=False),
        status,
        status_as(PlainFlow),
    )

    side, mines = (6, 4) if quick else (16, 40)
    deals = [deal(side, mines, (3, 3), seed) for seed in seeds]
    yield "Minesweeper's player", f"{side}x{side}", deals, played_out, played_by_queries


def row(what: str, size: str, boards: list[Any], special: Ask, shared: Ask) -> list[str]:
    """Each board is timed once, as a second run would find its rules ready."""
    first, *boards = boards
    special(first), shared(first)  # to load the kernels
    (own, answers), (common, others) = (
        zip(*(harness.timed(ask, board, repeat=1) for board in boards), strict=True)
        for ask in (special, shared)
    )
    agreed = sum(one == other for one, other in zip(answers, others, strict=True))
    medians = statistics.median(own), statistics.median(common)
    gains = harness.ratio(*medians[::-1]), harness.ratio(sum(common), sum(own))
    return [what, size, *map(harness.duration, medians), *gains, f"{agreed}/{len(boards)}"]


def main() -> None:
    options = harness.parser(__doc__).parse_args()
    seeds = range(options.seed, options.seed + (2 if options.quick else 12))
    header = ["special case", "boards", "its own", "shared", "by median", "by total", "same answer"]
    harness.print_table(header, (row(*each) for each in comparisons(seeds, options.quick)))


if __name__ == "__main__":
    main()
