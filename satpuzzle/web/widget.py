"""The notebook widget. `assets/widget.js` is its other half."""

import json
from typing import Any

import anywidget
import traitlets

from satpuzzle.boards import AnyBoard, GridBoard
from satpuzzle.compiler import model_of
from satpuzzle.core import Budget
from satpuzzle.driver.mark_reader import read_marks
from satpuzzle.web.bundle import bundle
from satpuzzle.web.engine.questions import Question, reply
from satpuzzle.web.game import ASSETS
from satpuzzle.web.levels import game_of, level


class PlayWidget(anywidget.AnyWidget):  # type: ignore[misc]
    """A board being played. `observe(handler, "state")` hears of each move."""

    level = traitlets.Dict().tag(sync=True)
    state = traitlets.Any(None).tag(sync=True)  # as the script keeps it; None before it is shown
    solved = traitlets.Bool(False).tag(sync=True)

    def __init__(self, board: AnyBoard, timeout: float | None) -> None:
        self.board, self._timeout = board, timeout
        self._game = game_of(board, Budget(timeout))
        self._esm = bundle(ASSETS / "widget.js", [self._game.script]) + "export default entry;\n"
        super().__init__(level=level(self._game))
        self.on_msg(self._asked)

    @property
    def marks(self) -> Any:
        """The player's position, as `hint` takes it."""
        if self.state is not None:
            return self._game.marks(self.state)
        return read_marks(model_of(self.board), {}) if isinstance(self.board, GridBoard) else None

    def __repr__(self) -> str:
        return f"<a {self.board.kind} to play, which shows only in a running notebook>"

    def _asked(self, _widget: object, message: Any, _buffers: object) -> None:
        self._game.budget = Budget(self._timeout)
        said = json.loads(reply(Question(self._game.hint), message["state"]))
        self.send({"id": message["id"], **said})
