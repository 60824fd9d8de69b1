"""Reading a variant Sudoku's link and proving it unique, against Interactive Sudoku Solver.

`--boards` holds variants.jsonl, with each board's link as `text` and the peer's form of it as
`iss`. `--runner` is a command that reads those forms, one to a line, and prints for each a JSON
object with its `status` and the `ms` that the peer took. Each side's time for a board is the best
of three passes, and we encode it afresh in each. Without a runner, only our times are shown.
"""

import json
import shlex
import subprocess
from statistics import median
from typing import Any

import satpuzzle as sp
from benchmarks import harness
from benchmarks.harness import duration, ratio, timed
from satpuzzle.compiler import shared_rules

PASSES = 3


def _cases(options: Any) -> list[dict[str, Any]]:
    if options.boards:
        return [case for case in harness.cases(options.boards, "variants") if "iss" in case]
    sorts = ["killer"] if options.quick else ["killer", "thermometer", "arrow", "xv"] * 5
    size, first = 4 if options.quick else 9, 1000 * options.seed
    boards = (sp.generate("sudoku", size, seed=n, rules=x) for n, x in enumerate(sorts, first))
    return [{"text": sp.dumps(board, "fpuzzles")} for board in boards]


def _check(link: str) -> sp.Verdict[Any]:
    shared_rules._frames.clear()
    return sp.check(sp.parse(link))


def _row(name: str, cases: list[dict[str, Any]]) -> list[object]:
    ours = [case["ours"] for case in cases]
    row: list[object] = [name, len(cases), duration(median(ours)), duration(sum(ours))]
    if "theirs" not in cases[0]:
        return row
    theirs = [case["theirs"] for case in cases]
    row += [duration(median(theirs)), duration(sum(theirs))]
    row += [ratio(median(theirs), median(ours)), ratio(sum(theirs), sum(ours))]
    return [*row, sum(case["differs"] for case in cases)]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--runner", help="the command that runs the peer; it needs --boards")
    options = parser.parse_args()
    cases, header = _cases(options), ["boards", "number", "our median", "our total"]
    for case in cases:
        case["ours"], case["verdict"] = timed(_check, case["text"], repeat=PASSES)
        case["is_killer"] = {rule.key for rule in case["verdict"].board.rules} == {"killer"}
    if options.runner and options.boards:
        header += ["their median", "their total", "median", "total", "disagree"]
        forms = "\n".join([case["iss"] for case in cases] * PASSES)
        printed = subprocess.check_output(shlex.split(options.runner), input=forms, text=True)
        answers = [json.loads(line) for line in printed.splitlines()]
        for at, case in enumerate(cases):
            case["theirs"] = min(each["ms"] for each in answers[at :: len(cases)]) / 1000
            case["differs"] = answers[at]["status"] != case["verdict"].status
    groups = {
        "all": cases,
        "Killers": [case for case in cases if case["is_killer"]],
        "the others": [case for case in cases if not case["is_killer"]],
    }
    harness.print_table(header, (_row(name, group) for name, group in groups.items() if group))


if __name__ == "__main__":
    main()
