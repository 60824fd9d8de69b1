"""A board as the page is given it: a `Level` in `assets/types.d.ts`."""

import hashlib
import json
import logging
from collections.abc import Iterator

from satpuzzle.boards import AnyBoard, Board, GridBoard, board_class, kinds
from satpuzzle.boards.registry import genre_name
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.core.errors import not_a_board
from satpuzzle.planning import MoveBoard
from satpuzzle.web.game import Game
from satpuzzle.web.grid import GridGame
from satpuzzle.web.moves import GraphGame
from satpuzzle.web.pictures import Json, picture

MOST_CELLS, LONGEST_SIDE = 10_000, 200
CREDITS = "author", "copyright", "license"


def known_classes() -> Iterator[type[AnyBoard]]:
    """Someone else's broken puzzle does not hide the rest."""
    for kind in kinds():
        try:
            yield board_class(kind)
        except PuzzleError as error:
            logging.getLogger("satpuzzle").warning("%s", error)


def game_class(cls: type[AnyBoard]) -> type[Game]:
    if not (cls.game or issubclass(cls, GridBoard | MoveBoard)):
        raise PuzzleError(f"{cls.kind} cannot be played in a browser")
    found: type[Game] = cls.game or (GridGame if issubclass(cls, GridBoard) else GraphGame)
    return found


def game_of(board: AnyBoard, budget: Budget) -> Game:
    if not isinstance(board, Board):
        raise not_a_board(board)
    require_playable(*board.shape)
    return game_class(type(board)).of(board, budget)


def require_playable(rows: int, columns: int) -> None:
    if rows * columns > MOST_CELLS or max(rows, columns) > LONGEST_SIDE:
        limit = f"{MOST_CELLS:,} cells, and {LONGEST_SIDE} a side"
        raise PuzzleError(f"{rows}x{columns} is too large to play: the limit is {limit}")


def level(game: Game, *, is_guided: bool = False, reasons: bool = True) -> Json:
    """If it `is_guided`, the page can give hints with no engine behind it."""
    board, data, drawing = game.board, game.data(), picture(game.canvas())
    return {
        # Saved progress is kept under this, so it changes with anything that a state refers to.
        "id": hashlib.sha256(json.dumps([game.name, data, drawing]).encode()).hexdigest()[:20],
        "kind": board.kind,
        "name": genre_name(type(board)),
        "title": board.notes.get("title", ""),
        "credits": [board.notes[key] for key in CREDITS if key in board.notes],
        "rules": game.rules(),
        "picture": drawing,
        "game": game.name,
        "data": data,
        "guide": (game.guide() if reasons else game.bare_guide()) if is_guided else None,
    }
