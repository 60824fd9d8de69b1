"""Literals and assignments.

A literal is a signed variable number, as in DIMACS, so `-x` is "not x". Variable 1 is always true,
which lets arrays hold constants. An assignment is indexed by literal (negative ones count from the
end) and holds 1 for true, -1 for false and 0 for open.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from satpuzzle.core import Ints

TRUE = 1
FALSE = -1

Literals: TypeAlias = Ints
Assignment: TypeAlias = NDArray[np.int8]


def to_dimacs(literals: Any) -> Literals:
    """As outsiders number them, with no variable for the constant."""
    return np.asarray(literals - np.sign(literals))


def from_dimacs(literals: Any) -> Literals:
    return np.asarray(literals + np.sign(literals))


def blank_assignment(variables: int) -> Assignment:
    """An assignment in which only the constants are decided."""
    values = np.zeros(2 * variables + 1, np.int8)
    values[TRUE] = 1
    values[FALSE] = -1
    return values


def assigned(values: Assignment, variables: Literals, signs: Ints | int = 1) -> Assignment:
    """A copy of an assignment in which each of `variables` has its sign (by default, true)."""
    values = values.copy()
    values[variables] = signs
    values[-variables] = -signs
    return values


def renumbering(values: Assignment, variables: Literals, less: Ints | int = 0) -> Literals:
    """By literal, its new number, with `variables` as 2, 3, ... and decided ones as constants."""
    numbers = values.astype(np.int32)
    numbers[variables] = np.arange(2, len(variables) + 2) - less
    numbers[-variables] = -numbers[variables]
    return numbers
