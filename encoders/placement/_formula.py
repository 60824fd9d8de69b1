"""What the reductions from formulas to boards share."""

import heapq
import operator
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike

import satpuzzle as sp
from satpuzzle.boards.fields import MAX_CELLS
from satpuzzle.core.display import Displayed

Board = TypeVar("Board", bound=sp.GridBoard)
Signal = TypeVar("Signal", bound=Hashable)
Clause: TypeAlias = tuple[int, ...]


class Label(NamedTuple):
    """The name of a rectangle of cells. Both corners are inside it."""

    text: str
    top_left: sp.Cell
    bottom_right: sp.Cell


@dataclass(frozen=True)
class Reduction(Displayed, Generic[Board]):
    """A board that stands for a formula or a circuit, and the way back.

    `variables` gives the cell that shows each variable: 1 there in a solution (a mine, or a red
    beacon) means true. `labels` names the variables, clauses and gates. In Minesweeper's inference
    form, `cell` is the cell in question.
    """

    board: Board
    variables: Mapping[Any, sp.Cell] = field(repr=False)
    labels: list[Label] = field(repr=False)
    cell: sp.Cell | None = None

    def assignment(self, solution: sp.Solution | ArrayLike) -> dict[Any, bool]:
        """The value of each variable 1..n, or of each input of a circuit, in a solution."""
        if solution is None:
            raise sp.Unsolvable("there is no solution to read an assignment from")
        grid = np.asarray(solution)
        if grid.shape != self.board.shape:
            raise sp.PuzzleError("a solution of this board is {}x{}".format(*self.board.shape))
        return {variable: bool(grid[cell] == 1) for variable, cell in self.variables.items()}


def checked(clauses: Iterable[Iterable[int]], variables: int | None) -> tuple[list[Clause], int]:
    """The clauses without repeated literals, and how many variables there are."""
    if isinstance(clauses, str | bytes) or not isinstance(clauses, Iterable):
        raise sp.PuzzleError("a formula is a list of clauses, like [[1, -2], [2, 3]]")
    formula = [_checked_clause(number, clause) for number, clause in enumerate(clauses, 1)]
    highest = max((abs(literal) for clause in formula for literal in clause), default=0)
    if variables is None:
        return formula, highest
    if not isinstance(variables, int | np.integer) or variables < highest:
        raise sp.PuzzleError(f"variables must be a whole number, {highest} or more")
    return formula, int(variables)


def _checked_clause(number: int, clause: Iterable[int]) -> Clause:
    try:
        literals = tuple(dict.fromkeys(map(operator.index, clause)))
    except TypeError:
        message = f"clause {number} must be a list of whole numbers, not {clause!r:.40}"
        raise sp.PuzzleError(message) from None
    if 0 in literals:
        raise sp.PuzzleError(f"clause {number}: 0 is not a literal; variables start at 1")
    return literals


def literal_name(literal: int) -> str:
    return f"x{literal}" if literal > 0 else f"not x{-literal}"


def clause_name(clause: Clause) -> str:
    return " or ".join(map(literal_name, clause)) or "false"


def require_room(rows: int, columns: int) -> None:
    """Refuse, before it is built, a board that would be at least this large."""
    if rows * columns > MAX_CELLS:
        raise sp.PuzzleError(
            f"too large: the board would have {rows * columns:,} cells or more, "
            f"and the limit is {MAX_CELLS:,}"
        )


def assign_lanes(spans: Mapping[Signal, tuple[int, int]]) -> dict[Signal, int]:
    """A lane for each (first, last) span of columns, reusing the lanes of spans that have ended."""
    lanes: dict[Signal, int] = {}
    ends: list[tuple[int, int]] = []
    for signal, (first, last) in sorted(spans.items(), key=lambda item: item[1][0]):
        lanes[signal] = heapq.heappop(ends)[1] if ends and ends[0][0] < first else len(ends)
        heapq.heappush(ends, (last, lanes[signal]))
    return lanes
