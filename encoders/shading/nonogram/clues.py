"""The fields of a nonogram: its clues, its colours and its picture."""

import functools
import operator
import re
from collections.abc import Callable
from itertools import chain, pairwise
from string import ascii_letters
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

import satpuzzle as sp

T = TypeVar("T")

MAX_SIDE = 2_000
LETTERS = ascii_letters  # how text names colours 1, 2, ...
MAX_COLOURS = len(LETTERS)
BLACK = "#000000"
BLOTTED = "blotted clues, in which 0 or ? is a run of hidden length, are not supported"


class Run(NamedTuple):
    """Cells of one colour in a row. Colours count from 1, since 0 is blank."""

    length: int
    colour: int = 1


Clue: TypeAlias = tuple[Run, ...]
Clues: TypeAlias = tuple[Clue, ...]

_shared_run = functools.lru_cache(4096)(Run)


class Checked(sp.Key[T]):
    """A field whose reader words its own errors."""

    def __init__(self, read: Callable[[Any, str], T]) -> None:
        self.read = read

    def accept(self, value: Any, shape: tuple[int, ...] | None) -> T:
        return self.read(value, self.name)


class Accepted(tuple[Clue, ...]):
    """Clues that need no second look."""


def read_clues(lines: Any, name: str) -> Clues:
    if isinstance(lines, Accepted):
        return lines
    if isinstance(lines, str) or not hasattr(lines, "__len__") or not len(lines):
        raise sp.BoardError(f"{name} must be a list of clues, one for each line", name)
    if len(lines) > MAX_SIDE:
        raise sp.BoardError(f"too large: the limit is {MAX_SIDE:,} {name}", name)
    clues = []
    for number, line in enumerate(lines, 1):
        try:
            runs = map(_read_run, line if hasattr(line, "__iter__") else [line])
            clues.append(tuple([run for run in runs if run[0]]))
        except (TypeError, ValueError):
            expected = f"lengths up to {MAX_SIDE:,}, or (length, colour 1-{MAX_COLOURS}) pairs"
            message = f"{name[:-1]} {number}: expected {expected}, not {line!r:.40}"
            raise sp.BoardError(message, name) from None
    return Accepted(clues)


def _read_run(run: Any) -> Run:
    length, colour = run if hasattr(run, "__iter__") else (run, 1)
    if not (0 <= length <= MAX_SIDE and 1 <= colour <= MAX_COLOURS):
        raise ValueError
    return _shared_run(operator.index(length), operator.index(colour))


def read_palette(colours: Any, name: str) -> tuple[str, ...]:
    listed = [] if colours is None else colours
    if isinstance(listed, str) or not hasattr(listed, "__len__"):
        raise sp.BoardError(f"{name} must be a list of colours, such as ['#cc0000']", name)
    if len(listed) > MAX_COLOURS:
        raise sp.BoardError(f"too many colours: the limit is {MAX_COLOURS}", name)
    return tuple(map(hex_colour, listed))


def hex_colour(text: Any) -> str:
    """`#rgb` or `#rrggbb`, with or without the sign, as `#rrggbb`."""
    digits = re.fullmatch(r"#?((?:[0-9a-f]{3}){1,2})", str(text).strip().lower())
    if not digits:
        raise sp.BoardError(f"{text!r:.40} is no colour: write it as #rrggbb", "palette")
    return "#" + (digits[1] if len(digits[1]) == 6 else "".join(2 * d for d in digits[1]))


def stock_colour(colour: int) -> str:
    """What a colour looks like when the board does not say: black, then hues far apart."""
    from colorsys import hsv_to_rgb

    channels = hsv_to_rgb((colour - 2) * 0.382 % 1, 0.8, 220 * (colour > 1))
    return "#{:02x}{:02x}{:02x}".format(*map(round, channels))


def read_picture(picture: Any, name: str) -> sp.Grid | None:
    """Rows of colour numbers or booleans, or of text: `.` blank, `#` ink, or colours' letters."""
    if picture is None:
        return None
    if isinstance(picture, sp.Solution):
        picture = picture.grid
    if isinstance(picture, str) or (isinstance(picture, list) and _all_text(picture)):
        lines = picture.strip().splitlines() if isinstance(picture, str) else picture
        picture = [[_CODES.get(mark, -1) for mark in "".join(line.split())] for line in lines]
    try:
        grid = np.array(picture)
        if grid.ndim != 2 or grid.dtype.kind not in "biuf" or not grid.size:
            raise ValueError
    except ValueError:
        raise sp.BoardError(f"the {name} must be rows of cells, all as long", name) from None
    if max(grid.shape) > MAX_SIDE:
        raise sp.BoardError(f"too large: the limit is {MAX_SIDE:,} cells a side", name)
    faulty = (grid < 0) | (grid > MAX_COLOURS) | (grid % 1 != 0)
    if faulty.any():
        message = f"expected blank (0 or .) or a colour (1-{MAX_COLOURS}, # or a letter)"
        raise sp.BoardError(message, name, sp.cells_of(faulty)[0])
    grid = grid.astype(np.int64)
    grid.flags.writeable = False
    return grid


def _all_text(rows: list[Any]) -> bool:
    return all(isinstance(row, str) for row in rows)


_CODES = {".": 0, "#": 1} | {str(n): n for n in range(10)}
_CODES |= {letter: number for number, letter in enumerate(LETTERS, 1)}


class Packed(NamedTuple):
    """Clues in arrays: those of line `i` are `runs[first[i]:first[i + 1]]`."""

    runs: sp.Ints  # each run's length and colour
    first: sp.Ints

    @staticmethod
    def of_clues(clues: Clues) -> "Packed":
        runs = np.fromiter(chain.from_iterable(chain.from_iterable(clues)), np.int32)
        return Packed(runs.reshape(-1, 2), np.cumsum([0, *map(len, clues)]))

    @staticmethod
    def of_rows(*grids: sp.Grid) -> "Packed":
        """The clue of each row of each picture."""
        count, width = sum(map(len, grids)), max(grid.shape[1] for grid in grids) + 2
        framed, top = np.zeros((count, width), np.int8), 0
        for grid in grids:
            framed[top : top + len(grid), 1 : grid.shape[1] + 1] = grid
            top += len(grid)
        flat = framed.ravel()
        edges = np.flatnonzero(flat[1:] != flat[:-1]) + 1
        inked = np.flatnonzero(flat[edges] > 0)
        starts = edges[inked]
        runs = np.empty((len(starts), 2), np.int32)
        runs[:, 0], runs[:, 1] = edges[inked + 1] - starts, flat[starts]
        return Packed(runs, starts.searchsorted(np.arange(count + 1) * width))

    def clues(self) -> Clues:
        runs = list(map(_shared_run, *self.runs.T.tolist()))
        return Accepted([tuple(runs[begin:end]) for begin, end in pairwise(self.first.tolist())])

    def sides(self, rows: int) -> tuple[Clues, Clues]:
        """The clues of so many rows, and those of the columns that follow."""
        clues = self.clues()
        return Accepted(clues[:rows]), Accepted(clues[rows:])


def spelled(clue: Clue, coloured: bool, separator: str = " ") -> str:
    """A clue as text, such as `3 1` or `3a 1b`; `0` for a blank line."""
    words = [f"{length}{LETTERS[colour - 1] if coloured else ''}" for length, colour in clue]
    return separator.join(words) or "0"
