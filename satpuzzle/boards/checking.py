"""Plain Python for rules checkers. No encoder uses any of it."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from itertools import count, product, takewhile
from typing import Any

from satpuzzle.boards.board import Violation
from satpuzzle.core import Cell, Grid, cell_name
from satpuzzle.model import Solution

STEPS = (-1, 0), (0, 1), (1, 0), (0, -1)


def faults(rule: str, message: str, found: Iterable[Any]) -> Iterator[Violation]:
    """A violation for each cell, or each group of cells. `{}` in the message names its first."""
    for each in found:
        cells = tuple(each) if isinstance(next(iter(each)), tuple) else (each,)
        yield Violation(rule, message.format(cell_name(min(cells))), tuple(sorted(cells)))


def entries(grid: Grid, blank: int | None = None) -> dict[Cell, int]:
    """By cell, each entry of an array that is not the blank."""
    rows = enumerate(grid.tolist())
    return {(r, c): entry for r, row in rows for c, entry in enumerate(row) if entry != blank}


def where(grid: Grid, *values: int) -> set[Cell]:
    """The cells that hold any of some values."""
    return {cell for cell, entry in entries(grid).items() if entry in values}


def rooms(regions: Grid) -> list[tuple[Cell, ...]]:
    """The cells of each region, in reading order."""
    found = defaultdict[int, list[Cell]](list)
    for cell, region in entries(regions, -1).items():
        found[region].append(cell)
    return list(map(tuple, found.values()))


def ray(cell: Cell, step: Cell, through: Container[Cell]) -> list[Cell]:
    """The cells in a straight line from one, for as long as they are among some."""
    onward = ((cell[0] + n * step[0], cell[1] + n * step[1]) for n in count(1))
    return list(takewhile(through.__contains__, onward))


def around(cell: Cell) -> list[Cell]:
    """The eight cells that touch one, clockwise from above."""
    ring = (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)
    return [(cell[0] + down, cell[1] + right) for down, right in ring]


def touching(
    cells: set[Cell], near: Callable[[Cell], Iterable[Cell]] | None = None
) -> list[tuple[Cell, Cell]]:
    """Each pair of the cells that are beside each other, or near in some other way."""
    return [(a, b) for a in sorted(cells) for b in (near or beside)(a) if a < b and b in cells]


def blocks(cells: set[Cell]) -> list[tuple[Cell, ...]]:
    """Each 2x2 block that some cells fill."""
    every = (((r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)) for r, c in sorted(cells))
    return [block for block in every if cells.issuperset(block)]


def strays(cells: Iterable[Cell]) -> list[tuple[Cell, ...]]:
    """All the pieces that some cells make but the largest."""
    return sorted(pieces(cells), key=len)[:-1]


def edges(across: Grid, down: Grid) -> list[tuple[Cell, Cell]]:
    """The two cells of each inner edge that is marked."""
    level = [((r, c), (r, c + 1)) for r, c in entries(across, 0)]
    return level + [((r, c), (r + 1, c)) for r, c in entries(down, 0)]


def joins(answer: Solution) -> defaultdict[Cell, list[Cell]]:
    """By cell, the cells that an answer's links join it to, or that its borders part it from."""
    joined = defaultdict[Cell, list[Cell]](list)
    for one, other in edges(answer.edges["across"], answer.edges["down"]):
        joined[one].append(other)
        joined[other].append(one)
    return joined


def one_loop(answer: Solution) -> Iterator[Violation]:
    """The violation, if any, of the rule that an answer's links make one loop."""
    if fault := loop_fault(edges(answer.edges["across"], answer.edges["down"])):
        yield Violation("loop", fault)


def stray_borders(answer: Solution) -> Iterator[Violation]:
    """A violation for each border that has one region on both its sides."""
    region = {cell: part[0] for part in parts(answer) for cell in part}
    drawn = edges(answer.edges["across"], answer.edges["down"])
    found = ((a, b) for a, b in drawn if region[a] == region[b])
    return faults("border", "a border at {} parts no two regions", found)


def givens(numbers: Grid, grid: Grid) -> Iterator[Violation]:
    """A violation for each number of a `Numbers` field that an answer does not have."""
    changed = (cell for cell, number in entries(numbers).items() if 0 <= number != grid[cell])
    return faults("given", "{} is not as it is given", changed)


def lines(shape: tuple[int, int]) -> dict[str, list[tuple[Cell, ...]]]:
    """The cells of each row, and of each column."""
    rows = [tuple((row, column) for column in range(shape[1])) for row in range(shape[0])]
    return {"row": rows, "column": list(zip(*rows, strict=True))}


def line_counts(cells: set[Cell], by_row: Grid, by_column: Grid) -> Iterator[Violation]:
    """A violation for each line whose number is not how many of the cells it has."""
    every = lines((len(by_row), len(by_column))).items()
    for (name, found), counts in zip(every, (by_row, by_column), strict=True):
        for at, line in enumerate(found):
            if 0 <= counts[at] != (held := len(cells.intersection(line))):
                yield Violation(name, f"{name} {at + 1} has {held}, not {counts[at]}", line)


def borders(board: Any, regions: Grid) -> set[tuple[Cell, Cell]]:
    """The two cells of each border between a board's regions, or in its `Walls`."""
    region = entries(regions)
    found = {(a, b) for a, b in touching(set(region)) if region[a] != region[b]}
    return found.union(edges(board.across, board.down)) if hasattr(board, "across") else found


def outline(cells: Iterable[Any]) -> list[Cell]:
    """What is equal for pieces of one shape, however they are moved, turned or mirrored."""
    turn, forms = [(int(row), int(column)) for row, column in cells], []
    for _ in range(4):
        for form in turn, [(column, row) for row, column in turn]:
            top, left = min(form)
            forms.append(sorted((row - top, column - left) for row, column in form))
        turn = [(column, -row) for row, column in turn]
    return min(forms)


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
