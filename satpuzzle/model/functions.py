"""Integers that are not sums: any function of one or two others, and a pick from an array."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from satpuzzle.core import Ints, Mask
from satpuzzle.model.claims import Shape, fingerprint
from satpuzzle.model.comparisons import Within, small_pair, sole_choice
from satpuzzle.model.ledger import Ledger, misuse
from satpuzzle.model.linear import Choice, Linear
from satpuzzle.model.pen import Pen
from satpuzzle.rows.literals import FALSE, TRUE, Assignment, Literals

MOST_VALUES = 100_000  # of one variable


class Tabulated(NamedTuple):
    """A value for each pair of values of two variables. A test of it needs no helper."""

    first: Literals
    second: Literals
    values: Ints

    @property
    def shape(self) -> Shape:
        return np.broadcast_shapes(
            self.first.shape[:-1], self.second.shape[:-1], self.values.shape[:-2]
        )

    def value(self, assignment: Assignment) -> Ints:
        first, second = assignment[self.first] > 0, assignment[self.second] > 0
        return np.asarray((first[..., None] * second[..., None, :] * self.values).sum((-2, -1)))

    def linear(self, ledger: Ledger) -> Linear:
        """With a helper for each pair."""
        shape = np.broadcast_shapes(self.first.shape[:-1], self.second.shape[:-1])
        first, second = (np.broadcast_to(x, (*shape, x.shape[-1])) for x in self[:2])
        count = first.shape[-1] * second.shape[-1]
        if (key := ("pairs", fingerprint(first, second))) not in ledger.shared:
            pairs = ledger.shared[key] = ledger.define(
                (*first.shape, second.shape[-1]),
                lambda values: (values[first] > 0)[..., None] & (values[second] > 0)[..., None, :],
            )
            for own, with_it in (first, pairs), (second, pairs.swapaxes(-1, -2)):
                ledger.between(1, 1, np.concatenate([-own[..., None], with_it], axis=-1))
        values = np.broadcast_to(
            self.values, (*self.values.shape[:-2], *ledger.shared[key].shape[-2:])
        )
        return Linear.of(
            Choice(
                ledger.shared[key].reshape(*shape, count), values.reshape(*values.shape[:-2], count)
            )
        )


Number: TypeAlias = Linear | Tabulated


def spelled(number: Number, ledger: Ledger) -> Choice:
    """As one variable at each index, with a literal for each of some values, which rise."""
    if isinstance(number, Linear) and (plain := number.plain_choice()):
        return plain
    if isinstance(number, Linear) and (pair := small_pair(number)):
        number = Tabulated(*pair)
    linear = number if isinstance(number, Linear) else number.linear(ledger)
    if linear.variables == 0:
        constant = np.broadcast_to(linear.constant, linear.shape)
        values = np.unique(constant) if constant.size else np.zeros(1, np.int64)
        return Choice(np.where(constant[..., None] == values, TRUE, FALSE), values)
    if linear.variables > 1:
        return _summed(linear, ledger)
    literals, values = sole_choice(linear)
    if values.ndim == 1 and (values[1:] > values[:-1]).all():
        return Choice(literals, values)
    return _regrouped(literals, np.broadcast_to(values, literals.shape), ledger)


def _summed(linear: Linear, ledger: Ledger) -> Choice:
    key = "sum", Within(linear, 0, 0).key()
    if key not in ledger.shared:
        least, most = linear.bounds()
        first, last = (int(least.min()), int(most.max())) if least.size else (0, 0)
        if last - first >= MOST_VALUES:
            raise misuse(ledger, f"too large: a sum used like this may take {MOST_VALUES:,} values")
        values = np.arange(first, last + 1)
        literals = ledger.define(
            (*linear.shape, len(values)), lambda v: linear.value(v)[..., None] == values
        )
        ledger.between(1, 1, literals)
        gap = linear.plus(Linear.of(Choice(literals, -values)))
        Within(gap, 0, 0).post(Pen(ledger, None, linear.shape), True)
        ledger.shared[key] = Choice(literals, values)
    found: Choice = ledger.shared[key]
    return found


def _regrouped(literals: Literals, values: Ints, ledger: Ledger) -> Choice:
    """Options whose values may repeat, or differ from index to index, on one list of values."""
    *index, option = np.nonzero(literals != FALSE)
    distinct, column = np.unique(values[(*index, option)], return_inverse=True)
    if not len(distinct):
        return Choice(literals[..., :1], np.zeros(1, np.int64))
    shape = *literals.shape[:-1], len(distinct)
    slot = np.ravel_multi_index((*index, column), shape)
    order = slot.argsort(kind="stable")
    repeat = np.arange(len(slot)) - slot[order].searchsorted(slot[order])
    alike = np.full((*shape, repeat.max() + 1), FALSE, np.int32)
    alike.reshape(-1, alike.shape[-1])[slot[order], repeat] = literals[(*index, option)][order]
    merged = ledger.any_of(alike)
    if repeat.any():
        ledger.between(1, 1, merged)
    return Choice(merged, distinct)


def mapped(
    function: Callable[..., Ints], number: Number, ledger: Ledger, *constants: Ints
) -> Number:
    """A function of an array of integers, and of any arrays of constants."""
    if isinstance(number, Linear) and (pair := small_pair(number)):
        number = Tabulated(*pair)
    if isinstance(number, Tabulated):
        return number._replace(
            values=function(number.values, *(c[..., None, None] for c in constants))
        )
    literals, values = spelled(number, ledger)
    return Linear.of(Choice(literals, function(values, *(c[..., None] for c in constants))))


def combined(
    function: Callable[..., Ints], first: Number, second: Number, ledger: Ledger
) -> Number:
    """A function of two arrays of integers."""
    one, other = spelled(first, ledger), spelled(second, ledger)
    return Tabulated(one.literals, other.literals, function(one.values[:, None], other.values))


def joined(parts: Sequence[Choice], join: Callable[[list[Ints]], Ints]) -> Choice:
    """Arrays of variables put together as `join` would plain arrays, on one list of values."""
    values = np.unique(np.concatenate([part.values for part in parts]))
    literals, numbers, first = [], [], 0
    for own, worth in parts:
        shape, size = own.shape[:-1], math.prod(own.shape[:-1])
        literals.append(np.full((size, len(values)), FALSE, np.int32))
        literals[-1][:, values.searchsorted(worth)] = own.reshape(size, len(worth))
        numbers.append(np.arange(first, first := first + size).reshape(shape))
    return Choice(np.concatenate(literals)[join(numbers)], values)


def picked(index: Literals, candidates: Choice, ledger: Ledger) -> Linear:
    """The candidate that an index chooses. Each has the candidates on its last axis but values."""
    chosen, offered = np.broadcast_arrays(index[..., None], candidates.literals)

    def truth(values: Assignment) -> Mask:
        return np.asarray(((values[chosen] > 0) & (values[offered] > 0)).any(axis=-2))

    if (abs(chosen) == TRUE).all():
        known = np.where(chosen == TRUE, offered, 0).sum(axis=-2)
        return Linear.of(Choice(known, candidates.values))
    result = ledger.define((*offered.shape[:-2], offered.shape[-1]), truth)
    ledger.between(1, 1, result)
    for sign in 1, -1:
        ledger.implies((chosen, sign * offered), sign * result[..., None, :])
    ledger.implies(result, any_of=np.where(offered == FALSE, FALSE, chosen).swapaxes(-1, -2))
    return Linear.of(Choice(result, candidates.values))
