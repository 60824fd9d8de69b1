"""Random rules of every sort, and every 4x4 grid."""

import functools
from itertools import permutations, product

import numpy as np

import satpuzzle as sp
from encoders.numbers.sudoku import Sudoku
from encoders.numbers.sudoku import rules as R

SORTS = [getattr(R, name) for name in R.__all__ if name != "Rule"]
JIGSAW = ["AAAB", "CABB", "CCDB", "CDDD"]


@functools.cache
def latin_squares():
    rows = list(permutations(range(1, 5)))
    squares = [[]]
    for _ in range(4):
        squares = [
            [*above, row]
            for above, row in product(squares, rows)
            if all(a != b for other in above for a, b in zip(other, row, strict=True))
        ]
    return np.array(squares)


@functools.cache
def grids(is_jigsaw=False):
    labels = np.array([list(row) for row in (JIGSAW if is_jigsaw else ["AABB"] * 2 + ["CCDD"] * 2)])
    return [g for g in latin_squares() if all(len({*g[labels == x]}) == 4 for x in "ABCD")]


def empty(side=4, **options):
    return Sudoku(np.zeros((side, side), int), **options)


def by_checker(board, among):
    return [grid for grid in among if not any(board.violations(sp.Solution(grid)))]


def walk(rng, side, length):
    path = [(rng.randrange(side), rng.randrange(side))]
    while len(path) < length:
        row, column = path[-1]
        steps = [(row + a, column + b) for a, b in product((-1, 0, 1), repeat=2)]
        free = [c for c in steps if min(c) >= 0 and max(c) < side and c not in path]
        if not free:
            return walk(rng, side, length)
        path.append(rng.choice(free))
    return path


def random_rule(cls, rng, side=4):
    pick, digit = rng.randint, lambda: rng.randint(1, side)
    cells, row, column = walk(rng, side, pick(2, 5)), pick(0, side - 2), pick(0, side - 2)
    pair = rng.choice([[(row, column), (row, column + 1)], [(row, column), (row + 1, column)]])
    place = (rng.choice([-1, side]), pick(0, side - 1))[:: rng.choice([1, -1])]
    if cls is R.Killer:
        return cls(cells[:3], rng.choice([None, pick(3, 2 * side)]))
    if cls is R.Arrow:
        cells = walk(rng, side, pick(6, 7))
        pill = cls(sorted(cells[:2]) + cells[2:], 2)
        return rng.choice([cls(cells[:3]), cls(cells[:2]), pill])
    if cls is R.LittleKiller:
        down, right = rng.choice([1, -1]), rng.choice([1, -1])
        while 0 <= row - down < side and 0 <= column - right < side:
            row, column = row - down, column - right
        return cls([(row - down, column - right), (row, column)], pick(3, 3 * side))
    if cls is R.Quadruple:
        corner = product((row, row + 1), (column, column + 1))
        return cls(corner, *(digit() for _ in range(pick(1, 4))))
    numbered = {
        R.Sandwich: ([place], rng.choice([0, 1, 2, 3, 5, side + 3])),
        R.XSum: ([place], pick(1, side * (side + 1) // 2)),
        R.Skyscraper: ([place], digit()),
        R.Difference: (pair, pick(1, 3)),
        R.Ratio: (pair, pick(2, 4)),
        R.XV: (pair, rng.choice([5, 5, 10])),
        R.Whispers: (cells, rng.choice([None, 1, 2, 3])),
        R.PencilMarks: (cells[:1], *{digit(), digit()}),
        R.NegativeRatio: ((), *rng.choice([(2,), (4,), (3, 4)])),
        R.Clone: (walk(rng, side, 2) + walk(rng, side, 2),),
        R.DoubleArrow: (walk(rng, side, pick(3, 5)),),
    }
    if cls in numbered:
        return cls(*numbered[cls])
    if not cls.cell_counts[-1]:
        return cls()
    is_loop = cls.is_ordered and len(cells) > 2 and rng.random() < 0.25
    return cls(cells + cells[:1] * is_loop if cls.is_ordered else cells[: pick(1, 4)])
