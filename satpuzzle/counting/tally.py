"""Exact counts from decision diagrams: the parts multiply as polynomials in their sums."""

import math

import numpy as np

from satpuzzle.counting.arithmetic import Polynomial, binomial, divided, dot, product, times
from satpuzzle.counting.diagrams import Diagrams
from satpuzzle.rows.literals import Literals


class Tally:
    """The assignments of the drawn parts and the loose literals that meet the total."""

    def __init__(self, diagrams: Diagrams) -> None:
        assert diagrams.solvable
        self._diagrams, self._budget = diagrams, diagrams.budget
        self._below = diagrams.below(0)
        # A common factor is no concern of the total's, and many parts are then alike.
        ways = diagrams.ways(self._below)
        self._factors = [math.gcd(*each) for each in ways]
        self._shapes = [
            tuple([n // factor for n in each])
            for each, factor in zip(ways, self._factors, strict=True)
        ]
        plan, base = diagrams.plan, sum(diagrams.lowest.tolist())
        self._lo, self._hi = plan.lo - base, plan.hi - base
        self._product = [1]
        for shape in sorted(self._shapes, key=max):
            if len(shape) > 1:
                self._product = times(self._product, shape, self._hi, self._budget)
        self._rest = self._completions(len(plan.loose), 0)
        self._factor = product(self._factors, self._budget)
        self.value = self._factor * dot(self._product, self._rest, self._budget)

    def marginals(self) -> tuple[Literals, list[int], int]:
        """The parts' literals, how often each is true, and how often any one loose literal is."""
        diagrams, budget = self._diagrams, self._budget
        whole = sum(map(len, self._shapes)) - len(self._shapes) + 1
        rest = self._rest + [0] * (whole - len(self._rest))
        outside: dict[Polynomial, list[int]] = {(1,): [self.value // self._factor]}
        counts: list[int] = []
        through = diagrams.through(self._below, 1, 0)
        for shape, factor, rows in zip(self._shapes, self._factors, through, strict=True):
            budget.check()
            if shape not in outside:
                others = divided(self._product, shape, whole - len(shape) + 1, budget)
                outside[shape] = [dot(others, rest[k:], budget) for k in range(len(shape))]
            scale = self._factor // factor
            counts += rows.dot(np.array([scale * n for n in outside[shape]], object)).tolist()
        loose = len(diagrams.plan.loose)
        one_true = self._completions(loose - 1, 1) if loose else []
        return diagrams.plan.literal, counts, self._factor * dot(self._product, one_true, budget)

    def _completions(self, loose: int, true: int) -> list[int]:
        """For each sum of the parts, the ways for the loose literals to meet the total."""
        lo, hi, sums = self._lo - true, self._hi - true, len(self._product)
        first, last = max(lo - sums + 1, 0), min(hi, loose)
        ways = [0] * sums
        if first > last:
            return ways
        term = binomial(loose, first, self._budget)
        for chosen in range(first, last + 1):
            # Differences, so that a total with a wide range costs no more than an exact one.
            ways[max(lo - chosen, 0)] += term
            if hi - chosen + 1 < sums:
                ways[hi - chosen + 1] -= term
            term = term * (loose - chosen) // (chosen + 1)
            if chosen % 64 == 63:
                self._budget.check()
        for at in range(1, sums):
            ways[at] += ways[at - 1]
        return ways
