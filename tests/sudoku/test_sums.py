"""Sums that know their houses, and what they imply, against plain arithmetic."""

import random

import numpy as np
import pytest

import satpuzzle as sp
from encoders.numbers.sudoku import rules as R
from satpuzzle.compiler import model_of
from satpuzzle.compiler.learning import learnt_solutions
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.core import Budget
from tests.sudoku.samples import empty, latin_squares, walk

CELLS = np.arange(16).reshape(4, 4)


def latin_model(least=1):
    model = sp.Model()
    digit = model.ints((4, 4), least, least + 3, name="digit")
    model.require([sp.distinct(digit), sp.distinct(digit.T)])
    return model, digit, sp.HouseSums(digit, {"row": CELLS, "column": CELLS.T})


@pytest.mark.parametrize("seed", range(30))
def test_weighted_sums(seed):
    rng, least = np.random.default_rng(seed), seed % 3 - 1
    squares = latin_squares().reshape(-1, 16) + least - 1
    weights = rng.choice([1, 1, 1, -1, 2, 40], (2, 16)) * (rng.random((2, 16)) < seed / 40)
    totals = weights @ rng.choice(squares) + (seed % 7 == 0)
    holds = squares @ weights.T == totals
    for form, right in (
        (lambda x: x, holds.all(axis=1)),
        (lambda x: x[0] | ~x[1], holds[:, 0] | ~holds[:, 1]),
    ):
        model, _, sums = latin_model(least)
        model.require(form(sums.equal(weights, totals)))
        assert sp.count(model).value == right.sum()


@pytest.mark.parametrize("seed", range(20))
def test_what_is_implied_rules_out_no_solution(seed):
    rng, squares = random.Random(seed), latin_squares().reshape(-1, 16)
    model, digit, sums = latin_model()
    planted, is_right = rng.choice(squares), np.ones(len(squares), bool)
    for _ in range(3):
        cells = np.array(walk(rng, 4, rng.randint(2, 4))) @ (4, 1)
        own, total, differ = digit.reshape(-1)[cells], planted[cells].sum(), rng.random() < 0.7
        differ &= len(set(planted[cells])) == len(cells)
        model.require(sp.distinct(own, total=total) if differ else own.sum() == total)
        sums.know(np.bincount(cells, minlength=16), total, distinct=differ)
        is_right &= squares[:, cells].sum(axis=1) == total
        is_right &= np.diff(np.sort(squares[:, cells])).all(axis=1) | (not differ)
    sums.imply(model)
    assert sp.count(model).value == is_right.sum()


@pytest.mark.parametrize(("least", "step"), [(0, 1), (0, 2), (-2, 3)])
def test_houses_whose_values_have_gaps(least, step):
    model = sp.Model()
    pair = least + model.ints(2, 0, 2) * step
    model.require(sp.HouseSums(pair, {}).equal([1, 1], 2 * least + 2 * step))
    assert sp.count(model) == (3, True)


def test_houses_with_a_weight_that_would_overflow():
    model = sp.Model()
    model.require(sp.HouseSums(model.ints(2, 0, 2), {}).equal([2**32 + 1, 1], 2))
    assert sp.count(model) == (1, True)
    model = sp.Model()
    model.require(sp.HouseSums(model.ints(2, 99, 101), {}).equal([2**32, -(2**32)], 0))
    assert sp.count(model) == (3, True)


def test_houses_lose_a_digit_that_a_cage_in_them_must_hold():
    """Two cells that add up to 3 or to 4 hold a 1, whichever it is."""
    model, digit, sums = latin_model()
    model.require(sp.one_set(digit[0, :2], sets := [{1, 2}, {1, 3}]))
    before = Presolve(model.table(), Budget())
    next(before.solutions(1, 10**6))
    sums.know_sets([[1, 1] + [0] * 14], lambda _: sets, 0)
    sums.imply(model)
    after = Presolve(model.table(), Budget())
    assert (after.values[digit.choice.literals[0, 2:, 0]] < 0).all()
    known = model.ledger.extended(before.values)[: after.table.variables + 1]
    assert after.assume_all((np.arange(len(known)) * known)[1:].astype(np.int32))


def test_a_hint_quotes_an_innie():
    cages = [R.Killer("r1c1 r1c2 r1c3 r1c4", 20), R.Killer("r1c5 r1c6 r1c7 r1c8", 20)]
    hint = sp.hint(empty(9, rules=cages))
    assert hint.cells == {(0, 8): 5}
    assert "row 1, less the sums given there, shows r1c9 = 5" in hint.sentence


@pytest.mark.parametrize("seed", range(6))
def test_what_a_sum_blames_is_enough(seed):
    """A clause that is learnt from too few literals would cut a solution off."""
    rng, board = random.Random(seed), empty(6, box=(2, 3))
    grid = sp.sample(board, np.random.default_rng(seed)).grid
    rules = []
    while len(rules) < 12:
        cells = walk(rng, 6, rng.randint(3, 7))
        for rule in R.Arrow(cells), R.DoubleArrow(cells), R.RegionSum(cells), R.Zipper(cells):
            rules += [rule] * (rule.is_kept(grid, board) and len(cells) > 4)
    board, givens = board.replace(rules=rules), 0 * grid
    while (count := sp.count(board, limit=40).value) == 40:
        cell = rng.randrange(6), rng.randrange(6)
        givens[cell] = grid[cell]
        board = board.replace(givens=givens)
    model = model_of(board)
    found = learnt_solutions(Presolve(model.table(), Budget()), 40, 10**7)
    assert len(found) == count
    assert not any(sp.verify(board, model.solution(each)) for each in found[:5])


def test_one_set():
    for sets, count in ([{1, 2}, {2, 4}, {1, 2, 3}, {3, 9}], 4), ([], 0):
        model = sp.Model()
        pair = model.ints(2, 1, 4)
        model.require(sp.one_set(pair, sets))
        assert sp.count(model).value == count
        model = sp.Model()
        model.require(~sp.one_set(model.ints(2, 1, 4), sets))
        assert sp.count(model).value == 16 - count


def test_a_digit_that_one_cell_has_ties_it_in_each_set():
    model = sp.Model()
    pair = model.ints(2, 1, 6)
    for cell, digits in enumerate([{2, 3, 5}, {2, 6}]):
        for digit in set(range(1, 7)) - digits:
            model.require(pair[cell] != digit)
    model.require(sp.one_set(pair, [{2, 3}, {5, 6}]))
    left = Presolve(model.table(), Budget()).values[pair.choice.literals] >= 0
    assert [pair.choice.values[cell].tolist() for cell in left] == [[3, 5], [2, 6]]
