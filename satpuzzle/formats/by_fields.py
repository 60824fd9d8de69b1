"""The formats of puzz.link for a puzzle whose fields know how the site writes them."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from satpuzzle.boards import AnyBoard, Key
from satpuzzle.boards.fields import Field
from satpuzzle.boards.layouts import Layout
from satpuzzle.boards.link_body import Body
from satpuzzle.boards.numbers import OUTSIDES
from satpuzzle.boards.saved_body import SavedFile
from satpuzzle.core import PuzzleError
from satpuzzle.formats.format import Format, Formats, cannot_hold
from satpuzzle.formats.puzzlink import Link, link_format
from satpuzzle.formats.pzprv3 import Dialect, file_format


class PuzzLink(Formats):
    """A puzzle's `formats`, for links and pzprv3 files that have its fields in order.

    Each of `flags` names the yes/no key that it sets, or "" if it changes only the look.
    The first name is the one written.
    `order` names the fields, where the site has them in another order than the class.
    `saved` says what is unusual in its files.
    """

    def __init__(
        self,
        *names: str,
        flags: Mapping[str, str] | None = None,
        order: Sequence[str] = (),
        saved: Dialect | None = None,
    ) -> None:
        super().__init__(self._made_for)
        self.names, self.flags, self.order = names, flags or {}, order
        self.saved = saved or Dialect()

    def _made_for(self, cls: type[AnyBoard]) -> list[Format]:
        self.cls = cls
        return [
            link_format(self.names, self._read, self._write, "".join(self.flags)),
            file_format(self.names, self._read_file, self.saved.marks),
        ]

    @functools.cached_property
    def _layouts(self) -> list[Layout]:
        named = {name: each for name, each in self.cls.fields.items() if isinstance(each, Layout)}
        if self.order and sorted(self.order) != sorted(named):
            raise PuzzleError(f"a link's order= names each of {', '.join(named)} once")
        return [named[name] for name in self.order or named]

    @functools.cached_property
    def _ending(self) -> list[Field[Any]]:
        fields = self.cls.fields.values()
        return [each for each in fields if type(each).read_ending is not Field.read_ending]

    @functools.cached_property
    def _margin(self) -> int:
        return max(field.margin for field in self._layouts)

    def _read(self, link: Link) -> AnyBoard:
        body, values = Body(link.body), dict[str, Any]()
        shape = link.rows + self._margin, link.columns + self._margin
        for field in self._layouts:
            body.field = field.name
            values[field.name] = field.read_link(body, shape, values)
        for each in self._ending if link.body else ():
            body.field = each.name
            values[each.name] = each.read_ending(body, values.get(each.name))
        body.finish()
        return self.cls(**values, **self._keys(link.flags))

    def _keys(self, flags: Iterable[str]) -> dict[str, bool]:
        return {key: True for flag in flags if (key := self.flags[flag])}

    def _read_file(self, file: SavedFile) -> AnyBoard:
        saved, fields = self.saved, self.cls.fields
        lines = {flag: flag for flag in self.flags} | dict(saved.flags)
        values: dict[str, Any] = self._keys([f for line, f in lines.items() if file.take(line)])
        file.spelling, file.has_labels = saved.spelling, file.version < saved.borders_from
        saved.prepare(file)
        for name, key in fields.items():
            if isinstance(key, Key) and name not in self.flags.values():
                values[name] = key.read_file(file, values)
        if sides := fields.keys() & OUTSIDES:
            file.unframe(**dict.fromkeys(sides, 1))
        if saved.merged:
            file.unmerge(saved.merged)
        for field in self._layouts:
            values[field.name] = field.read_file(file, values)
        return self.cls(**values)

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
