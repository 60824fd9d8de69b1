"""How a Sudoku is drawn."""

import numpy as np

import satpuzzle as sp
from encoders.numbers._latin_drawing import draw_digits
from encoders.numbers.sudoku.board import Sudoku
from satpuzzle import palette


def drawing(canvas: sp.Canvas, board: Sudoku, answer: sp.Filling) -> None:
    if board.diagonals:
        diagonal = np.eye(len(board.givens), dtype=bool)
        canvas.fill(diagonal | diagonal[::-1], palette.SHADE)
    canvas.state("diagonals", "each diagonal holds every digit" * board.diagonals)
    canvas.state("box")
    if not board.box_shape:
        canvas.regions(board.regions)
    draw_digits(canvas, board.givens, board.box_shape, answer)
    Sudoku.rules.draw(canvas, board)  # type: ignore[attr-defined]
