"""The rules of a pursuit maze, played turn by turn."""

from collections.abc import Iterator
from typing import NamedTuple

import satpuzzle as sp

STEPS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1), "W": (0, 0)}


class Chase(NamedTuple):
    """A position, after the monster's turn."""

    hero: sp.Cell
    monster: sp.Cell

    @property
    def caught(self) -> bool:
        return self.hero == self.monster


class Maze(NamedTuple):
    across: sp.Grid  # the walls
    down: sp.Grid
    exit: sp.Cell
    speed: int

    def moves(self, chase: Chase) -> Iterator[tuple[str, Chase]]:
        if chase.caught or self.won(chase):
            return
        for letter, (down, right) in STEPS.items():
            hero, monster = (chase.hero[0] + down, chase.hero[1] + right), chase.monster
            if self._is_open(chase.hero, hero):
                for _ in range(self.speed):
                    monster = self._closer(monster, hero)
                yield letter, Chase(hero, monster)

    def won(self, chase: Chase) -> bool:
        return chase.hero == self.exit and not chase.caught

    def _closer(self, monster: sp.Cell, hero: sp.Cell) -> sp.Cell:
        row, column = monster
        sideways = row, column + (hero[1] > column) - (hero[1] < column)
        upright = row + (hero[0] > row) - (hero[0] < row), column
        for cell in sideways, upright:
            if cell != monster and self._is_open(monster, cell):
                return cell
        return monster

    def _is_open(self, origin: sp.Cell, target: sp.Cell) -> bool:
        if not (0 <= target[0] < len(self.across) and 0 <= target[1] < self.down.shape[1]):
            return False
        walls = self.across if origin[0] == target[0] else self.down
        return origin == target or not walls[min(origin, target)]
