"""Setting a book's text."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from satpuzzle.books.paper import LEAST_LINE, LEAST_TYPE
from satpuzzle.core import PuzzleError
from satpuzzle.render.pdf import Prose
from satpuzzle.render.scene import Align, Shapes, Sheet
from satpuzzle.render.typeface import SANS, SERIF, Typeface

FontFiles: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

BLACK = "#000000"
LEADING = 1.28
LARGE_PRINT, LARGEST_PRINT = 16, 36


@dataclass
class Style:
    """Typefaces, sizes in points, and the texts that the typefaces could not set."""

    prose: Typeface
    signs: Typeface  # what is written on boards
    least: float  # no writing is smaller
    small: float
    body: float
    colour: bool
    faults: dict[str, str] = field(default_factory=dict)

    @property
    def is_large(self) -> bool:
        return self.least > LEAST_TYPE

    @property
    def heading(self) -> float:
        return max(24, 1.4 * self.body)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return size * self.prose.width(text, bold)

    def lines(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        """Broken at spaces or, in a word that is too long, anywhere."""
        lines: list[str] = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}", size, bold) <= width:
                lines[-1] += f" {word}"
            elif self.width(word, size, bold) <= width:
                lines.append(word)
            else:
                lines.append(word[0])
                for letter in word[1:]:
                    if self.width(lines[-1] + letter, size, bold) > width:
                        lines.append("")
                    lines[-1] += letter
        return lines

    def line(
        self, text: str, width: float, size: float, bold: bool = False, align: Align = "left"
    ) -> Sheet:
        self.proofread(text, self.prose, bold)
        x = {"left": 0, "center": width / 2, "right": width}[align]
        words = Prose([text], [(x, size * LEADING / 2)], size, BLACK, bold, align)
        return Sheet(width, size * LEADING).add(words)

    def wrapped(
        self, text: str, width: float, size: float, bold: bool = False, align: Align = "left"
    ) -> list[Sheet]:
        """A sheet for each line, so that a page may end after any of them."""
        lines = (line for part in text.splitlines() for line in self.lines(part, width, size, bold))
        return [self.line(line, width, size, bold, align) for line in lines]

    def apart(self, left: str, right: str, width: float, size: float) -> list[Sheet]:
        """A bold text and a small one at the two ends of a line or, if need be, on several."""
        if self.width(left, size, True) + size + self.width(right, self.small) > width:
            return self.wrapped(left, width, size, True) + self.wrapped(right, width, self.small)
        lower = (size - self.small) * (LEADING / 2 + 0.36)  # onto the same baseline
        line = self.line(left, width, size, True)
        return [line.paste(self.line(right, width, self.small, align="right"), 0, lower)]

    def proofread(self, text: str, face: Typeface, bold: bool) -> None:
        if not text.isascii() and (fault := face.fault(text, bold)):
            self.faults.setdefault(text, f"{text!r:.60} cannot be printed: {fault}")

    def refuse_faults(self) -> None:
        for fault in self.faults.values():
            raise PuzzleError(fault)


def style_of(large_print: bool | float, colour: bool, font: FontFiles | None = None) -> Style:
    files = [font] if isinstance(font, str | os.PathLike) else [*(font or ())]
    if len(files) > 2:
        raise PuzzleError("a font is one TrueType file, or a regular and a bold one")
    own = Typeface(*[files] * bool(files))
    own.fonts(), own.fonts(bold=True)  # a bad file is refused before any board is solved
    if not large_print:
        return Style(own + SERIF + SANS, SANS + own, LEAST_TYPE, 9.5, 11.5, colour)
    size = LARGE_PRINT if large_print is True else large_print
    if not (isinstance(size, int | float) and LARGE_PRINT <= size <= LARGEST_PRINT):
        sizes = f"{LARGE_PRINT} to {LARGEST_PRINT}"
        raise PuzzleError(f"large print is True, or from {sizes} points, not {size!r:.40}")
    return Style(own + SANS + SERIF, SANS + own, size, size, size, colour)


def space(height: float) -> Sheet:
    return Sheet(0, height)


def rule(width: float, length: float | None = None) -> Sheet:
    """A line across a width, or across the middle of it."""
    inset = (width - (length or width)) / 2
    line = Shapes([[(inset, 0.5), (width - inset, 0.5)]], None, BLACK, LEAST_LINE, closed=False)
    return Sheet(width, 1).add(line)


def centred(sheet: Sheet, width: float) -> Sheet:
    return Sheet(width, sheet.height).paste(sheet, (width - sheet.width) / 2, 0)
