"""A formula in conjunctive normal form, as DIMACS numbers it."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple, Self

from satpuzzle.core import PuzzleError


class _Pair(NamedTuple):
    clauses: list[list[int]]
    variables: int


class Formula(_Pair):
    """Clauses over the variables 1 to `variables`. A negative literal is a negated variable.

    Solutions differ when they do on the variables in `shown`; on any, if that is None. It unpacks
    as the pair `clauses, variables`.
    """

    kind = "formula"
    shown: tuple[int, ...] | None = None

    def __new__(
        cls, clauses: list[list[int]], variables: int, shown: Iterable[int] | None = None
    ) -> Self:
        formula = super().__new__(cls, clauses, variables)
        if shown is not None:
            formula.shown = tuple(sorted(set(shown)))
        return formula

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**{**self._asdict(), "shown": self.shown, **changes})

    def __eq__(self, other: object) -> bool:
        is_alike = not isinstance(other, Formula) or _narrowing(self) == _narrowing(other)
        return is_alike and super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        equal = self.__eq__(other)
        return equal if equal is NotImplemented else not equal

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        pair = super().__repr__()
        return pair if self.shown is None else f"{pair[:-1]}, shown={self.shown})"


def checked(given: Formula | Iterable[Iterable[int]]) -> Formula:
    """A formula, or bare clauses, with plain integers that are all in range."""
    is_formula = isinstance(given, Formula)
    listed: Any = given.clauses if isinstance(given, Formula) else given
    try:
        clauses = [list(map(operator.index, clause)) for clause in listed]
        used = set(map(abs, chain.from_iterable(clauses)))
        whole = given if isinstance(given, Formula) else Formula(clauses, max(used, default=0))
        variables = operator.index(whole.variables)
        shown = whole.shown and tuple(map(operator.index, whole.shown))
    except TypeError:
        wanted = "whole numbers" if is_formula else "a board, or clauses like [[1, -2], [2, 3]]"
        raise PuzzleError(f"expected {wanted}, not {given!r:.60}") from None
    if 0 in used:
        raise PuzzleError("0 is not a literal: variables start at 1")
    if variables < 0:
        raise PuzzleError(f"a formula has 0 or more variables, not {variables}")
    for variable in chain(used, shown or ()):
        if not 0 < variable <= variables:
            raise PuzzleError(f"the formula has the variables 1 to {variables}, but not {variable}")
    return Formula(clauses, variables, shown)


def _narrowing(formula: Formula) -> tuple[int, ...] | None:
    """To show every variable is to have no projection."""
    return None if len(formula.shown or ()) == formula.variables else formula.shown
