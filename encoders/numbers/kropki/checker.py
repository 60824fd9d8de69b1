"""The rules of Kropki, checked cell by cell."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import satpuzzle as sp
from encoders.numbers._latin_checker import box_of, check_square

if TYPE_CHECKING:
    from encoders.numbers.kropki.board import Kropki


def violations(board: Kropki, grid: sp.Grid) -> Iterator[sp.Violation]:
    boxes = {"box": box_of(len(grid), board.box)} if board.box else {}
    yield from check_square(board.givens, grid, boxes)
    for mark, one, other in board.marked_edges():
        low, high = sorted([grid[one], grid[other]])
        black = high == 2 * low
        white = high == low + 1 and not (black and board.one_two == "black")
        suits = {"w": white, "b": black, ".": not (board.all_dots and (white or black)), "?": True}
        if not suits[mark]:
            edge = f"between {sp.cell_name(one)} and {sp.cell_name(other)}"
            yield sp.Violation("dot", f"{low} and {high} do not suit '{mark}' {edge}", (one, other))
