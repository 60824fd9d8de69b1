"""From an image or an array to a simple nonogram."""

from __future__ import annotations

import os
import warnings
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

import satpuzzle as sp
from encoders.shading.nonogram.board import Nonogram
from encoders.shading.nonogram.clues import MAX_COLOURS

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 50_000_000
MAX_SIDE = 200
USUAL_SIDE = 30
FILE_FORMATS = "PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM"
FAINTEST = 16  # the least difference in brightness, of 255, that makes a picture


class Picture(NamedTuple):
    """A simple board, whose `goal` differs from the scaled `original` in the `changed` cells."""

    board: Nonogram
    original: sp.Grid
    changed: list[sp.Cell]


def from_picture(
    picture: Any,
    size: int | tuple[int, int] | None = None,
    *,
    threshold: int | None = None,
    colours: int = 1,
    seed: int = 0,
    timeout: float | None = 60,
) -> Picture:
    """Scale a picture, reduce it to ink and blank, and change few cells to make it simple.

    `picture` is a path, a Pillow image or an array: of booleans or only 0 and 1, where 1 is ink, or
    of grey, RGB or RGBA pixels. `size` is (rows, columns), or the longer side; by default at most
    30. Cells darker than `threshold` (of 255; by default Otsu's) are ink, and transparent ones are
    blank. With several `colours`, the lightest is blank.
    """
    from PIL.Image import Resampling

    from encoders.shading.nonogram.repair import repaired

    if colours not in range(1, MAX_COLOURS + 1):
        raise sp.PuzzleError(f"colours must be 1-{MAX_COLOURS}, not {colours!r}")
    if threshold is not None and (colours > 1 or threshold not in range(256)):
        raise sp.PuzzleError("threshold must be 0-255, and is for one colour only")
    budget, image = sp.Budget(timeout), _opened(picture)
    rows, columns = _shape(size, image.height, image.width)
    scaled = _on_paper(image).resize((columns, rows), Resampling.BOX)
    if colours == 1:
        grey = np.asarray(scaled.convert("L"))
        original, palette = (grey < (_otsu(grey) if threshold is None else threshold)) * 1, None
    else:
        original, palette = _quantised(scaled, colours)
    goal = repaired(original, np.random.default_rng(seed), budget)
    board = Nonogram.from_grid(goal, palette=palette, goal=goal)
    return Picture(board, original, sp.cells_of(goal != original))


def _opened(picture: Any) -> Image:
    """The picture as RGBA, upright. Its size is checked before any pixel is decoded."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        if isinstance(picture, str | os.PathLike):
            with open(picture, "rb") as file, warnings.catch_warnings():
                warnings.simplefilter("ignore", Image.DecompressionBombWarning)
                return _opened(Image.open(file, formats=FILE_FORMATS))
        image = picture if isinstance(picture, Image.Image) else _from_array(np.asarray(picture))
        if not 0 < image.width * image.height <= MAX_PIXELS:
            raise Image.DecompressionBombError
        image = ImageOps.exif_transpose(image)
        if image.mode.startswith(("I", "F")):  # which Pillow would clip to 8 bits
            image = _from_array(np.asarray(image))
        return image.convert("RGBA")
    except Image.DecompressionBombError:
        raise sp.PuzzleError(f"a picture must have 1 to {MAX_PIXELS:,} pixels") from None
    except sp.PuzzleError:
        raise
    except UnidentifiedImageError:
        raise sp.PuzzleError(f"this is none of {', '.join(FILE_FORMATS)}") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise sp.PuzzleError(f"cannot read the picture: {error}") from None


def _from_array(pixels: Any) -> Image:
    from PIL import Image

    channels = pixels.shape[2:] in [(), (2,), (3,), (4,)]
    if pixels.ndim < 2 or not channels or pixels.dtype.kind not in "biuf":
        raise sp.PuzzleError("an array must be rows x columns of grey, RGB or RGBA pixels")
    if not 0 < pixels.shape[0] * pixels.shape[1] <= MAX_PIXELS:
        raise Image.DecompressionBombError
    brightest = pixels.max()
    if not (pixels.min() >= 0 and brightest < 2**16):
        raise sp.PuzzleError("pixels must run from 0 to 1, to 255 or to 65535")
    if pixels.ndim == 2 and ((pixels == 0) | (pixels == 1)).all():
        pixels = pixels == 0
        brightest = 1
    white = 1 if brightest <= 1 else 255 if brightest <= 255 else 65535
    return Image.fromarray(np.rint(pixels * np.float32(255 / white)).astype(np.uint8))


def _shape(size: Any, height: int, width: int) -> tuple[int, int]:
    longer = max(height, width)
    size = min(longer, USUAL_SIDE) if size is None else size
    if isinstance(size, int | np.integer) and 0 < size <= MAX_SIDE:
        return max(1, round(height * int(size) / longer)), max(1, round(width * int(size) / longer))
    if np.shape(size) == (2,) and all(side in range(1, MAX_SIDE + 1) for side in size):
        return int(size[0]), int(size[1])
    raise sp.PuzzleError(f"size must be n or (rows, columns), up to {MAX_SIDE}, not {size!r}")


def _on_paper(image: Image) -> Image:
    """The image over white. One that would vanish, such as a white icon, is its own outline."""
    from PIL import Image, ImageOps

    laid, alpha = Image.new("RGB", image.size, "white"), image.getchannel("A")
    laid.paste(image, mask=alpha)
    if np.asarray(laid.convert("L")).min() > 255 - FAINTEST and np.asarray(alpha).min() < 255:
        return ImageOps.invert(alpha).convert("RGB")
    return laid


def _otsu(grey: Any) -> int:
    """The threshold that parts dark from light with the most variance between them."""
    if int(grey.max()) - int(grey.min()) < FAINTEST:
        return 128
    counts = np.bincount(grey.ravel(), minlength=256)
    dark, sums = np.cumsum(counts), np.cumsum(counts * np.arange(256.0))
    between = (sums[-1] * dark / grey.size - sums) ** 2 / np.maximum(dark * (grey.size - dark), 1)
    return int(between.argmax()) + 1


def _quantised(image: Image, colours: int) -> tuple[sp.Grid, list[str]]:
    """The cells, with the lightest colour as 0, and the palette of the others."""
    from PIL.Image import Dither, Quantize

    reduced = image.quantize(colours + 1, Quantize.MAXCOVERAGE, kmeans=8, dither=Dither.NONE)
    used, cells = np.unique(np.asarray(reduced), return_inverse=True)
    looks = np.reshape(reduced.getpalette() or [], (-1, 3))[used]
    order = np.argsort(-looks @ [299, 587, 114], kind="stable")
    palette = ["#{:02x}{:02x}{:02x}".format(*look) for look in looks[order[1:]].tolist()]
    return np.argsort(order)[cells].reshape(image.height, image.width), palette
