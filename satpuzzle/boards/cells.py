"""Fields that hold a code for each cell, or for each edge."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from satpuzzle.boards.fields import BLANK, Pen, Shape
from satpuzzle.boards.layouts import CROSSWISE, WALL, Layout
from satpuzzle.boards.link_body import Body, Spelling, write_packed
from satpuzzle.boards.saved_body import SavedFile, number_in
from satpuzzle.boards.slots import CellSlots, Slots
from satpuzzle.boards.turns import Turn
from satpuzzle.core import BoardError, Grid, Mask, PuzzleError, palette
from satpuzzle.model.sites import BORDERS


class Cells(Layout):
    """Cells that each hold a symbol's code, or one of `numbers`. Letter case is ignored.

    The first symbol for a code is the one written. None is accepted for a blank. Symbols that turn
    with the board are `pointing`, each along a (down, right). `link` is how links spell the codes,
    unless those are just 0 and 1, or 0 to 2, which links pack.
    """

    slots: type[Slots] | None = CellSlots
    allowed = ""  # what an error says that a cell may hold, if not each of its symbols

    def __init__(
        self,
        symbols: Mapping[str, int],
        numbers: range = range(0),
        *,
        pointing: Mapping[str, tuple[int, int]] | None = None,
        link: Spelling | None = None,
    ) -> None:
        self.pointing, self.link = pointing or {}, link
        if self.codes is None:
            self.hidden = symbols.get(BLANK)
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

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        if name in CROSSWISE:
            self.site, self.shows_through = getattr(BORDERS, name), False

    def turned(self, value: Any, turn: Turn, names: Mapping[str, Any]) -> tuple[str, Any]:
        name, moved = super().turned(value, turn, names)
        code_of = {step: self.symbols[symbol] for symbol, step in self.pointing.items()}
        turned = [code_of[turn.step(step)] for step in code_of]
        return name, np.select(
            [moved == c for c in code_of.values()], turned, moved
        ) if turned else moved

    def read_link(self, body: Body, shape: Shape, values: Mapping[str, Any]) -> Any:
        rows, columns = self.shape_on(shape)
        if not self.link:
            return body.packed(rows * columns, *self._packing).reshape(rows, columns)
        return np.fromiter(self.link.read(body, rows * columns), np.int64).reshape(rows, columns)

    def read_file(self, file: SavedFile, values: Mapping[str, Any]) -> Any:
        shape = self.shape_on(file.shape)
        if self.name in CROSSWISE:
            return file.grid(shape, self.code_in_file)
        return file.cells(self.code_in_file, shape)

    def code_in_file(self, word: str) -> int | None:
        """Unless the cells hold numbers, the site's files have the codes that its links have."""
        if self.numbers or not word.isdigit():
            return self.code(word)
        return number if (number := number_in(word)) in self.symbol_of else None

    def write_link(self, values: Mapping[str, Any]) -> str:
        codes = values[self.name].ravel().tolist()
        return self.link.write(codes) if self.link else write_packed(codes, *self._packing)

    @cached_property
    def _packing(self) -> tuple[int, int]:
        if self.numbers or (codes := sorted(self.symbol_of)) not in ([0, 1], [0, 1, 2]):
            raise PuzzleError(f"a link cannot hold the field {self.name}")
        return (2, 5) if len(codes) == 2 else (3, 3)

    def symbol(self, code: int) -> str:
        return self.symbol_of.get(code, str(code))

    def tokens(self, value: Grid) -> list[list[str]]:
        written = {code: self.symbol(code) for code in np.unique(value).tolist()}
        return [list(map(written.__getitem__, row)) for row in value.tolist()]

    def _blank(self, shape: Shape) -> Grid:
        if BLANK not in self.symbols:
            raise BoardError(f"the board needs its {self.name}", self.name)
        blank = np.empty(shape, np.int64)
        blank.fill(self.symbols[BLANK])
        return blank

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
                    message = f"{token!r:.40} is not one of {self.allowed or ' '.join(allowed)}"
                    raise BoardError(message, self.name, (row, column))
                codes[row, column] = code
        return codes


class Edges(Cells):
    """Marks between neighbours. Name the field `across` or `down`."""

    def draw(self, pen: Pen, value: Any, taken: Mask) -> None:
        symbols, no_walls = np.array(self.tokens(value)), np.zeros((0, 0), bool)
        walls = symbols == WALL
        pen.walls(*(walls if name == self.name else no_walls for name in CROSSWISE), width=0.12)
        pen.disc(marked := (symbols != BLANK) & ~walls, 0.36, palette.WHITE)
        pen.write(marked, symbols, size=0.34, bold=True, room=0.36)
