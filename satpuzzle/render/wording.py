"""A board's rules in words: those of its puzzle, and what the caption of its picture adds."""

import inspect

from satpuzzle.boards import AnyBoard, Board
from satpuzzle.render.panel import drawn


def rules(board: AnyBoard) -> str:
    """The rules of this board for a player, a line each, starting with its class's docstring."""
    if not isinstance(board, Board):
        raise TypeError(f"expected a board, not {type(board).__name__}")
    puzzles = (cls for cls in type(board).__mro__ if hasattr(cls, "kind"))
    summaries = [inspect.cleandoc(cls.__doc__ or "").split("\n\n")[0] for cls in puzzles]
    lines = [*dict.fromkeys(reversed(summaries)), *drawn(board).notes]
    sentences = [" ".join(line.replace("`", "").split()) for line in lines if line]
    if prose := board.notes.get("rules"):
        sentences.append(f"In the setter's words: {prose}")
    return "\n".join(
        text[0].upper() + text[1:] + "." * (text[-1] not in ".!?") for text in sentences
    )
