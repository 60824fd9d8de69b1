"""A pack's picture as PDF: a book's pages, to print at home. The pack is taken at its word."""

import logging
from itertools import groupby

import numpy as np

from satpuzzle.books import front
from satpuzzle.books.binder import Binder
from satpuzzle.books.cards import Drawn, answer_card, drawn, puzzle_card
from satpuzzle.books.entries import entry_of
from satpuzzle.books.grids import lay_out
from satpuzzle.books.paper import trimmed
from satpuzzle.books.style import Style, style_of
from satpuzzle.packs import Level, Pack
from satpuzzle.planning import MoveBoard, Plan
from satpuzzle.render import pdf
from satpuzzle.render.contact_sheet import as_printed, contact_sheet, naming_faults
from satpuzzle.render.scene import stacked


def booklet(pack: Pack, title: str) -> bytes:
    binder = laid_out(pack, title)
    style, sheets = binder.style, [*binder.sheets()]
    for fault in binder.illegible:
        logging.getLogger("satpuzzle").warning("%s", fault)
    return pdf.document(sheets, {"Title": title}, binder.bookmarks, style.prose, style.signs)


def laid_out(pack: Pack, title: str) -> Binder:
    """The contact sheet as a cover, then every level, and then every answer."""
    binder = Binder(trimmed("A4"), style_of(False, colour=True), title, len(pack))
    heading = stacked(front.heading(binder, title[:200]), 0)
    cover = contact_sheet(pack).fitted(binder.width, max(100, binder.height - heading.height))
    binder.add(stacked([heading, cover], 0), "")
    drawings = [_drawn(pack, level, binder.style) for level in pack.levels]
    is_mixed = len({drawing.entry.kind for drawing in drawings}) > 1
    binder.mark("puzzles", "Puzzles")
    for counts, alike in groupby(drawings, _counts):
        cards = [puzzle_card(drawing, binder, is_mixed) for drawing in alike]
        lay_out(binder, [card._replace(roomy=card.least) for card in cards], "Puzzles", counts)
    binder.mark("answers", "Answers")
    lay_out(binder, [answer_card(drawing, binder) for drawing in drawings], "Answers")
    return binder


def _counts(drawing: Drawn) -> tuple[int, ...]:
    side = max(drawing.entry.board.shape)
    return (6, 2, 1) if side <= 16 else (2, 1) if side <= 30 else (1,)


def _drawn(pack: Pack, level: Level, style: Style) -> Drawn:
    entry = entry_of(pack, level)
    entry.number = level.number
    with naming_faults(level):
        if as_printed(pack, level)[1] and not isinstance(entry.board, MoveBoard):
            entry.difficulty = entry.difficulty or str(level.target or level.grade["level"])
        if isinstance(board := entry.board, MoveBoard):
            entry.answer = Plan(board, board.listed(level.solution))
        else:
            entry.answer = {name: np.array(grid, int) for name, grid in level.layers.items()}
        return drawn(entry, style)
