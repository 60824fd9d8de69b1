"""What grading and hinting return."""

from dataclasses import dataclass, field
from typing import Any, Literal

from satpuzzle.core import Cell
from satpuzzle.core.display import Displayed
from satpuzzle.driver import Status
from satpuzzle.driver.marks import Marks
from satpuzzle.model import Reason


@dataclass(frozen=True)
class Grade:
    """How hard a board is.

    The score is the level's place in `LEVELS` plus a fraction that orders boards within it. A board
    that is not unique says so in `status`, and has level `search`, no technique and a score of 4,
    above every fair board.
    """

    level: str
    technique: str | None
    score: float
    measures: dict[str, Any] = field(default_factory=dict, hash=False)
    status: Status = Status.UNIQUE

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "status": self.status.value}

    def __str__(self) -> str:
        if self.status != Status.UNIQUE:
            return f"{self.status}: only a board with one solution can be graded"
        return ", ".join(filter(None, [self.level, self.technique, f"score {self.score:.2f}"]))


@dataclass(frozen=True, eq=False)
class Hint(Displayed):
    """One thing to tell a player. A deduction follows from its `reasons` and `premises` alone."""

    board: Any = field(repr=False)
    sort: Literal["deduction", "mistake", "guess", "solved"]
    sentence: str
    cells: dict[Cell, int] = field(default_factory=dict)  # the cells decided, with their values
    reasons: tuple[Reason, ...] = field(default=(), repr=False)
    marks: Marks = field(default_factory=dict, repr=False)  # it started from these; givens too
    edges: dict[str, dict[Cell, int]] = field(default_factory=dict)  # decided "across" and "down"
    where: tuple[Cell, ...] = ()  # where to look: what is decided, wrong, or open to a guess
    premises: tuple[tuple[str, Cell], ...] = field(default=(), repr=False)  # marks that it uses
    level: str | None = None  # of a deduction: the strongest of LEVELS that it uses
    technique: str | None = None  # and the highest rung

    @property
    def after(self) -> Marks:
        """The marks with this step filled in, fit to pass to the next `hint`."""
        marks = {name: grid.copy() for name, grid in self.marks.items()}
        for name, decided in {"grid": self.cells, **self.edges}.items():
            for cell, value in decided.items():
                marks[name][cell] = value
        return marks

    def to_json(self) -> dict[str, Any]:
        def listed(decided: dict[Cell, int]) -> list[list[int]]:
            return [[*cell, value] for cell, value in decided.items()]

        return {
            "sort": self.sort,
            "sentence": self.sentence,
            "level": self.level,
            "technique": self.technique,
            "cells": listed(self.cells),
            "edges": {name: listed(decided) for name, decided in self.edges.items()},
            "where": [list(cell) for cell in self.where],
            "reasons": [reason.sentence for reason in self.reasons],
            "premises": [[name, *cell] for name, cell in self.premises],
        }

    def __str__(self) -> str:
        return self.sentence
