"""Painting sheets as the pages of a PDF, with ReportLab."""

import hashlib
import io
import logging
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, cast

import numpy as np
from matplotlib.path import Path
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFInfo, PDFString
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from satpuzzle.core import palette
from satpuzzle.render.painter import ALIGNMENTS, HALF_CAPITAL, path_of
from satpuzzle.render.scene import Pixels, Shapes, Sheet, Words, printable
from satpuzzle.render.typeface import SANS, Typeface, registry_lock

FILL_NON_ZERO = 1
ROUND = 1  # as a line's cap or join
PIXELS_PER_POINT = 2
MOST_IMAGE_SIDE = 4800


class Prose(Words):
    """Words in a document's own typeface, rather than in that of boards."""


class Bookmark(NamedTuple):
    title: str
    page: int  # from 1
    depth: int = 0


def document(
    pages: Iterable[Sheet],
    facts: Mapping[str, str],
    bookmarks: Sequence[Bookmark] = (),
    prose: Typeface = SANS,
    signs: Typeface = SANS,
) -> bytes:
    """A page for each sheet, with its fonts embedded. `facts` are its Title, Author and so on."""
    with registry_lock:
        # Unless it starts with a font of ours, every page names Helvetica, which is not embedded.
        file, first_font = io.BytesIO(), cast(Any, signs.fonts()[0].path)
        pdf = Canvas(file, invariant=True, initialFontName=first_font)
        for number, page in enumerate(pages, 1):
            pdf.setPageSize((page.width, page.height))
            pdf.setTrimBox((0, 0, page.width, page.height))
            _paint(pdf, page, prose, signs)
            for at, mark in enumerate(bookmarks):
                if mark.page == number:
                    pdf.bookmarkPage(str(at))
                    pdf.addOutlineEntry(printable(mark.title), str(at), mark.depth, closed=True)
            pdf.showPage()
        _undated(pdf, facts)
        pdf.save()
    return file.getvalue()


class _Facts(PDFInfo):
    def __init__(self, facts: Mapping[str, str]) -> None:
        self.facts = {name: PDFString(printable(text)) for name, text in facts.items() if text}

    def format(self, document: Any) -> Any:
        return PDFDictionary(self.facts).format(document)


def _undated(pdf: Any, facts: Mapping[str, str]) -> None:
    """ReportLab would give a made-up date, and one from the environment if there is one."""
    pdf._doc.info = _Facts(facts)
    pdf._doc.signature = hashlib.md5(repr(facts).encode(), usedforsecurity=False)


def _paint(pdf: Canvas, page: Sheet, prose: Typeface, signs: Typeface) -> None:
    """All is scaled here, so that sizes and widths in the file are true points."""
    pdf.setLineCap(ROUND)
    pdf.setLineJoin(ROUND)
    for item, x, y, scale in page.placed:
        origin, unit = np.array([x, page.height - y]), np.array([scale, -scale])
        pdf.saveState()
        match item:
            case Shapes():
                _paint_shapes(pdf, item, origin, unit)
            case Words():
                _paint_words(pdf, item, origin, unit, prose if isinstance(item, Prose) else signs)
            case Pixels():
                _paint_pixels(pdf, item, origin, scale)
        pdf.restoreState()


def _use(pdf: Canvas, role: str, colour: str) -> None:
    """Set the "Fill" or the "Stroke". A grey is given as one, to print with black ink alone."""
    red, green, blue = (channel / 255 for channel in palette.channels(colour))
    alpha = int(colour[7:], 16) / 255 if colour[7:] else None
    if red == green == blue:
        getattr(pdf, f"set{role}Gray")(red, alpha)
    else:
        getattr(pdf, f"set{role}ColorRGB")(red, green, blue, alpha)


def _paint_shapes(pdf: Canvas, shapes: Shapes, origin: Any, unit: Any) -> None:
    is_stroked = bool(shapes.stroke and shapes.width)
    if shapes.fill:
        _use(pdf, "Fill", shapes.fill)
    if shapes.stroke and is_stroked:
        _use(pdf, "Stroke", shapes.stroke)
        pdf.setLineWidth(shapes.width * unit[0])
    outline: Any = path_of(shapes)
    path = _traced(pdf, outline.vertices * unit, outline.codes)
    places = origin + unit * (np.zeros((1, 2)) if shapes.at is None else shapes.at)
    for x, y in places.tolist():
        pdf.saveState()
        pdf.translate(x, y)
        pdf.drawPath(path, is_stroked, bool(shapes.fill), FILL_NON_ZERO)
        pdf.restoreState()


def _traced(pdf: Canvas, vertices: Any, codes: Any) -> PDFPathObject:
    path, points = pdf.beginPath(), iter(zip(vertices.tolist(), codes, strict=True))
    last = [0.0, 0.0]
    for point, code in points:
        if code == Path.MOVETO:
            path.moveTo(*point)
        elif code == Path.LINETO:
            path.lineTo(*point)
        elif code == Path.CURVE4:
            path.curveTo(*point, *next(points)[0], *(point := next(points)[0]))
        elif code == Path.CURVE3:
            handle, point = np.array(point), next(points)[0]
            path.curveTo(*(last + 2 * handle) / 3, *(point + 2 * handle) / 3, *point)
        else:
            path.close()
        last = point
    return path


def _paint_words(pdf: Canvas, words: Words, origin: Any, unit: Any, face: Typeface) -> None:
    _use(pdf, "Fill", words.colour)
    size, letters, font = float(words.size * unit[0]), pdf.beginText(), None
    places = origin + unit * np.reshape(words.at, (-1, 2)) - (0, HALF_CAPITAL * size)
    for text in {text for text in words.texts if not text.isascii()}:
        if fault := face.fault(text, words.bold):
            logging.getLogger("satpuzzle").warning("%.60r will not print rightly: %s", text, fault)
    for text, (x, y) in zip(words.texts, places.tolist(), strict=True):
        x -= ALIGNMENTS[words.align] * size * face.width(text, words.bold)
        for run in face.runs(text, words.bold):
            if run.is_shaped:
                vertices, codes = run.font.outlines(run.text)
                path = _traced(pdf, vertices * size + (x, y), codes)
                pdf.drawPath(path, False, True, FILL_NON_ZERO)
            else:
                if run.font is not font:
                    letters.setFont((font := run.font).path, size)
                letters.setTextOrigin(x, y)
                letters.textOut(run.text)
            x += size * run.width
    pdf.drawText(letters)


def _paint_pixels(pdf: Canvas, pixels: Pixels, origin: Any, scale: float) -> None:
    """Enlarged first, since viewers blur an image as they enlarge it."""
    rows, columns, _ = pixels.rgb.shape
    times = max(1, min(round(scale * PIXELS_PER_POINT), MOST_IMAGE_SIDE // max(rows, columns)))
    image = ImageReader(Image.fromarray(pixels.rgb.repeat(times, 0).repeat(times, 1)))
    pdf.drawImage(image, origin[0], origin[1] - rows * scale, columns * scale, rows * scale)
