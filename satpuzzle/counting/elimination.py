"""Resolving away the variables that a projected count ignores (Davis and Putnam 1960).

Decision diagrams hold only answer variables, so a part with one hidden variable would be listed.
"""

from collections import defaultdict, deque
from itertools import chain, pairwise

import numpy as np

from satpuzzle.core import Budget
from satpuzzle.rows.literals import Assignment
from satpuzzle.rows.table import COUNT, Table
from satpuzzle.rows.writer import UNBOUNDED, Block, Writer

MOST_PAIRS = 400  # of clauses to resolve, for one variable
MOST_GROWTH = 16  # in clauses, for one variable

Clause = frozenset[int]


def without_hidden(table: Table, values: Assignment, budget: Budget) -> Table:
    """A table with as many answers as this one has under a propagated assignment.

    A hidden variable goes if it is only in clauses, and few more clauses take their place.
    """
    table = table.simplified(values, propagated=True)
    is_clause = (table.kind == COUNT) & (table.lo == 1) & (table.hi == table.sizes)
    others, plain = table.select(~is_clause), table.select(is_clause)
    is_hidden = plain.mentioned() & ~table.is_answer & ~others.mentioned()
    flat = plain.literals.tolist()
    clauses = [Clause(flat[begin:end]) for begin, end in pairwise(plain.start.tolist())]
    left = _resolved(clauses, np.flatnonzero(is_hidden).tolist(), budget)
    writer = Writer(budget, table.variables)
    writer.add(Block(COUNT, others.rows, others.literals, others.sizes, others.lo, others.hi))
    literals = np.fromiter(chain.from_iterable(left), np.int32)
    sizes = np.fromiter(map(len, left), np.int32)
    writer.add(Block(COUNT, len(left), literals, sizes, 1, UNBOUNDED))
    rows = writer.table()
    rows.kind[: others.rows] = others.kind
    is_kept = rows.mentioned() | (table.is_answer & (values[: table.variables + 1] == 0))
    whole = Table(table.is_answer, *rows[1:7], *table[7:])
    return whole.renumbered(np.flatnonzero(is_kept))


def _resolved(clauses: list[Clause], hidden: list[int], budget: Budget) -> list[Clause]:
    holding: dict[int, set[Clause]] = defaultdict(set)
    kept: dict[Clause, None] = {}

    def keep(clause: Clause) -> None:
        kept[clause] = None
        for literal in clause:
            holding[literal].add(clause)

    for clause in filter(_can_fail, clauses):
        keep(clause)
    queue, waiting = deque(hidden), set[int]()
    while queue:
        budget.check()
        variable = queue.popleft()
        true, false = holding[variable], holding[-variable]
        old = true | false
        if len(true) * len(false) > MOST_PAIRS:
            waiting.add(variable)
            continue
        joined = ((one - {variable}) | (other - {-variable}) for one in true for other in false)
        new = set(filter(_can_fail, joined))
        if len(new) > len(old) + MOST_GROWTH:
            waiting.add(variable)
            continue
        for clause in old:
            del kept[clause]
            for literal in clause:
                holding[literal].discard(clause)
                if abs(literal) in waiting:
                    waiting.remove(abs(literal))
                    queue.append(abs(literal))
        for clause in new:
            keep(clause)
    return list(kept)


def _can_fail(clause: Clause) -> bool:
    return not any(-literal in clause for literal in clause)
