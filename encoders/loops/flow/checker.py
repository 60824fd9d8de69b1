"""The rules of Flow, checked by walking each path."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import satpuzzle as sp
from encoders.loops._paths_checker import Links, links, malformed

MOST_STEPS = 5_000_000  # in search of a path through the cells of a grid that has no edges


class Ends(NamedTuple):
    """A board, as far as its rules go."""

    cells: NDArray[np.str_]
    labels: tuple[str, ...]
    fill: bool


def violations(board: Ends, answer: sp.Solution) -> Iterator[sp.Violation]:
    faults = [*malformed(answer), *_faulty_cells(board, answer.grid)]
    yield from faults
    if faults:
        return
    joined = links(answer) if answer.edges else None
    if joined is not None:
        yield from _faulty_links(board, answer.grid, joined)
    for number, label in enumerate(board.labels, 1):
        start, goal = sp.cells_of(board.cells == label)
        cells = sp.cells_of(answer.grid == number)
        if joined is None:
            if not _can_thread(set(cells), start, goal):
                message = f"no path joins the ends {label} through exactly the cells marked so"
                yield sp.Violation("pair", message, tuple(cells))
        elif goal not in (reached := _reached(joined, start)):
            yield sp.Violation("pair", f"the ends {label} are not joined", (start, goal))
        elif stray := tuple(cell for cell in cells if cell not in reached):
            message = f"{sp.cell_name(stray[0])} is cut off from the path of {label}"
            yield sp.Violation("loop", message, stray)


def _faulty_cells(board: Ends, grid: sp.Grid) -> Iterator[sp.Violation]:
    for (row, column), label in np.ndenumerate(board.cells):
        cell = row, column
        name, number = sp.cell_name(cell), int(grid[cell])
        if not 0 <= number <= len(board.labels):
            yield sp.Violation("value", f"{name} holds {number}, which is no path", (cell,))
        elif label != "." and (not number or board.labels[number - 1] != label):
            message = f"{name} is an end of {label}, which is path {board.labels.index(label) + 1}"
            yield sp.Violation("end", message, (cell,))
        elif board.fill and not number:
            yield sp.Violation("fill", f"{name} is empty", (cell,))


def _faulty_links(board: Ends, grid: sp.Grid, joined: Links) -> Iterator[sp.Violation]:
    for cell, others in joined.items():
        name, is_end = sp.cell_name(cell), board.cells[cell] != "."
        needed = 1 if is_end else 2 if grid[cell] else 0
        if len(others) != needed:
            message = f"{name} is joined to {len(others)} of its neighbours, not {needed}"
            yield sp.Violation("end" if is_end else "through", message, (cell,))
        for other in others:
            if cell < other and grid[cell] != grid[other]:
                message = f"{name} and {sp.cell_name(other)} are joined, but on different paths"
                yield sp.Violation("pair", message, (cell, other))


def _reached(joined: Links, start: sp.Cell) -> set[sp.Cell]:
    reached, pending = {start}, [start]
    while pending:
        fresh = set(joined[pending.pop()]) - reached
        reached |= fresh
        pending += fresh
    return reached


def _can_thread(cells: set[sp.Cell], start: sp.Cell, goal: sp.Cell) -> bool:
    """Whether a path from start to goal visits just these cells. Backtracks where it could fork."""
    beside = {
        (r, c): [cell for cell in ((r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)) if cell in cells]
        for r, c in cells
    }
    # A path alternates between the two colours of a chessboard.
    colour = {cell: 1 if sum(cell) % 2 else -1 for cell in cells}
    balanced = 2 * sum(colour.values()) == colour[start] + colour[goal]
    if not balanced or _reached(beside, start) != cells:
        return False
    left = cells - {start}

    def exits(cell: sp.Cell) -> int:
        return sum(other in left for other in beside[cell])

    def onward(cell: sp.Cell) -> list[sp.Cell]:
        """The next steps worth a try, the best last."""
        steps = [other for other in beside[cell] if other in left and other != goal]
        cornered = [other for other in steps if exits(other) < 2]
        if cornered:
            return cornered if len(cornered) == 1 else []
        rest = {other: [near for near in beside[other] if near in left] for other in left}
        return sorted(steps, key=exits, reverse=True) if _reached(rest, goal) == left else []

    trail = [(start, onward(start))]
    for _ in range(MOST_STEPS // len(cells) + 2 * len(cells)):
        cell, untried = trail[-1]
        if len(left) == 1 and goal in beside[cell]:
            return True
        if untried and exits(goal):
            left.remove(step := untried.pop())
            trail.append((step, onward(step)))
        elif cell == start:
            return False
        else:
            left.add(trail.pop()[0])
    raise sp.Undecided("this grid allows too many routes to check: give the answer's edges too")
