"""Quick questions about one board as it would be printed, all asked of one encoding."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from satpuzzle.boards import Board, GridBoard
from satpuzzle.compiler.learning import Learner
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.compiler.shared_rules import presolved
from satpuzzle.core import Cell, Mask, PuzzleError, Unsolvable, cells_of
from satpuzzle.core.errors import not_a_board
from satpuzzle.driver.backbone import backbone
from satpuzzle.driver.possible import all_by_shortcut
from satpuzzle.driver.query import Query
from satpuzzle.driver.search import Search, shortcut
from satpuzzle.model import Solution
from satpuzzle.reasoning.levels import Reasoner
from satpuzzle.rows.kinds import DEAR
from satpuzzle.rows.literals import FALSE, Assignment, Literals
from satpuzzle.rows.runs import RUNS
from satpuzzle.rows.table import Table
from satpuzzle.setting.whereabouts import Whereabouts

# Steps of work, for a search that may be given up; and the multiples of them for learning.
PATIENCE, PATIENCE_PER_LITERAL = 30_000, 10
BRIEFLY, AT_LENGTH = 10, 2000
FEW = 24  # solutions
MOST_FAILED_DRAWS = 2


class Inquiry(Query):
    """A query that counts the work of its short searches, which is the same on every machine."""

    work = 0


class Glance(NamedTuple):
    """The assignments that a short search has found, and whether they are all."""

    found: list[Assignment]
    is_complete: bool


class Trial:
    """Its searches begin `near` an answer, if one is given."""

    def __init__(self, board: GridBoard, query: Inquiry, near: Solution | None = None) -> None:
        self.board, self.query, self._near = board, query, near
        self.model, self._presolve = presolved(board, query.budget, Reasoner)
        self._table = self._presolve.table
        self._patience = PATIENCE + PATIENCE_PER_LITERAL * len(self._table.literals)
        self.is_consistent = self._presolve.consistent
        self._can_learn = self._table.is_propagated and RUNS not in self._table.kinds

    @staticmethod
    def opening(board: Any, query: Inquiry) -> Trial:
        """For the board that a verb is given."""
        if not isinstance(board, Board):
            raise not_a_board(board)
        if not isinstance(board, GridBoard):
            raise PuzzleError(f"clues are set on grid puzzles, and {board.kind} is not one")
        query.budget.check()
        trial = Trial(board, query)
        if not trial.two:
            raise Unsolvable("the board has no solution")
        return trial

    @cached_property
    def two(self) -> list[Solution]:
        """Two solutions, or all that there are."""
        if not self.is_consistent:
            return []
        if (few := vars(self).get("_few")) and (few.is_complete or len(few.found) > 1):
            return list(map(self.solution, few.found[:2]))  # a glance has told already
        if (found := shortcut(self.board, 2, self.query)) is not None:
            return found
        has_graph = not DEAR.isdisjoint(self._table.kinds)
        if has_graph and self._can_learn and self._presolve.open_variables:
            learner = self._learner()
            if learner.finishes(2, AT_LENGTH * self._patience):
                return list(map(self.solution, learner.found))
        search = Search(self._table, self.query, self._copy())
        return list(map(self.solution, search.assignments(2)))

    def admits(self, answer: Solution) -> bool:
        """Whether an answer is a solution."""
        if not self.is_consistent:
            return False
        presolve, length = self._presolve, len(self._presolve.trail)
        presolve.assume_all(self._literals(answer))
        is_solution = presolve.finished(self.query)
        presolve.undo(length)
        return is_solution

    def is_same(self, one: Solution, other: Solution) -> bool:
        return np.array_equal(self._literals(one), self._literals(other))

    @property
    def undecided(self) -> int:
        """How many of the answer's variables propagation leaves open."""
        return len(self._presolve.undecided())

    def glance(self, most: int) -> Glance:
        """Up to `most` assignments, by searches that soon give up."""
        if not self.is_consistent:
            return Glance([], True)
        if not self._table.is_propagated:  # then no search is short
            search = Search(self._table, self.query, self._copy())
            found = [values.copy() for values in search.assignments(most)]
            return Glance(found, len(found) < most)
        presolve = self._copy()
        found = [presolve.values.copy() for _ in presolve.solutions(most, self._patience)]
        self._spend(presolve)
        if not (presolve.is_exhausted or len(found) == most or self._can_learn):
            presolve = Presolve(self._table, self.query.budget, self._probed)
            found = [presolve.values.copy() for _ in presolve.solutions(most, self._patience)]
        if presolve.is_exhausted or len(found) == most or not self._can_learn:
            return Glance(found, presolve.is_exhausted)
        learner = self._learner()
        is_done = learner.finishes(most, BRIEFLY * self._patience)
        self._spend(learner.presolve)
        return Glance(max(learner.found, found, key=len), is_done and len(learner.found) < most)

    def drawn(self, most: int, seed: int) -> list[Solution]:
        """Up to `most` solutions that are spread at random, in the same way each time."""
        presolve, rng = self._copy(), np.random.default_rng(seed)
        found, failed = list[Solution](), 0
        while len(found) < most and failed < MOST_FAILED_DRAWS + len(found):
            presolve.shuffle(rng)
            new = [self.solution(presolve.values) for _ in presolve.solutions(1, self._patience)]
            found, failed = found + new, failed + (not new)
            presolve.abandon_search()
        return found

    def varied(self, cells: Mask, most: int) -> list[Solution]:
        """Up to `most` solutions that all differ in some cells, by a search that soon gives up."""
        if not (self._can_learn and self.is_consistent):
            return []
        learner = self._learner()
        learner.telling &= self.whereabouts.variables(cells)
        learner.finishes(most, 4 * BRIEFLY * self._patience)
        self._spend(learner.presolve)
        return list(map(self.solution, learner.found))

    @property
    def seems_solvable(self) -> bool:
        return bool(self._few.found)

    @cached_property
    def fault(self) -> tuple[int, int]:
        """How far from unique it looks: whether it has many solutions, and how much is open."""
        is_answer, (found, is_complete) = self._table.is_answer, self._few
        if is_complete:
            values = np.array(found)[:, : len(is_answer)]
            return 0, int(np.count_nonzero((values != values[0]).any(axis=0) & is_answer))
        return 1, int(np.count_nonzero((self._probed.values[: len(is_answer)] == 0) & is_answer))

    @cached_property
    def _probed(self) -> Presolve:
        (presolve := self._copy()).probe(self._patience * (1 if self._can_learn else 3 * BRIEFLY))
        self._spend(presolve)
        return presolve

    def _spend(self, copy: Presolve) -> None:
        self.query.work += copy.work - self._presolve.work

    @cached_property
    def _few(self) -> Glance:
        return self.glance(FEW)

    def open_cells(self, known: Sequence[Solution] = ()) -> tuple[Cell, ...]:
        """Exactly the cells in which solutions differ, in value or in a line beside them."""
        if len(known) < 2 and len(self.two) < 2:
            return ()
        answers = known if len(known) > 1 else self.two
        if self.board.shortcut_can_list and (every := all_by_shortcut(self.board, self.query)):
            return tuple(cells_of(self.whereabouts.cells(self._varies(every))))
        if not self._can_learn and self._few.is_complete:
            answers = list(map(self.solution, self._few.found))
            return tuple(cells_of(self.whereabouts.cells(self._varies(answers))))
        _, varies, sought = self._explored(answers, AT_LENGTH)
        if len(left := np.flatnonzero(sought)):
            varies[left] = ~backbone(self._whole_table(), left, self.query)[1]
        return tuple(cells_of(self.whereabouts.cells(varies)))

    def witnesses(self, known: Sequence[Solution], most: int) -> list[Solution]:
        """Up to `most` solutions that each differ in some cell where those before them do not."""
        found = self._explored(known, BRIEFLY)[0]
        return list(map(self.solution, found[:: -(-len(found) // most) or 1]))

    def _explored(
        self, known: Sequence[Solution], patience: int
    ) -> tuple[list[Assignment], Mask, Mask]:
        """More assignments; the variables that vary; and those still in doubt that would matter."""
        is_answer, varies = self._table.is_answer, self._varies(known)
        sought = is_answer & (self._presolve.values[: len(varies)] == 0)
        sought &= self.whereabouts.unseen(varies)
        if not self._can_learn and self._table.is_propagated:
            sought &= self._probed.values[: len(varies)] == 0
        if not (self._can_learn and sought.any()):
            return [], varies, sought
        learner, example = self._learner(known[0]), self.truths(known[0])
        while sought.any():
            # The next must differ where none has yet, so a search that fails proves all the rest.
            learner.telling[:] = sought
            if not learner.finishes(len(learner.found) + 1, patience * self._patience):
                break
            varies |= is_answer & ((learner.found[-1][: len(varies)] > 0) != example)
            sought &= self.whereabouts.unseen(varies) & (not learner.is_exhausted)
        self._spend(learner.presolve)
        return learner.found, varies, sought

    def solution(self, values: Assignment) -> Solution:
        found = self.model.solution(values)
        found.board = self.board  # shared rules were built for another
        return found

    def own(self, answer: Solution) -> Solution:
        """An answer that it admits, as its board would give it."""
        layers = {name: answer.layers[name] for name in self.model.layers}
        grid = layers.pop("grid") if "grid" in layers else self.model.derived_grid(layers)
        return Solution(grid, layers, self.board)

    def _literals(self, answer: Solution) -> Literals:
        """Those that spell an answer; with FALSE, if it has a value that cannot be spelled."""
        literals, layers = list[Any](), answer.layers
        for name, options, values in self._layers:
            chosen = options[layers[name][..., None] == values]
            literals += [chosen] if len(chosen) * len(values) == options.size else [[FALSE]]
        return np.concatenate(literals, dtype=np.int32)

    def truths(self, answer: Solution) -> Mask:
        """By variable, whether it is a true one of a solution's."""
        truths, layers = np.zeros(len(self._table.is_answer), np.bool_), answer.layers
        for name, options, values in self._layers:
            truths[abs(options)] = (layers[name][..., None] == values) == (options > 0)
        return truths & self._table.is_answer

    def _varies(self, answers: Sequence[Solution]) -> Mask:
        truths = np.array(list(map(self.truths, answers)))
        return np.asarray((truths != truths[0]).any(axis=0))

    @cached_property
    def _layers(self) -> list[tuple[str, Any, Any]]:
        return [(name, layer.options, layer.values) for name, layer in self.model.layers.items()]

    @cached_property
    def whereabouts(self) -> Whereabouts:
        return Whereabouts(self.model, len(self._table.is_answer))

    def _learner(self, near: Solution | None = None) -> Learner:
        presolve = self._copy()
        presolve.probe(3 * len(self._table.literals), lightly=True)
        learner = Learner(presolve if presolve.consistent else self._presolve)
        if near := near or self._near:
            learner.prefer(self._literals(near))
        return learner

    def _whole_table(self) -> Table:
        """With the givens too, which shared rules leave out. Its variables are the same."""
        return self.query.model(self.board).table()

    def _copy(self) -> Presolve:
        return Presolve(self._table, self.query.budget, self._presolve)
