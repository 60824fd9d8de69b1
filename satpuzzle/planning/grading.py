"""Grades for move puzzles. The score is a plan's cost; the rating, the ideas that it takes."""

import functools
from collections.abc import Iterable
from typing import Any

from satpuzzle import reasoning
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.core.verbs import teach
from satpuzzle.driver import Status
from satpuzzle.planning.board import MoveBoard
from satpuzzle.planning.search import shortest_plans
from satpuzzle.planning.verbs import PlanQuery
from satpuzzle.reasoning import LEVELS, Effort, Grade
from satpuzzle.reasoning.grades import Rated
from satpuzzle.reasoning.rating import marks_of, rating_of

SIZES = 0.25, 1.0, 3.0  # of a move, by its `ideas`


@teach(reasoning.grade, MoveBoard)
def grade(board: MoveBoard, *, without: Iterable[str] = (), **options: Any) -> Grade:
    if list(without):
        raise PuzzleError(f"{board.kind} has no rungs to switch off")
    query = PlanQuery(**options)
    plan = next(query.plans(board, board.start(), 1), None)
    if plan is None:
        return Grade(LEVELS[-1], None, 0.0, {"cost": None}, Status.UNSOLVABLE)
    rater = functools.partial(_rated, board, options.get("timeout"), query.memory)
    return Grade(LEVELS[-1], None, float(plan.cost), {"cost": plan.cost}).rated_by(rater)


def _rated(board: MoveBoard, timeout: float | None, memory: float) -> Rated:
    """By the plainest of all the shortest plans, so that it matters not which is found first."""
    budget = Budget(timeout)
    links = shortest_plans(board, board.start(), budget, memory)
    distance, position = links.distances(budget), functools.cache(links.position)
    # By a position and the one before it, the fewest steps so far, and how many look wrong.
    reached: dict[tuple[int | None, int], tuple[float, int]] = {(None, 0): (0.0, 0)}
    for _ in range(distance[0]):
        layer, reached = reached, {}
        for (last, node), (work, wrong) in layer.items():
            budget.check()
            before = None if last is None else position(last)
            for target in links.closer(node, distance):
                ideas = board.ideas(before, position(node), position(target))
                so_far = work + SIZES[ideas], wrong + (ideas == 2)
                reached[node, target] = min(so_far, reached.get((node, target), so_far))
    effort = Effort(*min(reached.values()))
    return Rated(rating_of(effort, marks_of(board)), effort)
