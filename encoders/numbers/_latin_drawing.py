"""What pictures of Sudoku and Kropki have in common."""

import numpy as np

import satpuzzle as sp
from satpuzzle import geometry, palette


def draw_digits(
    canvas: sp.Canvas, givens: sp.Grid, box: tuple[int, int] | None, answer: sp.Filling
) -> None:
    if box:
        rows, columns = np.divmod(geometry.numbering(givens.shape), len(givens))
        canvas.regions(rows // box[0] * len(givens) + columns // box[1])
    canvas.write(givens > 0, givens, bold=True)
    canvas.write(answer.known & (givens == 0), answer.grid, palette.PEN)
