"""Propagating, probing, backtracking, learning and cutting, against every assignment."""

import numpy as np
import pytest
from pysat.solvers import Solver

from satpuzzle.compiler import learning
from satpuzzle.compiler.kernels.memory import FOREVER
from satpuzzle.compiler.kernels.sweep import CHAINS, COUNTS, TRIALS
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.core import Budget
from satpuzzle.driver.query import Query
from satpuzzle.rows import kinds
from satpuzzle.rows.literals import TRUE, assigned, blank_assignment
from satpuzzle.rows.writer import Writer
from tests.rows.cases import CASES, OVER_FLAGS, Case

MOST = 24  # solutions


class Tangle(Case):
    """Rows that share and repeat variables, some of which are only helpers."""

    def __init__(self, seed, kinds):
        super().__init__(seed)
        self.pool = super().flags(12 if set(kinds) <= set(OVER_FLAGS) else 6)
        for kind in kinds:
            self.premise = int(self.pick(TRUE, self.pick(*self.pool)))
            if len(self.true):
                holds = self.post(kind)
                self.true = self.true[holds]
        while len(self.true) > MOST:
            self.count()
        self.rows = self.table()
        self.rows.is_answer[2:] = self.rng.random(self.rows.variables - 1) < self.pick(0.6, 1)
        self.solutions, self.variables = self.by_literal(), np.arange(2, self.rows.variables + 1)

    def flags(self, count):
        literals = np.resize(self.rng.permutation(self.pool), count)
        return np.where(self.rng.random(count) < 0.07, self.pick(TRUE, *self.pool), literals)

    def choices(self, count, size):
        options = super().choices(count, size)
        if self.pick(False, False, True):
            options = np.vstack([options[:-1], self.rng.permutation(options[0])])
        return options

    def count(self):
        size = self.pick(2, 3, 3, 4, 6)
        signs = self.rng.choice([1, -1], size)
        literals = self.rng.integers(1, self.writer.variables + 1, size) * signs
        true = self.read(literals).sum(axis=1)
        lo, hi = self.rng.choice(true) + self.pick((0, 0), (-1, 0), (0, 9), (-9, 0), (-1, 9))
        self.writer.between(lo, hi, literals)
        self.true = self.true[(lo <= true) & (true <= hi)]

    def presolve(self):
        return Presolve(self.rows, Budget())

    def assert_lists(self, found):
        """Each is a solution, and each answer comes once."""
        found = np.reshape(found, (-1, self.solutions.shape[1])) > 0
        assert {*map(bytes, found)} <= {*map(bytes, self.solutions)}
        answers = np.flatnonzero(self.rows.is_answer)
        expected = {*map(bytes, self.solutions[:, answers])}
        assert sorted(map(bytes, found[:, answers])) == sorted(expected)

    def assert_follows(self, presolve):
        if presolve.consistent:
            assert self.solutions[:, presolve.trail].all()
        else:
            assert not len(self.solutions)


def tangles():
    for seed, kind in enumerate(CASES * 2):
        yield Tangle(seed, [kind, OVER_FLAGS[seed % len(OVER_FLAGS)]][: 1 + (seed < len(CASES))])
    yield from (Tangle(seed, []) for seed in range(12))


def test_backtracking_lists_each_answer_once():
    for tangle in tangles():
        tangle.assert_follows(presolve := tangle.presolve())
        if tangle.pick(False, True):
            presolve.shuffle(tangle.rng)
        tangle.assert_lists([presolve.values.copy() for _ in presolve.solutions(99, FOREVER)])
        assert presolve.is_exhausted


def test_learning_lists_each_answer_once(monkeypatch):
    for tangle in tangles():
        monkeypatch.setattr(learning, "WIDE", tangle.pick(0, 100))
        if (presolve := tangle.presolve()).consistent:
            tangle.assert_lists(learning.learnt_solutions(presolve, 99, 10**9))


def test_a_solver_lists_what_backtracking_has_left():
    for tangle in tangles():
        if (presolve := tangle.presolve()).consistent:
            found = [
                presolve.values.copy() for _ in presolve.solutions(99, tangle.pick(0, 40, 200))
            ]
            if not presolve.is_exhausted:
                covered = presolve.abandon_search()
                with Query().remainder(tangle.rows, presolve.values) as remainder:
                    remainder.add(covered)
                    found += remainder.assignments(99)
            tangle.assert_lists(found)


def test_probing_denies_only_what_fails():
    for tangle in tangles():
        presolve, reach = tangle.presolve(), tangle.pick(CHAINS, COUNTS, TRIALS)
        presolve.sweep(tangle.variables, reach, tangle.pick(FOREVER, 3))
        tangle.assert_follows(presolve)
        presolve.probe()
        tangle.assert_follows(presolve)
        if presolve.consistent and not tangle.rows.kinds:
            length, undecided = len(presolve.trail), presolve.values[tangle.variables] == 0
            for literal in np.outer(tangle.variables[undecided], [1, -1]).ravel().tolist():
                assert presolve.assume(literal)
                presolve.undo(length)


def test_assumptions_leave_no_counting_row_with_more_to_say():
    for tangle in tangles():
        presolve, rows = tangle.presolve(), tangle.rows
        chosen = tangle.rng.choice(tangle.variables, 3) * tangle.rng.choice([1, -1], 3)
        presolve.assume_all(chosen.astype(np.int32))
        tangle.solutions = tangle.solutions[tangle.solutions[:, chosen].all(axis=1)]
        tangle.assert_follows(presolve)
        if presolve.consistent:
            left = rows.select(rows.kind == 0).simplified(presolve.values)
            assert (presolve.values[chosen] > 0).all()
            assert ((left.hi > 0) & (left.lo < left.sizes) & (left.lo <= left.hi)).all()


def test_the_cuts_of_a_counting_row():
    for tangle in (Tangle(seed, []) for seed in range(6)):
        signs = tangle.rng.choice([1, -1], len(tangle.variables))
        values = assigned(blank_assignment(tangle.rows.variables), tangle.variables, signs)
        for row in range(tangle.rows.rows):
            cuts, true = kinds.faults(tangle.rows, row, values), values[tangle.rows.row(row)] > 0
            assert bool(cuts) != (tangle.rows.lo[row] <= true.sum() <= tangle.rows.hi[row])
            assert all((values[cut] < 0).all() for cut in cuts)
            assert all(tangle.solutions[:, cut].any(axis=1).all() for cut in cuts)


@pytest.mark.parametrize("seed", range(4))
def test_forgetting_clauses_loses_no_solution(seed, monkeypatch):
    monkeypatch.setattr(learning, "ROOM", 0)
    monkeypatch.setattr(learning, "ROOM_PER_VARIABLE", 12)
    rng, writer = np.random.default_rng(seed), Writer(Budget())
    variables = writer.fresh(60)
    clauses = rng.choice(variables, (252, 3)) * rng.choice([1, -1], (252, 3))
    writer.either(any_of=clauses)
    table = writer.table([slice(2, 8)])
    found = learning.learnt_solutions(Presolve(table, Budget()), 99, 10**9)
    assert all((values[clauses] > 0).any(axis=1).all() for values in found)
    with Solver(name="minisat22", bootstrap_with=clauses.tolist()) as solver:
        for values in found:
            answer = variables[:6] * values[variables[:6]]
            assert solver.solve(answer.tolist())
            solver.add_clause((-answer).tolist())
        assert not solver.solve()
