"""A compiled player who never guesses, and may move mines where a guess would be needed.

Cells are numbered in reading order on a board with a margin. The player reasons from one number,
from two numbers that share cells, and from the mine total once it leaves no choice. It is many
times quicker than a query for each move (benchmarks/special_cases.py).
"""

from typing import NamedTuple

import numpy as np

import satpuzzle as sp
from satpuzzle.core import helper, kernel

MARGIN = 2

# What the player knows of a cell.
UNKNOWN, OPENED, FLAGGED, OUTSIDE = range(4)

# Registers. The first two are the lengths of the two lists in `Game.todo`.
SINGLES, PAIRS, UNKNOWN_CELLS, UNKNOWN_MINES = range(4)


class Game(NamedTuple):
    width: int
    mine: sp.Mask
    known: sp.Ints
    needed: sp.Ints  # the unknown mines around a cell
    unknown: sp.Ints  # the unknown cells around it
    todo: sp.Ints  # numbers to look at again, alone and in pairs
    listed: sp.Ints
    regs: sp.Ints


@kernel(allocates=True)
def play(mine: sp.Mask, known: sp.Ints, width: int, kept: sp.Mask, luck: sp.Ints) -> int:
    """Play on from what is known, and return how many mines were moved.

    Each row of `luck` pays for one move, which leaves the `kept` cells safe. The game is won if no
    cell is left UNKNOWN.
    """
    size = len(mine)
    needed, unknown = np.zeros(size, np.int32), np.zeros(size, np.int32)
    todo, listed = np.zeros((2, size), np.int64), np.zeros((2, size), np.int32)
    game = Game(width, mine, known, needed, unknown, todo, listed, np.zeros(4, np.int32))
    for cell in range(size):
        if known[cell] == UNKNOWN:
            _change(game, cell, 1, int(mine[cell]))
    moves = 0
    while True:
        _deduce(game)
        if game.regs[UNKNOWN_CELLS] == 0 or moves == len(luck):
            return moves
        _move_mine(game, kept, luck[moves])
        moves += 1


@helper()
def _change(game: Game, cell: int, cells: int, mines: int) -> None:
    """Note that there are so many more unknown cells and mines here."""
    known, listed, regs = game.known, game.listed, game.regs
    regs[UNKNOWN_CELLS] += cells
    regs[UNKNOWN_MINES] += mines
    for middle in (cell - game.width, cell, cell + game.width):
        for near in range(middle - 1, middle + 2):
            game.unknown[near] += cells
            game.needed[near] += mines
            if known[near] == OPENED and game.unknown[near]:
                for which in range(2):
                    if not listed[which, near]:
                        listed[which, near], game.todo[which, regs[which]] = 1, near
                        regs[which] += 1


@helper()
def _settle(game: Game, cell: int, is_mine: bool) -> None:
    assert game.mine[cell] == is_mine
    game.known[cell] = FLAGGED if is_mine else OPENED
    _change(game, cell, -1, -int(is_mine))


@helper()
def _deduce(game: Game) -> None:
    regs, needed, unknown = game.regs, game.needed, game.unknown
    while regs[SINGLES] or regs[PAIRS]:
        which = SINGLES if regs[SINGLES] else PAIRS
        regs[which] -= 1
        cell = game.todo[which, regs[which]]
        game.listed[which, cell] = 0
        if unknown[cell] == 0 or game.known[cell] != OPENED:
            continue
        if which == PAIRS:
            _compare(game, cell)
        elif needed[cell] == 0 or needed[cell] == unknown[cell]:
            _apart(game, cell, 0, int(needed[cell] > 0))
    if regs[UNKNOWN_MINES] == 0 or regs[UNKNOWN_MINES] == regs[UNKNOWN_CELLS]:
        for cell in range(len(needed)):
            if game.known[cell] == UNKNOWN:
                _settle(game, cell, regs[UNKNOWN_MINES] > 0)


@helper()
def _compare(game: Game, cell: int) -> None:
    """If one number needs as many more mines as it has cells of its own, both are settled there."""
    for down in range(-2, 3):
        for other in range(cell + down * game.width - 2, cell + down * game.width + 3):
            if other == cell or game.known[other] != OPENED or game.unknown[other] == 0:
                continue
            for turn in range(2):
                one, two = (cell if turn else other), (other if turn else cell)
                more = game.needed[one] - game.needed[two]
                if more >= 0 and more == _apart(game, one, two, -1):
                    _apart(game, one, two, 1)
                    _apart(game, two, one, 0)


@helper()
def _apart(game: Game, cell: int, other: int, mine: int) -> int:
    """Count the unknown cells around one cell and not the other; settle them unless `mine` < 0."""
    count, width = 0, game.width
    for middle in (cell - width, cell, cell + width):
        for near in range(middle - 1, middle + 2):
            gap = abs(near - other)
            if game.known[near] == UNKNOWN and gap > 1 and abs(gap - width) > 1:
                count += 1
                if mine >= 0:
                    _settle(game, near, mine > 0)
    return count


@helper()
def _move_mine(game: Game, kept: sp.Mask, luck: sp.Ints) -> None:
    """Swap a cell at the edge of what is known with one beyond; else bring a mine into the open."""
    mine, known, size = game.mine, game.known, len(game.mine)
    edge = _unknown_cell(game, luck[0], True, -1)
    beyond = -1 if edge < 0 else _unknown_cell(game, luck[1], False, int(not mine[edge]))
    if beyond >= 0:
        for cell in (edge, beyond):
            mine[cell] = not mine[cell]
            _change(game, cell, 0, 1 if mine[cell] else -1)
        return
    source = _unknown_cell(game, luck[0], edge >= 0, 1)
    source = source if source >= 0 else _unknown_cell(game, luck[0], False, 1)
    for step in range(size):
        cell = (luck[1] + step * _stride(size)) % size
        if known[cell] == OPENED and not kept[cell]:
            mine[cell], known[cell], mine[source] = True, FLAGGED, False
            _change(game, source, 0, -1)
            return


@helper()
def _unknown_cell(game: Game, start: int, at_edge: bool, mine: int) -> int:
    """One that is beside a number or is not, and holds `mine` unless that is -1; -1 if none."""
    size, known = len(game.known), game.known
    cell, stride = start % size, _stride(size)
    for _ in range(size):
        cell = cell + stride - (size if cell + stride >= size else 0)
        if known[cell] == UNKNOWN and (mine < 0 or game.mine[cell] == mine):
            beside = False
            for middle in (cell - game.width, cell, cell + game.width):
                for near in range(middle - 1, middle + 2):
                    beside = beside or known[near] == OPENED
            if beside == at_edge:
                return cell
    return -1


@helper()
def _stride(size: int) -> int:
    """A step that visits every cell in a scattered order, since the prime exceeds any size."""
    return 2_654_435_761 % size
