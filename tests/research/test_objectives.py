"""An optimum is the best of plain enumeration, here and through WCNF."""

import random
import sys
import time
from itertools import product

import numpy as np
import pytest
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

import satpuzzle as sp
from encoders import Sudoku
from tests.research.cases import EVERY_SOLVER, pigeonhole


def random_problem(rng, is_lazy=False):
    """A model of four Booleans and two integers, and the objective's value in each solution."""
    k = [rng.choice([-7, -3, -1, 0, 1, 2, 5, 1000]) for _ in range(10)]
    w, cap, ban = [rng.randrange(-3, 4) for _ in range(6)], rng.randrange(-9, 6), rng.randrange(3)

    def goal(x, n):
        repeats = k[6] * x[0] + k[7] * (n[0] < n[1]) + k[8] * abs(n[0] - 1)
        return sum(a * b for a, b in zip(k, [*x, *n], strict=False)) + repeats + k[9]

    def rule(x, n):
        return (sum(a * b for a, b in zip(w, [*x, *n], strict=True)) <= cap) & (x[0] | x[1])

    def is_banned(x, n):
        return is_lazy and (sum(x) + sum(n)) % 3 != ban

    model = sp.Model()
    x, n = model.bools(4, "x"), model.ints(2, -2, 3, "n")
    model.require(rule(x, n))
    if is_lazy:
        model.rule("thirds").lazy(lambda s: [sp.FALSE] if is_banned(s[x], s[n]) else None)
    best = rng.choice([min, max])
    (model.minimize if best is min else model.maximize)(goal(x, n))
    rows = product(product([False, True], repeat=4), product(range(-2, 4), repeat=2))
    return model, x, best, {row: goal(*row) for row in rows if rule(*row) and not is_banned(*row)}


def assert_optimal(solution, best, values):
    if values:
        row = tuple(solution["x"].tolist()), tuple(solution["n"].tolist())
        assert solution.objective == values[row] == best(values.values())
    else:
        assert solution is None


@pytest.mark.parametrize("solver", EVERY_SOLVER)
def test_the_optimum_under_every_solver(solver):
    rng = random.Random(solver)
    for turn in range(16):
        model, x, best, values = random_problem(rng, is_lazy=turn % 4 == 0)
        route = {"solver": solver, "presolve": turn % 3 > 0}
        if solver in ("kissat404", "picosat"):
            with pytest.raises(sp.PuzzleError, match="gives no cores"):
                sp.solve(model, **route)
            return
        assumed = {row: value for row, value in values.items() if row[0][2] and not row[0][0]}
        assert_optimal(sp.solve(model, assume=[x[2], ~x[0]], **route), best, assumed)
        assert_optimal(sp.solve(model, **route), best, values)


def test_the_other_verbs_take_every_solution():
    model = sp.Model()
    n = model.ints(2, 1, 3)
    model.maximize(n.sum())
    assert (sp.count(model), sp.check(model).status, len(sp.forced(model))) == (
        (9, True),
        "multiple",
        0,
    )
    assert sorted(each.objective for each in sp.solutions(model)) == [2, 3, 3, 4, 4, 4, 5, 5, 6]
    assert sp.solve(model, on=n[0]).objective == 6


@pytest.mark.parametrize("presolve", [True, False])
def test_a_constant_or_a_decided_objective(presolve):
    model = sp.Model()
    model.minimize(-4)
    assert sp.solve(model, presolve=presolve).objective == -4
    model.require((n := model.ints((), 1, 9)) == 7)
    model.maximize(n - n + 2 * n)
    assert sp.solve(model, presolve=presolve).objective == 14


@pytest.mark.parametrize("route", [{}, {"presolve": False}, {"presolve": False, "lazy": True}])
def test_the_cheapest_connected_set(route):
    rng = np.random.default_rng(1)
    for _ in range(5):
        model, prices = sp.Model(), rng.integers(-6, 9, (3, 3))
        x = model.bools((3, 3))
        model.rule("one piece").connected(x)
        model.require(x[0, 0] & x[2, 2])
        model.minimize((x * prices).sum())
        costs = []
        for row in product([0, 1], repeat=9):
            cells, reached = {divmod(at, 3) for at in range(9) if row[at]}, {(0, 0)}
            for _ in cells:
                reached |= {
                    (r, c) for r, c in cells for a, b in reached if abs(r - a) + abs(c - b) == 1
                }
            if reached == cells and (2, 2) in cells:
                costs.append(prices.ravel() @ row)
        assert sp.solve(model, **route).objective == min(costs)


@pytest.mark.parametrize("is_frozen", [False, True])
def test_out_of_time_is_undecided(is_frozen, monkeypatch):
    monkeypatch.setattr(sys, "frozen", is_frozen, raising=False)
    model, (clauses, variables) = sp.Model(), pigeonhole(13)
    x, excuse = model.bools(variables), model.bools()
    for clause in clauses:
        model.require(sum(x[n - 1] if n > 0 else ~x[-n - 1] for n in clause) + excuse >= 1)
    model.minimize(excuse)
    started = time.monotonic()
    with pytest.raises(sp.Undecided):
        sp.solve(model, timeout=0.5, presolve=False)
    assert time.monotonic() < started + 5


def test_wcnf_goes_through_an_outside_solver_and_back(tmp_path):
    rng = random.Random(2)
    for _ in range(40):
        model, _, best, values = random_problem(rng)
        cnf = sp.compile(model)
        text = cnf.to_wcnf(tmp_path / "model.wcnf")
        with RC2(WCNF(from_file=tmp_path / "model.wcnf")) as outside:
            found = outside.compute()
        assert_optimal(found and cnf.decode(found), best, values)
        if found:
            base, sign = text.split()[3:5]
            assert int(base) + int(f"{sign}{outside.cost}") == best(values.values())
            bits = "".join("01"[literal > 0] for literal in found)
            assert cnf.decode(f"o {outside.cost}\ns OPTIMUM FOUND\nv {bits}\n") == cnf.decode(found)


def test_dimacs_does_not_drop_an_objective(tmp_path):
    model = sp.Model()
    model.minimize(model.bools(3).sum())
    with pytest.raises(sp.PuzzleError, match="to_wcnf"):
        sp.compile(model).to_dimacs(tmp_path / "model.cnf")
    assert not (tmp_path / "model.cnf").exists()
    assert sp.count(sp.parse(sp.compile(model).to_dimacs(objective=False))) == (8, True)


def test_a_boards_encoder_may_state_an_objective(monkeypatch):
    def encode(board, model):
        digit = model.ints(board.shape, 1, 4)
        model.require(sp.distinct(digit[0]))
        model.maximize(digit.sum())

    monkeypatch.setattr(Sudoku, "encode", encode)
    solution = sp.solve(Sudoku(["...."] * 4), presolve=False)
    assert solution.objective == solution.grid.sum() == 10 + 12 * 4
