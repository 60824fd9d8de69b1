"""The part of the rules checker that Sudoku and Kropki have in common."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import product

import satpuzzle as sp

# The name of the house of one sort that a row and column lie in, or None.
HouseOf = Callable[[int, int], object]


def box_of(size: int, box: tuple[int, int]) -> HouseOf:
    return lambda row, column: row // box[0] * (size // box[1]) + column // box[1] + 1


def check_square(
    givens: sp.Grid, grid: sp.Grid, more_houses: Mapping[str, HouseOf]
) -> Iterator[sp.Violation]:
    size = len(grid)
    houses = {"row": lambda r, c: r + 1, "column": lambda r, c: c + 1, **more_houses}
    places = defaultdict(list)
    for cell in product(range(size), range(size)):
        digit, name = grid[cell], sp.cell_name(cell)
        if not 1 <= digit <= size:
            yield sp.Violation("cell", f"{name} must hold a digit from 1 to {size}", (cell,))
            continue
        if givens[cell] not in (0, digit):
            yield sp.Violation("given", f"{name} is given as {givens[cell]}", (cell,))
        for sort, house_of in houses.items():
            if (house := house_of(*cell)) is not None:
                places[sort, house, digit].append(cell)
    for (sort, house, digit), cells in places.items():
        if len(cells) > 1:
            yield sp.Violation(sort.split()[-1], f"{sort} {house} repeats {digit}", tuple(cells))
