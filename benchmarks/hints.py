"""The words and the time that hints take, over whole solves of generated boards of every kind."""

import argparse
import time
from itertools import pairwise

import numpy as np

import satpuzzle as sp
from encoders import KINDS

MOST_TIMED = 12  # positions of a board, each asked afresh


def measured(kind: str, boards: int) -> str:
    words, seconds, trials = [], [], []
    for seed in range(boards):
        board = sp.generate(kind, seed=seed)
        steps = sp.explain(board)
        words += [len(str(step).split()) for step in steps]
        trials += [step.is_trial or step.level == "search" for step in steps]
        for step, _ in list(pairwise(steps))[:: -(-len(steps) // MOST_TIMED)]:
            marks, started = step.after, time.process_time()
            sp.hint(board, marks)
            seconds.append(time.process_time() - started)
    median, high = np.percentile(words, [50, 95])
    figures = f"{len(words) / boards:.0f}", f"{np.mean(trials):.0%}", f"{median:.0f}", f"{high:.0f}"
    return " | ".join([kind, *figures, str(max(words)), f"{1000 * np.median(seconds):.1f}"])


def main() -> None:
    grids = [kind for kind in sorted(KINDS) if issubclass(sp.board_class(kind), sp.GridBoard)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=grids)
    parser.add_argument("--boards", type=int, default=3)
    options = parser.parse_args()
    print("| kind | steps | trials | median words | 95th percentile | longest | median ms |")
    print("|---" * 7 + "|")
    for kind in options.kinds:
        print(f"| {measured(kind, options.boards)} |", flush=True)


if __name__ == "__main__":
    main()
