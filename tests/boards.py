"""Small random boards of each kind, with every answer that their rules checker must judge."""

from functools import cache
from itertools import combinations, permutations, product

import numpy as np

import satpuzzle as sp
from encoders import (
    Beacon,
    Flow,
    Kropki,
    LightUp,
    Minesweeper,
    Nonogram,
    Queens,
    Sudoku,
    Tango,
    Zip,
)
from encoders.placement.beacon.measures import light
from satpuzzle import geometry
from tests.paths.routes import flow_candidates, zip_candidates
from tests.support import every_grid


class Pigeons(sp.GridBoard):
    """One pigeon more than there are holes: unsolvable, and far too hard to prove so."""

    cells = sp.Cells({".": 0})

    def encode(self, model):
        sits = model.flags(self.shape)
        model.rule("pigeon").at_least(1, sits)
        model.rule("hole").at_most(1, sits, axis=0)


PIGEONS = Pigeons(np.zeros((16, 15), int))


def shape(rng, cells):
    rows = int(rng.integers(1, 5))
    return rows, int(rng.integers(1, cells // rows + 1))


def mostly(rng, usual, others, share):
    """The usual values, but for a share that is drawn from the others."""
    return np.where(rng.random(usual.shape) < share, rng.choice(others, usual.shape), usual)


@cache
def latin_squares(size):
    squares = [[]]
    for _ in range(size):
        squares = [
            [*square, row]
            for square, row in product(squares, permutations(range(1, size + 1)))
            if not any(a == b for above in square for a, b in zip(above, row, strict=True))
        ]
    return np.array(squares)


def beacon(rng):
    size = shape(rng, 9)
    placed = rng.choice([0, 0, 0, 0, 1, 2, 4], size)
    walls = (rng.random(size) < 0.1) & (placed == 0)
    lit = light(placed, walls)
    cells = np.where((placed == 0) & (rng.random(size) < 0.7), np.where(lit, lit, 8), 0)
    cells = mostly(rng, np.where(walls, 16, cells), range(1, 9), 0.05)
    cells.flat[np.flatnonzero(cells == 0)[5:]] = 16
    supply = [
        max(0, (placed == colour).sum() + rng.choice([0, 0, 0, 1, -1])) for colour in (1, 2, 4)
    ]
    options = [[[0] if cell else [0, 1, 2, 4] for cell in row] for row in cells]
    return Beacon(cells, supply, bool(rng.integers(2))), every_grid(options)


def kropki(rng):
    size = int(rng.choice([1, 2, 3, 4, 4]))
    squares = latin_squares(size)
    square = rng.choice(squares)
    marks = [
        mostly(
            rng,
            np.select([(a == 2 * b) | (b == 2 * a), abs(a - b) == 1], ["b", "w"], "."),
            list("????.wb"),
            0.5 * rng.random(),
        )
        for a, b in geometry.edges(square).values()
    ]
    box = (2, 2) if size == 4 and rng.random() < 0.3 else None
    keys = box, bool(rng.integers(2)), rng.choice(["either", "black"])
    return Kropki(square * (rng.random(square.shape) < 0.1), *marks, *keys), squares


def sudoku(rng):
    size = int(rng.choice([1, 2, 3, 4, 4, 4]))
    squares = latin_squares(size)
    square = rng.choice(squares)
    regions = box = None
    if rng.random() < 0.3:
        regions = rng.permutation(square.ravel()).reshape(square.shape)
    elif size in (2, 3):
        box = (1, size)
    givens = square * (rng.random(square.shape) < 0.5 * rng.random())
    return Sudoku(givens, box, rng.random() < 0.3, regions), squares


def minesweeper(rng):
    mines = (rng.random(shape(rng, 14)) < 0.3).astype(int)
    numbers = geometry.neighbours(mines, geometry.AROUND, 0).sum(axis=-1)
    cells = mostly(rng, np.where(mines, rng.choice([-1, -1, 9], mines.shape), numbers), [-1], 0.4)
    cells = mostly(rng, cells, range(9), 0.02)
    cells.flat[np.flatnonzero(cells == -1)[8:]] = 9
    total = rng.choice([None, mines.sum(), mines.sum(), rng.integers(16)])
    options = [[{-1: [0, 1], 9: [1]}.get(cell, [0]) for cell in row] for row in cells.tolist()]
    return Minesweeper(cells, total), every_grid(options)


def lightup(rng):
    cells = mostly(rng, np.full(shape(rng, 12), -1), [5, 5, 5, 0, 1, 1, 2], 0.3)
    cells.flat[np.flatnonzero(cells == -1)[9:]] = 5
    return LightUp(cells), every_grid([[[0, 1] if c == -1 else [0] for c in row] for row in cells])


def queens(rng):
    size = int(rng.choice([1, 2, 4, 4, 5, 5, 5]))
    regions = mostly(
        rng, np.indices((size, size))[rng.integers(2)], range(size + 1), 0.3 * rng.random()
    )
    return Queens(regions), (
        np.eye(size, dtype=int)[list(order)] for order in permutations(range(size))
    )


def tango(rng):
    rows, columns = [(2, 2), (2, 4), (4, 2), (2, 6), (2, 6), (4, 4)][rng.integers(6)]
    givens = mostly(rng, np.full((rows, columns), -1), [0, 1], 0.15)
    marks = [mostly(rng, 0 * a, [1, 2, 2], 0.1) for a, _ in geometry.edges(givens).values()]
    halves = [
        np.isin(range(columns), ones) * 1 for ones in combinations(range(columns), columns // 2)
    ]
    return Tango(givens, *marks, rng.random() < 0.4), map(np.array, product(halves, repeat=rows))


def nonogram(rng):
    colours = int(rng.choice([1, 1, 2]))
    picture = rng.integers(colours + 1, size=shape(rng, 12 if colours == 1 else 8))
    other = mostly(rng, picture, range(colours + 1), 0.03)
    rows, columns = Nonogram.from_grid(picture).rows, Nonogram.from_grid(other).columns
    # Only rows with the right cells, in some order, can be right.
    return Nonogram(rows, columns), map(np.array, product(*map(_shuffles, picture.tolist())))


def _shuffles(row):
    lines = product(sorted(set(row)), repeat=len(row))
    return [line for line in lines if sorted(line) == sorted(row)]


def flow(rng):
    cells = np.full(shape(rng, 14), ".")
    pairs = min(int(rng.integers(1, 4)), cells.size // 2)
    cells.flat[rng.permutation(cells.size)[: 2 * pairs]] = list("AABBCC"[: 2 * pairs])
    board = Flow(cells, bool(rng.integers(2)))
    return board, flow_candidates(board)


def zip_(rng):
    stops = np.zeros((rng.integers(2, 5), rng.integers(1, 5)), int)
    count = min(int(rng.choice([2, 2, 3, 4, 6])), stops.size)
    stops.flat[rng.permutation(stops.size)[:count]] = range(1, count + 1)
    walls = [mostly(rng, 0 * a, [1], 0.04) for a, _ in geometry.edges(stops).values()]
    board = Zip(stops, *walls)
    return board, zip_candidates(board)


MAKERS = {
    maker.__name__.rstrip("_"): maker
    for maker in (
        beacon,
        flow,
        kropki,
        lightup,
        minesweeper,
        nonogram,
        queens,
        sudoku,
        tango,
        zip_,
    )
}
