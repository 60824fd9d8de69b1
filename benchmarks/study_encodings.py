"""Does a smaller cardinality encoding solve sooner? The same boards under each of PySAT's."""

from functools import partial

import pandas as pd

import satpuzzle as sp
from benchmarks import study_boards as boards
from benchmarks.harness import print_table
from benchmarks.study_report import Rows, Study, logarithmic, panels
from benchmarks.study_statistics import median, ratio
from satpuzzle.rows.cardinality import DEFAULT, PYSAT_SIZES

ENCODINGS = DEFAULT, *PYSAT_SIZES
MARKERS = "*oXP^v<>sD"
TIMEOUT = 3
PUZZLES = {
    "Sudoku, 16x16": partial(boards.sudoku, givens=95, size=16),
    "Kropki, 8x8": partial(boards.kropki, withheld=0.6, size=8),
    "Minesweeper, 16x16": partial(boards.minesweeper, density=0.6, size=16, revealed=0.7),
}
COSTS = {"seconds": ("CaDiCaL ms", 1000), "conflicts": ("conflicts + 1", 1)}


def measured(study: Study) -> Rows:
    """The encodings must agree wherever they are decided."""
    for puzzle, make in PUZZLES.items():
        for sample in study.samples(12, 1):
            board, options = make(study.rng(puzzle, sample)), {"timeout": TIMEOUT, "grade": False}
            rows = [
                {"puzzle": puzzle, "sample": sample, **row}
                for name in (ENCODINGS[:3] if study.quick else ENCODINGS)
                for row in sp.measure(board, solvers="cadical", cardinality=name, **options)
            ]
            if len({row["status"] for row in rows} - {"undecided"}) > 1:
                raise AssertionError(f"the encodings disagree on {puzzle}, sample {sample}")
            yield from rows


def print_ratios(puzzle: str, runs: pd.DataFrame) -> None:
    """Each board is paired with itself under the default."""
    by_name = {
        name: own.set_index("sample") for name, own in runs.groupby("cardinality", sort=False)
    }
    default, rows = by_name[DEFAULT], []
    for name, own in by_name.items():
        clauses, *costs = (ratio(own[column], default[column]) for column in ["clauses", *COSTS])
        fallen = own.fallback_rows.sum() / (own.fallback_rows + own.cardinality_rows).sum()
        counts = f"{fallen:.0%}", (own.status == "undecided").sum()
        rows.append([name, f"{clauses.value:.2f}", *(f"{cost:.2f}" for cost in costs), *counts])
    header = ["clauses", "time", "conflicts + 1", "rows left to the default", "undecided"]
    print_table([f"{puzzle}, over the default", *header], rows)


def plot(study: Study, runs: pd.DataFrame) -> None:
    figure, grid = panels(len(COSTS), len(PUZZLES), 2.9)
    for column, (puzzle, own) in zip(grid.T, runs.groupby("puzzle", sort=False), strict=True):
        column[0].set_title(puzzle, fontsize=10)
        column[-1].set_xlabel("clauses")
        for axes, (cost, (label, scale)) in zip(column, COSTS.items(), strict=True):
            for marker, (name, some) in zip(
                MARKERS, own.groupby("cardinality", sort=False), strict=False
            ):
                middle, low, high = median(some[cost] * scale)
                reach = [[middle - low], [high - middle]]
                style = {
                    "fmt": marker,
                    "markersize": 12 if name == DEFAULT else 6,
                    "elinewidth": 0.8,
                }
                axes.errorbar(some.clauses.median(), middle, reach, label=name, **style)
            axes.set_ylabel(label if puzzle == next(iter(PUZZLES)) else "")
            logarithmic(axes, "x")
            logarithmic(axes)
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=5)
    study.save("costs", figure)


def main(argv: list[str] | None = None) -> None:
    study = Study("encodings", __doc__, argv)
    runs = study.record("runs", measured)
    runs["conflicts"] += 1
    for puzzle, own in runs.groupby("puzzle", sort=False):
        print_ratios(puzzle, own)
    plot(study, runs)


if __name__ == "__main__":
    main()
