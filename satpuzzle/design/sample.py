"""Random solutions, to plant."""

import numpy as np

from satpuzzle.boards import GridBoard
from satpuzzle.compiler.learning import learnt_solutions
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.compiler.shared_rules import presolved
from satpuzzle.core import Budget, Mask
from satpuzzle.design import kernels
from satpuzzle.design.draft import Rng
from satpuzzle.driver.query import Query
from satpuzzle.model import Model, Solution
from satpuzzle.rows.literals import Assignment
from satpuzzle.rows.state import SIZE

PATIENCE, PATIENCE_PER_LITERAL = 100_000, 100
LEARNING = 30_000_000  # steps of work


class Sampler:
    """Draws assignments of one model by short searches, with a random order and random values."""

    def __init__(
        self, model: Model, rng: Rng, budget: Budget, presolve: Presolve | None = None
    ) -> None:
        self.presolve = presolve or Presolve(model.table(), budget)
        self.presolve.unshare()
        self.table, self.rng = self.presolve.table, rng
        self._root = self.presolve.regs.item(SIZE) if self.presolve.consistent else None
        self._patience = PATIENCE + PATIENCE_PER_LITERAL * len(self.table.literals)

    def draw(self, kept: Assignment | None = None, free: Mask | None = None) -> Assignment | None:
        """One, if a short search finds it. It agrees with `kept` but on the variables in `free`."""
        presolve, patience = self.presolve, self._patience
        if self._root is None:
            return None
        if kept is not None and free is not None:
            held = (self.table.is_answer > free).nonzero()[0].astype(np.int32)
            presolve.assume_all(held * kept[held])
            patience //= 4  # a change that is hard to find is not worth waiting for
        kernels.restart(presolve.memory, 1 + int(self.rng.random() * (kernels.MODULUS - 1)))
        found = presolve.values.copy() if any(presolve.solutions(1, patience)) else None
        presolve.undo(self._root)
        return found

    def any(self) -> Assignment | None:
        """One, at random if that is quick; None if there is none."""
        if (drawn := self.draw()) is not None or self._root is None:
            return drawn
        found = learnt_solutions(self.presolve, 1, LEARNING) if self.table.is_propagated else None
        return self.solved() if found is None else next(iter(found), None)

    def solved(self) -> Assignment | None:
        """One from a SAT solver, which is slower but never gives up; None if there is none."""
        if self._root is None:
            return None
        with Query(self.presolve.budget.left).remainder(self.table, self.presolve.values) as solver:
            answer = np.flatnonzero(self.table.is_answer)
            solver.prefer(answer * self.rng.choice([-1, 1], len(answer)))
            return solver.solve()


def sample(board: GridBoard | Model, rng: Rng, budget: Budget | None = None) -> Solution | None:
    """A random solution; None if one short search finds none.

    The solutions are well spread, but not uniform.
    """
    budget = budget or Budget()
    model, presolve = presolved(board, budget, Presolve)
    sampler = Sampler(model, rng, budget, presolve)
    found = sampler.draw() if sampler.table.is_propagated else sampler.solved()
    if found is None:
        return None
    solution = model.solution(found)
    if isinstance(board, GridBoard):
        solution.board = board  # and not whichever the rules were first built for
    return solution
