"""Each cardinality encoding keeps counts exact, is PySAT's own, and is told in the statistics."""

import math
import random
from itertools import product

import pytest
from pysat.card import CardEnc, EncType
from pysat.solvers import Solver

import satpuzzle as sp
from encoders import Sudoku

NAMES = [name for name in vars(EncType) if name[0] != "_" and name != "native"]
AT_MOST_ONE = "pairwise", "bitwise", "ladder"


def between(size, lo, hi):
    model = sp.Model()
    model.rule("count").between(lo, hi, model.bools(size))
    return model


def outside_count(cnf):
    """By an outside solver, which is asked about each assignment of the answer."""
    with Solver(bootstrap_with=cnf.clauses) as solver:
        rows = product(*[(-x, x) for x in cnf.answer_variables])
        return sum(solver.solve(list(row)) for row in rows)


@pytest.mark.parametrize("name", NAMES)
def test_every_pair_of_bounds(name):
    for size in range(9):
        for lo, hi in product(range(-1, size + 2), repeat=2):
            expected = sum(math.comb(size, n) for n in range(size + 1) if lo <= n <= hi)
            assert outside_count(sp.compile(between(size, lo, hi), cardinality=name)) == expected


@pytest.mark.parametrize("name", NAMES)
def test_wide_rows_at_their_bounds(name):
    rng = random.Random(name)
    for size in rng.sample(range(10, 130), 25):
        lo, hi = sorted(rng.choices([0, 1, size - 1, size, *rng.sample(range(size), 5)], k=2))
        cnf = sp.compile(between(size, lo, hi), cardinality=name)
        with Solver(bootstrap_with=cnf.clauses) as solver:
            for true in [n for n in (lo - 1, lo, hi, hi + 1) if 0 <= n <= size] * 3:
                chosen = set(rng.sample(range(1, size + 1), true))
                row = [x if x in chosen else -x for x in range(1, size + 1)]
                assert solver.solve(row) == (lo <= true <= hi)


@pytest.mark.parametrize("name", NAMES)
def test_repeats_constants_and_premises(name):
    rng = random.Random(name)
    for turn in range(40):
        model, lo, hi = sp.Model(), rng.randrange(-1, 5), rng.randrange(-1, 9)
        x = model.bools(6)
        picks = [(rng.randrange(7), rng.random() < 0.6) for _ in range(rng.randrange(1, 10))]
        terms = [x[at] if at < 6 else x[0] | True for at, _ in picks]
        total = sum(term if sign else ~term for term, (_, sign) in zip(terms, picks, strict=True))
        for claim in total >= lo, total <= hi:
            model.require(claim | x[0] if turn % 2 else claim)
        expected = sum(
            lo <= sum((*row, True)[at] == sign for at, sign in picks) <= hi or (turn % 2 and row[0])
            for row in product([False, True], repeat=6)
        )
        assert outside_count(sp.compile(model, cardinality=name)) == expected
        assert sp.count(model, cardinality=name, presolve=False) == (expected, True)


@pytest.mark.parametrize("name", NAMES)
def test_the_clauses_are_pysats(name):
    most = 1 if name in AT_MOST_ONE else 4
    theirs = CardEnc.atmost(range(1, 12), most, encoding=getattr(EncType, name))
    assert sp.compile(between(11, 0, most), cardinality=name).clauses == theirs.clauses


@pytest.mark.parametrize("name", NAMES)
def test_the_statistics_say_which_rows_fell_back(name):
    model = sp.Model()
    x = model.bools((3, 6))
    model.require(x[:2].sum(axis=-1) == 1)
    model.require(x[2].sum() == 3)
    model.require(x[:, 0].any())
    expected = [name, 2, 1] if name in AT_MOST_ONE else [name, 3, 0]
    fields = "cardinality", "cardinality_rows", "fallback_rows"
    for stats in (
        sp.compile(model, cardinality=name).stats,
        sp.check(model, cardinality=name, presolve=False).stats,
    ):
        assert [getattr(stats, field) for field in fields] == expected
    (row,) = sp.measure(model, solvers="cadical", cardinality=name)
    assert ([row[field] for field in fields], row["kind"]) == (expected, "model")
    assert row["clauses"] == sp.compile(model, cardinality=name).stats.clauses


def test_a_count_under_a_premise_takes_the_encoding_too():
    model = sp.Model()
    x = model.bools(12)
    model.require(x[0] | (x[1:].sum() <= 4))
    assert sp.compile(model, cardinality="totalizer").stats.cardinality_rows == 1


@pytest.mark.parametrize("name", NAMES)
def test_boards_plans_and_certificates(name, tmp_path):
    board, route = (
        Sudoku(["1234", "3412", "2.4.", "4.2."]),
        {"cardinality": name, "presolve": False},
    )
    assert sp.count(Sudoku(["...."] * 4), **route) == (288, True)
    assert sp.forced(board, **route) == sp.forced(board)
    assert len(sp.clash(Sudoku(["1..1", *["...."] * 3]), **route)) == 2
    sp.check(board, certificate=tmp_path, cardinality=name)
    assert (tmp_path / "rules.cnf").read_text() == sp.compile(board, cardinality=name).to_dimacs()
    game = sp.parse("#######\n#@$  .#\n#     #\n#######", "sokoban")
    assert sp.compile(game, cardinality=name).stats.cardinality == name
    stats = sp.check(game, **route).stats
    assert stats.cardinality_rows + stats.fallback_rows > 0
    assert sp.count(game, **route) == sp.count(game)


@pytest.mark.parametrize("verb", [sp.compile, sp.solve, sp.count, sp.forced, sp.clash, sp.measure])
def test_refusals(verb):
    with pytest.raises(sp.PuzzleError, match="'native' writes no clauses"):
        verb(between(4, 1, 2), cardinality="native")
    with pytest.raises(sp.PuzzleError, match=r"unknown cardinality encoding 'adder'.*totalizer"):
        verb(between(4, 1, 2), cardinality="adder")


def test_a_row_too_large_for_an_encoding_is_refused_at_once():
    with pytest.raises(sp.PuzzleError, match="too large: seqcounter"):
        sp.compile(between(50_000, 0, 20_000), cardinality="seqcounter")
