"""A picture as plain data: shapes, words and pixels on a sheet. x runs right, and y down."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from satpuzzle.core import palette

if TYPE_CHECKING:
    from matplotlib.font_manager import FontProperties

Align: TypeAlias = Literal["left", "center", "right"]
Points: TypeAlias = NDArray[np.float64]  # points x 2

FONT = "DejaVu Sans"  # comes with Matplotlib, so that a picture is the same everywhere
LEADING = 1.4


class Shapes(NamedTuple):
    """Lines through points, or closed outlines; given `at`, a copy at each of those places."""

    runs: Sequence[ArrayLike] | Points
    fill: str | None = None
    stroke: str | None = None
    width: float = 0
    closed: bool = True
    rounding: float = 0  # how far from each corner a closed outline starts to turn
    at: Points | None = None


class Words(NamedTuple):
    """Texts in one style, each centred on the height of its place."""

    texts: Sequence[str]
    at: ArrayLike
    size: float
    colour: str = palette.INK
    bold: bool = False
    align: Align = "center"


class Pixels(NamedTuple):
    """An image with a pixel to the unit, and its corner at the origin."""

    rgb: NDArray[np.uint8]


Item: TypeAlias = Shapes | Words | Pixels


class Placed(NamedTuple):
    item: Item
    x: float
    y: float
    scale: float


@dataclass
class Sheet:
    """Items in the order that they are painted. A unit is a CSS pixel, or a point in PDF."""

    width: float
    height: float
    placed: list[Placed] = field(default_factory=list)

    def add(self, *items: Item, x: float = 0, y: float = 0, scale: float = 1) -> Sheet:
        self.placed += [Placed(item, x, y, scale) for item in items]
        return self

    def paste(self, other: Sheet, x: float, y: float, scale: float = 1) -> Sheet:
        for item, left, top, size in other.placed:
            self.add(item, x=x + left * scale, y=y + top * scale, scale=size * scale)
        return self

    def fitted(self, width: float, height: float) -> Sheet:
        """A copy as large as will fit in a box."""
        scale = min(width / self.width, height / self.height)
        return Sheet(self.width * scale, self.height * scale).paste(self, 0, 0, scale)


def rectangle(left: float, top: float, right: float, bottom: float) -> Points:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)


def stacked(sheets: Iterable[Sheet | None], gap: float) -> Sheet:
    """Sheets one below another."""
    parts = [sheet for sheet in sheets if sheet]
    whole = Sheet(max(part.width for part in parts), -gap)
    for part in parts:
        whole.paste(part, 0, whole.height + gap)
        whole.height += gap + part.height
    return whole


def tiled(sheets: Sequence[Sheet], columns: int, gap: float) -> Sheet:
    """Sheets in rows, with their columns in line."""
    widths = [
        max(sheet.width for sheet in sheets[n::columns]) for n in range(len(sheets[:columns]))
    ]
    lefts = np.cumsum([0, *(width + gap for width in widths)]).tolist()
    rows = []
    for first in range(0, len(sheets), columns):
        parts = sheets[first : first + columns]
        rows.append(Sheet(lefts[-1] - gap, max(part.height for part in parts)))
        for left, part in zip(lefts, parts, strict=False):
            rows[-1].paste(part, left, 0)
    return stacked(rows, gap)


def paragraph(
    text: str,
    width: float,
    size: float = 13,
    colour: str = palette.MUTED,
    *,
    bold: bool = False,
    most_lines: int = 20,
) -> Sheet | None:
    """Text wrapped to a width, and cut short if it is too long. None if there is no text."""
    lines: list[str] = []
    rest = " ".join(text.split())
    while rest and len(lines) < most_lines:
        reach = np.cumsum([text_width(letter, bold) for letter in rest[:500]]) * size
        end = max(1, int(np.searchsorted(reach, width)))
        if end < len(rest) and " " in rest[: end + 1]:
            end = rest.rindex(" ", 0, end + 1)
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    if not lines:
        return None
    if rest:
        lines[-1] = lines[-1][:-2] + "\u2026"
    places = [(0, size * LEADING * (line + 0.5)) for line in range(len(lines))]
    sheet = Sheet(size * max(text_width(line, bold) for line in lines), size * LEADING * len(lines))
    return sheet.add(Words(lines, places, size, colour, bold, "left"))


def printable(text: str) -> str:
    """With spaces for control characters. Those that say whether letters join are kept."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)


def text_width(text: str, bold: bool = False) -> float:
    """In units of the font's size."""
    return sum(_advance(letter, bold) for letter in text)


def font(size: float, bold: bool) -> FontProperties:
    from matplotlib.font_manager import FontProperties

    return FontProperties(
        family=FONT, style="normal", weight="bold" if bold else "normal", size=size
    )


@functools.cache
def _advance(letter: str, bold: bool) -> float:
    from matplotlib.font_manager import findfont, get_font

    face: Any = get_font(findfont(font(10, bold)))
    if not face.get_char_index(ord(letter)):
        return 1.0
    face.set_size(100, 72)
    return float(face.load_char(ord(letter)).linearHoriAdvance / 65536 / 100)
