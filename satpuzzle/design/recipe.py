"""What a puzzle supplies so that it can be generated, climbed and packed."""

from __future__ import annotations

import inspect
import operator
from collections.abc import Iterable
from typing import Any, ClassVar, TypeAlias

from satpuzzle.boards import YES_NO, AnyBoard, GridBoard, Key
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.design.draft import Draft, Rng, refine
from satpuzzle.design.symmetry import dihedral
from satpuzzle.driver import solve
from satpuzzle.reasoning import LEVELS, rungs, within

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
    usual_ceiling = "3-sat"  # how hard a board may be when no grade is asked for

    def __init__(self, cls: type[AnyBoard], shape: tuple[int, int] | None, grade: Target) -> None:
        self.cls = cls
        self.grade = grade
        self.shape = shape or self.default_shape()

    def default_shape(self) -> tuple[int, int]:
        return self.usual_size

    def options(self) -> dict[str, Any]:
        """By name, the default of each."""
        parameters = inspect.signature(self.configure).parameters.values()
        return {each.name: each.default for each in parameters if each.default is not each.empty}

    def configure(self, *args: Any, **options: Any) -> None:
        """Take the options. Raise `PuzzleError` if no board can meet the request."""

    def plant(self, rng: Rng, budget: Budget) -> Draft | None:
        """A random solution, with the clues to start from; None to try again."""
        raise NotImplementedError

    def attempt(self, rng: Rng, budget: Budget) -> AnyBoard | None:
        """One bounded try at a fair board of exactly the grade; None to try again."""
        ceiling = self.usual_ceiling if self.grade is None else str(self.grade)
        planted = self.plant(rng, budget)
        draft = planted and refine(planted, ceiling, rng, budget)
        return draft.board if draft and self.hard_enough(draft.board, budget) else None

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


def checked_recipe(
    maker: type[Recipe], cls: type[AnyBoard], size: Size, grade: Target, options: dict[str, Any]
) -> Recipe:
    recipe = maker(cls, checked_shape(size), checked_target(cls, grade))
    rows, columns = recipe.shape
    if (
        rows not in recipe.sizes
        or columns not in recipe.sizes
        or (recipe.square and rows != columns)
    ):
        sides = f"sides from {recipe.sizes[0]} to {recipe.sizes[-1]}"
        limits = "square, " * recipe.square + "with " + "even " * (recipe.sizes.step == 2) + sides
        raise PuzzleError(f"a generated {cls.kind} is {limits}, not {rows}x{columns}")
    known = recipe.options()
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
    return recipe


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
