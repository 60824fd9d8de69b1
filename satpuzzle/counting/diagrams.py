"""What an assignment leaves open, as independent parts that are counted without being listed.

One wide row, the *total*, may be set aside, since it would join all the parts. Each part is then
counted by its *sum*: how many of the total's literals it makes true.
"""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from satpuzzle.core import Budget, Ints, Mask
from satpuzzle.core.arrays import offsets
from satpuzzle.counting.kernels import draw, paths
from satpuzzle.counting.kernels.arrange import arrange
from satpuzzle.counting.kernels.draw import ABOVE, AT, BELOW, LOW
from satpuzzle.rows.literals import Assignment, Literals
from satpuzzle.rows.table import COUNT, Table

Numbers: TypeAlias = NDArray[Any]  # of int64 or, where that is too small, of Python integers

FEW_NODES = 20_000  # for one part, where there is another way to the answer
MOST_NODES = 1_000_000
MOST_NUMBERS = 20_000_000
MACHINE_BITS = 63


def total_of(table: Table) -> int:
    """The widest row, if it is a count of at least half as many literals as there are variables."""
    if not table.rows:
        return -1
    row = int(table.sizes.argmax())
    return row if table.kind[row] == COUNT and 2 * len(table.row(row)) >= table.variables else -1


class Diagrams:
    """A decision diagram for each part that fits in `most` nodes; the other parts are *hard*.

    Rows that `values` decides in full must hold. Lists "by part" cover the drawn parts.
    """

    def __init__(self, table: Table, values: Assignment, budget: Budget, most: int) -> None:
        self.table, self.values, self.budget = table, values, budget
        self.plan = plan = arrange(table, values, total_of(table))
        most_in_all = 2 * MOST_NODES + 16 * len(plan.literal)
        while True:
            self._draw(most, most_in_all)
            if max(*self.spans[:, -1, AT].tolist(), self._row_at[-1]) <= MOST_NUMBERS:
                break
            most, most_in_all = most // 8, most_in_all // 2
        self.drawn = plan.fits.nonzero()[0]
        self.complete = len(self.drawn) == len(plan.fits)
        self.roots = self._root[self.drawn]
        self.lowest = self.spans[BELOW, self.roots, LOW]  # by part, the least sum
        self.solvable = bool(self._bits[self.drawn].all())  # the total and hard parts aside
        self._large = (self._bits > MACHINE_BITS).nonzero()[0].tolist()

    @property
    def is_hard(self) -> Mask:
        """By step."""
        return np.repeat(~self.plan.fits, np.diff(self.plan.part_start))

    @property
    def hard_literals(self) -> Literals:
        return self.plan.literal[self.is_hard]

    @property
    def hard_rows(self) -> Mask:
        return np.append(~self.plan.fits, False)[self.plan.part_of_row]

    @property
    def has_total(self) -> bool:
        return bool(len(self.plan.loose) or self.plan.weight.any())

    def hard_parts(self) -> Iterator[Table]:
        """Each as a table of its own."""
        plan, rows = self.plan, self.hard_rows.nonzero()[0]
        rows = rows[plan.part_of_row[rows].argsort(kind="stable")]
        table = self.table._replace(origin=plan.part_of_row).select(rows)
        table = table.simplified(self.values, propagated=True)  # which may drop rows
        row_start = offsets(np.bincount(table.origin, minlength=len(plan.fits))[~plan.fits])
        variable_start = offsets(np.diff(plan.part_start)[~plan.fits])
        return table.split(row_start, np.abs(self.hard_literals), variable_start)

    def below(self, limit: int) -> Ints:
        """For every node and sum, the paths to the end, kept within a limit."""
        return self._below(self._numbers(BELOW), 0, len(self.nodes), limit)

    def by_part(self, below: Ints) -> list[list[int]]:
        """The numbers at the roots: by part, one for each sum from the lowest."""
        at = self.spans[BELOW, :, AT]
        ends = zip(at[self.roots].tolist(), at[self.roots + 1].tolist(), strict=True)
        return [below[begin:end].tolist() for begin, end in ends]

    def ways(self, below: Ints) -> list[list[int]]:
        """By part and sum, the exact number of assignments, given `below(0)`."""
        ways, at, spare = self.by_part(below), self.spans[BELOW, :, AT], self._numbers(BELOW)

        def residues(begin: int, end: int, modulus: int) -> Ints:
            return self._below(spare, begin, end, modulus)[at[begin] : at[begin + 1]]

        for part in self._large:
            ways[self.drawn.searchsorted(part)] = self._exactly(part, residues).tolist()
        return ways

    def through(self, below: Ints, branch: int, limit: int) -> list[Numbers]:
        """By part, steps x sums: the assignments that give the step's literal the value `branch`.

        `below` was counted with the same limit. With none, the numbers are exact.
        """
        above, through = self._numbers(ABOVE), np.empty(self._row_at[-1], np.int64)
        start, at = self.plan.part_start.tolist(), self.spans[ABOVE, :, AT]
        row_at = self._row_at[self.plan.part_start].tolist()
        lowest = self.spans[BELOW, self._root[:-1], LOW].repeat(np.diff(self.plan.part_start))
        arrays = self.nodes, self.spans, self.plan.weight, self._row_at, lowest

        def count(below: Ints, roots: Ints | int, begin: int, end: int, limit: int) -> None:
            above[at[begin] : at[end]] = 0
            above[at[roots]] = 1
            while begin < end:
                self.budget.check()
                begin = paths.count_through(
                    *arrays, below, above, through, branch, begin, end, limit
                )

        def residues(begin: int, end: int, modulus: int) -> Ints:
            rows = through[row_at[part] : row_at[part + 1]]
            rows[:] = 0
            count(self._below(spare, begin, end, modulus), begin, begin, end, modulus)
            return rows

        through[:] = 0
        count(below, self.roots, 0, len(self.nodes), limit)
        found: list[Numbers] = [through[begin:end] for begin, end in pairwise(row_at)]
        if limit == 0 and self._large:
            spare = self._numbers(BELOW)
            for part in self._large:
                found[part] = self._exactly(part, residues)
        return [found[p].reshape(start[p + 1] - start[p], -1) for p in self.drawn.tolist()]

    def _draw(self, most: int, most_in_all: int) -> None:
        plan = self.plan
        room = 8 * len(plan.literal) + 64
        nodes, keys = np.empty((room, 3), np.int32), np.empty(room, np.int64)
        self._root, regs = np.zeros(len(plan.part_start), np.int64), np.zeros(4, np.int64)
        steps = plan.part_start, plan.fits, plan.effect_start, plan.effects
        while needed := draw.grow(*steps, nodes, keys, self._root, regs, most, most_in_all):
            self.budget.check()
            if needed > len(keys):
                nodes.resize((2 * needed, 3), refcheck=False)
                keys.resize(2 * needed, refcheck=False)
        self.nodes = nodes[: self._root[-1]]
        self.spans, self._bits, self._row_at = draw.measure(
            self.nodes, self._root, plan.part_start, plan.weight
        )

    def _numbers(self, side: int) -> Ints:
        return np.empty(self.spans[side, -1, AT], np.int64)

    def _below(self, below: Ints, begin: int, end: int, limit: int) -> Ints:
        arrays = self.nodes, self.spans, self.plan.weight, below
        while end > begin:
            self.budget.check()
            end = paths.count_below(*arrays, begin, end, limit)
        return below

    def _exactly(self, part: int, residues: Callable[[int, int, int], Ints]) -> Numbers:
        """Numbers beyond 64 bits, from their residues by the Chinese remainder theorem."""
        begin, end = self._root[part : part + 2].tolist()
        known: Any = 0
        for product, modulus in _moduli(int(self._bits[part])):
            missing = residues(begin, end, modulus).astype(object) - known
            known = known + missing * pow(product, -1, modulus) % modulus * product
        return np.asarray(known)


def _moduli(bits: int) -> Iterator[tuple[int, int]]:
    """Coprime 31-bit numbers that multiply to so many bits, each with the product before it."""
    product, modulus = 1, 2**31 - 1
    while product.bit_length() <= bits:
        if math.gcd(product, modulus) == 1:
            yield product, modulus
            product *= modulus
        modulus -= 2
