"""Exact counts from decision diagrams: the parts multiply as polynomials in their sums."""

import math
from operator import mul

import numpy as np

from satpuzzle.core import Budget
from satpuzzle.counting.diagrams import Diagrams
from satpuzzle.rows.literals import Literals

Polynomial = tuple[int, ...]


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
                self._product = _times(self._product, shape, self._hi, self._budget)
        self._rest = self._completions(len(plan.loose), 0)
        self._factor = product(self._factors, self._budget)
        self.value = self._factor * _dot(self._product, self._rest, self._budget)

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
                others = _divided(self._product, shape, whole - len(shape) + 1, budget)
                outside[shape] = [_dot(others, rest[k:], budget) for k in range(len(shape))]
            scale = self._factor // factor
            counts += rows.dot(np.array([scale * n for n in outside[shape]], object)).tolist()
        loose = len(diagrams.plan.loose)
        one_true = self._completions(loose - 1, 1) if loose else []
        return diagrams.plan.literal, counts, self._factor * _dot(self._product, one_true, budget)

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


def product(numbers: list[int], budget: Budget) -> int:
    """In pairs, which is far quicker than one by one when there are thousands."""
    while len(numbers) > 64:
        budget.check()
        numbers = [math.prod(numbers[at : at + 2]) for at in range(0, len(numbers), 2)]
    return math.prod(numbers)


def binomial(n: int, k: int, budget: Budget) -> int:
    """From its prime factors if large, where `math.comb` would be slow and deaf to the clock."""
    if n < 5000:
        return math.comb(n, k)
    is_prime = np.arange(n + 1) > 1
    for divisor in range(2, math.isqrt(n) + 1):
        is_prime[divisor * divisor :: divisor] = False
    primes = np.flatnonzero(is_prime)
    exponents, quotients = np.zeros_like(primes), np.array([[n], [k], [n - k]])
    while (quotients := quotients // primes).any():
        exponents += quotients[0] - quotients[1] - quotients[2]
    return product(list(map(pow, primes.tolist(), exponents.tolist())), budget)


def _times(long: list[int], short: Polynomial, degree: int, budget: Budget) -> list[int]:
    """A product of polynomials, as far as a degree."""
    result = [0] * (len(long) + len(short) - 1)
    for shift, factor in enumerate(short):
        budget.check()
        for at, number in enumerate(long, shift):
            result[at] += factor * number
    return result[: max(degree, 0) + 1]


def _divided(long: list[int], short: Polynomial, terms: int, budget: Budget) -> list[int]:
    """The first terms of a quotient that is known to be whole."""
    quotient: list[int] = []
    lead, tail = short[0], short[1:]
    for at, number in enumerate(long[:terms]):
        if at % 64 == 63:
            budget.check()
        quotient.append((number - sum(map(mul, tail, reversed(quotient)))) // lead)
    return quotient


def _dot(one: list[int], other: list[int], budget: Budget) -> int:
    total = 0
    for at in range(0, len(one), 32):
        budget.check()
        total += sum(map(mul, one[at : at + 32], other[at : at + 32]))
    return total
