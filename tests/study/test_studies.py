"""Each study runs in its quick mode, and its samplers and statistics are right."""

import math
from importlib import import_module

import numpy as np
import pytest
from PIL import Image

import satpuzzle as sp

pd = pytest.importorskip("pandas")

from benchmarks import study_boards as boards  # noqa: E402
from benchmarks import study_statistics as statistics  # noqa: E402
from benchmarks.study_beacon import WithoutNAE  # noqa: E402
from benchmarks.study_report import Study  # noqa: E402
from encoders import Beacon  # noqa: E402


@pytest.mark.parametrize(
    ("name", "tables", "plots", "heading"),
    [
        ("density", 3, 4, "| half solvable at |"),
        ("beacon", 4, 1, "| said to match |"),
        ("kropki", 3, 1, "| unique but beyond probe |"),
        ("encodings", 1, 1, "| rows left to the default |"),
    ],
)
def test_quick_mode_writes_tables_and_plots(name, tables, plots, heading, tmp_path, capsys):
    import_module(f"benchmarks.study_{name}").main(["--quick", "--out", str(tmp_path)])
    assert heading in capsys.readouterr().out
    assert [len(pd.read_csv(path)) > 0 for path in tmp_path.glob("*.csv")] == [True] * tables
    assert [np.std(Image.open(path)) > 0 for path in tmp_path.glob("*.png")] == [True] * plots


def test_a_seed_repeats_and_reuse_measures_nothing(tmp_path):
    def drawn(*options):
        study = Study("test", None, ["--out", str(tmp_path), *options])
        return study.record("part", lambda s: [{"x": s.rng("case").integers(10**9)}]).x[0]

    assert drawn() == drawn() == drawn("--seed", "2", "--reuse") != drawn("--seed", "2")


def test_the_row_wise_sampler_reaches_every_latin_square():
    rng = np.random.default_rng(0)
    squares = {tuple(map(tuple, boards.latin_square(rng, 3))) for _ in range(200)}
    assert len(squares) == 12
    square = boards.latin_square(rng, 9)
    assert (np.sort([*square, *square.T]) == np.arange(1, 10)).all()


def test_planted_boards_are_solvable():
    rng = np.random.default_rng(0)
    planted = [
        boards.beacon(rng, 20, 5, (7, 7)),
        boards.kropki(rng, 0.3, 6),
        boards.minesweeper(rng, 0.3, 8, 0.7),
        boards.nonogram(rng, 0.5, 8),
        boards.sudoku(rng, 30, 9),
    ]
    assert [sp.verify(board, sp.solve(board)) for board in planted] == [[]] * len(planted)


def test_without_nae_drops_those_clauses_and_no_solution():
    boards = [cls(["...", ".W.", "..."], (2, 1, 1)) for cls in (Beacon, WithoutNAE)]
    assert ["not-all-equal" in sp.compile(board).stats.rules for board in boards] == [True, False]
    assert sp.count(boards[0]) == sp.count(boards[1])


def test_intervals_and_tests_match_known_values():
    assert statistics.wilson(81, 263) == pytest.approx((30.80, 25.53, 36.62), abs=0.01)
    assert statistics.fisher(3, 4, 1, 4) == pytest.approx(34 / 70)  # the lady tasting tea


def test_undecided_runs_are_not_taken_for_fast_or_false():
    assert statistics.median(pd.Series([1, 2, 3, None, None])).value == 3
    assert statistics.median(pd.Series([1, None, None])).value == math.inf
    assert statistics.share(pd.Series([True, None, False])).value == 50


def test_estimates_recover_planted_effects():
    rng = np.random.default_rng(0)
    x, noise = pd.Series(rng.uniform(-1, 1, 1000)), pd.Series(rng.normal(size=1000))
    assert statistics.explained(x, -(x**2)).value > 90
    assert statistics.explained(x, noise).value < 2
    assert statistics.crossover(x, x + noise / 5 < 0.3).value == pytest.approx(0.3, abs=0.04)
    found = statistics.multipliers(pd.DataFrame({"x": x}), 3**x * np.exp(noise / 10))["x"]
    assert found.low < 3 < found.high < 3.2
    assert statistics.ratio(pd.Series([2, 8, None]), pd.Series([1, 1, 1])).value == pytest.approx(4)
