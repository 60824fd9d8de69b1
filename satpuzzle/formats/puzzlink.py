"""Links to puzz.link and pzv.jp: `https://puzz.link/p?NAME/COLUMNS/ROWS/BODY`. Never fetched.

A puzzle turns a `Link` into a board and back, and lists `link_format(...)` in its `formats`.
The encodings are those of the sites' library, pzprjs.

>>> read_numbers("1h-10", 4)
[1, -1, -1, 16]
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from satpuzzle.boards import AnyBoard
from satpuzzle.core import BoardError, PuzzleError
from satpuzzle.formats.format import Format, line_format
from satpuzzle.formats.rows import bare

BLANK, UNKNOWN = -1, -2  # no number; a number shown as ?, or a wall without one
MAX_SIDE = 1000
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
LONGEST_RUN = 20

# Any host will do: the sites have many mirrors.
_START = r"(?:https?://)?[\w.-]+\.\w+(?::\d+)?/(?:[\w~.-]+/)*p(?:\.html)?\?"
_START += r"(?:\w+=\w+&)*+(?:m\+)?([\w-]+)"  # the page's options, as in type=editor&, come first
_NAMED = re.compile(rf'^[ \t"<]*{_START}', re.IGNORECASE | re.MULTILINE)
_PARTS = re.compile(r"/(?:([a-z]*)/)?([0-9]{1,9})/([0-9]{1,9})(?:/(.*))?")
_REMARK = re.compile(r'[\s,;][\s,;"#]*(.+)')
_NUMBER = re.compile(r"[0-9a-z.]|-[0-9a-f]{2}|\+[0-9a-f]{3}")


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


def read_numbers(body: str, count: int) -> list[int]:
    """The `count` numbers of a body, each 0-4095, BLANK or UNKNOWN (pzprjs's Number16)."""
    if stray := _NUMBER.sub("", body):
        raise BoardError(f"the link holds a stray {stray[0]!r}")
    return unpack((_number(token[0]) for token in _NUMBER.finditer(body)), count)


def _number(token: str) -> list[int]:
    if token == ".":
        return [UNKNOWN]
    return blanks(token) if token >= "g" else [int(token.lstrip("+-"), 16)]


def write_numbers(numbers: Iterable[int]) -> str:
    """The body that `read_numbers` reads."""
    body = []
    for number, run in groupby(numbers):
        length = len(list(run))
        if number == BLANK:
            body.append(write_blanks(length))
        elif number > 0xFFF:
            raise PuzzleError(f"a link cannot hold the number {number}")
        else:
            prefix = "+" if number > 0xFF else "-" if number > 0xF else ""
            body.append(("." if number == UNKNOWN else f"{prefix}{number:x}") * length)
    return "".join(body)


def blanks(letter: str) -> list[int]:
    """The run of blanks that a letter from g to z stands for."""
    return [BLANK] * (int(letter, 36) - 15)


def write_blanks(length: int) -> str:
    full, rest = divmod(length, LONGEST_RUN)
    return "z" * full + (DIGITS[15 + rest] if rest else "")


def unpack(groups: Iterable[list[int]], count: int) -> list[int]:
    """`count` values from the groups that a body's tokens stand for; all BLANK if it has none."""
    values: list[int] = []
    for group in groups:
        if len(values) >= count:
            raise BoardError("the link goes on past the end of the board")
        values += group
    if 0 < len(values) < count:
        raise BoardError(f"the link is cut short: it has {len(values)} of {count} cells")
    return values[:count] or [BLANK] * count


def read_packed(body: str, count: int, base: int, each: int) -> list[int]:
    """`count` values below `base`, packed `each` to a character, the first most significant."""
    if stray := body.strip(DIGITS[: base**each]):
        raise BoardError(f"the link holds a stray {stray[0]!r}")
    places = [base**place for place in reversed(range(each))]
    groups = ([int(digit, 36) // place % base for place in places] for digit in body)
    return unpack(groups, count) if body else [0] * count


def write_packed(values: Sequence[int], base: int, each: int) -> str:
    """The body that `read_packed` reads."""
    digits = "".join(map(str, values))
    groups = (digits[start : start + each] for start in range(0, len(digits), each))
    return "".join(DIGITS[int(group.ljust(each, "0"), base)] for group in groups)


def read_grid(link: Link, unknown: str | None = None) -> list[list[str]]:
    """A link with a number to a cell, as rows of board text.

    A puzzle that has no `?` says in `unknown` what one would be, and it is refused by that name.
    """
    numbers = read_numbers(link.body, link.rows * link.columns)
    if unknown and UNKNOWN in numbers:
        raise BoardError(f"{unknown}, shown as ?, are not supported")
    cells = [{BLANK: ".", UNKNOWN: "?"}.get(number) or str(number) for number in numbers]
    return [cells[start : start + link.columns] for start in range(0, len(cells), link.columns)]
