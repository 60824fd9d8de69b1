"""A board's notes as lines of board text, such as `title: The bridge`."""

import json
import re
from collections.abc import Container
from contextlib import suppress

from satpuzzle.formats.rows import PADDING

# Any other key could be a rule, so it is a note only after the prefix.
KEYS = {"title", "author", "copyright", "license", "source", "rating", "comment"}
KEYS |= {"date", "description", "difficulty"}
PREFIX = "note-"

_QUOTED_CELL = re.compile(r'(?:^|(?<=[,;\t]))"((?:[^"]|"")*+)"(?=[,;\t]|\s*$)')
_NOTE = re.compile(rf'[\s,;"]*+({"|".join(KEYS)}|licence|{PREFIX}[^\s:]*)\s*:', re.IGNORECASE)


def read(line: str) -> tuple[str, str] | None:
    """The key and text of a note, from a line that a spreadsheet may have quoted and padded."""
    if not (found := _NOTE.match(line)):
        return None
    text = _QUOTED_CELL.sub(lambda cell: cell[1].replace('""', '"'), line)
    text = text.partition(":")[2].strip(PADDING)
    if text.startswith('"'):
        with suppress(ValueError):
            text = json.loads(text)
    if not found[1].lower().startswith(PREFIX):
        return found[1].lower().replace("licence", "license"), text
    from urllib.parse import unquote

    return unquote(found[1][len(PREFIX) :]), text


def write(key: str, text: str, taken: Container[str]) -> str:
    """The line for a note. Text that is not plain is written as a JSON string."""
    if key not in KEYS or key in taken:
        from urllib.parse import quote

        key = PREFIX + quote(key, safe="")
    if text != text.strip(PADDING) or '"' in text or not text.isprintable():
        text = json.dumps(text, ensure_ascii=not text.replace("\n", "").isprintable())
    return f"{key}: {text}"
