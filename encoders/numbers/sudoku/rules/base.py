"""What every extra rule of a Sudoku has: cells, numbers, constraints, a check and a look."""

from __future__ import annotations

import functools
import inspect
import operator
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar, Protocol, Self, TypeAlias

import numpy as np

import satpuzzle as sp
from satpuzzle import palette

Cells: TypeAlias = str | Iterable[sp.Cell]
Function: TypeAlias = Callable[[sp.Model, sp.Integers], Any]

MOST_CELLS, MOST_NUMBERS, LARGEST = 400, 40, 99_999
ONE, TWO, SEVERAL = range(1, 2), range(2, 3), range(1, MOST_CELLS + 1)
NONE, OPTIONAL = range(1), range(2)

UNSTATED = "The rule {} holds."

_CELL = re.compile(r"[rR]([0-9]{1,2})[cC]([0-9]{1,2})")
# To override one of these is to change what a rule demands.
_ENCODER = {"constraints", "post", "pairs", "allows", "equations", "fits", "houses"}


class Setting(Protocol):
    """The board, as its rules see it."""

    shape: tuple[int, int]

    @property
    def rules(self) -> tuple[Rule, ...]: ...
    @property
    def box_shape(self) -> tuple[int, int] | None: ...
    @property
    def box_numbers(self) -> sp.Ints: ...


class Desk:
    """What rules are posted with. Cells are numbered in reading order."""

    def __init__(
        self, board: Setting, model: sp.Model, digit: sp.Integers, sums: sp.HouseSums
    ) -> None:
        self.board, self.model, self.digit, self.side = board, model, digit, board.shape[0]
        self.line, self.sums = digit.reshape(-1), sums

    def numbered(self, cells: Iterable[sp.Cell]) -> list[int]:
        return [row * self.side + column for row, column in cells]

    def under(self, owners: Sequence[Rule]) -> sp.Rule:
        """A clue whose constraints each come from the rule at the same place among the `owners`."""
        return self.model.clue(owners[0].name, lambda n, *_: sp.quoted(owners[n].claim(self.board)))


class Rule:
    """One extra rule on a Sudoku: some `cells`, in order, and some `numbers`.

    A subclass writes `constraints`, and says in its docstring what a player must know. With a
    `key` it has a line in board text.
    """

    key: ClassVar[str | None] = None
    cell_counts: ClassVar[range] = range(MOST_CELLS + 1)
    number_counts: ClassVar[range] = range(MOST_NUMBERS + 1)
    usual: ClassVar[tuple[int, ...]] = ()  # its numbers, where none are given
    is_ordered: ClassVar[bool] = True  # if not, its cells are a set
    is_symmetric: ClassVar[bool] = False  # whether it means the same turned or mirrored
    is_numeric: ClassVar[bool] = True  # if not, it means the same with the digits renamed
    is_built_in: ClassVar[bool] = False
    layer: ClassVar[int] = 2  # lower ones are drawn first

    cells: tuple[sp.Cell, ...] = ()
    numbers: tuple[int, ...] = ()

    def __init_subclass__(cls) -> None:
        cls.is_built_in = (
            cls.__module__.startswith(f"{__package__}.") and cls.__module__ != __name__
        )
        if not cls.is_built_in:
            claims = ["key", "is_symmetric", "is_numeric"]
            claims += ["is_kept"] * bool(_ENCODER & vars(cls).keys())
            for name in claims:  # they were made of other rules
                if name not in vars(cls):
                    setattr(cls, name, vars(Rule)[name])

    def __init__(self, cells: Cells = (), *numbers: int | None) -> None:
        """Cells are text such as "r1c1 r1c2", or (row, column) pairs from 0."""
        try:
            places = [*map(cell_named, cells.split())] if isinstance(cells, str) else [
                (operator.index(row), operator.index(column)) for row, column in cells
            ]  # fmt: skip
            given = tuple(operator.index(n) for n in numbers if n is not None) or self.usual
        except sp.BoardError:
            raise
        except (TypeError, ValueError):
            form = 'cells, as "r1c1 r1c2" or (row, column) pairs, and then whole numbers'
            raise sp.BoardError(f"{self.name} takes {form}") from None
        if len(places) not in self.cell_counts:
            raise sp.BoardError(_miscount(self.name, self.cell_counts, len(places), "cell"))
        if len(given) not in self.number_counts:
            raise sp.BoardError(_miscount(self.name, self.number_counts, len(given), "number"))
        for number in given if self.is_built_in else ():
            if not 0 <= number <= LARGEST:
                raise sp.BoardError(f"the numbers of {self.name} run from 0 to {LARGEST:,}")
        if not self.is_ordered:
            if len(set(places)) < len(places):
                raise sp.BoardError(f"this {self.name} has a cell twice")
            places, given = sorted(places), tuple(sorted(given))
        vars(self).update(cells=tuple(places), numbers=given)

    @property
    def name(self) -> str:
        return self.key or type(self).__name__

    @property
    def number(self) -> int:
        """The first of its numbers."""
        return self.numbers[0]

    def on(self, grid: Any) -> Any:
        """Its own cells of a grid of digits, known or unknown, in one line."""
        return grid[tuple(np.array(self.cells, np.intp).reshape(-1, 2).T)]

    def constraints(self, digit: sp.Integers) -> Any:
        """What must hold of the grid of unknown digits: Booleans, or a list of them."""
        return []

    @classmethod
    def post(cls, desk: Desk, rules: Sequence[Self]) -> None:
        """Post all of a board's rules of this class at once, which is quicker than one by one."""

    def post_own(self, desk: Desk) -> None:
        if (constraints := self.constraints(desk.digit)) is None:
            raise sp.ModelError(f"{type(self).__name__}.constraints must return its constraints")
        desk.model.clue(self.name, sp.quoted(self.claim(desk.board))).holds(constraints)

    def houses(self, board: Setting) -> list[list[sp.Cell]]:
        """Further houses, each with every digit once, that it posts as rules and not as clues."""
        return []

    def is_kept(self, grid: sp.Grid, board: Setting) -> bool:
        """Whether a grid of digits obeys it. Without one of its own, the constraints judge."""
        model = sp.Model(board)
        digit = model.ints(board.shape, 1, len(grid))
        model.givens(grid, where=grid > 0)
        desk = Desk(board, model, digit, sp.HouseSums(digit, {}))
        self.post(desk, [self])
        self.post_own(desk)
        return sp.solve(model) is not None

    def violations(self, grid: sp.Grid, board: Setting) -> Iterator[sp.Violation]:
        if not self.is_kept(grid, board):
            yield sp.Violation(self.name, f"it is not so that {self.claim(board)}", self.cells)

    def sentence(self, board: Setting) -> str:
        """What a player must know of rules like this one."""
        doc, parent = vars(cls := type(self)).get("__doc__"), cls.__mro__[1]
        own = _first_paragraph(doc) if doc else UNSTATED.format(self.name)
        adds = getattr(parent, "is_built_in", False) and _ENCODER & vars(cls).keys() == {
            "constraints"
        }
        return f"{_first_paragraph(parent.__doc__ or '')} {own}".lstrip() if adds else own

    def claim(self, board: Setting) -> str:
        """What this one demands, for hints and clashes."""
        return f"the rule '{self}' holds"

    def draw(self, canvas: sp.Canvas, board: Setting) -> None:
        """By default its cells are tinted, and the caption lists them."""
        if self.cells:
            canvas.fill(self.cells, palette.YELLOW + "40")
        if self.cells or self.numbers:
            canvas.notes.append(str(self))

    def fault(self, board: Setting) -> str | None:
        """Why it cannot be on this board, if so."""
        own = (each for each in type(self).__mro__ if each is not Rule)
        if not (self.is_built_in or any({*_ENCODER, "post_own"} & vars(c).keys() for c in own)):
            return "it demands nothing: write its `constraints`"
        side = board.shape[0]
        for row, column in self.cells:
            if not (0 <= row < side and 0 <= column < side):
                return f"{sp.cell_name((row, column))} is off the board"
        return None

    def parts(self) -> Sequence[Rule]:
        """The rules that a board keeps it as."""
        return [self]

    def turned(self, move: Callable[[sp.Cell], sp.Cell], board: Setting) -> Rule | None:
        """The same rule on a board whose cells are moved so; None if there is none."""
        return type(self)(map(move, self.cells), *self.numbers) if self.is_symmetric else None

    @property
    def where(self) -> str:
        return " ".join(map(sp.cell_name, self.cells))

    def __str__(self) -> str:
        numbers = () if self.numbers == self.usual else self.numbers
        return f"{self.name}: {' '.join([*map(str, numbers), self.where]).strip() or 'yes'}"

    def __repr__(self) -> str:
        given = [self.where, *self.numbers] if self.cells or self.numbers else []
        return f"{type(self).__name__}({', '.join(map(repr, given))})"

    def __eq__(self, other: object) -> bool:
        if type(self) is not type(other) or vars(self).keys() != vars(other).keys():
            return False
        if self.is_built_in:
            return vars(self) == vars(other)
        return all(_same(value, vars(other)[name]) for name, value in vars(self).items())

    def __hash__(self) -> int:
        return hash((self.key, self.cells, self.numbers))

    def __setattr__(self, name: str, value: object) -> None:
        if name in vars(self):
            raise AttributeError("rules are immutable")
        vars(self)[name] = value


class Posted(Rule):
    """A function of the model and its digits, which posts constraints or returns them."""

    def __init__(self, function: Function) -> None:
        try:
            inspect.signature(function).bind(None, None)
        except (TypeError, ValueError):
            forms = "a Rule such as AntiKnight(), a line of board text, or a function(model, digit)"
            raise sp.BoardError(f"a rule is {forms}, not {function!r:.60}") from None
        self.function = function

    @property
    def name(self) -> str:
        return str(getattr(self.function, "__name__", "function"))

    def post_own(self, desk: Desk) -> None:
        if (constraints := self.function(desk.model, desk.digit)) is not None:
            desk.model.clue(self.name, sp.quoted(self.claim(desk.board))).holds(constraints)

    def sentence(self, board: Setting) -> str:
        doc = self.function.__doc__ if inspect.isroutine(self.function) else None
        return _first_paragraph(doc) if doc else UNSTATED.format(self.name)

    def __str__(self) -> str:
        return self.name

    __repr__ = __str__


@functools.lru_cache(4096)
def cell_named(name: str) -> sp.Cell:
    if not (found := _CELL.fullmatch(name)):
        raise sp.BoardError(f"{name!r:.20} is not a cell, such as r1c2")
    return int(found[1]) - 1, int(found[2]) - 1


def digits_in(grid: sp.Grid, cells: Iterable[sp.Cell]) -> list[int]:
    return [grid.item(cell) for cell in cells]


def _first_paragraph(doc: str) -> str:
    return " ".join(inspect.cleandoc(doc).split("\n\n")[0].split())


def _same(one: Any, other: Any) -> bool:
    is_array = isinstance(one, np.ndarray) or isinstance(other, np.ndarray)
    return np.array_equal(one, other) if is_array else bool(one == other)


def _miscount(name: str, counts: range, found: int, thing: str) -> str:
    least, most = counts[0], counts[-1]
    wanted = f"{least} to {most}" if least < most else str(least or "no")
    return f"{name} takes {wanted} {thing}{'s' * (wanted != '1')}, not {found}"
