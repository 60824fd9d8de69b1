"""The answer in a pzprv3 file, read from the tables that follow the clues."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from satpuzzle.boards.saved_body import Reader, SavedFile, number_in
from satpuzzle.core import Grid
from satpuzzle.formats.format import Layers
from satpuzzle.model import Model
from satpuzzle.model.sites import BORDERS, EdgeSites

UNFILLED = -1  # for a cell that must take one of two marks, and has neither

# Besides the answer, a player leaves dots, crosses and pencilled digits.
SHADING = {"#": 1, ".": 0, "+": 0, "-": 0}
NO_DIGIT = r"[-.+=%c]?(\[[0-9,]*\])?"


def line(word: str) -> int | None:
    return 0 if word == "-1" else number_in(word)


def cut(word: str) -> int | None:
    return 1 if word == "2" else line(word)


def read_marks(board: Any, file: SavedFile, words: Mapping[str, int] | None = None) -> Layers:
    """An answer by its layers: the cells, and then the edges. What is left out is unmarked.

    Cells hold shading or digits, unless `words` gives the values of other marks.
    """
    board.encode(model := Model(board))
    layers = Layers()
    if grid := model.layers.get("grid"):
        is_digits = grid.is_choice and words is None
        cells = read_digits(file) if is_digits else read_cells(file, words or SHADING)
        layers["grid"] = np.pad(cells, (board.shape[0] - file.shape[0], 0))
    if "across" in model.layers:
        across, down = (model.layers[name].site for name in EdgeSites._fields)
        assert across and down
        sites = EdgeSites(across, down)
        layers |= read_edges(file, cut if sites == BORDERS else line, sites)
    return layers


def read_cells(file: SavedFile, words: Mapping[str, int]) -> Grid:
    if not file.lines:
        return np.full(file.shape, words["."])
    return file.grid(file.shape, lambda word: words.get(word.lower()))


def read_digits(file: SavedFile) -> Grid:
    """The player's digits and, where there is none, the given one; or else 0."""
    digits = file.grid(file.shape, _digit) if file.lines else np.zeros(file.shape, np.int64)
    givens = np.array(file.values(file.clues, file.respelled(lambda word: number_in(word) or 0)))
    return np.where(digits, digits, givens) if givens.shape == file.shape else digits


def _digit(word: str) -> int | None:
    return 0 if re.fullmatch(NO_DIGIT, word) else number_in(word)


def read_edges(file: SavedFile, read: Reader, sites: EdgeSites = BORDERS) -> Layers:
    columns = file.shape[1]
    if file.lines and len(file.lines[0][1]) == columns > -sites.across.columns:
        file.table(file.shape)  # the colours that a player gave to cells
    if not file.lines:
        named = sites._asdict().items()
        return {name: np.zeros(site.shape_on(file.shape), np.int64) for name, site in named}
    return file.edges(read, sites)
