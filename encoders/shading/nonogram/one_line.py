"""Settling one line, with no board around it."""

from collections.abc import Sequence
from typing import Any, overload

import satpuzzle as sp
from encoders.shading.nonogram.clues import LETTERS, MAX_SIDE, read_clues
from encoders.shading.nonogram.lines import Lines

UNKNOWN = "?"
VALUES = {UNKNOWN: None, ".": 0, "#": 1} | {letter: n for n, letter in enumerate(LETTERS, 1)}
Known = Sequence[int | None]


@overload
def settle(clue: Any, line: int | str) -> str | None: ...
@overload
def settle(clue: Any, line: Known) -> list[int | None] | None: ...
def settle(clue: Any, line: int | str | Known) -> str | list[int | None] | None:
    """All that a clue decides of a line, in the line's own form; None if they do not fit.

    The line is a length; a text of `?`, `.` for blank, and `#` or a colour's letter; or a list of
    None, 0 and colours from 1.
    """
    if isinstance(line, int):
        return settle(clue, UNKNOWN * min(line, MAX_SIDE + 1))
    known = [VALUES.get(s, s) for s in "".join(line.split())] if isinstance(line, str) else [*line]
    if not 1 <= len(known) <= MAX_SIDE:
        raise sp.PuzzleError(f"a line has from 1 to {MAX_SIDE:,} cells")
    for place, value in enumerate(known, 1):
        if value not in VALUES.values():
            expected = "?, ., # or a letter" if isinstance(line, str) else "None, 0 or a colour"
            raise sp.PuzzleError(
                f"cell {place} of the line: expected {expected}, not {value!r:.20}"
            )
    rows = read_clues([clue], "clues")
    colours = max(1, *(colour for _, colour in rows[0]), *(int(value or 0) for value in known))
    lines = Lines.of_clues(rows, ((),) * len(known), colours)
    for place, value in enumerate(known):
        lines.cells[0, place] &= -1 if value is None else 1 << int(value)
    if not lines.settle_first():
        return None
    cells = zip(lines.open[0].tolist(), lines.grid[0].tolist(), strict=True)
    settled = [None if is_open else value for is_open, value in cells]
    symbols = "." + ("#" if colours == 1 else LETTERS)
    text = "".join(UNKNOWN if value is None else symbols[value] for value in settled)
    return text if isinstance(line, str) else settled
