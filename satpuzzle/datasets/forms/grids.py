"""Answers that are written as a grid: values in cells, and regions."""

import functools
import re
from typing import Any

import numpy as np

from satpuzzle.boards import AnyBoard
from satpuzzle.boards.checking import pieces
from satpuzzle.core import cell_name, cells_of
from satpuzzle.datasets.forms.form import Form, Layers
from satpuzzle.datasets.forms.tables import Rows, last_table
from satpuzzle.datasets.replies import Reply, Unreadable
from satpuzzle.model import Solution, geometry
from satpuzzle.model.sites import STEPS

LABEL = re.compile(r"[A-Z]{1,2}|[a-z]|[A-Za-z]?\d{1,4}")
FILLERS = ".", "_", "-", "#", "x"  # for a cell with nothing in it, unless they mean something


class CellsForm(Form):
    """A value in each cell."""

    def instructions(self) -> str:
        return f"{_table(self.board)} {self.legend.get('answer') or self._meanings()}"

    def _meanings(self) -> str:
        if (layer := self.model.layers.get("grid")) is None:
            return "Each entry is the cell's value."
        words = [self.write(self._filled(value)).split()[0] for value in layer.values.tolist()]
        named = (f"`{w}` ({layer.word(option)})" for option, w in enumerate(words))
        return f"Each entry is one of {', '.join(named)}."

    def write(self, answer: Solution) -> str:
        words, symbols = np.array(self.board.tokens(answer)), self.board.answer_symbols
        if symbols is not None and 0 not in symbols:  # the board need not show through
            words = np.where(answer.grid == 0, ".", words)
        return "\n".join(map(" ".join, words.tolist()))

    def _filled(self, value: int) -> Solution:
        return Solution(np.full(self.board.shape, value), board=self.board)

    @functools.cached_property
    def _words(self) -> dict[int, Any]:
        """By value, how each cell would show it."""
        layer, cells = self.model.layers.get("grid"), int(np.prod(self.board.shape))
        values = layer.values.tolist() if layer else range(cells + 1)
        return {value: self.board.tokens(self._filled(value)) for value in values}

    def read(self, reply: Reply) -> Layers | None:
        known = {word.lower() for rows in self._words.values() for row in rows for word in row}
        known |= {".", "_"}
        rows = last_table(reply, self.board.shape, lambda w: w.lower() in known or w.isdecimal())
        if rows is None:
            return None
        rows = self._cased(rows)
        values = [[self._value((r, c), w) for c, w in enumerate(row)] for r, row in enumerate(rows)]
        unknown = [
            cell for cell in np.ndindex(self.board.shape) if values[cell[0]][cell[1]] is None
        ]
        if unknown and {word for row in rows for word in row} <= set(map(str, self._words)):
            return {"grid": [list(map(int, row)) for row in rows]}  # bare values, as in JSON
        for row, column in unknown:
            raise Unreadable(f"{cell_name((row, column))} cannot be {rows[row][column]!r:.40}")
        return {"grid": values}

    def _cased(self, rows: Rows) -> Rows:
        """In capitals, a letter may be a clue that shows through or the answer's symbol put on it.

        It is the clue only if the grid repeats all the clues.
        """
        words, clues = np.array(rows), np.array(self._words.get(0, rows))
        is_repeated = np.strings.upper(clues) == words
        if not "".join(words.flat).isupper() or is_repeated[clues != "."].all():
            return rows
        lowered = np.strings.lower(words)
        others = [shown for value, shown in self._words.items() if value]
        is_symbol = (lowered == np.array(others, str).reshape(-1, *words.shape)).any(axis=0)
        return list(np.where(is_repeated & is_symbol, lowered, words).tolist())

    def _value(self, cell: Any, word: str) -> int | None:
        here = {value: rows[cell[0]][cell[1]] for value, rows in self._words.items()}
        for fold in str, str.lower:
            for value, written in here.items():
                if fold(written) == fold(word):
                    return value
        symbols = self.board.answer_symbols
        if 0 not in here or symbols is None or symbols.get(0, "#") != "#":
            return None
        # The board shows through here, or has a hole. Where it is settled, any filler will do.
        is_settled = "grid" in self.model.layers and self.model.layers["grid"].shown[cell]
        return 0 if word.lower() in (FILLERS if is_settled else FILLERS[:2]) else None


class RegionsForm(Form):
    """A partition, as a label in each cell."""

    def instructions(self) -> str:
        return (
            f"{_table(self.board)} Number the regions 1, 2, 3 and so on, in any order, and "
            "put in each cell the number of its region."
        )

    def write(self, answer: Solution) -> str:
        borders = np.concatenate([answer.edges[name] for name in STEPS], axis=None)
        numbers = geometry.areas(answer.grid.shape, borders == 0) + 1
        return "\n".join(" ".join(map(str, row)) for row in numbers.tolist())

    def read(self, reply: Reply) -> Layers | None:
        rows = last_table(reply, self.board.shape, lambda word: bool(LABEL.fullmatch(word)))
        if rows is None:
            return None
        for word in (word for row in rows for word in row if not word.isalnum()):
            raise Unreadable(f"{word!r:.40} is not the label of a region")
        labels = np.array(rows, object)
        for label in dict.fromkeys(labels.flat):
            if len(pieces(cells_of(labels == label))) > 1:
                raise Unreadable(f"region {label:.40} is in several pieces")
        return {"across": labels[:, 1:] != labels[:, :-1], "down": labels[1:] != labels[:-1]}


def _table(board: AnyBoard) -> str:
    shape = "{} lines of {} entries".format(*board.shape)
    return f"Write a grid of {shape}, one for each cell, with spaces between them."
