"""Rows at the edge of what a word of bits, or their working space, can hold."""

from itertools import combinations

import numpy as np
import pytest

import satpuzzle as sp
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.core import Budget
from satpuzzle.model.islands import FREE, _spread
from satpuzzle.rows import balance, combination, runs, sums
from satpuzzle.rows.literals import TRUE
from satpuzzle.rows.writer import Writer


def assert_keeps(chosen, weights, digits, *, apart):
    """A balance with the total of these digits rules none of them out."""
    writer, total = Writer(Budget()), np.array([np.dot(chosen, weights)])
    writer.between(1, 1, options := writer.fresh((len(chosen), digits)))
    houses = np.full((len(chosen), 1), apart)
    writer.add(balance.rows(options, 0, np.array([weights]), total, houses, np.int32([TRUE])))
    own, presolve = options[range(len(chosen)), chosen], Presolve(writer.table(), Budget())
    assert presolve.assume_all(own), (chosen, digits)


@pytest.mark.parametrize("digits", [3, 9, 11, 12, 13, 16, 18, 22, 23, 32, 33, 60])
def test_the_highest_and_lowest_sums_of_many_different_digits(digits):
    for cells in {min(digits, most) for most in (2, 3, 4, 7, 12)}:
        for chosen in np.arange(cells), digits - 1 - np.arange(cells):
            assert_keeps(chosen, [1] * cells, digits, apart=True)


def test_totals_on_both_sides_of_the_width_of_a_word():
    for low in range(9):
        for high in 5, 6:
            assert_keeps([low, high], [1, 11], 9, apart=False)


def test_a_sum_of_no_cells_is_zero():
    for total, count in (0, 9), (1, 0):
        model = sp.Model()
        model.require(sp.HouseSums(model.ints(2, 1, 3), {}).equal([0, 0], total))
        assert len(list(sp.solutions(model))) == count


def test_overlaps_fill_in_every_position_between_two():
    runs._fill_between(bits := np.array([1 << 2 | 1 << 59]), 0, 1)
    assert bits.tolist() == [2**60 - 4]


def test_an_island_that_finds_the_room_used_up_asks_for_more():
    beside, clues, kept_for = np.full((2, 4), -1), np.arange(2), np.full(3, FREE)
    space = np.zeros((0, 3), np.int64), np.empty((1, 6), np.int64), np.full((2, 2), -1)
    assert _spread(beside, clues, np.ones(2, np.int64), kept_for, *space) < 0


def test_the_sets_of_each_size_and_total():
    digits = -1, 1, 2, 4
    sizes, totals = np.mgrid[1:6, -2:9].reshape(2, -1)
    sets, *spans = combination.sets_for(digits, sizes, totals)
    for size, total, begin, end in zip(sizes, totals, *spans, strict=True):
        listed = [[d for n, d in enumerate(digits) if bits >> n & 1] for bits in sets[begin:end]]
        expected = [list(each) for each in combinations(digits, size) if sum(each) == total]
        assert sorted(listed) == expected


def test_what_would_overflow_is_refused():
    literals, bounds = np.int32([[2, -2, 3, -3]] * 2), np.zeros(2, int)
    with pytest.raises(sp.PuzzleError, match="too large"):
        sums.rows(
            literals, np.array([[0, 1, 0, 1], [0, 2**29, -(2**29), 0]]), [2, 2], *[bounds] * 2, TRUE
        )
    with pytest.raises(sp.PuzzleError, match="too large"):
        runs.scratch_for_runs(1, 61)
