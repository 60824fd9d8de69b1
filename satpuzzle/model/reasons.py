"""Rows in a player's words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from satpuzzle.core import Cell, Ints, ModelError, cell_name
from satpuzzle.core.arrays import offsets
from satpuzzle.model.layer import Layer
from satpuzzle.model.pen import Heading, Pen
from satpuzzle.model.sites import LINKS, lattice
from satpuzzle.rows.literals import TRUE
from satpuzzle.rows.table import Table
from satpuzzle.rows.writer import Writer

DEFINITION = Heading("definition", "a helper stands for part of a rule", False)


class Reason(NamedTuple):
    """One constraint, as a player would hear it."""

    rule: str
    sentence: str
    is_clue: bool
    at: Cell | None  # where it is printed, if on the grid
    cells: tuple[Cell, ...]  # the cells it speaks of
    rows: tuple[int, ...]  # its rows in the model's table

    def __str__(self) -> str:
        return self.sentence


class Glossary:
    """What each row of a table was posted as."""

    def __init__(self, table: Table, writer: Writer, layers: Mapping[str, Layer]) -> None:
        self.table, self._budget, self._pens = table, writer.budget, list[Pen | None](writer.labels)
        counts = np.array([block.rows for block in writer.blocks], np.int32)
        self._firsts, self._indices = offsets(counts), dict[int, Ints]()
        self.headings = [pen.heading if pen and pen.heading else DEFINITION for pen in self._pens]
        self.heading_of: Ints = np.repeat(np.arange(len(counts)), counts)  # by row
        self._layers = [layer for layer in layers.values() if layer.site]
        # By variable: its layer, row and column, or -1s.
        self._entries = np.full((table.variables + 1, 3), -1)
        for number, layer in enumerate(self._layers):
            is_variable = layer.literals > TRUE
            self._entries[layer.literals[is_variable], 0] = number
            self._entries[layer.literals[is_variable], 1:] = np.argwhere(is_variable)[:, :2]

    def reasons(self, rows: Iterable[int]) -> list[Reason]:
        """These rows in words, in order of first mention. Definitions go with their neighbours."""
        grouped: dict[tuple[str, str, bool, Cell | None], list[int]] = {}
        latest: list[int] = []
        for row in rows:
            self._budget.check()
            if (pen := self._pens[self.heading_of[row]]) and pen.heading:
                key = pen.heading.name, *self._worded(pen, pen.heading, row)
                latest = grouped.setdefault(key, [] if grouped else latest)
            latest.append(row)
        if latest and not grouped:
            grouped[DEFINITION.name, str(DEFINITION.sentence), False, None] = latest
        return [Reason(*key, self._cells(rows), tuple(rows)) for key, rows in grouped.items()]

    def _worded(self, pen: Pen, heading: Heading, row: int) -> tuple[str, bool, Cell | None]:
        block = int(self.heading_of[row])
        if block not in self._indices:
            self._indices[block] = pen.indices()
        index = self._indices[block][row - self._firsts[block]].tolist()
        own = (
            index[: len(index) - pen.inner] if pen.places is None else pen.places[index[0]].tolist()
        )
        text = heading.sentence if isinstance(heading.sentence, str) else heading.sentence(*own)
        facts = {"lo": self.table.lo[row], "hi": self.table.hi[row]}
        for name, fact in (pen.facts or {}).items():
            facts[name] = np.broadcast_to(fact, pen.shape)[tuple(index)]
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
            return text.format(*(i + 1 for i in index), **facts), heading.is_clue, at
        except (KeyError, IndexError, ValueError) as error:
            known = ", ".join(f"{{{name}}}" for name in [*range(len(index)), "cell", *facts])
            message = f"the sentence of the rule {heading.name!r} may use {known}, but not {error}"
            raise ModelError(message) from None

    def _cells(self, rows: list[int]) -> tuple[Cell, ...]:
        self._budget.check()
        variables = np.unique(np.abs(np.concatenate([self.table.row(row) for row in rows])))
        entries = self._entries[variables]
        entries = {tuple(entry) for entry in entries[entries[:, 0] >= 0].tolist()}
        cells = (self._layers[layer].cells((row, column)) for layer, row, column in entries)
        return tuple(sorted({cell for touched in cells for cell in touched}))
