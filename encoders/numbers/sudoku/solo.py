"""Game IDs of Solo. Its two sizes are the rows and columns of a box."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

import satpuzzle as sp
from encoders.numbers import _latin as latin
from encoders.numbers.sudoku.board import Sudoku
from encoders.shared import borders
from satpuzzle import tatham

DESCRIPTION = r"[a-z0-9_]+(,[a-z0-9_]+)*"
MAX_SIDE = 31
# Symmetry and difficulty only steer the game's generator.
GENERATOR_OPTIONS = re.compile(r"md?[0-9]*|r[0-9]*|d[tbiaeu]|a")
LETTERS = "_abcdefghijklmnopqrstuvwxyz"  # how many open edges come before a border; z has no border


def read(game: tatham.GameId) -> Sudoku:
    options = set(GENERATOR_OPTIONS.sub("", game.options))
    if "k" in options:
        raise sp.BoardError("Killer Sudoku is not supported")
    if options - set("xj"):
        raise sp.BoardError(f"the Solo variant {game.options!r:.20} is not supported")
    is_jigsaw = "j" in options or game.height == 1
    givens, comma, blocks = game.description.partition(",")
    # A jigsaw's size is given whole, or as that of a box.
    side = game.width * game.height
    if "j" in options and game.width == game.height and _cells_in(givens) != side * side:
        side = game.width
    if side > latin.MAX_SIDE:
        raise sp.BoardError(f"a sudoku may be {latin.MAX_SIDE} wide at most, not {side}")
    if is_jigsaw != bool(comma):
        raise sp.BoardError("a comma and borders follow the givens of a jigsaw, and of no other")
    cells = np.reshape(tatham.read_runs(givens, side * side, "[1-9][0-9]?"), (side, side))
    if is_jigsaw:
        return Sudoku(cells, diagonals="x" in options, regions=_read_blocks(blocks, side))
    return Sudoku(cells, (game.width, game.height), diagonals="x" in options)


def _cells_in(givens: str) -> int:
    return len(re.findall("[0-9]+", givens)) + sum(max(0, LETTERS.find(mark)) for mark in givens)


def _read_blocks(blocks: str, side: int) -> NDArray[np.str_]:
    if stray := blocks.strip(LETTERS):
        raise sp.BoardError(f"the game ID holds a stray {stray[0]!r}")
    count = 2 * side * (side - 1) + 1  # a border closes the list
    runs = ("0" * LETTERS.index(mark) + "1" * (mark != "z") for mark in blocks[: count + 1])
    edges = np.array(list("".join(runs))) == "1"
    tatham.check_count(len(edges), count, "borders")
    across, down = edges[:-1].reshape(2, side, side - 1)
    return borders.regions_within(across, down.T)


def write(board: Sudoku) -> tatham.GameId:
    side, box = len(board.givens), board.box_shape
    unfit = {
        f"more than {MAX_SIDE} digits": side > MAX_SIDE,
        "boxes that are rows or columns": (box and min(box) == 1) or side == 1,
        "diagonals on fewer than 4 digits": board.diagonals and side < 4,
    }
    sp.cannot_hold("a game ID", unfit)
    givens = tatham.write_runs((symbol for _, symbol in board.symbols()), between="_")
    diagonals = "x" * board.diagonals
    if box:
        return tatham.GameId(*box, givens, diagonals)
    return tatham.GameId(side, side, f"{givens},{_write_blocks(board.regions)}", f"j{diagonals}")


def _write_blocks(regions: NDArray[Any]) -> str:
    across, down = borders.borders_of(regions)
    places = np.flatnonzero(np.concatenate([across.ravel(), down.T.ravel(), [True]]))
    runs = (np.diff(places, prepend=-1) - 1).tolist()
    return "".join("z" * (run // 26) + LETTERS[run % 26] for run in runs)
