"""The solutions that decision diagrams hold: whether there are any, each in turn, and their range.

Sets of sums are kept as the bits of an integer, counting from the least that the parts can add.
"""

from collections.abc import Iterator
from itertools import combinations, count, product

import numpy as np

from satpuzzle.core import Ints, Mask
from satpuzzle.counting.diagrams import Diagrams
from satpuzzle.counting.kernels.paths import follow
from satpuzzle.rows.literals import Assignment, assigned

MORE_THAN_ANYONE_LISTS = 2**61


class Family:
    """The solutions that agree with `guide` on the hard parts. False if there is none."""

    def __init__(self, diagrams: Diagrams, guide: Assignment) -> None:
        assert diagrams.solvable
        self.diagrams, self._budget = diagrams, diagrams.budget
        plan, hard = diagrams.plan, diagrams.hard_literals
        self._fixed = assigned(diagrams.values, hard, guide[hard])
        base = sum(diagrams.lowest.tolist())
        base += int(plan.weight[diagrams.is_hard] @ (guide[hard] > 0))
        self._lo, self._hi, self._loose = plan.lo - base, plan.hi - base, len(plan.loose)
        self._below = diagrams.below(-MORE_THAN_ANYONE_LISTS)
        self._ways = diagrams.by_part(self._below)
        self._flexible = [part for part, ways in enumerate(self._ways) if len(ways) > 1]
        self._sums = [[k for k, n in enumerate(self._ways[part]) if n] for part in self._flexible]
        self._reached = [1]  # the sums of the first so many flexible parts
        for sums in self._sums:
            self._budget.check()
            self._reached.append(_union(self._reached[-1] << k for k in sums))
        self._wanted = _between(self._lo - self._loose, self._hi) if self._lo <= self._hi else 0

    def __bool__(self) -> bool:
        return bool(self._reached[-1] & self._wanted)

    def __contains__(self, solution: Assignment) -> bool:
        return bool((solution[self._fixed > 0] > 0).all())

    def __iter__(self) -> Iterator[Assignment]:
        """Each solution once, valid until the next."""
        plan, values = self.diagrams.plan, self._blank()
        free = plan.free[self.diagrams.table.is_answer[plan.free]]
        for sums in self._splits(self._wanted):
            for rank in count():
                if not self._follow(sums, rank, values):
                    break
                for size in self._loose_counts(sum(sums)):
                    for true in combinations(range(self._loose), size):
                        _set(values, plan.loose, -1)
                        _set(values, plan.loose[list(true)], 1)
                        for signs in product((-1, 1), repeat=len(free)):
                            self._budget.check()
                            _set(values, free, np.array(signs, np.int8))
                            yield values

    def some(self) -> tuple[list[int], int]:
        """Factors of a lower bound on their number, and how many loose literals are then true."""
        sums = next(self._splits(self._wanted))
        chosen = dict(zip(self._flexible, sums, strict=True))
        factors = [ways[chosen.get(part, 0)] for part, ways in enumerate(self._ways)]
        return factors, self._loose_counts(sum(sums))[0]

    def nearest(self, rank: int) -> tuple[Assignment, int]:
        """Where there is no solution, an assignment that misses the total by least, and by what."""
        reached = self._reached[-1]
        too_low = self._hi < 0 or self._lo - self._loose <= (reached & -reached).bit_length() - 1
        target = self._hi if too_low else self._lo - self._loose
        sums = (k for k, bit in enumerate(reversed(f"{reached:b}")) if bit == "1")
        best = min(sums, key=lambda k: abs(k - target))
        values = self._blank()
        self._follow(next(self._splits(1 << best)), rank, values)
        return values, abs(best - target)

    def possible(self) -> tuple[Mask, Mask]:
        """By literal, whether a solution here has it, and whether one would but for the total."""
        diagrams, plan, reached = self.diagrams, self.diagrams.plan, self._reached[-1]
        allowed, ahead = {}, self._wanted
        for at in reversed(range(len(self._flexible))):
            self._budget.check()
            sums = self._sums[at]
            allowed[self._flexible[at]] = [k for k in sums if self._reached[at] << k & ahead]
            ahead = _union(ahead >> k for k in sums)
        possible, locally = self._fixed >= 0, self._fixed >= 0
        below, drawn = diagrams.below(-1), plan.literal[~diagrams.is_hard]
        for branch, sign in enumerate((-1, 1)):
            if through := diagrams.through(below, branch, -1):
                kept = [rows[:, allowed.get(part, [0])] for part, rows in enumerate(through)]
                possible[sign * drawn] = np.concatenate([rows.any(axis=1) for rows in kept])
                locally[sign * drawn] = np.concatenate([rows.any(axis=1) for rows in through])
        possible[plan.loose] = bool(reached & _between(self._lo - self._loose, self._hi - 1))
        possible[-plan.loose] = bool(reached & _between(self._lo - self._loose + 1, self._hi))
        return possible, locally

    def _blank(self) -> Assignment:
        plan = self.diagrams.plan
        return assigned(self._fixed, np.concatenate([plan.loose, plan.free]), -1)

    def _loose_counts(self, added: int) -> range:
        return range(max(self._lo - added, 0), min(self._hi - added, self._loose) + 1)

    def _splits(self, wanted: int) -> Iterator[list[int]]:
        """Each way to give the flexible parts sums that add up to a wanted one."""
        sums = [0] * len(self._flexible)
        untried = [(len(sums), 0, wanted)] if self._reached[-1] & wanted else []
        while untried:
            at, chosen, wanted = untried.pop()
            sums[at : at + 1] = [chosen] * (at < len(sums))
            wanted >>= chosen
            if at == 0:
                yield sums
            else:
                fitting = (k for k in self._sums[at - 1] if self._reached[at - 1] << k & wanted)
                untried += [(at - 1, k, wanted) for k in fitting]

    def _follow(self, sums: list[int], rank: int, values: Assignment) -> bool:
        diagrams, plan = self.diagrams, self.diagrams.plan
        targets = diagrams.lowest.copy()
        targets[self._flexible] += np.array(sums, np.int64)
        arrays = diagrams.nodes, diagrams.spans, plan.weight, plan.literal, self._below
        return follow(*arrays, diagrams.roots, targets, rank, values)


def _set(values: Assignment, literals: Ints, signs: Ints | int) -> None:
    values[literals], values[-literals] = signs, -signs


def _between(lo: int, hi: int) -> int:
    lo = max(lo, 0)
    return (2 << hi) - (1 << lo) if lo <= hi else 0


def _union(sets: Iterator[int]) -> int:
    union = 0
    for each in sets:
        union |= each
    return union
