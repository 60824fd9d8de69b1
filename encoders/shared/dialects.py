"""Where a genre's pzprv3 files differ from the usual: its fields in order, and then its answer."""

from functools import partial
from typing import Any

import numpy as np

import satpuzzle as sp
from satpuzzle import geometry
from satpuzzle.formats import saved_marks
from satpuzzle.formats.pzprv3 import Dialect, SavedFile, spelled
from satpuzzle.formats.saved_marks import UNFILLED

Layers = dict[str, sp.Grid]


def _marks(words: dict[str, int]) -> Any:
    return partial(saved_marks.read_marks, words=words)


def _drop_crossed_ships(file: SavedFile) -> None:
    """The last line says which ships the player has crossed off."""
    above, last = [[], [], *(words for _, words in file.lines)][-2:]
    if len(above) == file.shape[1] and set(last) <= {"0", "1"}:
        file.lines.pop()


def _read_ships(board: Any, file: SavedFile) -> Layers:
    """The pieces that the board shows need no mark."""
    is_shown = ~np.isin(board.pieces, [board.fields["pieces"].code(symbol) for symbol in ".~"])
    return {"grid": saved_marks.read_cells(file, saved_marks.SHADING) | is_shown}


def _part_dots(file: SavedFile) -> None:
    """The grid of dots has no spaces in it."""
    for at in range(min(2 * file.shape[0] - 1, len(file.lines))):
        number, words = file.lines[at]
        file.lines[at] = number, list("".join(words))


def _take_given_borders(file: SavedFile) -> None:
    """They are an X among the player's own, after the clues and the digits."""
    lines = list(file.lines)
    rest = SavedFile(file.name, file.version, lines[2 * file.shape[0] :], file.at)
    rest.shape = file.shape
    file.borders = saved_marks.read_edges(rest, lambda word: int(word.endswith("X")))


def _read_sizes(board: Any, file: SavedFile) -> Layers:
    """A player may write sizes, draw borders, or both.

    No border need be drawn between two sizes, or round a block that has reached its size.
    """
    sizes = saved_marks.read_digits(file)
    edges = saved_marks.read_edges(file, lambda word: 1 if "X" in word else saved_marks.cut(word))

    def areas(is_joined: Any = True) -> sp.Grid:
        drawn = np.concatenate([*edges.values()], axis=None)
        return geometry.areas(board.shape, is_joined & (drawn == 0))

    blocks = areas(np.equal(*geometry.pairs(sizes)))
    is_whole = np.bincount(blocks.ravel())[blocks] == sizes
    for name, (one, other) in geometry.edges(sizes).items():
        is_fixed = (one * other > 0) | np.logical_or(*geometry.edges(is_whole)[name])
        edges[name] |= (one != other) & is_fixed
    meant = np.bincount((regions := areas()).ravel())
    meant[regions[sizes > 0]] = sizes[sizes > 0]
    return {"grid": np.where(sizes, sizes, meant[regions]), **edges}


def _sashigane_clue(word: str) -> str:
    arrow = {"1": "^", "2": "v", "3": "<", "4": ">", "5": "o"}.get(word)
    return arrow or word.removeprefix("o") or "o"


BATTLESHIPS = Dialect(prepare=_drop_crossed_ships, marks=_read_ships)
COUNTRY_ROAD = Dialect(borders_from=2, flags={"country_empty": "e"})
FILLOMINO = Dialect(prepare=_take_given_borders, marks=_read_sizes)
GALAXIES = Dialect(prepare=_part_dots, spelling=spelled({"X": "#", "x": "#"}))
MERGED = Dialect(merged="[#+]")
RIPPLE = Dialect(borders_from=0)
SASHIGANE = Dialect(spelling=_sashigane_clue)
SHAKASHAKA = Dialect(
    spelling=spelled({"5": "#"}),
    marks=_marks({".": 0, "+": 0, "-": 0, "5": 1, "4": 2, "2": 3, "3": 4}),
)
SIMPLE_LOOP = Dialect(spelling=spelled({"*": "#"}))
SKYSCRAPERS = Dialect(merged="[^qQ].*", spelling=lambda word: word.lstrip("qQ"))
SLANT = Dialect(marks=_marks({".": UNFILLED, "1": 0, "2": 1}))
TENTS = Dialect(merged="[-Aa]", marks=_marks({".": 0, "-": 0, "a": 1}))
YIN_YANG = Dialect(marks=lambda board, file: {"grid": saved_marks.read_digits(file) - 1})
