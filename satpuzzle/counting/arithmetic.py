"""Sums and products of very long integers, and of polynomials in them, that heed the clock."""

import math
from operator import mul

import numpy as np

from satpuzzle.core import Budget

Polynomial = tuple[int, ...]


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


def times(long: list[int], short: Polynomial, degree: int, budget: Budget) -> list[int]:
    """A product of polynomials, as far as a degree."""
    result = [0] * (len(long) + len(short) - 1)
    for shift, factor in enumerate(short):
        budget.check()
        for at, number in enumerate(long, shift):
            result[at] += factor * number
    return result[: max(degree, 0) + 1]


def divided(long: list[int], short: Polynomial, terms: int, budget: Budget) -> list[int]:
    """The first terms of a quotient that is known to be whole."""
    quotient: list[int] = []
    lead, tail = short[0], short[1:]
    for at, number in enumerate(long[:terms]):
        if at % 64 == 63:
            budget.check()
        quotient.append((number - sum(map(mul, tail, reversed(quotient)))) // lead)
    return quotient


def dot(one: list[int], other: list[int], budget: Budget) -> int:
    total = 0
    for at in range(0, len(one), 32):
        budget.check()
        total += sum(map(mul, one[at : at + 32], other[at : at + 32]))
    return total
