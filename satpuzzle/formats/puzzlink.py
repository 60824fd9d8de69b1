"""Links to puzz.link and pzv.jp: `https://puzz.link/p?NAME/COLUMNS/ROWS/BODY`. Never fetched.

Most puzzles set `formats = PuzzLink(name)`, and their fields do the rest. Any other turns a `Link`
into a board and back, and lists `link_format(...)` in its `formats`.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from satpuzzle.boards import AnyBoard
from satpuzzle.boards.link_body import BLANK as BLANK
from satpuzzle.boards.link_body import UNKNOWN as UNKNOWN
from satpuzzle.boards.link_body import Body
from satpuzzle.boards.link_body import write_mask as write_mask
from satpuzzle.boards.link_body import write_numbers as write_numbers
from satpuzzle.boards.link_body import write_packed as write_packed
from satpuzzle.boards.link_body import write_small_numbers as write_small_numbers
from satpuzzle.core import BoardError
from satpuzzle.formats.format import Format, line_format
from satpuzzle.formats.rows import bare

MAX_SIDE = 1000

# Any host will do: the sites have many mirrors.
PAGE = r"(?:https?://)?[\w.-]+\.\w+(?::\d+)?/(?:[\w~.-]+/)*?p(?:\.html)?\?"
PAGE += r"(?:\w+=\w+&)*+"  # the page's options, as in type=editor&, come first
_NAMED = re.compile(
    rf'^[ \t"<]*{PAGE}(?:m\+)?([a-z0-9-]++\w*?)(?:_edit|_play|_test)?(?![\w-])',
    re.IGNORECASE | re.MULTILINE,
)
_PARTS = re.compile(r'/(?:([a-z]*)/)?([0-9]{1,9})/([0-9]{1,9})(?:/([^\s",;>&#]*+))?(?![^\s",;>&#])')
_ESCAPE = re.compile("%(?:2[BDEF]|3[AD]|40|25)", re.IGNORECASE)  # of + - . / : = @ %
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

    def read_as_written(line: str) -> AnyBoard:
        link, remark = _link_and_remark(line)
        if link.name not in names:
            raise BoardError(f"this is a link to a {link.name}, not a {names[0]}")
        if link.flags.strip(flags):
            raise BoardError(f"the {link.name} variant {link.flags!r:.20} is not supported")
        return read(link).with_notes(comment=remark) if remark else read(link)

    def read_line(line: str) -> AnyBoard:
        try:
            return read_as_written(line)  # some bodies have a % of their own
        except BoardError:
            if "%" not in line:
                raise
        from urllib.parse import unquote

        return read_as_written(_ESCAPE.sub(lambda found: unquote(found[0]), line))

    write_line = None if write is None else lambda board: _url(write(board))
    format = line_format("url", lambda head: name_in(head) in names, read_line, write_line)
    return format._replace(names=names)


def name_in(text: str) -> str | None:
    """The puzzle named by the first link that starts a line, if any."""
    found = _NAMED.search(text) if "?" in text else None
    return found and found[1].lower()


def parse_link(line: str) -> Link:
    """The parts of the link that a line starts with. A remark may follow it."""
    return _link_and_remark(line)[0]


def _link_and_remark(line: str) -> tuple[Link, str]:
    if not (start := _NAMED.match(line)):
        raise BoardError(f"{line!r:.40} is not a puzz.link or pzv.jp link")
    name, parts = start[1].lower(), _PARTS.match(line, start.end())
    if not parts or "/v:" in parts[0]:
        if "/v:" in (rest := line[start.end() :]):
            raise BoardError(f"this link is marked as a variant of {name}, with rules of its own")
        raise BoardError(f"a link goes on with /COLUMNS/ROWS/ after {name}, not {rest!r:.40}")
    flags, columns, rows, body = parts.groups("")
    link = Link(name, int(rows), int(columns), body.rstrip("/"), flags)
    _check_size(link)
    remark = _REMARK.search(bare(line)) if parts.end() < len(line) else None
    return link, remark[1] if remark else ""


def _check_size(link: Link) -> None:
    if not (0 < link.rows <= MAX_SIDE and 0 < link.columns <= MAX_SIDE):
        raise BoardError(f"a link's sides run from 1 to {MAX_SIDE}: {link.rows}x{link.columns}")


def _url(link: Link) -> str:
    _check_size(link)
    parts = [link.name, link.flags, str(link.columns), str(link.rows), link.body]
    # A closing full stop would be taken for the end of a sentence.
    return "https://puzz.link/p?" + "/".join(filter(None, parts)) + "/" * link.body.endswith(".")


def read_numbers(body: str, count: int) -> list[int]:
    """The `count` numbers of a body, each a number, BLANK or UNKNOWN."""
    return whole(body, lambda rest: rest.numbers(count))


def read_packed(body: str, count: int, base: int, each: int) -> list[int]:
    """`count` values below `base`, packed `each` to a character, the first most significant."""
    return whole(body, lambda rest: rest.packed(count, base, each).tolist())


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
