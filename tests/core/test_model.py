"""Random models, with constants, repeats and helpers, against their truth tables."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import satpuzzle as sp
from satpuzzle import geometry
from tests.support import ROUTES

ANSWERS, HELPERS = 5, 3


class Rows(sp.GridBoard):
    cells = sp.Cells({".": 0})
    rows = sp.Key(sp.Codec(tuple, repr, "rows"), ())

    def encode(self, model):
        # Literals that have been taken as numbers can be posted as numbers.
        assert int(model.flags(self.shape)[0, 0]) == 2
        model.helpers(HELPERS)
        for number, (literals, lo, hi) in enumerate(self.rows):
            model.clue(f"row{number}").between(lo, hi, np.array(literals, int))


def truth_table(rows):
    found = set()
    for bits in product((0, 1), repeat=ANSWERS + HELPERS):
        value = (None, 1, *bits)
        if all(lo <= sum(value[abs(x)] == (x > 0) for x in row) <= hi for row, lo, hi in rows):
            found.add(bits[:ANSWERS])
    return found


literal = st.builds(int.__mul__, st.integers(1, 1 + ANSWERS + HELPERS), st.sampled_from([1, 1, -1]))
row = st.builds(
    lambda literals, lo, width: (literals, lo, lo + width),
    st.lists(literal, max_size=6),
    st.integers(-1, 2),
    st.sampled_from([0, 1, 1, 2, 9, -1]),
)


@settings(max_examples=200)
@given(st.lists(row, max_size=5))
def test_every_route_gives_the_truth_table(rows):
    board, expected = Rows(["." * ANSWERS], rows), truth_table(rows)
    for route in ROUTES:
        listed = [tuple(solution.grid[0]) for solution in sp.solutions(board, **route)]
        assert sorted(listed) == sorted(expected)
        assert sp.count(board, **route) == (len(expected), True)
        assert sp.count(board, 3, **route) == (min(len(expected), 3), len(expected) <= 3)


@settings(max_examples=100)
@given(st.lists(row, max_size=6), st.sampled_from([route.get("solver") for route in ROUTES]))
def test_a_clash_is_unsolvable_and_minimal(rows, solver):
    clash = sp.clash(Rows(["." * ANSWERS], rows), solver=solver)
    assert (clash is None) == bool(truth_table(rows))
    if clash is not None:
        blamed = [rows[int(reason.rule.removeprefix("row"))] for reason in clash]
        assert not truth_table(blamed)
        assert all(truth_table(blamed[:n] + blamed[n + 1 :]) for n in range(len(blamed)))


@pytest.mark.parametrize("number", [0, 99, -99])
def test_a_number_that_is_no_literal_never_reaches_a_solver(number):
    with pytest.raises(sp.PuzzleError, match="not a literal"):
        sp.solve(Rows(["." * ANSWERS], [([2, number], 1, 2)]), presolve=False)


@given(st.integers(1, 5), st.integers(1, 5), st.integers(0, 999))
def test_rays_find_what_walking_finds(rows, columns, seed):
    cells = np.random.default_rng(seed).integers(0, 3, (rows, columns))
    found = geometry.rays(cells == 1, cells == 2)
    for (r, c), (side, (down, right)) in product(
        np.ndindex(cells.shape), enumerate(geometry.SIDES)
    ):
        path = [(r + n * down, c + n * right) for n in range(1, 6)]
        stops = [(y, x) for y, x in path if 0 <= y < rows and 0 <= x < columns and cells[y, x]]
        hit = stops and cells[stops[0]] == 1
        assert found[r, c, side] == (stops[0][0] * columns + stops[0][1] if hit else -1)
