"""Game IDs of Simon Tatham's Portable Puzzle Collection: `PARAMETERS:DESCRIPTION`.

A puzzle adds a `Game` to its `formats`, or turns a `GameId` into a board and back, and lists
`game_format(...)` there.
An ID may be bare, or follow the `#` of a link to the game's web page, which is never fetched.

>>> read_runs("b3_12a", 5, r"[0-9]+")
['.', '.', '3', '12', '.']
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from satpuzzle.boards import AnyBoard, Key, Numbers
from satpuzzle.boards.fields import BLANK
from satpuzzle.boards.link_body import UNKNOWN
from satpuzzle.core import BoardError
from satpuzzle.formats.format import Format, Formats, cannot_hold, line_format

MAX_SIDE = 1000

_ID = re.compile(
    r"""^[ \t"]* (?: \S*/(?P<game>\w+)\.html\# )?
    (?P<width>[0-9]{1,9}) (?: x(?P<height>[0-9]{1,9}) )? (?P<options>[a-zL][a-zL0-9.]*)?
    (?P<mark>:|\#|%3[aA]|%23) (?P<description>[^\s"]*)""",
    re.MULTILINE | re.VERBOSE,
)
SIDE_ALONE = re.compile(r'^[ \t"]*[0-9]{1,9}(?::|%3[aA])\S', re.MULTILINE)  # as in Keen's 6:...


class GameId(NamedTuple):
    """`WIDTHxHEIGHT`, any options, a colon and the description. A size alone is a square."""

    width: int
    height: int
    description: str
    options: str = ""


def game_format(
    game: str,
    description: str | None,
    read: Callable[[GameId], AnyBoard],
    write: Callable[[Any], GameId] | None = None,
    *,
    square: bool = False,
) -> Format:
    """The format "tatham" for a game, named as in its web page: "solo", "pattern".

    A bare ID does not name its game, so `description` is a regular expression that the game's
    descriptions match in full. Where several games match, the one that can read the ID gets it.
    With None, a bare ID is read only when the kind is given.
    `read` must refuse the `options` that it does not know. A `square` game has one side in its ID.
    """

    def recognises(head: str) -> object:
        found = _find(head)
        if found and found["game"]:
            return found["game"] == game
        return (
            found
            and description
            and found["height" if found["height"] else "options"]
            and (re.fullmatch(description, _description(found)) or found["mark"] == "#")
        )

    def read_line(line: str) -> AnyBoard:
        found = _ID.match(line)
        if not found or found["game"] not in (None, game):
            raise BoardError(f"{line!r:.40} is not a game ID of {game}")
        if found["mark"] in ("#", "%23"):
            raise BoardError("this is a random seed, not a board: use the game ID, with a colon")
        width, height = int(found["width"]), int(found["height"] or found["width"])
        if square and width != height:
            raise BoardError(f"a board of {game} is square, not {width}x{height}")
        return read(_sized(GameId(width, height, _description(found), found["options"] or "")))

    write_line = None if write is None else lambda board: _text(_sized(write(board)), square)
    format = line_format("tatham", recognises, read_line, write_line)._replace(names=[game])
    return format if description else format._replace(suits=SIDE_ALONE.search)


class Game(Formats):
    """A game that a genre adds to its `formats`. A bare ID is read only when the kind is given.

    `read` takes the genre's class and an ID; `write` gives a board's description.
    `options` matches those that change no rule, and `written` is the ones to write. `refused` names
    what others would change. `sets` is a yes/no key that is on in all the game's boards.
    The game takes sides from `least` to `most`, so no others are written.
    """

    def __init__(
        self,
        name: str,
        read: Callable[[Any, GameId], AnyBoard],
        write: Callable[[Any], str],
        *,
        options: str = "(d[a-z])?",
        written: str = "",
        refused: Mapping[str, str] | None = None,
        sets: str = "",
        square: bool = False,
        least: int = 1,
        most: int = MAX_SIDE,
    ) -> None:
        def reading(cls: type[AnyBoard], game: GameId) -> AnyBoard:
            if not re.fullmatch(options, game.options):
                why = (f" ({w})" for o, w in (refused or {}).items() if re.search(o, game.options))
                variant = f"{game.options!r:.20}{next(why, '')}"
                raise BoardError(f"the {name.title()} variant {variant} is not supported")
            return read(cls, game)

        def writing(board: AnyBoard) -> GameId:
            (rows, columns), values = board.shape, vars(board)
            unfit = {
                f"a side under {least}": min(rows, columns) < least,
                f"a side over {most}": max(rows, columns) > most,
                "an oblong": square and rows != columns,
            }
            for key, field in board.fields.items():
                if isinstance(field, Key):
                    line = f"{key.replace('_', '-')}: {field.codec.write(values[key])}"
                    unfit[line] = values[key] != (key == sets or field.default)
                elif isinstance(field, Numbers):
                    unfit[f"a ? among the {key}"] = (values[key] == UNKNOWN).any()
            cannot_hold("a game ID", unfit)
            return GameId(columns, rows, write(board), written)

        super().__init__(
            lambda cls: [game_format(name, None, partial(reading, cls), writing, square=square)]
        )


def id_in(head: str) -> bool:
    """Whether some line starts with what looks like a game ID, of any game."""
    found = _find(head)
    return found is not None and bool(found["game"] or found["height"] or found["options"])


def game_in(head: str) -> str | None:
    """The game to whose page the first ID is a link, if it is one."""
    found = _find(head) if ".html#" in head else None
    return found and found["game"]


def _find(head: str) -> re.Match[str] | None:
    return _ID.search(head) if ":" in head or "#" in head else None


def _description(found: re.Match[str]) -> str:
    return re.sub("%(2[1CDEF]|5F)", _unescaped, found["description"], flags=re.IGNORECASE)


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16))


def _sized(game: GameId) -> GameId:
    if not (0 < game.width <= MAX_SIDE and 0 < game.height <= MAX_SIDE):
        raise BoardError(f"a game ID's sides run from 1 to {MAX_SIDE}: {game.width}x{game.height}")
    return game


def _text(game: GameId, square: bool) -> str:
    # A jigsaw has one number for its size.
    size = game.width if square or "j" in game.options else f"{game.width}x{game.height}"
    return f"{size}{game.options}:{game.description}"


def read_runs(description: str, count: int, clue: str) -> list[str]:
    """`count` cells, where a to z are 1 to 26 blanks, `_` is nothing, and `clue` matches a clue."""
    cells: list[str] = []
    for token in re.finditer(f"([a-z])|({clue})|([^_])", description):
        letter, given, stray = token.groups()
        if stray:
            raise stray_at(token)
        cells += [given] if given else BLANK * (ord(letter) - ord("a") + 1)
        if len(cells) > count:
            break
    check_count(len(cells), count)
    return cells


def write_runs(cells: Iterable[str], between: str = "") -> str:
    """The description that `read_runs` reads, with `between` between neighbouring clues."""
    parts = []
    for blank, run in groupby(cells, BLANK.__eq__):
        if blank:
            full, rest = divmod(len(list(run)) - 1, 26)
            parts.append("z" * full + chr(ord("a") + rest))
        else:
            parts.append(between.join(run))
    return "".join(parts)


def stray_at(token: re.Match[str]) -> BoardError:
    return BoardError(f"the game ID holds a stray {token[0][0]!r}, at place {token.start() + 1}")


def check_symbols(description: str, allowed: str, start: int = 0) -> None:
    """Refuse a character, from `start` on, that is not in a regular expression's class."""
    if stray := re.compile(f"[^{allowed}]").search(description, start):
        raise stray_at(stray)


def tokens(description: str, token: str, start: int = 0) -> list[re.Match[str]]:
    """The matches that a description is made of, from `start` on."""
    found = list(re.compile(f"{token}|(?P<stray>.+)").finditer(description, start))
    for each in found:
        if each["stray"]:
            raise stray_at(each)
    return found


def check_count(found: int, count: int, things: str = "cells") -> None:
    """Refuse a description that does not fit its size."""
    if found != count:
        fault = f"many {things}: over" if found > count else f"few {things}: {found} of"
        raise BoardError(f"the game ID has too {fault} {count}")
