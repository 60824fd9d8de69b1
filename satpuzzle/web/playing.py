"""Playing with the engine behind the page: from a server, or in a notebook."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Iterable
from importlib.util import find_spec
from typing import TYPE_CHECKING

from satpuzzle.boards import AnyBoard, board_class
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.design.aiming import checked_difficulty
from satpuzzle.design.recipe import Size
from satpuzzle.design.requests import recipe_for
from satpuzzle.design.seeds import seed_or_fresh
from satpuzzle.packs import Pack
from satpuzzle.web import gallery
from satpuzzle.web.dealer import Dealer, text_of
from satpuzzle.web.engine.questions import Questions
from satpuzzle.web.game import ASSETS
from satpuzzle.web.levels import game_class, game_of, require_playable
from satpuzzle.web.pages import document, shelved, usual_title
from satpuzzle.web.pictures import Json

if TYPE_CHECKING:
    from satpuzzle.web.widget import PlayWidget

USUAL_PORT = 8417


def play(board: AnyBoard, *, timeout: float | None = 60) -> PlayWidget:
    """A notebook widget that plays a board. Its `marks` and `solved` follow the player.

    `timeout` is for each hint. A grid board that is not unique is refused.
    """
    if not find_spec("anywidget"):
        advice = "pip install anywidget, and start Jupyter again"
        raise ModuleNotFoundError(f"play() needs anywidget: {advice}", name="anywidget")
    from satpuzzle.web.widget import PlayWidget

    return PlayWidget(board, timeout)


def serve(
    what: AnyBoard | Pack | Iterable[AnyBoard] | str | type[AnyBoard] | None = None,
    *,
    size: Size = None,
    difficulty: str | None = None,
    seed: int | None = None,
    port: int | None = None,
    browser: bool = True,
    timeout: float | None = 60,
) -> None:
    """Play boards, a pack or new boards of a kind in a browser, until Ctrl-C.

    With nothing to play it opens on a gallery of all kinds, those defined in this process too.
    `size`, `difficulty` and `seed` are for a kind's first board, and `timeout` for each board or
    hint.
    """
    from satpuzzle.web.server import run

    served = site(what, size=size, difficulty=difficulty, seed=seed, timeout=timeout)
    run(*served, port=port, usual_port=USUAL_PORT, browser=browser)


def site(
    what: AnyBoard | Pack | Iterable[AnyBoard] | str | type[AnyBoard] | None = None,
    *,
    size: Size = None,
    difficulty: str | None = None,
    seed: int | None = None,
    timeout: float | None = 60,
) -> tuple[str, Questions]:
    """The document and its questions. What is plainly wrong is refused now, and not in the page."""
    budget, boards, shelf, first = Budget(timeout), list[AnyBoard](), None, None
    if isinstance(what, str | type):
        first = _order(board_class(what), size, difficulty, seed)
    elif (size, difficulty, seed) != (None, None, None):
        raise PuzzleError("a size, a difficulty or a seed is for a new board: name its kind")
    elif what is not None:
        boards, entries = shelved(what)
        games = [game_of(board, budget) for board in boards]
        if len(games) == 1:
            games[0].data()
        shelf = {"title": usual_title(boards), "is_titled": False, "entries": entries}
        for index, board in enumerate(boards):
            known_by = text_of(board) or f"{board.kind} {index}"
            entries[index]["key"] = hashlib.sha256(known_by.encode()).hexdigest()[:20]
    classes = gallery.playable()
    scripts = dict.fromkeys(game_class(cls).script for cls in [*classes, *map(type, boards)])
    data = {"kinds": gallery.cards(classes), "shelf": shelf, "first": first}
    title = usual_title(boards)
    html = document(title, ASSETS / "play" / "main.js", scripts, data, connects=True)
    return html, Dealer(boards, math.inf if timeout is None else timeout).questions()


def _order(cls: type[AnyBoard], size: Size, difficulty: str | None, seed: int | None) -> Json:
    """With no seed, the page takes up the kind's last board, if that is unfinished."""
    game_class(cls)
    require_playable(*(shape := recipe_for(cls, size, None, {}).shape))
    if (size, difficulty, seed) == (None, None, None):
        return {"kind": cls.kind}
    order = {"size": size and shape, "difficulty": checked_difficulty(difficulty)}
    return {"kind": cls.kind, **order, "seed": str(seed_or_fresh(seed))}
