"""The random formulas and boards that the studies measure. None is filtered for fairness."""

import numpy as np

import satpuzzle as sp
from encoders import Beacon, Kropki, Minesweeper, Nonogram, Sudoku
from encoders.beacon import measures
from encoders.numbers.kropki.recipe import dotted
from encoders.placement.beacon.board import COLOURS, DARK, EMPTY
from encoders.placement.minesweeper.board import COVERED, mines_around
from satpuzzle.formats.dimacs import Formula

MOST_SUDOKU_ATTEMPTS = 100


def three_sat(rng: sp.Rng, ratio: float, variables: int) -> Formula:
    """Each clause has three different variables, with random signs."""
    chosen = rng.random((round(ratio * variables), variables)).argpartition(2)[:, :3] + 1
    return Formula((chosen * rng.choice([-1, 1], chosen.shape)).tolist(), variables)


def latin_square(rng: sp.Rng, size: int) -> sp.Grid:
    """By row-wise random backtracking, as in the published Kropki study. It is not uniform."""
    rows: list[list[int]] = []
    free = [set(range(1, size + 1)) for _ in range(size)]

    def completes(row: list[int]) -> bool:
        if len(row) == size:
            return True
        digits = sorted(free[len(row)].difference(row))
        rng.shuffle(digits)
        for digit in digits:
            row.append(digit)
            if completes(row):
                return True
            row.pop()
        return False

    for _ in range(size):
        rows.append([])
        completes(rows[-1])  # a Latin rectangle always has another row, by Hall's theorem
        for column, digit in zip(free, rows[-1], strict=True):
            column.remove(digit)
    return np.array(rows)


def kropki(rng: sp.Rng, withheld: float, size: int) -> Kropki:
    return dotted(latin_square(rng, size), rng, withheld, one_two="black")


def some_of(rng: sp.Rng, cells: sp.Mask, count: int) -> sp.Mask:
    """So many of the cells, or all of them if there are fewer."""
    chosen = np.zeros_like(cells)
    chosen.flat[rng.permutation(np.flatnonzero(cells))[:count]] = True
    return chosen


def placement(rng: sp.Rng, beacons: int, shape: tuple[int, int]) -> sp.Grid:
    """Beacons on random cells, with the colours shared out evenly."""
    grid = np.zeros(shape, int)
    grid.flat[rng.permutation(grid.size)[:beacons]] = np.resize(rng.permutation(COLOURS), beacons)
    return grid


def beacon(
    rng: sp.Rng, targets: int, beacons: int, shape: tuple[int, int], planted: bool = True
) -> Beacon:
    """Random targets, no walls. Unless `planted`, the targets' colours are then shuffled."""
    grid = placement(rng, beacons, shape)
    lit = measures.light(grid, np.zeros(shape, bool))
    shown = some_of(rng, grid == 0, targets)
    cells = np.where(shown, np.where(lit, lit, DARK), EMPTY)
    if not planted:
        cells[shown] = rng.permutation(cells[shown])
    return Beacon(cells, [np.count_nonzero(grid == colour) for colour in COLOURS])


def minesweeper(rng: sp.Rng, density: float, size: int, revealed: float) -> Minesweeper:
    """A position with its mine total, and that share of its safe cells opened at random."""
    mines = some_of(rng, np.ones((size, size), bool), round(density * size**2))
    opened = some_of(rng, ~mines, round(revealed * np.count_nonzero(~mines)))
    return Minesweeper(np.where(opened, mines_around(mines), COVERED), int(mines.sum()))


def nonogram(rng: sp.Rng, fill: float, size: int) -> Nonogram:
    return Nonogram.from_grid(some_of(rng, np.ones((size, size), bool), round(fill * size**2)) * 1)


def sudoku(rng: sp.Rng, givens: int, size: int) -> Sudoku:
    empty = Sudoku(np.zeros((size, size), int))
    for _ in range(MOST_SUDOKU_ATTEMPTS):
        if (full := sp.sample(empty, rng, sp.Budget())) is not None:
            return Sudoku(full.grid * some_of(rng, full.grid > 0, givens))
    raise sp.Undecided(f"found no full {size}x{size} sudoku")
