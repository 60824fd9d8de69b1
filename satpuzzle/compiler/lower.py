"""Lowering a table to clauses."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from satpuzzle.core import Budget, Ints
from satpuzzle.core.arrays import offsets
from satpuzzle.rows.cardinality import Encoding
from satpuzzle.rows.kinds import KINDS
from satpuzzle.rows.literals import TRUE, Literals, blank_assignment
from satpuzzle.rows.table import COUNT, Table
from satpuzzle.rows.writer import Writer

LITERALS_PER_BATCH = 1_000_000  # expanded between looks at the clock


class Clauses(NamedTuple):
    """Clauses laid end to end, with the model row that each came from."""

    variables: int
    literals: Literals
    sizes: Ints
    origin: Ints

    @staticmethod
    def of(clauses: Sequence[Sequence[int]]) -> Clauses:
        literals = np.fromiter(chain.from_iterable(clauses), np.int32)
        sizes = np.fromiter(map(len, clauses), np.int32)
        return Clauses(int(np.abs(literals).max(initial=0)), literals, sizes, sizes[:0])

    def tolist(self) -> list[list[int]]:
        flat = self.literals.tolist()
        return [flat[begin:end] for begin, end in pairwise(offsets(self.sizes).tolist())]

    def under(self, premises: Literals) -> Clauses:
        """Each clause need hold only where its own premise is true."""
        is_open = premises != TRUE
        if not is_open.any():
            return self
        literals = np.insert(self.literals, offsets(self.sizes)[1:][is_open], -premises[is_open])
        return self._replace(literals=literals, sizes=self.sizes + is_open)


def lower(table: Table, budget: Budget, encoding: Encoding | None = None) -> Clauses:
    """Clauses without constants, over the table's variables and then new helpers."""
    encoding = encoding or Encoding()
    parts = [Clauses(table.variables, table.literals[:0], table.lo[:0], table.origin[:0])]
    simple = table.simplified(blank_assignment(table.variables))
    others = deque(np.flatnonzero(simple.kind != COUNT).tolist())
    counting = simple.select(simple.kind == COUNT) if others else simple
    while others:
        parts.append(_lower_others(simple, others, parts[-1].variables, budget, encoding))
    for part in _lower_counts(counting, parts[-1].variables, budget, encoding):
        parts.append(part)
        budget.check()
    _, *columns = zip(*parts, strict=True)
    return Clauses(parts[-1].variables, *(np.concatenate(c, dtype=np.int32) for c in columns))


def _lower_others(
    table: Table, rows: deque[int], variables: int, budget: Budget, encoding: Encoding
) -> Clauses:
    """Take some rows from the queue, and lower them by way of simpler ones."""
    writer, sources = Writer(budget, variables), []
    while rows and writer.literal_count < LITERALS_PER_BATCH:
        row, before = rows.popleft(), writer.row_count
        KINDS[int(table.kind[row])].expand(writer, table.row(row)[:-1], table.parameters(row))
        sources.append(np.full(writer.row_count - before, row))
    clauses = lower(writer.table()._replace(origin=np.concatenate(sources)), budget, encoding)
    premises = table.literals[table.start[clauses.origin + 1] - 1]
    return clauses.under(premises)._replace(origin=table.origin[clauses.origin])


def _lower_counts(
    table: Table, variables: int, budget: Budget, encoding: Encoding
) -> Iterator[Clauses]:
    sizes, lo, hi = table.sizes, table.lo, table.hi
    impossible = lo > hi
    if impossible.any():
        origin = table.origin[impossible]
        yield Clauses(variables, table.literals[:0], np.zeros_like(origin), origin)
    plain = (lo == 1) & (hi == sizes) & ~impossible
    literals = table.literals[np.repeat(plain, sizes)]
    yield Clauses(variables, literals, sizes[plain], table.origin[plain])

    rest = np.flatnonzero(~plain & ~impossible)
    rest = rest[np.lexsort((hi[rest], lo[rest], sizes[rest]))]
    shapes = np.stack([sizes[rest], lo[rest], hi[rest]], axis=1)
    changes = np.flatnonzero((shapes[1:] != shapes[:-1]).any(axis=1)) + 1
    for begin, end in pairwise([0, *changes.tolist(), len(rest)] if len(rest) else []):
        rows = rest[begin:end]
        size, least, most = shapes[begin].tolist()
        pattern = encoding.template(size, least, most, len(rows), budget)
        helpers = pattern.variables - TRUE - size
        # For each row, what every variable of the template stands for.
        meaning = np.empty((len(rows), pattern.variables + 1), np.int32)
        meaning[:, 2 : size + 2] = table.literals[table.start[rows, None] + np.arange(size)]
        fresh = np.arange(len(rows) * helpers).reshape(len(rows), helpers)
        meaning[:, size + 2 :] = variables + 1 + fresh
        variables += fresh.size
        stamped = meaning.take(np.abs(pattern.literals), axis=1) * np.sign(pattern.literals)
        origin = np.repeat(table.origin[rows], len(pattern.sizes))
        yield Clauses(variables, stamped.ravel(), np.tile(pattern.sizes, len(rows)), origin)
