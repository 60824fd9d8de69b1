"""Reading a link, solving it and proving uniqueness, against cspuz_core doing the same.

`--runner` is a command that reads puzz.link links, one to a line, and prints for each a JSON object
with the `ms` that the peer took and whether the solution is `unique`. Each side's time for a board
is the best of three passes. Without a runner, only our times are shown.
"""

import json
import shlex
import subprocess
from statistics import median
from typing import Any

import satpuzzle as sp
from benchmarks import harness
from benchmarks.harness import duration, ratio, timed

KINDS = ["slitherlink", "nurikabe", "kakuro"]
PASSES = 3


def _links(kind: str, options: Any) -> list[str]:
    if options.boards:
        return [case["text"].strip() for case in harness.cases(options.boards, kind)]
    sizes = [5] if options.quick else [7, 10, 14] * 7
    boards = (sp.generate(kind, size, seed=options.seed * 1000 + n) for n, size in enumerate(sizes))
    return [sp.dumps(board, "url").strip() for board in boards]


def _row(kind: str, links: list[str], runner: str | None) -> list[object]:
    runs = [timed(lambda link: sp.check(sp.parse(link)), link, repeat=1) for link in links * PASSES]
    ours = [min(seconds for seconds, _ in runs[at :: len(links)]) for at in range(len(links))]
    row: list[object] = [kind, len(links), duration(median(ours)), duration(max(ours))]
    if not runner:
        return row
    printed = subprocess.check_output(
        shlex.split(runner), input="\n".join(links * PASSES), text=True
    )
    answers = [json.loads(line) for line in printed.splitlines()]
    solved = [at for at in range(len(links)) if "unique" in answers[at]]
    theirs = [min(each["ms"] for each in answers[at :: len(links)]) / 1000 for at in solved]
    mine = [ours[at] for at in solved]
    differ = sum(answers[at]["unique"] != (runs[at][1].status == "unique") for at in solved)
    ratios = ratio(median(theirs), median(mine)), ratio(sum(theirs), sum(mine))
    return [*row, duration(median(theirs)), *ratios, len(links) - len(solved), differ]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("kinds", nargs="*", default=KINDS)
    parser.add_argument("--runner", help="the command that runs the peer")
    options = parser.parse_args()
    header = ["puzzle", "boards", "our median", "our slowest"]
    if options.runner:
        header += ["their median", "median", "total", "peer failed", "disagree"]
    rows = (_row(kind, _links(kind, options), options.runner) for kind in options.kinds)
    harness.print_table(header, rows)


if __name__ == "__main__":
    main()
