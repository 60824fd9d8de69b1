"""Planning as satisfiability (Kautz and Selman 1992): a frame of facts for each move."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

import numpy as np

from satpuzzle.compiler import CNF
from satpuzzle.core import Budget, Undecided
from satpuzzle.driver.query import Query
from satpuzzle.model import Bools, Model
from satpuzzle.model.claims import Plain
from satpuzzle.model.expressions import as_bools
from satpuzzle.planning.board import MoveBoard, Plan
from satpuzzle.planning.links import MEGABYTES, Position
from satpuzzle.planning.search import every_position
from satpuzzle.planning.unrolling import Tabulated, Unrolling
from satpuzzle.rows.literals import FALSE, TRUE, Assignment, Literals
from satpuzzle.sat.oracle import Oracle

MAX_HORIZON = 10_000


class Timeline:
    """Frames up to a horizon. Play rests once the game is won, so a plan has one assignment."""

    def __init__(self, board: MoveBoard, start: Position, budget: Budget) -> None:
        self.board, self.budget = board, budget
        self.unrolling = unrolling_of(board, budget)
        first = np.full(len(self.unrolling.facts), FALSE, np.int32)
        first[list(self.unrolling.holding(start))] = TRUE
        self.frames: list[Literals] = [first]
        self.won: list[Literals] = [np.array(TRUE if board.won(start) else FALSE)]

    def extend(self, model: Model) -> None:
        """Post one more move."""
        frame = model.flags((1, len(self.unrolling.facts)), layer=f"move {len(self.frames)}")[0]
        # A planner posts each move in a new model, which takes over the earlier variables.
        before, rest = (Bools(model.ledger, Plain(x[-1])) for x in (self.frames, self.won))
        self.unrolling.step(model, before, frame, rest)
        won = model.helpers()
        model.rule("goal").holds(won == as_bools(self.unrolling.goal(frame), model.ledger).all())
        self.frames.append(frame.literals)
        self.won.append(won.literals)

    def plan(self, assignment: Assignment) -> Plan:
        length = next(time for time, won in enumerate(self.won) if assignment[won] > 0)
        holding = (np.flatnonzero(assignment[frame] > 0) for frame in self.frames[: length + 1])
        return self.board.plan_through(map(self.unrolling.position, holding), self.budget)


class PlanCNF(CNF[Plan]):
    """Its models, projected on the answer variables, are the plans within a horizon."""

    def __init__(
        self, board: MoveBoard, horizon: int, budget: Budget, cardinality: str | None
    ) -> None:
        model, self._timeline = Model(board, budget), Timeline(board, board.start(), budget)
        for _ in range(horizon):
            self._timeline.extend(model)
        model.rule("goal").holds(Bools(model.ledger, Plain(self._timeline.won[-1])))
        super().__init__(model, self._timeline.plan, cardinality, budget)
        self._timeline.budget = Budget()  # decoding comes later, and is not timed

    def meanings(self) -> Iterator[tuple[int, str]]:
        for time, frame in enumerate(self._timeline.frames[1:], 1):
            for variable, fact in zip(frame.tolist(), self._timeline.unrolling.facts, strict=True):
                yield variable - TRUE, f"after {self._timeline.board.amount(time)}: {fact}"


class Planner:
    """One solver, whose horizon grows a move at a time and which keeps what it has learnt."""

    def __init__(self, timeline: Timeline, oracle: Oracle) -> None:
        self.timeline = timeline
        self.oracle = oracle
        oracle.add([[TRUE]])

    def extend(self) -> None:
        oracle = self.oracle
        model = Model(self.timeline.board, oracle.budget)
        model.ledger.variables = oracle.variables
        self.timeline.extend(model)
        clauses = oracle.lowered(model.table())
        oracle.add(clauses)
        oracle.variables = clauses.variables
        oracle.stats.variables = oracle.stats.open_variables = clauses.variables - TRUE

    def plan(self) -> Plan | None:
        """A plan within the horizon, if there is one."""
        model = self.oracle.solve([int(self.timeline.won[-1])])
        return None if model is None else self.timeline.plan(model)

    def plans(self, most: int) -> Iterator[Plan]:
        """Up to `most` plans within the horizon. The planner is of no use afterwards."""
        self.oracle.add([[int(self.timeline.won[-1])]])
        facts = np.concatenate([[TRUE], *self.timeline.frames[1:]])
        return map(self.timeline.plan, self.oracle.models(facts, most))


def shortest_by_sat(board: MoveBoard, start: Position, most: int, query: Query) -> Iterator[Plan]:
    """Up to `most` shortest plans."""
    timeline, unwon = Timeline(board, start, query.budget), _unwon(board, start, query.budget)
    with Oracle(TRUE, query.solver, query.budget, query.stats) as oracle:
        planner = Planner(timeline, oracle)
        for horizon in range(1, MAX_HORIZON + 2):
            if (plan := planner.plan()) is not None:
                yield from [plan] if most == 1 else planner.plans(most)
                return
            # No horizon can show that there is no plan at all; running out of positions does.
            if not all(islice(unwon, 4 * horizon**2)):
                return
            planner.extend()
    raise Undecided(f"undecided: there is no plan within {board.amount(MAX_HORIZON)}")


def within_by_sat(board: MoveBoard, horizon: int, query: Query) -> Plan | None:
    timeline = Timeline(board, board.start(), query.budget)
    with Oracle(TRUE, query.solver, query.budget, query.stats) as oracle:
        planner = Planner(timeline, oracle)
        for _ in range(horizon):
            planner.extend()
        return planner.plan()


def _unwon(board: MoveBoard, start: Position, budget: Budget) -> Iterator[bool]:
    """True for each position that the plain rules reach before a win; False if none is left."""
    queue, seen = [start], {start}
    for position in queue:
        budget.check()
        if board.won(position):
            return
        yield True
        for _, reached in board.moves(position):
            if reached not in seen:
                seen.add(reached)
                queue.append(reached)
    yield False


def unrolling_of(board: MoveBoard, budget: Budget) -> Unrolling:
    return board.unrolling() or Tabulated(every_position(board, budget, MEGABYTES))
