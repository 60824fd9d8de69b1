"""The pieces of ships that a Battleships board shows."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

import satpuzzle as sp

BLANK, UNKNOWN, WATER, MIDDLE, SINGLE = -1, -2, 0, 5, 6
# By its code in links, each other piece: its symbol, and the way that its back faces.
ENDS = {1: ("^", (-1, 0)), 2: ("v", (1, 0)), 3: ("<", (0, -1)), 4: (">", (0, 1))}
ENDS |= {7: ("F", (-1, -1)), 8: ("7", (-1, 1)), 9: ("L", (1, -1)), 10: ("J", (1, 1))}
SYMBOLS = {".": BLANK, "?": UNKNOWN, "~": WATER, "+": MIDDLE, "o": SINGLE}
SYMBOLS |= {symbol: code for code, (symbol, _) in ENDS.items()}
NAMES = {"?": "any piece", "~": "water", "+": "middle", "o": "whole ship"}
NAMES |= {"^": "top end", "v": "bottom end", "<": "left end", ">": "right end"}
NAMES |= {symbol: f"bend {symbol}" for symbol in "F7LJ"}
IN_LINKS = sp.Spelling({".": [UNKNOWN]} | {f"{code:x}": [code] for code in range(11)}, runs="g")


def surroundings(code: int) -> Iterator[tuple[int, ...]]:
    """For a piece, each way for ships to lie in its cell, and up, right, down and left of it."""
    for up, right, down, left in product((0, 1), repeat=4):
        back = (up - down, left - right) if not (up & down or left & right) else None
        shape = {way: code for code, (_, way) in ENDS.items()} | {None: MIDDLE, (0, 0): SINGLE}
        if code in (WATER, UNKNOWN, shape[back]):
            yield int(code != WATER), up, right, down, left


def draw(canvas: sp.Canvas, board: Any, shown: sp.Filling) -> None:
    ship, pieces, colours = shown.holds(1), board.pieces, sp.palette
    sp.plain_drawing(canvas, board, shown, leaving=["pieces", "grid"])
    canvas.disc(ship, 0.7, colours.PEN)
    canvas.links(ship[:, 1:] & ship[:, :-1], ship[1:] & ship[:-1], colours.PEN, 0.7)
    canvas.disc(shown.ruled_out & (pieces == BLANK), 0.13, colours.MUTED)
    canvas.disc((pieces > WATER) | (pieces == UNKNOWN), 0.7, colours.INK)
    canvas.write(pieces == UNKNOWN, "?", colours.WHITE, 0.45)
    canvas.write(pieces == WATER, "\u2248", colours.INK, 0.7)
    canvas.tile(pieces == MIDDLE, 0.7, colours.INK)
    quarters = list(product((-1, 1), repeat=2))
    for (code, (_, back)), way in product(ENDS.items(), quarters):
        if np.dot(back, way) < abs(back[0]) + abs(back[1]):
            corners = 0.35 * np.array([(0, 0), (way[1], 0), way[::-1], (0, way[0])])
            canvas.polygon(pieces == code, corners, colours.INK, colours.INK, 0.01)
    canvas.pieces("fleet", board.fleet)
    canvas.notes += ["a wave is water"] * bool((pieces == WATER).any())
    canvas.notes += ["a ? is any piece of a ship"] * bool((pieces == UNKNOWN).any())
