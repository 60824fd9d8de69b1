"""Every cardinality encoding accepts exactly the assignments within its bounds."""

from itertools import product

import numpy as np
import pytest
from pysat.solvers import Solver

import satpuzzle as sp
from satpuzzle.compiler.lower import lower


def solver_for(size, lo, hi):
    model = sp.Model()
    inputs = model.helpers(size)
    model.rule("count").between(lo, hi, inputs)
    clauses = lower(model.table(), sp.Budget()).tolist()
    solver = Solver(name="minisat22")
    solver.append_formula(clauses)
    return solver, inputs.literals, clauses


@pytest.mark.parametrize("size", range(7))
def test_small_rows_with_every_bound_even_impossible_ones(size):
    for lo, hi in product(range(-1, size + 2), repeat=2):
        solver, inputs, _ = solver_for(size, lo, hi)
        for signs in product((-1, 1), repeat=size):
            assumptions = (inputs * np.array(signs, int)).tolist()
            assert solver.solve(assumptions) == (lo <= signs.count(1) <= hi)


@pytest.mark.parametrize(
    ("size", "lo", "hi"),
    [
        (17, 1, 1),
        (20, 3, 5),
        (30, 27, 29),
        (41, 20, 20),
        (77, 0, 30),
        (100, 40, 97),
        (2100, 700, 702),
    ],
)
def test_counters_networks_and_adders_at_their_bounds(size, lo, hi):
    solver, inputs, _ = solver_for(size, lo, hi)
    rng = np.random.default_rng(size)
    for true in {0, max(lo - 1, 0), lo, hi, hi + 1, size}:
        for _ in range(5):
            signs = np.where(rng.permutation(size) < true, 1, -1)
            assert solver.solve((inputs * signs).tolist()) == (lo <= true <= hi)


def test_a_very_wide_row_takes_linearly_many_clauses():
    assert len(solver_for(10_000, 2000, 2000)[2]) < 25 * 10_000
