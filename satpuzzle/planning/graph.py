"""The whole state graph of a move puzzle."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

from satpuzzle.core import Budget
from satpuzzle.planning.frontier import DEAD_END
from satpuzzle.planning.links import Links, Position


class Game(Protocol):
    """What a graph needs of a `MoveBoard`."""

    def measures(self, graph: StateGraph) -> dict[str, float]: ...
    def route(self, position: Position, target: Position) -> list[tuple[str, Position]]: ...
    def write_moves(self, moves: Sequence[str]) -> str: ...


class StateGraph:
    """Every position that can be reached, numbered from 0, the start.

    By number, `depth` is the distance from the start, `distance` is that from the nearest win (-1
    at a dead end), and `won` marks the wins.
    """

    def __init__(self, board: Game, links: Links, budget: Budget) -> None:
        self.board = board
        self.links = links
        self.depth = links.depth
        self.won = links.won
        self.distance = links.distances(budget)
        self.dead_ends = self.distance == DEAD_END

    def __len__(self) -> int:
        return len(self.links)

    @functools.cached_property
    def positions(self) -> list[Position]:
        return list(map(self.links.position, range(len(self))))

    @property
    def cost(self) -> int | None:
        """That of a shortest plan, if there is a plan."""
        return None if self.dead_ends[0] else int(self.distance[0])

    @property
    def dead_end_share(self) -> float:
        return int(np.count_nonzero(self.dead_ends)) / len(self)

    def to_json(self) -> dict[str, Any]:
        """The graph's figures, with any that the game adds."""
        return {
            "positions": len(self),
            "links": len(self.links.targets),
            "cost": self.cost,
            "farthest": None if self.cost is None else int(self.distance.max()),
            "dead_end_share": self.dead_end_share,
            **self.board.measures(self),
        }

    def to_networkx(self) -> Any:
        """A `DiGraph`. Nodes have a position, depth, distance and won; edges have their move."""
        import networkx

        graph, board = networkx.DiGraph(), self.board
        columns = self.positions, self.depth.tolist(), self.distance.tolist(), self.won.tolist()
        for node, (position, depth, distance, won) in enumerate(zip(*columns, strict=True)):
            graph.add_node(node, position=position, depth=depth, distance=distance, won=won)
        for node, position in enumerate(self.positions):
            for target in self.links.after(node).tolist():
                moves = [move for move, _ in board.route(position, self.positions[target])]
                graph.add_edge(node, target, move=board.write_moves(moves))
        return graph

    def __repr__(self) -> str:
        return f"<StateGraph of {len(self):,} positions>"

    def __str__(self) -> str:
        figures = {name.replace("_", " "): value for name, value in self.to_json().items()}
        return "\n".join(
            f"{name:16}{'none' if value is None else round(value, 3)}"
            for name, value in figures.items()
        )
