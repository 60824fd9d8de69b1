"""Our parse, solve and uniqueness proof, against each Python peer's bare solve.

A peer's time is the better of one CP-SAT worker and all cores. Where it runs out of time, the
limit counts as its time, so the ratio is a lower bound. Each ratio is over the boards that the peer
can express and gets right.
"""

from collections.abc import Iterator
from statistics import median
from typing import Any

import satpuzzle as sp
from benchmarks import harness, peers
from benchmarks.harness import duration, ratio, timed
from benchmarks.samples import REQUESTS, texts
from satpuzzle.compiler import shared_rules


def _rows(kind: str, boards: list[str]) -> Iterator[list[object]]:
    passes = []
    for _ in range(3):
        shared_rules._frames.clear()  # so that no board profits from its own earlier run
        passes.append([timed(lambda t: sp.check(sp.parse(t, kind)), t, repeat=1) for t in boards])
    ours = [min(runs, key=_first) for runs in zip(*passes, strict=True)]
    for name, adapter in peers.PEERS.items():
        pairs, wrong, stopped = [], 0, 0
        for seconds, verdict in ours:
            if solve := adapter(verdict.board):
                theirs, solvable = timed(solve, 1, repeat=2)
                if name != "backtracker":
                    theirs, solvable = min(
                        (theirs, solvable), timed(solve, 0, repeat=2), key=_first
                    )
                stopped += solvable is None
                if solvable in (None, bool(verdict.solutions)):
                    pairs.append((theirs, seconds))
                else:
                    wrong += 1
        if pairs:
            theirs, mine = zip(*pairs, strict=True)
            notes = [f"{stopped} timed out"] * bool(stopped) + [f"{wrong} disagree"] * bool(wrong)
            middle = duration(median(mine)), duration(median(theirs))
            ratios = ratio(median(theirs), median(mine)), ratio(sum(theirs), sum(mine))
            yield [kind, name, len(pairs), *middle, *ratios, ", ".join(notes)]


def _first(pair: tuple[float, Any]) -> float:
    return pair[0]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("kinds", nargs="*", default=list(REQUESTS))
    parser.add_argument("--most", type=int, default=30, help="boards of each kind")
    parser.add_argument("--seconds", type=float, default=3, help="a peer's limit for one board")
    options = parser.parse_args()
    peers.SECONDS = 0.2 if options.quick else options.seconds
    header = (
        "puzzle",
        "peer",
        "boards",
        "our median",
        "their median",
        "median",
        "total",
        "peer notes",
    )
    harness.print_table(
        header, (row for kind in options.kinds for row in _rows(kind, texts(kind, options)))
    )


if __name__ == "__main__":
    main()
