"""Rows in a player's words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from satpuzzle.core import Cell, Ints, ModelError, cell_name
from satpuzzle.core.arrays import offsets
from satpuzzle.model.layer import Layer
from satpuzzle.model.pen import SILENT, Heading, Pen, Sentence
from satpuzzle.model.sites import LINKS, lattice
from satpuzzle.rows.literals import TRUE
from satpuzzle.rows.table import Table
from satpuzzle.rows.writer import Writer

DEFINITION = Heading("definition", "a helper stands for part of a rule", False, SILENT)
FIELD = re.compile(r"\{(\w+)")
SPREAD = 100_003  # a prime, by which indices are folded into one number


class Reason(NamedTuple):
    """One constraint, as a player would hear it."""

    rule: str
    sentence: str
    is_clue: bool
    at: Cell | None  # where it is printed, if on the grid
    cells: tuple[Cell, ...]  # the cells it speaks of
    rows: tuple[int, ...]  # its rows in the model's table
    index: tuple[int, ...] = ()  # type: ignore[assignment]  # which of its rule's constraints it is

    def __str__(self) -> str:
        return self.sentence

    @property
    def sites(self) -> tuple[Cell, ...]:
        """Where to look for it."""
        return (self.at,) if self.at else self.cells


class Glossary:
    """What each row of a table was posted as."""

    def __init__(self, table: Table, writer: Writer, layers: Mapping[str, Layer]) -> None:
        self.table, self._budget, self._pens = table, writer.budget, list[Pen | None](writer.labels)
        counts = np.array([block.rows for block in writer.blocks], np.int32)
        self._firsts, self._indices = offsets(counts), dict[int, Ints]()
        self.headings = [pen.heading if pen and pen.heading else DEFINITION for pen in self._pens]
        self.heading_of: Ints = np.repeat(np.arange(len(counts)), counts)  # by row
        self._layers = [layer for layer in layers.values() if layer.site]
        self._touched: dict[int, list[Cell]] = {}
        # By variable: its layer, row and column, or -1s.
        self._entries = np.full((table.variables + 1, 3), -1)
        for number, layer in enumerate(self._layers):
            is_variable = (variables := abs(layer.literals)) > TRUE
            self._entries[variables[is_variable], 0] = number
            self._entries[variables[is_variable], 1:] = np.argwhere(is_variable)[:, :2]

    def reasons(self, rows: Iterable[int]) -> list[Reason]:
        """These rows in words, in order of first mention. Definitions go with their neighbours."""
        grouped: dict[tuple[str, str, bool, Cell | None], list[int]] = {}
        latest, indices = list[int](), dict[object, tuple[int, ...]]()
        for row in rows:
            self._budget.check()
            if (pen := self._pens[self.heading_of[row]]) and pen.heading:
                sentence, at, index = self._worded(pen, pen.heading, row)
                key = pen.heading.name, sentence, pen.heading.is_clue, at
                indices.setdefault(key, tuple(index))
                latest = grouped.setdefault(key, [] if grouped else latest)
            latest.append(row)
        if latest and not grouped:
            grouped[DEFINITION.name, str(DEFINITION.sentence), False, None] = latest
        return [
            Reason(*key, self._cells(rows), tuple(rows), indices.get(key, ()))
            for key, rows in grouped.items()
        ]

    @cached_property
    def groups(self) -> Ints:
        """By row, a number that it shares with the rows of the same sentence, without wording."""
        keys = np.zeros((self.table.rows, 2), np.int64)
        sentences: dict[object, int] = {}
        for block, (pen, heading) in enumerate(zip(self._pens, self.headings, strict=True)):
            part = keys[self._firsts[block] : self._firsts[block + 1]]
            part[:, 0] = sentences.setdefault((heading.name, heading.sentence), len(sentences))
            if pen and pen.heading and len(part):
                for column in self._telling(pen, heading.sentence, self._index(pen, block)):
                    part[:, 1] = part[:, 1] * SPREAD + column + 1
            else:
                part[:, 1] = np.arange(self._firsts[block], self._firsts[block + 1])
        numbers = np.unique(keys[:, 1] * len(sentences) + keys[:, 0], return_inverse=True)[1]
        return numbers.astype(np.int32)

    @staticmethod
    def _telling(pen: Pen, sentence: Sentence, index: Ints) -> list[Ints]:
        """The indices that tell one of a block's sentences from another."""
        written = index.shape[1] - pen.inner
        own = index[:, :written] if pen.places is None else pen.places[index[:, 0]]
        fields = set(FIELD.findall(sentence)) if isinstance(sentence, str) else None
        if fields is None:
            code = getattr(sentence, "__code__", None)  # as in `lambda row, column, *_`
            ignores = code and code.co_varnames[code.co_argcount :][:1] == ("_",)
            used = list(own.T[: code.co_argcount if code and ignores else None])
        else:
            count = 2 if "cell" in fields else int("edge" in fields)
            numbered = (index if pen.places is None else own).T
            used = [*own.T[:count], *(n for at, n in enumerate(numbered) if str(at) in fields)]
        if "value" in (pen.facts or ()) and (fields is None or "value" in fields):
            used.append(index[:, -1])
        return used

    def _index(self, pen: Pen, block: int) -> Ints:
        if block not in self._indices:
            self._indices[block] = pen.indices()
        return self._indices[block]

    def _worded(self, pen: Pen, heading: Heading, row: int) -> tuple[str, Cell | None, list[int]]:
        block = int(self.heading_of[row])
        index = self._index(pen, block)[row - self._firsts[block]].tolist()
        own = (
            index[: len(index) - pen.inner] if pen.places is None else pen.places[index[0]].tolist()
        )
        text = heading.sentence if isinstance(heading.sentence, str) else heading.sentence(*own)
        facts = {"lo": self.table.lo[row], "hi": self.table.hi[row]}
        for name, fact in (pen.facts or {}).items():
            facts[name] = np.broadcast_to(fact, pen.shape)[tuple(index)]
        facts["s"] = "s" * (str(facts.get("size", facts["lo"] or facts["hi"])) != "1")
        index = index if pen.places is None else own
        at, fields = None, text.replace("{{", "")
        if "{cell}" in fields:
            is_placed = self._layers and len(own) >= 2
            at = (own[0], own[1]) if is_placed else next(iter(self._cells([row])), None)
            facts["cell"] = cell_name(at) if at else str(own or "one place")
        if "{edge}" in fields and self._layers and own:
            rows, columns = self._layers[0].board_shape
            edges = lattice((rows, columns), LINKS)
            facts["edge"], at = edges.name(own[0]), divmod(edges.cells.item(own[0], 0), columns)
        try:
            return text.format(*(i + 1 for i in index), **facts), at, own
        except (KeyError, IndexError, ValueError) as error:
            known = ", ".join(f"{{{name}}}" for name in [*range(len(index)), "cell", *facts])
            message = f"the sentence of the rule {heading.name!r} may use {known}, but not {error}"
            raise ModelError(message) from None

    def _cells(self, rows: list[int]) -> tuple[Cell, ...]:
        self._budget.check()
        variables = {abs(literal) for row in rows for literal in self.table.row(row).tolist()}
        return tuple(sorted({cell for each in variables for cell in self.cells_of(each)}))

    def cells_of(self, variable: int) -> list[Cell]:
        """The cells that a variable of the answer is in or touches."""
        if variable not in self._touched:
            layer, row, column = self._entries[variable].tolist()
            self._touched[variable] = self._layers[layer].reach((row, column)) if layer >= 0 else []
        return self._touched[variable]
