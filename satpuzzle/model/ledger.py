"""A model's rows, and the helpers that stand for nested expressions."""

from collections.abc import Callable, Hashable
from typing import Any, TypeAlias

import numpy as np

from satpuzzle.core import Budget, Cell, Ints, Mask, ModelError
from satpuzzle.rows.literals import FALSE, TRUE, Assignment, Literals, blank_assignment
from satpuzzle.rows.writer import UNBOUNDED, Writer, side_by_side

Truth: TypeAlias = Callable[[Assignment], Mask]
# What some clues show of an assignment, given each cell's claim to be the one that bears a clue.
Showing: TypeAlias = Callable[[Assignment, Callable[[Ints], Any]], Ints]
# What it is for a helper to be true, given its number: the words, and the cells to look at.
Caption: TypeAlias = Callable[[int], tuple[str, list[Cell]]]


class Ledger(Writer):
    """A row with no label is a *definition*: it fixes helpers, and rules out no answer."""

    latest: str | None = None  # the rule that was named last, for errors
    has_board = False
    has_lent_numbers = False  # literals have been stored in an array of plain integers
    # For `clash`: no clue may shape the model, since any of them may be switched off.
    is_blaming = False
    # For generation: clues impose nothing yet, and each says here what it would show.
    showings: list[tuple[Any, Showing]] | None = None

    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self.shared: dict[Hashable, Any] = {}
        self.captions: list[tuple[Literals, Caption]] = []
        self._defined: list[tuple[Literals, Truth]] = []

    def copy_from(self, other: "Ledger") -> None:
        """Hold what another does, without sharing anything that either may add to."""
        self.variables, self.has_lent_numbers = other.variables, other.has_lent_numbers
        self.row_count, self.literal_count = other.row_count, other.literal_count
        self.blocks, self.labels, self.shared = other.blocks[:], other.labels[:], {**other.shared}
        self.captions, self._defined = other.captions[:], other._defined[:]

    def define(self, shape: tuple[int, ...], truth: Truth) -> Literals:
        """New helpers. The caller posts the rows that make them follow `truth`."""
        literals = self.fresh(shape)
        self._defined.append((literals, truth))
        return literals

    def any_of(self, literals: Literals) -> Literals:
        """Literals that are true exactly when one on the last axis is."""
        if literals.shape[-1] == 1:
            return literals[..., 0]
        key = "any", literals.shape, np.sort(literals).astype(np.int32).tobytes()
        if key not in self.shared:
            is_open = abs(literals) > TRUE
            if literals.size and is_open.all():
                self.shared[key] = self._defined_as_any(literals)
            else:
                is_true, count = (literals == TRUE).any(axis=-1), is_open.sum(axis=-1)
                sole = np.where(count == 1, (literals * is_open).sum(axis=-1), FALSE)
                self.shared[key] = result = np.where(is_true, TRUE, sole).astype(np.int32)
                needed = ~is_true & (count > 1)
                result[needed] = self._defined_as_any(literals[needed])
        found: Literals = self.shared[key]
        return found

    def _defined_as_any(self, parts: Literals) -> Literals:
        whole = self.define(parts.shape[:-1], lambda v: np.asarray((v[parts] > 0).any(axis=-1)))
        self.either(-whole, any_of=parts)
        pairs = side_by_side((-parts, whole[..., None]), shape=parts.shape).reshape(-1, 2)
        self.between(1, UNBOUNDED, pairs.compress(parts.ravel() != FALSE, axis=0))
        return whole

    def extended(self, assignment: Assignment) -> Assignment:
        """An assignment, with values too for the helpers that have been defined since."""
        known = len(assignment) // 2
        if known == self.variables:
            return assignment
        values = blank_assignment(self.variables)
        values[: known + 1], values[-known:] = assignment[: known + 1], assignment[-known:]
        for literals, truth in self._defined:
            if literals.size and literals.flat[0] > known:
                values[literals] = signs = np.where(truth(values), 1, -1)
                values[-literals] = -signs
        return values


def misuse(ledger: Ledger | None, message: str) -> ModelError:
    """An error that names the rule being written, if one is."""
    rule = ledger and ledger.latest
    return ModelError(f"at the rule {rule!r}: {message}" if rule else message)
