"""Counts far beyond listing, and the removal of hidden variables."""

import random

import pytest

import satpuzzle as sp
from satpuzzle.driver import counting
from tests.research.cases import models, random_formula, seen

PAIRS = [[n, n + 1] for n in range(1, 2000, 2)]
TRIPLES = [[n, n + 1, n + 2] for n in range(1, 3000, 3)]
CHAIN = [[n, n + 1] for n in range(1, 300)]


@pytest.mark.parametrize(
    ("clauses", "variables", "shown", "expected"),
    [
        ([[1, 2]], 5000, None, 3 << 4998),
        (PAIRS, 2000, None, 3**1000),
        ([range(1, 201)], 200, None, 2**200 - 1),
        ([[1, 2]], 1000, range(2, 500), 2**498),
        (TRIPLES, 3000, [n for n in range(1, 3001) if n % 3], 4**1000),
        ([range(1, 201)], 200, range(1, 200), 2**199),
        (CHAIN, 300, range(1, 300, 2), 2**150),
        # 1 implies 2 by way of 100, which leaves three quarters, less the row that is all false.
        ([range(1, 61), [-1, 100], [-100, 2]], 100, range(1, 100), (3 * 2**58 - 1) << 39),
    ],
    ids=range(8),
)
def test_large_counts(clauses, variables, shown, expected):
    assert sp.count(sp.Formula(clauses, variables, shown), timeout=60) == (expected, True)


def test_hidden_variables_go_without_changing_the_count(monkeypatch):
    monkeypatch.setattr(counting, "MOST_LISTED_BY_SOLVER", 1)
    rng = random.Random(1)
    for _ in range(300):
        formula = random_formula(rng, 9, projected=True)
        expected = len(seen(models(*formula), formula.shown))
        assert sp.count(formula, presolve=False) == (expected, True)


def test_rows_that_are_not_clauses_stay(monkeypatch):
    monkeypatch.setattr(counting, "MOST_LISTED_BY_SOLVER", 1)
    model = sp.Model()
    x, n = model.bools(4), model.ints(2, 0, 3)
    model.require(2 * n[0] + 3 * n[1] + x[0] == 7)
    model.require((x[1] ^ x[2]) | (x[0] & x[3]))
    listed = {(*each[x[:3]].tolist(), each[n[0]]) for each in sp.solutions(model)}
    assert sp.count(model, on=[x[:3], n[0]], presolve=False) == (len(listed), True)
