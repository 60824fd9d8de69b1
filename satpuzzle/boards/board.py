"""The base classes of all puzzles."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np

from satpuzzle.boards import inheritance
from satpuzzle.boards.answers import aligned, other_layers, with_edges
from satpuzzle.boards.fields import BLANK, Field
from satpuzzle.boards.inheritance import Part
from satpuzzle.boards.layouts import Layout
from satpuzzle.boards.statements import Statements
from satpuzzle.boards.turns import TURNS, Turn
from satpuzzle.core import BoardError, Budget, Cell, Ints, Mask, PuzzleError, cells_of
from satpuzzle.core.display import Displayed
from satpuzzle.core.parallel import inherited
from satpuzzle.model import Model, Solution

Answer = TypeVar("Answer")

# Every class with a `kind` that has been defined in this process.
defined: dict[str, type[AnyBoard]] = inherited["kinds"]

# Given an encoder and a number wanted, up to that many solutions; fewer means there are no more.
Search: TypeAlias = Callable[[Callable[[Model], object], int], list[Solution]]


class NoChecker(PuzzleError, NotImplementedError):
    """An answer was to be verified, but the puzzle has no `violations`."""


class NoKind(PuzzleError, AttributeError):
    """A puzzle can be solved without a name, but not saved or published."""


class _Unnamed:
    def __get__(self, board: object, owner: type) -> str:
        line = f'kind = "{owner.__name__.lower()}"'
        raise NoKind(f"{owner.__name__} needs a name for this: give the class the line {line}")


class Notes(dict[str, str]):
    """A copy of a board's notes. A change to it would be lost, so none is allowed."""

    def _refuse(self, *args: Any, **options: Any) -> Any:
        raise TypeError("boards are immutable; use with_notes()")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return Notes, (dict(self),)


class Violation(NamedTuple):
    """A rule that an answer breaks."""

    rule: str
    message: str
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        return self.message


class Board(Displayed, Generic[Answer]):
    """An immutable, validated puzzle. Its fields, in order, are its constructor's arguments."""

    kind: ClassVar[str] = _Unnamed()  # type: ignore[assignment]
    fields: ClassVar[dict[str, Field[Any]]] = {}
    shape: tuple[int, int]
    seed: int | None = None  # on a generated board, the seed that makes it again
    _is_family = True  # set in the base classes themselves, whose parts are only defaults
    _dependent: ClassVar[tuple[Field[Any], ...]] = ()
    _lists: ClassVar[dict[str, Statements[Any]]] = {}
    _notes: tuple[tuple[str, str], ...] = ()

    formats: ClassVar[Any] = Part()  # other people's file formats
    ladder: ClassVar[Any] = Part()  # named techniques, for grading and hints
    recipe: ClassVar[Any] = Part()  # how to generate one
    reduction: ClassVar[Any] = Part()  # how to build one from a formula
    drawing: ClassVar[Any] = Part()  # what goes in its cells and on its edges
    grading: ClassVar[Any] = Part()  # amends the grade of a board that stands for a game
    game: ClassVar[Any] = Part()  # how it is played in a browser, if not in the usual way
    editor: ClassVar[Any] = Part()  # how it is edited there, if its fields do not say enough

    symbol_names: ClassVar[Mapping[str, str]] = {}  # for the editor's tools, such as {"T": "tree"}

    # The `Effort.strain` at which its boards turn medium, hard and expert, if not the usual.
    difficulty_marks: ClassVar[tuple[float, float, float] | None] = None

    # For prompts: sentences on how to read its text (`board`, or a field's name) and on how to
    # write its `answer` or its `lines`; its `name`; and a regular expression for one `move`.
    legend: ClassVar[Mapping[str, str]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if vars(cls).get("_is_family"):
            return
        declared = (each for base in reversed(cls.__mro__) for each in vars(base).items())
        cls.fields = {name: field for name, field in declared if isinstance(field, Field)}
        if "notes" in cls.fields:
            raise TypeError(f"{cls.__name__} has a field `notes`, as every board has: rename it")
        cls._lists = {n: f for n, f in cls.fields.items() if isinstance(f, Statements)}
        cls.fields = {n: f for n, f in cls.fields.items() if n not in cls._lists} | cls._lists
        cls._dependent = tuple(field for field in cls.fields.values() if field.is_dependent)
        base = next(each for each in cls.__mro__ if vars(each).get("_is_family"))
        inheritance.find_parts(cls, base)
        if inheritance.disinherit(cls, base) and hasattr(cls, "kind") and "kind" not in vars(cls):
            cls.kind = _spare_name(cls)  # or it would be saved as the puzzle that it is not
        if "kind" in vars(cls) and "._" not in cls.kind:
            defined[cls.kind] = cls

    def __init__(self, *args: Any, **options: Any) -> None:
        given = dict(zip(self.fields, args, strict=False), **options)
        if len(given) != len(args) + len(options) or not given.keys() <= self.fields.keys():
            expected = f"{self.kind} takes {', '.join(self.fields)}, once each"
            unknown = [name for name in options if name not in self.fields]
            raise BoardError(f"unknown option {unknown[0]!r}: {expected}" if unknown else expected)
        vars(self)["_omitted"] = [name for name in self.fields if given.get(name) is None]
        shape = None
        for name, field in self.fields.items():
            value = vars(self)[name] = field.accept(given.get(name), shape)
            if shape is None and isinstance(field, Layout):
                shape = vars(self)["shape"] = field.board_shape(value.shape)
        for field in self._dependent:
            vars(self)[field.name] = field.fitted(vars(self))
        self.validate()

    def validate(self) -> None:
        """Raise `BoardError` if the fields do not make a board. Unsolvable boards are valid."""

    def reject(self, faulty: Mask, message: str, field: str | None = None) -> None:
        """Raise `BoardError` for the first faulty cell of a field (by default the grid), if any."""
        if np.count_nonzero(faulty):
            raise BoardError(message, field or next(iter(self.fields)), cells_of(faulty)[0])

    def symbols(self, name: str | None = None) -> Iterator[tuple[Cell, str]]:
        """Each cell of a field (by default the grid) with its symbol, as in board text."""
        field = self.fields[name or next(iter(self.fields))]
        assert isinstance(field, Layout)
        for row, tokens in enumerate(field.tokens(vars(self)[field.name])):
            for column, token in enumerate(tokens):
                yield (row, column), token

    @property
    def edges(self) -> Ints:
        """The fields `across` and `down` in one line, as `links` and `geometry.pairs` have them."""
        return np.concatenate([vars(self)["across"], vars(self)["down"]], axis=None)

    def marked_edges(self) -> Iterator[tuple[str, Cell, Cell]]:
        """Each symbol of `across` and `down`, blank or not, with the cells on its two sides."""
        for name, (down, right) in ("across", (0, 1)), ("down", (1, 0)):
            for (row, column), symbol in self.symbols(name):
                yield symbol, (row, column), (row + down, column + right)

    def replace(self, **changes: Any) -> Self:
        """A board like this one, with some fields changed."""
        board = type(self)(**{**self._arguments(), **changes})
        vars(board)["_notes"] = self._notes
        return board

    def turned(self, turn: Turn) -> Self | None:
        """The same puzzle turned or mirrored, as each field turns itself; None if there is none."""
        values = vars(self)
        moved = (
            field.turned(values[name], turn, self.fields) for name, field in self.fields.items()
        )
        return self.replace(**{name: new for name, new in moved if new is not values[name]})

    @classmethod
    def statement(cls, key: str) -> Statements[Any] | None:
        """The list that a key of board text adds to, unless a field has that name."""
        lists = (each for each in cls._lists.values() if key == each.name or key not in cls.fields)
        return next((each for each in lists if each.has_key(key)), None)

    @property
    def notes(self) -> Mapping[str, str]:
        """What is said about the board: title, author, ... No query reads it, and nor does `==`."""
        return Notes(self._notes)

    def with_notes(self, notes: Mapping[str, str] | None = None, /, **more: str) -> Self:
        """The same board with these notes too. An empty text removes a note."""
        merged = {**self.notes, **(notes or {}), **more}
        board = object.__new__(type(self))
        kept = tuple((key, str(text)) for key, text in merged.items() if text != "")
        vars(board).update(vars(self), _notes=kept)
        return board

    def unstated_rules(self) -> list[str]:
        """The names of any rules that it enforces, but has no words to tell a player."""
        return []

    def _arguments(self) -> dict[str, Any]:
        """The fields, with None again for those left out: a default needs no checking."""
        return self._values() | dict.fromkeys(vars(self)["_omitted"])

    def to_json(self) -> dict[str, Any]:
        """The fields, with grids as rows of the symbols of board text."""
        fields = {
            name: field.tokens(value) if isinstance(field := self.fields[name], Layout) else plain
            for (name, value), plain in zip(
                self._values().items(), self._plain().values(), strict=True
            )
        }
        for name, listing in self._lists.items():
            if entries := fields.pop(name):
                fields[name] = list(map(listing.write, entries))
        return fields

    def _values(self) -> dict[str, Any]:
        return {name: vars(self)[name] for name in self.fields}

    def _plain(self) -> dict[str, Any]:
        values = self._values().items()
        return {name: v.tolist() if isinstance(v, np.ndarray) else v for name, v in values}

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("boards are immutable; use replace()")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("boards are immutable; use replace()")

    def __eq__(self, other: object) -> bool:
        own, others = (getattr(each, "kind", type(each)) for each in (self, other))
        same_kind = isinstance(other, Board) and own == others
        return same_kind and self._plain() == other._plain()  # type: ignore[attr-defined]

    def __hash__(self) -> int:
        return hash(repr(self._plain()))

    def __reduce__(self) -> tuple[Any, ...]:
        extras = {"seed": self.seed, "_notes": self._notes}
        return type(self), tuple(self._arguments().values()), extras

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.shape[0]}x{self.shape[1]}>"


def _spare_name(cls: type) -> str:
    """A kind for a variant that names none. The dot keeps it from any real puzzle's."""
    return f"{cls.kind}.{cls.__name__.lower()}"  # type: ignore[attr-defined]


AnyBoard: TypeAlias = Board[Any]


class GridBoard(Board[Solution]):
    """A puzzle whose answer fills in a grid. A subclass writes `encode` and `violations`."""

    _is_family = True

    # How `text` prints an answer's values. Under a 0 with no symbol, the board shows through.
    answer_symbols: ClassVar[dict[int, str] | None] = None

    # The field that `encode` uses only to post `model.givens` for its cells that are not blank.
    # Naming it lets the driver build the rules once for boards that differ in nothing else.
    givens_field: ClassVar[str | None] = None

    # Whether a board turned or mirrored is the same puzzle, so that a pack may hold only one.
    is_symmetric: ClassVar[bool] = True

    # Whether each mirror image is encoded with equal strength, which `HouseSums` does not do.
    # If not, `within` sets the board upright, as `grade` does.
    is_encoded_evenly: ClassVar[bool] = True

    # Whether `shortcut` may be asked for more than two solutions.
    shortcut_can_list: ClassVar[bool] = False

    # For ratings: the weight of supposing at all, where players hold that to be a technique apart.
    trial_weight: ClassVar[float] = 0.0

    usual_size: ClassVar[tuple[int, int]] = (10, 10)  # of a generated board, if it has no recipe

    # Each generated board has one of these, unless asked otherwise. Repeat one to make it likelier.
    usual_symmetries: ClassVar[tuple[str, ...]] = ()

    def encode(self, model: Model) -> None:
        """Declare the answer and post the rules."""
        raise NotImplementedError

    def violations(self, answer: Solution) -> Iterator[Violation]:
        """The rules that an answer of the right shape breaks. Shares no code with `encode`."""
        raise NoChecker(f"{self.kind} has no rules checker: write its `violations`")

    def shows(self, answer: Solution) -> Mapping[str, Ints] | None:
        """For generation: by field, every clue that an answer could be given.

        By default that is read from the rules: whatever `encode` holds equal to a field.
        """
        return None

    def sketch(self, model: Any) -> Callable[[Any], Mapping[str, Any]] | None:
        """For generation: fill in a `Sketch`, from which answers are drawn; by default, `encode`.

        Where clues are structure, post looser rules and return what reads the fields off an answer.
        """
        self.encode(model)
        return None

    @classmethod
    def usual_keys(cls, shape: tuple[int, int]) -> Mapping[str, Any]:
        """For generation: the keys whose defaults depend on the size."""
        return {}

    def as_played(self, model: Model) -> None:
        """For ratings: the rules as a player uses them, where `encode` hides an obvious step."""
        self.encode(model)

    def outlines(self) -> list[Any]:
        """For each of `TURNS`, a quick summary of the turned board, by which they can be sorted."""
        named = ((self.fields[name], value) for name, value in self._values().items())
        grids = [
            field.outline(value)
            for field, value in named
            if isinstance(field, Layout) and value.shape == self.shape
        ]
        alike = [(grid[:, 1:] == grid[:, :-1], grid[1:] == grid[:-1]) for grid in grids]
        return [
            [
                self.shape[turn.transposed],
                *(turn.array(a[turn.transposed]).tobytes() for a in alike),
            ]
            for turn in TURNS
        ]

    def shortcut(self, wanted: int, search: Search, budget: Budget) -> list[Solution] | None:
        """Find `wanted` solutions by an argument particular to the puzzle, or return None.

        Returning fewer is a claim that there are no more.
        """
        return None

    def tokens(self, answer: Solution) -> list[list[str]]:
        """An answer's cells as words, laid over the board."""
        values = answer.grid.tolist()
        if self.answer_symbols is None:
            return [list(map(str, row)) for row in values]
        symbol, rows = self.answer_symbols.get, zip(values, self.clue_tokens(), strict=True)
        return [
            [
                symbol(value, str(value) if value else under)
                for value, under in zip(*row, strict=True)
            ]
            for row in rows
        ]

    def text(self, answer: Solution) -> str:
        """An answer as aligned text, with any links or borders drawn, and then its other layers."""
        if "across" not in answer.edges:
            return aligned(self.tokens(answer)) + other_layers(answer)
        self.encode(model := Model(self))
        has_values = "grid" in model.layers or model.reads_own_grid
        tokens = self.tokens(answer) if has_values else self.clue_tokens()
        return with_edges(tokens, answer.edges, model) + other_layers(answer)

    def clue_tokens(self) -> list[list[str]]:
        """The symbols of the first field that has numbers or the like in the cells."""
        for name, field in self.fields.items():
            if isinstance(field, Layout) and field.shows_through:
                return field.tokens(getattr(self, name))
        return [[BLANK] * self.shape[1]] * self.shape[0]
