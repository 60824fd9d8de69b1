"""XML that may come from anywhere, as a tree of elements."""

from collections.abc import Iterable, Mapping
from typing import Any

import satpuzzle as sp
from encoders.shared import whole_text


def parsed(lines: Iterable[str]) -> Any:
    """The root element. Tags lose their namespace."""
    from html.entities import entitydefs

    from defusedxml import DefusedXmlException, ElementTree

    parser = ElementTree.XMLParser()
    parser.entity.update(entitydefs)  # webpbn's DTD has those of HTML, such as &copy;
    text = whole_text.joined(lines, "XML")
    try:
        parser.feed(text.lstrip())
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
