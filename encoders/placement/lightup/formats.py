"""Light Up as puzz.link links and as game IDs."""

import re

import numpy as np

import satpuzzle as sp
from encoders.placement.lightup.board import OPEN, WALL, LightUp
from satpuzzle import puzzlink, tatham

GENERATOR_OPTIONS = re.compile(r"(b[0-9]+)?(s[0-9]+)?r?(d[0-9]+)?")
# A number takes up to two open cells after it into its own character.
LINK_TOKENS = {
    ".": [WALL],
    **{f"{n + 5 * extra:x}": [n] + [OPEN] * extra for n in range(5) for extra in range(3)},
    **{letter: [OPEN] * len(puzzlink.blanks(letter)) for letter in puzzlink.DIGITS[16:]},
}


def _read_link(link: puzzlink.Link) -> LightUp:
    if stray := link.body.strip("".join(LINK_TOKENS)):
        raise sp.BoardError(f"the link holds a stray {stray[0]!r}")
    cells = puzzlink.unpack(map(LINK_TOKENS.__getitem__, link.body), link.rows * link.columns)
    return LightUp(np.reshape(cells, (link.rows, link.columns)))


def _write_link(board: LightUp) -> puzzlink.Link:
    def token(found: re.Match[str]) -> str:
        if found[1]:
            return f"{int(found[1]) + 5 * (len(found[0]) - 1):x}"
        return "." if found[0] == "#" else puzzlink.write_blanks(len(found[0]))

    # The site counts the cells past the end as open, for a number that comes last.
    symbols = re.sub(r"([0-4])\.?$", r"\1..", "".join(symbol for _, symbol in board.symbols()))
    return puzzlink.Link("akari", *board.shape, re.sub(r"([0-4])\.{0,2}|#|\.+", token, symbols))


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
    puzzlink.link_format(["akari", "lightup", "bijutsukan"], _read_link, _write_link),
    tatham.game_format("lightup", "[a-z0-4B]+", _read_game, _write_game),
)
