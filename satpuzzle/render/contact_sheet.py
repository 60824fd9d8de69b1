"""A pack as a contact sheet, which is also the cover of its booklet."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

import numpy as np

from satpuzzle.boards import AnyBoard, GridBoard, board_class
from satpuzzle.core import PuzzleError, palette
from satpuzzle.packs import Level, Pack
from satpuzzle.packs.fairness import for_paper
from satpuzzle.planning import MoveBoard
from satpuzzle.reasoning import LEVELS
from satpuzzle.render.canvas import Canvas
from satpuzzle.render.panel import captioned, noted, panel, sketch, small_print
from satpuzzle.render.scene import Shapes, Sheet, Words, paragraph, rectangle, stacked, tiled
from satpuzzle.render.views import evenly

THUMBNAIL, COLUMNS, MOST_THUMBNAILS, GAP = 132, 6, 36, 16
CURVE_HEIGHT, AXIS_WIDTH, MOST_DOTS = 130, 70, 150


class Thumbnail(NamedTuple):
    name: str
    puzzle: Canvas


def contact_sheet(pack: Pack) -> Sheet:
    """The difficulty curve over the levels, or over an even sample of a long pack."""
    entries = [_thumbnail(pack, pack.levels[n]) for n in evenly(range(len(pack)), MOST_THUMBNAILS)]
    common = [n for n in entries[0].puzzle.notes if all(n in e.puzzle.notes for e in entries)]
    thumbnails = [_sheet(entry, common) for entry in entries]
    width = COLUMNS * (THUMBNAIL + GAP) - GAP
    sheet = noted(stacked([_curve(pack, width), tiled(thumbnails, COLUMNS, GAP)], GAP), common)
    return captioned(sheet, f"{len(entries)} of the levels are shown." * (len(entries) < len(pack)))


@contextmanager
def naming_faults(level: Level) -> Iterator[None]:
    try:
        yield
    except (PuzzleError, KeyError, TypeError, AttributeError, ValueError) as error:
        raise PuzzleError(f"level {level.number} cannot be drawn: {error}") from error


def as_printed(pack: Pack, level: Level) -> tuple[AnyBoard, bool]:
    """A level's board for paper, and whether that is the one on which its grade was measured."""
    board = level.parsed()
    printed = for_paper(board, pack.options_of(level))
    return printed, printed is board


def _thumbnail(pack: Pack, level: Level) -> Thumbnail:
    with naming_faults(level):
        board, is_graded = as_printed(pack, level)
        grade = level.target or level.grade["level"]
        if isinstance(board, MoveBoard):
            grade = board.amount(level.solution["cost"])
        grade = level.target_difficulty or grade
        name = [level.number, *[grade] * is_graded, *[level.kind] * (pack.kind is None)]
        return Thumbnail(" \u00b7 ".join(map(str, name)), sketch(board))


def _sheet(entry: Thumbnail, said: Sequence[str]) -> Sheet:
    """The board over its rules, which keep their size however much the board shrinks."""
    rules = small_print([note for note in entry.puzzle.notes if note not in said], THUMBNAIL, 9)
    height = max(THUMBNAIL / 2, THUMBNAIL - rules.height - 4) if rules else THUMBNAIL
    name = paragraph(entry.name, THUMBNAIL, 11, palette.INK, most_lines=1)
    sheet = stacked([name, panel(entry.puzzle, notes=False).fitted(THUMBNAIL, height), rules], 4)
    sheet.width = THUMBNAIL
    return sheet


def _curve(pack: Pack, width: float) -> Sheet:
    """Score against level, with every other world shaded."""
    are_grids = [issubclass(board_class(kind), GridBoard) for kind in pack.kinds]
    # A plan's score is its length, and only ratings compare with those of grids.
    measure = "score" if len(set(are_grids)) == 1 or not pack.on_current_scale else "rating"
    try:
        scores = np.array([level.grade[measure] for level in pack.levels], float)
        low, high = math.floor(scores.min()), math.floor(scores.max()) + 1
        steps = evenly(range(low, high + 1), 6)
    except (KeyError, TypeError, ValueError, OverflowError):
        raise PuzzleError("every level of a pack needs a grade with a score") from None
    pitch = (width - AXIS_WIDTH) / len(scores)

    def x(places: Sequence[float]) -> list[float]:
        return [AXIS_WIDTH + pitch * (place + 0.5) for place in places]

    def y(heights: Sequence[float]) -> list[float]:
        return [CURVE_HEIGHT * (high - height) / (high - low) for height in heights]

    sheet = Sheet(width, CURVE_HEIGHT + 20)
    worlds = [[*places] for _, places in groupby(range(len(pack)), lambda n: pack.levels[n].world)]
    for world in worlds[1::2]:
        left, right = x([world[0] - 0.5, world[-1] + 0.5])
        sheet.add(Shapes([rectangle(left, 0, right, CURVE_HEIGHT)], palette.SHADE + "90"))

    rules = [[(AXIS_WIDTH, at), (width, at)] for at in y(steps)]
    sheet.add(Shapes(rules, None, palette.RULE, 1, closed=False))
    names, heights = [*map(str, steps)], y(steps)
    graded = pack.on_current_scale and all(are_grids)
    if graded and 0 <= low < high <= len(LEVELS):  # a score's whole part is its level
        names, heights = [*LEVELS[low:high]], y([step + 0.5 for step in steps[:-1]])
    sheet.add(
        Words(names, [(AXIS_WIDTH - 8, at) for at in heights], 11, palette.MUTED, align="right")
    )
    stride = next(
        n * 10**power for power in range(9) for n in (1, 2, 5) if pitch * n * 10**power > 50
    )
    ticks = range(stride - 1, len(pack), stride)
    places = [(min(at, width - 12), CURVE_HEIGHT + 12) for at in x(ticks)]
    sheet.add(Words([str(pack.levels[at].number) for at in ticks], places, 11, palette.MUTED))

    points = np.transpose([x(range(len(scores))), y(scores.tolist())])
    sheet.add(Shapes([points], None, palette.PEN, 1.8, closed=False))
    if len(points) <= MOST_DOTS:
        dot = [rectangle(-3, -3, 3, 3)]
        sheet.add(Shapes(dot, palette.PEN, palette.PAPER, 1, rounding=3, at=points))
    return sheet
