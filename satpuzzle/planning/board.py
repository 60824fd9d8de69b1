"""The interface of a game whose answer is a sequence of moves, and that answer."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from satpuzzle.boards import Board
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.core.display import Displayed
from satpuzzle.planning.graph import StateGraph
from satpuzzle.planning.links import Position
from satpuzzle.planning.packing import Packing
from satpuzzle.planning.remarks import Remark
from satpuzzle.planning.unrolling import Unrolling


class IllegalMove(PuzzleError):
    """A move that the rules do not allow where it is played."""


class Plan(Displayed):
    """Moves from a board's start, in the game's own notation."""

    def __init__(self, board: MoveBoard, moves: Iterable[str]) -> None:
        self.board = board
        self.moves = tuple(moves)
        self.cost = board.cost(self.moves)

    @functools.cached_property
    def positions(self) -> list[Any]:
        """The start, and the position after each move."""
        return self.board.replay(self.moves)

    def to_json(self) -> dict[str, Any]:
        return {"moves": list(self.moves), "cost": self.cost}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Plan) and self.moves == other.moves

    def __hash__(self) -> int:
        return hash(self.moves)

    def __repr__(self) -> str:
        return f"Plan({self.board.write_moves(self.moves)!r}, cost={self.cost})"

    def __str__(self) -> str:
        if not self.moves:
            return "already won"
        return f"{self.board.amount(self.cost)}: {self.board.write_moves(self.moves)}"


class MoveBoard(Board[Plan]):
    """A move puzzle. A subclass writes `start`, `moves` and `won`; the rest is optional."""

    _is_family = True
    shape = (0, 0)  # for a game with no grid
    units: ClassVar[tuple[str, str]] = ("move", "moves")  # what a plan's cost counts

    def start(self) -> Position:
        raise NotImplementedError

    def moves(self, position: Position) -> Iterable[tuple[str, Position]]:
        """Each legal move's name, with the position that it leads to."""
        raise NotImplementedError

    def won(self, position: Position) -> bool:
        raise NotImplementedError

    def packing(self) -> Packing | None:
        """The same rules as a compiled kernel. Without one, searches call `moves`."""
        return None

    def unrolling(self) -> Unrolling | None:
        """The same rules as constraints. Without them, each position gets a variable."""
        return None

    def measures(self, graph: StateGraph) -> dict[str, float]:
        """Figures of the game's own, to add to those of its state graph."""
        return {}

    def purpose(self, trail: Sequence[Position]) -> Remark | None:
        """For hints: what the first move achieves, given each position of a shortest plan."""
        return None

    def obstacle(self, position: Position, budget: Budget, memory: float) -> Remark | None:
        """For hints: why a position that is known to be a dead end is one."""
        return None

    def ideas(self, before: Position | None, position: Position, after: Position) -> int:
        """For ratings: 0 if a move plays itself, 1 if it is a choice, 2 if it looks wrong."""
        return 1

    def read_moves(self, text: str) -> list[str]:
        """Moves as people write them down."""
        return text.replace(",", " ").split()

    def write_moves(self, moves: Sequence[str]) -> str:
        return " ".join(moves)

    def cost(self, moves: Sequence[str]) -> int:
        """How many of the moves count. A game with free moves needs a packing and a `route`."""
        return len(moves)

    def route(self, position: Position, target: Position) -> list[tuple[str, Position]]:
        """The legal moves, at a cost of one, to a position that an engine says comes next."""
        for move, reached in self.moves(position):
            if reached == target:
                return [(move, reached)]
        raise IllegalMove(f"{self.kind} has no move from {position} to {target}")

    def amount(self, cost: int) -> str:
        """A cost in words, such as `8 pushes`."""
        return f"{cost} {self.units[cost != 1]}"

    def replay(self, moves: str | Iterable[str]) -> list[Position]:
        """The start and the position after each move, by the plain rules."""
        positions = [self.start()]
        for number, move in enumerate(self.listed(moves), 1):
            legal = dict(self.moves(positions[-1]))
            if move not in legal:
                others = f"the choices are {' '.join(legal):.200}" if legal else "the game is over"
                raise IllegalMove(f"move {number}, {move!r:.40}, is not legal: {others}")
            positions.append(legal[move])
        return positions

    def listed(self, moves: object) -> list[str]:
        """The moves in a `Plan`, its JSON form, a list of moves or a text."""
        if isinstance(moves, Plan):
            return list(moves.moves)
        if isinstance(moves, dict):
            moves = moves.get("moves")
        if isinstance(moves, str):
            return self.read_moves(moves.removeprefix("\ufeff"))
        if isinstance(moves, Iterable):
            given = list(moves)
            if all(isinstance(move, str) for move in given):
                return given
        raise PuzzleError("expected moves: a plan, a list of their names, or a text")

    def plan_through(self, positions: Iterable[Position], budget: Budget) -> Plan:
        """The plan that an engine found, played out by the plain rules so that it is legal."""
        position, *targets = positions
        moves: list[str] = []
        for target in targets:
            budget.check()
            route = self.route(position, target)
            moves += [move for move, _ in route]
            position = route[-1][1]
        if not self.won(position):
            raise IllegalMove(f"{self.kind} is not won at {position}")
        return Plan(self, moves)
