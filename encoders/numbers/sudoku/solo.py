"""Game IDs of Solo. Its two sizes are the rows and columns of a box."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

import satpuzzle as sp
from encoders.numbers import _latin as latin
from encoders.numbers.sudoku.board import Sudoku
from encoders.numbers.sudoku.rules import Killer
from encoders.shared import borders
from satpuzzle import tatham

DESCRIPTION = r"[a-z0-9_]+(,[a-z0-9_]+)*"
MAX_SIDE = 31
# Symmetry and difficulty only steer the game's generator.
GENERATOR_OPTIONS = re.compile(r"md?[0-9]*|r[0-9]*|d[tbiaeu]|a")
LETTERS = "_abcdefghijklmnopqrstuvwxyz"  # how many open edges come before a border; z has no border


def read(game: tatham.GameId) -> Sudoku:
    options = set(GENERATOR_OPTIONS.sub("", game.options))
    if options - set("xjk"):
        raise sp.BoardError(f"the Solo variant {game.options!r:.20} is not supported")
    is_jigsaw = "j" in options or game.height == 1
    givens, *parts = game.description.split(",")
    # A jigsaw's size is given whole, or as that of a box.
    side = game.width * game.height
    if "j" in options and game.width == game.height and _cells_in(givens) != side * side:
        side = game.width
    if side > latin.MAX_SIDE:
        raise sp.BoardError(f"a sudoku may be {latin.MAX_SIDE} wide at most, not {side}")
    if len(parts) != is_jigsaw + 2 * ("k" in options):
        follow = "a jigsaw's borders, and a Killer's borders and sums"
        raise sp.BoardError(f"after a comma each, only {follow} follow the givens")
    cells = np.reshape(tatham.read_runs(givens, side * side, "[1-9][0-9]?"), (side, side))
    cages = _read_cages(parts[-2], parts[-1], side) if "k" in options else None
    if is_jigsaw:
        return Sudoku(cells, None, "x" in options, _read_blocks(parts[0], side), cages)
    return Sudoku(cells, (game.width, game.height), "x" in options, None, cages)


def _read_cages(blocks: str, sums: str, side: int) -> list[Killer]:
    labels, cages = _read_blocks(blocks, side), []
    totals = np.reshape(tatham.read_runs(sums, side * side, "[1-9][0-9]{0,2}"), (side, side))
    for label in np.unique(labels):
        cells = sp.cells_of(labels == label)
        if len(own := [int(totals[cell]) for cell in cells if totals[cell] != "."]) != 1:
            raise sp.BoardError(f"the cage at {sp.cell_name(cells[0])} has {len(own)} sums, not 1")
        cages.append(Killer(cells, *own))
    return cages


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
    options = "x" * board.diagonals + "k" * bool(board.rules)
    cages = _write_cages(board) if board.rules else ""
    if box:
        return tatham.GameId(*box, givens + cages, options)
    return tatham.GameId(
        side, side, f"{givens},{_write_blocks(board.regions)}{cages}", f"j{options}"
    )


def _write_cages(board: Sudoku) -> str:
    labels, totals = np.full(board.shape, -1), np.full(board.shape, ".", object)
    for number, rule in enumerate(board.rules):
        is_unfit = type(rule) is not Killer or rule.numbers in [(), (0,)] or rule.number > 999
        sp.cannot_hold("a game ID", {f"the rule {rule!s:.40}": is_unfit})
        labels[tuple(np.transpose(rule.cells))], totals[rule.cells[0]] = number, str(rule.number)
    cells = [rule.cells for rule in board.rules]
    is_tiled = labels.min() >= 0 and sum(map(len, cells)) == labels.size
    if not is_tiled or any(len(sp.checking.pieces(each)) > 1 for each in cells):
        raise sp.PuzzleError(
            "a game ID cannot hold cages unless they tile the grid, in one piece each"
        )
    sp.cannot_hold("a game ID", {"a Killer of more than 9 digits": len(labels) > 9})
    return f",{_write_blocks(labels)},{tatham.write_runs(totals.flat, between='_')}"


def _write_blocks(regions: NDArray[Any]) -> str:
    across, down = borders.borders_of(regions)
    places = np.flatnonzero(np.concatenate([across.ravel(), down.T.ravel(), [True]]))
    runs = (np.diff(places, prepend=-1) - 1).tolist()
    return "".join("z" * (run // 26) + LETTERS[run % 26] for run in runs)
