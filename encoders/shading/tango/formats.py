"""Tango without marks as game IDs of Unruly."""

import re
from string import ascii_letters

import numpy as np

import satpuzzle as sp
from encoders.shading.tango.board import BLANK, Tango
from satpuzzle import tatham

OPTIONS = re.compile(r"(u?)(d[ten])?")
SKIP = 25  # blanks that z stands for; any other letter is up to 24 blanks, then a given
MIN_SIDE = 6


def _read_game(game: tatham.GameId) -> Tango:
    options = OPTIONS.fullmatch(game.options)
    if not options:
        raise sp.BoardError(f"the Unruly variant {game.options!r:.20} is not supported")
    if stray := game.description.strip(ascii_letters):
        raise sp.BoardError(f"the game ID holds a stray {stray[0]!r}")
    count = game.width * game.height + 1  # a given past the end closes the list
    cells: list[int] = []
    for letter in game.description[: count + 1]:
        blanks = ascii_letters.index(letter.lower())
        cells += [BLANK] * blanks + [int(letter.isupper())] * (blanks < SKIP)
    tatham.check_count(len(cells), count)
    return Tango(np.reshape(cells[:-1], (game.height, game.width)), distinct_lines=bool(options[1]))


def _write_game(board: Tango) -> tatham.GameId:
    unfit = {
        "= and x marks": board.across.any() or board.down.any(),
        f"a side shorter than {MIN_SIDE}": min(board.shape) < MIN_SIDE,
    }
    sp.cannot_hold("a game ID", unfit)
    letters = []
    symbols = "".join(symbol for _, symbol in board.symbols()) + "0"
    for blanks, given in re.findall(r"(\.*)([01])", symbols):
        run = "z" * (len(blanks) // SKIP) + ascii_letters[len(blanks) % SKIP]
        letters.append(run.upper() if given == "1" else run)
    rows, columns = board.shape
    return tatham.GameId(columns, rows, "".join(letters), "u" * board.distinct_lines)


formats = (tatham.game_format("unruly", "[a-zA-Z]+", _read_game, _write_game),)
