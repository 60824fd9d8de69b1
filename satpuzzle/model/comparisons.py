"""Claims about integers. Each is encoded as suits it.

One or two small variables are related value by value, in the direct encoding. Booleans are counted.
Anything else is a sum, which has its own propagator and is lowered in the order encoding.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Hashable
from itertools import combinations

import numpy as np

from satpuzzle.core import Ints, Mask
from satpuzzle.model.claims import Claim, Not, common_shape, fingerprint, signed
from satpuzzle.model.ledger import Ledger
from satpuzzle.model.linear import Choice, Linear
from satpuzzle.model.pen import MOST_SUBSETS, Pen
from satpuzzle.rows.literals import FALSE, Assignment, Literals
from satpuzzle.rows.writer import UNBOUNDED, Bound

MOST_PAIRS = 1300  # of values, for two variables to be related directly: a 36x36 Latin square's


def is_between(values: Ints, lo: Bound | None, hi: Bound | None, axes: int = 0) -> Mask:
    """`values` has so many more axes than the bounds."""
    more = (..., *[None] * axes)
    above = True if lo is None else values >= np.asarray(lo)[more]
    return np.asarray(above & (True if hi is None else values <= np.asarray(hi)[more]))


def small_pair(linear: Linear) -> tuple[Literals, Literals, Ints] | None:
    """If there are just two small variables: their literals, and the value for each pair."""
    if linear.variables != 2:
        return None
    first, second = linear.choices()
    if first.literals.shape[-1] * second.literals.shape[-1] > MOST_PAIRS:
        return None
    constant = np.asarray(linear.constant)[..., None, None]
    return (
        first.literals,
        second.literals,
        first.values[..., None] + second.values[..., None, :] + constant,
    )


def sole_choice(linear: Linear) -> Choice:
    """The one variable that it has, with its constant added."""
    [(literals, values)] = linear.choices()
    return Choice(literals, values + np.asarray(linear.constant)[..., None])


def comparison(linear: Linear, lo: Bound | None, hi: Bound | None) -> Claim:
    """The claim that it lies within some bounds, of which None is no bound."""
    if not linear.is_count and linear.variables <= 2 and linear.counted() is None:
        if linear.variables == 1:
            literals, values = sole_choice(linear)
            return Among(literals, is_between(values, lo, hi, 1))
        if pair := small_pair(linear):
            return Relation(*pair[:2], is_between(pair[2], lo, hi, 2))
    return Within(linear, lo, hi)


class Among(Claim):
    """A variable has one of the allowed values."""

    def __init__(self, options: Literals, allowed: Mask) -> None:
        self.options, self.allowed = options, allowed
        self.shape = common_shape(options.shape, allowed.shape)[:-1]

    def post(self, pen: Pen, holds: bool) -> None:
        allowed = self.allowed == holds
        is_single = allowed.sum(axis=-1).max(initial=0) <= 1
        if pen.unless or is_single:
            pen.clause(any_of=_packed(self.options, allowed))
        if not is_single:
            barred = _packed(self.options, ~allowed)
            pen.deeper(barred.shape[-1]).clause(-barred)

    def truth(self, values: Assignment) -> Mask:
        return np.asarray(((values[self.options] > 0) & self.allowed).any(axis=-1))

    def key(self) -> Hashable:
        return "among", fingerprint(self.options, self.allowed)

    def _reified(self, ledger: Ledger) -> Literals:
        for holds in True, False:
            if (few := _packed(self.options, self.allowed == holds)).shape[-1] <= 1:
                return signed(ledger.any_of(few), holds)
        return super()._reified(ledger)


def _packed(literals: Literals, kept: Mask) -> Literals:
    """The kept literals of the last axis, in as few columns as will hold them."""
    order = np.argsort(~kept, kind="stable")[..., : int(kept.sum(axis=-1).max(initial=0))]
    if kept.ndim == 1:
        return literals.take(order, axis=-1)
    if kept.ndim == 2 and literals.shape[-2:-1] == (1,):  # one table serves every index
        is_kept = np.sort(kept)[:, ::-1][:, : order.shape[-1]]
        return np.where(is_kept, literals[..., 0, :].take(order, axis=-1), FALSE)
    every = np.where(kept, literals, FALSE)
    return np.take_along_axis(
        every, np.broadcast_to(order, (*every.shape[:-1], order.shape[-1])), -1
    )


class Relation(Claim):
    """Two variables have one of the allowed pairs of values."""

    weight = 2

    def __init__(self, first: Literals, second: Literals, allowed: Mask) -> None:
        self.first, self.second, self.allowed = first, second, allowed
        self.shape = np.broadcast_shapes(first.shape[:-1], second.shape[:-1], allowed.shape[:-2])

    def post(self, pen: Pen, holds: bool) -> None:
        """Each value needs one that suits it; or, if each bars only one, the two are kept apart."""
        allowed = self.allowed == holds
        one_way = pen.deeper(self.first.shape[-1])
        if (~allowed).sum(axis=-1).max(initial=0) <= 1:
            if (barred := _packed(self.second[..., None, :], ~allowed)).shape[-1]:
                one_way.clause(-self.first, -barred[..., 0])
            return
        one_way.clause(-self.first, any_of=_packed(self.second[..., None, :], allowed))
        suited = _packed(self.first[..., None, :], allowed.swapaxes(-1, -2))
        pen.deeper(self.second.shape[-1]).clause(-self.second, any_of=suited)

    def truth(self, values: Assignment) -> Mask:
        pairs = (values[self.first] > 0)[..., None] & (values[self.second] > 0)[..., None, :]
        return np.asarray((pairs & self.allowed).any(axis=(-2, -1)))

    def key(self) -> Hashable:
        return "relation", fingerprint(self.first, self.second, self.allowed)


def merged(one: Claim, other: Claim) -> Claim | None:
    """One relation for "either of these", if both relate the same two variables."""
    (first, holds), (second, also) = (
        (claim.claim, False) if type(claim) is Not else (claim, True) for claim in (one, other)
    )
    if type(first) is not Relation or type(second) is not Relation:
        return None
    for a, b, allowed in (
        (second.first, second.second, second.allowed),
        (second.second, second.first, second.allowed.swapaxes(-1, -2)),
    ):
        if np.array_equal(first.first, a) and np.array_equal(first.second, b):
            return Relation(a, b, (first.allowed == holds) | (allowed == also))
    return None


@functools.cache
def _signs(width: int, true: int) -> Ints:
    """For each way that so many of some literals can be true, the signs of a clause against it."""
    subsets = combinations(range(width), true)
    return np.array([[1 - 2 * (n in each) for n in range(width)] for each in subsets], np.int32)


class Within(Claim):
    """A sum lies within bounds."""

    weight = 3

    def __init__(self, linear: Linear, lo: Bound | None, hi: Bound | None) -> None:
        self.linear, self.lo, self.hi = linear, lo, hi
        self.shape = linear.shape
        for bound in lo, hi:
            if isinstance(bound, np.ndarray) and bound.shape != self.shape:
                self.shape = common_shape(self.shape, bound.shape)

    def post(self, pen: Pen, holds: bool) -> None:
        lo, hi = self.lo, self.hi
        if not holds and lo is not None and hi is not None:
            self._post_outside(pen, lo, hi)
            return
        if not holds:
            lo, hi = (None if hi is None else hi + 1), (None if lo is None else lo - 1)
        counted = self.linear.counted()
        constant = self.linear.constant if counted is None else counted[1]
        if pen.unless or counted is None or type(constant) is not int or constant:
            pen = pen.telling(lo=0 if lo is None else lo, hi=UNBOUNDED if hi is None else hi)
            lo, hi = (None if bound is None else bound - constant for bound in (lo, hi))
        if counted is None:
            least, most = -UNBOUNDED if lo is None else lo, UNBOUNDED if hi is None else hi
            pen.sum(least, most, *self.linear.flattened())
        else:
            pen.between(0 if lo is None else lo, UNBOUNDED if hi is None else hi, counted[0])

    def _post_outside(self, pen: Pen, lo: Bound, hi: Bound) -> None:
        pen = pen.telling(lo=lo, hi=hi)
        literals, constant = self.linear.counted() or (None, 0)
        if literals is not None and lo is hi and isinstance(barred := lo - constant, int):
            width = literals.shape[-1]
            if not 0 <= barred <= width:
                return
            if math.comb(width, barred) <= MOST_SUBSETS:
                signs = _signs(width, barred)
                pen.deeper(len(signs)).clause(any_of=literals[..., None, :] * signs)
                return
        is_low = Within(self.linear, None, lo - 1).literals(pen.ledger)
        Within(self.linear, hi + 1, None).post(pen.excused(is_low), True)

    def truth(self, values: Assignment) -> Mask:
        return is_between(self.linear.value(values), self.lo, self.hi)

    def key(self) -> Hashable:
        bounds = [
            -UNBOUNDED if self.lo is None else self.lo,
            UNBOUNDED if self.hi is None else self.hi,
        ]
        arrays = [array for addends in self.linear.addends for array in addends]
        return "within", self.shape, fingerprint(self.linear.constant, *bounds, *arrays)

    def _reified(self, ledger: Ledger) -> Literals:
        counted = self.linear.counted()
        if counted and not any(getattr(each, "ndim", 0) for each in (self.lo, self.hi, counted[1])):
            literals, constant = counted
            width = literals.shape[-1]
            lo = 0 if self.lo is None else max(self.lo - constant, 0)
            hi = width if self.hi is None else min(self.hi - constant, width)
            # Some, none, all and not all need no counting.
            simple = {(1, width): (1, 1), (0, 0): (1, -1), (width, width): (-1, -1)}
            if signs := ({(0, width - 1): (-1, 1)} | simple).get((int(lo), int(hi))):
                each = np.broadcast_to(signs[0] * literals, (*self.shape, width))
                return signed(ledger.any_of(each), signs[1] > 0)
        return super()._reified(ledger)
