"""Light Up as puzz.link links and as game IDs."""

import re

import numpy as np

import satpuzzle as sp
from encoders.placement.lightup.board import WALL, LightUp
from satpuzzle import puzzlink, pzprv3, tatham

NAMES = "akari", "lightup", "bijutsukan"
GENERATOR_OPTIONS = re.compile(r"(b[0-9]+)?(s[0-9]+)?r?(d[0-9]+)?")
IN_LINKS = np.array([0, 1, 2, 3, 4, puzzlink.UNKNOWN, puzzlink.BLANK])  # by code


def _read_link(link: puzzlink.Link) -> LightUp:
    cells = puzzlink.whole(link.body, lambda body: body.small_numbers(link.rows * link.columns))
    numbers = np.reshape(cells, (link.rows, link.columns))
    return LightUp(np.where(numbers == puzzlink.UNKNOWN, WALL, numbers))


def _write_link(board: LightUp) -> puzzlink.Link:
    body = puzzlink.write_small_numbers(IN_LINKS[board.cells].ravel().tolist())
    return puzzlink.Link("akari", *board.shape, body)


def _read_file(file: pzprv3.SavedFile) -> LightUp:
    file.unmerge("[#+]")
    return LightUp(file.symbols())


def _read_game(game: tatham.GameId) -> LightUp:
    if not GENERATOR_OPTIONS.fullmatch(game.options):
        raise sp.BoardError(f"the Light Up variant {game.options!r:.20} is not supported")
    cells = tatham.read_runs(game.description.replace("B", "#"), game.width * game.height, "[0-4#]")
    return LightUp(np.reshape(cells, (game.height, game.width)))


def _write_game(board: LightUp) -> tatham.GameId:
    rows, columns = board.shape
    sp.cannot_hold("a game ID", {"a single row or column": min(rows, columns) < 2})
    description = tatham.write_runs(symbol for _, symbol in board.symbols())
    return tatham.GameId(columns, rows, description.replace("#", "B"))


formats = (
    puzzlink.link_format(NAMES, _read_link, _write_link),
    pzprv3.file_format(NAMES, _read_file),
    tatham.game_format("lightup", "[a-z0-4B]+", _read_game, _write_game),
)
