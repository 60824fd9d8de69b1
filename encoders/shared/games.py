"""Simon Tatham's games whose IDs spell out one grid, each as a part of its genre's `formats`."""

import re
from collections.abc import Callable, Iterable
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits
from typing import Any

import numpy as np

import satpuzzle as sp
from satpuzzle import geometry, tatham
from satpuzzle.formats.tatham import Game, GameId

NUMBER = "[1-9][0-9]{0,8}"
BASE_62 = digits + ascii_lowercase + ascii_uppercase
SKIP = 25  # the blanks that z stands for, where any other letter ends in a clue


def _grid(game: GameId, clue: str, more: int = 0) -> Any:
    """The cells of a description that has letters for its runs of blanks."""
    rows, columns = game.height + more, game.width + more
    cells = tatham.read_runs(game.description, rows * columns, clue)
    return [cells[start : start + columns] for start in range(0, len(cells), columns)]


def _runs(board: Any) -> str:
    return tatham.write_runs(symbol for _, symbol in board.symbols())


def _numbers(most: Callable[[int, int], int], between: str = "") -> Callable[[Any], str]:
    """A writer for a grid of numbers, of which the game allows so large a one on a board."""

    def write(board: Any) -> str:
        limit = most(*board.shape)
        sp.cannot_hold("a game ID", {f"a number over {limit}": board.numbers.max() > limit})
        return tatham.write_runs((symbol for _, symbol in board.symbols()), between)

    return write


def _read_singles(cls: Any, game: GameId) -> Any:
    tatham.check_symbols(game.description, "1-9a-zA-Z")
    tatham.check_count(len(game.description), game.width * game.height)
    return cls(np.reshape([*map(BASE_62.index, game.description)], (game.height, game.width)))


def _write_singles(board: Any) -> str:
    limit = max(board.shape)
    unfit = {"blanks": board.numbers.blank.any(), "large numbers": board.numbers.max() > limit}
    sp.cannot_hold("a game ID", unfit)
    return "".join(BASE_62[number] for number in board.numbers.flat)


def _write_filling(board: Any) -> str:
    sp.cannot_hold("a game ID", {"given borders": board.edges.any()})
    return _numbers(lambda *sides: min(max(3, *sides), 9))(board)


def _write_bridges(board: Any) -> str:
    is_island = ~board.islands.blank
    unfit = {
        "islands side by side": np.logical_and(*geometry.pairs(is_island)).any(),
        "fewer than two islands": is_island.sum() < 2,
    }
    sp.cannot_hold("a game ID", unfit)
    return _runs(board)


def _places(letters: str, alphabet: str, count: int) -> list[int]:
    """Where each letter but z leads: past as many blanks as its place in the alphabet."""
    places, at = [], 0
    for letter in letters:
        at += SKIP if letter == "z" else alphabet.index(letter) + 1
        places += [at - 1] * (letter != "z")
        if at > count:
            tatham.check_count(at, count)
    return places


def _steps(places: Iterable[int], alphabet: str) -> list[str]:
    """For each place, the letters that lead on to it."""
    runs = np.diff([-1, *places]) - 1
    return ["z" * (run // SKIP) + alphabet[run % SKIP] for run in runs]


def _read_galaxies(cls: Any, game: GameId) -> Any:
    tatham.check_symbols(game.description, "a-zA-Y")
    dots = np.zeros((2 * game.height - 1, 2 * game.width - 1), int)
    colours = [1 + letter.isupper() for letter in game.description if letter != "z"]
    dots.flat[_places(game.description.lower(), ascii_letters, dots.size)] = colours
    return cls(dots)


def _write_galaxies(board: Any) -> str:
    places = np.flatnonzero(board.dots)
    near = geometry.neighbours(board.dots > 0, [(0, 0), *geometry.AROUND])[::2, ::2]
    unfit = {"missing cells": (board.dots > 2).any(), "two dots on a cell": near.sum(-1).max() > 1}
    sp.cannot_hold("a game ID", unfit)
    steps = zip(_steps(places, ascii_letters), board.dots.flat[places], strict=True)
    return "".join(step[:-1] + (step[-1].upper() if dot == 2 else step[-1]) for step, dot in steps)


def _read_tents(cls: Any, game: GameId) -> Any:
    letters, *counts = game.description.split(",")
    if re.search("[-!]", letters):
        raise sp.BoardError("the Tents variant with cells filled in beforehand is not supported")
    tatham.check_symbols(letters, "_a-z")
    tatham.check_symbols(game.description, "0-9,", len(letters))
    trees = np.zeros(game.width * game.height + 1, int)  # a tree past the end closes the list
    places = _places(letters, "_" + ascii_letters, trees.size)
    tatham.check_count(max(places, default=0), trees.size - 1)
    tatham.check_count(len([*filter(None, counts)]), game.width + game.height, "counts")
    trees[places] = 1
    return cls(trees[:-1].reshape(game.height, -1), counts[: game.width], counts[game.width :])


def _write_tents(board: Any) -> str:
    counts = [*board.top.tolist(), *board.left.tolist()]
    sp.cannot_hold("a game ID", {"a line without a count": min(counts) < 0})
    steps = _steps([*np.flatnonzero(board.trees), board.trees.size], "_" + ascii_letters)
    return ",".join(["".join(steps), *map(str, counts)])


LOOPY = Game(
    "loopy",
    lambda cls, game: cls(_grid(game, "[0-4]")),
    _runs,
    options="(t0)?(d[a-z])?",
    written="t0",
    refused={"t[1-9][0-9]*": "tilings other than squares"},
    least=3,
)
PEARL = Game(
    "pearl",
    lambda cls, game: cls(_grid(game, "[BW]")),
    lambda board: tatham.write_runs(".WB"[code] for code in board.pearls.flat),
    options="(d[a-z])?n?",
    least=5,
)
SINGLES = Game("singles", _read_singles, _write_singles, least=2, most=61)
RANGE = Game(
    "range",
    lambda cls, game: cls(_grid(game, NUMBER)),
    _numbers(lambda rows, columns: rows + columns - 1, "_"),
    most=64,
)
FILLING = Game(
    "filling",
    lambda cls, game: cls(_grid(game, "[0-9]"), single_digits=True),
    _write_filling,
    sets="single_digits",
)
RECTANGLES = Game(
    "rect",
    lambda cls, game: cls(_grid(game, NUMBER)),
    _numbers(lambda rows, columns: rows * columns, "_"),
    options="(e[0-9.]+)?a?",
    least=2,
)
GALAXIES = Game("galaxies", _read_galaxies, _write_galaxies, least=3)
BRIDGES = Game(
    "bridges",
    lambda cls, game: cls(_grid(game, "[1-9]")),
    _write_bridges,
    options="(i[0-9]+)?(e[0-9]+)?(m2)?(d[0-9]+)?",
    written="m2",
    refused={"m[13-9]": "a limit other than two bridges to a pair", "L": "no loops"},
    least=3,
)
TENTS = Game("tents", _read_tents, _write_tents, least=4)
SLANT = Game("slant", lambda cls, game: cls(_grid(game, "[0-4]", more=1)), _runs, least=2)
