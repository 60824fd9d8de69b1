"""Names for parts of a board, such as the gates and variables of a reduction."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np

from satpuzzle.core import Cell, palette
from satpuzzle.render.scene import Points, Shapes, Sheet, Words, rectangle, text_width

Label: TypeAlias = tuple[str, Cell, Cell]  # a text, and two corners of the cells that it names
Box: TypeAlias = tuple[float, float, float, float]  # left, top, right, bottom

COLOUR = "#7c3aed"
SIZE, HEIGHT, MOST_LETTERS = 10, 13, 40
MOST_LABELS = 3_000
MARGIN_COLUMNS = 2  # a short tag this near the left edge stands beside the board
MOST_OVERHANG = 2  # on a crowded board, a tag is at most this many times as wide as its cells


def labelled(
    board: Sheet, corner: Points, unit: float, labels: Sequence[Label], crowded: bool
) -> tuple[Sheet, int]:
    """The sheet with each label's cells boxed and tagged, and how many labels found no room."""
    boxes, texts, tags = [], [], np.empty((0, 4))
    for name, first, last in labels[:MOST_LABELS]:
        left, top = corner + unit * np.array(first[::-1])
        right, bottom = corner + unit * (np.array(last[::-1]) + 1)
        text = str(name)
        text = text if len(text) <= MOST_LETTERS else text[: MOST_LETTERS - 1] + "\u2026"
        width = SIZE * text_width(text) + 6
        if first[1] < MARGIN_COLUMNS and width < 4 * HEIGHT:
            places = [(-width - 4, (top + bottom - HEIGHT) / 2)]
        elif crowded and width > MOST_OVERHANG * (right - left):
            continue
        else:
            places = [(left, top - HEIGHT), (left, bottom)]
        if tag := _first_clear(((x, y, x + width, y + HEIGHT) for x, y in places), tags):
            tags = np.vstack([tags, tag])
            boxes.append(rectangle(left, top, right, bottom))
            texts.append(text)
    if not texts:
        return board, len(labels)
    x, y = -tags[:, :2].min(axis=0, initial=0)
    width, height = np.maximum(tags[:, 2:].max(axis=0), (board.width, board.height))
    items = (
        Shapes(boxes, None, COLOUR, 1 if crowded else 1.5),
        Shapes([rectangle(*tag) for tag in tags], COLOUR),
        Words(texts, (tags[:, :2] + tags[:, 2:]) / 2, SIZE, palette.WHITE),
    )
    sheet = Sheet(x + width, y + height).paste(board, x, y).add(*items, x=x, y=y)
    return sheet, len(labels) - len(texts)


def _first_clear(boxes: Iterable[Box], taken: Points) -> Box | None:
    for box in boxes:
        if not ((taken[:, :2] < box[2:]) & (taken[:, 2:] > box[:2])).all(axis=1).any():
            return box
    return None
