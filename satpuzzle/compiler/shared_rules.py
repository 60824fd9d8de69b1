"""Building the rules once for all boards that differ only in their givens.

A *frame* is such a board's model without them, already indexed by the presolve. A query copies it
and assumes the givens, which is several times quicker than encoding a Sudoku afresh.
"""

from typing import Any, NamedTuple, TypeVar

import numpy as np

from satpuzzle.boards import Cells
from satpuzzle.boards.fields import BLANK
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.compiler.subjects import model_of
from satpuzzle.core import Budget, Grid, Ints, Mask
from satpuzzle.model import Model
from satpuzzle.model.reuse import identity
from satpuzzle.rows.literals import FALSE, TRUE, Literals

P = TypeVar("P", bound=Presolve)

MOST_FRAMES = 16
MOST_LITERALS_KEPT = 500_000


class _Bare(Model):
    def givens(self, values: Grid, *, where: Mask, layer: str = "grid") -> None:
        pass


class Frame(NamedTuple):
    model: Model
    presolve: Presolve
    given: Literals  # by cell and code, flattened; TRUE for a blank
    offsets: Ints  # by cell, where code 0 would lie in `given`
    top: int  # the last code there, which stands for every larger one: no cell can hold them

    def literals(self, board: Any) -> Literals:
        """By cell, what a board's given says."""
        codes = np.asarray(vars(board)[board.givens_field]).ravel()
        return np.asarray(self.given[self.offsets + np.minimum(codes, self.top)])


_frames: dict[tuple[Any, ...], Frame] = {}


def shares_rules(board: Any) -> bool:
    return getattr(board, "givens_field", None) is not None


def presolved(board: Any, budget: Budget, cls: type[P]) -> tuple[Model, P]:
    """A board's propagated rules, and a model that is good only for reading solutions."""
    if not shares_rules(board):
        model = model_of(board, budget)
        return model, cls(model.table(), budget)
    frame = frame_of(board, budget)
    presolve = cls(frame.presolve.table, budget, frame.presolve)
    presolve.assume_all(frame.literals(board))
    return frame.model, presolve


def frame_of(board: Any, budget: Budget) -> Frame:
    name = board.givens_field
    others = [vars(board)[other] for other in board.fields if other != name]
    key = type(board), board.shape, *map(identity, others)
    frame = _frames.pop(key, None) or _build(board, name, budget)
    if len(frame.presolve.table.literals) <= MOST_LITERALS_KEPT:
        _frames[key] = frame  # the last in order is the last used
        if len(_frames) > MOST_FRAMES:
            _frames.pop([*_frames][0], None)  # noqa: RUF015  # a copy, as other threads may add
    return frame


def _build(board: Any, name: str, budget: Budget) -> Frame:
    model = _Bare(board, budget)
    board.encode(model)
    model.ledger.budget = Budget()  # it outlives this query
    field: Cells = board.fields[name]
    cells = model.layers["grid"]
    codes = [*field.symbols.values(), *field.numbers[:1], *cells.values.tolist()]
    least, span = min(codes), max(codes) - min(codes) + 2
    given = np.full((*board.shape, span), FALSE, np.int32)
    given[..., cells.values - least] = cells.options
    for mark in field.symbols.keys() & {BLANK, "?"}:
        given[..., field.symbols[mark] - least] = TRUE
    offsets = np.arange(-least, given.size - least, span)
    return Frame(model, Presolve(model.table(), budget), given.ravel(), offsets, max(codes) + 1)
