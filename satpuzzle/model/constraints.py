"""Constraints over whole lines of unknowns. Each gives `Bools`, and can be nested as any other."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from satpuzzle.core import Ints, Mask
from satpuzzle.model.arraylike import Expression, last_axis
from satpuzzle.model.claims import Claim, Plain
from satpuzzle.model.comparisons import Relation
from satpuzzle.model.expressions import Bools, Integers, as_bools, as_integers, is_boolean
from satpuzzle.model.ledger import Ledger, misuse
from satpuzzle.model.operands import Axis, as_lines, common, constants, members
from satpuzzle.model.pen import Pen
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
        by_value = pen.deeper(len(values)).telling(value=values)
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


def table(numbers: Any, allowed: Iterable[Sequence[int]]) -> Bools:
    """The last axis, or a list of arrays, has one of the allowed tuples of values."""
    if isinstance(numbers, list | tuple):
        numbers = np.stack(np.broadcast_arrays(*(as_integers(n, None) for n in numbers)), axis=-1)
    numbers = as_integers(numbers, None)
    width, tuples = numbers.shape[-1] if numbers.ndim else -1, [*map(tuple, allowed)]
    if width < 0 or any(len(each) != width for each in tuples):
        raise misuse(numbers.ledger, "each tuple of a table has a value for each of its unknowns")
    rows = constants(tuples, numbers.ledger).reshape(len(tuples), width)
    literals, values = numbers.choice
    matches = rows[..., None] == values  # tuples x unknowns x values
    matches = np.unique(matches[matches.any(axis=-1).all(axis=-1)], axis=0)
    if width == 2 and numbers.ledger:
        pairs = (matches[:, 0, :, None] & matches[:, 1, None]).any(axis=0)
        return Bools(numbers.ledger, Relation(literals[..., 0, :], literals[..., 1, :], pairs))
    claim = _Table(Bools(numbers.ledger, Plain(literals)), matches)
    return Bools(numbers.ledger, claim) if numbers.ledger else claim.meaning()


class _Table(Special):
    def __init__(self, options: Bools, matches: Mask) -> None:
        self.options, self.matches, self.shape = options, matches, options.shape[:-2]

    def _is_tuple(self) -> Bools:
        columns = np.arange(self.matches.shape[1])
        return self.options[..., columns, self.matches.argmax(axis=-1)].all(axis=-1)

    def meaning(self) -> Bools:
        return self._is_tuple().any(axis=-1)

    def require(self, pen: Pen) -> None:
        """Each value needs a tuple that has it, which leaves no value that cannot be completed."""
        is_tuple = self._is_tuple().literals
        pen.clause(any_of=is_tuple)
        having = np.where(self.matches.transpose(1, 2, 0), is_tuple[..., None, None, :], FALSE)
        pen.deeper(*self.matches.shape[1:]).clause(-self.options.literals, any_of=having)


def automaton(
    symbols: Any,
    transitions: Mapping[tuple[Any, int], Any] | Iterable[tuple[Any, int, Any]],
    start: Hashable,
    accepting: Iterable[Hashable],
) -> Bools:
    """Read along the last axis, the symbols take a machine from `start` to an accepting state.

    `transitions` maps (state, symbol) to the next state, or lists (state, symbol, next state). The
    machine rejects where it has no move. Booleans are read as 0 and 1.
    """
    symbols = as_integers(as_lines(symbols), None)
    if isinstance(transitions, Mapping):
        transitions = [(*key, reached) for key, reached in transitions.items()]
    moves, number = list(dict.fromkeys(map(tuple, transitions))), {start: 1}
    if not symbols.ndim or len({move[:2] for move in moves}) < len(moves):
        raise misuse(
            symbols.ledger,
            "an automaton reads an array, with one move at most for each state and symbol",
        )
    for before, _, after in moves:
        for name in before, after:
            number.setdefault(name, len(number) + 1)
    values = symbols.choice.values
    following = np.zeros((len(number) + 1, len(values)), np.int64)  # state 0 has rejected
    for before, symbol, after in moves:
        following[number[before], values == constants(symbol, symbols.ledger)] = number[after]
    state = as_integers(np.ones(symbols.shape[:-1], np.int64), None)
    for at in range(symbols.shape[-1]):
        state = symbols[..., at]._apply(
            lambda read, now: following[now, values.searchsorted(read)], state
        )
    return state.isin([number[name] for name in accepting if name in number])


def pick(values: Any, index: Any) -> Any:
    """`values[index]` for an unknown index, where the values are a list or a plain array."""
    if not isinstance(values, Expression):
        ledger = getattr(index, "ledger", None)
        values = (as_bools if is_boolean(values) else as_integers)(values, ledger)
    return values[index]
