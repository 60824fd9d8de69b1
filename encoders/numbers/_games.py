"""Simon Tatham's Latin squares, each as a part of its genre's `formats`."""

import re
from itertools import groupby
from typing import Any

import numpy as np

import satpuzzle as sp
from satpuzzle import geometry, tatham
from satpuzzle.formats.tatham import Game, GameId

SIDES = "top", "bottom", "left", "right"
OPERATIONS = {"a": "+", "s": "-", "m": "x", "d": "/"}
RUNS = "_abcdefghijklmnopqrstuvwxyz"  # by the number of open edges before a wall
LONGEST_RUN = 25
STEPS = dict(zip("URDL", geometry.SIDES, strict=True))


def _read_towers(cls: Any, game: GameId) -> Any:
    side, (outside, comma, inside) = game.width, game.description.partition(",")
    tatham.check_symbols(outside, "0-9/")
    tatham.check_count(outside.count("/") + 1, 4 * side, "clues")
    clues = np.reshape([clue or "." for clue in outside.split("/")], (4, side)).tolist()
    cells = tatham.read_runs(inside, side * side, "[1-9][0-9]?") if comma else ["."] * side * side
    return cls(np.reshape(cells, (side, side)), **dict(zip(SIDES, clues, strict=True)))


def _write_towers(board: Any) -> str:
    clues = [clue for side in SIDES for clue in getattr(board, side).tolist()]
    sp.cannot_hold("a game ID", {"large numbers": max(*clues, board.givens.max()) > len(board.top)})
    outside = "/".join(str(clue) * (clue > 0) for clue in clues)
    inside = tatham.write_runs((symbol for _, symbol in board.symbols()), "_")
    return f"{outside},{inside}" if board.givens.shown.any() else outside


def _walls(letters: str, count: int, long_run: str) -> list[bool]:
    """By edge, whether it is a wall. The letter for a long run has no wall after it."""
    walls: list[bool] = []
    for letter, times in re.findall("([_a-z])([0-9]{0,4})", letters):
        run = [False] * LONGEST_RUN if letter == long_run else [False] * RUNS.index(letter) + [True]
        walls += run * int(times or 1)
        if len(walls) > count:
            break
    return walls


def _read_keen(cls: Any, game: GameId) -> Any:
    side, (letters, _, clues) = game.width, game.description.partition(",")
    tatham.check_symbols(letters, "_a-z0-9")
    count = 2 * side * (side - 1) + 1  # a wall closes the list
    walls = _walls(letters, count, "y")
    if len(walls) != count:  # the game reads a long run as y, but writes it as z
        walls = _walls(letters, count, "z")
    tatham.check_count(len(walls), count, "edges")
    across, down = np.array(walls[:-1], bool).reshape(2, side, side - 1)
    cages = geometry.areas((side, side), ~np.concatenate([across, down.T], axis=None))
    tokens = tatham.tokens(game.description, "([asmd])([0-9]{1,11})", len(letters) + 1)
    tatham.check_count(len(tokens) if clues else 0, cages.max() + 1, "targets")
    targets = np.full((side, side), ".", object)
    targets.flat[np.unique(cages, return_index=True)[1]] = [t[2] + OPERATIONS[t[1]] for t in tokens]
    return cls(cages, targets)


def _write_keen(board: Any) -> str:
    cages, symbols = board.cages, [symbol for _, symbol in board.symbols("targets")]
    targets = [symbols[first] for first in cages.firsts]
    is_split = geometry.areas(board.shape, ~cages.walls).max() >= cages.count
    unfit = {"a cage without a target": "." in targets, "a cage in several pieces": is_split}
    sp.cannot_hold("a game ID", unfit)
    across, down = (one != other for one, other in geometry.edges(cages).values())
    runs = np.diff(np.flatnonzero([*across.flat, *down.T.flat, True]), prepend=-1) - 1
    letters = "".join("y" * (run // LONGEST_RUN) + RUNS[run % LONGEST_RUN] for run in runs)
    repeats = ((letter, len([*same])) for letter, same in groupby(letters))
    walls = "".join(f"{letter}{n}" if n > 2 else letter * n for letter, n in repeats)
    letter_of = {sign: letter for letter, sign in OPERATIONS.items()}
    return walls + "," + "".join(letter_of[target[-1]] + target[:-1] for target in targets)


def _read_unequal(cls: Any, game: GameId) -> Any:
    side, at = game.width, 0
    givens, signs = np.zeros((side, side), int), np.full((2 * side + 1,) * 2, ".")
    for token in tatham.tokens(game.description, "([a-z]*)([0-9]{1,9})([URDL]*)(?:,|$)"):
        at += sum(map(RUNS.index, token[1])) + 1
        if at > givens.size:
            break
        row, column = cell = divmod(at - 1, side)
        givens[cell] = int(token[2])
        for way in set(token[3]):
            down, right = STEPS[way]
            edge = 2 * row + 1 + down, 2 * column + 1 + right  # on a grid twice as fine
            if signs[edge] != "." or not 0 < min(edge) <= max(edge) < 2 * side:
                fault = "points off the grid, or at its opposite"
                raise sp.BoardError(f"the sign {way} of {sp.cell_name(cell)} {fault}")
            signs[edge] = "<" if way in "UL" else ">"
    tatham.check_count(at, givens.size)
    return cls(givens, signs[1::2, 2:-1:2], signs[2:-1:2, 1::2])


def _write_unequal(board: Any) -> str:
    larger = dict.fromkeys(np.ndindex(board.shape), "")
    for sign, one, other in board.marked_edges():
        if sign != ".":
            forth, back = "RL" if one[0] == other[0] else "DU"
            larger[one if sign in ">v" else other] += forth if sign in ">v" else back
    ways = ("".join(way for way in STEPS if way in letters) for letters in larger.values())
    return "".join(f"{digit}{way}," for digit, way in zip(board.givens.flat, ways, strict=True))


TOWERS = Game("towers", _read_towers, _write_towers, square=True, least=3, most=9)
KEEN = Game("keen", _read_keen, _write_keen, options="(d[a-z])?m?", square=True, least=3, most=9)
UNEQUAL = Game(
    "unequal",
    _read_unequal,
    _write_unequal,
    refused={"^a": "Adjacent mode"},
    square=True,
    least=3,
    most=32,
)
