"""The Model behind whatever a question is asked of: a board, a formula, or a model itself."""

import operator
from typing import TypeAlias

import numpy as np

from satpuzzle.boards import AnyBoard, Board, GridBoard
from satpuzzle.compiler.lower import Clauses
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.formats.dimacs import Formula
from satpuzzle.model import Model
from satpuzzle.model.pen import Heading, Pen
from satpuzzle.rows.table import COUNT
from satpuzzle.rows.writer import UNBOUNDED, Block

__all__ = ["Formula", "Subject", "model_of"]

Subject: TypeAlias = AnyBoard | Model | Formula


def model_of(subject: Subject, budget: Budget | None = None) -> Model:
    """A grid board's Model, as its encoder leaves it; or that of a formula."""
    if isinstance(subject, GridBoard):
        subject.encode(model := Model(subject, budget))
        return model
    if isinstance(subject, Model):
        return subject
    if isinstance(subject, Formula):
        return _of_formula(subject, budget)
    if isinstance(subject, Board):
        raise PuzzleError(f"this is for grid puzzles, and {subject.kind} is not one")
    raise TypeError(f"expected a board, not {type(subject).__name__}: use parse() or load()")


def _of_formula(formula: Formula, budget: Budget | None) -> Model:
    model = Model(None, budget)
    model.bools(formula.variables, "x")
    _, literals, sizes, _ = Clauses.of([[*map(operator.index, each)] for each in formula.clauses])
    if not literals.all() or abs(literals).max(initial=0) > formula.variables:
        raise PuzzleError(f"a literal is a variable from 1 to {formula.variables}, or minus one")
    pen = Pen(model.ledger, Heading("clause", "clause {0}", True), sizes.shape)
    pen.add(Block(COUNT, len(sizes), literals + np.sign(literals), sizes, 1, UNBOUNDED))
    return model
