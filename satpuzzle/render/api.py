"""`draw`, and the hook that notebooks call."""

from collections.abc import Iterable, Sequence
from functools import partial
from importlib import import_module
from typing import Any

from numpy.typing import ArrayLike

from satpuzzle.boards import Board
from satpuzzle.core import PuzzleError
from satpuzzle.driver import Candidates, Forced, Verdict
from satpuzzle.model import Solution
from satpuzzle.packs import Pack
from satpuzzle.planning import MoveHint, Plan
from satpuzzle.reasoning import Hint
from satpuzzle.render import changes
from satpuzzle.render.contact_sheet import contact_sheet
from satpuzzle.render.labels import Label
from satpuzzle.render.panel import headed
from satpuzzle.render.picture import Picture
from satpuzzle.render.views import View, Viewer, arranged
from satpuzzle.setting import Change, Redundant, Suggestions

MOST_SIDE_BY_SIDE = 200


class Undrawable(PuzzleError):
    """Something that has no picture."""


def draw(
    thing: object,
    *,
    title: str | None = None,
    heat: ArrayLike | None = None,
    labels: Iterable[Label] | None = None,
    columns: int | None = None,
) -> Picture:
    """Draw a board, solution, verdict, hint, plan, reduction, pack or other result, or a list.

    `heat` gives each cell a chance from 0 to 1, and `labels` names rectangles of cells, as
    (text, top left, bottom right). A list, which may hold pictures too, is set in `columns`.
    """
    if columns is not None and columns < 1:
        raise PuzzleError("columns must be 1 or more")
    view = _view(thing, Viewer([*(labels or ())], heat), columns)
    heading = view.heading if title is None else str(title)
    name = heading or _description(thing)
    as_pdf = partial(_booklet, thing, name) if isinstance(thing, Pack) else None
    return Picture(headed(view.sheet, heading), name, as_pdf)


def _booklet(pack: Pack, title: str) -> bytes:
    """Pages are the business of a later stage."""
    content: bytes = import_module("satpuzzle.books.booklet").booklet(pack, title)
    return content


def notebook_svg(thing: object) -> str | None:
    """A thing's picture; None if it has none, and a notebook then shows its text."""
    try:
        return draw(thing).svg
    except Undrawable:
        return None


def _view(thing: Any, viewer: Viewer, columns: int | None = None) -> View:
    match thing:
        case Board():
            return viewer.board(thing)
        case Solution():
            return viewer.solution(thing)
        case Verdict() if thing.board is not None:
            return viewer.verdict(thing)
        case Forced():
            return viewer.forced(thing)
        case Candidates() if thing.board is not None:
            return viewer.candidates(thing)
        case MoveHint():
            return viewer.move_hint(thing)
        case Hint():
            return viewer.hint(thing)
        case Plan():
            return viewer.plan(thing)
        case Pack():
            levels = f"{len(thing):,} level{'s' * (len(thing) != 1)}"
            kind = thing.kind or "mixed"
            return View(contact_sheet(thing), f"{kind.capitalize()}: {levels}")
        case Redundant():
            return changes.redundant(thing)
        case Suggestions():
            return changes.suggestions(thing)
        case Change():
            return changes.change(thing)
        case Picture():
            return View(thing.content)
        case object(board=Board() as board, labels=labels):  # a reduction
            return viewer._replace(labels=viewer.labels or labels).board(board)
        case [_, *_]:
            return _side_by_side(thing, viewer, columns)
        case None:
            raise Undrawable("None has no picture: if the board is unsolvable, draw check(board)")
    raise Undrawable(f"{thing!r:.40} has no picture: draw a board, a result or a pack")


def _side_by_side(things: Sequence[object], viewer: Viewer, columns: int | None) -> View:
    if len(things) > MOST_SIDE_BY_SIDE:
        raise PuzzleError(f"too many: a picture holds {MOST_SIDE_BY_SIDE}, not {len(things):,}")
    return View(arranged([headed(*_view(thing, viewer)) for thing in things], columns))


def _description(thing: object) -> str:
    """For screen readers, where a picture has no heading."""
    board = getattr(thing, "board", thing)
    if isinstance(board, Board):
        what = type(thing).__name__.lower() if thing is not board else "board"
        return "{}x{} {} {}".format(*board.shape, type(board).__name__, what)
    return "Puzzles"
