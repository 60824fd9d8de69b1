"""Each part of each kind of row, alone, against every assignment of a small row."""

import numpy as np
import pytest
from pysat.solvers import Solver

from satpuzzle.compiler.lower import lower
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.core import Budget
from satpuzzle.rows import kinds, sums
from satpuzzle.rows.literals import TRUE, assigned, blank_assignment
from satpuzzle.rows.state import AGAIN, ASSUMED, CONFLICT, NOTED, SIZE, assign
from tests.rows.cases import CASES, Case

# The least share that a propagator finds of the conflicts and literals that enumeration does.
FOUND = {"loop": 0.3, "sized": 0.45, "unequal": 0.25, "sums": 0.85, "balance": 0.9}
FOUND |= {"combination": 0.98, "island": 0.98, "view": 0.98}
# The least share of those for which it can tell what to blame.
NARROWED = {"loop": 0.4, "sized": 0.9, "unequal": 0.75}
NARROWED |= dict.fromkeys(["acyclic", "connected", "island", "partition", "view", "balance"], 1)
ROWS, TRIALS = 30, 20


class Bench:
    """A case's row, in a state that nothing else acts on."""

    def __init__(self, kind, seed):
        self.case = case = Case(seed)
        holds = case.post(kind)
        self.table, self.every = case.table(), case.by_literal()
        self.solutions = self.every[holds]
        self.row, self.size = self.table.rows - 1, self.table.variables + 1
        self.kind = kinds.KINDS[self.table.kind[self.row]]
        notes = np.zeros(self.size + 8 * len(self.table.row(self.row)), np.int32)
        self.state = Presolve(self.table, Budget()).state._replace(notes=notes)
        self.literals = np.append(np.arange(2, self.size), -np.arange(2, self.size))

    def partial(self):
        """Part of a solution, or of an assignment that is nearly one, with what that implies."""
        case, share = self.case, self.case.pick(0.15, 0.3, 0.5, 0.7, 1)
        whole = self.every[case.rng.integers(len(self.every), size=case.pick(1, 20))]
        if len(self.solutions):
            solution = self.solutions[case.rng.integers(len(self.solutions))]
            whole = case.pick([solution], *[whole[(whole != solution).sum(axis=1).argsort()]] * 2)
        kept = self.literals[
            whole[0][self.literals] & (case.rng.random(len(self.literals)) < share)
        ]
        if self.kind.bearing < 0:
            kept = self.shared(self.every, kept)
        return case.rng.permutation(kept).tolist()

    def shared(self, assignments, literals):
        """What all have that have these literals: everything, if there are none."""
        return self.literals[
            assignments[assignments[:, literals].all(axis=1)].all(0)[self.literals]
        ]

    def allows(self, literals):
        return self.solutions[:, literals].all(axis=1).any()

    def start(self, literals):
        self.state.value[:] = blank_assignment(self.table.variables)
        self.state.regs[SIZE] = self.state.regs[NOTED] = 0
        for place, literal in enumerate(literals):
            assign(self.state, literal, ASSUMED)
            self.state.notes[abs(literal)] = place
        self.state.scratch[:] = self.case.rng.integers(-2, 9)  # as another row might leave it

    def settled(self, literals):
        """Whether the propagator finds a conflict, and the trail that it leaves."""
        self.start(literals)
        while (outcome := self.kind.settle(self.state, self.row)) == AGAIN:
            pass
        trail = self.state.trail[: self.state.regs[SIZE]]
        assert (self.state.reason[abs(trail[len(literals) :])] == 2 * self.row).all()
        return outcome == CONFLICT, trail.tolist()

    def narrows_blame(self, literals):
        """Whether the row blames some of these literals. No solution may have all that it does."""
        self.start(literals)
        self.state.regs[NOTED] = self.size
        if not self.kind.blame(self.state, self.row):
            return False
        blamed = self.state.notes[self.size : self.state.regs[NOTED]].tolist()
        assert set(blamed) <= {*literals, TRUE} and not self.allows(blamed)
        return True

    def assert_causes(self, literals, forced):
        self.start(literals)
        causes = kinds.causes(self.table, self.row, 2 * self.row, self.state.value, forced).tolist()
        assert set(causes) <= {*literals, TRUE} and not self.allows([*causes, -forced or TRUE])

    def assert_cuts(self, literals):
        """Each is broken here and by no solution, and a wrong answer gets one."""
        if self.kind.faults:
            self.start(literals)
            cuts = kinds.faults(self.table, self.row, self.state.value)
            assert all((self.state.value[cut] < 0).all() for cut in cuts)
            assert not any(self.allows([-literal for literal in cut]) for cut in cuts)
            assert cuts or self.allows(literals) or len(literals) < self.size - 2


def trials(kind):
    for bench in (Bench(kind, seed) for seed in range(ROWS * (1 + (kind in NARROWED)))):
        for _ in range(TRIALS):
            yield bench, bench.partial()


def test_every_kind_has_a_case():
    tried = {Bench(kind, 0).kind.number for kind in CASES}
    assert tried == {number for number, kind in kinds.KINDS.items() if kind.settle}


@pytest.mark.parametrize("kind", CASES)
def test_a_row_deduces_blames_and_cuts_only_what_follows(kind):
    found, narrowed = [], []
    for bench, given in trials(kind):
        is_broken, trail = bench.settled(given)
        follows = bench.shared(bench.solutions, given)
        if bench.allows(given):
            assert not is_broken and set(trail) <= set(follows)
            due = follows[follows < 0] if bench.kind.bearing < 0 else follows
            found += [literal in trail for literal in due if literal not in given]
        else:
            assert is_broken or len(given) < bench.size - 2
            found.append(is_broken)

        bench.assert_cuts(given)
        bench.narrows_blame([-literal for literal in given[:1]] + given[1::2])
        is_narrowed = bench.narrows_blame(given)
        if len(trail) > len(given):
            place = bench.case.rng.integers(len(given), len(trail))
            narrowed.append(bench.narrows_blame([*trail[:place], -trail[place]]))
            bench.assert_causes(trail[:place], trail[place])
        elif is_broken:
            narrowed.append(is_narrowed)
            bench.assert_causes(given, 0)
    assert np.mean(found) >= FOUND.get(kind, 1)
    assert np.mean(narrowed) >= NARROWED.get(kind, 0)


def test_an_island_blames_a_wall_that_only_lengthens_the_way():
    bench = Bench("detour", 0)
    nodes = bench.table.row(bench.row).tolist()
    assert bench.allows([nodes[0], nodes[5]])
    assert bench.narrows_blame([nodes[0], nodes[5], -nodes[6]])


@pytest.mark.parametrize("kind", [*CASES, "sums in binary"])
def test_the_clauses_of_a_row_have_just_its_solutions(kind, monkeypatch):
    if kind not in CASES:
        kind = "sums"
        monkeypatch.setattr(sums, "MOST_ORDERED_CLAUSES", 0)
    for seed in range(ROWS):
        bench = Bench(kind, seed)
        constants = np.array(bench.partial()[: seed % 4], int)
        values = assigned(blank_assignment(bench.size - 1), constants)
        clauses = lower(bench.table.simplified(values), Budget()).tolist()
        expected = bench.solutions[bench.solutions[:, constants].all(axis=1), 2 : bench.size]
        variables = np.arange(2, bench.size)
        with Solver(name="minisat22") as solver:
            solver.append_formula([*clauses, *constants[:, None].tolist()])
            for literals in np.where(expected, variables, -variables).tolist():
                assert solver.solve(literals)
                solver.add_clause([-literal for literal in literals])
            assert not solver.solve()
