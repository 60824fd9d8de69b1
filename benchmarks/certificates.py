"""Certificates of mid-size boards of every grid puzzle, confirmed by an outside checker.

For each subject of `benchmarks.routes`, a unique board and an unsolvable one are certified. The
claim must be the board's CNF with only the blocking clause more, and the checker must accept its
proof. It must also reject the proof once that clause is dropped, and a proof that has lost all
but its last line, unless propagation alone refutes the claim.

`--checker` is a program that is called as drat-trim is; without it, `dratify` checks.
Needs the `test` extra. Exits with 1 on any fault.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from pysat.solvers import Minisat22

import satpuzzle as sp
from benchmarks import harness
from tests.campaign.drafts import GAMES, SUBJECTS
from tests.counting.test_certificates import assert_claim, clauses, proved

STATUSES = "unique", "unsolvable"
MOST_ROUNDS = 4


def accepts(checker: Path | None, folder: Path, formula: str, proof: str) -> bool:
    if checker is None:
        return bool(proved(folder, (folder / proof).read_text(), formula))
    done = subprocess.run([checker, folder / formula, folder / proof], capture_output=True)
    return b"s VERIFIED" in done.stdout


def falls_to_propagation(formula: list[list[int]]) -> bool:
    with Minisat22() as solver:
        return not all(solver.add_clause(clause, no_return=False) for clause in formula)


def confirmed(board: Any, folder: Path, options: Any) -> Iterator[str]:
    verdict = sp.check(board, certificate=folder, timeout=options.seconds)
    if verdict.status == "undecided":
        yield from ("undecided", "-")
        return
    assert_claim(board, folder, verdict)
    lines = (folder / "proof.drat").read_text().count("\n")
    is_accepted = accepts(options.checker, folder, "claim.cnf", "proof.drat")
    yield f"{lines:,}" if is_accepted else "FAULT"
    (folder / "bare.drat").write_text("0\n")
    damaged = [("rules.cnf", "proof.drat")] * len(verdict.solutions)
    if not falls_to_propagation(clauses(folder / "claim.cnf")):
        damaged.append(("claim.cnf", "bare.drat"))
    is_fooled = any(accepts(options.checker, folder, *files) for files in damaged)
    yield "FAULT" if is_fooled else str(len(damaged))


def measured(subject: str, options: Any) -> list[str]:
    rng, boards = np.random.default_rng(options.seed), dict[str, Any]()
    searched = set[str]()  # an unsolvable board that needs search makes a better test
    for board in chain.from_iterable(SUBJECTS[subject](rng) for _ in range(MOST_ROUNDS)):
        verdict = sp.check(board, timeout=options.seconds)
        if verdict.status not in searched:
            boards[verdict.status] = board
        if verdict.stats.route != "propagation":
            searched.add(verdict.status)
        if "unique" in boards and "unsolvable" in searched:
            break
    with tempfile.TemporaryDirectory() as folder:
        each = (
            confirmed(boards[s], Path(folder), options) if s in boards else "--" for s in STATUSES
        )
        return [subject, *chain.from_iterable(each)]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("subjects", nargs="*", default=[s for s in SUBJECTS if s not in GAMES])
    parser.add_argument("--checker", type=Path, help="such as drat-trim")
    parser.add_argument("--seconds", type=float, default=60, help="for each proof")
    options, rows = parser.parse_args(), list[list[str]]()

    def measuring() -> Iterator[list[str]]:
        for subject in ["galaxies"] if options.quick else options.subjects:
            rows.append(measured(subject, options))
            yield rows[-1]

    columns = ([f"{status}: lines accepted", "damaged, rejected"] for status in STATUSES)
    harness.print_table(["subject", *chain.from_iterable(columns)], measuring())
    sys.exit(any("FAULT" in row for row in rows))


if __name__ == "__main__":
    main()
