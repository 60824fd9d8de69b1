"""A nonogram's notes, under the names that a .non file gives them."""

import re
from collections.abc import Mapping
from typing import Any

import satpuzzle as sp

NOTE_OF = {"licence": "license", "license": "license", "by": "author", "catalogue": "source"}
RESERVED = {"kind", "width", "height", "rows", "columns", "color", "colour", "goal"}

_NAME_OF = {note: name for name, note in NOTE_OF.items()}


class Metadata(sp.Key[Mapping[str, str]]):
    """A field that stores nothing: it is given as notes, and shows the board's notes."""

    def __init__(self) -> None:
        self.default = {}

    def accept(self, value: Any, shape: tuple[int, ...] | None) -> Mapping[str, str]:
        entries, name = {} if value is None else value, self.name
        if not isinstance(entries, Mapping):
            raise sp.BoardError(f"{name} must be a dictionary, such as {{'title': 'Cat'}}", name)
        for key in entries:
            if not re.fullmatch("[a-z][a-z_-]*", str(key)) or key in RESERVED:
                raise sp.BoardError(f"{key!r:.40} cannot be a key of {name}", name)
        return {NOTE_OF.get(key) or key: text for key, text in entries.items()}

    def __get__(self, board: Any, owner: type) -> Any:
        if board is None:
            return self
        return sp.Notes({_NAME_OF.get(key, key): text for key, text in board.notes.items()})

    def __set__(self, board: object, value: object) -> None:
        """Having this makes Python ask `__get__`, and not the board's own dictionary."""
        raise AttributeError("boards are immutable; use replace()")
