"""Arrays of statements that have not been given literals, and the logic that joins them.

A claim at the top of a rule is posted straight as rows. Only one that is nested gets helpers.
"""

from __future__ import annotations

import functools
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from satpuzzle.core import Mask
from satpuzzle.model.ledger import Ledger
from satpuzzle.model.pen import Pen
from satpuzzle.rows.literals import Assignment, Literals
from satpuzzle.rows.writer import side_by_side

Shape = tuple[int, ...]

WHOLE = 9  # the weight of a claim that can only be posted
WHOLE_ADVICE = (
    "connected, loop and the other rules on a graph cannot be negated, counted, compared or made "
    "alternatives: post each as it is, or under a premise, as in `p.implies(sp.connected(x))`"
)


class Claim:
    shape: Shape
    depth = 1  # of the claims within it
    weight = 1  # of several alternatives, the heaviest is posted and the others get literals
    _literals: Literals | None = None

    def post(self, pen: Pen, holds: bool) -> None:
        """Post that it is true, or that it is false."""
        raise NotImplementedError

    def truth(self, values: Assignment) -> Mask:
        raise NotImplementedError

    def key(self) -> Hashable:
        """What is equal for claims that say the same, so that they share their literals."""
        return self

    def literals(self, ledger: Ledger) -> Literals:
        """Literals that are true exactly where it is."""
        if self._literals is None:
            self._literals = self._reified(ledger)
        return self._literals

    def _reified(self, ledger: Ledger) -> Literals:
        key = self.key()
        if key not in ledger.shared:
            literals = ledger.define(self.shape, self.truth)
            for holds in True, False:
                self.post(
                    Pen(ledger, None, self.shape, unless=(signed(literals, not holds),)), holds
                )
            ledger.shared[key] = literals
        found: Literals = ledger.shared[key]
        return found


def signed(literals: Literals, holds: bool) -> Literals:
    return literals if holds else np.asarray(-literals)


def fingerprint(*arrays: Any) -> Hashable:
    return tuple((np.shape(each), np.asarray(each, np.int64).tobytes()) for each in arrays)


def common_shape(first: Shape, second: Shape) -> Shape:
    return first if first == second or not second else _broadcast_shapes(first, second)


_broadcast_shapes = functools.lru_cache(256)(np.broadcast_shapes)


class Plain(Claim):
    """Literals as they stand."""

    depth = weight = 0

    def __init__(self, literals: Literals) -> None:
        self._literals = self.array = literals
        self.shape = literals.shape

    def post(self, pen: Pen, holds: bool) -> None:
        pen.clause(signed(self.array, holds))

    def truth(self, values: Assignment) -> Mask:
        return np.asarray(values[self.array] > 0)


class Not(Claim):
    def __init__(self, claim: Claim) -> None:
        self.claim, self.shape = claim, claim.shape
        self.depth, self.weight = claim.depth, claim.weight

    def post(self, pen: Pen, holds: bool) -> None:
        self.claim.post(pen, not holds)

    def truth(self, values: Assignment) -> Mask:
        return ~self.claim.truth(values)

    def _reified(self, ledger: Ledger) -> Literals:
        return signed(self.claim.literals(ledger), False)


def denied(claim: Claim, unless: bool = False) -> Claim:
    """The opposite of a claim, `unless` told otherwise."""
    if unless:
        return claim
    if type(claim) is Plain:
        return Plain(signed(claim.array, False))
    return claim.claim if type(claim) is Not else Not(claim)


class Either(Claim):
    """At each index, one of the parts is true. "And" is the denial of this over denials."""

    def __init__(self, parts: Sequence[Claim]) -> None:
        self.parts: list[Claim] = []
        self.shape, self.depth, self.weight = (), 1, 1
        for part in parts:
            is_flat = type(part) is Either and part._literals is None
            self.parts += part.parts if is_flat and type(part) is Either else [part]
            self.shape = common_shape(part.shape, self.shape)
            self.depth = max(self.depth, part.depth + (not is_flat))
            self.weight = max(self.weight, part.weight)

    def post(self, pen: Pen, holds: bool) -> None:
        if not holds:
            for part in self.parts:
                part.post(pen, False)
            return
        lines = [part.inner for part in self.parts if type(part) is Some and not part.inner.weight]
        plain = [part for part in self.parts if not part.weight]
        if len(lines) > 1 and len(lines) + len(plain) == len(self.parts):
            # One clause with no helper, which a lazy cut needs.
            terms = (part.literals(pen.ledger) for part in plain)
            spread = [
                np.broadcast_to(x.literals(pen.ledger), self.shape + x.shape[-1:]) for x in lines
            ]
            pen.clause(*terms, any_of=np.concatenate(spread, axis=-1))
            return
        parts = sorted(self.parts, key=lambda part: part.weight)
        excuses = [part.literals(pen.ledger) for part in parts[:-1]]
        parts[-1].post(pen.excused(*excuses), True)

    def truth(self, values: Assignment) -> Mask:
        truths = (np.broadcast_to(part.truth(values), self.shape) for part in self.parts)
        return np.asarray(np.any([*truths], axis=0))

    def _reified(self, ledger: Ledger) -> Literals:
        return ledger.any_of(side_by_side(tuple(part.literals(ledger) for part in self.parts)))


class Some(Claim):
    """One claim along the last axis is true."""

    def __init__(self, inner: Claim) -> None:
        self.inner, self.shape = inner, inner.shape[:-1]
        self.depth, self.weight = inner.depth + 1, max(1, inner.weight)

    def post(self, pen: Pen, holds: bool) -> None:
        if holds:
            pen.clause(any_of=self.inner.literals(pen.ledger))
        else:
            self.inner.post(pen.deeper(self.inner.shape[-1]), False)

    def truth(self, values: Assignment) -> Mask:
        return np.asarray(self.inner.truth(values).any(axis=-1))

    def _reified(self, ledger: Ledger) -> Literals:
        return ledger.any_of(self.inner.literals(ledger))


class Differ(Claim):
    """Just one of two claims is true."""

    def __init__(self, first: Claim, second: Claim, ledger: Ledger) -> None:
        self.first, self.second = sorted([first, second], key=lambda part: part.weight)
        self.shape, self.depth = common_shape(first.shape, second.shape), self.second.depth + 1
        self._one = self.first.literals(ledger)
        self._ledger = ledger

    def post(self, pen: Pen, holds: bool) -> None:
        if self.second.weight and not pen.unless:
            self.second.post(pen.excused(self._one), holds)
            self.second.post(pen.excused(signed(self._one, False)), not holds)
        else:
            other = signed(self.second.literals(pen.ledger), holds)
            pen.between(1, 1, side_by_side((self._one, other)))

    def truth(self, values: Assignment) -> Mask:
        return np.asarray((values[self._one] > 0) != self.second.truth(values))

    def key(self) -> Hashable:
        return "differ", fingerprint(self._one, self.second.literals(self._ledger))
