"""The page that gives a kind's rules, and works an example."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from satpuzzle.books.binder import Binder
from satpuzzle.books.cards import LEAST_TO_SOLVE, Drawn
from satpuzzle.books.examples import Example
from satpuzzle.books.front import heading
from satpuzzle.books.ink import Figure, bounds, on_paper
from satpuzzle.books.style import Style, space
from satpuzzle.core import palette
from satpuzzle.planning import Plan
from satpuzzle.render.canvas import Canvas
from satpuzzle.render.panel import Shown
from satpuzzle.render.scene import Sheet, stacked
from satpuzzle.render.wording import general_words, own_words

GAP = 16
ROOMY_CELL, WIDEST_CELL = 24, 36
NARROWEST_TEXT = 14  # times the size of its type
CAPTIONS = "The puzzle", "After these steps", "The solution"


class Lesson(NamedTuple):
    title: str
    cls: type
    rules: list[str]
    said: list[str]  # the rules that need not stand by each board
    example: Example | None
    figures: list[Figure]
    own: list[str]  # the example's further rules


def lesson_on(drawings: Sequence[Drawn], example: Example | None, style: Style) -> Lesson:
    """A rule moves from the boards to this page if they all have it, and the example too."""
    entry = drawings[0].entry
    figures = [*_figures(example, style)] if example else []
    own = own_words(example.board, figures[0].notes) if example else []
    said = [rule for rule in own if all(rule in drawing.rules for drawing in drawings)]
    rules = general_words(type(entry.board)) + said
    own = [rule for rule in own if rule not in said]
    return Lesson(entry.kind, type(entry.board), rules, said, example, figures, own)


def teach(binder: Binder, lesson: Lesson) -> None:
    binder.mark(lesson.cls, lesson.title, 1)
    binder.flow(_blocks(binder, lesson), "How to play")


def _figures(example: Example, style: Style) -> Iterator[Figure]:
    board, steps, answer = example
    begun: Shown
    if isinstance(answer, Plan):
        begun, solved = board.replay(steps[-1].after)[-1:], answer.positions[-1:]
    else:
        begun, solved = steps[-1].after.layers if steps else None, answer.layers
    for shown in None, begun:
        yield Figure(_with_numbers(on_paper(board, style, shown)), style)
    yield Figure(on_paper(board, style, solved), style)


def _with_numbers(canvas: Canvas) -> Canvas:
    """Rows and columns are named as the steps name them, clear of any clues outside the grid."""
    rows, columns = canvas.shape
    (_, top), (right, bottom) = bounds(canvas)
    level = top - 0.83 if bottom - rows > 0.1 - top else bottom - 0.17  # a fleet may lie below
    places = [(row, right - 0.1) for row in range(rows)]
    places += [(level, column) for column in range(columns)]
    names = [f"r{n + 1}" for n in range(rows)] + [f"c{n + 1}" for n in range(columns)]
    canvas.write(np.array(places), names, palette.MUTED, 0.42)
    return canvas


def _blocks(binder: Binder, lesson: Lesson) -> Iterator[Sheet]:
    style, width, size = binder.style, binder.width, binder.style.body
    words = [*heading(binder, lesson.title), *style.wrapped(" ".join(lesson.rules), width, size)]
    if example := lesson.example:
        opening = " ".join([*lesson.own, "Here r2c3 means the cell in row 2 and column 3."])
        if any("|" in text for text in example.sentences):
            opening += " A bar, as in r2c3|r2c4, means the edge between two cells."
        first, *rest = style.wrapped(opening, width, size)
        title = style.line("An example", width, 1.15 * size, True)
        words += [space(size), stacked([title, first], 0.3 * size), *rest, space(0.8 * size)]
    yield from words
    if example:
        room = binder.height - _height(words)
        yield from _worked(binder, lesson, example, room)


def _worked(binder: Binder, lesson: Lesson, example: Example, room: float) -> list[Sheet]:
    """With the largest figures that keep it on one page; or else on as many as it takes."""
    figures, style = lesson.figures, binder.style
    least = max(LEAST_TO_SOLVE, *(figure.least_cell for figure in figures))
    widest = max(figure.width for figure in figures)
    steps = _steps(example, style, binder.width)
    for cell in [*range(WIDEST_CELL, math.ceil(least), -1), least]:
        parts = _captioned(figures, style, cell)
        layouts = [steps + _rows(parts, binder.width)]
        column = max(widest * cell, *(part.width for part in parts)) + GAP
        if binder.width - column >= max(column - GAP, NARROWEST_TEXT * style.body):
            text = stacked(_steps(example, style, binder.width - column), 0)
            beside = Sheet(binder.width, max(parts[0].height, text.height)).paste(parts[0], 0, 0)
            rows = _rows(parts[1:], binder.width, column)
            layouts.insert(0, [beside.paste(text, column, 0), *rows])
        for blocks in layouts:
            if _height(blocks) <= room and column - GAP <= binder.width:
                return blocks
    parts = _captioned(figures, style, max(least, min(ROOMY_CELL, binder.width / widest)))
    if any(part.width > binder.width + 0.01 or part.height > binder.height for part in parts):
        binder.illegible.append(f"the example of {lesson.title} needs a larger trim size")
    return steps + _rows(parts, binder.width)


def _steps(example: Example, style: Style, width: float) -> list[Sheet]:
    size, blocks = style.body, []
    for number, text in enumerate(example.sentences, 1):
        for at, line in enumerate(style.wrapped(text, width - 1.5 * size, size)):
            label = style.line(f"{number}." * (not at), width, size, True)
            blocks.append(label.paste(line, 1.5 * size, 0))
        blocks.append(space(0.4 * size))
    if isinstance(example.answer, Plan):
        blocks += style.wrapped(f"In all, {example.answer}", width, size)
    return [*blocks, space(0)]


def _captioned(figures: Sequence[Figure], style: Style, cell: float) -> list[Sheet]:
    size = style.small
    return [
        stacked([style.line(text, style.width(text, size, True), size, True), board], 4)
        for text, board in zip(CAPTIONS, (figure.at(cell) for figure in figures), strict=True)
    ]


def _rows(parts: Sequence[Sheet], width: float, least_step: float = 0) -> list[Sheet]:
    """As many to a row as fit."""
    rows, left = list[Sheet](), math.inf
    for part in parts:
        if left + part.width > width + 0.01:
            rows += [space(GAP / 2), Sheet(width, 0)]
            left = 0
        rows[-1].paste(part, left, 0).height = max(rows[-1].height, part.height)
        left += max(least_step, part.width + GAP)
    return rows


def _height(blocks: Sequence[Sheet]) -> float:
    return sum(block.height for block in blocks)
