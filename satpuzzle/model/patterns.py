"""Lines of unknowns that match a pattern: one of some tuples, or a word that a machine accepts."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, TypeAlias

import numpy as np

from satpuzzle.core import Ints, Mask
from satpuzzle.core.arrays import offsets
from satpuzzle.model.claims import Plain
from satpuzzle.model.comparisons import Relation
from satpuzzle.model.constraints import Special
from satpuzzle.model.expressions import FALSE, Bools, Integers, as_integers
from satpuzzle.model.ledger import misuse
from satpuzzle.model.operands import as_lines, constants
from satpuzzle.model.pen import Pen
from satpuzzle.rows import machine, tuples
from satpuzzle.rows.literals import Literals
from satpuzzle.rows.writer import Block, with_premise

Tuples: TypeAlias = Iterable[Sequence[int]]


def post_cases(
    pen: Pen, kind: int, options: Literals, parameters_of: Callable[[int], Ints], cases: Any
) -> None:
    """Rows over ... x entries x values. Those of one case share their parameters."""
    listed, (entries, values) = pen.chosen(cases).tolist(), options.shape[-2:]
    number = {case: at for at, case in enumerate(dict.fromkeys(listed))}
    if not number:
        return
    parts = list(map(parameters_of, number))
    first, own = offsets(np.array([len(part) for part in parts])), [number[c] for c in listed]
    literals = with_premise(pen.chosen(options, 2).reshape(len(own), -1), pen.premises())
    scratch = (entries + 1) * max(map(len, parts)) // values + values
    columns = literals.ravel(), literals.shape[1], first[own], first[1:][own]
    pen.add(Block(kind, len(own), *columns, np.concatenate(parts), scratch))


def table(
    numbers: Any,
    allowed: Tuples | Callable[[int], Tuples],
    *,
    given: Any = 0,
    remember: bool = False,
) -> Bools:
    """The last axis, or a list of arrays, has one of the allowed tuples of values.

    Where the tuples depend on a clue, `allowed` is a function of that, and `given` holds the clue
    at each index. If it always gives the same, it is quicker to `remember` that between models.
    """
    if isinstance(numbers, list | tuple):
        numbers = np.stack(np.broadcast_arrays(*(as_integers(n, None) for n in numbers)), axis=-1)
    numbers = as_integers(numbers, None)
    if not numbers.ndim:
        raise misuse(numbers.ledger, _ONE_EACH)
    ledger, (literals, values) = numbers.ledger, numbers.choice
    if not callable(allowed):
        allowed = _Listed(tuple(map(tuple, allowed)))
        if any(len(each) != numbers.shape[-1] for each in allowed):
            raise misuse(ledger, _ONE_EACH)
        constants([entry for each in allowed for entry in each], ledger)
        if numbers.shape[-1] == 2 and ledger:
            matches = _matches(allowed, 2, tuple(values.tolist()), 0)
            pairs = matches[:, 0].T @ matches[:, 1]
            return Bools(ledger, Relation(literals[..., 0, :], literals[..., 1, :], pairs))
    elif not remember:
        allowed = partial(allowed)  # which no earlier call has been given
    cases = constants(given, ledger)
    if cases.shape not in ((), numbers.shape[:-1]):
        raise misuse(ledger, f"given= must have the shape {numbers.shape[:-1]}")
    claim = _Table(numbers, allowed, cases)
    return Bools(ledger, claim) if ledger and numbers.size else claim.meaning()


_ONE_EACH = "each tuple of a table has a value for each of its unknowns"


class _Listed(tuple[Sequence[int], ...]):
    """Tuples that are the same for every clue."""

    def __call__(self, case: int) -> Tuples:
        return self


@lru_cache(256)
def _matches(
    allowed: Callable[[int], Tuples], width: int, values: tuple[int, ...], case: int
) -> Mask:
    """Tuples x entries x values."""
    listed = list(dict.fromkeys(map(tuple, allowed(case))))
    if any(len(each) != width for each in listed):
        raise misuse(None, _ONE_EACH)
    matches: Mask = constants(listed, None).reshape(len(listed), width, 1) == values
    return matches[matches.any(axis=-1).all(axis=-1)]


@lru_cache(256)
def _parameters(*key: Any) -> Ints:
    return tuples.parameters(_matches(*key))


class _Table(Special):
    def __init__(self, numbers: Integers, allowed: Callable[[int], Tuples], cases: Ints) -> None:
        self.numbers, self.cases, self.shape = numbers, cases, numbers.shape[:-1]
        self.form = allowed, numbers.shape[-1], tuple(numbers.choice.values.tolist())

    def meaning(self) -> Bools:
        options = Bools(self.numbers.ledger, Plain(self.numbers.choice.literals))
        found = FALSE | np.zeros(self.shape, np.bool_)
        for case in np.unique(self.cases).tolist():
            places = _matches(*self.form, case).argmax(axis=-1)
            is_tuple = options[..., np.arange(places.shape[1]), places].all(axis=-1)
            found = found | (is_tuple.any(axis=-1) & (self.cases == case))
        return found

    def require(self, pen: Pen) -> None:
        options = self.numbers.choice.literals
        post_cases(pen, tuples.TUPLES, options, partial(_parameters, *self.form), self.cases)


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
        advice = "an automaton reads an array, with one move at most for each state and symbol"
        raise misuse(symbols.ledger, advice)
    for before, _, after in moves:
        for name in before, after:
            number.setdefault(name, len(number) + 1)
    values = symbols.choice.values
    following = np.zeros((len(number) + 1, len(values)), np.int64)  # state 0 has rejected
    read = constants(np.array([m[1] for m in moves]), symbols.ledger)
    move, value = np.nonzero(read[:, None] == values)
    steps = np.array([(number[m[0]], number[m[2]]) for m in moves], np.int64).reshape(-1, 2)
    following[steps[move, 0], value] = steps[move, 1]
    accepts = np.zeros(len(following), np.bool_)
    accepts[[number[name] for name in accepting if name in number]] = True
    claim = _Machine(symbols, following, accepts)
    return Bools(symbols.ledger, claim) if symbols.ledger and symbols.size else claim.meaning()


class _Machine(Special):
    def __init__(self, symbols: Integers, following: Ints, accepts: Mask) -> None:
        self.symbols, self.following, self.accepts = symbols, following, accepts
        self.shape = symbols.shape[:-1]

    def meaning(self) -> Bools:
        values, state = self.symbols.choice.values, as_integers(np.ones(self.shape, np.int64), None)
        for at in range(self.symbols.shape[-1]):
            state = self.symbols[..., at]._apply(
                lambda read, now: self.following[now, values.searchsorted(read)], state
            )
        return state.isin(np.flatnonzero(self.accepts))

    def require(self, pen: Pen) -> None:
        parameters = machine.parameters(self.following, self.accepts)
        post_cases(pen, machine.MACHINE, self.symbols.choice.literals, lambda _: parameters, 0)
