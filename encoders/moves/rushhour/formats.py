"""Rush Hour as 36-character lines, bare or as in Michael Fogleman's database."""

import re

import satpuzzle as sp
from encoders.moves.rushhour.board import EMPTY, SIDE, RushHour
from encoders.shared import remarks

# The database has the length of the shortest plan before the board, and the cluster's size after.
_GAP = r"""[ \t,;|"'\xa0]"""
_CELLS = r"(?=[A-Za-z.]*(?:AA|aa|XX|rr|RR))[A-Za-z.]{17,}"
LINE = re.compile(
    rf"^{_GAP}*(?:(?P<moves>\d+){_GAP}+)?(?P<cells>{_CELLS})(?:{_GAP}+(?P<states>\d+))?{_GAP}*"
    r"(?:(?<=\s)(?:#|//).*)?$",
    re.MULTILINE,
)


def _read(line: str) -> RushHour:
    if (match := LINE.match(line)) is None or len(match["cells"]) != SIDE * SIDE:
        expected = "36 letters with the car AA, XX or rr, and at most a number each side"
        raise sp.BoardError(f"expected {expected}")
    if line == match["cells"]:
        return RushHour(line)
    _, notes, comment = remarks.split(line)
    if re.search(r"\btarget\s*[:=]", comment, re.IGNORECASE) or "target" in notes:
        raise sp.BoardError("a line cannot name its target: write the board as a grid")
    figures = {key: match[key] for key in ("moves", "states") if match[key]}
    return RushHour(match["cells"]).with_notes({"comment": comment} | figures | notes)


def _write(board: RushHour) -> str:
    """A line where one will hold the board, and board text where it will not."""
    line = "".join(board.grid.flat).replace(EMPTY, "o")
    if board.target or board.shape != (SIDE, SIDE) or len(line) != SIDE**2 or not LINE.match(line):
        return sp.dumps(board, "text").rstrip()
    notes = dict(board.notes)
    moves, states = (
        notes.pop(key) if notes.get(key, "").isdecimal() else "" for key in ("moves", "states")
    )
    return f"{moves} {line} {states}".strip() + remarks.written(notes)


formats = (sp.line_format("line", LINE.search, _read, _write)._replace(native=True),)
