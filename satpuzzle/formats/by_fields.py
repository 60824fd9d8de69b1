"""The formats of puzz.link for a puzzle whose fields know how the site writes them."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

from satpuzzle.boards import AnyBoard, Key
from satpuzzle.boards.layouts import Layout
from satpuzzle.boards.link_body import Body
from satpuzzle.core import PuzzleError
from satpuzzle.formats.format import Format, Formats, cannot_hold
from satpuzzle.formats.puzzlink import Link, link_format


class PuzzLink(Formats):
    """A puzzle's `formats`, for links whose body is its fields in order.

    Each of `flags` names the yes/no key that it sets, or "" if it changes only the look.
    The first name is the one written.
    `order` names the fields, where the site has them in another order than the class.
    """

    def __init__(
        self, *names: str, flags: Mapping[str, str] | None = None, order: Sequence[str] = ()
    ) -> None:
        super().__init__(self._made_for)
        self.names, self.flags, self.order = names, flags or {}, order

    def _made_for(self, cls: type[AnyBoard]) -> list[Format]:
        self.cls = cls
        return [link_format(self.names, self._read, self._write, "".join(self.flags))]

    @functools.cached_property
    def _layouts(self) -> list[Layout]:
        named = {name: each for name, each in self.cls.fields.items() if isinstance(each, Layout)}
        if self.order and sorted(self.order) != sorted(named):
            raise PuzzleError(f"a link's order= names each of {', '.join(named)} once")
        return [named[name] for name in self.order or named]

    @functools.cached_property
    def _margin(self) -> int:
        return max(field.margin for field in self._layouts)

    def _read(self, link: Link) -> AnyBoard:
        body, margin, values = Body(link.body), self._margin, dict[str, Any]()
        for field in self._layouts:
            values[field.name] = field.read_link(
                body, (link.rows + margin, link.columns + margin), values
            )
        for name, each in self.cls.fields.items() if body.at < len(body.text) else ():
            values[name] = each.read_ending(body, values.get(name))
        body.finish()
        return self.cls(**values | {key: True for f in link.flags if (key := self.flags[f])})

    def _write(self, board: AnyBoard) -> Link:
        values, margin = vars(board), self._margin
        keys = (each for each in board.fields.values() if isinstance(each, Key))
        endings = {name: each.write_ending(values[name]) for name, each in board.fields.items()}
        unflagged = (k for k in keys if k.name not in self.flags.values() and not endings[k.name])
        cannot_hold("a link", {key.name: values[key.name] != key.default for key in unflagged})
        body = "".join(field.write_link(values) for field in self._layouts)
        body += "".join(filter(None, endings.values()))
        flags = "".join(flag for flag, key in self.flags.items() if key and values[key])
        return Link(self.names[0], board.shape[0] - margin, board.shape[1] - margin, body, flags)
