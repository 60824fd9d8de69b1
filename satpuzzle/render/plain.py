"""The drawing of a puzzle that has none of its own, from its fields."""

from typing import Any

import numpy as np

from satpuzzle.boards import AnyBoard, Cells, Edges, GridBoard, Key, Labels
from satpuzzle.boards.fields import BLANK, Layout
from satpuzzle.core import Mask
from satpuzzle.model import Solution
from satpuzzle.render import palette
from satpuzzle.render.canvas import Canvas
from satpuzzle.render.filling import Filling

WALL = "#"


def plain_drawing(canvas: Canvas, board: AnyBoard, shown: Filling | list[Any]) -> None:
    """Symbols are written, `#` is a wall, and `regions` are outlined."""
    if isinstance(shown, Filling):
        canvas.links(*shown.joined, palette.PALE[2])
    elif hasattr(board, "at"):
        board = board.at(shown[-1])
    else:
        canvas.notes.append(str(shown[-1]))
    printed = np.full(board.shape, BLANK)
    for name, field in board.fields.items():
        value = getattr(board, name)
        if not isinstance(field, Key | Layout) and value is not None:
            canvas.notes.append(f"{name.replace('_', ' ')}: {value}")
        elif isinstance(field, Labels) and name == "regions":
            canvas.regions(value)
        elif isinstance(field, Cells | Labels) and value.size:
            symbols = np.array(field.tokens(value))
            if isinstance(field, Edges):
                _edges(canvas, name, symbols)
            else:
                _cells(canvas, symbols, (symbols != BLANK) & (printed == BLANK), palette.INK)
                second = (symbols != BLANK) & (printed != BLANK)  # it must not hide the first
                canvas.write(np.argwhere(second) - 0.3, symbols[second], size=0.28, room=0.36)
                printed = np.where(symbols == BLANK, printed, symbols)
    if isinstance(board, GridBoard) and isinstance(shown, Filling) and shown.known.any():
        symbols = np.array(board.tokens(Solution(shown.grid)))
        added = shown.known & (symbols != BLANK)
        if board.answer_symbols is not None:
            added &= np.isin(shown.grid, [*board.answer_symbols])
        _cells(canvas, symbols, added & (printed == BLANK), palette.PEN)
        # Unless the board's symbols are givens, an answer goes in the corner so that both show.
        covering = added & (printed != BLANK)
        covering &= (symbols != printed)[covering].any()
        corners = np.argwhere(covering) + 0.3
        canvas.write(corners, symbols[covering], palette.PEN, 0.32, bold=True, room=0.36)
        canvas.disc(shown.ruled_out & (symbols == BLANK), 0.13, palette.MUTED)


def _cells(canvas: Canvas, symbols: Any, where: Mask, colour: str) -> None:
    canvas.fill(where & (symbols == WALL), palette.WALL if colour == palette.INK else colour)
    canvas.write(where & (symbols != WALL), symbols, colour)


def _edges(canvas: Canvas, name: str, symbols: Any) -> None:
    walls, no_walls = symbols == WALL, np.zeros((0, 0), bool)
    across, down = (walls, no_walls) if name == "across" else (no_walls, walls)
    canvas.walls(across, down, width=0.12)
    marked = (symbols != BLANK) & ~walls
    canvas.disc(marked, 0.36, palette.WHITE)
    canvas.write(marked, symbols, size=0.34, bold=True, room=0.36)


def blank_cells(board: AnyBoard) -> Mask:
    """The cells that a board leaves blank; all of them, if its grid has no symbol for that."""
    name, field = next(iter(board.fields.items()))
    if isinstance(field, Cells) and BLANK in field.symbols:
        return np.asarray(getattr(board, name) == field.symbols[BLANK])
    return np.ones(board.shape, bool)
