"""The formats in which Sokoban levels are read and written."""

import re
from collections.abc import Iterable, Iterator

import satpuzzle as sp
from encoders.moves.sokoban import sok
from encoders.moves.sokoban.board import Sokoban
from encoders.shared import xml_text

SLC = re.compile(r"<(SokobanLevels|LevelCollection)[\s>]")
# In .slc, Copyright holds the author's name.
SET_NOTES = {"Title": "collection", "Description": "description", "Email": "email", "Url": "url"}
LEVEL_NOTES = {"Id": "title", "Copyright": "author"}


def _read_slc(lines: Iterable[str]) -> Iterator[Sokoban | sp.BoardError]:
    root = xml_text.parsed(lines)
    shared = xml_text.notes_in(root, SET_NOTES)
    levels = [(group, level) for group in root.iter() for level in group.findall("Level")]
    for number, (group, level) in enumerate(levels, 1):
        notes = xml_text.notes_in(level, LEVEL_NOTES)
        notes.setdefault("author", group.get("Copyright", ""))
        rows = [row.text or "" for row in level.findall("L")]
        try:
            if level.get("Height", "").strip() not in ("", str(len(rows))):
                raise sp.BoardError(f"its Height is {level.get('Height'):.9}, not {len(rows)}")
            yield Sokoban(rows).with_notes(notes | shared)
        except sp.BoardError as error:
            yield sp.BoardError(f"level {number}: {error}")


formats = (
    sp.Format("slc", SLC.search, _read_slc, suffixes=(".slc",)),
    sp.Format(
        "xsb", sok.OPENING.search, sok.read, sok.write, (".xsb", ".sok"), True, suits=sok.suits
    ),
)
