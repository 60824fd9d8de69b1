"""Every way of counting, listing and forcing, against brute force on random counting rows."""

from importlib import import_module

import numpy as np
import pytest

import satpuzzle as sp
from benchmarks.positions import scattered
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.counting.diagrams import Diagrams
from satpuzzle.counting.families import Family
from satpuzzle.counting.wide_total import has_wide_total, repaired
from satpuzzle.driver import counting
from satpuzzle.driver.query import Query
from satpuzzle.driver.search import Search

MODULES = ["counting.case_split", "counting.wide_total"]
MODULES += ["driver.counting", "driver.witnesses", "driver.marginals"]
SIZE = 12
EVERY = (np.arange(2**SIZE)[:, None] >> np.arange(SIZE)) & 1


class Rows(sp.GridBoard):
    """Rows are (lo, hi, signed cells from 1), with repeats and negations."""

    cells = sp.Cells({".": 0})
    rows = sp.Key(sp.Codec(tuple, str, "rows"), ())

    def encode(self, model):
        flags = model.flags(self.shape).ravel()
        for lo, hi, cells in self.rows:
            model.rule("row").between(lo, hi, flags[np.abs(cells) - 1] * np.sign(cells))


def random_case(seed):
    rng = np.random.default_rng(seed)
    planted, rows, holds = rng.integers(2**SIZE), [], np.ones(2**SIZE, bool)
    groups = [rng.integers(1, SIZE + 1, rng.integers(2, 6)) for _ in range(rng.integers(7))]
    if seed % 4:
        groups.append(1 + rng.choice(SIZE, rng.integers(8, SIZE + 1), replace=seed % 8 == 1))
    for cells in groups:
        signs = rng.choice([1, -1], len(cells), p=[0.8, 0.2])
        true = (EVERY[:, cells - 1] == (signs > 0)).sum(axis=1)
        middle = true[planted] if rng.random() < 0.85 else rng.integers(len(cells) + 1)
        lo, hi = middle + np.array([-1, 1]) * rng.choice([0, 1, 9], 2, p=[0.8, 0.1, 0.1])
        rows.append((lo, hi, cells * signs))
        holds &= (lo <= true) & (true <= hi)
    return Rows(["." * SIZE], rows), EVERY[holds]


@pytest.fixture(params=[(20_000, 20_000), (6, 20_000), (6, 6)], ids=["drawn", "large", "hard"])
def routes(request, monkeypatch):
    shrink(monkeypatch, *request.param)


def shrink(monkeypatch, few, most):
    """Shrink the thresholds, so that tiny boards take the routes meant for huge ones."""
    limits = {"FEW_NODES": few, "MOST_NODES": most, "NARROWEST_TOTAL": 1, "FEW_SOUGHT": 1}
    limits |= {"MOST_LISTED": 3, "MOST_LISTED_IN_PART": 5}
    unused = set(limits)
    for name in MODULES:
        module = import_module(f"satpuzzle.{name}")
        for constant in limits.keys() & vars(module).keys():
            monkeypatch.setattr(module, constant, limits[constant])
            unused.discard(constant)
    assert not unused
    monkeypatch.setattr(Search, "glimpse", lambda self, most: None)


def test_every_question_agrees_with_brute_force(routes):
    for seed in range(120):
        board, expected = random_case(seed)
        listed = [answer.grid[0].tolist() for answer in sp.solutions(board)]
        assert sorted(listed) == sorted(expected.tolist()), seed
        assert len(set(sp.check(board).solutions)) == min(2, len(expected)), seed
        assert max(bounds_by_parts(board)) == len(expected), seed
        if not len(expected):
            with pytest.raises(sp.Unsolvable):
                sp.marginals(board)
            continue
        marginals = sp.marginals(board)
        assert marginals.total == len(expected), seed
        assert marginals.counts(1)[0].tolist() == expected.sum(axis=0).tolist(), seed
        assert marginals.counts(0)[0].tolist() == (1 - expected).sum(axis=0).tolist(), seed
        same = np.flatnonzero((expected == expected[0]).all(axis=0))
        assert dict(sp.forced(board)) == {(0, c): expected[0, c] for c in same}, seed


def bounds_by_parts(board):
    """What `count` goes on to when there are too many solutions to list."""
    query = Query(None, None, presolve=True)
    table = query.model(board).table()
    presolve = Presolve(table, query.budget)
    yield 0
    if presolve.consistent:
        yield counting._at_least(Search(table, query), presolve.values) or 0
        yield from counting._by_parts(presolve, query, solvable=False)


@pytest.mark.parametrize("seed", range(3))
def test_tangled_positions_with_tight_totals(seed, monkeypatch):
    board = scattered((14, 14), 50, 0.35, seed)
    fitting = [n for n in range(20, 90) if sp.count(board.replace(mines=n), 0) != (0, True)]
    boards = [board.replace(mines=n) for n in (fitting[0], fitting[1], 50, fitting[-1])]
    expected = [sp.marginals(each) for each in boards]
    shrink(monkeypatch, 60, 60)
    for each, marginals in zip(boards, expected, strict=True):
        counts = marginals.counts(1)
        assert (sp.forced(each).mask == ((counts == 0) | (counts == marginals.total))).all()
        assert not sp.verify(each, sp.solve(each))
    assert sp.solve(board.replace(mines=fitting[0] - 1)) is None


def test_wide_totals_are_met_by_families_or_left_open(routes):
    met = 0
    for seed in range(1, 80, 2):
        board, expected = random_case(seed)
        search = Search((model := sp.model_of(board)).table(), Query())
        if (values := search.settle()) is None:
            assert not len(expected), seed
        elif has_wide_total(search.table, values):
            families = list(search.families(values.copy()))
            listed = {(*model.solution(v).grid[0],) for each in families for v in each or ()}
            every = set(map(tuple, expected))
            assert listed <= every if None in families else listed == every, seed
            met += bool(listed)
    assert met > 5


def test_wide_totals_on_a_tangle_are_reached_or_refused_without_a_search(monkeypatch):
    board, budget = scattered((9, 9), 20, 0.35, 2), sp.Budget()
    models = {mines: sp.model_of(board.replace(mines=mines)) for mines in (10, 18, 24)}
    searches = {mines: Search(model.table(), Query()) for mines, model in models.items()}
    guide = next(Search(models[18].table(), Query()).assignments(1))
    diagrams = Diagrams(searches[24].table, searches[24].presolve.values, budget, 30)
    assert not Family(diagrams, guide)
    answer = models[24].solution(next(iter(repaired(diagrams, guide))))
    assert not sp.verify(board.replace(mines=24), answer)

    assert sp.solve(board.replace(mines=10), presolve=False) is None
    shrink(monkeypatch, 30, 30)
    for mines, search in searches.items():
        assert bool(list(search.families(search.presolve.values))) == (mines != 10)
