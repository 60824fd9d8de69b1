"""The desk's document, and the questions that it may ask."""

import hashlib
from functools import partial
from typing import Any, NamedTuple

from satpuzzle.boards import AnyBoard, GridBoard, board_class
from satpuzzle.boards.registry import genre_name
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.design import generate
from satpuzzle.planning import MoveBoard
from satpuzzle.web.desk import findings, views
from satpuzzle.web.desk.editor import blank, opened, restored, usual_shape
from satpuzzle.web.desk.edits import edited
from satpuzzle.web.desk.exports import as_it_stands, exported
from satpuzzle.web.desk.files import ABSENT, BoardFile
from satpuzzle.web.desk.lenience import read_leniently
from satpuzzle.web.engine.questions import Question, Questions
from satpuzzle.web.game import ASSETS, Game
from satpuzzle.web.levels import game_class, game_of, known_classes, level
from satpuzzle.web.pages import document
from satpuzzle.web.pictures import Json

FIRST_KIND = "sudoku"  # on a desk that was given nothing
SECONDS_TO_PLAY, SECONDS_TO_GENERATE, SECONDS_TO_SPARE = 30, 60, 5


class Desk(NamedTuple):
    """It starts from the board in a `file`, or else a `board`, or a blank one of a `kind`."""

    file: BoardFile | None = None
    board: AnyBoard | None = None
    kind: str | None = None
    shape: tuple[int, int] | None = None

    def start(self, _: object = None) -> Json:
        board, version, has_others = self.board, ABSENT, False
        if self.file:
            version = (content := self.file.content()).version
            board, has_others = self.file.read(content)
            if board is None and not self.kind:
                raise PuzzleError(f"{self.file.path} has no board: give a --kind to start one")
        editor = blank(self.kind or FIRST_KIND, self.shape) if board is None else opened(board)
        return {"work": editor.to_json(), "version": version, "has_others": has_others}

    def save(self, body: Any) -> Json:
        if not self.file:
            raise PuzzleError("the desk was given no file")
        board = as_it_stands(restored(_part(body, "work")))
        return self.file.save(
            board, _part(body, "version"), is_confirmed=bool(body.get("confirmed"))
        )

    def document(self) -> str:
        """What is wrong with its source is refused now, and not in the page."""
        work = self.start()["work"]
        if self.shape and tuple(work["shape"]) != self.shape:
            raise PuzzleError("a size is for a blank board: this one can be resized on the desk")
        source = (self.file.path.resolve(), self.file.number) if self.file else work
        classes = list(known_classes())
        data = {
            "id": hashlib.sha256(ascii(source).encode()).hexdigest()[:20],  # of its unsaved work
            "file": self.file and self.file.path.name,
            "is_open_ended": not (self.file or self.board or self.kind),
            "kinds": [{"kind": cls.kind, "name": genre_name(cls)} for cls in classes],
        }
        playable = (game_class(cls) for cls in classes if issubclass(cls, GridBoard | MoveBoard))
        scripts = dict.fromkeys(game.script for game in playable)
        return document("Setter's desk", ASSETS / "desk" / "main.js", scripts, data, connects=True)

    def questions(self) -> Questions:
        asked = {
            name: Question(partial(findings.finding, name), seconds + SECONDS_TO_SPARE)
            for name, (_, seconds) in findings.FINDINGS.items()
        }
        return asked | {
            "view": Question(lambda work: views.view(restored(work)), is_local=True),
            "edit": Question(_edit, is_local=True),
            "kit": Question(lambda kind: views.kit(str(kind)), is_local=True),
            "size": Question(lambda kind: usual_shape(board_class(str(kind))), is_local=True),
            "save": Question(self.save, is_local=True),
            "start": Question(self.start),
            "open": Question(_open),
            "new": Question(_new, SECONDS_TO_GENERATE + SECONDS_TO_SPARE),
            "export": Question(
                lambda body: exported(restored(_part(body, "work")), str(_part(body, "form")))
            ),
            "level": Question(lambda work: level(_game(work))),
            "hint": Question(_hint),
        }


def _part(body: Any, name: str) -> Any:
    if not isinstance(body, dict) or name not in body:
        raise PuzzleError(f"the question lacks its {name}")
    return body[name]


def _edit(body: Any) -> Json:
    editor, typed = edited(_part(body, "work"), _part(body, "edit"))
    return views.view(editor) | {"typed": typed}


def _open(body: Any) -> Json:
    return opened(read_leniently(str(_part(body, "text")), str(_part(body, "kind")))).to_json()


def _new(body: Any) -> Json:
    match body:
        case {"kind": str(kind), "shape": [int(rows), int(columns)]}:
            editor = blank(kind, (rows, columns))
        case _:
            raise PuzzleError("a new board needs a kind and a size")
    if "difficulty" in body:
        difficulty = body["difficulty"] or None
        made = generate(kind, editor.shape, difficulty=difficulty, timeout=SECONDS_TO_GENERATE)
        editor = opened(made)
    return editor.to_json()


def _hint(body: Any) -> Json:
    return _game(_part(body, "work")).hint(_part(body, "state"))


def _game(work: Any) -> Game:
    return game_of(restored(work).board(), Budget(SECONDS_TO_PLAY))
