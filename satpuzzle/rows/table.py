"""Every constraint of a model in a few flat arrays, which is what the compiler works on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from satpuzzle.core import Ints, Mask
from satpuzzle.core.arrays import counts_in, offsets, spans
from satpuzzle.rows.literals import TRUE, Assignment, Literals, blank_assignment, renumbering

# The commonest kind of row: between lo and hi of the literals are true. In any other kind,
# `data[lo:hi]` holds the parameters, and the last literal is the *premise*: the row holds unless
# that is false. A negative kind has no propagator.
COUNT = 0


class Table(NamedTuple):
    """Row `i` constrains `literals[start[i]:start[i + 1]]`, and came from model row `origin[i]`."""

    # Rows are copied by the places of these fields, so a new one goes last.
    is_answer: Mask  # by variable; entry 0 is unused
    start: Ints
    literals: Literals
    kind: Ints
    lo: Ints
    hi: Ints
    origin: Ints
    data: Ints
    kinds: tuple[int, ...] = ()  # those that it may hold, beside COUNT
    scratch: int = 0  # the working space that the propagators need
    judges: tuple[Callable[[Assignment], list[list[int]]], ...] = ()  # behind the lazy rows

    @property
    def variables(self) -> int:
        return len(self.is_answer) - 1

    @property
    def rows(self) -> int:
        return len(self.kind)

    @property
    def sizes(self) -> Ints:
        return self.start[1:] - self.start[:-1]

    @property
    def is_plain(self) -> bool:
        """Whether there are only counting rows, and no helpers."""
        return bool(self.is_answer[2:].all() and (self.kind == COUNT).all())

    @property
    def is_propagated(self) -> bool:
        """Whether the presolve sees every row, so that what its search finds is a solution."""
        return not self.judges

    def row(self, index: int) -> Literals:
        return self.literals[self.start[index] : self.start[index + 1]]

    def parameters(self, index: int) -> Ints:
        return self.data[self.lo[index] : self.hi[index]]

    def per_row(self, flags: Mask) -> Ints:
        """How many of each row's literals are flagged."""
        return counts_in(flags, self.start)

    def select(self, rows: Ints | Mask) -> Table:
        """Only these rows, over the same variables."""
        sizes = self.sizes[rows]
        literals = self.literals[spans(self.start[:-1][rows], sizes)]
        columns = self.kind[rows], self.lo[rows], self.hi[rows], self.origin[rows]
        return Table(self.is_answer, offsets(sizes), literals, *columns, *self[7:])

    def simplified(self, values: Assignment, *, propagated: bool = False) -> Table:
        """What is still to be satisfied under an assignment, over the same variables.

        Counting rows lose their decided literals, and go if nothing can break them. Other rows get
        constants instead, and go when full only if the assignment is `propagated`, and so obeys
        them.
        """
        state = values[self.literals]
        is_open = state == 0
        free, true = self.per_row(is_open), self.per_row(state > 0)
        counts = self.kind == COUNT
        lo = np.where(counts, np.maximum(self.lo - true, 0), self.lo)
        hi = np.where(counts, np.minimum(self.hi - true, free), self.hi)
        needed = (lo > 0) | (hi < free)
        if not counts.all():
            others = np.flatnonzero(~counts)
            is_due = (free[others] > 0) | (self.kind[others] < 0) | (not propagated)
            needed[others] = is_due & (state[self.start[others + 1] - 1] >= 0)
        kept = np.repeat(needed, self.sizes) & (is_open | np.repeat(~counts, self.sizes))
        literals = np.where(is_open, self.literals, state)[kept]
        start = offsets(np.where(counts, free, self.sizes)[needed])
        columns = self.kind[needed], lo[needed], hi[needed], self.origin[needed]
        return Table(self.is_answer, start, literals, *columns, *self[7:])

    def pinned(self, literals: Literals, origin: int | None = None) -> Table:
        """With a further row to make each literal true, numbered from `origin` or the end."""
        ones = np.ones(len(literals), np.int32)
        counted = np.arange(len(literals), dtype=np.int32)
        first = self.rows if origin is None else origin
        added = self.start[-1] + 1 + counted, literals, COUNT * ones, ones, ones, first + counted
        joined: list[Any] = [
            np.concatenate(p, dtype=np.int32) for p in zip(self[1:7], added, strict=True)
        ]
        return self._replace(**dict(zip(self._fields[1:7], joined, strict=True)))

    def mentioned(self) -> Mask:
        """By variable, whether any row holds it."""
        seen = np.zeros(self.variables + 1, np.bool_)
        seen[np.abs(self.literals)] = True
        seen[TRUE] = False
        return seen

    def split(self, row_start: Ints, variables: Literals, variable_start: Ints) -> Iterator[Table]:
        """Runs of rows that share no variable, each renumbered for its own run of `variables`."""
        sizes = np.diff(variable_start)
        firsts = np.repeat(variable_start[:-1], sizes)
        number = renumbering(blank_assignment(self.variables), variables, firsts)
        runs = zip(pairwise(row_start.tolist()), pairwise(variable_start.tolist()), strict=True)
        for (begin, end), (first, last) in runs:
            is_answer = np.concatenate([self.is_answer[:2], self.is_answer[variables[first:last]]])
            start = self.start[begin : end + 1]
            literals = number[self.literals[start[0] : start[-1]]]
            kind, lo, hi, origin = (
                c[begin:end] for c in (self.kind, self.lo, self.hi, self.origin)
            )
            yield Table(is_answer, start - start[0], literals, kind, lo, hi, origin, *self[7:])

    def renumbered(self, variables: Literals) -> Table:
        """The same rows with `variables`, which must hold all that they mention, as 2, 3, ..."""
        number = renumbering(blank_assignment(self.variables), variables)
        is_answer = np.concatenate([self.is_answer[:2], self.is_answer[variables]])
        return self._replace(is_answer=is_answer, literals=number[self.literals])
