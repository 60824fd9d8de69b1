"""What a model's literals say, and where."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from satpuzzle.core import Cell, Ints
from satpuzzle.model import Model
from satpuzzle.model.layer import Layer
from satpuzzle.reasoning.results import Fact, Note
from satpuzzle.rows.literals import TRUE, Literals

MOST_PLACES = 64  # that a distance is measured from


class Entry(NamedTuple):
    """A place that can be marked."""

    layer: Layer
    indices: list[Cell]
    cells: list[Cell]  # that it is in or touches
    options: list[int]  # by value, the literal that says so

    @property
    def key(self) -> tuple[str, Cell]:
        return self.layer.name, self.indices[0]


class Vocabulary:
    def __init__(self, model: Model) -> None:
        self._layers, self._captions = list(model.layers.values()), model.ledger.captions
        # By literal: its layer, the number of its entry, and its option; or -1s.
        self._meaning = np.full((2 * model.variables + 1, 3), -1, np.int32)
        self._centres = np.full((2, model.variables + 1), np.nan)  # by variable of the answer
        self._options = [each.options.reshape(-1, len(each.values)) for each in self._layers]
        for number, (layer, options) in enumerate(zip(self._layers, self._options, strict=True)):
            entry, option = np.nonzero(abs(options) > TRUE)
            self._meaning[options[entry, option]] = np.transpose(
                [0 * entry + number, entry, option]
            )
            if layer.site:
                places = np.transpose(divmod(entry, layer.shown.shape[1]))
                self._centres.T[abs(options[entry, option])] = places + layer.site.centre((0, 0))
        self._entries: dict[tuple[int, int], Entry] = {}
        self._meanings: dict[int, tuple[Entry, int, bool] | None] = {}

    def meaning(self, literal: int) -> tuple[Entry, int, bool] | None:
        """The entry and the option that a literal speaks of, and whether it says yes to that."""
        if literal not in self._meanings:
            holds = self._meaning.item(literal, 0) >= 0
            layer, entry, option = self._meaning[literal if holds else -literal].tolist()
            is_placed = layer >= 0 and self._layers[layer].shown.ndim == 2
            self._meanings[literal] = (
                (self._entry(layer, entry), option, holds) if is_placed else None
            )
        return self._meanings[literal]

    def _entry(self, number: int, entry: int) -> Entry:
        if (number, entry) not in self._entries:
            layer, options = self._layers[number], self._options[number][entry].tolist()
            at = divmod(entry, layer.shown.shape[1])
            self._entries[number, entry] = Entry(layer, layer.span(at), layer.reach(at), options)
        return self._entries[number, entry]

    def facts(self, literals: Iterable[int]) -> tuple[Fact, ...]:
        """The facts that these literals state. Helpers state none."""
        return tuple(
            Fact(entry.layer.name, index, int(entry.layer.values[option]), holds)
            for entry, option, holds in filter(None, map(self.meaning, literals))
            for index in entry.indices
        )

    def cells(self, literals: Iterable[int]) -> tuple[Cell, ...]:
        """The cells that these literals are in or touch, or that their captions name."""
        cells: set[Cell] = set()
        for literal in literals:
            if meaning := self.meaning(literal):
                cells.update(meaning[0].cells)
            elif self.has_caption(literal):
                cells.update(self.caption(literal)[1])
        return tuple(sorted(cells))

    def distances(self, literals: Literals, cells: Iterable[Cell]) -> Ints:
        """How far each literal is from the nearest of some cells; 0 for a helper, or with none."""
        places = np.array(list(cells))
        if not len(places):
            return np.zeros(len(literals), np.int64)
        places = places[:: -(-len(places) // MOST_PLACES)]
        rows, columns = self._centres[:, abs(literals), None]
        apart = (abs(rows - places[:, 0]) + abs(columns - places[:, 1])).min(axis=-1)
        return np.asarray(np.fmax(apart, 0), np.int64)

    def nearest_first(self, literals: Literals, cells: Iterable[Cell]) -> Literals:
        return literals[np.argsort(self.distances(literals, cells), kind="stable")]

    def notes(self, literals: Iterable[int]) -> tuple[Note, ...]:
        """What these literals say of the helpers that have captions."""
        told = ((n, *self.caption(n)) for n in literals if self.has_caption(n))
        return tuple(Note(number, sentence, tuple(cells)) for number, sentence, cells in told)

    @cached_property
    def _captioned(self) -> Ints:
        """By variable: which list of captions it is in, and where; or -1s."""
        found = np.full((self._centres.shape[1], 2), -1)
        for number, (literals, _) in enumerate(self._captions):
            own = np.flatnonzero(literals > TRUE)
            found[literals[own], 0], found[literals[own], 1] = number, own
        return found

    def has_caption(self, literal: int) -> bool:
        return bool(self._captions) and self._captioned.item(abs(literal), 0) >= 0

    def caption(self, literal: int) -> tuple[str, list[Cell]]:
        number, place = self._captioned[abs(literal)].tolist()
        sentence, cells = self._captions[int(number)][1](place)
        if literal < 0:
            denied, changes = re.subn(r"\b(is|are)\b", r"\1 not", sentence, count=1)
            sentence = denied if changes else f"it is false that {sentence}"
        return sentence, cells
