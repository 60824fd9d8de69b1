"""The rules of a pursuit maze, played turn by turn."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import satpuzzle as sp

if TYPE_CHECKING:
    from encoders.moves.pursuit.board import Pursuit

STEPS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1), "W": (0, 0)}


class Chase(NamedTuple):
    """A position, after the monster's turn."""

    hero: sp.Cell
    monster: sp.Cell

    @property
    def caught(self) -> bool:
        return self.hero == self.monster


def moves(board: Pursuit, chase: Chase) -> Iterator[tuple[str, Chase]]:
    if chase.caught or won(board, chase):
        return
    for letter, (down, right) in STEPS.items():
        hero, monster = (chase.hero[0] + down, chase.hero[1] + right), chase.monster
        if _is_open(board, chase.hero, hero):
            for _ in range(board.speed):
                monster = _closer(board, monster, hero)
            yield letter, Chase(hero, monster)


def won(board: Pursuit, chase: Chase) -> bool:
    return chase.hero == board.exit and not chase.caught


def _closer(board: Pursuit, monster: sp.Cell, hero: sp.Cell) -> sp.Cell:
    row, column = monster
    sideways = row, column + (hero[1] > column) - (hero[1] < column)
    upright = row + (hero[0] > row) - (hero[0] < row), column
    for cell in sideways, upright:
        if cell != monster and _is_open(board, monster, cell):
            return cell
    return monster


def _is_open(board: Pursuit, origin: sp.Cell, target: sp.Cell) -> bool:
    if not (0 <= target[0] < board.shape[0] and 0 <= target[1] < board.shape[1]):
        return False
    walls = board.across if origin[0] == target[0] else board.down
    return origin == target or not walls[min(origin, target)]
