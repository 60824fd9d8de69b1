"""What each form of answer does: it says how it is written, writes itself, and reads itself."""

from typing import Any

from satpuzzle.datasets.legends import legend_of
from satpuzzle.datasets.replies import Reply

Layers = dict[str, Any]


class Form:
    def __init__(self, board: Any, model: Any = None) -> None:
        self.board, self.model, self.legend = board, model, legend_of(board)

    def instructions(self) -> str:
        raise NotImplementedError

    def write(self, answer: Any) -> str:
        raise NotImplementedError

    def read(self, reply: Reply) -> Layers | None:
        """None if the reply has no attempt at it. Raises `Unreadable` for a garbled one."""
        raise NotImplementedError
