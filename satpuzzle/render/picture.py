"""A finished picture, and its files."""

import functools
import os
from collections.abc import Callable
from pathlib import Path

from satpuzzle.core import PuzzleError, palette, write_atomically
from satpuzzle.render.scene import Shapes, Sheet, printable, rectangle

MARGIN = 18
ENDINGS = (".svg", ".png", ".pdf")


class Picture:
    """What `draw` returns. The same picture always gives the same bytes."""

    def __init__(
        self, content: Sheet, title: str, booklet: Callable[[], bytes] | None = None
    ) -> None:
        self.content = content
        self.title = title
        self._booklet = booklet

    @functools.cached_property
    def svg(self) -> str:
        from satpuzzle.render import painter, tidy

        return tidy.tidied(painter.svg(self._on_paper()), printable(self.title))

    @functools.cached_property
    def png(self) -> bytes:
        from satpuzzle.render import painter

        return painter.png(self._on_paper())

    @functools.cached_property
    def pdf(self) -> bytes:
        """One page; or, for a pack, a booklet with the answers at the back."""
        from satpuzzle.render.pdf import document

        if self._booklet:
            return self._booklet()
        return document([self._on_paper()], {"Title": self.title})

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write SVG, PNG or PDF, as the name's ending says."""
        write_atomically(path, getattr(self, format_of(path)))

    def _on_paper(self) -> Sheet:
        width, height = (round(n + 2 * MARGIN) for n in (self.content.width, self.content.height))
        edge = rectangle(0.5, 0.5, width - 0.5, height - 0.5)
        paper = Shapes([edge], palette.PAPER, palette.SHADE, 1, rounding=12)
        return Sheet(width, height).add(paper).paste(self.content, MARGIN, MARGIN)

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Picture: {self.title}>"


def format_of(path: str | os.PathLike[str]) -> str:
    ending = Path(path).suffix.lower()
    if ending not in ENDINGS:
        raise PuzzleError(f"{os.fspath(path)}: a picture's name ends in .svg, .png or .pdf")
    return ending[1:]
