"""Propagating, probing, backtracking, learning and cutting, against every assignment."""

import numpy as np
import pytest
from pysat.solvers import Solver

from satpuzzle.compiler import learning
from satpuzzle.compiler.kernels.learn import _note_causes, _shortened
from satpuzzle.compiler.kernels.lessons import blank_lessons, lessons_in, store, watch
from satpuzzle.compiler.kernels.memory import BEST, BROKEN, FOREVER, REFUTED, SHORTEST
from satpuzzle.compiler.kernels.sweep import CHAINS, COUNTS, TRIALS
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.core import Budget
from satpuzzle.driver.query import Query
from satpuzzle.rows import acyclic, connected, kinds, sums
from satpuzzle.rows.literals import TRUE, assigned, blank_assignment
from satpuzzle.rows.state import ASSUMED
from satpuzzle.rows.table import COUNT
from satpuzzle.rows.writer import Block, Writer
from tests.rows.cases import CASES, OVER_FLAGS, Case


class Tangle(Case):
    """Rows that share and repeat variables, some of which are only helpers.

    Counting rows are added until `most` solutions are left.
    """

    def __init__(self, seed, kinds, most=24):
        super().__init__(seed)
        self.pool = super().flags(10 if set(kinds) <= set(OVER_FLAGS) else 6)
        for kind in kinds:
            self.premise = int(self.pick(TRUE, self.pick(*self.pool)))
            if len(self.true):
                holds = self.post(kind)
                self.true = self.true[holds]
        while len(self.true) > most:
            self.count()
        self.rows = self.table()
        self.rows.is_answer[2:] = self.rng.random(self.rows.variables - 1) < self.pick(
            0.1, 0.6, 1, 1
        )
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


def lessons_for(table):
    return lessons_in(*blank_lessons(table.variables + 1, 99), [], np.zeros(table.rows, int))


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
    handed_over = 0
    for tangle in tangles():
        if (presolve := tangle.presolve()).consistent:
            turns = (tangle.pick(1, 3, 7), FOREVER), (99, 0)
            found = [presolve.values.copy() for turn in turns for _ in presolve.solutions(*turn)]
            if not presolve.is_exhausted:
                covered = presolve.abandon_search()
                handed_over += bool(covered)
                with Query().remainder(tangle.rows, presolve.values) as remainder:
                    remainder.add(covered)
                    found += remainder.assignments(99)
            tangle.assert_lists(found)
    assert handed_over > 5


def test_propagating_accepts_just_the_solutions():
    for seed in range(12):
        tangle = Tangle(seed, np.roll(OVER_FLAGS, seed)[:3], most=np.inf)
        for solution in tangle.rng.permutation(tangle.solutions)[:6]:
            near = tangle.variables * np.where(solution[tangle.variables], 1, -1)
            near[tangle.rng.integers(len(near))] *= -1
            is_solution = tangle.solutions[:, near].all(axis=1).any()
            assert tangle.presolve().assume_all(near.astype(np.int32)) == is_solution


@pytest.mark.parametrize("kind", [*CASES, "counts"])
def test_propagating_has_reasons_that_suffice(kind):
    """Both those that learning notes and those that hints give."""
    for seed in range(20):
        tangle = Tangle(seed, [], 300) if kind == "counts" else Tangle(seed, [kind], np.inf)
        presolve, size = tangle.presolve(), tangle.rows.variables + 1
        for literal in tangle.rng.permutation(np.append(tangle.variables, -tangle.variables)):
            if presolve.consistent and presolve.values[literal] == 0:
                presolve.assume(int(literal))
        state, trail = presolve.state._replace(notes=np.zeros(999, np.int32)), presolve.trail
        state.notes[abs(trail)] = range(len(trail))
        lessons = lessons_for(tangle.rows)
        steps = [(int(literal), int(state.reason[abs(literal)])) for literal in trail]
        steps += [(0, int(state.regs[BROKEN]))] * (not presolve.consistent)
        for forced, side in reversed(steps):
            state.value[forced] = state.value[-forced] = 0
            if side != ASSUMED:
                noted = state.notes[size : _note_causes(state, lessons, side, forced)]
                for causes in (
                    noted[noted != -forced],
                    kinds.causes(tangle.rows, side // 2, side, state.value, forced),
                ):
                    assert (state.value[causes] > 0).all()
                    assert not tangle.solutions[:, [*causes, -forced or TRUE]].all(axis=1).any()


def table_of(variables, clauses, *blocks):
    writer = Writer(Budget(), TRUE + variables)
    for block in blocks:
        writer.add(block)
    for clause in clauses:
        writer.either(*clause)
    return writer.table([slice(2, None)])


def parallel(*edges, premise=TRUE):
    """One edge at most, as a row that is not a counting row."""
    return acyclic.row(np.array(edges), 2, np.array([[0, 1]] * len(edges)), premise)


def test_propagating_finds_a_row_broken_by_what_it_has_forced():
    assert not Presolve(table_of(1, [], parallel(2), parallel(TRUE, 2, -2)), Budget()).consistent


def test_propagating_denies_the_premise_of_a_broken_row():
    table = table_of(1, [], parallel(TRUE, TRUE, premise=2))
    assert Presolve(table, Budget()).trail.tolist() == [-2]


def test_propagating_refuses_a_count_that_is_out_of_reach():
    presolve = Presolve(table_of(1, [[-TRUE]]), Budget())
    assert not presolve.consistent and not list(presolve.solutions(1, FOREVER))


def test_propagating_loses_no_row_from_its_queue():
    rows = parallel(TRUE, TRUE), *[parallel(2, 3)] * 3
    assert not Presolve(table_of(2, [[2]], *rows), Budget()).consistent


def test_propagating_tells_each_row_what_another_has_forced():
    presolve = Presolve(table_of(6, [], *(parallel(-n, n + 1) for n in (2, 6, 5, 4, 3))), Budget())
    assert presolve.assume(-2) and presolve.trail.tolist() == [-2, -3, -4, -5, -6, -7]
    assert presolve.assume(-3) and len(presolve.trail) == 6 and not presolve.assume(3)


def weighed(total, *terms):
    literals = np.array([[sign * flag for _, flag in terms for sign in (1, -1)]], int)
    values = np.array([[worth for weight, _ in terms for worth in (weight, 0)]], int)
    return sums.rows(literals, values, [2] * len(terms), *[np.array([total])] * 2, TRUE)


def test_propagating_a_sum_goes_on_until_nothing_follows():
    table = table_of(4, [], weighed(4, (5, 2), (3, 3), (2, 4), (1, 5)))
    assert set(Presolve(table, Budget()).trail.tolist()) == {-2, 3, -4, 5}


@pytest.mark.parametrize("row", [(1,), (-1,), (1, (3, 2), (3, -2), (1, 3))])
def test_propagating_refuses_a_sum_with_no_terms_or_with_a_flag_twice(row):
    presolve = Presolve(table_of(2, [], weighed(*row)), Budget())
    assert not presolve.consistent and (presolve.values[presolve.trail] > 0).all()


def test_learning_sees_a_clause_whose_literals_are_all_false():
    presolve = Presolve(table := table_of(2, []), Budget())
    clause = store(lessons := lessons_for(table), np.array([2, 3]), 1)
    presolve.assume_all(np.int32([-2, -3]))
    assert watch(presolve.state, lessons) == clause


def test_learning_keeps_a_literal_that_a_graph_forced_for_reasons_of_its_own():
    path = connected.row(np.array([TRUE, 2, 3]), np.full(2, TRUE), np.array([0, 1, 1, 2]), TRUE)
    presolve, lessons = Presolve(table := table_of(3, [], path), Budget()), lessons_for(table)
    assert presolve.assume(-2) and presolve.trail.tolist() == [-2, -3]
    lessons.clause[:2], lessons.level[2:] = (4, 3), 1
    assert _shortened(presolve.state._replace(notes=np.arange(99)), lessons, 2) == 2


def test_learning_gives_up_rather_than_forget_an_answer(monkeypatch):
    monkeypatch.setattr(learning, "ROOM", 0)
    learner = learning.Learner(Presolve(table_of(7, []), Budget()))
    assert not learner.finishes(99, 10**5) and learner.presolve.work < 10**4
    assert len({*map(bytes, learner.found)}) == len(learner.found) > 5


def test_learning_stops_at_a_late_conflict_that_rests_on_no_decision(monkeypatch):
    """A wide row is looked at so seldom that decisions are made after it has been broken."""
    monkeypatch.setattr(learning, "WIDE", 0)
    clauses = [[2, 3], [2, -3], [-2, 4], [-2, 5]]
    table = table_of(9, clauses, parallel(4, 5, *[-TRUE] * 200))
    assert learning.learnt_solutions(Presolve(table, Budget()), 2, 10**9) == []


def test_probing_denies_only_what_fails():
    for tangle in tangles():
        presolve, reach = tangle.presolve(), tangle.pick(CHAINS, COUNTS, TRIALS)
        presolve.sweep(tangle.variables, reach, tangle.pick(FOREVER, 3))
        tangle.assert_follows(presolve)
        presolve.probe()
        tangle.assert_follows(presolve)


def closure(true, clauses):
    """What unit propagation makes true, with both signs of some variable if it fails."""
    while True:
        ways = [[literal for literal in clause if -literal not in true] for clause in clauses]
        if not (units := {way[0] for way in ways if len(way) == 1} - true):
            return true if all(ways) else {TRUE, -TRUE}
        true = true | units


@pytest.mark.parametrize("reach", [CHAINS, COUNTS, TRIALS])
def test_probing_denies_all_that_fails(reach):
    for rng in map(np.random.default_rng, range(25)):
        variables, true = np.arange(2, 12), {TRUE}
        planted = variables * rng.choice([1, -1], 10)
        drawn = (rng.permutation(planted)[:size] for size in [2] * 9 + [3] * 14)
        clauses = [(each * [1, *rng.choice([1, -1, -1], len(each) - 1)]).tolist() for each in drawn]
        for _ in variables:
            known, followed = true, clauses
            if reach == CHAINS:
                followed = [each for each in clauses if sum(-n not in true for n in each) == 2]
            for literal in set(planted.tolist()) - true:
                if -TRUE in closure({-literal, *true}, followed):
                    true = closure({literal, *true}, clauses)
            if true == known:
                break
        presolve = Presolve(table_of(10, clauses), Budget())
        presolve.sweep(variables, reach)
        assert {TRUE, *presolve.trail.tolist()} == true


@pytest.mark.parametrize("reach", [CHAINS, TRIALS])
def test_probing_measures_a_refutation_by_the_literals_that_it_needs(reach):
    """Supposing 2 leads to 3, 4 and 5, which clash, and to 6, which is beside the point."""
    clauses = [[-2, 6], [-2, 3], [-3, 4], [-3, 5]]
    clash = Block(COUNT, 1, np.array([4, 5]), 2, 0, 1) if reach == CHAINS else parallel(4, 5)
    presolve = Presolve(table_of(5, clauses, clash), Budget())
    presolve.sweep(np.array([2]), reach, 3)
    assert (presolve.values[2], presolve.regs[SHORTEST], presolve.regs[BEST]) == (0, 4, 2)
    presolve.sweep(np.array([2]), reach, 4)
    assert (presolve.values[2], presolve.regs[REFUTED]) == (-1, 1)


def test_probing_along_chains_takes_no_other_row_for_a_count():
    presolve = Presolve(table_of(3, [[-3, -4], [-2, 3, 4]], *[parallel(2)] * 3), Budget())
    presolve.sweep(np.array([2]), CHAINS)
    assert not len(presolve.trail)


def test_probing_lightly_tells_the_other_rows_at_the_end():
    presolve = Presolve(table_of(3, [[2, 3], [2, -3]], parallel(2, 4)), Budget())
    assert presolve.probe(lightly=True) and presolve.trail.tolist() == [2, -4]


def test_propagating_leaves_no_counting_row_with_more_to_say():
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


def test_forgetting_clauses_loses_no_solution_and_repeats_none(monkeypatch):
    monkeypatch.setattr(learning, "ROOM", 0)
    finished = []
    for seed, room in enumerate([3, 5, 7, 9, 9, 12, 12, 20]):
        monkeypatch.setattr(learning, "ROOM_PER_VARIABLE", room)
        rng, variables = np.random.default_rng(seed), np.arange(2, 42)
        clauses = rng.choice(variables, (155, 3)) * rng.choice([1, -1], (155, 3))
        table = table_of(40, clauses)
        table.is_answer[8:] = False
        learner = learning.Learner(Presolve(table, Budget()))
        finished.append(learner.finishes(99, 10**9))
        with Solver(name="minisat22", bootstrap_with=clauses.tolist()) as solver:
            for values in learner.found:
                true = variables * values[variables]
                assert solver.solve(true.tolist())
                solver.add_clause((-true[:6]).tolist())
            assert not (finished[-1] and solver.solve())
    assert not finished[0] and all(finished[3:])
