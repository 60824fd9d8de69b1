"""What Sudoku and Kropki have in common: digits that appear once in every house."""

from collections.abc import Callable, Mapping

import satpuzzle as sp
from satpuzzle import geometry

MAX_SIDE = 36


def digit_cells() -> sp.Cells:
    return sp.Cells({".": 0, "0": 0}, range(1, MAX_SIDE + 1))


def validate_square(board: sp.AnyBoard, givens: sp.Grid, box: tuple[int, int] | None) -> None:
    rows, columns = givens.shape
    if rows != columns or rows > MAX_SIDE:
        limit = f"square and at most {MAX_SIDE}x{MAX_SIDE}"
        raise sp.BoardError(f"a {board.kind} must be {limit}, not {rows}x{columns}", "givens")
    board.reject(givens > rows, f"the digits of this board run from 1 to {rows}")
    if box and box[0] * box[1] != rows:
        raise sp.BoardError(f"a box must hold {rows} cells, not {box[0]}x{box[1]}", "box")


def post_square(
    model: sp.Model, givens: sp.Grid, houses: Callable[[sp.Ints], Mapping[str, sp.Ints]]
) -> sp.Integers:
    """Digits that match the givens, and appear once in each of the houses that a function lists."""
    numbered = houses(geometry.numbering(givens.shape))
    digit = _distinct_digits(model, tuple(numbered), *numbered.values())
    model.givens(givens, where=givens > 0)
    return digit


@sp.reused
def _distinct_digits(model: sp.Model, names: tuple[str, ...], *houses: sp.Ints) -> sp.Integers:
    side = houses[0].shape[1]
    digit = model.ints((side, side), 1, side)
    for name, cells in zip(names, houses, strict=True):
        once = model.rule(name, f"{name} {{0}} holds exactly one {{value}}")
        once.holds(sp.distinct(geometry.take(digit, cells)))
    return digit
