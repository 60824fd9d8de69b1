"""The rules of Nonogram, checked line by line."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

import satpuzzle as sp

if TYPE_CHECKING:
    from encoders.shading.nonogram.board import Nonogram


def violations(board: Nonogram, grid: sp.Grid) -> Iterator[sp.Violation]:
    for name, lines, clues in ("row", grid, board.rows), ("column", grid.T, board.columns):
        for at, (line, clue) in enumerate(zip(lines.tolist(), clues, strict=True)):
            runs = tuple((len(list(cells)), colour) for colour, cells in groupby(line) if colour)
            if runs != clue:
                cells = [(at, i) if name == "row" else (i, at) for i in range(len(line))]
                message = f"{name} {at + 1} shows {_words(runs)}, not {_words(clue)}"
                yield sp.Violation(name, message, tuple(cells))


def _words(runs: Sequence[tuple[int, int]]) -> str:
    words = [f"{size}" if colour == 1 else f"{size} (colour {colour})" for size, colour in runs]
    return " ".join(words) or "nothing"
