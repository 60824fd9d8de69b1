"""A board as a question that needs nothing else to be understood."""

import inspect
from collections.abc import Iterator
from contextlib import suppress

from satpuzzle.boards import AnyBoard, Edges, Outside, Regions
from satpuzzle.boards.layouts import Layout
from satpuzzle.boards.registry import genre_name
from satpuzzle.core import PuzzleError
from satpuzzle.datasets.forms import forms_of
from satpuzzle.datasets.forms.form import Form
from satpuzzle.datasets.legends import legend_of
from satpuzzle.formats import dumps
from satpuzzle.formats.text import holds
from satpuzzle.render.wording import rules

CLOSING = "You may reason first. End with only your answer between <answer> and </answer>."
BETWEEN = {
    "across": "the cell rRcC and the cell to its right",
    "down": "the cell rRcC and the cell below it",
}
BESIDE = {
    "top": "above each column, from left to right",
    "bottom": "below each column, from left to right",
    "left": "to the left of each row, from top to bottom",
    "right": "to the right of each row, from top to bottom",
}


def prompt(board: AnyBoard) -> str:
    """The rules, the board, how to read it, and exactly how to write an answer for `mark`."""
    return prompt_with(board, forms_of(board))


def prompt_with(board: AnyBoard, forms: list[Form]) -> str:
    text = board_text(board)
    size = " ({} rows, {} columns)".format(*board.shape) * all(board.shape)
    naming = "The cell rRcC is in row R and column C, counted from 1 at the top left."
    parts = [form.instructions() for form in forms]
    parts[1:] = (f"Then, below the grid: {part}" for part in parts[1:])
    sections = [
        f"Solve this {genre_name(type(board))} puzzle.",
        f"Rules:\n{rules(board)}",
        f"Board{size}:\n```\n{text}```",
        "\n".join(["How to read the board:", naming, *_legend(board, text)]),
        "\n".join(["How to answer:", *parts]),
        CLOSING,
    ]
    return "\n\n".join(sections)


def board_text(board: AnyBoard) -> str:
    """Without its notes, or anything else that is no part of the puzzle and might give it away."""
    board = board.with_notes(dict.fromkeys(board.notes, ""))
    if holds(type(board)):
        return dumps(board, "text")
    for name in board.fields:
        with suppress(PuzzleError, TypeError):
            if (
                getattr(board, name) is not None
                and (bare := board.replace(**{name: None})) == board
            ):
                board = bare
    return dumps(board)


def _legend(board: AnyBoard, text: str) -> Iterator[str]:
    legend = legend_of(board)
    details = " ".join(inspect.cleandoc(type(board).__doc__ or "").partition("\n\n")[2].split())
    if first := legend.get("board", details):
        yield first
    for at, (name, field) in enumerate(board.fields.items()):
        said = list[str]()
        if isinstance(field, Layout):
            if at and f"\n{name}:\n" not in text:
                continue
            said += _of_layout(name, field, is_first=not at)
        elif name not in legend or not getattr(board, name):
            continue
        if sentences := " ".join([*said, legend.get(name, "")]).strip():
            yield sentences


def _of_layout(name: str, field: Layout, is_first: bool) -> Iterator[str]:
    if isinstance(field, Outside):
        yield f"`{name}:` lists the clue {BESIDE[name]}; `.` is no clue."
    elif isinstance(field, Edges):
        yield f"Under `{name}:`, entry C of line R lies between {BETWEEN[name]}."
    elif not is_first:
        yield f"`{name}:` is another grid over the same cells."
    if isinstance(field, Regions):
        yield "Cells with the same label belong together."
