"""A deal as a pencil puzzle. Paper opens no cells, so it must show every number that is needed."""

from itertools import product

import numpy as np

import satpuzzle as sp
from encoders.placement.minesweeper.board import COVERED, Minesweeper, mines_around


def pencil_puzzle(mines: sp.Mask, opened: sp.Mask) -> Minesweeper:
    """The opened cells, and enough other numbers to find every mine, one number at a time."""
    around = {
        (row, column): [
            near
            for near in product(range(row - 1, row + 2), range(column - 1, column + 2))
            if 0 <= near[0] < mines.shape[0] and 0 <= near[1] < mines.shape[1]
        ]
        for row, column in product(*map(range, mines.shape))
    }
    laid, unknown, shown = set(sp.cells_of(mines)), set(around), set[sp.Cell]()

    def settled_by(number: sp.Cell) -> list[sp.Cell]:
        """The unknown cells around a number, if they are all mines or all safe."""
        cells = [cell for cell in around[number] if cell in unknown and cell != number]
        return cells if len({cell in laid for cell in cells}) == 1 else []

    def show(cell: sp.Cell) -> None:
        shown.add(cell)
        unknown.discard(cell)
        news = [cell]
        while news:
            for number in shown.intersection(around[news.pop()]):
                settled = settled_by(number)
                unknown.difference_update(settled)
                news += settled

    for cell in sp.cells_of(opened):
        show(cell)
    safe = sp.cells_of(~mines)
    for least in range(8, 0, -1):  # the numbers that tell most come first, so that few are shown
        for cell in safe:
            if len(settled_by(cell)) >= least:
                show(cell)
    for cell in safe:
        if cell in unknown:
            show(cell)
    # What is still unknown is all mines, as the total says.
    cells, numbers = np.full(mines.shape, COVERED), mines_around(mines)
    for cell in shown:
        cells[cell] = numbers[cell]
    return Minesweeper(cells, len(laid))
