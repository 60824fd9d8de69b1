"""How a Zip board is drawn."""

import satpuzzle as sp
from encoders.loops.zip.board import BLANK, WALL, Zip
from satpuzzle import palette

START, END = "#ffb03b", "#e8467c"
SHADES = 16


def drawing(canvas: sp.Canvas, board: Zip, answer: sp.Filling) -> None:
    across, down = answer.joined
    stops = board.stops != BLANK
    # The path's colour shows how far along it is.
    shades = (answer.grid.astype(int) - 1).clip(0) * answer.complete * SHADES // stops.size
    for shade in range(SHADES):
        cells, colour = shades == shade, palette.mix(START, END, shade / (SHADES - 1))
        canvas.links(across & cells[:, 1:], down & cells[1:], colour, 0.4)
        if not canvas.detailed:
            canvas.fill(cells & answer.known, colour)
    if not (across.any() or down.any()):
        canvas.write(answer.known & ~stops, answer.grid, palette.PEN, 0.36)
    canvas.walls(board.across == WALL, board.down == WALL, width=0.15)
    canvas.disc(stops, 0.66, palette.INK)
    if canvas.detailed:
        canvas.write(stops, board.stops, palette.WHITE, 0.38, bold=True, room=0.5)
