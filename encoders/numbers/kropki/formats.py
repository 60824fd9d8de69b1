"""Kropki as puzz.link links: dots alone, all shown, and either dot between 1 and 2."""

import numpy as np

import satpuzzle as sp
from encoders.numbers.kropki.board import Kropki
from encoders.numbers.kropki.dots import WITHHELD
from satpuzzle import puzzlink, pzprv3


def _read_link(link: puzzlink.Link) -> Kropki:
    rows, columns = link.rows, link.columns
    first = rows * (columns - 1)
    # The site numbers no dot, white and black as the board does.
    dots = np.array(puzzlink.read_packed(link.body, first + (rows - 1) * columns, 3, 3), int)
    across, down = dots[:first].reshape(rows, columns - 1), dots[first:].reshape(rows - 1, columns)
    return Kropki(np.zeros((rows, columns), int), across, down)


def _write_link(board: Kropki) -> puzzlink.Link:
    dots = np.append(board.across, board.down).tolist()
    unfit = {
        "givens": board.givens.any(),
        "boxes": board.box,
        "withheld dots": WITHHELD in dots or not board.all_dots,
        "one-two: black": board.one_two == "black",
    }
    sp.cannot_hold("a link", unfit)
    return puzzlink.Link("kropki", *board.shape, puzzlink.write_packed(dots, 3, 3))


def _read_file(file: pzprv3.SavedFile) -> Kropki:
    return Kropki(np.zeros(file.shape, int), *file.edges({"0": 0, "1": 1, "2": 2}.get).values())


formats = (
    puzzlink.link_format(["kropki"], _read_link, _write_link),
    pzprv3.file_format(["kropki"], _read_file),
)
