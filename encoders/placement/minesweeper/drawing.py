"""How a Minesweeper position is drawn."""

import satpuzzle as sp
from encoders.placement.minesweeper.board import COVERED, FLAG, SAFE, Minesweeper
from satpuzzle import palette

COVER = "#c3cddd"
NUMBERS = (
    *(palette.BLUE, palette.GREEN, palette.RED, "#27408b"),
    *("#8c2f1f", "#0d7f8c", palette.INK, palette.MUTED),
)
PENNANT = [(-0.14, -0.3), (0.3, -0.12), (-0.14, 0.06)]
POLE = [(-0.2, -0.3), (-0.13, -0.3), (-0.13, 0.23), (0.08, 0.3), (-0.3, 0.3), (-0.2, 0.23)]
TICK = [(-0.24, 0.03), (-0.17, -0.04), (-0.07, 0.07), (0.18, -0.2), (0.25, -0.13), (-0.07, 0.21)]


def drawing(canvas: sp.Canvas, board: Minesweeper, answer: sp.Filling) -> None:
    covered, flagged = board.cells == COVERED, board.cells == FLAG
    canvas.fill(covered | flagged, COVER)
    for number, colour in enumerate(NUMBERS, 1):
        canvas.write(board.cells == number, str(number), colour, bold=True)
    if canvas.detailed:  # on paper a blank cell would pass for an unknown one
        canvas.write(board.cells == 0, "0", palette.MUTED, 0.44)
    canvas.write(board.cells == SAFE, "?", palette.INK, bold=True)
    canvas.polygon(flagged, POLE, palette.INK)
    canvas.polygon(flagged, PENNANT, palette.RED)
    mines = answer.holds(1) & covered
    canvas.star(mines, 0.76, palette.INK, points=8, waist=0.45)
    canvas.disc(mines, 0.48, palette.INK)
    canvas.polygon(answer.ruled_out & covered, TICK, palette.GREEN)
    if board.mines is not None:
        total = f"{board.mines} mine{'s' * (board.mines != 1)}"
        canvas.state("mines", total + ", flags included" * bool(flagged.any()))
