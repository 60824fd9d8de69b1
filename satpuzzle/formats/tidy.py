"""A short way through the commonest texts: a lone link, a lone line, and board text as written.

On a small board, allowing for all that a file may hold takes longer than solving it. Whatever is
in any doubt, or wrong, is left to the long way.
"""

import re

from satpuzzle.boards import AnyBoard, Key, board_class
from satpuzzle.boards.layouts import Layout
from satpuzzle.core import PuzzleError
from satpuzzle.formats import detect, puzzlink, pzprv3
from satpuzzle.formats import text as board_text
from satpuzzle.formats.format import first_content
from satpuzzle.formats.sheet import may_be_words

LONGEST = 10_000

_HEADING = re.compile(r"(?:kind: (\w+)(?=\n))?(\n?(?:[a-z-]++: \w{1,20}\n)*+)", re.ASCII)
_UNTIDY = re.compile(r"[^\w.#?*=: \n]", re.ASCII)
_SELF_NAMING = "url", "tatham", "pzprv3"


def board_in(text: str, kind: str | type[AnyBoard] | None) -> AnyBoard | None:
    try:
        if text.startswith("http"):
            return _link(text.rstrip(), kind)
        return _plain(text, kind) if len(text) <= LONGEST else None
    except PuzzleError:
        return None


def _link(line: str, kind: str | type[AnyBoard] | None) -> AnyBoard | None:
    name = line.isprintable() and puzzlink.name_in(line)
    format = name and detect.named_format("url", name)
    if not (format and format.read_line):
        return None
    is_asked = kind is None or format in (board_class(kind).formats or ())
    return format.read_line(line) if is_asked else None


def _plain(text: str, kind: str | type[AnyBoard] | None) -> AnyBoard | None:
    heading = _HEADING.match(text)
    assert heading
    name, keys = heading.groups()
    body = text[heading.end() :].removesuffix("\n")
    if not (wanted := kind or name) or _UNTIDY.search(body) or pzprv3.name_in(body) is not None:
        return None
    cls = board_class(wanted)
    if name not in (None, cls.kind) or "\n\n" in text or " \n" in text or not body.strip():
        return None
    detect.refuse_foreign(head := keys + body)
    for format in cls.formats or ():
        if format.name not in _SELF_NAMING and format.fits(head):
            is_lone = first_content([text]) == body and not {"\n", ":"} & {*body}
            return format.read_line(body) if is_lone and format.read_line else None
    return _board_text(cls, keys, body) if board_text.holds(cls) else None


def _board_text(cls: type[AnyBoard], keys: str, body: str) -> AnyBoard | None:
    fields, layer = cls.fields, next(iter(cls.fields))
    if may_be_words(fields[layer], body):
        return None
    given: dict[str, str | list[str]] = {}
    for line in keys.replace("-", "_").split("\n"):
        key, _, value = line.partition(": ")
        if line:
            if key in given or not isinstance(fields.get(key), Key):
                return None
            given[key] = value
    *layers, last = body.split(":\n")
    for part in layers:
        *rows, following = part.split("\n")
        given[layer], layer = rows, following
        if layer in given or not isinstance(fields.get(layer), Layout):
            return None
    given[layer] = last.split("\n")
    return cls(**given) if body.count(":") == len(layers) else None
