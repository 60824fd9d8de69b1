"""Queens as puzz.link's Star Battle: the number of stars, then the borders, five to a character."""

import re

import numpy as np

import satpuzzle as sp
from encoders.placement.queens.board import Queens
from encoders.shared import borders
from satpuzzle import puzzlink, pzprv3

MAX_SIDE = 200


def _read_link(link: puzzlink.Link) -> Queens:
    parts = re.fullmatch(r"([0-9]{1,4})/?(\w*)", link.body, re.ASCII)
    side = link.rows
    if not parts:
        raise sp.BoardError("a starbattle link ends in /STARS/BORDERS")
    if side != link.columns or side > MAX_SIDE:
        raise sp.BoardError(f"a starbattle link must be square, and {MAX_SIDE} wide at most")
    count = side * (side - 1)
    half = -(-count // 5)
    if len(parts[2]) != 2 * half:
        fault = "is cut short" if len(parts[2]) < 2 * half else "has more than borders in it"
        raise sp.BoardError(f"the link {fault}")
    across, down = (
        np.array(puzzlink.read_packed(body, count, 2, 5), bool)
        for body in (parts[2][:half], parts[2][half:])
    )
    regions = borders.regions_within(across.reshape(side, side - 1), down.reshape(side - 1, side))
    return Queens(regions, int(parts[1]))


def _write_link(board: Queens) -> puzzlink.Link:
    unfit = {
        f"a side over {MAX_SIDE}": board.shape[0] > MAX_SIDE,
        "blocked cells": board.blocked.any(),
    }
    sp.cannot_hold("a link", unfit)
    layers = (layer.ravel().astype(int).tolist() for layer in borders.borders_of(board.regions))
    body = "".join(puzzlink.write_packed(layer, 2, 5) for layer in layers)
    return puzzlink.Link("starbattle", *board.shape, f"{board.stars}/{body}")


def _read_file(file: pzprv3.SavedFile) -> Queens:
    stars = file.number("the number of stars")
    across, down = file.walls().values()
    return Queens(borders.regions_within(across == 1, down == 1), stars)


formats = (
    puzzlink.link_format(["starbattle"], _read_link, _write_link),
    pzprv3.file_format(["starbattle"], _read_file),
)
