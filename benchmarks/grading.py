"""How long a hint, a grade and `within` take on usual boards, and how Sudoku scores rank."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

import satpuzzle as sp
from benchmarks import harness

USUAL_SIZES = {
    "sudoku": 9,
    "kropki": 7,
    "queens": 8,
    "tango": 6,
    "lightup": 7,
    "beacon": 6,
    "minesweeper": 9,
    "nonogram": 10,
    "flow": 6,
    "zip": 6,
}
LARGEST_USUAL = 121  # cells


def spearman(first: Sequence[float], second: Sequence[float]) -> float:
    """Rank correlation, with ties given their mean rank."""

    def ranks(values: Sequence[float]) -> np.ndarray:
        _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
        return (sizes.cumsum() - (sizes - 1) / 2)[group]

    return float(np.corrcoef(ranks(first), ranks(second))[0, 1])


def timings(kind: str, boards: list[sp.AnyBoard]) -> list[object]:
    top = sp.rungs(boards[0])[-1:]
    verbs = [sp.check, sp.hint, sp.grade]
    verbs += [lambda board, name=name: sp.within(board, name) for name in ("3-sat", *top)]
    seconds = [[harness.timed(verb, board)[0] for board in boards] for verb in verbs]
    medians = [harness.duration(statistics.median(each)) for each in seconds]
    worst = [harness.duration(max(each)) for each in seconds[1:3]]
    return [kind, len(boards), *medians, *["-"] * (not top), *worst]


def large_kropkis(folder: Path) -> Iterator[list[object]]:
    """With no givens and few dots, these are the slowest boards to grade."""
    boards = (sp.parse(case["text"], kind="kropki") for case in harness.cases(folder, "kropki"))
    large = [board for board in boards if board.shape[0] * board.shape[1] > LARGEST_USUAL]
    seconds = [harness.timed(lambda b: sp.grade(b).rating, board, repeat=1)[0] for board in large]
    if seconds:
        yield [len(large), *map(harness.duration, [statistics.median(seconds), max(seconds)])]


def main() -> None:
    options = harness.parser(__doc__).parse_args()
    most = 2 if options.quick else 30

    def boards_of(kind: str) -> Iterator[sp.AnyBoard]:
        if options.boards is None:
            for number in range(most):
                yield sp.generate(kind, size=USUAL_SIZES[kind], seed=options.seed + number)
            return
        for case in harness.cases(options.boards, kind):
            board = sp.parse(case["text"], kind=kind)
            usual = not case.get("hard") and board.shape[0] * board.shape[1] <= LARGEST_USUAL
            if usual and sp.solve(board) is not None:
                yield board

    def rows() -> Iterator[list[object]]:
        for kind in list(USUAL_SIZES)[: 3 if options.quick else None]:
            if boards := list(boards_of(kind)):
                yield timings(kind, boards[:: max(1, len(boards) // most)])

    header = ["puzzle", "boards", "check", "hint", "grade", "within 3-sat", "within top rung"]
    harness.print_table([*header, "slowest hint", "slowest grade"], rows())
    if options.boards and not options.quick:
        header = ["large Kropkis", "median grade and rating", "slowest"]
        harness.print_table(header, large_kropkis(options.boards))
    cases = harness.cases(options.boards, "sudoku") if options.boards else []
    if rated := [case for case in cases if "rating" in case]:
        grades = [sp.grade(sp.parse(case["text"], kind="sudoku")) for case in rated]
        rho = spearman([grade.score for grade in grades], [case["rating"] for case in rated])
        levels = Counter(grade.level for grade in grades)
        row = [len(rated), f"{rho:.3f}", *(levels[level] for level in sp.LEVELS)]
        harness.print_table(["rated Sudokus", "Spearman", *sp.LEVELS], [row])


if __name__ == "__main__":
    main()
