"""A board in the making, and the loop that makes it fair."""

from __future__ import annotations

import copy
import functools
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import numpy as np

from satpuzzle.boards import GridBoard
from satpuzzle.compiler.shared_rules import presolved
from satpuzzle.core import Budget, Ints, Mask
from satpuzzle.driver import check
from satpuzzle.model import Solution
from satpuzzle.reasoning import within
from satpuzzle.reasoning.levels import HORN, Reasoner

if TYPE_CHECKING:
    from numpy.random import Generator

Rng: TypeAlias = "Generator"


class Draft:
    """A board with a planted solution. Each method returns a changed draft and leaves this one."""

    solution: Solution

    @property
    def board(self) -> GridBoard:
        raise NotImplementedError

    def refuting(self, rival: Solution, rng: Rng) -> Self | None:
        """A draft that a rival solution does not solve; None to give up on this one."""
        raise NotImplementedError

    def eased(self, rng: Rng) -> Self | None:
        """An easier draft; None if there is none."""
        return None

    def removable(self, rng: Rng) -> Sequence[Any]:
        """The clues that might go, in the order to try them."""
        return ()

    def without(self, clues: Sequence[Any]) -> Self:
        raise NotImplementedError


def refine(draft: Draft, ceiling: str, rng: Rng, budget: Budget) -> Draft | None:
    """Add clues until the draft is unique and within a grade, then remove all that it can spare."""
    current: Draft | None = draft
    for _ in range(100 + 10 * draft.solution.grid.size):
        if current is None:
            return None
        if within(current.board, ceiling, timeout=budget.left):
            return strip(current, ceiling, rng, budget)
        found = check(current.board, timeout=budget.left).solutions
        budget.check()
        rival = next((each for each in found if each != current.solution), None)
        current = current.eased(rng) if rival is None else current.refuting(rival, rng)
    return None


def strip(
    draft: Draft,
    ceiling: str,
    rng: Rng,
    budget: Budget,
    fewest: int = 0,
    is_hard: Callable[[GridBoard], bool] | None = None,
) -> Draft:
    """Try each clue in turn; while they go easily, several at a time.

    With the `fewest` clues left, it stops as soon as the board `is_hard`.
    """
    clues, tried = draft.removable(rng), 0
    spare = len(clues) - fewest
    if not fewest and ceiling == HORN and isinstance(draft, ClueDraft) and draft.has_only_givens:
        return draft.without(_spare_givens(draft, clues, budget))
    step = len(clues) // 8 + 1
    while tried < len(clues):
        if spare <= 0 and is_hard and is_hard(draft.board):
            break
        step = max(1, min(step, spare))
        sparser = draft.without(clues[tried : tried + step])
        if within(sparser.board, ceiling, timeout=budget.left):
            draft, tried, spare = sparser, tried + step, spare - step
        elif step > 1:
            step //= 2
        else:
            tried += 1
    return draft


def _spare_givens(draft: ClueDraft, clues: Sequence[int], budget: Budget) -> list[int]:
    """The same clues as trying each in turn would remove, but sharing the propagation.

    While one half of the clues is being tried, the other half stays assumed.
    """
    model, presolve = presolved(draft.without(clues).board, budget, Reasoner)
    cells = model.layers["grid"]
    true = cells.options[draft.solution.grid[..., None] == cells.values].astype(np.int32)
    literals = {clue: true[draft.shown & (draft.groups == clue)] for clue in clues}

    def needed(tried: Sequence[int], assumed: Sequence[int]) -> list[int]:
        length = len(presolve.trail)
        if assumed:
            presolve.assume_all(np.concatenate([literals[clue] for clue in assumed]))
        kept = list(tried) if presolve.stalled else []
        if len(kept) > 1:
            first, second = kept[: len(kept) // 2], kept[len(kept) // 2 :]
            kept = needed(first, second)
            kept += needed(second, kept)
        presolve.undo(length)
        return kept

    return list(set(clues).difference(needed(clues, ())))


class ClueDraft(Draft):
    """The usual draft: a board with every possible clue, of which some are shown.

    `hidden` maps each field that holds clues to the code of a cell with its clue hidden. Given a
    rival solution, `tells` returns for those fields a mask of the clues that the rival breaks.
    Clues are numbered through the fields in order, as `flat` lays them out; `shown` is a mask or
    the board to copy it from, and clues with the same number in `groups` come and go together.
    """

    def __init__(
        self,
        full: GridBoard,
        solution: Solution,
        hidden: Mapping[str, int],
        tells: Callable[[Solution], Mapping[str, Mask]],
        shown: Mask | GridBoard | None = None,
        groups: Ints | None = None,
    ) -> None:
        self.full, self.solution, self.hidden, self.tells = full, solution, hidden, tells
        self.available = self._clues_of(full)
        if isinstance(shown, GridBoard):
            shown = self._clues_of(shown)
        self.shown = self.available if shown is None else self.available & shown.ravel()
        self.groups = np.arange(len(self.shown)) if groups is None else groups.ravel()

    @functools.cached_property
    def board(self) -> GridBoard:
        fields, first = {}, 0
        for name, blank in self.hidden.items():
            clues = getattr(self.full, name)
            shown = self.shown[first : first + clues.size].reshape(clues.shape)
            is_clue = self.available[first : first + clues.size].reshape(clues.shape)
            fields[name], first = np.where(is_clue & ~shown, blank, clues), first + clues.size
        return self.build(fields)

    @property
    def has_only_givens(self) -> bool:
        return type(self) is ClueDraft and list(self.hidden) == [self.full.givens_field]

    def build(self, fields: dict[str, Ints]) -> GridBoard:
        """The board with these fields, in which some clues are hidden."""
        return self.full.replace(**fields)

    def choose(self, candidates: Ints, rng: Rng) -> int:
        """Which of these clues to add."""
        return int(candidates[rng.integers(len(candidates))])

    def flat(self, masks: Mapping[str, Mask]) -> Mask:
        return np.concatenate([np.zeros(0, np.bool_), *(masks[name] for name in self.hidden)], None)

    def refuting(self, rival: Solution, rng: Rng) -> Self | None:
        return self._adding(self.flat(self.tells(rival)), rng)

    def eased(self, rng: Rng) -> Self | None:
        return self._adding(self.available, rng)

    def removable(self, rng: Rng) -> Sequence[int]:
        order: list[int] = rng.permutation(np.unique(self.groups[self.shown])).tolist()
        return order

    def without(self, clues: Sequence[int]) -> Self:
        gone = np.zeros(len(self.groups), np.bool_)
        gone[list(clues)] = True
        return self.showing(self.shown & ~gone[self.groups])

    def showing(self, shown: Mask) -> Self:
        changed = copy.copy(self)
        changed.shown = shown & self.available
        vars(changed).pop("board", None)
        return changed

    def _adding(self, helpful: Mask, rng: Rng) -> Self | None:
        candidates = np.flatnonzero(helpful & self.available & ~self.shown)
        if not len(candidates):
            return None
        return self.showing(self.shown | (self.groups == self.groups[self.choose(candidates, rng)]))

    def _clues_of(self, board: GridBoard) -> Mask:
        return self.flat({name: getattr(board, name) != code for name, code in self.hidden.items()})
