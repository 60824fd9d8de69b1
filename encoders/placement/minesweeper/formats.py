"""Minesweeper as puzz.link links: numbers alone, with no total."""

import satpuzzle as sp
from encoders.placement.minesweeper.board import COVERED, FLAG, SAFE, Minesweeper
from satpuzzle import puzzlink, pzprv3


def _read_link(link: puzzlink.Link) -> Minesweeper:
    return Minesweeper(puzzlink.read_grid(link))


def _write_link(board: Minesweeper) -> puzzlink.Link:
    unfit = {"a mine total": board.mines is not None, "flags": (board.cells == FLAG).any()}
    sp.cannot_hold("a link", unfit)
    unnumbered = {COVERED: puzzlink.BLANK, SAFE: puzzlink.UNKNOWN}
    numbers = [unnumbered.get(code, code) for code in board.cells.ravel().tolist()]
    return puzzlink.Link("mines", *board.shape, puzzlink.write_numbers(numbers))


formats = (
    puzzlink.link_format(["mines"], _read_link, _write_link),
    pzprv3.file_format(["mines"], lambda file: Minesweeper(file.symbols())),
)
