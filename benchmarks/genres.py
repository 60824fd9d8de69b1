"""The pencil genres: reading a link, solving it and proving uniqueness, against two peers.

`--runner` is a command that reads puzz.link links, one to a line, and prints for each a JSON object
with the `ms` that cspuz_core took and whether the solution is `unique`. A genre that it cannot read
goes to puzzlekit, if the boards have its text: that parses and solves, but proves nothing. Each
side's time for a board is the best of three passes. Without a runner, only our times are shown.
"""

import json
import shlex
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from statistics import geometric_mean, median
from typing import Any

import satpuzzle as sp
from benchmarks import harness
from benchmarks.harness import duration, ratio, timed
from tests.genres.samples import SAMPLES

KINDS = [kind for kind in SAMPLES if kind not in ("kenken", "futoshiki")]
PASSES = 3
IN_PUZZLEKIT = {
    "battleships": "battleship",
    "countryroad": "country_road",
    "hitori": "hitori",
    "kurodoko": "kuromasu",
    "ripple": "hakyuu",
    "skyscrapers": "skyscraper",
    "suguru": "suguru",
    "tents": "tent",
    "yinyang": "yin_yang",
}

Case = dict[str, Any]
# By the number of each board that a peer solved: its seconds, and whether it found it unique.
Times = dict[int, tuple[float, bool | None]]


def _cases(kind: str, options: Any) -> list[Case]:
    if options.boards:
        return harness.cases(options.boards, kind)
    seeds = range(options.seed * 1000, options.seed * 1000 + (1 if options.quick else 15))
    boards = (sp.generate(kind, 5 if options.quick else None, seed=seed) for seed in seeds)
    return [{"text": sp.dumps(board, "url")} for board in boards]


def _cspuz(runner: str, cases: list[Case]) -> Times:
    links = "\n".join([case["text"].strip() for case in cases] * PASSES)
    printed = subprocess.check_output(shlex.split(runner), input=links, text=True)
    answers = [json.loads(line) for line in printed.splitlines()]
    return {
        at: (min(each["ms"] for each in answers[at :: len(cases)]) / 1000, answers[at]["unique"])
        for at in range(len(cases))
        if "unique" in answers[at]
    }


def _puzzlekit(kind: str, cases: list[Case]) -> Times:
    import puzzlekit

    times: Times = {}
    for at, case in enumerate(cases):
        runs = [
            timed(puzzlekit.solve, case["puzzlekit"], IN_PUZZLEKIT[kind], options, repeat=2)
            for options in ({"time_limit_sec": 10, "num_workers": workers} for workers in (1, 0))
        ]
        solved = [s for s, result in runs if result.solution_data["status"] == "Optimal"]
        times |= {at: (min(solved), None)} if solved else {}
    return times


def _rows(options: Any) -> Iterator[list[object]]:
    ratios = defaultdict[str, list[float]](list)
    for kind in options.kinds:
        cases = _cases(kind, options)
        links = [case["text"] for case in cases] * PASSES
        runs = [timed(lambda link: sp.check(sp.parse(link)), link, repeat=1) for link in links]
        ours = [min(seconds for seconds, _ in runs[at :: len(cases)]) for at in range(len(cases))]
        row: list[object] = [kind, len(cases), duration(median(ours)), duration(max(ours))]
        peer, times = "cspuz_core", _cspuz(options.runner, cases) if options.runner else {}
        if options.runner and not times and kind in IN_PUZZLEKIT and "puzzlekit" in cases[0]:
            peer, times = "puzzlekit", _puzzlekit(kind, cases)
        if times:
            theirs, mine = [seconds for seconds, _ in times.values()], [ours[at] for at in times]
            is_unique = {at: runs[at][1].status == "unique" for at in times}
            differ = sum(unique not in (None, is_unique[at]) for at, (_, unique) in times.items())
            row += [peer, duration(median(theirs)), ratio(median(theirs), median(mine))]
            row += [ratio(sum(theirs), sum(mine)), len(cases) - len(times), differ]
            ratios[peer].append(median(theirs) / median(mine))
        yield row
    for peer, found in ratios.items():
        yield ["geometric mean", "", "", "", peer, "", ratio(geometric_mean(found), 1)]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("kinds", nargs="*", default=KINDS)
    parser.add_argument("--runner", help="the command that runs cspuz_core")
    options = parser.parse_args()
    options.kinds = options.kinds[:2] if options.quick else options.kinds
    header = ["puzzle", "boards", "our median", "our slowest"]
    if options.runner:
        header += ["peer", "its median", "by median", "in total", "peer failed", "disagree"]
    harness.print_table(header, _rows(options))


if __name__ == "__main__":
    main()
