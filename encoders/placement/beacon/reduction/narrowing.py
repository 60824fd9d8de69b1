"""Rewriting a formula so that no clause has more than three literals, and no model is added."""

from collections.abc import Sequence
from typing import NamedTuple

from encoders.placement._formula import Clause


class Check(NamedTuple):
    """Up to three literals, of which one must be true and, with `nae`, one false."""

    literals: Clause
    nae: bool = False


class Narrowing:
    """Each new variable is defined as the OR of two literals, so it has just one possible value."""

    def __init__(self, variables: int) -> None:
        self.variables = variables
        self.checks: list[Check] = []

    def add(self, clause: Clause, nae: bool) -> None:
        if len(clause) > 3 and nae:
            # If the first is false another must be true, and if it is true another must be false.
            first, *others = clause
            clause = first, self._any_of(others), -self._any_of([-x for x in others])
        elif len(clause) > 3:
            clause = self._any_of(clause[:-2]), *clause[-2:]
        self.checks.append(Check(clause, nae))

    def _any_of(self, literals: Sequence[int]) -> int:
        so_far = literals[0]
        for literal in literals[1:]:
            either = self.variables = self.variables + 1
            definition = (-so_far, either), (-literal, either), (so_far, literal, -either)
            self.checks += map(Check, definition)
            so_far = either
        return so_far
