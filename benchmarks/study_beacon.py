"""Do Beacon's tiers match the SAT hierarchy, what makes a board hard, and do NAE clauses help?"""

from typing import Any

import numpy as np
import pandas as pd

import satpuzzle as sp
from benchmarks import backtracker
from benchmarks import study_boards as boards
from benchmarks.harness import print_table, timed
from benchmarks.study_report import SOLVERS, Rows, Study, curve, logarithmic, panels
from benchmarks.study_statistics import median, multipliers, ratio, share
from encoders import Beacon, beacon
from encoders.beacon import measures
from encoders.placement.beacon.board import EMPTY, WHITE
from encoders.placement.beacon.ladder import TIERS
from encoders.placement.beacon.recipe import BeaconDraft
from satpuzzle.design.refining import refine

CLAIMED = dict(zip(TIERS, ["horn", "2-sat", "2-sat", "3-sat", "search", "search"], strict=True))
BACKTRACKER_SECONDS = 1
REGRESSION_SECONDS = 5  # longer, because each board left out biases the fit
NAE_THRESHOLD = 2.1  # the clauses per variable at which about half of NAE-3-SAT is solvable
MOST_ATTEMPTS = 100
# Each factor, and the step in which its effect is reported.
FACTORS = {
    "beacons": ("one more beacon", 1),
    "whites": ("one more white target", 1),
    "blockers": ("one more blocker", 1),
    "alignment": ("axis alignment +0.1", 0.1),
    "targets": ("one more target", 1),
}


class WithoutNAE(Beacon):
    def encode(self, model: sp.Model, *, not_all_equal: bool = False) -> None:
        super().encode(model, not_all_equal=not_all_equal)


class VariedDraft(BeaconDraft):
    """The generator spreads its targets out. This lines them up too, if `taste` is negative."""

    taste = 0.0

    def choose(self, candidates: sp.Ints, rng: sp.Rng) -> int:
        targets = self.board.targets
        crowding = (targets.sum(axis=1, keepdims=True) + targets.sum(axis=0)).flat[candidates]
        return int(candidates[np.argmin(self.taste * crowding + rng.random(len(candidates)))])


def varied(rng: sp.Rng, beacons: int, shape: tuple[int, int], whites: int) -> Beacon:
    """A unique board with no walls, up to so many whites made targets, and up to two shadows."""
    walls = np.zeros(shape, bool)
    for _ in range(MOST_ATTEMPTS):
        grid = boards.placement(rng, beacons, shape)
        shade = measures.shadows(grid, walls).max(axis=-1) >= 0
        white = (measures.light(grid, walls) == WHITE) & (grid == 0)
        kept = boards.some_of(rng, white, whites) | boards.some_of(rng, shade, rng.integers(3))
        draft = VariedDraft(grid, walls, kept)
        draft.taste = rng.uniform(-1, 1)
        if refined := refine(draft, "search", rng, sp.Budget()):
            return refined.board
    raise sp.Undecided(f"found no unique board with {beacons} beacons")


def generated(study: Study, *case: Any, **options: Any) -> Beacon:
    return sp.generate(
        "beacon", gentle=False, seed=int(study.rng(*case).integers(2**32)), **options
    )


def raced(study: Study, board: Beacon, limit: float) -> Rows:
    """The solvers' rows, each with the board's features and the backtracker's result."""
    limit = 0.05 if study.quick else limit
    seconds, (solved, tried) = timed(backtracker.search, board, limit, repeat=1)
    features = {
        "beacons": sum(board.supply),
        "whites": np.count_nonzero(board.cells == WHITE),
        "blockers": measures.blockers(board, sp.solve(board).grid),
        "alignment": measures.axis_alignment(board),
        "targets": np.count_nonzero(board.targets),
        "backtracker_status": "undecided" if solved is None else "solved",
        "backtracker_seconds": solved and seconds,
        "placements": solved and tried,
    }
    return (features | row for row in sp.measure(board, grade=False))


def tiers(study: Study) -> Rows:
    for tier in TIERS:
        for sample in study.samples(100, 1):
            board = generated(study, tier, sample, grade=tier)
            yield from ({"tier": tier, "sample": sample, **row} for row in sp.measure(board))


def counts(study: Study) -> Rows:
    for count in (1, 5) if study.quick else range(1, 9):
        for sample in study.samples(12, 1):
            board = generated(study, "count", count, sample, size=(8, 9), beacons=count)
            yield from (
                {"sample": sample, **row} for row in raced(study, board, BACKTRACKER_SECONDS)
            )


def factors(study: Study) -> Rows:
    for sample in study.samples(450, 9):
        rng = study.rng("factors", sample)
        board = varied(rng, 3 + sample % 3, (5, 5) if study.quick else (6, 6), rng.integers(4))
        yield from ({"sample": sample, **row} for row in raced(study, board, REGRESSION_SECONDS))


def with_and_without(study: Study) -> Rows:
    def all_white(rng: sp.Rng) -> Beacon:
        board = boards.beacon(rng, 14 * 14, 24, (14, 14))
        shown = (board.cells == WHITE) | (rng.random(board.shape) < 0.2)
        return board.replace(cells=np.where(shown, board.cells, EMPTY))

    def reduction(rng: sp.Rng) -> Beacon:
        formula = boards.three_sat(rng, NAE_THRESHOLD, 5 if study.quick else 20)
        return beacon.from_formula(formula.clauses, nae=True).board

    families = {
        "impossible tier": (150, lambda rng: generated(study, rng.random(), grade="impossible")),
        "14x14, 24 beacons, every white shown": (100, all_white),
        "NAE-3-SAT reductions, n = 20": (40, reduction),
    }
    for family, (samples, make) in families.items():
        for sample in study.samples(samples, 1):
            board = make(study.rng(family, sample))
            pair = [(True, board), (False, WithoutNAE(board.cells, board.supply, board.place_all))]
            case = {"family": family, "sample": sample, "whites": (board.cells == WHITE).sum()}
            for nae, encoded in pair[:: (-1) ** sample]:  # whichever goes second has warm caches
                yield from ({**case, "nae": nae, **row} for row in sp.measure(encoded, grade=False))


def print_tiers(runs: pd.DataFrame) -> None:
    def row(tier: Any, rows: pd.DataFrame) -> list[object]:
        levels = [(rows.level == level).sum() for level in sp.LEVELS]
        matches = f"{share(rows.level == CLAIMED[tier]):.0f}"
        shares = [f"{rows[column].median():.0%}" for column in ("horn_share", "binary_share")]
        return [tier, CLAIMED[tier], *levels, matches, *shares, f"{median(rows.conflicts):.0f}"]

    header = ["tier", "said to match", *sp.LEVELS, "matches, %", "Horn clauses", "binary clauses"]
    by_tier = runs[runs.solver == "cadical"].groupby("tier", sort=False)
    print_table([*header, "conflicts"], (row(*tier) for tier in by_tier))


def print_counts(runs: pd.DataFrame) -> None:
    def row(count: Any, rows: pd.DataFrame) -> list[object]:
        times = rows.backtracker_seconds, rows.solve_seconds, rows.check_seconds
        cells = [
            f"{1000 * median(seconds).value:.3g}".replace("inf", "timed out") for seconds in times
        ]
        return [count, f"{rows.placements.count()} of {len(rows)}", *cells]

    header = ["beacons", "backtracker finished", "backtracker ms", "CaDiCaL ms", "`check` ms"]
    by_count = runs[runs.solver == "cadical"].groupby("beacons")
    print_table(header, (row(*count) for count in by_count))


def effects(runs: pd.DataFrame) -> dict[str, dict[str, Any]]:
    """By cost and then by factor, the multiplier. Boards with an undecided run are left out."""
    undecided = runs[runs.placements.isna() | runs.solve_conflicts.isna()]["sample"]
    kept = runs[~runs["sample"].isin(undecided)]
    print(f"{kept['sample'].nunique()} boards, and {undecided.nunique()} left out as undecided\n")
    steps = pd.DataFrame({label: kept[name] / step for name, (label, step) in FACTORS.items()})
    once = kept.solver == "cadical"
    found = {"backtracker placements": multipliers(steps[once], kept.placements[once])}
    for solver, name in SOLVERS.items():
        own = kept.solver == solver
        found[f"{name} conflicts + 1"] = multipliers(steps[own], kept.solve_conflicts[own] + 1)
    found["`check` time"] = multipliers(steps[once], kept.check_seconds[once])
    return found


def print_nae(runs: pd.DataFrame) -> None:
    def row(case: Any, rows: pd.DataFrame) -> list[object]:
        on, off = (rows[rows.nae == nae].set_index("sample") for nae in (True, False))
        ratios = [ratio(on.conflicts + 1, off.conflicts + 1)]
        ratios += [ratio(on[column], off[column]) for column in ("seconds", "check_seconds")]
        pairs = f"{(on.conflicts + off.conflicts).count()} of {len(on)}"
        about = [case[0], SOLVERS[case[1]], pairs, f"{on.whites.median():g}"]
        return [*about, *(f"{each:.2f}" for each in ratios)]

    header = ["with NAE / without", "solver", "pairs decided", "whites", "conflicts + 1", "time"]
    cases = runs.groupby(["family", "solver"], sort=False)
    print_table([*header, "`check` time"], (row(*case) for case in cases))


def plot(study: Study, graded: pd.DataFrame, counted: pd.DataFrame, found: dict[str, Any]) -> None:
    figure, (stack, race, forest) = panels(1, 3, height=4)
    shares = 100 * pd.crosstab(graded.tier, graded.level, normalize="index")
    shares = shares.reindex(index=TIERS, columns=sp.LEVELS, fill_value=0)
    for level, colour in zip(sp.LEVELS, ("#c6dbef", "#6baed6", "#2171b5", "#08203b"), strict=True):
        start = shares.cumsum(axis=1)[level] - shares[level]
        stack.barh(TIERS, shares[level], left=start, color=colour, label=level)
    stack.set(title="the level that each tier needs", xlabel="boards, %")

    rows = counted[counted.solver == "cadical"]
    curve(race, rows.beacons, 1000 * rows.backtracker_seconds, color="C4", label="backtracker")
    for solver, name in SOLVERS.items():
        own = counted[counted.solver == solver]
        curve(race, own.beacons, 1000 * own.solve_seconds, label=name)
    race.axhline(1000 * BACKTRACKER_SECONDS, color="black", linestyle=":", label="time limit")
    race.set(title="milliseconds to solve 8x9, median", xlabel="beacons")
    logarithmic(race)

    for k, (cost, colour) in enumerate(zip(found, ("C4", "C0", "C1"), strict=False)):
        value, low, high = np.transpose([*found[cost].values()])
        places = np.arange(len(value)) + (k - 1) / 5
        forest.hlines(places, low, high, color=colour)
        forest.plot(value, places, "os^"[k], color=colour, markersize=4, label=cost)
    forest.set_yticks(range(len(FACTORS)), [label for label, _ in FACTORS.values()])
    forest.axvline(1, color="black", linewidth=0.8)
    forest.set(title="effect on the work, 6x6", xlabel="multiplier")
    logarithmic(forest, "x")
    for axes in stack, forest:
        axes.invert_yaxis()
    for axes, columns in (stack, 2), (race, 2), (forest, 1):
        axes.legend(fontsize=8, ncols=columns, loc="upper center", bbox_to_anchor=(0.5, -0.18))
    study.save("hardness", figure)


def main(argv: list[str] | None = None) -> None:
    study = Study("beacon", __doc__, argv)
    print_tiers(graded := study.record("tiers", tiers))
    print_counts(counted := study.record("counts", counts))
    found = effects(study.record("factors", factors))
    print_table(
        ["multiplies", *found],
        ([label, *(f"{by[label]:.2f}" for by in found.values())] for label, _ in FACTORS.values()),
    )
    print_nae(study.record("nae", with_and_without))
    plot(study, graded, counted, found)


if __name__ == "__main__":
    main()
