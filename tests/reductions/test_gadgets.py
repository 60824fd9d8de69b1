from itertools import product

import pytest

import satpuzzle as sp
from encoders.minesweeper import GADGETS, gadget
from encoders.placement.minesweeper.board import COVERED, FLAG
from tests.support import assert_solutions

TRUTH = {
    "wire": lambda a: [a],
    "terminator": lambda a: [],
    "bend": lambda a: [a],
    "splitter": lambda a: [a, a],
    "not": lambda a: [1 - a],
    "and": lambda a, b: [a & b],
    "or": lambda a, b: [a | b],
    "xor": lambda a, b: [a ^ b],
    "crossover": lambda a, b: [a, b],
}


def backtrack(board):
    """Every solution, found without the encoder."""
    covered = sp.cells_of(board.cells == COVERED)
    grid, unknown = (board.cells == FLAG).astype(int), board.cells == COVERED
    numbers = sp.cells_of((board.cells != COVERED) & (board.cells != FLAG))
    windows = {
        (r, c): (slice(max(r - 1, 0), r + 2), slice(max(c - 1, 0), c + 2)) for r, c in numbers
    }

    def extend(done):
        if done == len(covered):
            yield sp.Solution(grid.copy())
            return
        cell = row, column = covered[done]
        near = [n for n in numbers if abs(n[0] - row) <= 1 and abs(n[1] - column) <= 1]
        unknown[cell] = False
        for grid[cell] in (1, 0):
            missing = {n: board.cells[n] - grid[windows[n]].sum() for n in near}
            if all(0 <= missing[n] <= unknown[windows[n]].sum() for n in near):
                yield from extend(done + 1)
        unknown[cell] = True

    return list(extend(0))


@pytest.mark.parametrize("name", TRUTH)
def test_a_gadget_has_one_solution_for_each_row_of_its_truth_table(name):
    board, inputs, outputs = gadget(name)
    solutions = backtrack(board)
    rows = sorted([int(s.grid[cell]) for cell in inputs + outputs] for s in solutions)
    assert rows == [[*row, *TRUTH[name](*row)] for row in product((0, 1), repeat=len(inputs))]
    assert not any(sp.verify(board, solution) for solution in solutions)
    assert_solutions(board, solutions, [{}])


def test_every_gadget_is_tested_and_others_are_refused():
    assert set(GADGETS) == set(TRUTH)
    with pytest.raises(sp.PuzzleError, match="the gadgets are wire, "):
        gadget("nand")
