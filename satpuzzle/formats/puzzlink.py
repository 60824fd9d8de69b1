"""Links to puzz.link and pzv.jp: `https://puzz.link/p?NAME/COLUMNS/ROWS/BODY`. Never fetched.

Most puzzles set `formats = PuzzLink(name)`, and their fields do the rest. Any other turns a `Link`
into a board and back, and lists `link_format(...)` in its `formats`.
"""

import functools
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from satpuzzle.boards import AnyBoard, Key
from satpuzzle.boards.layouts import Layout
from satpuzzle.boards.link_body import BLANK as BLANK
from satpuzzle.boards.link_body import UNKNOWN as UNKNOWN
from satpuzzle.boards.link_body import Body
from satpuzzle.boards.link_body import write_numbers as write_numbers
from satpuzzle.boards.link_body import write_packed as write_packed
from satpuzzle.boards.link_body import write_small_numbers as write_small_numbers
from satpuzzle.core import BoardError, PuzzleError
from satpuzzle.formats.format import Format, cannot_hold, line_format
from satpuzzle.formats.rows import bare

MAX_SIDE = 1000

# Any host will do: the sites have many mirrors.
_START = r"(?:https?://)?[\w.-]+\.\w+(?::\d+)?/(?:[\w~.-]+/)*p(?:\.html)?\?"
_START += r"(?:\w+=\w+&)*+(?:m\+)?([\w-]+)"  # the page's options, as in type=editor&, come first
_NAMED = re.compile(rf'^[ \t"<]*{_START}', re.IGNORECASE | re.MULTILINE)
_PARTS = re.compile(r"/(?:([a-z]*)/)?([0-9]{1,9})/([0-9]{1,9})(?:/(.*))?")
_REMARK = re.compile(r'[\s,;][\s,;"#]*(.+)')


class Link(NamedTuple):
    """A link's parts. `body` is all that follows the size."""

    name: str
    rows: int
    columns: int
    body: str
    flags: str = ""


def link_format(
    names: Sequence[str],
    read: Callable[[Link], AnyBoard],
    write: Callable[[Any], Link] | None = None,
    flags: str = "",
) -> Format:
    """The format "url" for the puzzle that the sites call by any of `names`.

    Links marked as variants, or with a flag that is not among `flags`, are refused before `read`.
    """

    def read_line(line: str) -> AnyBoard:
        link = parse_link(line)
        if link.name not in names:
            raise BoardError(f"this is a link to a {link.name}, not a {names[0]}")
        if set(link.flags) - set(flags):
            raise BoardError(f"the {link.name} variant {link.flags!r:.20} is not supported")
        remark = _REMARK.search(bare(line))
        return read(link).with_notes(comment=remark[1]) if remark else read(link)

    write_line = None if write is None else lambda board: _url(write(board))
    return line_format("url", lambda head: name_in(head) in names, read_line, write_line)


def name_in(text: str) -> str | None:
    """The puzzle named by the first link that starts a line, if any."""
    found = _NAMED.search(text) if "?" in text else None
    return found and re.sub("_(edit|play|test)$", "", found[1].lower())


def parse_link(line: str) -> Link:
    """The parts of the link that a line starts with. A remark may follow it."""
    from urllib.parse import unquote

    start = _NAMED.match(line)
    if not start:
        raise BoardError(f"{line!r:.40} is not a puzz.link or pzv.jp link")
    name = name_in(line) or ""
    rest = unquote(re.split(r'[\s",;>&#]', line[start.end() :], maxsplit=1)[0])
    if "/v:" in rest:
        raise BoardError(f"this link is marked as a variant of {name}, with rules of its own")
    parts = _PARTS.fullmatch(rest)
    if not parts:
        raise BoardError(f"a link goes on with /COLUMNS/ROWS/ after {name}, not {rest!r:.40}")
    link = Link(name, int(parts[3]), int(parts[2]), (parts[4] or "").rstrip("/"), parts[1] or "")
    _check_size(link)
    return link


def _check_size(link: Link) -> None:
    if not (0 < link.rows <= MAX_SIDE and 0 < link.columns <= MAX_SIDE):
        raise BoardError(f"a link's sides run from 1 to {MAX_SIDE}: {link.rows}x{link.columns}")


def _url(link: Link) -> str:
    _check_size(link)
    parts = [link.name, link.flags, str(link.columns), str(link.rows), link.body]
    # A closing full stop would be taken for the end of a sentence.
    return "https://puzz.link/p?" + "/".join(filter(None, parts)) + "/" * link.body.endswith(".")


class PuzzLink:
    """A puzzle's `formats`, for links whose body is its fields in order.

    Each of `flags` names the yes/no key that it sets. The first name is the one written.
    `order` names the fields, where the site has them in another order than the class.
    """

    def __init__(
        self, *names: str, flags: Mapping[str, str] | None = None, order: Sequence[str] = ()
    ) -> None:
        self.names, self.flags, self.order = names, flags or {}, order

    def __set_name__(self, owner: type[AnyBoard], name: str) -> None:
        self.cls = owner
        self.formats = (link_format(self.names, self._read, self._write, "".join(self.flags)),)

    def __get__(self, board: object, owner: type) -> tuple[Format, ...]:
        return self.formats

    @functools.cached_property
    def _layouts(self) -> list[Layout]:
        named = {name: each for name, each in self.cls.fields.items() if isinstance(each, Layout)}
        if self.order and sorted(self.order) != sorted(named):
            raise PuzzleError(f"a link's order= names each of {', '.join(named)} once")
        return [named[name] for name in self.order or named]

    @property
    def _margin(self) -> int:
        return max(field.margin for field in self._layouts)

    def _read(self, link: Link) -> AnyBoard:
        body, margin, values = Body(link.body), self._margin, dict[str, Any]()
        for field in self._layouts:
            values[field.name] = field.read_link(
                body, (link.rows + margin, link.columns + margin), values
            )
        body.finish()
        return self.cls(**values, **{self.flags[flag]: True for flag in link.flags})

    def _write(self, board: AnyBoard) -> Link:
        values, margin = vars(board), self._margin
        keys = (each for each in board.fields.values() if isinstance(each, Key))
        unflagged = (key for key in keys if key.name not in self.flags.values())
        cannot_hold("a link", {key.name: values[key.name] != key.default for key in unflagged})
        body = "".join(field.write_link(values) for field in self._layouts)
        flags = "".join(flag for flag, key in self.flags.items() if values[key])
        return Link(self.names[0], board.shape[0] - margin, board.shape[1] - margin, body, flags)


def read_numbers(body: str, count: int) -> list[int]:
    """The `count` numbers of a body, each 0-4095, BLANK or UNKNOWN."""
    return whole(body, lambda rest: rest.numbers(count))


def read_packed(body: str, count: int, base: int, each: int) -> list[int]:
    """`count` values below `base`, packed `each` to a character, the first most significant."""
    return whole(body, lambda rest: rest.packed(count, base, each))


def whole(text: str, section: Callable[[Body], list[int]]) -> list[int]:
    """The values of a body that has just one section."""
    values = section(body := Body(text))
    body.finish()
    return values


def read_grid(link: Link, unknown: str | None = None) -> list[list[str]]:
    """A link with a number to a cell, as rows of board text.

    A puzzle that has no `?` says in `unknown` what one would be, and it is refused by that name.
    """
    numbers = read_numbers(link.body, link.rows * link.columns)
    if unknown and UNKNOWN in numbers:
        raise BoardError(f"{unknown}, shown as ?, are not supported")
    cells = [{BLANK: ".", UNKNOWN: "?"}.get(number) or str(number) for number in numbers]
    return [cells[start : start + link.columns] for start in range(0, len(cells), link.columns)]
