"""Sums over cells that lie in houses, and so know which of their numbers differ."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from satpuzzle.core import Ints, Mask, cell_name
from satpuzzle.model.claims import Plain
from satpuzzle.model.constraints import Special, distinct
from satpuzzle.model.expressions import Bools, Integers, as_integers
from satpuzzle.model.ledger import misuse
from satpuzzle.model.model import Model
from satpuzzle.model.operands import as_lines, constants, magnitude
from satpuzzle.model.pen import Pen
from satpuzzle.rows import balance, combination
from satpuzzle.rows.writer import UNBOUNDED, with_premise

MOST_LEFT = 8  # cells in an implied sum; longer ones rule out too little to pay for their upkeep


class _Areas(NamedTuple):
    apart: Mask  # cells x houses
    weights: Any  # areas x cells, as floats, which multiply soonest
    houses: Ints  # by area, how many whole houses it is
    names: list[str]


class HouseSums:
    """Weighted sums of an array of integers, some sets of which are known to differ.

    `houses` maps the name of each sort of house to houses x cells, numbered in reading order. Your
    rules must say that the numbers of each differ. Weights have a last axis for all the cells.
    """

    def __init__(self, numbers: Integers, houses: Mapping[str, Ints]) -> None:
        self.numbers, self._houses = numbers, houses
        self._known: list[tuple[Ints, Ints]] = []
        self._cages: list[Mask] = []

    def equal(self, weights: Any, totals: Any) -> Bools:
        """Whether each weighted sum is its total. It rules out more than `==` would."""
        return self._equal(*self._checked(weights, totals), self._areas.apart)

    def know(self, weights: Any, totals: Any, *, distinct: bool = False) -> None:
        """Note, for `imply`, sums that your clues demand, or (with None) only that cells differ."""
        weights, wanted = self._checked(weights, 0 if totals is None else totals)
        weights = weights.reshape(-1, self.numbers.size)
        self._cages += [weights.T != 0] * distinct
        self._known += [(weights, wanted.ravel())] * (totals is not None)

    def imply(self, model: Model) -> None:
        """Post what is left of whole houses once known sums are taken away: innies and outies.

        They add no rule, and are left out wherever a clue may be switched off.
        """
        if not self._known or model.ledger.is_blaming or model.ledger.showings is not None:
            return
        areas, values = self._areas, self.numbers.choice.values
        known, totals = map(np.concatenate, zip(*self._known, strict=True))
        parts = known.astype(np.float32)
        inside, sizes = areas.weights @ parts.T, abs(parts).sum(axis=1)
        taken = np.concatenate([2 * inside > sizes, inside == sizes]).astype(np.float32)
        left = (np.tile(areas.weights, (2, 1)) - taken @ parts).astype(np.int64)
        rest = np.tile(areas.houses, 2) * values.sum() - taken.astype(np.int64) @ totals
        is_short = (abs(left).sum(axis=1) <= MOST_LEFT) & taken.any(axis=1)
        first = {left[at].tobytes(): at for at in np.flatnonzero(is_short)[::-1].tolist()}
        kept = [at for at in first.values() if rest[at] or left[at].any()][::-1]
        left, rest = left[kept], rest[kept]

        def sentence(number: int) -> str:
            area = areas.names[kept[number] % len(areas.names)]
            return f"by the sums in {area}, {self._written(left[number])} = {rest[number]}"

        apart = np.concatenate([areas.apart, *self._cages], axis=1)
        model.rule("implied sum", sentence).holds(self._equal(left, rest, apart))

    @functools.cached_property
    def _areas(self) -> _Areas:
        listed = ((name, np.asarray(each, np.int64)) for name, each in self._houses.items())
        houses = tuple((name, each.shape[1], each.tobytes()) for name, each in listed)
        return _areas_of(houses, self.numbers.size, len(self.numbers.choice.values))

    def _checked(self, weights: Any, totals: Any) -> tuple[Ints, Ints]:
        ledger = self.numbers.ledger
        weights, totals = constants(weights, ledger), constants(totals, ledger)
        if weights.shape[-1:] != (self.numbers.size,) or totals.shape not in (
            (),
            weights.shape[:-1],
        ):
            shapes = f"... x {self.numbers.size}, and totals one number for each sum"
            raise misuse(ledger, f"weights must have the shape {shapes}")
        return weights, totals if totals.ndim else np.full(weights.shape[:-1], totals)

    def _equal(self, weights: Ints, totals: Ints, apart: Mask) -> Bools:
        claim, values = _Balance(self.numbers, weights, totals, apart), self.numbers.choice.values
        is_run = values[-1] - values[0] == len(values) - 1 < balance.MOST_DIGITS
        extent = magnitude(weights) * magnitude(values) * self.numbers.size + magnitude(totals)
        if self.numbers.ledger and is_run and 2 * extent < UNBOUNDED:
            return Bools(self.numbers.ledger, claim)
        return claim.meaning()

    def _written(self, weights: Ints) -> str:
        terms = []
        for cell in sorted(np.flatnonzero(weights).tolist(), key=lambda cell: weights[cell] < 0):
            name = cell_name(divmod(cell, self.numbers.shape[-1]))
            terms += ["+-"[int(weights[cell] < 0)], name] * abs(int(weights[cell]))
        return " ".join(terms).removeprefix("+ ") or "0"


@functools.lru_cache(32)
def _areas_of(houses: tuple[tuple[str, int, bytes], ...], size: int, values: int) -> _Areas:
    """Each run of whole houses of one sort, and each two."""
    every, weights, counts, names = [np.zeros((0, size), np.float32)], [], [], []
    for name, width, listing in houses:
        cells = np.frombuffer(listing, np.int64).reshape(-1, width)
        every.append(members := np.zeros((len(cells), size), np.float32))
        np.put_along_axis(members, cells, 1, axis=1)
        ends = [*combinations(range(len(cells) + 1), 2)] if width == values else []
        areas = [range(*pair) for pair in ends] + [(a, b - 1) for a, b in ends if b - a > 2]
        for area in sorted(areas, key=len):
            weights.append(members[list(area)].sum(axis=0))
            counts.append(len(area))
            last = f" {'to' if len(area) > 2 else 'and'} {area[-1] + 1}" * (len(area) > 1)
            names.append(f"{name} {area[0] + 1}{last}")
    apart = np.ascontiguousarray(np.concatenate(every).T > 0)
    return _Areas(
        apart, np.array(weights, np.float32).reshape(-1, size), np.array(counts, np.int64), names
    )


class _Balance(Special):
    def __init__(self, numbers: Integers, weights: Ints, totals: Ints, apart: Mask) -> None:
        self.numbers, self.weights, self.totals, self.apart = numbers, weights, totals, apart
        self.shape = totals.shape

    def meaning(self) -> Bools:
        return (self.numbers.reshape(-1) * self.weights).sum(axis=-1) == self.totals

    def require(self, pen: Pen) -> None:
        literals, values = self.numbers.choice
        options = np.array(literals.reshape(-1, len(values)), np.int32, order="C")
        weights, totals = (
            np.array(each, np.int64, order="C")
            for each in (pen.chosen(self.weights, 1), pen.chosen(self.totals))
        )
        premises = np.full(len(totals), pen.premises(), np.int32)
        apart = np.ascontiguousarray(self.apart)
        pen.add(balance.rows(options, int(values[0]), weights, totals, apart, premises))


def one_set(numbers: Any, sets: Iterable[Iterable[int]]) -> Bools:
    """The last axis holds the values of one of these sets, once each and in any order."""
    numbers = as_integers(as_lines(numbers), None)
    if not numbers.ndim:
        raise misuse(numbers.ledger, "one_set takes an array or a list")
    values = numbers.choice.values.tolist()
    fitting = (set(each) for each in sets)
    fitting = (each for each in fitting if len(each) == numbers.shape[-1] and each <= {*values})
    masks = sorted({sum(1 << values.index(value) for value in each) for each in fitting})
    claim = _OneSet(numbers, masks)
    has_rows = numbers.ledger and masks and numbers.size and len(values) <= combination.MOST_DIGITS
    return Bools(numbers.ledger, claim) if has_rows else claim.meaning()


class _OneSet(Special):
    def __init__(self, numbers: Integers, masks: list[int]) -> None:
        self.numbers, self.masks, self.shape = numbers, masks, numbers.shape[:-1]

    def meaning(self) -> Bools:
        literals, values = self.numbers.choice
        has = np.array([[mask >> n & 1 for n in range(len(values))] for mask in self.masks], bool)
        is_used = Bools(self.numbers.ledger, Plain(literals)).any(axis=-2)[..., None, :]
        is_set = (is_used == has.reshape(-1, len(values))).all(axis=-1)
        return distinct(self.numbers) & is_set.any(axis=-1)

    def require(self, pen: Pen) -> None:
        options = pen.chosen(self.numbers.choice.literals, 2)
        count, width = len(options), options.shape[1] * options.shape[2]
        literals = with_premise(options.reshape(count, width), pen.premises()).ravel()
        sizes, begin, end = (np.full(count, n) for n in (width + 1, 0, len(self.masks)))
        pen.add(combination.rows(literals, sizes, np.array(self.masks, np.int32), begin, end))
