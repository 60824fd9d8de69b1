"""How a Tango board is drawn: 0 is a sun, and 1 a moon."""

import numpy as np

import satpuzzle as sp
from encoders.shading.tango.board import BLANK, DIFFERENT, SAME, Tango
from satpuzzle import palette

# The part of one circle that a smaller one, up and to the right, leaves uncovered.
_OUTER = 0.3 * np.exp(1j * np.radians(np.linspace(52, 308, 24)))
_INNER = 0.16 + 0.238 * np.exp(1j * np.radians(np.linspace(276, 84, 18)))
MOON = (np.append(_OUTER, _INNER) * np.exp(-0.6j)).view(float).reshape(-1, 2)


def drawing(canvas: sp.Canvas, board: Tango, answer: sp.Filling) -> None:
    given = board.givens != BLANK
    canvas.fill(given, palette.SHADE)
    suns, moons = ((board.givens == value) | answer.holds(value) & ~given for value in (0, 1))
    canvas.disc(suns, 0.52, "#fbb731", "#c9710f")
    canvas.polygon(moons, MOON, palette.BLUE)
    for marks in board.across, board.down:
        for mark, sign in (SAME, "="), (DIFFERENT, "\u00d7"):
            canvas.disc(marks == mark, 0.32, palette.WHITE)
            canvas.write(marks == mark, sign, size=0.36, bold=True)
    canvas.notes += ["a sun is 0, a moon 1"] * (not canvas.on_paper)
    lines = "no two rows or columns are alike" if board.distinct_lines else "lines may repeat"
    canvas.state("distinct_lines", lines)
