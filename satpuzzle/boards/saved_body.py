"""The body of a pzprv3 file, as puzz.link saves a board: tables of words, one after another."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable
from itertools import chain, product

import numpy as np

from satpuzzle.boards.link_body import BLANK, UNKNOWN
from satpuzzle.core import BoardError, Grid, Mask
from satpuzzle.model import geometry
from satpuzzle.model.sites import BORDERS, FENCES, EdgeSites

Shape = tuple[int, ...]
Line = tuple[int, list[str]]  # its number in the file, and its words
Reader = Callable[[str], int | None]  # a word's value, if it has one

BITS = {"0": 0, "1": 1}


def number_in(word: str) -> int | None:
    return int(word) if re.fullmatch("[0-9]{1,9}", word) else None


class SavedFile:
    """A file that is read section by section: first the clues, and then the player's marks."""

    def __init__(self, name: str, version: int, lines: Iterable[Line], start: int) -> None:
        self.name, self.version, self.lines, self.at = name, version, deque(lines), start
        self.shape = 0, 0
        self.clues: list[Line] = []  # the last table of clues that `cells` read
        self.outside: dict[str, list[Line]] = {}  # the tables that `unframe` took off, by side
        self.borders: dict[str, Grid] = {}  # those that the board gives, once they are read
        self.spelling: Callable[[str], str] = str  # from a clue's word to its symbol
        self.has_labels = True  # whether rooms are given by labels, and not by their borders

    def fault(self, message: str) -> BoardError:
        return BoardError(f"line {self.at}: {message}")

    def take(self, word: str) -> bool:
        """Whether the next line is just this word, which is then read."""
        is_next = bool(self.lines) and [each.lower() for each in self.lines[0][1]] == [word]
        return is_next and bool(self.word())

    def word(self) -> str:
        return self.table((1, 1))[0][1][0]

    def number(self, meaning: str) -> int:
        if (number := number_in(word := self.word())) is None:
            raise self.fault(f"{meaning} should be here, not {word!r:.40}")
        return number

    def table(self, shape: Shape) -> list[Line]:
        """The next lines, which must be so many words each."""
        lines = []
        for _ in range(shape[0] if shape[1] else 0):
            if not self.lines:
                raise self.fault("the file is cut short here")
            self.at, words = line = self.lines.popleft()
            if len(words) == 1 < shape[1] and re.fullmatch("[a-z_,]+", words[0]):
                raise self.fault(f"the {self.name} variant {words[0]!r:.40} is not supported")
            if len(words) != shape[1]:
                raise self.fault(f"this row has {len(words)} entries, and needs {shape[1]}")
            lines.append(line)
        return lines

    def values(self, lines: list[Line], read: Reader) -> list[list[int]]:
        known = {word: read(word) for word in {word for _, words in lines for word in words}}
        for number, words in lines if None in known.values() else ():
            for place, word in enumerate(words, 1):
                if known[word] is None:
                    raise BoardError(f"line {number}: entry {place} cannot be {word!r:.40}")
        return [list(map(known.__getitem__, words)) for _, words in lines]  # type: ignore[arg-type]

    def grid(self, shape: Shape, read: Reader) -> Grid:
        return np.array(self.values(self.table(shape), read), np.int64).reshape(shape)

    def cells(self, read: Reader, shape: Shape | None = None) -> Grid:
        """A table of clues, whose words `read` gets as board text has them."""
        self.clues = self.table(shape or self.shape)
        return np.array(self.values(self.clues, self.respelled(read)), np.int64)

    def symbols(self) -> list[list[str]]:
        """A table of numbers, `?` and `.`, as rows of board text."""
        numbers = self.cells(lambda word: {".": BLANK, "?": UNKNOWN}.get(word, number_in(word)))
        symbol = {BLANK: ".", UNKNOWN: "?"}.get
        return [[symbol(number, str(number)) for number in row] for row in numbers.tolist()]

    def respelled(self, read: Reader) -> Reader:
        return lambda word: read("?" if (clue := self.spelling(word)) in ("-", "-2") else clue)

    def edges(self, read: Reader, sites: EdgeSites = BORDERS) -> dict[str, Grid]:
        named = sites._asdict().items()
        return {name: self.grid(site.shape_on(self.shape), read) for name, site in named}

    def walls(self) -> dict[str, Grid]:
        """The borders of rooms. Older layouts count the rooms, and give each cell's label."""
        if not self.has_labels:
            return self.edges(BITS.get)
        self.number("the count of rooms")
        sides = geometry.edges(self.grid(self.shape, number_in))
        return {name: (one != other).astype(np.int64) for name, (one, other) in sides.items()}

    def lift(self, mark: str) -> Mask:
        """Where the next table of cells has a mark, which is made a blank there."""
        lines = self.table(self.shape)
        blanked = [(n, ["." if word == mark else word for word in words]) for n, words in lines]
        self.lines.extendleft(reversed(blanked))
        return np.array([[word == mark for word in words] for _, words in lines])

    def unframe(self, top: int = 0, right: int = 0, bottom: int = 0, left: int = 0) -> None:
        """Move so many lines and columns round the next table of cells to `outside`."""
        rows, columns = self.shape
        lines = self.table((top + rows + bottom, left + columns + right))

        def part(lines: list[Line], start: int, length: int) -> list[Line]:
            return [(number, words[start : start + length]) for number, words in lines]

        middle = lines[top : top + rows]
        self.outside = {
            "top": part(lines[:top], left, columns),
            "right": part(middle, left + columns, right),
            "bottom": part(lines[top + rows :], left, columns),
            "left": part(middle, 0, left),
        }
        self.lines.extendleft(reversed(part(middle, left, columns)))

    def unmerge(self, mark: str) -> None:
        """Part the next table into one of clues and one of marks, which match the pattern."""
        lines, is_mark = self.table(self.shape), re.compile(mark).fullmatch
        clues = [(n, ["." if is_mark(word) else word for word in words]) for n, words in lines]
        marks = [(n, [word if is_mark(word) else "." for word in words]) for n, words in lines]
        self.lines.extendleft(reversed(clues + marks))

    def finish(self) -> None:
        """Refuse marks that are not whole tables: a lost line would have shifted the clues."""
        edges = [[site.shape_on(self.shape) for site in sites] for sites in (BORDERS, FENCES)]
        cells = [[], [self.shape], [self.shape] * 2]
        layouts = [
            [width for height, width in chain(*tables) if width for _ in range(height)]
            for tables in product(cells, [[], *edges], cells[:2])
        ]
        widths = [len(words) for _, words in self.lines]
        if widths not in layouts:
            agreed = max(_shared_start(widths, layout) for layout in layouts)
            self.at = self.lines[min(agreed, len(widths) - 1)][0]
            if agreed == len(widths):
                raise self.fault("the file is cut short here, or has a line too many or too few")
            raise self.fault("this line does not fit the size of the board")


def _shared_start(one: list[int], other: list[int]) -> int:
    pairs = list(zip(one, other, strict=False))
    return next((at for at, (left, right) in enumerate(pairs) if left != right), len(pairs))
