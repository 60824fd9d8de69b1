"""Painting sheets with Matplotlib, as SVG or PNG.

One artist hands a whole sheet to the renderer: an artist for each digit would be far slower, and
text that goes this way is never read as mathtext or TeX.
"""

import io
import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D
from PIL import Image

from satpuzzle.render.scene import (
    Pixels,
    Points,
    Shapes,
    Sheet,
    Words,
    font,
    printable,
    text_width,
)

POINTS_PER_INCH = 72
PIXELS_PER_UNIT = 2
MOST_PIXELS = 24_000_000
HALF_CAPITAL = 0.36  # of the font's size
ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}  # how much of a text is left of its place
ARC = 0.4477  # a quarter circle's Bezier handles end this share of its radius from the corner
MISSING_GLYPH = r"Glyph \d+ .* missing from|Matplotlib currently does not support"
SETTINGS = {
    "path.simplify": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "satpuzzle",
}

_settings_lock = threading.Lock()  # Matplotlib's settings are global


def svg(sheet: Sheet) -> bytes:
    return _saved(sheet, "svg", dict.fromkeys(["Creator", "Date", "Format", "Type"]))


def png(sheet: Sheet) -> bytes:
    return _saved(sheet, "png", {"Software": None})


def _saved(sheet: Sheet, ending: str, metadata: dict[str, Any]) -> bytes:
    file = io.BytesIO()
    with _own_settings():
        _figure(sheet).savefig(file, format=ending, metadata=metadata)
    return file.getvalue()


@contextmanager
def _own_settings() -> Iterator[None]:
    """The caller's style has no effect on a picture, nor a picture on the caller's style."""
    defaults: Any = {**matplotlib.rcParamsDefault, **SETTINGS}
    with _settings_lock, matplotlib.rc_context(defaults), warnings.catch_warnings():
        warnings.filterwarnings("ignore", MISSING_GLYPH)
        yield


def _figure(sheet: Sheet) -> Figure:
    width, height = math.ceil(sheet.width), math.ceil(sheet.height)
    density = min(PIXELS_PER_UNIT, math.sqrt(MOST_PIXELS / (width * height)))
    inches = width / POINTS_PER_INCH, height / POINTS_PER_INCH
    figure = Figure(inches, dpi=POINTS_PER_INCH * density, frameon=False)
    figure.add_artist(_SheetArtist(sheet, height))
    return figure


class _SheetArtist(Artist):
    def __init__(self, sheet: Sheet, height: int) -> None:
        super().__init__()
        self.sheet, self.height = sheet, height

    def draw(self, renderer: RendererBase) -> None:
        device = cast(float, renderer.points_to_pixels(1.0))
        for item, x, y, scale in self.sheet.placed:
            place = Affine2D().scale(scale, -scale).translate(x, self.height - y).scale(device)
            pen = renderer.new_gc()
            pen.set_snap(False)
            renderer.open_group("item")
            match item:
                case Shapes():
                    _paint_shapes(renderer, pen, item, place, scale)
                case Words():
                    _paint_words(renderer, pen, item, place, scale)
                case Pixels():
                    _paint_pixels(renderer, pen, item, place)
            renderer.close_group("item")
            pen.restore()


def _paint_shapes(
    renderer: RendererBase, pen: GraphicsContextBase, shapes: Shapes, place: Affine2D, scale: float
) -> None:
    pen.set_foreground(shapes.stroke or shapes.fill or "none")
    pen.set_linewidth(shapes.width * scale if shapes.stroke else 0)
    pen.set_capstyle("round")
    pen.set_joinstyle("round")
    fill = to_rgba(shapes.fill) if shapes.fill else None
    path = path_of(shapes)
    if shapes.at is None:
        renderer.draw_path(pen, path, place, fill)
    else:
        size = place.get_matrix()[0, 0]
        renderer.draw_markers(
            pen, path, Affine2D().scale(size, -size), Path(shapes.at), place, fill
        )


def path_of(shapes: Shapes) -> Path:
    vertices, codes = [], []
    for run in shapes.runs:
        points = np.asarray(run, float)
        steps = [Path.LINETO] * len(points)
        if shapes.rounding:
            steps = [Path.LINETO, Path.CURVE4, Path.CURVE4, Path.CURVE4] * len(points)
            points = _rounded(points, shapes.rounding)
        vertices += [points, points[:1]] if shapes.closed else [points]
        codes += [Path.MOVETO, *steps[1:]] + [Path.CLOSEPOLY] * shapes.closed
    return Path(np.concatenate(vertices), codes)


def _rounded(corners: Points, radius: float) -> Points:
    """Each corner as the four points of a Bezier curve."""
    arms = np.stack([np.roll(corners, 1, axis=0), np.roll(corners, -1, axis=0)]) - corners
    lengths = np.linalg.norm(arms, axis=-1, keepdims=True)
    before, after = arms * radius / np.maximum(lengths, 2 * radius)
    curves: Points = corners[:, None] + np.stack([before, ARC * before, ARC * after, after], axis=1)
    return curves.reshape(-1, 2)


def _paint_words(
    renderer: RendererBase, pen: GraphicsContextBase, words: Words, place: Affine2D, scale: float
) -> None:
    pen.set_foreground(words.colour)
    face = font(words.size * scale, words.bold)
    em = words.size * place.get_matrix()[0, 0]
    share = ALIGNMENTS[words.align]
    # SVG aligns text by this anchor, and so stays aligned in a viewer that lacks the font.
    anchor = Text(horizontalalignment=words.align)
    top = renderer.get_canvas_width_height()[1]
    for text, (x, y) in zip(words.texts, place.transform(words.at).tolist(), strict=True):
        text, y = printable(text), y - HALF_CAPITAL * em
        anchor.set_position((x, y))
        left = x - share * em * text_width(text, words.bold)
        renderer.draw_text(
            pen, left, top - y if renderer.flipy() else y, text, face, 0, mtext=anchor
        )


def _paint_pixels(
    renderer: RendererBase, pen: GraphicsContextBase, pixels: Pixels, place: Affine2D
) -> None:
    rows, columns, _ = pixels.rgb.shape
    (left, top), (right, bottom) = place.transform([(0, 0), (columns, rows)])
    density = renderer.get_image_magnification()
    size = max(1, round((right - left) * density)), max(1, round((top - bottom) * density))
    image = Image.fromarray(pixels.rgb).resize(size, Image.Resampling.BOX).convert("RGBA")
    renderer.draw_image(pen, left, bottom, np.ascontiguousarray(np.array(image)[::-1]))
