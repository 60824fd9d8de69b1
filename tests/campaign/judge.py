"""Every verb on one board, held against the whole CNF and the rules checker."""

from contextlib import suppress
from functools import cached_property
from itertools import islice

import numpy as np

import satpuzzle as sp
from tests.campaign.reference import Reference

LIMIT = 24  # of solutions listed
STATUSES = "unsolvable", "unique", "multiple"
HOPELESS_HORIZON = 8  # within which the CNF must have no plan, if the search finds none at all


class Judge:
    """Each method named for a verb asks it, and asserts that the result is right.

    It raises `Undecided` if the verb runs out of time, and `Unsettled` if the reference gives up.
    """

    def __init__(self, board, timeout=None):
        self.board, self._timeout, self._accepted = board, timeout, set()
        if isinstance(board, sp.MoveBoard):
            self.verbs = [self.solve, self.check, self.count, self.solutions, self.planner]
            self._reference = Reference(self._shortest_cnf(), LIMIT)
        else:
            self.verbs = [self.solve, self.check, self.count, self.solutions]
            self.verbs += [self.forced, self.candidates, self.large_count]
            self._reference = Reference(sp.compile(board), LIMIT)
        self.listed, self.is_complete = self._reference.listed, self._reference.is_complete
        self.status = STATUSES[min(len(self.listed), 2)]
        self._assert_some(self.listed, LIMIT + 1)

    def solve(self, **route):
        found = sp.solve(self.board, timeout=self._timeout, **route)
        self._assert_some([] if found is None else [found], 1)

    def check(self, **route):
        verdict = sp.check(self.board, timeout=self._timeout, **route)
        if verdict.status == "undecided":
            self._assert_right(verdict.solutions)
            raise sp.Undecided("check")
        assert verdict.status == self.status
        self._assert_some(verdict.solutions, 2)
        return verdict

    def count(self, **route):
        for limit in [LIMIT, None] if self.is_complete else [LIMIT]:
            counted = sp.count(self.board, limit, timeout=self._timeout, **route)
            expected = min(len(self.listed), LIMIT), self.is_complete
            if self._timeout and not counted.exact and counted != expected:
                assert counted.value <= expected[0]
                raise sp.Undecided("count")
            assert counted == expected

    def large_count(self, **route):
        """Returns whether there are too many solutions to list, yet the reference counts them."""
        if self.is_complete or self._total is None:
            return False
        counted = sp.count(self.board, timeout=self._timeout, **route)
        if self._timeout and not counted.exact:
            assert counted.value <= self._total
            raise sp.Undecided("count")
        assert counted == (self._total, True)
        return True

    def solutions(self, **route):
        found = sp.solutions(self.board, timeout=self._timeout, **route)
        self._assert_some([*islice(found, LIMIT + 1)], LIMIT + 1)

    def planner(self):
        if self.listed:  # else it ends only when the positions do
            self.solutions(presolve=False)

    def forced(self, **route):
        if not self.listed:
            with suppress(sp.Unsolvable):
                sp.forced(self.board, timeout=self._timeout, **route)
                raise AssertionError("cells are forced on a board with no solution")
            return
        found = sp.forced(self.board, timeout=self._timeout, **route)
        for name, known in {"grid": found.grid, **found.edges}.items():
            every = np.array([answer.layers[name] for answer in self._witnesses()])
            is_fixed, is_same = ~np.ma.getmaskarray(known), (every == every[0]).all(axis=0)
            assert (every == known.data)[:, is_fixed].all()
            if name != "grid" or self._is_grid_witnessed or found.is_drawn:
                assert (is_fixed == is_same).all()

    def candidates(self, **route):
        found = sp.candidates(self.board, timeout=self._timeout, **route)
        seen = np.zeros(found.shape, bool)
        for answer in self._witnesses():
            seen |= (is_value := answer.grid[..., None] == found.values)
            assert is_value.any(axis=-1).all()
        assert (found == seen if self._is_grid_witnessed else found >= seen).all()

    @property
    def _is_grid_witnessed(self):
        """A grid that is read off the edges may have values that no witness shows."""
        return self.is_complete or "grid" in self._reference.layers

    @cached_property
    def _total(self):
        return self._reference.count()

    def _witnesses(self):
        self._assert_right(witnesses := self._reference.witnesses())
        return witnesses

    def _assert_some(self, answers, most):
        assert len(answers) == len(set(answers)) == min(len(self.listed), most)
        self._assert_right(answers)

    def _assert_right(self, answers):
        for answer in set(answers) - self._accepted:
            assert sp.verify(self.board, answer) == []
            assert not self.is_complete or answer in self.listed
            assert not isinstance(answer, sp.Plan) or answer.cost == self.listed[0].cost
            self._accepted.add(answer)

    def _shortest_cnf(self):
        """The search says where to look, and the CNF must have no plan short of that."""
        plan = sp.solve(self.board, timeout=self._timeout)
        if plan is not None and plan.cost:
            assert not Reference(sp.compile(self.board, horizon=plan.cost - 1), 0).listed
        return sp.compile(self.board, horizon=HOPELESS_HORIZON if plan is None else plan.cost)
