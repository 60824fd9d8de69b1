"""The baseline for Beacon, which has no peer: plain backtracking in Python.

Cells are decided in reading order. A target is judged as soon as every cell that it can see is.
"""

import time
from collections import defaultdict

from encoders import Beacon
from encoders.placement.beacon.board import COLOURS, EMPTY, WALL, WHITE

STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)


def backtrack(board: Beacon, seconds: float) -> bool | None:
    """Whether there is a solution; None if time ran out."""
    return search(board, seconds)[0]


def search(board: Beacon, seconds: float) -> tuple[bool | None, int]:
    """Whether there is a solution, and how many placements were tried."""
    cells = {(r, c): v for r, row in enumerate(board.cells.tolist()) for c, v in enumerate(row)}
    number = {cell: n for n, cell in enumerate(cell for cell in cells if cells[cell] == EMPTY)}
    due = defaultdict(list)  # by how many cells are decided, the targets that can then be judged
    for (row, column), code in cells.items():
        if code not in (EMPTY, WALL):
            arms = []
            for down, right in STEPS:
                arms.append([])
                cell = row + down, column + right
                while cells.get(cell, WALL) != WALL:
                    arms[-1] += [number[cell]] if cell in number else []
                    cell = cell[0] + down, cell[1] + right
            due[max((n + 1 for arm in arms for n in arm), default=0)].append((code & WHITE, arms))

    placed, stock = [0] * len(number), dict(zip(COLOURS.tolist(), board.supply, strict=True))
    deadline, tried = time.perf_counter() + seconds, 0

    def extend(decided: int) -> bool:
        nonlocal tried
        tried += 1
        if tried % 1024 == 0 and time.perf_counter() > deadline:
            raise TimeoutError
        for wanted, arms in due.get(decided, ()):
            light = 0
            for arm in arms:
                for cell in arm:
                    if placed[cell]:
                        light |= placed[cell]
                        break
            if light != wanted:
                return False
        if decided == len(placed):
            return not (board.place_all and any(stock.values()))
        if extend(decided + 1):
            return True
        for colour, left in stock.items():
            if left:
                placed[decided], stock[colour] = colour, left - 1
                if extend(decided + 1):
                    return True
                placed[decided], stock[colour] = 0, left
        return False

    try:
        return extend(0), tried
    except TimeoutError:
        return None, tried
