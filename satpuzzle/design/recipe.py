"""What a puzzle supplies so that it can be generated, climbed and packed."""

from __future__ import annotations

import inspect
import operator
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, ClassVar, TypeAlias

import numpy as np

from satpuzzle.boards import YES_NO, AnyBoard, GridBoard, Key
from satpuzzle.boards.layouts import Layout
from satpuzzle.boards.numbers import OUTSIDES
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.design import patterns
from satpuzzle.design.draft import ClueDraft, Draft, Rng, Test
from satpuzzle.design.fitting import fitted, redrawn
from satpuzzle.design.look import (
    FREE,
    OPTIONS,
    Look,
    Places,
    among,
    checked_clues,
    checked_symmetry,
    span,
    totals,
)
from satpuzzle.design.refining import refine, strip
from satpuzzle.design.symmetry import dihedral
from satpuzzle.driver import solve
from satpuzzle.reasoning import LEVELS, rungs, within
from satpuzzle.reasoning.levels import HORN

Target: TypeAlias = str | int | None  # a level or a rung; for move puzzles, the plan's length
Size: TypeAlias = int | tuple[int, int] | None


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

    asked = Look()  # what every board must look like
    look = Look()  # what this attempt aims at: the same, and the puzzle's custom for the rest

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
        is_lowest = self.grade in (None, HORN) and type(self).hard_enough is Recipe.hard_enough
        is_hard = None if is_lowest else partial(self.hard_enough, budget=budget)
        draft = self.drafted(ceiling, is_hard, rng, budget)
        return draft.board if draft and (not is_hard or is_hard(draft.board)) else None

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
        scale = LEVELS if self.grade in LEVELS else rungs(self.cls)
        if self.grade is None or self.grade == scale[0]:
            return True
        return not within(board, scale[scale.index(str(self.grade)) - 1], timeout=budget.left)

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
            changed = redrawn(draft, self.reopen, rng, Budget())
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


@cache
def _defaults(function: Callable[..., Any]) -> dict[str, Any]:
    parameters = inspect.signature(function).parameters.values()
    return {each.name: each.default for each in parameters if each.default is not each.empty}


def checked_recipe(
    maker: type[Recipe], cls: type[AnyBoard], size: Size, grade: Target, options: dict[str, Any]
) -> Recipe:
    recipe = maker(cls, checked_shape(size), checked_target(cls, grade))
    known = recipe.options()
    look = {name: options[name] for name in OPTIONS if name in options and name not in known}
    options = {name: value for name, value in options.items() if name not in look}
    recipe.asked = recipe.look = checked_look(recipe, is_sized=size is not None, **look)
    rows, columns = recipe.shape
    if (
        rows not in recipe.sizes
        or columns not in recipe.sizes
        or (recipe.square and rows != columns)
    ):
        sides = f"sides from {recipe.sizes[0]} to {recipe.sizes[-1]}"
        limits = "square, " * recipe.square + "with " + "even " * (recipe.sizes.step == 2) + sides
        raise PuzzleError(f"a generated {cls.kind} is {limits}, not {rows}x{columns}")
    for name in options.keys() - known:
        raise PuzzleError(f"unknown option {name!r}: {cls.kind} takes {', '.join(known) or 'none'}")
    switches = {name: Key(YES_NO, known[name]) for name in options if type(known[name]) is bool}
    for name, switch in switches.items():
        switch.name = name
        options = {**options, name: switch.accept(options[name], None)}
    try:
        recipe.configure(**options)
    except TypeError as error:
        raise PuzzleError(f"an option has the wrong type in {options}") from error
    _require_possible(recipe)
    return recipe


def checked_look(
    recipe: Recipe, is_sized: bool, symmetry: Any = None, clues: Any = None, pattern: Any = None
) -> Look:
    """The look that was asked for. A drawn pattern sets the recipe's size, if nothing else has."""
    if symmetry is clues is pattern is None:
        return FREE
    symmetry, kind = checked_symmetry(symmetry), recipe.cls.kind
    asked = {
        "symmetry": (symmetry != "none" and symmetry) or None,
        "clues": clues,
        "pattern": pattern,
    }
    fields = [*recipe.clue_fields().values()] if issubclass(recipe.cls, GridBoard) else []
    for name, value in asked.items():
        is_ruled = fields or type(recipe).figure is not Recipe.figure
        if value is not None and not (name in recipe.looks and is_ruled):
            raise PuzzleError(f"a {kind} cannot be generated with {name}: {_what_it_takes(recipe)}")
    if pattern is not None:
        if fields and fields[0].name in OUTSIDES:
            raise PuzzleError(f"a {kind} has its clues outside the grid, so it takes no pattern")
        field = fields[0] if fields else Layout()
        rows, columns = field.shape_on(recipe.shape)
        if patterns.is_named(pattern):
            inner = rows - field.margin, columns - field.margin
            pattern = (
                patterns.named(pattern, inner) if 0 < min(inner) <= max(inner) < 1000 else None
            )
        else:
            pattern = patterns.drawn(pattern)
            if is_sized and pattern.shape != (rows, columns):
                sizes = "{}x{}, not {}x{}".format(rows, columns, *pattern.shape)
                raise PuzzleError(f"at this size the pattern must be {sizes}")
            rows, columns = field.board_shape(pattern.shape)
            recipe.shape, margin = (rows, columns), field.margin
            if not (pattern[:margin].all() and pattern[:, :margin].all()):
                raise PuzzleError(f"a {kind}'s pattern has its top row and left column filled")
            pattern = pattern[margin:, margin:]
    look = Look(symmetry, checked_clues(clues), pattern)
    if not look.fits(recipe.shape):
        raise PuzzleError("{} symmetry needs a square, not {}x{}".format(symmetry, *recipe.shape))
    if pattern is not None and not look.is_symmetric({"": pattern}):
        raise PuzzleError(f"the pattern does not have {symmetry} symmetry")
    return look


def _what_it_takes(recipe: Recipe) -> str:
    is_ruled = recipe.clue_fields() or type(recipe).figure is not Recipe.figure
    looks = recipe.looks if is_ruled and issubclass(recipe.cls, GridBoard) else ()
    return f"it takes only {' and '.join(looks)}" if looks else "it has no clues to arrange"


def _require_possible(recipe: Recipe) -> None:
    look = recipe.asked
    if look.clues is None and (look.pattern is None or "clues" not in recipe.looks):
        return
    counts = among(recipe.possible_counts())
    wanted = "{}x{} {}{}".format(*recipe.shape, recipe.cls.kind, look)
    if not counts:
        raise PuzzleError(
            f"no {wanted} can be generated: the pattern has too few places, or too many"
        )
    if look.clues and not any(count in look.clues for count in counts):
        least = look.clues[0]
        near = sorted(sorted(counts, key=lambda count: abs(count - least))[:2])
        limits = span(range(counts[0], counts[-1] + 1))
        is_gap = counts[0] < least < counts[-1]
        advice = f"try {' or '.join(map(str, near))}" if is_gap else f"it can have {limits}"
        raise PuzzleError(f"no {wanted} can be generated: {advice}")


def checked_shape(size: Any) -> tuple[int, int] | None:
    if size is None:
        return None
    try:
        rows, columns = map(operator.index, size if isinstance(size, Iterable) else (size, size))
    except (TypeError, ValueError):
        raise PuzzleError(f"size must be n or (rows, columns), not {size!r}") from None
    return rows, columns


def checked_target(cls: type[AnyBoard], grade: Any) -> Target:
    if grade is None:
        return None
    if not issubclass(cls, GridBoard):
        if not (str(grade).isdecimal() and int(grade) > 0):
            raise PuzzleError(
                f"a {cls.kind}'s grade is its plan's length, 1 or more, not {grade!r}"
            )
        return int(grade)
    known = (*LEVELS, *rungs(cls))
    if str(grade).lower() not in known:
        raise PuzzleError(f"unknown grade {grade!r}: {cls.kind} has {', '.join(known)}")
    return str(grade).lower()
