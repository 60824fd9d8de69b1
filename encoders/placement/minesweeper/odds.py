"""The chance of a mine in each cell."""

from typing import Any

from numpy.typing import NDArray

import satpuzzle as sp
from encoders.placement.minesweeper.board import Minesweeper


def probabilities(
    board: Minesweeper, *, exact: bool = False, timeout: float | None = None
) -> NDArray[Any]:
    """Rows x columns: the share of the position's layouts that have a mine there.

    Each is the float nearest to the true share or, if `exact`, a Fraction. A number's cell has 0
    and a flag's has 1. Raises `Unsolvable` if no layout fits.
    """
    if not isinstance(board, Minesweeper):
        raise TypeError(f"expected a Minesweeper board, not {type(board).__name__}")
    return sp.marginals(board, timeout=timeout).chances(1, exact=exact)
