"""Sums over cells that lie in houses, and so know which of their numbers differ."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Mapping
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from satpuzzle.core import Ints, Mask, cell_name
from satpuzzle.model.claims import Plain
from satpuzzle.model.constraints import Special
from satpuzzle.model.expressions import Bools, Integers
from satpuzzle.model.ledger import misuse
from satpuzzle.model.leftovers import leftovers
from satpuzzle.model.linear import Choice, Linear
from satpuzzle.model.model import Model
from satpuzzle.model.operands import constants, magnitude
from satpuzzle.model.patterns import table
from satpuzzle.model.pen import Pen, Sentence
from satpuzzle.model.rule import Rule
from satpuzzle.rows import balance, combination
from satpuzzle.rows.literals import FALSE
from satpuzzle.rows.writer import UNBOUNDED

MOST_LISTED = 4  # sets, in a sentence

Sets: TypeAlias = Callable[[int], Iterable[Iterable[int]]]


class _Areas(NamedTuple):
    apart: Mask  # cells x houses
    weights: Ints  # areas x cells
    houses: Ints  # by area, how many whole houses it is
    names: list[str]
    full: Mask  # houses x cells, for those that hold every value
    full_names: list[str]


class HouseSums:
    """Weighted sums of an array of integers, some sets of which are known to differ.

    `houses` maps the name of each sort of house to houses x cells, numbered in reading order. Your
    rules must say that the numbers of each differ. Weights have a last axis for all the cells.
    """

    def __init__(self, numbers: Integers, houses: Mapping[str, Ints]) -> None:
        self.numbers, self._houses = numbers, houses
        self._known: list[tuple[Ints, Ints]] = []
        self._cages: list[tuple[Mask, Sets, Ints]] = []

    def equal(self, weights: Any, totals: Any) -> Bools:
        """Whether each weighted sum is its total. It takes the houses for granted."""
        return self._equal(*self._checked(weights, totals), self._areas.apart)

    def know(self, weights: Any, totals: Any, *, distinct: bool = False) -> None:
        """Note, for `imply`, sums that your clues demand; if `distinct`, of cells that differ."""
        weights, totals = self._checked(weights, totals)
        weights, totals = weights.reshape(-1, self.numbers.size), totals.ravel()
        self._known.append((weights, totals))
        if distinct and len(values := self.numbers.choice.values) <= combination.MOST_DIGITS:
            cases = totals * (self.numbers.size + 1) + weights.sum(axis=1)
            self.know_sets(weights, _sets_of(tuple(values.tolist()), self.numbers.size + 1), cases)

    def know_sets(self, cages: Any, sets: Sets, given: Any) -> None:
        """Note that the cells of each cage hold, once each, one of the `sets` for its clue."""
        cages, given = self._checked(cages, given)
        if cages.ndim != 2 or (cages >> 1).any():
            raise misuse(self.numbers.ledger, "cages are cages x cells, with 1 for a member")
        self._cages.append((cages > 0, sets, given))

    def imply(self, model: Model) -> None:
        """Post what follows from the houses and from what is known, such as innies and outies.

        That adds no rule, and is left out wherever a clue may be switched off.
        """
        if model.ledger.is_blaming or model.ledger.showings is not None:
            return
        for cages, sets, given in self._cages:
            self._link(model, cages, sets, given)
        if not self._known:
            return
        areas, whole = self._areas, self.numbers.choice.values.sum()
        known, totals = map(np.concatenate, zip(*self._known, strict=True))
        left, rest, area = leftovers(areas.weights, areas.houses * whole, known, totals)

        def sentence(n: int) -> str:
            found = f"{self._written(left[n])} = {rest[n]}"
            return f"the total of {areas.names[area[n]]}, less the sums given there, shows {found}"

        if len(left):
            apart = np.concatenate([areas.apart, *(each[0].T for each in self._cages)], axis=1)
            model.rule("house sum", sentence).holds(self._equal(left, rest, apart))

    def _link(self, model: Model, cages: Mask, sets: Sets, given: Ints) -> None:
        """Tell the houses which values each cage must hold, and the cage which they leave it."""
        (literals, values), houses = self.numbers.choice, self._areas.full
        options = np.full((self.numbers.size + 1, len(values)), FALSE, np.int32)
        options[:-1] = literals.reshape(-1, len(values))
        members = _listed(cages)

        def named(cage: int) -> str:
            return " ".join(self._name(cell) for cell in members[cage].tolist() if cell >= 0)

        own = options[members].swapaxes(1, 2)  # cages x values x cells
        held = model.ledger.define(own.shape[:2], lambda v: np.asarray((v[own] > 0).any(axis=-1)))
        model.ledger.between(1, 1, np.concatenate([-held[..., None], own], axis=-1))
        flags = Integers(model.ledger, Linear.of(Choice(np.stack([-held, held], -1), np.arange(2))))
        fitting = _implied(model, "implied set", lambda n: _holding(named(n), sets(int(given[n]))))
        fitting.holds(
            table(flags, _as_flags(sets, tuple(values.tolist())), given=given, remember=True)
        )
        cage, house = np.nonzero((houses[:, members] & (members >= 0)).sum(axis=-1).T > 1)
        if not len(cage):
            return
        rest, beyond = _listed(houses[house] & ~cages[cage]), _listed(cages[cage] & ~houses[house])
        # A value is in the rest of a house, unless the cage has it and not beyond the house.
        outside = np.where(beyond[..., None] < 0, FALSE, -options[beyond])
        counted = np.concatenate([held[cage, None], options[rest], outside], axis=1).swapaxes(1, 2)

        def sentence(n: int, value: int) -> str:
            name = self._areas.full_names[house[n]]
            return f"{name} holds one {values[value]}, among {named(cage[n])} or elsewhere"

        wanted = 1 + (beyond >= 0).sum(axis=1, keepdims=True)
        _implied(model, "implied place", sentence).exactly(
            wanted, Bools(model.ledger, Plain(counted))
        )

    def _name(self, cell: int) -> str:
        return cell_name(divmod(cell, self.numbers.shape[-1]))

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
            terms += ["+-"[int(weights[cell] < 0)], self._name(cell)] * abs(int(weights[cell]))
        return " ".join(terms).removeprefix("+ ") or "0"


@functools.lru_cache(32)
def _areas_of(houses: tuple[tuple[str, int, bytes], ...], size: int, values: int) -> _Areas:
    """Each run of whole houses of one sort, and each two."""
    every, weights, names = [np.zeros((0, size), np.int64)], [], []
    for name, width, listing in houses:
        cells = np.frombuffer(listing, np.int64).reshape(-1, width)
        every.append(members := np.zeros((len(cells), size), np.int64))
        np.put_along_axis(members, cells, 1, axis=1)
        ends = [*combinations(range(len(cells) + 1), 2)] if width == values else []
        areas = [range(*pair) for pair in ends] + [(a, b - 1) for a, b in ends if b - a > 2]
        for area in sorted(areas, key=len):
            weights.append(members[list(area)].sum(axis=0))
            last = f" {'to' if len(area) > 2 else 'and'} {area[-1] + 1}" * (len(area) > 1)
            ending = ("es" if name.endswith("x") else "s") * (len(area) > 1)
            names.append(f"{name}{ending} {area[0] + 1}{last}")
    apart, sums = np.concatenate(every).T > 0, np.array(weights, np.int64).reshape(-1, size)
    counts = sums.sum(axis=1) // values
    full_names = [name for name, count in zip(names, counts, strict=True) if count == 1]
    return _Areas(apart.copy(), sums, counts, names, sums[counts == 1] > 0, full_names)


def _implied(model: Model, name: str, sentence: Sentence) -> Rule:
    """A player can use these, but with no board they only stand for the rules behind them."""
    return model.rule(name, sentence, implied=model.board is None)


def _listed(members: Mask) -> Ints:
    """Sets x cells: the cells of each, padded with -1."""
    sets, cells = members.nonzero()
    places = np.arange(len(sets)) - sets.searchsorted(sets)
    listed = np.full((len(members), places.max(initial=-1) + 1), -1)
    listed[sets, places] = cells
    return listed


def _holding(cells: str, sets: Iterable[Iterable[int]]) -> str:
    listed = [f"({' '.join(map(str, each))})" for each in sets]
    choice = " or ".join(listed) if 0 < len(listed) <= MOST_LISTED else f"one of {len(listed)} sets"
    return f"{cells} can hold only {choice}"


@functools.lru_cache(16)
def _sets_of(values: tuple[int, ...], period: int) -> Sets:
    """The sets for a clue that is a total times the period, plus a size."""

    def sets(case: int) -> Iterable[Iterable[int]]:
        total, size = divmod(case, period)
        return (each for each in combinations(values, size) if sum(each) == total)

    return sets


@functools.lru_cache(32)
def _as_flags(sets: Sets, values: tuple[int, ...]) -> Callable[[int], list[list[int]]]:
    return lambda case: [[int(n in each) for n in values] for each in map(set, sets(case))]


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
