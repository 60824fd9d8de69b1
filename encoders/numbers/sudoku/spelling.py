"""The characters in which people write a Sudoku's digits and blanks."""

import math
from string import ascii_uppercase

import satpuzzle as sp
from encoders.numbers.sudoku.board import Sudoku

BLANKS = ".0*-_X?"
# By the side: the boxes that are meant where none are given.
USUAL_BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4), 25: (5, 5)}

_CAPITALS = str.maketrans(ascii_uppercase.lower(), ascii_uppercase)


def usual_box(side: int) -> tuple[int, int]:
    """The squarest box, with no more rows than columns."""
    rows = max(rows for rows in range(1, math.isqrt(side) + 1) if side % rows == 0)
    return rows, side // rows


def digits_for(side: int) -> list[str]:
    """The ways to write the digits from 1 to `side`, with the commonest first."""
    from_zero = "0123456789" + ascii_uppercase
    ways = [from_zero[1 : side + 1], from_zero[:side], ascii_uppercase[:side]]
    return ways if side > 9 else ways[:1]


def respelt(written: str, side: int) -> list[str]:
    """A board's cells, of one character each, as in board text. A stray character is left as is."""
    cells, ways = written.translate(_CAPITALS), digits_for(side)
    # The right digits leave only a blank. So with letters, a 0 among dots is a digit too.
    fitting = (way for way in ways if len(rest := {*cells} - {*way}) < 2 and rest <= {*BLANKS})
    digits = next(fitting, None) or max(ways, key=lambda way: sum(map(cells.count, way)))
    blank = max((mark for mark in BLANKS if mark not in digits), key=cells.count)
    meaning = {blank: "."} | {digit: str(number) for number, digit in enumerate(digits, 1)}
    return list(map(meaning.get, cells, written))


def board_of(cells: str) -> Sudoku:
    """The board with the usual boxes whose rows, end to end, are these characters."""
    side = math.isqrt(len(cells))
    if side not in USUAL_BOXES or side * side != len(cells):
        sizes = ", ".join(str(each * each) for each in USUAL_BOXES)
        raise sp.BoardError(f"this line has {len(cells)} cells, not one of {sizes}")
    flat = respelt(cells, side)
    return Sudoku([flat[at : at + side] for at in range(0, len(flat), side)], USUAL_BOXES[side])
