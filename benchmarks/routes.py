"""A differential campaign on mid-size boards of every kind, which reach every route.

Generated boards are loosened or broken by small edits. Then solve, check, count, solutions, forced
and candidates must agree with the whole CNF given straight to PySAT, and each answer must pass the
rules checker. For a move puzzle, the state search and the SAT planner must both agree with the CNF.
All is then asked again with the budgets shrunk at random, so that stages hand over in mid-search.

A board is `unjudged` if PySAT cannot list its solutions within a number of conflicts, `half judged`
if it can but cannot then find the forced cells, and `undecided` if a verb of ours ran out of time.
Needs the `test` extra. Exits with 1, printing the seed and the board, on any disagreement.
"""

import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import satpuzzle as sp
from benchmarks import harness
from tests.campaign.drafts import SUBJECTS
from tests.campaign.judge import STATUSES
from tests.campaign.trial import SHRUNK, USUAL, trial

OUTCOMES = *STATUSES, "unjudged"
ROUTES = [
    "propagation",
    "shortcut",
    "backtracking",
    "race",
    "learning",
    "probing",
    "total",
    "positions",
    "solver",
]
EVENTS = *ROUTES[1:], "diagrams", "cases", "cuts", "mid-search", "large count"
GAPS = "half judged", "undecided"


def judged(job: tuple[str, int, float]) -> Counter[Any]:
    try:
        return trial(*job)
    except sp.Undecided:
        print(f"{job[0]}, seed {job[1]}: no board was generated in time", file=sys.stderr)
        return Counter()
    except Exception:
        traceback.print_exc()
        return Counter(["disagreements"])


def row(name: str, tally: Counter[Any]) -> list[object]:
    columns = *OUTCOMES, (USUAL, "undecided"), "disagreements"
    return [name, sum(tally[each] for each in OUTCOMES), *(tally[each] for each in columns)]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("subjects", nargs="*", default=[*SUBJECTS])
    parser.add_argument("--rounds", type=int, default=2, help="each edits one board of a subject")
    parser.add_argument("--seconds", type=float, default=3, help="for each verb")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    subjects, rounds = (["hashi"], 1) if options.quick else (options.subjects, options.rounds)
    jobs = [(s, 1000 * options.seed + n, options.seconds) for s in subjects for n in range(rounds)]
    tallies, total = iter(sp.batch(judged, jobs, workers=options.workers)), Counter[Any]()

    def by_subject() -> Iterator[list[object]]:
        for subject in subjects:
            total.update(tally := sum(islice(tallies, rounds), Counter[Any]()))
            yield row(subject, tally)
        yield row("all", total)

    header = "subject", "boards", *OUTCOMES, "undecided", "disagreements"
    harness.print_table(header, by_subject())
    for title, events in ("check's verdict", ROUTES), ("any verb met", (*EVENTS, *GAPS)):
        prefix = "check by " * (events is ROUTES)
        rows = ([e, total[USUAL, prefix + e], total[SHRUNK, prefix + e]] for e in events)
        harness.print_table([title, "boards, usual budgets", "shrunk"], rows)
    sys.exit(bool(total["disagreements"]))


if __name__ == "__main__":
    main()
