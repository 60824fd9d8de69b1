"""Numbers outside the grid that count what is placed in each line."""

from typing import Any

import satpuzzle as sp


def post(model: sp.Model, board: Any, placed: sp.Bools, thing: str) -> None:
    """For a board with the fields `left` and `top`."""
    for name, counts, axis in ("row", board.left, 1), ("column", board.top, 0):
        count = model.clue(name, f"{name} {{0}} has {{lo}} {thing}{{s}}")
        count.holds(placed.sum(axis=axis) == counts, where=counts.shown)
