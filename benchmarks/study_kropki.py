"""SEN LLC's Kropki tables, ours beside theirs, and a search for a board that `probe` cannot finish.

Nothing here is timed. A star marks a published figure that chance does not explain.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

import satpuzzle as sp
from benchmarks import study_boards as boards
from benchmarks.harness import print_table
from benchmarks.study_report import Rows, Study, curve, panels
from benchmarks.study_statistics import bootstrap, fisher, median, share, unique, wilson
from encoders.kropki import Kropki, silent_intercalates
from encoders.numbers.kropki.dots import NO_DOT
from encoders.numbers.kropki.recipe import dotted

RUNGS = ("dot", "single", "line", "probe")
TIMEOUT = 10

# The published figures, as percentages by size.
LADDER = {
    5: (95.0, 99.3, 99.5, 99.5, 99.5),
    7: (64.3, 88.0, 99.0, 99.0, 99.0),
    8: (30.5, 56.5, 97.5, 97.5, 97.5),
    9: (6.7, 16.7, 82.0, 86.0, 86.0),
}
ABLATION = {5: 99.0, 6: 99.5, 7: 96.0}
BLANKS = {4: (100, 82.5, 33.3), 6: (99.5, 74.5, 53.5), 7: (96.0, 52.7, 61.4), 8: (96.0, 47.0, 63.5)}
WITHHELD = {0: 100, 0.25: 97.0, 0.5: 69.5, 0.75: 3.0}  # at 6x6, by the share of edges
INTERCALATES = {(9, 0): (16, 21), (6, 0.5): (39, 61)}  # explained, of so many ambiguous boards
GIVENS = {**dict.fromkeys(range(4, 8), (0, 0, 0, 0)), 9: (2, 1, 0, 0)}
# They drew "a few hundred" squares of each size. Their counts of ambiguous boards imply these.
THEIR_SAMPLE, THEIR_SAMPLE_AT_9 = 200, 150

# By size and share withheld, how many boards to search.
SEARCHES = {(9, 0): 100_000, (8, 0): 20_000, (10, 0): 2000, (6, 0.5): 5000, (7, 0.5): 2000}


def status(board: Kropki, **options: Any) -> str:
    return sp.check(board, timeout=TIMEOUT, **options).status.value


def surveyed(study: Study) -> Rows:
    cases = [*((size, 0) for size in range(4, 10)), *((6, part) for part in WITHHELD if part)]
    for size, withheld in cases:
        for sample in study.samples(2000, 12):
            rng = study.rng("survey", size, withheld, sample)
            square = boards.latin_square(rng, size)
            board = dotted(square, rng, withheld, one_two="black")
            by_coin = np.mean(rng.random(2 * board.across.size) < withheld)
            yield {
                "size": size,
                "withheld": withheld,
                "sample": sample,
                "status": status(board),
                "status_without_blanks": status(board.replace(all_dots=False)),
                "status_by_coin": status(dotted(square, rng, by_coin, one_two="black")),
                "blank_share": np.mean(np.append(board.across, board.down) == NO_DOT),
                "intercalates": len(silent_intercalates(board, square)),
                **{rung: sp.within(board, rung) for rung in RUNGS},
                **{f"without_{rung}": sp.within(board, "probe", without=rung) for rung in RUNGS},
            }


def givens_needed(board: Kropki, square: sp.Grid, rung: str, rng: sp.Rng) -> int:
    """Add givens at random until the rung finishes the board, then drop those it can spare."""
    givens, added = np.zeros_like(square), []
    for cell in rng.permutation(square.size):
        if sp.within(board.replace(givens=givens), rung):
            break
        givens.flat[cell] = square.flat[cell]
        added.append(cell)
    for cell in added:
        givens.flat[cell] = 0
        if not sp.within(board.replace(givens=givens), rung):
            givens.flat[cell] = square.flat[cell]
    return int(np.count_nonzero(givens))


def bought(study: Study) -> Rows:
    for size in range(4, 10):
        for sample in study.samples(500):
            rng = study.rng("givens", size, sample)
            square = boards.latin_square(rng, size)
            board = dotted(square, rng, one_two="black")
            needed = {rung: givens_needed(board, square, rung, rng) for rung in RUNGS}
            yield {"size": size, "sample": sample, **needed}


def searched(study: Study) -> Rows:
    """What `probe` finishes is unique. A find is confirmed by both solvers with no presolve."""
    for (size, withheld), count in SEARCHES.items():
        for sample in study.samples(count, 4):
            board = boards.kropki(study.rng("search", size, withheld, sample), withheld, size)
            finished = sp.within(board, "probe")
            verdict = "unique" if finished else status(board)
            found = verdict == "unique" and not finished
            if found:
                again = {status(board, solver=s, presolve=False) for s in ("cadical", "glucose")}
                assert again <= {"unique", "undecided"}, sp.dumps(board)
            case = {"size": size, "withheld": withheld, "sample": sample}
            yield {**case, "probe": finished, "status": verdict, "find": sp.dumps(board) * found}


def beside(flags: pd.Series, theirs: float, sample: int = THEIR_SAMPLE) -> str:
    """Ours, then theirs, starred if an exact test at 5% says that they differ."""
    known = flags.dropna().astype(bool)
    hits, their_hits = int(known.sum()), round(theirs * sample / 100)
    differs = fisher(their_hits, sample, hits, len(known)) < 0.05
    return f"{share(flags):.1f} / {theirs:.1f}" + "\\*" * differs


def report(survey: pd.DataFrame, givens: pd.DataFrame) -> Iterator[tuple[list[str], list[Any]]]:
    """Each published table as a header and rows, with cells of the form ours / theirs."""
    cases = dict(iter(survey.groupby(["size", "withheld"])))

    rows = []
    for n, theirs in LADDER.items():
        ours = [*(cases[n, 0][rung] for rung in RUNGS), unique(cases[n, 0].status)]
        sample = THEIR_SAMPLE_AT_9 if n == 9 else THEIR_SAMPLE
        rows.append([f"{n}x{n}", *(beside(*p, sample) for p in zip(ours, theirs, strict=True))])
    yield ["finished by, %", *RUNGS, "unique"], rows

    rows = []
    for n in range(5, 10):
        full = cases[n, 0].probe
        cell = beside(full, ABLATION[n]) if n in ABLATION else f"{share(full):.1f}"
        lost = [(full & ~cases[n, 0][f"without_{rung}"]).sum() for rung in RUNGS]
        rows.append([f"{n}x{n}", cell, *lost])
    yield ["size", "full ladder, %", *(f"boards lost without {rung}" for rung in RUNGS)], rows

    rows = []
    for n, (marked, unmarked, blank) in BLANKS.items():
        ours = cases[n, 0]
        shares = (
            beside(unique(ours.status), marked),
            beside(unique(ours.status_without_blanks), unmarked),
        )
        rows.append(
            [f"{n}x{n}", *shares, f"{bootstrap(np.mean, 100 * ours.blank_share):.1f} / {blank}"]
        )
    yield ["%", "unique, all marks", "unique, blanks withheld", "blank edges"], rows

    rows = [
        [label, *(beside(unique(cases[6, part][column]), x) for part, x in WITHHELD.items())]
        for label, column in [
            ("exactly that share", "status"),
            ("each by chance", "status_by_coin"),
        ]
    ]
    yield ["unique 6x6, %, edges withheld", *(f"{part:.0%}" for part in WITHHELD)], rows

    rows = []
    for (n, part), (hits, sample) in INTERCALATES.items():
        ambiguous = cases[n, part].query("status == 'multiple'")
        cell = beside(ambiguous.intercalates > 0, 100 * hits / sample, sample)
        rows.append([f"{n}x{n}, {part:.0%} withheld", f"{len(ambiguous)} / {sample}", cell])
    yield ["boards", "ambiguous", "with a silent intercalate, %"], rows

    rows = []
    for n, ours in givens.groupby("size"):
        pairs = zip(RUNGS, GIVENS.get(n, "----"), strict=True)
        rows.append([f"{n}x{n}", *(f"{median(ours[rung]):.0f} / {their}" for rung, their in pairs)])
    yield ["median givens", *RUNGS], rows


def print_search(search: pd.DataFrame, name: str) -> None:
    def row(case: Any, rows: pd.DataFrame) -> list[object]:
        fair = rows[rows.status == "unique"]
        beyond, undecided = (~fair.probe).sum(), (rows.status == "undecided").sum()
        counts = (f"{count:,}" for count in (len(rows), len(fair), undecided, beyond))
        return [
            "{0}x{0}, {1:.0%} withheld".format(*case),
            *counts,
            f"{wilson(beyond, len(fair)):.3f}",
        ]

    assert not (search.probe & search.status.isin(["multiple", "unsolvable"])).any()
    header = [name, "boards", "unique", "undecided", "unique but beyond probe", "% of unique"]
    print_table(header, (row(*case) for case in search.groupby(["size", "withheld"], sort=False)))


def plot(study: Study, survey: pd.DataFrame) -> None:
    figure, (ladder, blanks, hidden) = panels(1, 3, height=3.6)
    whole, six = survey[survey.withheld == 0], survey[survey["size"] == 6]

    def compare(axes: Any, dial: Any, ours: Any, theirs: dict[Any, float], **style: Any) -> None:
        curve(axes, dial, ours, share, **style)
        axes.plot([*theirs], [*theirs.values()], "x", color=axes.lines[-1].get_color())

    for k, rung in enumerate(RUNGS):
        compare(
            ladder, whole["size"], whole[rung], {n: x[k] for n, x in LADDER.items()}, label=rung
        )
    for k, (label, ours) in enumerate(
        [("all marks", whole.status), ("blanks withheld", whole.status_without_blanks)]
    ):
        theirs = {n: x[k] for n, x in BLANKS.items()}
        compare(blanks, whole["size"], unique(ours), theirs, label=label)
    compare(hidden, six.withheld, unique(six.status_by_coin), WITHHELD, label="6x6")
    ladder.set(title="finished by each rung, %", xlabel="size")
    blanks.set(title="unique, %", xlabel="size")
    hidden.set(title="unique, %", xlabel="chance that an edge is withheld", xticks=[*WITHHELD])
    for axes in figure.axes:
        axes.set_ylim(-4, 104)
        axes.legend(fontsize=8, loc="lower left")
    figure.supxlabel("lines: ours, with 95% intervals; crosses: published", fontsize=9)
    study.save("tables", figure)


def main(argv: list[str] | None = None) -> None:
    study = Study("kropki", __doc__, argv)
    survey = study.record("survey", surveyed)
    for header, rows in report(survey, study.record("givens", bought)):
        print_table(header, rows)
    print_search(survey, "the tables' boards")
    plot(study, survey)
    print_search(study.record("search", searched), "the search")


if __name__ == "__main__":
    main()
