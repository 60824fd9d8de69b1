"""Hints and explanations for move puzzles. A player's marks are the moves made so far."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from satpuzzle import reasoning
from satpuzzle.core.verbs import teach
from satpuzzle.planning.board import MoveBoard
from satpuzzle.planning.links import Position
from satpuzzle.planning.remarks import Remark
from satpuzzle.planning.verbs import PlanQuery
from satpuzzle.reasoning import Explanation, Hint

NO_WIN = Remark("no-win", "the game cannot be won from here")


@dataclass(frozen=True, eq=False)
class MoveHint(Hint):
    """A `deduction` is the next move of a shortest plan; a `mistake` is a dead end."""

    played: tuple[str, ...] = ()
    position: Position = None  # after the moves played
    moves: tuple[str, ...] = ()  # one move, with any free ones that lead up to it
    remaining: int | None = None  # the cost of a shortest plan from here; None at a dead end
    take_back: int | None = None  # at a dead end, how many of `played`; None if it always was one

    @property
    def after(self) -> Any:
        """The moves played, with this step: fit to pass to the next `hint`."""
        return (*self.played, *self.moves)

    def to_json(self) -> dict[str, Any]:
        own = {"moves": list(self.moves), "remaining": self.remaining, "take_back": self.take_back}
        return super().to_json() | own


@teach(reasoning.hint, MoveBoard)
def hint(board: MoveBoard, marks: Any = None, **options: Any) -> Hint:
    return next(_hints(board, marks, PlanQuery(**options)))


@teach(reasoning.explain, MoveBoard)
def explain(board: MoveBoard, marks: Any = None, **options: Any) -> Explanation:
    hints = _hints(board, marks, PlanQuery(**options))
    return Explanation(each for each in hints if each.sort != "solved")


def _hints(board: MoveBoard, marks: Any, query: PlanQuery) -> Iterator[MoveHint]:
    played = () if marks is None else tuple(board.listed(marks))
    plan = next(query.plans(board, board.replay(played)[-1], 1), None)
    if plan is None:
        yield _dead_end(board, played, query)
        return
    moves = played + plan.moves
    positions = board.replay(moves)
    stops = [len(played), *_counted(board, moves, len(played))]
    trail = [positions[stop] for stop in stops]
    for done, (begin, end) in enumerate(pairwise(stops)):
        yield _advice(board, moves[:begin], moves[begin:end], trail[done:])
    won = {"played": moves[: stops[-1]], "position": positions[-1], "remaining": 0}
    yield MoveHint(board, "solved", "The game is won.", **won)


def _counted(board: MoveBoard, moves: Sequence[str], first: int = 0) -> list[int]:
    """How many moves have been made after each one that counts."""
    return [done + 1 for done in range(first, len(moves)) if board.cost(moves[done : done + 1])]


def _advice(
    board: MoveBoard, played: tuple[str, ...], moves: tuple[str, ...], trail: list[Position]
) -> MoveHint:
    play, remaining = f"Play {board.write_moves(moves)}", len(trail) - 1
    distance = f"win is {board.amount(remaining)} away."
    step: dict[str, Any] = {"played": played, "position": trail[0], "moves": moves}
    sentence, weaker = f"{play}: a {distance}", dict.fromkeys(["where", "rule"], f"A {distance}")
    if remark := board.purpose(trail):
        sentence = f"{play}: {remark.words}." + f" A {distance}" * (remaining > 1)
        look = f"Look at {remark.piece}."
        weaker = {"where": look, "rule": f"{look} The idea: {remark.name.replace('-', ' ')}."}
        step |= {"where": remark.cells, "focus": remark.cells[:1], "technique": remark.name}
    return MoveHint(board, "deduction", sentence, remaining=remaining, weaker=weaker, **step)


def _dead_end(board: MoveBoard, played: tuple[str, ...], query: PlanQuery) -> MoveHint:
    positions, stops = board.replay(played), [0, *_counted(board, played)]

    def is_lost(stop: int) -> bool:
        return next(query.plans(board, positions[stop], 1), None) is None

    remark = board.obstacle(positions[-1], query.budget, query.memory) or NO_WIN
    sentence, take_back = f"This is a dead end: {remark.words}.", None
    if fatal := bisect_left(stops, True, hi=len(stops) - 1, key=is_lost):
        take_back, counted = len(played) - stops[fatal] + 1, len(stops) - fatal
        sentence += f" Take back {board.amount(counted)}."
    elif played:
        sentence += " It could not be won from the start."
    said: dict[str, Any] = {"where": remark.cells, "technique": remark.name, "take_back": take_back}
    return MoveHint(board, "mistake", sentence, played=played, position=positions[-1], **said)
