"""A key that lists the shapes of some pieces, such as a fleet."""

import re
from collections.abc import Mapping
from string import ascii_lowercase, digits
from typing import Any

from satpuzzle.boards import checking
from satpuzzle.boards.fields import Codec, Key
from satpuzzle.boards.link_body import Body, write_packed
from satpuzzle.boards.saved_body import SavedFile, number_in
from satpuzzle.core import BoardError
from satpuzzle.model.pieces import turns_of

LONGEST, MOST_PIECES = 35, 500
BASE_36 = digits + ascii_lowercase
# What a link means by a letter alone.
PRESETS = {
    "c": "3 2 2 1 1 1",
    "d": "4 3 3 2 2 2 1 1 1 1",
    "e": "5 4 4 3 3 3 2 2 2 2 1 1 1 1 1",
    "t": "4 ##/## ###/#.. ###/.#. ##./.##",
    "p": "5 ####/#... ####/.#.. ###./..## ###/##. ###/#.# ###/#../#.. ###/.#./.#. "
    "##./.##/..# ##./.##/.#. ##./.#./.## .#./###/.#.",
    "z": "none",
}
_PIECE = re.compile("[1-9a-z]{2}[0-9a-v]+")  # its width, its height, and its cells


def _drawing(word: str) -> str:
    """One piece, trimmed, and turned the way that all its equals are."""
    rows = ["#" * min(int(word), LONGEST + 1)] if word.isdecimal() else word.split("/")
    cells = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"]
    if set("".join(rows)) - set("#.") or len(checking.pieces(cells)) != 1:
        raise ValueError
    down, across = (range(min(each), max(each) + 1) for each in zip(*cells, strict=True))
    if max(len(down), len(across)) > LONGEST:
        raise ValueError
    return turns_of("/".join("".join(".#"[(r, c) in cells] for c in across) for r in down))[0]


def _read(value: Any) -> tuple[str, ...]:
    words = re.findall(r"[^\s,;]+", value.lower()) if isinstance(value, str) else [*map(str, value)]
    if len(words) > MOST_PIECES:
        raise ValueError
    drawings = {word: _drawing(word) for word in set(words) if words != ["none"]}
    listed = map(drawings.__getitem__, words if drawings else ())
    return tuple(sorted(listed, key=lambda drawing: (-drawing.count("#"), drawing)))


class Shapes(Key[tuple[str, ...]]):
    """Pieces, each a length or a drawing such as `##/#.`. Its value has a drawing for each.

    Links end with it.
    """

    def __init__(self, default: str) -> None:
        expected = f"up to {MOST_PIECES} lengths or drawings in one piece, such as 3 2 ##/#."
        write = lambda pieces: " ".join(map(self.word, pieces)) or "none"  # noqa: E731
        super().__init__(Codec(_read, write, expected), _read(default))
        self._presets = {letter: _read(text) for letter, text in PRESETS.items()}

    @staticmethod
    def word(drawing: str) -> str:
        """A piece as it is written."""
        return drawing if "/" in drawing else str(len(drawing))

    def accept(self, value: Any, shape: Any) -> tuple[str, ...]:
        is_known = type(value) is tuple and value in self._presets.values()
        return value if is_known else super().accept(value, shape)

    def read_ending(self, body: Body, value: Any) -> Any:
        if not (text := body.text[body.at :]):
            raise body.cut_short()
        start, count, *pieces = text.split("/") + [""] * ("/" not in text)
        if text.startswith("//") and text[2:] in self._presets:
            value = self._presets[text[2:]]
        elif not start and count == str(len(pieces)) and all(map(_PIECE.fullmatch, pieces)):
            value = tuple(map(_from_link, pieces))
        else:
            raise BoardError(f"the link's {self.name} is damaged or cut, {body.place()}")
        body.at = len(body.text)
        return value

    def read_file(self, file: SavedFile, values: Mapping[str, Any]) -> Any:
        if (word := file.word().lower()) in self._presets:
            return self._presets[word]
        pieces = [file.word().lower() for _ in range(number_in(word) or 0)]
        if number_in(word) is None or not all(map(_PIECE.fullmatch, pieces)):
            raise file.fault(f"the {self.name} is damaged")
        return tuple(map(_from_link, pieces))

    def write_ending(self, value: Any) -> str:
        for letter, pieces in self._presets.items():
            if value == pieces:
                return f"//{letter}"
        return "/".join(["", str(len(value)), *map(_in_link, value)])


def _from_link(piece: str) -> str:
    width, height = int(piece[0], 36), int(piece[1], 36)
    bits = "".join(f"{int(digit, 32):05b}" for digit in piece[2:]).ljust(width * height, "0")
    marks = bits.translate(str.maketrans("01", ".#"))
    return "/".join(marks[row * width : (row + 1) * width] for row in range(height))


def _in_link(drawing: str) -> str:
    rows = drawing.split("/")
    bits = write_packed([int(mark == "#") for mark in "".join(rows)], 2, 5).rstrip("0")
    return BASE_36[len(rows[0])] + BASE_36[len(rows)] + bits
