"""A formula's model and its results, which speak DIMACS numbers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from satpuzzle.compiler.lower import Clauses
from satpuzzle.core import Budget, Mask
from satpuzzle.formats.dimacs import literal_line
from satpuzzle.formats.formula import Formula, checked
from satpuzzle.model import Model, Solution
from satpuzzle.model.pen import Heading, Pen
from satpuzzle.model.solution import Valuation
from satpuzzle.rows.literals import TRUE, Assignment, from_dimacs
from satpuzzle.rows.table import COUNT
from satpuzzle.rows.writer import UNBOUNDED, Block

CLAUSE = Heading("clause", "clause {0}", True)


class FormulaModel(Model):
    """The formula's variable `v` is the model's `v + 1`, since the first is the constant."""

    def __init__(self, formula: Formula, budget: Budget | None) -> None:
        super().__init__(None, budget)
        formula = checked(formula)
        self.bools(formula.variables, "x")
        # A repeat would keep a clause from becoming a unit.
        _, literals, sizes, _ = Clauses.of([[*dict.fromkeys(each)] for each in formula.clauses])
        block = Block(COUNT, len(sizes), from_dimacs(literals), sizes, 1, UNBOUNDED)
        Pen(self.ledger, CLAUSE, sizes.shape).add(block)
        if formula.shown is not None:
            self.projection = np.array(formula.shown, np.int32) + TRUE

    def solution(self, assignment: Assignment, *, readable: bool = False) -> Solution:
        values: Any = assignment[self.layers["x"].literals] > 0
        return FormulaSolution({"x": values})


class FormulaSolution(Valuation):
    """`solution[3]` says whether variable 3 is true, and `solution[-3]` whether it is false."""

    @property
    def literals(self) -> list[int]:
        """The true literal of each variable, in order: a model as SAT solvers give it."""
        signs = np.where(self.variables["x"], 1, -1)
        true: list[int] = (signs * np.arange(1, len(signs) + 1)).tolist()
        return true

    def __getitem__(self, literal: Any) -> bool:
        values = self.variables["x"]
        if not isinstance(literal, int | np.integer) or not 0 < abs(int(literal)) <= len(values):
            raise KeyError(f"{literal!r:.40} is not a literal of the variables 1 to {len(values)}")
        return bool(values[abs(int(literal)) - 1] == (literal > 0))

    def differences(self, other: Solution) -> list[Any]:
        """The variables on which two solutions disagree."""
        return list(map(int, np.flatnonzero(self.variables["x"] != other.layers["x"]) + 1))

    def to_json(self) -> dict[str, Any]:
        return {"assignment": self.literals}

    def __repr__(self) -> str:
        return f"FormulaSolution({self.literals})"

    def __str__(self) -> str:
        return f"v {literal_line(self.literals)}".rstrip()


class ForcedLiterals(Mapping[int, bool]):
    """For a formula: maps each variable that is the same in every solution to its value."""

    def __init__(self, example: Solution, is_fixed: Mask) -> None:
        values = example.layers["x"]
        fixed = np.flatnonzero(is_fixed[TRUE + 1 :][: len(values)])
        self._values = dict(zip((fixed + 1).tolist(), values[fixed].tolist(), strict=True))

    @property
    def literals(self) -> list[int]:
        """The backbone."""
        return [variable if value else -variable for variable, value in self._values.items()]

    def to_json(self) -> dict[str, Any]:
        return {"forced": self.literals}

    def __getitem__(self, variable: int) -> bool:
        return bool(self._values[variable])

    def __iter__(self) -> Iterator[int]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return f"ForcedLiterals({self.literals})"

    def __str__(self) -> str:
        return literal_line(self.literals).rstrip()
