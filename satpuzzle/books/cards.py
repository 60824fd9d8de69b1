"""A puzzle or an answer with its captions, and its size in a given space."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from satpuzzle.books.binder import Binder
from satpuzzle.books.entries import Entry, day_of
from satpuzzle.books.ink import Figure, on_paper
from satpuzzle.books.style import Style, centred
from satpuzzle.planning import Plan
from satpuzzle.render.scene import Sheet, stacked
from satpuzzle.render.wording import own_words, stopped

# In points:
LEAST_TO_SOLVE, LEAST_TO_READ = 10, 5  # a cell's width
ROOMY_CELL, ROOMY_BOARD, ROOMY_ANSWER = 20, 170, 90
WIDEST_CELL, WIDEST_IN_ANSWERS = 62, 22
GAP = 4
LARGER = 1.5  # all of those, in large print
DOT = " \u00b7 "

Caption = Callable[[float], list[Sheet]]  # lines, for a width


class Drawn(NamedTuple):
    """What an entry looks like, on any page."""

    entry: Entry
    puzzle: Figure
    answer: Figure
    rules: list[str]  # those that its kind's general ones leave open


def drawn(entry: Entry, style: Style) -> Drawn:
    board, answer = entry.board, entry.answer
    puzzle = Figure(on_paper(board, style), style)
    shown = answer.positions[-1:] if isinstance(answer, Plan) else answer
    solved = Figure(on_paper(board, style, shown), style, puzzle)
    return Drawn(entry, puzzle, solved, own_words(board, puzzle.notes))


class Card(NamedTuple):
    key: tuple[str, int]  # "puzzle" or "answer", and its number
    entry: Entry
    figure: Figure
    above: Caption
    below: Caption
    least: float  # the width of a cell at which it is legible,
    roomy: float  # pleasant,
    widest: float  # and large enough

    def cell_in(self, width: float, height: float) -> float:
        text = self._text_height(width)
        return min(self.widest, self.figure.cell_in(width, height - text))

    def sheet(self, cell: float, width: float, height: float) -> Sheet:
        """The captions are as wide as the board, or as near to that as the height allows."""
        board = self.figure.at(cell)
        widths = (board.width + (width - board.width) * n / 6 for n in range(7))
        spare = min(height - board.height, 1.5 * self._text_height(width)) + 0.01
        width = next((each for each in widths if self._text_height(each) <= spare), width)
        above, below = (stacked([Sheet(width, 0), *c(width)], 0) for c in (self.above, self.below))
        return stacked([above, centred(board, width), below], GAP)

    def _text_height(self, width: float) -> float:
        return 2 * GAP + sum(line.height for line in (*self.above(width), *self.below(width)))


def puzzle_card(
    drawing: Drawn, binder: Binder, names_kind: bool, said: Collection[str] | None = None
) -> Card:
    """`said` are the rules on its kind's page, if it has one."""
    entry, figure, _, rules = drawing
    style, board = binder.style, entry.board
    facts = [entry.kind * names_kind, (entry.difficulty or "").capitalize()]
    name = day_of(entry.date) if entry.date else ""
    credit = [name, board.notes.get("title"), (by := board.notes.get("author")) and f"by {by}"]
    notes = [rule for rule in rules if rule not in (said or ())]
    if isinstance(entry.answer, Plan):
        notes.append(f"It can be done in {board.amount(entry.answer.cost)}.")
    notes += [stopped(text) for key in ("copyright", "license") if (text := board.notes.get(key))]

    def above(width: float) -> list[Sheet]:
        heading = style.apart(f"Puzzle {entry.number}", _joined(facts), width, style.body)
        return heading + style.wrapped(_joined(credit), width, style.small)

    def below(width: float) -> list[Sheet]:
        pages = [f"Answer on page {binder.page_of(('answer', entry.number))}"]
        if names_kind and said is not None:
            pages.insert(0, f"Rules on page {binder.page_of(type(board))}")
        is_one_line = style.width(_joined(pages), style.small) <= width
        text = "\n".join([" ".join(notes), *([_joined(pages)] if is_one_line else pages)])
        return style.wrapped(text, width, style.small)

    scale = LARGER if style.is_large else 1
    least = max(figure.least_cell, scale * LEAST_TO_SOLVE)
    roomy = scale * max(ROOMY_CELL, ROOMY_BOARD / max(figure.width, figure.height))
    widest = max(least, scale * WIDEST_CELL)
    sizes = least, min(max(least, roomy), widest), widest
    return Card(("puzzle", entry.number), entry, figure, above, below, *sizes)


def answer_card(drawing: Drawn, binder: Binder) -> Card:
    entry, _, figure, _ = drawing
    style, plan = binder.style, entry.answer

    def above(width: float) -> list[Sheet]:
        page = f"page {binder.page_of(('puzzle', entry.number))}"
        return style.apart(f"Puzzle {entry.number}", page, width, style.small)

    def below(width: float) -> list[Sheet]:
        return style.wrapped(str(plan), width, style.small) if isinstance(plan, Plan) else []

    scale = LARGER if style.is_large else 1
    least = max(figure.least_cell, scale * LEAST_TO_READ)
    widest = max(least, scale * WIDEST_IN_ANSWERS)
    roomy = max(least, ROOMY_ANSWER / max(figure.width, figure.height))
    sizes = least, min(roomy, widest), widest
    return Card(("answer", entry.number), entry, figure, above, below, *sizes)


def _joined(parts: Sequence[str | None]) -> str:
    return DOT.join(" ".join(part.split()) for part in parts if part)
