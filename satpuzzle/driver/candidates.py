"""The values that each cell takes in some solution."""

from __future__ import annotations

from typing import Any, Unpack

import numpy as np

from satpuzzle.boards import AnyBoard, Board, aligned
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.compiler.shared_rules import presolved, shares_rules
from satpuzzle.core import Ints, Mask
from satpuzzle.core.display import Displayed
from satpuzzle.core.errors import not_a_board
from satpuzzle.driver.possible import all_by_shortcut, first_two, possible
from satpuzzle.driver.query import Options, Query
from satpuzzle.driver.search import Search
from satpuzzle.model import Model, Solution
from satpuzzle.model.variables import SIDE_BITS


class Candidates(Displayed, np.ndarray[Any, np.dtype[np.bool_]]):
    """Rows x columns x `values`: whether some solution has that value in that cell of its grid.

    Whatever is worked out from it, or cut out of it, is a plain array.
    """

    board: Any = None
    values: Ints
    site: Any = None  # of the edges, where a value is the sum of 1, 2, 4 and 8 for a cell's lines

    @property
    def is_drawn(self) -> bool:
        return self.site is not None

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()] if return_scalar else np.asarray(array)

    def __getitem__(self, key: Any) -> Any:
        return np.asarray(self)[key]

    def __reduce__(self) -> tuple[Any, ...]:
        return _viewed, (np.asarray(self), vars(self))

    def at(self, row: int, column: int) -> list[int]:
        """One cell's values."""
        found: list[int] = self.values[self[row, column]].tolist()
        return found

    def words(self) -> list[list[list[str]]]:
        """By row and column, its values as a printed answer has them."""
        rows, columns, _ = self.shape
        words = [[list[str]() for _ in range(columns)] for _ in range(rows)]
        for place, value in enumerate(self.values.tolist()):
            if len(cells := np.argwhere(self[..., place])):
                answer = Solution(np.full((rows, columns), value), board=self.board)
                tokens = answer.grid.astype(str) if self.is_drawn else self.board.tokens(answer)
                for row, column in cells.tolist():
                    words[row][column].append(str(tokens[row][column]))
        return words

    def to_json(self) -> dict[str, Any]:
        rows, columns, _ = map(range, self.shape)
        cells = [[self.at(row, column) for column in columns] for row in rows]
        return {"values": self.values.tolist(), "candidates": cells}

    def __str__(self) -> str:
        if self.board is None:
            return str(np.asarray(self))
        words = self.words()
        gap = "," * any(len(word) > 1 for row in words for cell in row for word in cell)
        return aligned([[gap.join(cell) or "-" for cell in row] for row in words])

    __repr__ = __str__


def _viewed(is_taken: Mask, facts: dict[str, Any]) -> Candidates:
    vars(found := is_taken.view(Candidates)).update(facts)
    return found


def candidates(board: AnyBoard, **options: Unpack[Options]) -> Candidates:
    """Rows x columns x values: true where some solution has that value. With none, all is false.

    Raises `Undecided` if time runs out.
    """
    if not isinstance(board, Board):
        raise not_a_board(board, "for a model or a formula, see forced")
    query = Query(**options)
    query.budget.check()
    if query.presolve and not query.is_narrowed and shares_rules(board):
        model, presolve = presolved(board, query.budget, Presolve)
        search = Search(presolve.table, query, presolve)
    else:
        model, search = query.model(board).assuming([], None), None
        model.projection = None  # every answer variable is asked about
    layer, few = model.layers.get("grid"), all_by_shortcut(board, query)
    grids = None if few is None else [each.grid for each in few]
    if layer is None:
        grids = _telling_grids(model, query) if grids is None else grids
    if layer is not None and grids is None:
        search = search or Search(model.table(), query)
        is_taken = possible(layer.options, search, first_two(search))
        return _viewed(is_taken, {"board": board, "values": layer.values})
    is_drawn, every = not (layer or model.reads_own_grid), np.array(grids, np.int64)
    least, most = every.min(initial=0), SIDE_BITS.sum() if is_drawn else every.max(initial=0)
    values = layer.values if layer else np.arange(least, most + 1)
    is_taken = np.zeros((*board.shape, len(values)), np.bool_)
    for grid in every:
        is_taken |= grid[..., None] == values
    site = model.layers["across"].site if is_drawn else None
    return _viewed(is_taken, {"board": board, "values": values, "site": site})


def _telling_grids(model: Model, query: Query) -> list[Ints]:
    """For an answer on the edges: grids of solutions, until no cell has a value left to show."""
    if len(few := first_two(Search(model.table(), query))) < 2:
        return [model.solution(values).grid for values in few]
    spelling, _ = model.spell_grid()
    spelling = spelling.reshape(-1, spelling.shape[-1])
    is_new = model.ledger.fresh(len(spelling))  # by cell: it is spelled as in no grid so far
    search, grids = Search(model.table(), query), list[Ints]()
    search.settle()
    seen = set[tuple[int, ...]]()
    with search.remainder() as remainder:
        remainder.add([is_new])
        while (values := remainder.solve()) is not None:
            grids.append(model.solution(values).grid)
            clauses = np.column_stack([-is_new, -spelling * values[spelling]]).tolist()
            remainder.add([clause for clause in clauses if tuple(clause) not in seen])
            seen.update(map(tuple, clauses))
    return grids
