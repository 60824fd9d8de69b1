"""A differential campaign: small random boards, exhaustive search against every route.

Each board's solutions are listed by its rules checker alone. Then solve, check, count, solutions
and forced must agree with that list, with the presolve and without it on each back end. A tenth
as many are tried of each pencil genre, with near misses on a larger board too, and of each move
puzzle, whose two engines must agree with exhaustive play. Needs the `test` extra.
Exits with 1, naming the kind and the seed, on any disagreement.
"""

import sys
from collections import Counter

import numpy as np

import satpuzzle as sp
from benchmarks import harness
from tests.boards import MAKERS
from tests.genres.samples import SAMPLES
from tests.genres.test_encoders import assert_every_answer, assert_near_misses
from tests.moves.play import GAME_MAKERS, assert_shortest_plans
from tests.support import accepted, assert_solutions


def judge(job: tuple[str, int]) -> tuple[str, str]:
    kind, seed = job
    rng = np.random.default_rng(seed)
    try:
        if kind in GAME_MAKERS:
            number = assert_shortest_plans(GAME_MAKERS[kind](rng))
        elif kind in SAMPLES:
            number = assert_every_answer(kind, rng, 20_000)
            assert_near_misses(kind, rng, 5)
        else:
            board, candidates = MAKERS[kind](rng)
            number = len(expected := accepted(board, candidates))
            assert_solutions(board, expected)
    except Exception as error:
        print(f"{kind}, seed {seed}: {error!r}", file=sys.stderr)
        return kind, "disagreements"
    return kind, ["unsolvable", "unique", "multiple"][min(number, 2)]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--each", type=int, default=10_000, help="boards of each grid puzzle")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    first, each = options.seed * 10**6, 2 if options.quick else options.each
    boards = dict.fromkeys(MAKERS, each) | dict.fromkeys([*SAMPLES, *GAME_MAKERS], -(-each // 10))
    jobs = ((kind, first + n) for n in range(each) for kind in boards if n < boards[kind])
    tally = Counter(sp.batch(judge, jobs, workers=options.workers))
    outcomes = "unsolvable", "unique", "multiple", "disagreements"
    rows = [
        [kind, n, *(tally[kind, outcome] for outcome in outcomes)] for kind, n in boards.items()
    ]
    harness.print_table(["puzzle", "boards", *outcomes], rows)
    sys.exit(any(row[-1] for row in rows))


if __name__ == "__main__":
    main()
