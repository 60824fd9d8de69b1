"""Collecting rows in bulk, and laying them out as a Table."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from satpuzzle.core import Budget, Ints, Mask, PuzzleError
from satpuzzle.core.arrays import offsets
from satpuzzle.rows.literals import FALSE, TRUE, Assignment, Literals
from satpuzzle.rows.state import State, blame_all
from satpuzzle.rows.table import COUNT, Table

Bound: TypeAlias = int | Ints
Term: TypeAlias = int | Literals

MAX_VARIABLES = 50_000_000
MAX_LITERALS = 300_000_000
UNBOUNDED = 2**30

_NONE = np.empty(0, np.int32)


class Block(NamedTuple):
    """Rows of one kind, end to end. Bounds and sizes are by row, or the same for all."""

    kind: int
    rows: int
    literals: Literals
    sizes: Bound
    lo: Bound
    hi: Bound
    data: Ints | None = None
    scratch: int = 0


class Kind(NamedTuple):
    """What the compiler asks of a kind of row."""

    number: int
    # Its propagator: a helper that draws a row's consequences, and returns as `state` says.
    settle: Callable[[State, int], int] | None
    # Write a row as rows of simpler kinds, given its literals, less its premise, and parameters.
    expand: Callable[[Writer, Literals, Ints], None]
    # Given its parameters and an assignment, which may be partial: clauses that the row implies
    # and the assignment breaks. They are its lazy cuts, and the reasons for what it propagates.
    # A kind that has them is left out of the solver until an assignment breaks it.
    faults: Callable[[Literals, Ints, Assignment], list[list[int]]] | None = None
    bearing: int = 0  # which literals make it act: 1 the true, -1 the false, and 0 either
    # A helper that `note`s a few literals for which a row is broken, or returns 0 to blame all.
    blame: Callable[[State, int], int] = blame_all
    is_dear: bool = False  # whether it is slow enough that light probing should come before search


def parameterised(kind: int, literals: Literals, data: Ints, scratch: int = 0) -> Block:
    """Rows of one size, from rows x literals and rows x parameters."""
    rows, width = data.shape
    first = np.arange(rows) * width
    flat = literals.flatten()
    return Block(kind, rows, flat, literals.shape[1], first, first + width, data.ravel(), scratch)


def ragged(kind: int, parts: list[tuple[Literals, Ints]], scratch: int = 0) -> Block:
    """Rows from the literals and the parameters of each."""
    literals, data = zip(*parts, strict=True) if parts else ([_NONE], [_NONE])
    sizes = np.array([len(each) for each, _ in parts], np.int32)
    ends = offsets(np.array([len(each) for _, each in parts], np.int32))
    flat = np.concatenate(literals)
    return Block(kind, len(parts), flat, sizes, ends[:-1], ends[1:], np.concatenate(data), scratch)


class Writer:
    """Variables, and the rows over them. Its methods post a row for each index of their arrays."""

    def __init__(self, budget: Budget, variables: int = TRUE) -> None:
        self.budget = budget
        self.variables = variables
        self.blocks: list[Block] = []
        self.labels: list[Any] = []  # by block, whatever the poster wants to know it by
        self.judges: list[Callable[[Assignment], list[list[int]]]] = []
        self.row_count = self.literal_count = 0

    def fresh(self, shape: int | tuple[int, ...], where: Mask | None = None) -> Literals:
        """New variables; FALSE outside `where`, which masks the leading axes."""
        shape = shape if isinstance(shape, tuple) else (shape,)
        if where is not None and len(places := where.ravel().nonzero()[0]) < where.size:
            literals = np.empty(shape, np.int32)
            literals.fill(FALSE)
            inner = shape[where.ndim :]
            literals.reshape(where.size, *inner)[places] = self.fresh((len(places), *inner))
            return literals
        first, last = self.variables + 1, self.variables + math.prod(shape)
        if last > MAX_VARIABLES:
            raise PuzzleError(f"too large: the limit is {MAX_VARIABLES:,} variables")
        self.variables = int(last)
        return np.arange(first, last + 1, dtype=np.int32).reshape(shape)

    def add(self, block: Block, label: Any = None) -> None:
        self.budget.check()
        if self.literal_count + len(block.literals) > MAX_LITERALS:
            raise PuzzleError(f"too large: the limit is {MAX_LITERALS:,} literals")
        if block.rows:
            self.row_count += block.rows
            self.literal_count += len(block.literals)
            self.blocks.append(block)
            self.labels.append(label)

    def between(self, lo: Bound, hi: Bound, literals: Literals, label: Any = None) -> None:
        """From `lo` to `hi` of the last axis are true. Bounds that are arrays are flat."""
        rows = math.prod(literals.shape[:-1])
        self.add(Block(COUNT, rows, literals.flatten(), literals.shape[-1], lo, hi), label)

    def grouped(
        self, lo: Bound, hi: Bound, literals: Literals, by: Ints, label: Any = None
    ) -> None:
        """The same for each group. `by` numbers them from 0, and is negative for none."""
        is_grouped = by >= 0
        groups = by[is_grouped]
        sizes = np.bincount(groups, minlength=max(getattr(lo, "size", 0), getattr(hi, "size", 0)))
        if len(sizes) <= 2**16:
            groups = groups.astype(np.uint16)  # which NumPy sorts by radix, many times faster
        ordered = literals[is_grouped].take(groups.argsort(kind="stable"))
        self.add(Block(COUNT, len(sizes), ordered, sizes, lo, hi), label)

    def either(self, *terms: Term, any_of: Literals | None = None, label: Any = None) -> None:
        """One of the terms is true, or a literal on the last axis of `any_of`."""
        self.between(1, UNBOUNDED, side_by_side(terms, any_of), label)

    def implies(
        self, premise: Term | tuple[Term, ...], *conclusions: Term, any_of: Literals | None = None
    ) -> None:
        premises = premise if isinstance(premise, tuple) else (premise,)
        self.either(*(-term for term in premises), *conclusions, any_of=any_of)

    def table(self, answers: list[slice] | None = None) -> Table:
        """Everything posted so far, with these ranges of variables as the answer."""
        columns = np.zeros((4, self.row_count), np.int32)
        sizes, kind, lo, hi = columns[0], columns[1], columns[2], columns[3]
        literals, data, first, stored, scratch = [_NONE], [_NONE], 0, 0, 0
        kinds = set[int]()
        for block in self.blocks:
            span = slice(first, first := first + block.rows)
            sizes[span], lo[span], hi[span] = block[3:6]
            literals.append(block.literals)
            if block.data is not None:
                kind[span] = block.kind
                if stored:
                    columns[2:, span] += stored
                data.append(block.data)
                kinds.add(block.kind)
                stored, scratch = stored + len(block.data), max(scratch, block.scratch)
        is_answer = np.zeros(self.variables + 1, np.bool_)
        for variables in answers or ():
            is_answer[variables] = True
        return Table(
            is_answer,
            offsets(sizes),
            np.concatenate(literals, dtype=np.int32),
            kind,
            lo,
            hi,
            np.arange(first, dtype=np.int32),
            np.concatenate(data, dtype=np.int32) if stored else _NONE,
            tuple(kinds),
            scratch,
            tuple(self.judges),
        )


def side_by_side(
    terms: tuple[Term, ...], any_of: Literals | None = None, shape: tuple[int, ...] | None = None
) -> Literals:
    """The terms, broadcast, and then `any_of`, along a new last axis."""
    if shape is None:
        shapes = {getattr(term, "shape", ()) for term in terms}
        if any_of is not None:
            shapes.add(any_of.shape[:-1])
        shape = shapes.pop() if len(shapes) == 1 else np.broadcast_shapes(*shapes)
    rows = np.empty((*shape, len(terms) + (0 if any_of is None else any_of.shape[-1])), np.int32)
    for column, term in enumerate(terms):
        rows[..., column] = term
    if any_of is not None:
        rows[..., len(terms) :] = any_of
    return rows


def with_premise(literals: Literals, premise: Term) -> Literals:
    """Rows x literals, each with its premise at the end."""
    rows = np.empty((len(literals), literals.shape[1] + 1), np.int32)
    rows[:, :-1], rows[:, -1] = literals, premise
    return rows
