"""Tango's techniques, each of which looks along one line. Columns are the rows of a transpose."""

import numpy as np

import satpuzzle as sp
from encoders.shading.tango.board import BLANK, DIFFERENT, SAME
from satpuzzle.core import helper, kernel

TRIPLE, MARK, COUNT, EQUAL_PAIR, LINE, DISTINCT = range(6)
LONGEST_LINE = 120  # for LINE, in which each count of moons is a bit of one integer


@kernel(allocates=True)
def narrow(cells: sp.Grid, marks: sp.Grid, technique: int) -> int:
    """Use a technique once on each row, and count the cells filled. It trusts the board."""
    filled, length = 0, cells.shape[1]
    ways = np.zeros((2, length, 2, 2), np.int64)
    for row in range(len(cells)):
        line = cells[row]
        if technique == LINE and length <= LONGEST_LINE:
            filled += _by_completions(line, marks[row], ways)
        for value in range(2):
            spare = length // 2
            for at in range(length):
                spare -= line[at] == value
            for at in range(length):
                if line[at] == BLANK and _bars(cells, marks, technique, row, at, value, spare):
                    line[at], filled = 1 - value, filled + 1
    return filled


@helper()
def _bars(
    cells: sp.Grid, marks: sp.Grid, technique: int, row: int, at: int, value: int, spare: int
) -> bool:
    """Whether a cell cannot have a value, of which its row has `spare` more to place."""
    line, between = cells[row], marks[row]
    if technique == COUNT:
        return spare <= 0
    if technique == DISTINCT:
        return spare == 1 and _would_copy(cells, row, at, value)
    for way in (-1, 1):
        near, far, behind = _at(line, at + way), _at(line, at + 2 * way), _at(line, at - way)
        ahead, back = at + min(way, 0), at - max(way, 0)  # the edges that way, and the other
        if technique == TRIPLE and near == value and value in (far, behind):
            return True
        if technique == MARK and near != BLANK:
            if between[ahead] == (DIFFERENT if near == value else SAME):
                return True
        elif technique == EQUAL_PAIR and near == value and _at(between, back) == SAME:
            return True
    return False


@helper()
def _at(line: sp.Ints, at: int) -> int:
    return int(line[at]) if 0 <= at < len(line) else BLANK


@helper()
def _would_copy(cells: sp.Grid, row: int, at: int, value: int) -> bool:
    for other in cells:
        is_copy = other[at] == value
        for place in range(len(other)):
            is_copy = is_copy and (cells[row, place] != value or other[place] == value)
        if is_copy:
            return True
    return False


@helper()
def _by_completions(line: sp.Ints, between: sp.Ints, ways: sp.Ints) -> int:
    """By place, value and whether the cell before is alike: the counts of moons so far, as bits.

    `before` has those that the start of the line allows, and `after` those that its end does.
    """
    before, after, last, filled = ways[0], ways[1], len(line) - 1, 0
    ways[:] = 0
    for value in range(2):
        before[0, value, 0] = (line[0] != 1 - value) << value
        after[last, value, :] = 1 << len(line) // 2
    for step in range(2 * last):
        at = step if step < last else 2 * last - 1 - step
        for state in range(8):
            value, is_second, following = state & 1, state >> 1 & 1, state >> 2
            alike = int(value == following)
            breaks = between[at] == (DIFFERENT if alike else SAME) or alike + is_second == 2
            if breaks or line[at + 1] == 1 - following:
                continue
            if step < last:
                before[at + 1, following, alike] |= before[at, value, is_second] << following
            else:
                after[at, value, is_second] |= after[at + 1, following, alike] >> following
    for at in range(len(line)):
        for value in range(2):
            fits = before[at, value, 0] & after[at, value, 0]
            if line[at] == BLANK and not fits | before[at, value, 1] & after[at, value, 1]:
                line[at], filled = 1 - value, filled + 1
    return filled
