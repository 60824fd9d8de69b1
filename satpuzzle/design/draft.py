"""A board in the making."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import numpy as np

from satpuzzle.boards import GridBoard
from satpuzzle.compiler import model_of
from satpuzzle.core import Budget, Ints, Mask
from satpuzzle.design.look import FREE, Look, totals
from satpuzzle.design.switches import Switches
from satpuzzle.model import Solution

if TYPE_CHECKING:
    from numpy.random import Generator

Rng: TypeAlias = "Generator"
Test: TypeAlias = Callable[[GridBoard], bool]


def any_board(board: GridBoard) -> bool:
    """The test that need not be run."""
    return True


class Draft:
    """A board with a planted solution. Each method returns a changed draft and leaves this one."""

    solution: Solution
    look = FREE
    is_plain = False  # whether each clue only adds rules of its own, so that more are never harder
    counts_every_clue = False  # whether all that is `removable` is in its `count`

    @property
    def board(self) -> GridBoard:
        raise NotImplementedError

    @property
    def count(self) -> int:
        """How many clues it shows, as `clues=` counts them."""
        return 0

    @property
    def room(self) -> int:
        """How many it could show."""
        return self.count

    def styled(self, look: Look) -> Self | None:
        """A draft that has this symmetry and pattern, and keeps them; None if it cannot."""
        return self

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

    def dressed(self, is_good: Test, rng: Rng) -> Self:
        """With as many spare clues as its look asks for, if they leave the board good."""
        count, wanted = self.count, self.look.clues
        if not wanted:
            count += round(self.look.ease * (self.room - count))
        elif count not in wanted:
            count = wanted[rng.integers(len(wanted))]
        return self.filled(count, is_good, rng)

    def filled(self, count: int, is_good: Test, rng: Rng) -> Self:
        """With spare clues that leave the board good, up to this count or as near as they get."""
        return self


class ClueDraft(Draft):
    """The usual draft: a board with every possible clue, of which some are shown.

    `hidden` maps each field that holds clues to the code of a cell with its clue hidden. Given a
    rival solution, `tells` returns for those fields a mask of the clues that the rival breaks.
    Clues are numbered through the fields in order, as `flat` lays them out; `shown` is a mask or
    the board to copy it from, and clues with the same number in `groups` come and go together.

    Clues are tried by a compiled loop if they are just givens, or if the draft `is_plain`: each is
    posted by a `model.clue` over its field, with `where=`, and changes nothing else in the model.
    """

    counts_every_clue = True
    unwanted: Mask | None = None  # the clues to try first, until it next changes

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
        self.available = self._clues = self._clues_of(full)
        if isinstance(shown, GridBoard):
            shown = self._clues_of(shown)
        self.shown = self.available if shown is None else self.available & shown.ravel()
        self.groups = np.arange(len(self.shown)) if groups is None else groups.ravel()
        self.fixed = np.zeros(len(self.shown), np.bool_)  # clues that never go
        if self._has_only_givens:
            self.is_plain = full.is_encoded_evenly

    @functools.cached_property
    def board(self) -> GridBoard:
        fields, first, is_hidden = {}, 0, self._clues > self.shown
        for name, blank in self.hidden.items():
            fields[name] = clues = np.array(getattr(self.full, name))
            clues.put(is_hidden[first : first + clues.size].nonzero()[0], blank)
            first += clues.size
        return self.build(fields)

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.shown))

    def styled(self, look: Look) -> Self | None:
        """An orbit's clues come and go together, and are shown if any was. A pattern's all stay."""
        styled = self.showing(self.shown)
        styled.look = look
        if look.turns:
            styled.groups = look.orbits({name: getattr(self.full, name) for name in self.hidden})
        is_whole = np.count_nonzero(self.available) == len(self.available)
        styled.available = self.available.copy() if is_whole else ~styled.whole(~self.available)
        has_fixed = look.pattern is not None or np.count_nonzero(self.fixed)
        styled.fixed = styled.whole(self.fixed) if has_fixed else self.fixed
        if look.pattern is not None:
            styled.available[: look.pattern.size] &= look.pattern.ravel()
            styled.fixed[: look.pattern.size] |= look.pattern.ravel()
        styled.shown = styled.whole(self.shown | styled.fixed) & styled.available
        return None if has_fixed and (styled.fixed > styled.available).any() else styled

    def whole(self, clues: Mask) -> Mask:
        """These clues, and the others of their groups."""
        return self._members(self.groups[clues])

    @property
    def _has_only_givens(self) -> bool:
        return type(self) is ClueDraft and [*self.hidden] == [self.full.givens_field]

    def switches(self, budget: Budget) -> Switches | None:
        """Its rules with a switch for each clue, if they can be had. Later drafts share them."""
        if "_switches" not in vars(self):
            self._switches = self.wired(budget)
        return self._switches

    def wired(self, budget: Budget) -> Switches | None:
        if not self.is_plain:
            return None
        if self._has_only_givens:
            return Switches.of_givens(self.full, budget)
        return Switches.of_rows(model_of(self.full, budget), self.shapes, self._clues)

    @property
    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {name: getattr(self.full, name).shape for name in self.hidden}

    def primed(self) -> Self:
        """With every clue shown, and those that were not the first to go."""
        if self.count == self.room:
            return self
        primed = self.showing(self.available)
        primed.unwanted = ~self.shown
        return primed

    def build(self, fields: dict[str, Ints]) -> GridBoard:
        """The board with these fields, in which some clues are hidden."""
        return self.full.replace(**fields)

    def choose(self, candidates: Ints, rng: Rng) -> int:
        """Which of these clues to add."""
        return int(candidates[rng.integers(len(candidates))])

    def flat(self, masks: Mapping[str, Mask]) -> Mask:
        return np.concatenate([masks[name] for name in self.hidden] or [np.zeros(0, bool)], None)

    @property
    def room(self) -> int:
        return int(np.count_nonzero(self.available))

    def refuting(self, rival: Solution, rng: Rng) -> Self | None:
        return self.adding(self.flat(self.tells(rival)), rng)

    def eased(self, rng: Rng) -> Self | None:
        return self.adding(self.available, rng)

    def removable(self, rng: Rng) -> Sequence[int]:
        groups = self._shuffled_groups(self.shown > self.fixed, rng)
        if self.unwanted is not None:
            is_wanted = np.ones(len(self.groups), np.bool_)
            is_wanted[self.groups[self.unwanted]] = False
            groups = groups[is_wanted[groups].argsort(kind="stable")]
        order: list[int] = groups.tolist()
        return order

    def _shuffled_groups(self, clues: Mask, rng: Rng) -> Ints:
        groups = np.bincount(self.groups[clues]).nonzero()[0]
        rng.shuffle(groups)
        return groups

    def without(self, clues: Sequence[int]) -> Self:
        return self.showing(self.shown > self._members(clues))

    def _members(self, groups: Sequence[int] | Ints) -> Mask:
        is_named = np.zeros(len(self.groups), np.bool_)
        is_named.put(groups, True)
        return is_named[self.groups]

    def filled(self, count: int, is_good: Test, rng: Rng) -> Self:
        groups = self._shuffled_groups(self.available > self.shown, rng)
        sizes, draft = np.bincount(self.groups)[groups], self
        step, is_exact = len(groups), len(self.look.clues or ()) == 1
        while len(groups) and (room := count - draft.count) > 0:
            added = sizes.cumsum()
            step = min(step, int(added.searchsorted(room, "right")))
            if not step and sizes.min() > room:
                break
            step = max(1, step)
            left = room - added.item(step - 1)
            # A group is passed over if the rest could not then make up the count.
            if left >= 0 and (not is_exact or totals(sizes[step:]) >> left & 1):
                fuller = draft.showing(draft.shown | self._members(groups[:step]))
                if is_good is any_board or is_good(fuller.board):
                    draft, groups, sizes = fuller, groups[step:], sizes[step:]
                    continue
            groups, sizes = (groups[1:], sizes[1:]) if step == 1 else (groups, sizes)
            step //= 2
        return draft

    def showing(self, shown: Mask) -> Self:
        changed = object.__new__(type(self))
        vars(changed).update(vars(self), shown=shown & self.available, unwanted=None)
        vars(changed).pop("board", None)
        return changed

    def adding(self, helpful: Mask, rng: Rng) -> Self | None:
        """With one more of these clues, and its group; None if all are shown."""
        candidates = np.flatnonzero(helpful & self.available & ~self.shown)
        if not len(candidates):
            return None
        return self.showing(self.shown | (self.groups == self.groups[self.choose(candidates, rng)]))

    def _clues_of(self, board: GridBoard) -> Mask:
        return self.flat({name: getattr(board, name) != code for name, code in self.hidden.items()})
