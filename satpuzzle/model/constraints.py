"""Constraints over whole lines of unknowns. Each gives `Bools`, and can be nested as any other."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

import numpy as np

from satpuzzle.core import Ints, Mask
from satpuzzle.core.arrays import padded
from satpuzzle.model.arraylike import Expression, last_axis
from satpuzzle.model.claims import Claim, Plain
from satpuzzle.model.expressions import Bools, Integers, as_bools, as_integers, is_boolean
from satpuzzle.model.functions import Number
from satpuzzle.model.ledger import Ledger, misuse
from satpuzzle.model.operands import Axis, as_lines, common, constants, members
from satpuzzle.model.pen import ROUTINE, Pen
from satpuzzle.rows import combination
from satpuzzle.rows.literals import FALSE, TRUE, Assignment, Literals
from satpuzzle.rows.writer import Bound, with_premise


class Special(Claim):
    """A claim with rows of its own for when it must hold. Otherwise it is its plain `meaning`."""

    weight = 4

    def meaning(self) -> Bools:
        raise NotImplementedError

    def require(self, pen: Pen) -> None:
        raise NotImplementedError

    def post(self, pen: Pen, holds: bool) -> None:
        if holds:
            self.require(pen)
        else:
            self.meaning().claim.post(pen, False)

    def truth(self, values: Assignment) -> Mask:
        meaning = self.meaning()
        return meaning.value(meaning.ledger.extended(values) if meaning.ledger else values)

    def _reified(self, ledger: Ledger) -> Literals:
        return self.meaning().literals


class Measure(Integers):
    """Integers that have rows of their own for being equal to constants.

    For any other use, `plainly` spells them out. `read` gives their values in an assignment.
    """

    def __init__(
        self,
        ledger: Ledger | None,
        shape: tuple[int, ...],
        plainly: Callable[[], Integers],
        require: Callable[[Pen, Ints], None],
        read: Callable[[Assignment], Ints],
    ) -> None:
        self.ledger, self.shape = ledger, shape
        self.plainly, self.require, self.read = cache(plainly), require, read

    @cached_property
    def number(self) -> Number:  # type: ignore[override]
        return self.plainly().number

    def value(self, assignment: Assignment) -> Ints:
        return self.read(assignment)

    def _compared(self, other: Any, lo: int | None, hi: int | None) -> Bools:
        ledger = self.ledger
        if lo == hi == 0 and ledger and isinstance(other, int | np.ndarray) and self.size:
            wanted = np.asarray(other)
            if wanted.dtype.kind == "i" and wanted.shape in ((), self.shape):
                if ledger.showings is not None:
                    ledger.showings.append((other, lambda values, _: self.read(values)))
                return Bools(ledger, _Measured(self, constants(other, ledger)))
        return super()._compared(other, lo, hi)


class _Measured(Special):
    def __init__(self, measure: Measure, wanted: Ints) -> None:
        self.measure, self.shape = measure, measure.shape
        self.wanted = wanted if wanted.ndim else np.full(self.shape, wanted)

    def meaning(self) -> Bools:
        return self.measure.plainly() == self.wanted

    def require(self, pen: Pen) -> None:
        self.measure.require(pen.telling(lo=self.wanted, hi=self.wanted), self.wanted)


def distinct(numbers: Any, axis: Axis = -1, *, by: Ints | None = None, total: Any = None) -> Bools:
    """No two are equal, along an axis (None for all) or in each group that `by` numbers from 0.

    With a `total`, they add up to it too, which is stronger than saying so apart.
    """
    has_lines = axis is not None and by is None
    numbers = as_integers(as_lines(numbers) if has_lines else numbers, None)
    if by is not None:
        places = members(
            numbers, by, np.size(total) if total is not None and np.ndim(total) == 1 else 0
        )
    elif not numbers.ndim or isinstance(axis, Expression):
        raise misuse(numbers.ledger, "distinct takes an array or a list: write distinct([a, b, c])")
    else:
        places = last_axis(np.arange(numbers.size).reshape(numbers.shape), axis)
    claim = _Distinct(numbers, places, total)
    return Bools(numbers.ledger, claim) if numbers.ledger else claim.meaning()


class _Distinct(Special):
    def __init__(self, numbers: Integers, places: Ints, total: Any) -> None:
        self.numbers, self.places, self.shape = numbers, places, places.shape[:-1]
        self.total = None if total is None else as_integers(total, numbers.ledger)
        literals, values = numbers.choice
        flat = np.empty((numbers.size + 1, len(values)), np.int32)
        flat[:-1], flat[-1] = literals.reshape(-1, len(values)), FALSE
        self.values, self.options = values, flat.take(places, axis=0)  # ... x entries x values
        if self.total is not None:
            if self.total.shape not in ((), self.shape):
                raise misuse(numbers.ledger, f"total= must have the shape {self.shape}")
            common(numbers, self.total, broadcast=False)
            if numbers.ledger and numbers.ledger.showings is not None:
                numbers.ledger.showings.append((total, lambda v, _: self._sums().value(v)))

    def _sums(self) -> Integers:
        return Integers(self.numbers.ledger, self.numbers.linear.taken(self.places).total())

    def meaning(self) -> Bools:
        uses = Bools(self.numbers.ledger, Plain(self.options)).sum(axis=-2)
        differ = (uses <= 1).all(axis=-1)
        return differ if self.total is None else differ & (self._sums() == self.total)

    def require(self, pen: Pen) -> None:
        values, total = self.values, self.total
        if total is not None and total.ledger is None and len(values) <= combination.MOST_DIGITS:
            self._require_sets(pen.telling(total=total.linear.constant), total)
            return
        by_value = pen.deeper(len(values)).telling(value=values).voiced(ROUTINE)
        by_value.between(self._least_uses(), 1, self.options.swapaxes(-1, -2))
        if total is not None:
            (self._sums() == total).claim.post(pen, True)

    def _least_uses(self) -> Bound:
        """As many entries as there are values that any can take must use them all."""
        if self.places.shape[-1] == len(self.values) and self.options.min(initial=TRUE) > FALSE:
            return 1
        is_open = (self.options != FALSE).any(axis=-2)
        is_full = (self.places >= 0).sum(axis=-1) >= is_open.sum(axis=-1)
        least: Mask = is_open & is_full[..., None]
        return 1 if least.all() else least.astype(int)

    def _require_sets(self, pen: Pen, total: Integers) -> None:
        is_present, wanted = pen.chosen(self.places >= 0, 1), pen.chosen(total.linear.constant)
        cells, digits = is_present.sum(axis=1), len(self.values)
        sets, begin, end = combination.sets_for(tuple(self.values.tolist()), cells, wanted)
        options = pen.chosen(self.options, 2).reshape(len(cells), is_present.shape[1] * digits)
        literals = with_premise(options, pen.premises())
        is_kept = np.ones(literals.shape, np.bool_)
        is_kept[:, :-1] = is_present.repeat(digits, axis=1)
        if not (is_usual := (begin < end) & (cells > 0)).all():
            pen.only(begin == end).clause(-literals[begin == end, -1])
            pen, is_kept = pen.only(is_usual), is_kept & is_usual[:, None]
        sizes = cells[is_usual] * digits + 1
        pen.add(combination.rows(literals[is_kept], sizes, sets, begin[is_usual], end[is_usual]))


def product(numbers: Any, *, by: Ints) -> Integers:
    """For each group that `by` numbers from 0, the product of its numbers, which are positive."""
    numbers = as_integers(numbers, None)
    (literals, values), places = numbers.choice, members(numbers, by)
    if values[0] < 1:
        raise misuse(numbers.ledger, "a product by groups is of numbers from 1: use .prod()")

    def plainly() -> Integers:
        factors: Integers = numbers.regrouped(lambda cells, new: padded(cells, new)[places], 1)
        return factors.prod(axis=-1)

    def require(pen: Pen, wanted: Ints) -> None:
        """Each prime's powers add up. What no prime divides out is one more, which none has."""
        primes = [n for n in range(2, values[-1] + 1) if all(n % d for d in range(2, n))]
        powers, _ = _factors(np.append(1, values), primes)
        options = np.full((numbers.size + 1, len(values) + 1), FALSE, np.int32)
        options[:-1, 1:], options[-1, 0] = literals.reshape(-1, len(values)), TRUE
        needed, rest = _factors(wanted, primes)
        needed[..., -1] = rest != 1
        terms = options[places].reshape(len(places), 1, -1), np.tile(powers.T, places.shape[1])
        pen.deeper(len(primes) + 1).sum(needed, needed, *terms, [len(powers)] * places.shape[1])

    def read(assignment: Assignment) -> Ints:
        return np.asarray(padded(numbers.value(assignment), 1)[places].prod(axis=-1))

    return Measure(numbers.ledger, places.shape[:1], plainly, require, read)


def _factors(numbers: Ints, primes: list[int]) -> tuple[Ints, Ints]:
    """On a new last axis, the power of each prime and then a 0; and what is left of each number."""
    powers, rest = np.zeros((*numbers.shape, len(primes) + 1), np.int64), numbers
    for at, prime in enumerate(primes):
        while (divides := (rest % prime == 0) & (rest != 0)).any():
            powers[..., at] += divides
            rest = np.where(divides, rest // prime, rest)
    return powers, rest


def pick(values: Any, index: Any) -> Any:
    """`values[index]` for an unknown index, where the values are a list or a plain array."""
    if not isinstance(values, Expression):
        ledger = getattr(index, "ledger", None)
        values = (as_bools if is_boolean(values) else as_integers)(values, ledger)
    return values[index]
