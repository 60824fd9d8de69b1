"""A plain formula in the shape of a board, so that it is measured by the very same code."""

import operator
from collections.abc import Iterable

import numpy as np

from satpuzzle.boards import GridBoard
from satpuzzle.compiler.lower import Clauses
from satpuzzle.core import PuzzleError
from satpuzzle.formats.dimacs import Formula
from satpuzzle.model import Model


class FormulaBoard(GridBoard):
    """One row of yes/no cells, a cell for each variable. It is no registered kind of puzzle."""

    clauses: list[list[int]]

    def __init__(self, formula: Formula | Iterable[Iterable[int]]) -> None:
        given, declared = formula if isinstance(formula, Formula) else (formula, 0)
        try:
            clauses = [list(dict.fromkeys(map(operator.index, clause))) for clause in given]
        except TypeError:
            wanted = "a board, or clauses like [[1, -2], [2, 3]]"
            raise PuzzleError(f"expected {wanted}, not {formula!r:.40}") from None
        literals = {abs(literal) for clause in clauses for literal in clause}
        if 0 in literals:
            raise PuzzleError("0 is not a literal: variables start at 1")
        vars(self).update(kind="formula", clauses=clauses, shape=(1, max([declared, *literals])))

    def encode(self, model: Model) -> None:
        variables = model.flags(self.shape).literals.ravel()
        _, literals, sizes, _ = Clauses.of(self.clauses)
        model.clue("clause").at_least(
            np.ones_like(sizes),
            variables[np.abs(literals) - 1] * np.sign(literals),
            by=np.repeat(np.arange(len(sizes)), sizes),
        )
