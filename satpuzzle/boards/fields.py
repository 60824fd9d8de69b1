"""The parts that a board is made of. Each knows how to accept, check and write its value."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from satpuzzle.core import BoardError, Grid, cells_of

T = TypeVar("T")
Shape = tuple[int, ...]

BLANK = "."
MAX_CELLS = 16_000_000
MAX_LABEL = 32


class Field(Generic[T]):
    """A board's attribute. The first one declared is its grid, and gives it its shape."""

    name = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, board: object, owner: type) -> T:
        return self  # type: ignore[return-value]  # a board's own value hides the field

    def accept(self, value: Any, shape: Shape | None) -> T:
        """The checked, immutable form of what a caller or a file gave; None is the default."""
        raise NotImplementedError


class Codec(NamedTuple):
    """Reads a key's value from text or from a Python value, and writes it as text."""

    read: Callable[[Any], Any]
    write: Callable[[Any], str]
    expected: str


class Key(Field[T]):
    """A `key: value` line. Underscores in its name are hyphens in text.

    Where the line is left out, a title or comment that has the key's name in it is refused, since
    it may be meant to set it. `cues`, a regular expression, gives other words to look for instead.
    """

    def __init__(self, codec: Codec, default: T, cues: str = "") -> None:
        self.cues = cues
        self.codec = codec
        self.default = default

    def accept(self, value: Any, shape: Shape | None) -> T:
        if value is None:
            return self.default
        try:
            accepted: T = self.codec.read(value)
        except (ValueError, TypeError, KeyError):
            message = f"{self.name.replace('_', '-')} must be {self.codec.expected}, not {value!r}"
            raise BoardError(message, self.name) from None
        return accepted


def _read_number(value: Any) -> int:
    number = int(value) if isinstance(value, str) else operator.index(value)
    if number < 0:
        raise ValueError
    return number


def _read_box(value: Any) -> tuple[int, int]:
    sides = re.split("[xX\u00d7]", value) if isinstance(value, str) else value
    rows, columns = map(_read_number, sides)
    if not rows * columns:
        raise ValueError
    return rows, columns


def one_of(*words: str) -> Codec:
    """For a key whose value is one of these lower-case words."""
    return Codec(lambda text: words[words.index(str(text).lower())], str, " or ".join(words))


_TRUTH = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
YES_NO = Codec(lambda value: _TRUTH[str(value).lower()], ("no", "yes").__getitem__, "yes or no")
NUMBER = Codec(_read_number, str, "a whole number, 0 or more")
BOX = Codec(_read_box, "{0[0]}x{0[1]}".format, "ROWSxCOLUMNS, such as 2x3")


class TooLarge(BoardError):
    """No other reading of the text would help."""


def check_size(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise TooLarge(f"too large: the limit is {MAX_CELLS:,} cells")


def _is_empty(value: Any) -> bool:
    return not np.asarray(value, object).size


class Layout(Field[NDArray[Any]]):
    """A rectangle of symbols, given as an array, as lists, or as one string a row."""

    blanks = frozenset([BLANK])  # the ways to write a blank
    shows_through = True  # whether a printed answer has its symbols in the cells that it leaves

    def shape_on(self, shape: Shape) -> Shape:
        """This field's shape on a board of the given shape."""
        return shape

    def tokens(self, value: NDArray[Any]) -> list[list[str]]:
        raise NotImplementedError

    def _convert(self, value: Any) -> NDArray[Any]:
        raise NotImplementedError

    def _blank(self, shape: Shape) -> NDArray[Any]:
        raise NotImplementedError

    def accept(self, value: Any, shape: Shape | None) -> NDArray[Any]:
        expected = None if shape is None else self.shape_on(shape)
        if value is None and expected is None:
            raise BoardError(f"the board needs its {self.name}", self.name)
        if expected is not None and (value is None or (0 in expected and _is_empty(value))):
            array = self._blank(expected)
        else:
            array = self._convert(self._rectangle(value))
        if expected is not None and array.shape != expected:
            sizes = "{}x{}, not {}x{}".format(*expected, *array.shape)
            raise BoardError(f"{self.name} must be {sizes}", self.name)
        array.flags.writeable = False
        return array

    def _rectangle(self, value: Any) -> Any:
        if isinstance(value, np.ndarray) and type(value) is not np.ndarray:
            value = value.tolist()  # a masked cell becomes None, which is a blank
        if not (isinstance(value, np.ndarray) and value.ndim == 2):
            try:
                rows = value.strip().splitlines() if isinstance(value, str) else list(value)
                if rows and isinstance(rows[0], str):
                    spaced = any(len(row.split()) > 1 for row in rows)
                    if len(rows) > 100:  # refused before the work of splitting
                        check_size(len(rows), len(rows[-1].split() if spaced else rows[-1].strip()))
                    rows = [row.split() if spaced else row.strip() for row in rows]
                widths = list(map(len, rows))
            except (TypeError, AttributeError):
                raise BoardError(f"{self.name} must be rows of cells", self.name) from None
            if len(set(widths)) > 1:
                usual = max(widths[:1000], key=widths[:1000].count)
                row = next(row for row, width in enumerate(widths) if width != usual)
                message = f"this row has {widths[row]} cells where the others have {usual}"
                raise BoardError(message, self.name, (row, 0))
            value = rows
        if not len(value) or not len(value[0]):
            raise BoardError(f"{self.name} has no cells", self.name)
        check_size(len(value), len(value[0]))
        return value


class Cells(Layout):
    """Cells that each hold a symbol's code, or one of `numbers`. Letter case is ignored.

    The first symbol for a code is the one written. None is accepted for a blank.
    """

    def __init__(self, symbols: Mapping[str, int], numbers: range = range(0)) -> None:
        self.symbols = dict(symbols)
        self.numbers = numbers
        self.blanks = frozenset(s for s, code in symbols.items() if code == symbols.get(BLANK))
        self.symbol_of = {code: symbol for symbol, code in reversed(self.symbols.items())}
        self._codes: dict[Any, int] = {}
        for symbol, code in [*((str(n), n) for n in numbers[:100]), *symbols.items()]:
            self._codes.update(dict.fromkeys([symbol.lower(), symbol.upper(), code], code))
        if BLANK in symbols:
            self._codes[None] = self._codes[""] = symbols[BLANK]
        near = {code for code in self._codes.values() if abs(code) < 1000} or {0}
        self._below = min(near) - 1
        span = range(self._below, max(near) + 2)
        self._is_code = np.array([n in near and self._codes.get(n) == n for n in span])
        self._bytes = bytes(byte for byte in range(128) if chr(byte) in self._codes)
        self._byte_codes = np.array(
            [self._codes.get(chr(byte), 0) for byte in range(128)], np.int64
        )

    def __get__(self, board: object, owner: type) -> Grid:
        return super().__get__(board, owner)

    def code(self, token: Any) -> int | None:
        """The code of a symbol or number, or None if it is neither."""
        if isinstance(token, str | int | float | np.generic | None) and token in self._codes:
            return self._codes[token]
        digits = re.fullmatch(r"([0-9]{1,9})(\.0*)?", str(token))
        if not digits:
            return None
        return int(digits[1]) if int(digits[1]) in self.numbers else self._codes.get(digits[1])

    def tokens(self, value: Grid) -> list[list[str]]:
        written = {code: self.symbol_of.get(code, str(code)) for code in np.unique(value).tolist()}
        return [list(map(written.__getitem__, row)) for row in value.tolist()]

    def _blank(self, shape: Shape) -> Grid:
        if BLANK not in self.symbols:
            raise BoardError(f"the board needs its {self.name}", self.name)
        return np.full(shape, self.symbols[BLANK])

    def _convert(self, value: Any) -> Grid:
        shape = len(value), len(value[0])
        if isinstance(value, np.ndarray) and value.dtype.kind == "i":
            # Out of range is clipped to the table's ends, which are no code.
            codes = value.astype(np.int64, order="C")
            if self._is_code.take(codes - self._below, mode="clip").all():
                return codes
        if (text := self._one_byte_each(value)) is not None:
            return self._byte_codes.take(np.frombuffer(text, np.uint8)).reshape(shape)
        flat = value.ravel().tolist() if isinstance(value, np.ndarray) else chain(*value)
        try:
            codes = np.fromiter(map(self._codes.__getitem__, flat), np.int64, shape[0] * shape[1])
        except (KeyError, TypeError):
            return self._convert_slowly(value)
        return codes.reshape(shape)

    def _one_byte_each(self, value: Any) -> bytes | None:
        """The cells end to end, if each is a symbol of one character, as most are in text."""
        if isinstance(value, np.ndarray):
            return None
        is_compact = isinstance(value[0], str)
        try:
            text = "".join(value if is_compact else map("".join, value)).encode("ascii")
        except (TypeError, UnicodeError):
            return None
        if len(text) != len(value) * len(value[0]) or text.translate(None, self._bytes):
            return None
        return text if is_compact or all(map(all, value)) else None

    def _convert_slowly(self, value: Any) -> Grid:
        codes = np.empty((len(value), len(value[0])), np.int64)
        for row, tokens in enumerate(value.tolist() if isinstance(value, np.ndarray) else value):
            with suppress(KeyError, TypeError):
                codes[row] = list(map(self._codes.__getitem__, tokens))
                continue
            for column, token in enumerate(tokens):
                if (code := self.code(token)) is None:
                    allowed = list(self.symbols)
                    if self.numbers:
                        allowed.append(f"{self.numbers[0]}-{self.numbers[-1]}")
                    message = f"{token!r:.40} is not one of {' '.join(allowed)}"
                    raise BoardError(message, self.name, (row, column))
                codes[row, column] = code
        return codes


class Edges(Cells):
    """Marks between neighbours. Name the field `across` or `down`."""

    def shape_on(self, shape: Shape) -> Shape:
        rows, columns = shape
        return (rows, columns - 1) if self.name == "across" else (rows - 1, columns)


class Labels(Layout):
    """Cells that hold any short word, kept as text; letter case matters, and `.` is blank.

    With `zero_is_blank`, so is the number 0, though not the text "0".
    """

    def __init__(self, *, zero_is_blank: bool = False) -> None:
        self._empties = (None, "", 0) if zero_is_blank else (None, "")

    def tokens(self, value: NDArray[np.str_]) -> list[list[str]]:
        rows: list[list[str]] = value.tolist()
        return rows

    def _blank(self, shape: Shape) -> NDArray[np.str_]:
        return np.full(shape, BLANK)

    def _convert(self, value: Any) -> NDArray[np.str_]:
        rows = value.tolist() if isinstance(value, np.ndarray) else value
        words = [[BLANK if cell in self._empties else str(cell) for cell in row] for row in rows]
        # These would be read back as separators or as a key.
        unfit = {
            w for w in set(chain(*words)) if not re.fullmatch(_LABEL, w) or not w.isprintable()
        }
        if unfit:
            row, column = cells_of(np.array([[w in unfit for w in line] for line in words]))[0]
            message = f"{words[row][column]!r:.40} is no label: use up to {MAX_LABEL} characters"
            raise BoardError(f'{message} other than spaces and , ; : | "', self.name, (row, column))
        return np.array(words)


# U+FFFD stands for any byte that was not UTF-8, so it could make two labels one.
_LABEL = re.compile(rf'[^\s,;:|"\ufffd]{{1,{MAX_LABEL}}}')
