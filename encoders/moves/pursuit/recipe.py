"""Pursuit mazes, by sampling and climbing."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

import satpuzzle as sp
from encoders.moves.pursuit.board import EXIT, HERO, MAX_SPEED, MONSTER, Pursuit

USUAL_MOVES = 15
WALL_SHARE = 0.25
MOVES_PER_TRAP = 5


class Sampling(sp.Recipe):
    """Mazes are scored by how near their length is to the target, and then by their traps."""

    sizes = range(2, 31)
    usual_size = (7, 7)

    def configure(self, speed: int = 2, traps: int | None = None) -> None:
        """`traps` is the least number wanted; by default, one for every five moves."""
        self.moves = int(self.grade or USUAL_MOVES)
        self.speed = speed
        self.traps = self.moves // MOVES_PER_TRAP if traps is None else traps
        if not (isinstance(speed, int) and 1 <= speed <= MAX_SPEED):
            raise sp.PuzzleError(f"speed must be from 1 to {MAX_SPEED}, not {speed!r}")
        if not (isinstance(self.traps, int) and self.traps >= 0):
            raise sp.PuzzleError(f"traps must be a whole number, 0 or more, not {traps!r}")
        cells = self.shape[0] * self.shape[1]
        if self.moves > (cells - 1) ** 2:
            raise sp.PuzzleError(f"the maze has too few positions for {self.moves} moves")

    def attempt(self, rng: sp.Rng, budget: sp.Budget) -> Pursuit | None:
        def measure(board: Pursuit) -> tuple[float, Pursuit] | None:
            graph = sp.explore(board, timeout=budget.left)
            if graph.cost is None:
                return None
            missing = self.traps
            if graph.cost == self.moves:
                missing = max(0, self.traps - board.traps(graph))
            return -abs(graph.cost - self.moves) - missing / (self.traps + 1), board

        return sp.anneal(self._sample(rng), measure, lambda board: _changed(board, rng), 0, rng)

    def _sample(self, rng: sp.Rng) -> Pursuit:
        rows, columns = self.shape
        grid = np.zeros(self.shape, np.int64)
        grid.flat[rng.choice(grid.size, 3, replace=False)] = HERO, MONSTER, EXIT
        across, down = rng.random((rows, columns - 1)), rng.random((rows - 1, columns))
        return Pursuit(grid, 1 * (across < WALL_SHARE), 1 * (down < WALL_SHARE), self.speed)

    def tweak(self, board: Pursuit, answer: sp.Plan, rng: sp.Rng) -> Pursuit:
        return _changed(board, rng)

    @classmethod
    def variants(cls, board: Pursuit) -> Iterator[Pursuit]:
        """The monster prefers to go sideways, so a quarter turn is another puzzle."""
        return sp.dihedral(board, transposing=False)


def _changed(board: Pursuit, rng: sp.Rng) -> Pursuit:
    """The maze with a wall added or removed, or with the hero, the monster or the exit moved."""
    names = [name for name in ("grid", "across", "down") if getattr(board, name).size]
    name = names[rng.integers(len(names))]
    cells = getattr(board, name).copy()
    chosen = rng.integers(cells.size)
    if name == "grid":
        piece = np.flatnonzero(cells)[rng.integers(np.count_nonzero(cells))]
        cells.flat[[chosen, piece]] = cells.flat[[piece, chosen]]
    else:
        cells.flat[chosen] ^= 1
    return board.replace(**{name: cells})


recipe = Sampling
