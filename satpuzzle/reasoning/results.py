"""What hinting returns."""

from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, Literal, NamedTuple

import numpy as np

from satpuzzle.core import Cell, Mask, PuzzleError
from satpuzzle.core.display import Displayed
from satpuzzle.driver.marks import NOTES, Marks, pencil_key
from satpuzzle.model import Reason

STRENGTHS = "where", "rule", "step"


class Fact(NamedTuple):
    """That an entry of a layer has a value, or does not."""

    layer: str
    at: Cell
    value: int
    holds: bool = True

    def to_json(self) -> dict[str, Any]:
        return {**self._asdict(), "at": list(self.at)}


class Note(NamedTuple):
    """Something seen that has no place to be marked, such as where a ship cannot lie."""

    number: int  # by which `Marks` hold it, on this board
    sentence: str
    cells: tuple[Cell, ...]

    def to_json(self) -> dict[str, Any]:
        return {**self._asdict(), "cells": [list(cell) for cell in self.cells]}


class Link(NamedTuple):
    """One move of an argument. The first of a trial has no reason, and the last has no fact."""

    sentence: str
    reasons: tuple[Reason, ...]  # those that it names
    facts: tuple[Fact, ...]  # what it draws from them
    routine: tuple[Fact, ...] = ()  # what it uses that went without saying
    cells: tuple[Cell, ...] = ()  # where it happens
    premises: tuple[Fact, ...] = ()  # the marks that it uses
    notes: tuple[Note, ...] = ()  # what else it draws

    def to_json(self) -> dict[str, Any]:
        return {
            "sentence": self.sentence,
            "reasons": [_reason_json(reason) for reason in self.reasons],
            "facts": [fact.to_json() for fact in self.facts],
            "routine": [fact.to_json() for fact in self.routine],
            "cells": [list(cell) for cell in self.cells],
            "premises": [fact.to_json() for fact in self.premises],
            "notes": [note.to_json() for note in self.notes],
        }


@dataclass(frozen=True, eq=False)
class Hint(Displayed):
    """One thing to tell a player. A deduction follows from its `reasons` and `premises` alone."""

    board: Any = field(repr=False)
    sort: Literal["deduction", "mistake", "guess", "solved"]
    sentence: str
    cells: dict[Cell, int] = field(default_factory=dict)  # the cells decided, with their values
    reasons: tuple[Reason, ...] = field(default=(), repr=False)
    marks: Marks = field(default_factory=Marks, repr=False)  # it started from these; givens too
    edges: dict[str, dict[Cell, int]] = field(default_factory=dict)  # decided "across" and "down"
    where: tuple[Cell, ...] = ()  # where to look: what is decided, wrong, or open to a guess
    premises: tuple[tuple[str, Cell], ...] = field(default=(), repr=False)  # keys into `marks`
    level: str | None = None  # of a deduction: the strongest of LEVELS that it uses
    technique: str | None = None  # and the highest rung
    ruled_out: tuple[Fact, ...] = ()  # the candidates that it takes away, leaving a choice
    known: tuple[Fact, ...] = field(default=(), repr=False)  # what it uses of the premises
    notes: tuple[Note, ...] = ()  # what it shows that can only be noted
    noted: tuple[Note, ...] = field(default=(), repr=False)  # the earlier notes that it uses
    routine: tuple[Fact, ...] = field(default=(), repr=False)  # decided, but not worth a word
    chain: tuple[Link, ...] = field(default=(), repr=False)
    is_trial: bool = False  # whether the chain starts from a supposition, and ends in a fault
    # By layer with a choice of values, rows x columns x values: what a player sees to be left.
    candidates: dict[str, Mask] = field(default_factory=dict, repr=False)
    values: dict[str, list[int]] = field(default_factory=dict, repr=False)  # along that last axis
    weaker: dict[str, str] = field(default_factory=dict, repr=False)  # sentences, by strength
    focus: tuple[Cell, ...] = field(default=(), repr=False)  # all that `where` gives away
    strength: str = STRENGTHS[-1]  # how much the text and the picture give away

    @property
    def conclusions(self) -> tuple[Fact, ...]:
        """All that it decides and rules out."""
        layers = {"grid": self.cells, **self.edges}
        decided = (Fact(name, *item) for name in layers for item in layers[name].items())
        return (*decided, *self.ruled_out)

    @property
    def after(self) -> Marks:
        """The marks with this step filled in, fit to pass to the next `hint`."""
        marks = self.marks.copy()
        marks.last = self.where if self.sort == "deduction" else self.marks.last
        for name, cell, value, holds in self.conclusions:
            if holds:
                marks[name][cell] = value
            else:
                blank = np.ones_like(self.candidates[name])
                pencil = marks.setdefault(pencil_key(name), blank)
                pencil[cell][self.values[name].index(value)] = False
        if self.notes:
            marks[NOTES] = np.append(marks.notes, [note.number for note in self.notes])
        full = [name for name, grid in marks.layers.items() if not grid.mask.any()]
        for key in [*map(pencil_key, full), *[NOTES] * (len(full) == len(marks.layers))]:
            marks.pop(key, None)
        return marks

    def at(self, strength: str) -> "Hint":
        """The same step, told only as far as `where` to look, which `rule`, or the whole `step`."""
        if strength not in STRENGTHS:
            raise PuzzleError(f"a hint's strength is {', '.join(STRENGTHS)}, not {strength!r:.40}")
        return replace(self, strength=strength)

    def to_json(self) -> dict[str, Any]:
        def listed(decided: dict[Cell, int]) -> list[list[int]]:
            return [[*cell, value] for cell, value in decided.items()]

        return {
            "sort": self.sort,
            "sentence": self.sentence,
            "strengths": {each: self.weaker.get(each, self.sentence) for each in STRENGTHS},
            "focus": [list(cell) for cell in self.focus],
            "level": self.level,
            "technique": self.technique,
            "cells": listed(self.cells),
            "edges": {name: listed(decided) for name, decided in self.edges.items()},
            "where": [list(cell) for cell in self.where],
            "reasons": [reason.sentence for reason in self.reasons],
            "rules": [_reason_json(reason) for reason in self.reasons],
            "premises": [[name, *cell] for name, cell in self.premises],
            "known": [fact.to_json() for fact in self.known],
            "conclusions": [fact.to_json() for fact in self.conclusions],
            "routine": [fact.to_json() for fact in self.routine],
            "notes": [note.to_json() for note in self.notes],
            "noted": [note.to_json() for note in self.noted],
            "trial": self.is_trial,
            "chain": [link.to_json() for link in self.chain],
        }

    def __str__(self) -> str:
        return self.weaker.get(self.strength, self.sentence)


class Explanation(list[Hint]):
    """A list of hints, which prints as numbered steps, and shows their pictures in a notebook."""

    def __str__(self) -> str:
        return "\n".join(f"{number}. {step}" for number, step in enumerate(self, 1))

    def _repr_html_(self) -> str:
        html: str = import_module("satpuzzle.render.steps").notebook_html(self)
        return html


def _reason_json(reason: Reason) -> dict[str, Any]:
    return {
        "rule": reason.rule,
        "sentence": reason.sentence,
        "is_clue": reason.is_clue,
        "at": reason.at and list(reason.at),
        "index": list(reason.index),
        "cells": [list(cell) for cell in reason.cells],
    }
