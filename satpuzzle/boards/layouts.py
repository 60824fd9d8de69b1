"""The base of the fields that are rectangles of symbols."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from satpuzzle.boards.fields import BLANK, Field, Pen, Shape, check_size
from satpuzzle.boards.link_body import Body
from satpuzzle.boards.saved_body import SavedFile
from satpuzzle.boards.turns import Turn
from satpuzzle.core import BoardError, Mask, PuzzleError, palette
from satpuzzle.model.sites import CELLS

if TYPE_CHECKING:
    from numpy.random import Generator

STONES = {"o": palette.WHITE, "*": palette.INK}
WALL = "#"
MOST_BLANKS_KEPT = 1024
CROSSWISE = {"across": "down", "down": "across"}


class Codes(np.ndarray[Any, np.dtype[np.int64]]):
    """A field's value, with words of its own. Whatever is worked out from it is a plain array."""

    sealed_by: object = None  # the field that has checked this very array

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()] if return_scalar else np.asarray(array)


@lru_cache(64)
def _left_out(field: Layout, shape: Shape) -> NDArray[Any]:
    return field.sealed(field._blank(shape))


def _is_empty(value: Any) -> bool:
    return not np.asarray(value, object).size


def _cells_in(rows: list[str]) -> list[Any]:
    """Each row as a list of words, or as one string with a character to a cell."""
    text = "\n".join(rows)
    gaps = " " * (len(rows[0]) // 2)
    if gaps and text[1::2] == "\n".join([gaps] * len(rows)):
        compact = [row[::2] for row in rows]
        if (cells := "".join(compact)).isprintable() and " " not in cells:
            return compact
    if " " not in text and text.replace("\n", "").isprintable():
        return rows
    spaced = len(rows[0].split()) > 1 or max(map(len, map(str.split, rows))) > 1
    if len(rows) > 100:  # refused before the work of splitting
        check_size(len(rows), len(rows[-1].split() if spaced else rows[-1].strip()))
    return list(map(str.split if spaced else str.strip, rows))


class Layout(Field[NDArray[Any]]):
    """A rectangle of symbols, given as an array, as lists, or as one string a row."""

    blanks = frozenset([BLANK])  # the ways to write a blank
    shows_through = True  # whether a printed answer has its symbols in the cells that it leaves

    site = CELLS
    codes: ClassVar[type[Codes] | None] = None  # the type of its value, if not a plain array
    hidden: int | None = None  # the code for a clue that is hidden, if one can be
    margin = 0  # rows and columns at the top left that a link leaves out of its size

    def shape_on(self, shape: Shape) -> Shape:
        """This field's shape on a board of the given shape."""
        return self.site.shape_on(shape)

    def board_shape(self, own: Shape) -> Shape:
        """The board's shape, if this is its first field and has the given shape."""
        return own[0] - self.site.rows, own[1] - self.site.columns

    def outline(self, value: Any) -> Any:
        """A grid that turns with the board, in which it matters only which cells are alike."""
        return value

    def turned(self, value: Any, turn: Turn, names: Mapping[str, Any]) -> tuple[str, Any]:
        return CROSSWISE.get(self.name, self.name) if turn.transposed else self.name, turn.array(
            value
        )

    def read_link(self, body: Body, shape: Shape, values: Mapping[str, Any]) -> Any:
        """Its value, from the next section of a link, given the values of the fields before it."""
        raise PuzzleError(f"a link cannot hold the field {self.name}")

    def read_file(self, file: SavedFile, values: Mapping[str, Any]) -> Any:
        raise BoardError(f"a pzprv3 file cannot hold the field {self.name}")

    def write_link(self, values: Mapping[str, Any]) -> str:
        raise PuzzleError(f"a link cannot hold the field {self.name}")

    def draw(self, pen: Pen, value: Any, taken: Mask) -> None:
        """Put it on a canvas, and mark the cells that it has taken. `#` is a wall."""
        symbols = np.array(self.tokens(value))
        is_first, is_second = (symbols != BLANK) & ~taken, (symbols != BLANK) & taken
        pen.fill(is_first & (symbols == WALL), palette.WALL)
        for symbol, colour in STONES.items():
            pen.disc(is_first & (symbols == symbol), 0.62, colour, palette.INK, 0.05)
        pen.write(is_first & ~np.isin(symbols, [WALL, *STONES]), symbols)
        pen.write(np.argwhere(is_second) - 0.3, symbols[is_second], size=0.28, room=0.36)
        taken |= is_first

    def planted(self, shape: Shape, rng: Generator) -> Any:
        """For generation, a value with its structure at random and no clue shown."""
        return self._blank(self.shape_on(shape))

    def marked(self, value: Any) -> Mask:
        """The places that hold a clue, without the margin."""
        return np.asarray(value) != self.hidden  # type: ignore[no-any-return]

    def unclued(self, value: Any) -> Any:
        """The same structure with no clue shown."""
        return np.full(value.shape, self.hidden)

    def nudged(self, value: Any, near: Mask, rng: Generator) -> Any:
        """For generation, its structure changed a little near some cells; None if it has none."""
        return None

    def tokens(self, value: NDArray[Any]) -> list[list[str]]:
        raise NotImplementedError

    def _convert(self, value: Any) -> NDArray[Any]:
        raise NotImplementedError

    def _blank(self, shape: Shape) -> NDArray[Any]:
        raise NotImplementedError

    def accept(self, value: Any, shape: Shape | None) -> NDArray[Any]:
        expected = None if shape is None else self.shape_on(shape)
        if getattr(value, "sealed_by", None) is self and expected in (None, value.shape):
            return value  # type: ignore[no-any-return]
        if value is None and expected is None:
            raise BoardError(f"the board needs its {self.name}", self.name)
        if expected is not None and (value is None or (0 in expected and _is_empty(value))):
            is_small = expected[0] * expected[1] <= MOST_BLANKS_KEPT
            return _left_out(self, expected) if is_small else self.sealed(self._blank(expected))
        array = self._convert(self._rectangle(value))
        if expected is not None and array.shape != expected:
            sizes = "{}x{}, not {}x{}".format(*expected, *array.shape)
            raise BoardError(f"{self.name} must be {sizes}", self.name)
        return self.sealed(array)

    def sealed(self, array: NDArray[Any]) -> NDArray[Any]:
        array.setflags(write=False)
        if self.codes is None:
            return array
        value = array.view(self.codes)
        value.sealed_by = self
        return value

    def _rectangle(self, value: Any) -> Any:
        if isinstance(value, np.ndarray) and type(value) is not np.ndarray:
            # A masked cell becomes None, which is a blank.
            value = np.asarray(value) if isinstance(value, Codes) else value.tolist()
        if not (isinstance(value, np.ndarray) and value.ndim == 2):
            try:
                rows = value.strip().splitlines() if isinstance(value, str) else list(value)
                if rows and isinstance(rows[0], str):
                    rows = _cells_in(rows)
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
