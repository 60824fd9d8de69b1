"""One HTML file that plays a board or a pack, and asks nothing of any server."""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from string import Template

from satpuzzle.boards import AnyBoard, Board
from satpuzzle.boards.registry import genre_name
from satpuzzle.core import Budget, PuzzleError, Undecided
from satpuzzle.packs import Pack
from satpuzzle.web.bundle import bundle
from satpuzzle.web.game import ASSETS
from satpuzzle.web.levels import game_class, game_of, level
from satpuzzle.web.pictures import Json

MOST_LEVELS = 2000
START = (
    'entry.start(document.getElementById("satpuzzle"), '
    'JSON.parse(document.getElementById("data").textContent));'
)


def page(
    boards: AnyBoard | Pack | Iterable[AnyBoard],
    *,
    title: str | None = None,
    reasons: bool = True,
    timeout: float | None = 60,
) -> str:
    """A self-contained HTML page, as text, that plays a board, a pack or a list of boards.

    `timeout` is for each board. A grid board that is not unique is refused. Without `reasons`,
    its hints just give away the answer, a place at a time.
    """
    if isinstance(boards, str | bytes) or not isinstance(boards, Board | Pack | Iterable):
        raise TypeError(f"expected a board or a pack, not {type(boards).__name__}: use load()")
    every, entries = shelved(boards)
    for number, (board, entry) in enumerate(zip(every, entries, strict=True), 1):
        try:
            played = level(game_of(board, Budget(timeout)), is_guided=True, reasons=reasons)
        except (PuzzleError, Undecided) as error:
            error.args = (f"level {number}: " * (len(every) > 1) + str(error),)
            raise
        entry |= {"id": played["id"], "packed": _packed(played)}
    heading = usual_title(every) if title is None else str(title)
    shelf = {"title": heading, "is_titled": title is not None, "entries": entries}
    scripts = dict.fromkeys(game_class(type(board)).script for board in every)
    return document(heading, ASSETS / "page.js", scripts, shelf)


def shelved(boards: AnyBoard | Pack | Iterable[AnyBoard]) -> tuple[list[AnyBoard], list[Json]]:
    """The boards, and what a list of levels says of each."""
    if isinstance(boards, Pack):
        every = boards.boards
    else:
        every = [boards] if isinstance(boards, Board) else list(boards)
    if not 1 <= len(every) <= MOST_LEVELS:
        raise PuzzleError(f"a page holds from 1 to {MOST_LEVELS:,} boards")
    for stranger in (each for each in every if not isinstance(each, Board)):
        raise TypeError(f"expected boards, not {type(stranger).__name__}: use parse() or load()")
    entries: list[Json] = [
        {"name": genre_name(type(each)), "title": each.notes.get("title", ""), "shape": each.shape}
        for each in every
    ]
    if isinstance(boards, Pack):
        for entry, stored in zip(entries, boards.levels, strict=True):
            entry |= {"world": stored.world, "difficulty": stored.grade.get("difficulty")}
            entry["date"] = stored.date
    return every, entries


def usual_title(boards: Sequence[AnyBoard]) -> str:
    names = {genre_name(type(board)) for board in boards}
    own = boards[0].notes.get("title") if len(boards) == 1 else None
    return own or (names.pop() if len(names) == 1 else "Puzzles")


def document(
    title: str, entry: Path, scripts: Iterable[Path], data: object, *, connects: bool = False
) -> str:
    """A page that calls the entry's `start(host, data)`. Its policy lets no other script run, and
    allows requests only if it `connects` to the server that sent it."""
    script = bundle(entry, scripts) + START
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; script-src 'sha256-{digest}'; img-src data:; base-uri 'none'"
    return Template((ASSETS / "page.html").read_text("utf-8")).substitute(
        title=escape(title).encode("ascii", "xmlcharrefreplace").decode(),
        policy=policy + "; connect-src 'self'" * connects,
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
    )


def _packed(level: Json) -> str:
    """Small, and with no answer to be seen at a glance."""
    text = json.dumps(level, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode(), 9)).decode()
