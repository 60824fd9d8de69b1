"""The words and the time that hints take, over whole solves of generated boards of every kind."""

import time
from pathlib import Path

import numpy as np

import satpuzzle as sp
from benchmarks import harness

MOST_TIMED = 12  # positions of a board, each asked afresh
HARDEST = "flow", "fillomino", "variants", "kakuro", "nurikabe", "slitherlink"
TIMEOUT = 30


def measured(kind: str, seeds: range) -> list[object]:
    words, seconds, trials = [], [], []
    for seed in seeds:
        board = sp.generate(kind, seed=seed)
        steps = sp.explain(board)
        words += [len(str(step).split()) for step in steps]
        trials += [step.is_trial or step.level == "search" for step in steps]
        for step in steps[:: -(-len(steps) // MOST_TIMED)]:
            marks, started = step.marks, time.process_time()
            sp.hint(board, marks)
            seconds.append(time.process_time() - started)
    median, high = np.percentile(words, [50, 95])
    figures = (
        f"{len(words) / len(seeds):.0f}",
        f"{np.mean(trials):.0%}",
        f"{median:.0f}",
        f"{high:.0f}",
    )
    return [kind, *figures, max(words), harness.duration(float(np.median(seconds)))]


def published(folder: Path, name: str, most: int) -> list[object]:
    """Process time for `explain`, on boards spread through a file."""
    kind, seconds = "sudoku" if name == "variants" else name, []
    cases = [*harness.cases(folder, name), *harness.cases(folder / "links", name)]
    cases = [case for case in cases if not case.get("may_refuse") and "count" not in case]
    for case in cases[:: -(-len(cases) // most) or 1]:
        board, started = sp.parse(case["text"], kind=kind), time.process_time()
        try:
            sp.explain(board, timeout=TIMEOUT)
            seconds.append(time.process_time() - started)
        except sp.Undecided:
            seconds.append(np.inf)
        except sp.Unsolvable:
            continue
    spread = [np.median(seconds), max(seconds)] if seconds else [np.nan] * 2
    return [name, len(seconds), *map(harness.duration, spread)]


def main() -> None:
    grids = [kind for kind in sp.kinds() if issubclass(sp.board_class(kind), sp.GridBoard)]
    parser = harness.parser(__doc__)
    parser.add_argument("kinds", nargs="*", default=grids)
    parser.add_argument("--count", type=int, default=3, help="boards of each kind")
    options = parser.parse_args()
    kinds, count = (["tango"], 1) if options.quick else (options.kinds, options.count)
    seeds = range(options.seed, options.seed + count)
    header = "kind", "steps", "trials", "median words", "95% within", "longest", "median time"
    harness.print_table(header, (measured(kind, seeds) for kind in kinds))
    if options.boards and not options.quick:
        rows = (published(options.boards, name, 4 * count) for name in HARDEST)
        harness.print_table(["published", "boards", "median explain", "slowest"], rows)


if __name__ == "__main__":
    main()
