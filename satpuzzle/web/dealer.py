"""What the page of `serve` asks: levels, new boards, hints, and pages to keep.

The server remembers no game. Each question names its board by a ticket: `{"index": n}` for one that
was given, or the `order` that makes it, with its `text` once the page has that.
"""

import functools
import json
from typing import Any

from satpuzzle.boards import AnyBoard, board_class
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.design import generate
from satpuzzle.design.aiming import checked_difficulty
from satpuzzle.design.requests import checked_shape
from satpuzzle.formats import dumps, parse
from satpuzzle.web.engine.questions import Question, Questions
from satpuzzle.web.gallery import thumbnail
from satpuzzle.web.game import Game
from satpuzzle.web.levels import game_class, game_of, level, require_playable
from satpuzzle.web.pages import page
from satpuzzle.web.pictures import Json

MOST_GAMES = 16


class Dealer:
    def __init__(self, boards: list[AnyBoard], timeout: float) -> None:
        self.boards, self.timeout = boards, timeout

    def questions(self) -> Questions:
        # Making, proving and drawing each keep to the timeout, and say better why they failed.
        seconds = 2 * self.timeout + 5
        answers = self.level, self.hint, self.page, thumbnail
        return {answer.__name__: Question(answer, seconds) for answer in answers}

    def level(self, ticket: Any) -> Json:
        text = text_of(self._game(ticket).board)
        # The page names a new board by its text from now on, so that is the game to keep proved.
        kept = ticket | {"text": text} if "order" in ticket else ticket
        return {"level": level(self._game(kept)), "text": text}

    def hint(self, asked: Any) -> Json:
        match asked:
            case {"ticket": ticket, "state": state}:
                return self._game(ticket).hint(state)
        raise PuzzleError("a hint needs a board and a position")

    def page(self, ticket: Any) -> str:
        return page(self._game(ticket).board, timeout=self.timeout)

    def _game(self, ticket: Any) -> Game:
        game = _remembered(self, json.dumps(ticket, sort_keys=True))
        game.budget = Budget(self.timeout)
        return game

    def board(self, ticket: Any) -> AnyBoard:
        match ticket:
            case {"index": int(index)} if 0 <= index < len(self.boards):
                return self.boards[index]
            case {"order": {"kind": str(kind)}, "text": str(text)}:
                board: AnyBoard = parse(text, kind)
                return board
            case {"order": {"kind": str(kind), "seed": str(seed)} as order}:
                if not (seed.isdecimal() and len(seed) < 100):
                    raise PuzzleError(f"a seed is a whole number, not {seed!r:.40}")
                if size := checked_shape(order.get("size")):
                    require_playable(*size)
                word = checked_difficulty(order.get("difficulty") or None)
                options = game_class(board_class(kind)).options(size, word)
                return generate(kind, seed=int(seed), timeout=self.timeout, **options)
        raise PuzzleError("there is no such board")


@functools.lru_cache(MOST_GAMES)
def _remembered(dealer: Dealer, ticket: str) -> Game:
    return game_of(dealer.board(json.loads(ticket)), Budget())


def text_of(board: AnyBoard) -> str | None:
    try:
        return dumps(board)
    except PuzzleError:  # a user's own fields may have no text
        return None
