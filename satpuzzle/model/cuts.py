"""Turning a user's lazy rule into clauses against a candidate answer."""

from collections.abc import Callable, Iterable

import numpy as np

from satpuzzle.model.arraylike import Expression
from satpuzzle.model.expressions import Bools, as_bools
from satpuzzle.model.ledger import Ledger, misuse
from satpuzzle.model.pen import Heading, Pen
from satpuzzle.model.rule import Cuts
from satpuzzle.model.solution import Solution
from satpuzzle.rows import kinds
from satpuzzle.rows.literals import TRUE, Assignment, Literals
from satpuzzle.rows.table import COUNT
from satpuzzle.rows.writer import Block, Writer

_CUT = Heading("cut", "", False)


def judge_of(
    cuts: Cuts, pen: Pen, read: Callable[[Assignment], Solution], declared: Literals
) -> Callable[[Assignment], list[list[int]]]:
    """A function from an assignment to clauses that it breaks and the rule implies."""
    ledger, name = pen.ledger, pen.heading and pen.heading.name

    def judge(values: Assignment) -> list[list[int]]:
        given = cuts(read(values))
        if isinstance(given, bool | np.bool_):
            raise _error(
                name, "a lazy rule returns constraints, or None: write [sp.FALSE] to reject"
            )
        if isinstance(given, Expression) or not isinstance(given, Iterable):
            given = [] if given is None else [given]
        constraints = [as_bools(each, ledger) for each in given]
        if any(each.ledger not in (ledger, None) for each in constraints):
            raise _error(name, "a cut holds unknowns of another model")
        if not constraints:
            return []
        broken = [each for each in constraints if not each.value(ledger.extended(values)).all()]
        if not broken:
            raise _error(name, "the candidate meets every cut: return None if it is right")
        # Whatever the cuts say, this candidate is wrong. Those that need no new helper say more.
        clauses = [cut for each in broken if each.ledger for cut in _clauses(each, ledger, values)]
        chosen = declared[abs(declared) > TRUE]
        return clauses or [(-chosen * values[chosen]).tolist()]

    return judge


def _clauses(cut: Bools, ledger: Ledger, values: Assignment) -> list[list[int]]:
    # Its rows go aside, but any definitions to the model, where a nested claim may keep them.
    aside = _Aside(ledger)
    cut.claim.post(Pen(aside, _CUT, cut.shape), True)  # type: ignore[arg-type]
    table = aside.rows.table()
    is_old = table.per_row(abs(table.literals) > len(values) // 2) == 0
    rows = np.flatnonzero(is_old & (table.kind == COUNT)).tolist()
    return [clause for row in rows for clause in kinds.faults(table, row, values)]


class _Aside:
    """A ledger that holds back the rows of rules."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self.rows = ledger, Writer(ledger.budget)

    def add(self, block: Block, label: Pen | None = None) -> None:
        (self._ledger if label is None else self.rows).add(block)

    def __getattr__(self, name: str) -> object:
        return getattr(self._ledger, name)


def _error(name: str | None, message: str) -> Exception:
    return misuse(None, f"at the rule {name!r}: {message}")
