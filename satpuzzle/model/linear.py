"""Arrays of integers, each a constant plus a sum of choices."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from satpuzzle.core import Ints
from satpuzzle.model.claims import Shape, common_shape
from satpuzzle.rows.literals import FALSE, TRUE, Assignment, Literals
from satpuzzle.rows.writer import Bound

ONE = np.ones(1, np.int64)


class Choice(NamedTuple):
    """One variable at each index: exactly one literal on the last axis is true, and has a value."""

    literals: Literals
    values: Ints  # broadcast against the literals


class Addends(NamedTuple):
    """Indices x terms x options. A term with one option is a Boolean, and adds 0 when false."""

    literals: Literals
    values: Ints

    def as_choices(self) -> Addends:
        if self.literals.shape[-1] != 1:
            return self
        both = np.concatenate([-self.literals, self.literals], axis=-1)
        return Addends(both, self.values * np.arange(2))

    def spread(self, shape: Shape) -> Addends:
        """With its literals, and values that vary by index, laid out in a shape."""
        full = shape + self.literals.shape[-2:]
        literals = (
            self.literals if self.literals.shape == full else np.broadcast_to(self.literals, full)
        )
        return Addends(
            literals, self.values if self.values.ndim == 1 else np.broadcast_to(self.values, full)
        )


class Linear(NamedTuple):
    shape: Shape
    addends: tuple[Addends, ...] = ()
    constant: Bound = 0

    @staticmethod
    def of(choice: Choice) -> Linear:
        literals, values = choice
        if literals.shape[-1] == 1:  # as a term, one literal would be a Boolean, which may add 0
            shape = common_shape(literals.shape, values.shape)[:-1]
            return Linear(shape, (), int(values[0]) if values.ndim == 1 else values[..., 0])
        addends = Addends(
            literals[..., None, :], values if values.ndim == 1 else values[..., None, :]
        )
        shape = literals.shape if values.ndim == 1 else common_shape(literals.shape, values.shape)
        return Linear(shape[:-1], (addends,))

    @staticmethod
    def counting(literals: Literals) -> Linear:
        """How many on the last axis are true."""
        return Linear(literals.shape[:-1], (Addends(literals[..., None], ONE),))

    @property
    def variables(self) -> int:
        """At each index."""
        return sum(each.literals.shape[-2] for each in self.addends)

    @property
    def is_count(self) -> bool:
        """Whether it is plainly a count of Booleans, with some constant."""
        return len(self.addends) == 1 and self.addends[0].values is ONE

    def plus(self, other: Linear) -> Linear:
        shape = common_shape(self.shape, other.shape)
        return Linear(shape, self.addends + other.addends, self.constant + other.constant)

    def times(self, factor: Bound) -> Linear:
        scale = factor[..., None, None] if isinstance(factor, np.ndarray) else factor
        addends = tuple(Addends(literals, values * scale) for literals, values in self.addends)
        return Linear(common_shape(self.shape, np.shape(factor)), addends, self.constant * factor)

    def total(self) -> Linear:
        """The sum along the last axis."""
        *shape, length = self.shape
        addends = []
        for literals, values in (each.spread(self.shape) for each in self.addends):
            merged = *shape, length * literals.shape[-2], literals.shape[-1]
            summed = values if values.ndim == 1 else values.reshape(merged)
            addends.append(Addends(literals.reshape(merged), summed))
        if isinstance(self.constant, np.ndarray):
            constant = np.asarray(np.broadcast_to(self.constant, self.shape).sum(axis=-1))
            return Linear(tuple(shape), tuple(addends), constant)
        return Linear(tuple(shape), tuple(addends), self.constant * length)

    def taken(self, numbers: Ints) -> Linear:
        """The integers with these flat indices; 0 for a negative one."""
        size, is_absent = math.prod(self.shape), numbers < 0
        has_gaps = bool(np.count_nonzero(is_absent))

        def take(array: Ints, trailing: Shape, absent: Bound) -> Ints:
            if array.shape != self.shape + trailing:
                array = np.broadcast_to(array, self.shape + trailing)
            flat = array.reshape(size, *trailing)
            if has_gaps:
                flat = np.concatenate([flat, np.full((1, *trailing), absent, flat.dtype)])
            return np.asarray(flat.take(numbers, axis=0))

        addends = []
        for literals, values in self.addends:
            own, is_choice = literals.shape[-2:], literals.shape[-1] > 1
            none = np.where(np.arange(own[1]), FALSE, TRUE) if has_gaps and is_choice else FALSE
            is_common = values.ndim == 1 and not (has_gaps and is_choice and values[0])
            addends.append(
                Addends(take(literals, own, none), values if is_common else take(values, own, 0))
            )
        is_common = isinstance(self.constant, int) and not (has_gaps and self.constant)
        constant = self.constant if is_common else take(np.asarray(self.constant), (), 0)
        return Linear(numbers.shape, tuple(addends), constant)

    def plain_choice(self) -> Choice | None:
        """If it is one variable as declared, with the same rising values everywhere."""
        if len(self.addends) != 1 or type(self.constant) is not int or self.constant:
            return None
        [(literals, values)] = self.addends
        is_plain = literals.shape == (*self.shape, 1, values.size) and values.size > 1
        if is_plain and values.ndim == 1 and (listed := values.tolist()) == sorted(set(listed)):
            return Choice(literals[..., 0, :], values)
        return None

    def choices(self) -> Iterator[Choice]:
        """Its variables one by one, without the constant."""
        for literals, values in (each.as_choices().spread(self.shape) for each in self.addends):
            for term in range(literals.shape[-2]):
                own = values if values.ndim == 1 else values[..., term, :]
                yield Choice(literals[..., term, :], own)

    def counted(self) -> tuple[Literals, Bound] | None:
        """Literals, and what to add to their count, if it is no more than that."""
        if self.is_count:
            return self.addends[0].literals[..., 0], self.constant
        if self.addends and all(v is ONE and x.shape[:-2] == self.shape for x, v in self.addends):
            return np.concatenate([x[..., 0] for x, _ in self.addends], axis=-1), self.constant
        parts, constant = [np.empty((*self.shape, 0), np.int32)], self.constant
        for each in self.addends:
            if each.literals.shape[-1] != 1 or abs(each.values).max(initial=0) > 1:
                return None
            literals, signs = np.broadcast_arrays(
                *(part[..., 0] for part in each.spread(self.shape))
            )
            parts.append(np.where(signs == 0, FALSE, literals * signs))
            is_common = each.values.ndim == 1
            taken_off = (
                int(each.values[0] < 0) * signs.shape[-1] if is_common else (signs < 0).sum(-1)
            )
            constant = constant - taken_off
        return np.concatenate(parts, axis=-1), constant

    def signed(self) -> Literals | None:
        """If it is Booleans times 1 or -1, their literals with those signs."""
        if self.variables != 1 or np.any(self.constant):
            return None
        literals, values = next(x for x in self.addends if x.literals.shape[-2]).spread(self.shape)
        is_signed = literals.shape[-1] == 1 and (abs(values) == 1).all()
        return (literals * values)[..., 0, 0].astype(np.int32) if is_signed else None

    def flattened(self) -> tuple[Literals, Ints, list[int]]:
        """All the choices end to end on the last axis: literals, values, and the size of each."""
        literals, values = ([np.empty((*self.shape, 0), np.int64)] for _ in range(2))
        sizes = []
        for each in self.addends:
            chosen, worth = np.broadcast_arrays(*each.as_choices().spread(self.shape))
            terms, options = chosen.shape[-2:]
            literals.append(chosen.reshape(*self.shape, terms * options))
            values.append(worth.reshape(*self.shape, terms * options))
            sizes += [options] * terms
        return np.concatenate(literals, axis=-1), np.concatenate(values, axis=-1), sizes

    def bounds(self) -> tuple[Ints, Ints]:
        least = most = np.zeros(self.shape, np.int64) + self.constant
        for literals, values in map(Addends.as_choices, self.addends):
            least = least + np.where(literals == FALSE, 2**50, values).min(axis=-1).sum(axis=-1)
            most = most + np.where(literals == FALSE, -(2**50), values).max(axis=-1).sum(axis=-1)
        return np.asarray(least), np.asarray(most)

    def value(self, assignment: Assignment) -> Ints:
        total = np.zeros(self.shape, np.int64) + self.constant
        for literals, values in self.addends:
            total = total + ((assignment[literals] > 0) * values).sum(axis=(-2, -1))
        return np.asarray(total)
