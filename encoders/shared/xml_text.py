"""XML that may come from anywhere, as a tree of elements."""

from collections.abc import Iterable, Mapping
from typing import Any

import satpuzzle as sp

MAX_CHARACTERS = 20_000_000


def parsed(lines: Iterable[str]) -> Any:
    """The root element. Tags lose their namespace."""
    from html.entities import entitydefs

    from defusedxml import DefusedXmlException, ElementTree

    parser, size = ElementTree.XMLParser(), 0
    parser.entity.update(entitydefs)  # webpbn's DTD has those of HTML, such as &copy;
    text = []
    for line in lines:
        text.append(line.rstrip("\r\n"))
        if (size := size + len(line) + 1) > MAX_CHARACTERS:
            raise sp.BoardError(f"too large: the limit is {MAX_CHARACTERS:,} characters of XML")
    try:
        parser.feed("\n".join(text).lstrip())
        root = parser.close()
    except DefusedXmlException:
        raise sp.BoardError("XML that declares entities is refused") from None
    except (ElementTree.ParseError, UnicodeError) as error:
        raise sp.BoardError(f"this is not well-formed XML: {error}") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def notes_in(element: Any, keys: Mapping[str, str]) -> dict[str, str]:
    """The notes among an element's attributes and children. `keys` has each name's note."""
    found = {key: element.get(name) or element.findtext(name) or "" for name, key in keys.items()}
    return {key: text.strip() for key, text in found.items() if text.strip()}
