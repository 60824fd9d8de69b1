"""What a puzzle supplies so that it can be generated, climbed and packed."""

from __future__ import annotations

import copy
import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from types import MappingProxyType
from typing import Any, ClassVar, TypeAlias

import numpy as np

from satpuzzle.boards import AnyBoard, GridBoard
from satpuzzle.boards.layouts import Layout
from satpuzzle.boards.numbers import OUTSIDES
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.design.draft import ClueDraft, Draft, Rng, Test
from satpuzzle.design.fitting import fitted, redrawn
from satpuzzle.design.look import FREE, OPTIONS, Look, Places, among, totals
from satpuzzle.design.refining import refine, strip
from satpuzzle.design.symmetry import dihedral
from satpuzzle.driver import solve
from satpuzzle.reasoning import LEVELS, rungs, within
from satpuzzle.reasoning.levels import TRIALS

Target: TypeAlias = str | int | None  # a level or a rung; for move puzzles, the plan's length
Size: TypeAlias = int | tuple[int, int] | None

RARE, FROM_ABOVE = 300, 0.8  # after so many misses of a rung, this share of attempts start harder


class Recipe:
    """One request for boards. A puzzle's `recipe` is a subclass.

    Most write only `plant` and `reopen`; one that has its own way overrides `attempt` and `tweak`.
    Options are the keyword arguments of `configure`. All randomness comes from the `rng` given.
    """

    sizes: ClassVar[range] = range(1, 101)  # the lengths that a side may have
    square: ClassVar[bool] = False
    usual_size: ClassVar[tuple[int, int]] = (8, 8)
    keeps_usual_size: ClassVar[bool] = False  # even where another would suit a difficulty better
    usual_ceiling = "3-sat"  # how hard a board may be when no grade is asked for
    looks: tuple[str, ...] = OPTIONS  # which of these make sense for the puzzle
    clued: tuple[str, ...] = ()  # the fields that they govern, if not all that can hide a clue
    usual_symmetries: tuple[str, ...] = ()  # its custom: each board has one, if none is asked for
    generosity = 0.0  # the share of the clues that it could spare that an easy board shows
    # By difficulty, a rung that such boards are beyond and one that they are within, as a rule.
    brackets: Mapping[str, tuple[str, str]] = MappingProxyType({})

    floor: str | None = None  # a rung that this attempt must be beyond, if no grade is asked for
    budget = Budget()  # that of the request
    _misses = 0  # boards from plain drafts that were too easy for a rung

    asked = FREE  # what every board must look like
    look = FREE  # what this attempt aims at: the same, and the puzzle's custom for the rest

    def __init__(self, cls: type[AnyBoard], shape: tuple[int, int] | None, grade: Target) -> None:
        self.cls = cls
        self.grade = grade
        self.shape = shape or self.default_shape()

    def default_shape(self) -> tuple[int, int]:
        return self.usual_size

    def options(self) -> dict[str, Any]:
        """By name, the default of each."""
        return dict(_defaults(type(self).configure))

    def configure(self, *args: Any, **options: Any) -> None:
        """Take the options. Raise `PuzzleError` if no board can meet the request."""

    def clue_fields(self) -> dict[str, Layout]:
        """The fields in which a place may hold a clue or not."""
        layouts = (each for each in self.cls.fields.values() if isinstance(each, Layout))
        fields = {each.name: each for each in layouts if each.hidden is not None}
        return {name: fields[name] for name in self.clued or fields}

    def figure(self, board: Any) -> Places:
        """By field, the places that `symmetry` governs. Those of the first are its `pattern`."""
        return {name: getattr(board, name) != f.hidden for name, f in self.clue_fields().items()}

    def count(self, board: Any) -> int:
        """The number that `clues` governs."""
        return sum(int(np.count_nonzero(places)) for places in self.figure(board).values())

    def possible_counts(self) -> int:
        """As the bits of a number: counts not among these are refused at once."""
        look, fields = self.asked, self.clue_fields()
        places = {
            n: np.ones(f.shape_on(self.shape))[f.margin :, f.margin :] for n, f in fields.items()
        }
        orbits = look.orbits({n: p[0] if n in OUTSIDES else p for n, p in places.items()})
        if look.pattern is None:
            return totals(np.bincount(orbits))
        return totals(np.bincount(orbits[look.pattern.size :])) << int(look.pattern.sum())

    def can_have(self, symmetry: str) -> bool:
        """Whether the shape, and the number of clues that is asked for, can go with a symmetry."""
        if not Look(symmetry).fits(self.shape):
            return False
        if not (clues := self.asked.clues):
            return True
        stricter = copy.copy(self)
        stricter.asked = self.asked._replace(symmetry=symmetry)
        return any(count in clues for count in among(stricter.possible_counts()))

    @property
    def binding(self) -> Look:
        """What a board from this attempt must look like: a custom may be broken."""
        return self.look._replace(symmetry=self.asked.symmetry)

    @property
    def can_reopen(self) -> bool:
        return type(self).reopen is not Recipe.reopen

    def has_look(self, board: Any, look: Look) -> bool:
        if look.is_free:
            return True
        return look.is_met(self.figure(board), 0 if look.clues is None else self.count(board))

    def plant(self, rng: Rng, budget: Budget) -> Draft | None:
        """A random solution, with the clues to start from; None to try again."""
        raise NotImplementedError

    def attempt(self, rng: Rng, budget: Budget) -> AnyBoard | None:
        """One bounded try at a fair board of exactly the grade; None to try again."""
        ceiling = self.usual_ceiling if self.grade is None else str(self.grade)
        if self._below is None and type(self).hard_enough is Recipe.hard_enough:
            draft = self.drafted(ceiling, None, rng, budget)
            return draft.board if draft else None
        is_hard = _never_twice_running(partial(self.hard_enough, budget=budget))
        if self._misses > RARE and rng.random() < FROM_ABOVE:
            draft = self._from_above(ceiling, is_hard, rng, budget)
        else:
            draft = self.drafted(ceiling, is_hard, rng, budget)
        if draft and is_hard(draft.board):
            return draft.board
        self._misses += bool(draft and draft.is_plain and ceiling not in LEVELS)
        return None

    def _from_above(self, ceiling: str, is_hard: Test, rng: Rng, budget: Budget) -> Draft | None:
        """A harder board is filled until one sticking point is left, which the rung may pass."""
        draft = self.drafted(TRIALS, None, rng, budget)
        if not (draft and is_hard(draft.board)):
            return None
        draft = draft.filled(draft.room, is_hard, rng)
        if not within(draft.board, ceiling, timeout=budget.left):
            return None
        return strip(draft, ceiling, rng, budget, is_hard=is_hard)

    def drafted(self, ceiling: str, is_hard: Test | None, rng: Rng, budget: Budget) -> Draft | None:
        """Planted, given its look, and refined. If it is short of places, its answer is changed."""
        planted = self.plant(rng, budget)
        if not (styled := planted and planted.styled(self.look)):
            return None
        if draft := refine(styled, ceiling, rng, budget, is_hard):
            return draft
        if self.can_reopen and (self.asked.turns or self.asked.pattern is not None):
            draft = fitted(styled, self.reopen, ceiling, rng, budget)
        return draft and strip(draft, ceiling, rng, budget, is_hard=is_hard)

    def gives_up(self, timeout: float | None) -> bool:
        """Whether enough has been tried, for one who allows so long, though time is left."""
        return False

    def keeps_its_word(self, board: AnyBoard, budget: Budget) -> bool:
        """Whether a board that `attempt` made is fair, and of the size and the grade asked for."""
        if not isinstance(board, GridBoard):
            plan = solve(board, timeout=budget.left)
            return plan is not None and self.grade in (None, plan.cost)
        is_within = within(board, str(self.grade or LEVELS[-1]), timeout=budget.left)
        return board.shape == self.shape and is_within and self.hard_enough(board, budget)

    def hard_enough(self, board: GridBoard, budget: Budget) -> bool:
        """Whether a board that is within the grade is beyond the one below."""
        return (below := self._below) is None or not within(board, below, timeout=budget.left)

    @property
    def _below(self) -> str | None:
        if self.grade is None:
            return self.floor
        scale = LEVELS if self.grade in LEVELS else rungs(self.cls)
        return None if self.grade == scale[0] else scale[scale.index(str(self.grade)) - 1]

    def reopen(self, board: Any, answer: Any) -> Draft:
        """A finished board and its solution, as a draft again."""
        raise PuzzleError(f"{board.kind} boards cannot be climbed")

    def tweak(self, board: Any, answer: Any, rng: Rng) -> AnyBoard | None:
        """A small random change, given the board's solution or plan. It need not stay fair."""
        return self.retouched(self.reopen(board, answer), rng)

    def retouched(self, draft: Draft | None, rng: Rng) -> AnyBoard | None:
        """A draft's board with a clue more, or a clue or two fewer, or both."""
        adds, removes = [(1, 0), (0, 1), (1, 1), (1, 1), (1, 2)][rng.integers(5)]
        draft = draft and draft.styled(self.look)
        is_drawn = self.look.pattern is not None and self.can_reopen
        if (
            is_drawn
            and isinstance(draft, ClueDraft)
            and (not draft.removable(rng) or rng.random() < 0.5)
        ):
            changed = redrawn(draft, self.reopen, rng, self.budget)
            return changed.board if changed else None
        if draft and adds:
            draft = draft.eased(rng)
        if draft and (clues := draft.removable(rng)[:removes]):
            draft = draft.without(clues)
        return draft.board if draft else None

    @classmethod
    def on_paper(cls, board: Any, options: dict[str, Any]) -> AnyBoard:
        """What a booklet prints for a board made with these options. It has the same solution."""
        return board  # type: ignore[no-any-return]

    @classmethod
    def variants(cls, board: Any) -> Iterable[AnyBoard]:
        """The boards that are the same puzzle as this one, itself included."""
        return dihedral(board)


def _never_twice_running(test: Test) -> Test:
    last: tuple[GridBoard | None, bool] = None, False

    def remembered(board: GridBoard) -> bool:
        nonlocal last
        if board is not last[0]:
            last = board, test(board)
        return last[1]

    return remembered


@cache
def _defaults(function: Callable[..., Any]) -> dict[str, Any]:
    parameters = inspect.signature(function).parameters.values()
    return {each.name: each.default for each in parameters if each.default is not each.empty}
