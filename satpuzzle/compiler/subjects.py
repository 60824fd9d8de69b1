"""The Model behind whatever a question is asked of: a board, a formula, or a model itself."""

from typing import TypeAlias

from satpuzzle.boards import AnyBoard, Board, GridBoard
from satpuzzle.compiler.formulas import FormulaModel
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.core.errors import not_a_board
from satpuzzle.formats.formula import Formula
from satpuzzle.model import Model

__all__ = ["Formula", "Subject", "model_of"]

Subject: TypeAlias = AnyBoard | Model | Formula


def model_of(board: Subject, budget: Budget | None = None) -> Model:
    """A grid board's Model, as its encoder leaves it; or that of a formula."""
    if isinstance(board, GridBoard):
        board.encode(model := Model(board, budget))
        return model
    if isinstance(board, Model):
        return board
    if isinstance(board, Formula):
        return FormulaModel(board, budget)
    if isinstance(board, Board):
        raise PuzzleError(f"this is for grid puzzles, and {board.kind} is not one")
    raise not_a_board(board)
