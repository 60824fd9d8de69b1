"""How a Kropki board is drawn."""

import satpuzzle as sp
from encoders.numbers._latin_drawing import draw_digits
from encoders.numbers.kropki.board import Kropki
from encoders.numbers.kropki.dots import BLACK, WHITE, WITHHELD
from satpuzzle import palette


def drawing(canvas: sp.Canvas, board: Kropki, answer: sp.Filling) -> None:
    draw_digits(canvas, board.givens, board.box, answer)
    for marks in board.across, board.down:
        canvas.disc(marks == WHITE, 0.23, palette.WHITE, palette.INK, 0.04)
        canvas.disc(marks == BLACK, 0.23, palette.INK, palette.INK, 0.04)
        if board.all_dots:
            canvas.disc(marks == WITHHELD, 0.28, palette.SHADE)
            canvas.write(marks == WITHHELD, "?", palette.MUTED, 0.24, bold=True)
    canvas.notes.append("white: consecutive digits; black: one is double the other")
    dots = "all dots are shown: no dot means neither"
    if (board.across == WITHHELD).any() or (board.down == WITHHELD).any():
        dots += ", but a ? may hide a dot"
    canvas.state("all_dots", dots if board.all_dots else "not all dots are shown")
    dot = "a black" if board.one_two == "black" else "either"
    canvas.state("one_two", f"1 and 2 take {dot} dot")
    canvas.state("box", "each box holds every digit" * bool(board.box))
