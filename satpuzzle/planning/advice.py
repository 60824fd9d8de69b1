"""Hints, explanations and grades for move puzzles. A player's marks are the moves made so far."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from satpuzzle import reasoning
from satpuzzle.core import PuzzleError
from satpuzzle.core.verbs import teach
from satpuzzle.driver import Status
from satpuzzle.planning.board import MoveBoard, Plan
from satpuzzle.planning.links import Position
from satpuzzle.planning.verbs import PlanQuery
from satpuzzle.reasoning import LEVELS, Grade, Hint


@dataclass(frozen=True, eq=False)
class MoveHint(Hint):
    """A `deduction` is the next move of a shortest plan; a `mistake` is a dead end."""

    played: tuple[str, ...] = ()
    position: Position = None  # after the moves played
    moves: tuple[str, ...] = ()  # one move, with any free ones that lead up to it
    remaining: int | None = None  # the cost of a shortest plan from here; None at a dead end

    @property
    def after(self) -> Any:
        """The moves played, with this step: fit to pass to the next `hint`."""
        return (*self.played, *self.moves)

    def to_json(self) -> dict[str, Any]:
        return {**super().to_json(), "moves": list(self.moves), "remaining": self.remaining}


@teach(reasoning.hint, MoveBoard)
def hint(board: MoveBoard, marks: Any = None, **options: Any) -> Hint:
    return next(_hints(board, marks, PlanQuery(**options)))


@teach(reasoning.explain, MoveBoard)
def explain(board: MoveBoard, marks: Any = None, **options: Any) -> list[Hint]:
    return [each for each in _hints(board, marks, PlanQuery(**options)) if each.sort != "solved"]


@teach(reasoning.grade, MoveBoard)
def grade(board: MoveBoard, *, without: Iterable[str] = (), **options: Any) -> Grade:
    if list(without):
        raise PuzzleError(f"{board.kind} has no rungs to switch off")
    plan = next(PlanQuery(**options).plans(board, board.start(), 1), None)
    if plan is None:
        return Grade(LEVELS[-1], None, 0.0, {"cost": None}, Status.UNSOLVABLE)
    return Grade(LEVELS[-1], None, float(plan.cost), {"cost": plan.cost})


def _hints(board: MoveBoard, marks: Any, query: PlanQuery) -> Iterator[MoveHint]:
    played = () if marks is None else tuple(board.listed(marks))
    position = board.replay(played)[-1]
    plan = next(query.plans(board, position, 1), None)
    if plan is None:
        sentence = "This is a dead end: the game cannot be won from here."
        yield MoveHint(board, "mistake", sentence, played=played, position=position)
        return
    positions, remaining = Plan(board, played + plan.moves).positions, plan.cost
    moves: tuple[str, ...] = ()
    for move in plan.moves:
        moves += (move,)
        if board.cost(moves):
            sentence = f"Play {board.write_moves(moves)}: a win is {board.amount(remaining)} away."
            step = {"played": played, "position": positions[len(played)], "moves": moves}
            yield MoveHint(board, "deduction", sentence, remaining=remaining, **step)
            played, moves, remaining = played + moves, (), remaining - 1
    yield MoveHint(
        board, "solved", "The game is won.", played=played, position=positions[-1], remaining=0
    )
