"""Posting rows for each index of an array of constraints."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Mapping
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from satpuzzle.core import Ints, Mask
from satpuzzle.model.ledger import Ledger
from satpuzzle.rows import sums
from satpuzzle.rows.literals import TRUE, Literals
from satpuzzle.rows.table import COUNT
from satpuzzle.rows.writer import UNBOUNDED, Block, Bound, Term, side_by_side

Sentence: TypeAlias = str | Callable[..., str]

MOST_SUBSETS = 20  # for a count under a premise, before it is posted as a sum

_LEAST, _MOST = np.array(-1), np.array(UNBOUNDED)


# How much a hint says of a rule: all that it does; not what it merely rules out; or nothing.
VOICES = SPOKEN, ROUTINE, SILENT = ("spoken", "routine", "silent")


@functools.cache
def _subsets(width: int, size: int) -> Ints:
    return np.array(list(combinations(range(width), size)), int)


class Heading(NamedTuple):
    """What rows are posted under."""

    name: str
    sentence: Sentence
    is_clue: bool
    voice: str = SPOKEN
    implied: bool | str = False  # hints do without it, or else cite the rule of this name


class Pen(NamedTuple):
    """It posts at each index of `shape` that `where` allows, and labels the rows with itself.

    A row need not hold at an index where one of `unless` is true. With no heading, it is a
    definition.
    """

    # Pens are copied by the places of these fields, which is quicker than `_replace`.
    ledger: Ledger
    heading: Heading | None
    shape: tuple[int, ...]
    where: Mask | None = None  # over the leading axes
    unless: tuple[Literals, ...] = ()
    inner: int = 0  # how many of the last axes the rule's author did not write
    facts: Mapping[str, Any] | None = None  # for the sentence: by name, a value for each index
    places: Ints | None = None  # for each index of the first axis, the one that its sentence has

    def deeper(self, *sizes: int) -> Pen:
        """With more axes, all of whose constraints must hold."""
        if not (self.facts or self.unless):
            return Pen(
                *self[:2], self.shape + sizes, self.where, (), self.inner + len(sizes), *self[6:]
            )
        more = (..., *[None] * len(sizes))
        facts = self.facts and {name: np.asarray(fact)[more] for name, fact in self.facts.items()}
        unless, inner = tuple(each[more] for each in self.unless), self.inner + len(sizes)
        return Pen(*self[:2], (*self.shape, *sizes), self.where, unless, inner, facts, self.places)

    def excused(self, *literals: Literals) -> Pen:
        return Pen(*self[:4], self.unless + literals, *self[5:])

    def telling(self, **facts: Any) -> Pen:
        return Pen(*self[:6], {**facts, **(self.facts or {})}, self.places)

    def reworded(self, sentence: Sentence, *, is_clue: bool = True) -> Pen:
        """For rows that a player is told of apart. With no board, a rule is blamed as a whole."""
        if not self.heading:
            return self
        heading, own = self.heading._replace(sentence=sentence), self.heading.sentence
        if self.ledger.has_board:
            return self._replace(heading=heading._replace(is_clue=is_clue and heading.is_clue))
        is_fixed = isinstance(own, str) and "{" not in own.replace("{{", "")
        return self if is_fixed else self._replace(heading=heading)

    def voiced(self, voice: str) -> Pen:
        """For rows of which a hint need say no more than this."""
        if not self.heading or VOICES.index(voice) <= VOICES.index(self.heading.voice):
            return self
        return self._replace(heading=self.heading._replace(voice=voice))

    def aside(self, sentence: Sentence | None, places: Ints, **facts: Any) -> Pen:
        """A label for rows at these indices. On a board, a sentence of their own is no clue."""
        heading = self.reworded(sentence, is_clue=False).heading if sentence else self.heading
        return Pen(self.ledger, heading, places.shape[:1], facts=facts, places=places)

    def only(self, kept: Mask) -> Pen:
        """A label for some of its rows."""
        facts = {name: self.chosen(fact)[kept] for name, fact in (self.facts or {}).items()}
        return self.aside(None, self.indices()[kept, : len(self.shape) - self.inner], **facts)

    def chosen(self, array: Any, trailing: int = 0) -> Ints:
        """An array's entry for each row, on one axis, before so many axes of its own."""
        own = np.shape(array)[np.ndim(array) - trailing :]
        if np.shape(array) != self.shape + own:
            array = np.broadcast_to(array, self.shape + own)
        picked: Ints = np.asarray(array) if self.where is None else np.asarray(array)[self.where]
        return picked.reshape(math.prod(picked.shape[: picked.ndim - trailing]), *own)

    def premises(self) -> Term:
        """For each row, a literal that is true when it must hold."""
        if not self.unless:
            return TRUE
        return -self.ledger.any_of(self.chosen(side_by_side(self.unless), 1))

    def premise(self) -> int:
        """A literal that is true when any row must hold."""
        if not (self.shape or self.unless or self.where is not None):
            return TRUE
        premises = self.premises() if self.unless else self.chosen(TRUE)
        return int(self.ledger.any_of(np.asarray(premises)))

    def add(self, block: Block) -> None:
        self.ledger.add(block, self.heading and self)

    def clause(self, *terms: Term, any_of: Literals | None = None) -> None:
        self._count(1, UNBOUNDED, side_by_side(self.unless + terms, any_of, self.shape))

    def between(self, lo: Bound, hi: Bound, literals: Literals) -> None:
        """From `lo` to `hi` of the literals on the last axis are true."""
        if not self.unless:
            self._count(lo, hi, literals)
            return
        width = literals.shape[-1]
        if isinstance(lo, int) and isinstance(hi, int):
            limits = [(-literals, max(hi + 1, 0)), (literals, max(width - lo + 1, 0))]
            limits = [(signed, size) for signed, size in limits if size <= width]
            if sum(math.comb(width, size) for _, size in limits) <= MOST_SUBSETS:
                for signed, size in limits:
                    subsets = _subsets(width, size)
                    self.deeper(len(subsets)).clause(any_of=signed.take(subsets, axis=-1))
                return
        both = np.stack([-literals, literals], axis=-1).reshape(*literals.shape[:-1], 2 * width)
        self.sum(lo, hi, both, np.tile([0, 1], width), [2] * width)

    def sum(self, lo: Bound, hi: Bound, literals: Literals, values: Ints, sizes: list[int]) -> None:
        """The values of the true literals, which are choices of these sizes, are within bounds."""
        terms = self.chosen(literals, 1), self.chosen(values, 1), sizes
        self.add(sums.rows(*terms, self.chosen(lo), self.chosen(hi), self.premises()))

    def indices(self) -> Ints:
        """Each row's index."""
        posted = np.full(self.shape, self.where is None)
        if self.where is not None:
            posted[self.where] = True
        return np.argwhere(posted)

    def _count(self, lo: Bound, hi: Bound, literals: Literals) -> None:
        width = literals.shape[-1]
        if literals.shape[:-1] != self.shape:
            literals = np.broadcast_to(literals, (*self.shape, width))
        flat = self._picked(literals)
        low = self._bound(lo)
        high = low if hi is lo else self._bound(hi)
        rows = len(flat) // width if width else len(self.indices())
        self.ledger.add(Block(COUNT, rows, flat, width, low, high), self.heading and self)

    def _picked(self, array: Ints) -> Ints:
        """What `where` allows of an array, in one new line."""
        if self.where is None or not array.size:
            return array.flatten()
        return array.reshape(self.where.size, -1).compress(self.where.ravel(), 0).ravel()

    def _bound(self, bound: Bound) -> Bound:
        """A bound for each row, held within what 32 bits can count."""
        if not isinstance(bound, np.ndarray):
            return int(bound if -1 <= bound <= UNBOUNDED else -1 if bound < 0 else UNBOUNDED)
        spread = bound if bound.shape == self.shape else np.broadcast_to(bound, self.shape)
        held: Ints = np.maximum(np.minimum(self._picked(spread), _MOST), _LEAST)
        return held
