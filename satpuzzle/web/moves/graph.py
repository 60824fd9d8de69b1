"""A move puzzle with no script: the page carries each position, with its picture and its moves."""

import json
from functools import cached_property
from typing import Any

from satpuzzle.core import PuzzleError, Unsolvable
from satpuzzle.packs.fairness import NO_WIN
from satpuzzle.render.canvas import Canvas
from satpuzzle.render.panel import drawn
from satpuzzle.web.game import ASSETS
from satpuzzle.web.moves.game import MoveGame
from satpuzzle.web.pictures import Json, picture

MOST_POSITIONS, MOST_LINKS = 5000, 100_000
PLANES = "fills", "ruling", "marks"


class GraphGame(MoveGame):
    name = "graph"
    script = ASSETS / "moves" / "graph.js"

    def canvas(self) -> Canvas:
        return self._drawn(self.board.start())

    def rules(self) -> list[str]:
        """Without the words for the start, which stand below the board while they are true."""
        passing = {note.lower() for note in self.canvas().notes if note not in self._lasting_notes}
        return [line for line in super().rules() if not passing & {line.lower(), line[:-1].lower()}]

    def data(self) -> Json:
        shared = super().data()
        numbers: dict[str, int] = {}  # most of one picture is in the others too
        nodes = []
        for (position, moves), canvas in zip(self._graph.items(), self._canvases, strict=True):
            self.budget.check()
            whole = picture(canvas)
            planes = {
                plane: [numbers.setdefault(json.dumps(item), len(numbers)) for item in whole[plane]]
                for plane in PLANES
            }
            words = [note for note in canvas.notes if note not in self._lasting_notes]
            nodes.append(
                {
                    "picture": whole | planes,
                    "words": " \u00b7 ".join(
                        words if canvas.shape[0] or words else [str(position)]
                    ),
                    "moves": [[name, to, self.board.cost([name])] for name, to in moves.items()],
                    "is_won": bool(self.board.won(position)),
                }
            )
        return {**shared, "items": list(map(json.loads, numbers)), "nodes": nodes}

    def best(self) -> int:
        if 0 not in self._remaining:
            raise Unsolvable(NO_WIN)
        return self._remaining[0]

    def distances(self) -> Json:
        return {"positions": list(self._remaining), "remaining": list(self._remaining.values())}

    @cached_property
    def _graph(self) -> dict[Any, dict[str, int]]:
        """For each position in turn, the number of the one to which each move leads."""
        board, links = self.board, 0
        positions, graph = [board.start()], dict[Any, dict[str, int]]()
        numbers = {positions[0]: 0}
        for position in positions:
            self.budget.check()
            graph[position] = {}
            for name, reached in () if board.won(position) else board.moves(position):
                graph[position][name] = numbers.setdefault(reached, len(positions))
                positions += [reached] * (len(numbers) - len(positions))
                if len(positions) > MOST_POSITIONS or (links := links + 1) > MOST_LINKS:
                    raise PuzzleError(
                        f"this {board.kind} is too large to play with no script of its own: the "
                        f"limit is {MOST_POSITIONS:,} positions, and {MOST_LINKS:,} moves in all"
                    )
        return graph

    @cached_property
    def _remaining(self) -> dict[int, int]:
        """Unlike `explore`, this counts each position apart, though free moves join them."""
        import networkx

        backwards = networkx.MultiDiGraph()
        backwards.add_nodes_from(range(len(self._graph)))
        for number, moves in enumerate(self._graph.values()):
            backwards.add_weighted_edges_from(
                (to, number, self.board.cost([name])) for name, to in moves.items()
            )
        wins = [number for number, each in enumerate(self._graph) if self.board.won(each)]
        return networkx.multi_source_dijkstra_path_length(backwards, wins) if wins else {}

    @cached_property
    def _canvases(self) -> list[Canvas]:
        return list(map(self._drawn, self._graph))

    @cached_property
    def _lasting_notes(self) -> set[str]:
        return set.intersection(*(set(canvas.notes) for canvas in self._canvases))

    def _drawn(self, position: Any) -> Canvas:
        self.budget.check()
        return drawn(self.board, [position])
