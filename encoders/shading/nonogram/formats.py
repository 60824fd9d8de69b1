"""The formats in which nonograms are read and written."""

import re

import satpuzzle as sp
from encoders.shading.nonogram import lists, non, webpbn
from encoders.shading.nonogram.board import Nonogram
from encoders.shading.nonogram.clues import BLACK
from satpuzzle import puzzlink, pzprv3, tatham

NO_UNKNOWN = "the nonogram variant with ? in its clues is not supported"


def _lengths(board: Nonogram, format: str) -> list[list[int]]:
    """The clues of the columns, and then of the rows."""
    unfit = {"several colours": board.palette[1:], "colours but black": board.palette[0] != BLACK}
    sp.cannot_hold(format, unfit)
    return [[run.length for run in clue] for clue in board.columns + board.rows]


def _slots(rows: int, columns: int) -> list[int]:
    """A link gives each column, then each row, a slot for every run that it could have."""
    return [(rows + 1) // 2] * columns + [(columns + 1) // 2] * rows


def _read_link(link: puzzlink.Link) -> Nonogram:
    slots = _slots(link.rows, link.columns)
    numbers = puzzlink.read_numbers(link.body, sum(slots))
    if puzzlink.UNKNOWN in numbers:
        raise sp.BoardError(NO_UNKNOWN)
    clues, start = [], 0
    for size in slots:
        clues.append([n for n in reversed(numbers[start : start + size]) if n > 0])
        start += size
    return Nonogram(clues[link.columns :], clues[: link.columns])


def _write_link(board: Nonogram) -> puzzlink.Link:
    numbers = []
    for clue, size in zip(_lengths(board, "a link"), _slots(*board.shape), strict=True):
        if len(clue) > size or max(clue, default=0) > 0xFF:
            raise sp.PuzzleError(f"a link has no room for the clue {clue!r:.40}")
        numbers += clue[::-1] + [puzzlink.BLANK] * (size - len(clue))
    return puzzlink.Link("nonogram", *board.shape, puzzlink.write_numbers(numbers))


def _read_file(file: pzprv3.SavedFile) -> Nonogram:
    file.unframe(top=(file.shape[0] + 1) // 2, left=(file.shape[1] + 1) // 2)
    top, left = (file.values(file.outside[side], _length) for side in ("top", "left"))
    lines = left, zip(*top, strict=True)
    rows, columns = ([list(filter(None, clue)) for clue in clues] for clues in lines)
    return Nonogram(rows, columns)


def _length(word: str) -> int | None:
    """A run's length, which the player may have crossed off; 0 for none."""
    if word.endswith("-2"):
        raise sp.BoardError(NO_UNKNOWN)
    return 0 if word == "." else pzprv3.number_in(word.removeprefix("c"))


def _read_game(game: tatham.GameId) -> Nonogram:
    description, _, filled = game.description.partition(",")
    if game.options or filled:
        variant = repr(game.options[:20]) if game.options else "with squares filled in beforehand"
        raise sp.BoardError(f"the Pattern variant {variant} is not supported")
    lines = description.split("/")
    tatham.check_count(len(lines), game.width + game.height, "clues")
    for line in lines:
        if not re.fullmatch(r"([0-9]{1,9}(\.[0-9]{1,9})*)?", line):
            raise sp.BoardError(f"a clue is lengths joined by full stops, not {line!r:.40}")
    clues = [[int(length) for length in line.split(".") if length] for line in lines]
    return Nonogram(clues[game.width :], clues[: game.width])


def _write_game(board: Nonogram) -> tatham.GameId:
    clues = (".".join(map(str, clue)) for clue in _lengths(board, "a game ID"))
    return tatham.GameId(board.shape[1], board.shape[0], "/".join(clues))


formats = (
    puzzlink.link_format(["nonogram"], _read_link, _write_link),
    pzprv3.file_format(["nonogram"], _read_file),
    tatham.game_format("pattern", r"[0-9.]*/[0-9./]*(,\w*)?", _read_game, _write_game),
    sp.Format("webpbn", webpbn.OPENING.search, webpbn.read, webpbn.write, (".xml", ".pbn")),
    sp.Format("non", non.OPENING.search, non.read, non.write, (".non", ".nonpack"), native=True),
    *lists.formats,
)
