"""The fonts that a PDF embeds, and which of them sets each letter."""

from __future__ import annotations

import functools
import os
import struct
import threading
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, cast

import matplotlib
import numpy as np
from matplotlib import ft2font
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from satpuzzle.core import PuzzleError
from satpuzzle.render.scene import printable

BUNDLED = Path(matplotlib.get_data_path(), "fonts", "ttf")
CAN_SHAPE = hasattr(ft2font, "__libraqm_version__")  # from Matplotlib 3.11

registry_lock = threading.RLock()  # ReportLab's fonts are global, and serve one document at a time


class Font:
    """One TrueType file. ReportLab knows it by its `path`."""

    def __init__(self, path: str) -> None:
        self.path = path
        try:
            with registry_lock, open(path, "rb") as file:
                pdfmetrics.registerFont(TTFont(path, file))
        except (TTFError, struct.error, KeyError, IndexError, ValueError) as error:
            raise PuzzleError(f"{path} is no TrueType font that can be embedded: {error}") from None
        face = cast(Any, pdfmetrics.getFont(path)).face
        self.advances: dict[str, float] = {
            chr(code): face.charWidths[code] / 1000
            for code, glyph in face.charToGlyph.items()
            if glyph
        }

    def outlines(self, text: str) -> tuple[Any, Any]:
        """The vertices, in units of the font's size, and Matplotlib's codes of a shaped text."""
        vertices, codes = text_to_path.get_text_path(self._for_shaping, text)
        return np.reshape(vertices, (-1, 2)) / text_to_path.FONT_SCALE, codes

    def shaped_width(self, text: str) -> float:
        return text_to_path.get_text_width_height_descent(text, self._for_shaping, False)[0]

    @property
    def _for_shaping(self) -> FontProperties:
        return FontProperties(fname=self.path, size=1)


@functools.cache
def _font(path: str) -> Font:
    return Font(path)


class Run(NamedTuple):
    """Letters in one font. If they must be joined or reordered, they are drawn as outlines."""

    text: str
    font: Font
    width: float  # in units of the font's size
    is_shaped: bool = False


class Typeface:
    """Pairs of a regular and a bold font. Each letter is set in the first that has it."""

    def __init__(self, *pairs: Sequence[str | os.PathLike[str]]) -> None:
        self.pairs = [[os.path.abspath(path) for path in pair] for pair in pairs]
        self.runs = functools.lru_cache(20_000)(self._runs)

    def __add__(self, other: Typeface) -> Typeface:
        return Typeface(*self.pairs, *other.pairs)

    def fonts(self, bold: bool = False) -> list[Font]:
        return [_font(pair[-bold]) for pair in self.pairs]

    def width(self, text: str, bold: bool = False) -> float:
        return sum(run.width for run in self.runs(text, bold))

    def fault(self, text: str, bold: bool = False) -> str | None:
        """Why a text would not come out as it is written, if so."""
        runs = self.runs(text, bold)
        if missing := [c for run in runs for c in run.text if c not in run.font.advances]:
            letters = " ".join([*dict.fromkeys(missing)][:8])
            return f"the fonts lack {letters} (a book takes a TrueType `font` that has them)"
        if not CAN_SHAPE and _needs_shaping(text):
            return "its script is written from the right or joined, which takes Matplotlib 3.11"
        return None

    def _runs(self, text: str, bold: bool) -> list[Run]:
        fonts, text = self.fonts(bold), printable(unicodedata.normalize("NFC", text))
        if CAN_SHAPE and _needs_shaping(text):
            font = max(fonts, key=lambda font: sum(letter in font.advances for letter in text))
            if all(letter in font.advances for letter in text):
                return [Run(text, font, font.shaped_width(text), True)]
            return [Run(text, font, len(text))]
        runs = []
        for font, letters in groupby(
            text, lambda letter: next((f for f in fonts if letter in f.advances), fonts[0])
        ):
            run = "".join(letters)
            runs.append(Run(run, font, sum(font.advances.get(letter, 0.6) for letter in run)))
        return runs


SANS = Typeface([BUNDLED / "DejaVuSans.ttf", BUNDLED / "DejaVuSans-Bold.ttf"])
SERIF = Typeface([BUNDLED / "STIXGeneral.ttf", BUNDLED / "STIXGeneralBol.ttf"])


def _needs_shaping(text: str) -> bool:
    return not text.isascii() and any(
        unicodedata.bidirectional(letter) in ("R", "AL")
        or unicodedata.category(letter) in ("Mn", "Mc")
        for letter in unicodedata.normalize("NFC", text)
    )
