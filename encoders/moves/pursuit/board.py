"""The pursuit board."""

import functools
from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np

import satpuzzle as sp
from encoders.moves.pursuit import remarks
from encoders.moves.pursuit.checker import Chase, Maze
from encoders.moves.pursuit.encoder import Turns
from encoders.moves.pursuit.search import PackedChase
from satpuzzle import geometry

HERO, MONSTER, EXIT, MONSTER_ON_EXIT = 1, 2, 3, 4
SYMBOLS = {".": 0, "T": HERO, "M": MONSTER, "X": EXIT, "MX": MONSTER_ON_EXIT, "XM": MONSTER_ON_EXIT}
NAMES = {HERO: "hero, T", MONSTER: "monster, M", EXIT: "exit, X"}
WALLS = {".": 0, "#": 1}
MAX_SIDE = 100
MAX_SPEED = 20


class Pursuit(sp.MoveBoard):
    """Lead the hero `T` to the exit `X` without being caught by the monster `M`. Each turn you step
    up, down, left or right, or wait. Then the monster takes its steps, each only if it comes nearer
    to you. Walls stop you both. You win if it has not caught you by the end of a turn on the exit.

    The moves are U, D, L, R and W. The monster takes `speed` steps, each sideways if that is open
    and closer, else up or down if open and closer. A cell `MX` starts it on the exit. A position is
    a `Chase`.
    """

    kind = "pursuit"
    grid = sp.Cells(SYMBOLS)
    across = sp.Edges(WALLS)
    down = sp.Edges(WALLS)
    speed = sp.Key(sp.NUMBER, 2, cues="speed|steps?|twice|thrice")
    symbol_names: ClassVar = {"T": "hero", "M": "monster", "X": "exit", "MX": "monster on exit"}

    def start(self) -> Chase:
        return Chase(self._cell(HERO), self._cell(MONSTER))

    def moves(self, position: Chase) -> Iterator[tuple[str, Chase]]:
        return self._maze.moves(position)

    def won(self, position: Chase) -> bool:
        return self._maze.won(position)

    def purpose(self, trail: Sequence[Chase]) -> sp.Remark:
        return remarks.purpose(self._maze, self._steps, trail)

    def obstacle(self, position: Chase, budget: sp.Budget, memory: float) -> sp.Remark:
        return remarks.obstacle(self._maze, self._steps, position)

    def ideas(self, before: Chase | None, position: Chase, after: Chase) -> int:
        """A step towards the exit plays itself, and to turn away from it looks wrong."""
        steps = self._steps
        if steps[after.hero] < steps[position.hero]:
            return 0
        return 1 + (before is None or steps[position.hero] < steps[before.hero])

    def read_moves(self, text: str) -> list[str]:
        return list("".join(super().read_moves(text.upper())))

    def packing(self) -> PackedChase:
        return PackedChase(self.openings, self.exit, self.speed)

    def unrolling(self) -> Turns:
        return Turns(self.openings, self.exit, self.speed)

    def measures(self, graph: sp.StateGraph) -> dict[str, float]:
        """`near_share` and `traps`.

        The first is the share of the positions still in play in which the monster is no more than
        `speed` + 1 cells away, walls aside. A trap is a move that spoils a shortest plan for good,
        though the hero is not yet caught.
        """
        hero, monster = np.array(graph.positions).swapaxes(0, 1)
        gap = np.abs(hero - monster).sum(axis=1)
        near = gap[(gap > 0) & ~graph.won] <= self.speed + 1
        return {"near_share": float(near.mean()), "traps": self.traps(graph)}

    @staticmethod
    def traps(graph: sp.StateGraph) -> int:
        on_plan = ~graph.dead_ends & (graph.depth + graph.distance == graph.distance[0])
        strayed = graph.links.targets[np.repeat(on_plan, np.diff(graph.links.first))]
        lost = map(graph.links.position, strayed[graph.dead_ends[strayed]].tolist())
        return sum(hero != monster for hero, monster in lost)

    @functools.cached_property
    def exit(self) -> sp.Cell:
        return self._cell(EXIT)

    @property
    def openings(self) -> sp.Mask:
        """Rows x columns x `geometry.SIDES`: whether a step that way is open."""
        return np.asarray(geometry.edges_around(self.across == 0, self.down == 0, outside=False))

    def validate(self) -> None:
        if max(self.shape) > MAX_SIDE:
            raise sp.BoardError(f"too large: the limit is {MAX_SIDE}x{MAX_SIDE}", "grid")
        if self.speed > MAX_SPEED:
            raise sp.BoardError(f"the speed is limited to {MAX_SPEED}", "speed")
        for code, name in NAMES.items():
            cells = self._cells(code)
            if len(cells) != 1:
                message = f"there must be one {name}, not {len(cells)}"
                raise sp.BoardError(message, "grid", cells[1] if cells else None)

    @functools.cached_property
    def _maze(self) -> Maze:
        return Maze(self.across, self.down, self.exit, self.speed)

    @functools.cached_property
    def _steps(self) -> dict[sp.Cell, int]:
        return remarks.steps_to(self.exit, self.openings)

    def _cell(self, code: int) -> sp.Cell:
        return self._cells(code)[0]

    def _cells(self, code: int) -> list[sp.Cell]:
        shared = code if code == HERO else MONSTER_ON_EXIT
        return sp.cells_of((self.grid == code) | (self.grid == shared))
