"""Literals and arguments in a player's words."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from satpuzzle.core import Cell
from satpuzzle.model import Model, Reason
from satpuzzle.model.layer import Layer
from satpuzzle.rows.literals import TRUE, Literals

MOST_LISTED = 8
MOST_QUOTED = 3  # constraints, in a sentence


def listed(items: Iterable[str], most: int | None = MOST_LISTED, joint: str = "and") -> str:
    """Items as a phrase: `a`, `a and b`, `a, b and c`, or the first few `and 5 more`."""
    words = list(dict.fromkeys(items))
    if most is not None and len(words) > most + 1:
        words[most:] = [f"{len(words) - most} more"]
    comma = "," * any(" and " in word for word in words)
    return f"{comma} {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def quoted(reasons: Iterable[Reason]) -> str:
    """The first few constraints as a phrase, clues before rules."""
    ordered = sorted(reasons, key=lambda reason: not reason.is_clue)
    return listed((f"'{reason}'" for reason in ordered), MOST_QUOTED)


class Fact(NamedTuple):
    """That a cell of a layer has one of its options, or does not."""

    layer: Layer
    cell: Cell
    option: int
    holds: bool

    @property
    def place(self) -> str:
        return self.layer.place(self.cell)

    @property
    def value(self) -> int:
        return int(self.layer.values[self.option])

    @property
    def word(self) -> str:
        return ("" if self.holds else "not ") + self.layer.word(self.option)


class Vocabulary:
    """What the literals of a model's answer say."""

    def __init__(self, model: Model) -> None:
        self._layers = [layer for layer in model.layers.values() if layer.shown.ndim == 2]
        # By literal: its layer, row, column and option, or -1s.
        self._meaning = np.full((2 * model.variables + 1, 4), -1, np.int32)
        for number, layer in enumerate(self._layers):
            options = layer.options
            is_variable = np.abs(options) > TRUE
            self._meaning[options[is_variable], 0] = number
            self._meaning[options[is_variable], 1:] = np.argwhere(is_variable)
        self.decides = self._meaning[:, 0] >= 0  # by literal: whether it gives a cell's value

    def facts(self, literals: Literals | Iterable[int]) -> list[Fact]:
        """The facts that these literals state. Helpers state none."""
        facts = []
        for literal in literals:
            holds = bool(self.decides[literal])
            layer, row, column, option = self._meaning[literal if holds else -literal].tolist()
            if layer >= 0:
                facts.append(Fact(self._layers[layer], (row, column), option, holds))
        return facts


def stated(facts: Sequence[Fact], most: int | None = MOST_LISTED) -> str:
    """Facts as a phrase, with the places that have one value named together."""
    places: dict[tuple[str, bool], list[str]] = {}
    for fact in facts:
        places.setdefault((fact.word, fact.holds), []).append(fact.place)
    # Values that the same places do not have go together too: "not 1, 2 or 5".
    words: dict[tuple[tuple[str, ...], str | None], list[str]] = {}
    for (word, holds), names in places.items():
        words.setdefault((tuple(names), word if holds else None), []).append(word)
    phrases = []
    for (alike, _), (word, *others) in words.items():
        verb = "is" if len(alike) == 1 else "are each" if word.startswith("a ") else "are"
        said = listed([word, *(other.removeprefix("not ") for other in others)], None, "or")
        phrases.append(f"{listed(alike, most)} {verb} {said}")
    return listed(phrases, most)


def would_follow(facts: Sequence[Fact]) -> str:
    """The consequences of a supposition, in the order in which they are drawn."""
    phrases = []
    for word, run in groupby(facts, lambda fact: fact.word):
        names = [fact.place for fact in run]
        verb = "would each be" if len(names) > 1 and word.startswith("a ") else "would be"
        phrases.append(f"{listed(names)} {verb} {word}".replace("be not", "not be"))
    return listed(phrases)
