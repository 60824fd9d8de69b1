"""Plain Python for rules checkers. No encoder uses any of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import product

from satpuzzle.core import Cell
from satpuzzle.model import Solution


def beside(cell: Cell) -> list[Cell]:
    """The four cells that share a side with one, on the board or not."""
    row, column = cell
    return [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]


def pieces(
    cells: Iterable[Cell], near: Callable[[Cell], Iterable[Cell]] = beside
) -> list[tuple[Cell, ...]]:
    """Some cells as connected pieces, all in reading order."""
    left, found = set(cells), []
    for first in sorted(left):
        if first in left:
            left.remove(first)
            piece = [first]
            for cell in piece:
                piece += (reached := left.intersection(near(cell)))
                left -= reached
            found.append(tuple(sorted(piece)))
    return found


def parts(answer: Solution) -> list[tuple[Cell, ...]]:
    """The regions that an answer's inner borders make, all in reading order."""
    across, down = answer.edges["across"], answer.edges["down"]

    def near(cell: Cell) -> Iterable[Cell]:
        for other in beside(cell):
            walls, (row, column) = across if other[0] == cell[0] else down, min(cell, other)
            if 0 <= row < len(walls) and 0 <= column < walls.shape[1] and not walls[row, column]:
                yield other

    return pieces(product(range(len(across)), range(down.shape[1])), near)


def loop_fault(lines: Iterable[tuple[Cell, Cell]]) -> str | None:
    """Why some lines, each between two points, are not one loop; None if they are."""
    joined = defaultdict[Cell, list[Cell]](list)
    for one, other in lines:
        joined[one].append(other)
        joined[other].append(one)
    for (row, column), others in sorted(joined.items()):
        if len(others) != 2:
            fault = "stops" if len(others) == 1 else "branches"
            return f"the line {fault} at the point in row {row + 1}, column {column + 1}"
    loops = len(pieces(joined, joined.__getitem__))
    return None if loops == 1 else f"there are {loops} loops" if loops else "there is no loop"
