"""The verbs, taught to move puzzles. A solution is a shortest plan."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, Unpack

from satpuzzle import driver
from satpuzzle.boards import AnyBoard, Violation
from satpuzzle.compiler import CNF
from satpuzzle.compiler.kernels.memory import FOREVER
from satpuzzle.core import Ints, PuzzleError, Undecided
from satpuzzle.core.verbs import teach
from satpuzzle.driver import Count, Verdict
from satpuzzle.driver.queries import verdict_on
from satpuzzle.driver.query import Query, Route
from satpuzzle.driver.verification import decoded
from satpuzzle.planning.board import IllegalMove, MoveBoard, Plan
from satpuzzle.planning.links import MEGABYTES, Links, OutOfMemory, Position
from satpuzzle.planning.planner import MAX_HORIZON, PlanCNF, shortest_by_sat, within_by_sat
from satpuzzle.planning.search import move_board, shortest_plans

# What a printed plan has beside its moves. A colon with no space after it is part of a move.
HEADING = re.compile(r"\A.*(?::\s|\balready won\b)", re.DOTALL)


class PlanQuery(Query):
    """One question about shortest plans, and the choice of engine for it."""

    def __init__(
        self,
        *,
        memory: float = MEGABYTES,
        **options: Unpack[Route],
    ) -> None:
        super().__init__(**options)
        if self.is_narrowed:
            raise PuzzleError("assume= and on= are for grids and models, not for move puzzles")
        self.memory = memory

    def searched(self, board: MoveBoard, start: Position) -> tuple[Links, Ints] | None:
        """The state search's positions with their distances, or None to use the SAT planner.

        The search measures faster at every length, so the planner gets only what does not fit in
        memory, and only when a timeout will stop it.
        """
        if not self.presolve:
            return None
        self.stats.route = "positions"
        try:
            links = shortest_plans(board, start, self.budget, self.memory)
        except OutOfMemory:
            if self.budget.timeout == float("inf") or board.unrolling() is None:
                raise
            return None
        return links, links.distances(self.budget)

    def plans(self, board: MoveBoard, start: Position, most: int) -> Iterator[Plan]:
        if (found := self.searched(board, start)) is None:
            yield from shortest_by_sat(board, start, most, self)
            return
        links, distance = found
        for path in islice(links.shortest_paths(distance, self.budget), most):
            yield board.plan_through([start, *map(links.position, path[1:])], self.budget)


@teach(driver.solve, MoveBoard)
def solve(board: MoveBoard, **options: Any) -> Plan | None:
    return next(PlanQuery(**options).plans(board, board.start(), 1), None)


@teach(driver.solutions, MoveBoard)
def solutions(board: MoveBoard, **options: Any) -> Iterator[Plan]:
    return PlanQuery(**options).plans(board, board.start(), FOREVER)


@teach(driver.check, MoveBoard)
def check(board: MoveBoard, *, certificate: object = None, **options: Any) -> Verdict[Plan]:
    if certificate is not None:
        raise PuzzleError(f"certificates are for grid puzzles, and {board.kind} is not one")
    query = PlanQuery(**options)
    return verdict_on(board, query.plans(board, board.start(), 2), query)


@teach(driver.count, MoveBoard)
def count(board: MoveBoard, limit: int | None = None, **options: Any) -> Count:
    if limit is not None and limit < 0:
        raise PuzzleError(f"limit must be 0 or more, not {limit}")
    query, start, total, exact = PlanQuery(**options), board.start(), 0, True
    try:
        if (found := query.searched(board, start)) is not None:
            links, distance = found
            total = links.count_shortest_paths(distance, query.budget)
        else:
            for _ in shortest_by_sat(board, start, FOREVER if limit is None else limit + 1, query):
                total += 1
    except Undecided:
        exact = False
    return Count(int(limit), False) if limit is not None and total > limit else Count(total, exact)


@teach(driver.verify, MoveBoard)
def verify(board: MoveBoard, answer: Any) -> list[Violation]:
    answer = decoded(answer)
    moves = board.listed(HEADING.sub("", answer) if isinstance(answer, str) else answer)
    try:
        end = board.replay(moves)[-1]
    except IllegalMove as error:
        return [Violation("move", str(error))]
    if not board.won(end):
        return [Violation("goal", "the game is not won after the last move")]
    cost = board.cost(moves)
    if isinstance(answer, dict) and answer.get("cost", cost) != cost:
        return [Violation("cost", f"the plan takes {board.amount(cost)}, not {answer['cost']}")]
    return []


@teach(driver.compile, MoveBoard)
def compile(board: MoveBoard, *, horizon: int | None = None, **options: Any) -> CNF[Plan]:
    query = PlanQuery(**options)
    if horizon is None:
        if (plan := solve(board, **options)) is None:
            raise PuzzleError("this board has no plan to take a length from: give a horizon")
        horizon = plan.cost
    return PlanCNF(board, _checked(horizon), query.budget, query.stats.cardinality)


def plan_within(
    board: AnyBoard, horizon: int, *, timeout: float | None = None, solver: str | None = None
) -> Plan | None:
    """Some plan that costs no more than `horizon`, or None, by the SAT planner alone."""
    return within_by_sat(move_board(board), _checked(horizon), Query(timeout, solver, False))


def _checked(horizon: int) -> int:
    if not 0 <= horizon <= MAX_HORIZON:
        raise PuzzleError(f"the horizon must be from 0 to {MAX_HORIZON:,}, not {horizon}")
    return horizon
