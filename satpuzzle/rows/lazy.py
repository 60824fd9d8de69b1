"""A row that only a function can judge, and only on a full assignment.

Literals: every variable that the model had, in order, so that the function can speak of the
model's own numbers however the table is renumbered. Parameter: the function's place in `judges`.
"""

from collections.abc import Callable

import numpy as np

from satpuzzle.core import Ints, PuzzleError
from satpuzzle.rows.literals import TRUE, Assignment, Literals, assigned, blank_assignment
from satpuzzle.rows.writer import Block, Kind, Writer

LAZY = -1


def row(variables: int, judge: int) -> Block:
    literals = np.append(np.arange(TRUE, variables + 1), TRUE)
    return Block(LAZY, 1, literals, len(literals), 0, 1, np.array([judge]))


def faults(
    literals: Literals, judge: Callable[[Assignment], list[list[int]]], values: Assignment
) -> list[list[int]]:
    own = np.arange(TRUE, len(literals) + 1)
    cuts = map(np.array, judge(assigned(blank_assignment(len(own)), own, values[literals])))
    return [(literals[abs(cut) - 1] * np.sign(cut)).tolist() if len(cut) else [] for cut in cuts]


def _expand(writer: Writer, literals: Literals, parameters: Ints) -> None:
    raise PuzzleError(
        "a lazy rule is a function, so it has no clauses to write: to compile or certify this, "
        "state the rule as constraints"
    )


kind = Kind(LAZY, None, _expand)
