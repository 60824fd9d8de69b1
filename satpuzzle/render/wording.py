"""A board's rules in words: those of its puzzle, and what the caption of its picture adds."""

import inspect
from collections.abc import Iterable, Iterator

import numpy as np

from satpuzzle.boards import AnyBoard, Board, Numbers, Outside, Shapes
from satpuzzle.core.errors import not_a_board
from satpuzzle.render.panel import drawn


def rules(board: AnyBoard) -> str:
    """The rules of this board for a player, a line each, starting with its class's docstring."""
    if not isinstance(board, Board):
        raise not_a_board(board)
    sentences = general_words(type(board)) + own_words(board, drawn(board).notes)
    if prose := board.notes.get("rules"):
        sentences.append(sentence(f"In the setter's words: {prose}"))
    return "\n".join(sentences)


def general_words(puzzle: type[AnyBoard]) -> list[str]:
    """The rules of every board of a class."""
    puzzles = (cls for cls in puzzle.__mro__ if hasattr(cls, "kind"))
    summaries = [inspect.cleandoc(cls.__doc__ or "").split("\n\n")[0] for cls in puzzles]
    return _sentences(dict.fromkeys(reversed(summaries)))


def own_words(board: AnyBoard, notes: Iterable[str]) -> list[str]:
    """The rules of one board, given the notes of its picture."""
    return _sentences([*notes, *_of_fields(board)])


def sentence(text: str) -> str:
    return stopped(text[0].upper() + text[1:])


def stopped(text: str) -> str:
    """With a full stop, unless that would become part of an address."""
    return text if text.endswith((".", "!", "?")) or "://" in text.split()[-1] else f"{text}."


def _sentences(lines: Iterable[str]) -> list[str]:
    return [sentence(" ".join(line.replace("`", "").split())) for line in lines if line]


def _of_fields(board: AnyBoard) -> Iterator[str]:
    """What a picture shows without words."""
    hides_a_number = False
    for name, field in board.fields.items():
        value = getattr(board, name)
        if isinstance(field, Shapes):
            pieces = ", ".join(map(field.word, value)) or "none"
            yield f"the {name}, by length{' or shape' * ('/' in pieces)}: {pieces}"
        elif isinstance(field, Numbers | Outside) and "?" in np.ravel(field.tokens(value)):
            hides_a_number = True
    if hides_a_number:
        yield "a ? stands for a number that is not shown"
