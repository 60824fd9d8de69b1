"""Each pencil genre's encoder against its rules checker. A new genre needs only its sample."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import encoders
import satpuzzle as sp
from satpuzzle.compiler import model_of
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.core import Budget
from tests.genres.random_boards import likely_solvable, small_board
from tests.genres.samples import SAMPLES
from tests.support import ROUTES, accepted, assert_solutions, corpus

KINDS = pytest.mark.parametrize("kind", SAMPLES)
SEEDS = given(seed=st.integers(0, 2**32))


def test_every_genre_in_one_file_has_a_sample():
    files = Path(encoders.__file__).parent.glob("*/[a-z]*.py")
    assert {path.stem for path in files} & set(encoders.KINDS) == set(SAMPLES)


def assert_every_answer(kind, rng, most_answers):
    board, answers = small_board(kind, rng, most_answers)
    expected = accepted(board, answers)
    assert_solutions(board, expected, ROUTES[: 3 if len(expected) < 40 else 1])
    for answer in expected[:2]:
        assert sp.verify(board, board.text(answer)) == []
    return len(expected)


@KINDS
@settings(max_examples=5)
@SEEDS
def test_on_every_answer_of_a_small_board(kind, seed):
    assert_every_answer(kind, np.random.default_rng(seed), 1100)


def assert_near_misses(kind, rng, draws):
    """Larger boards have too many answers to try, so try those that break one rule at most."""
    board = likely_solvable(kind, rng, 3, 5)
    model = model_of(board)
    table, glossary = model.table(), model.glossary
    names = np.array([heading.name for heading in glossary.headings])[glossary.heading_of]
    for name in sorted({*names} - {"definition"}):
        is_kept = (names != name) | (table.lo == 1) & (table.hi == 1) & (name == "cell")
        relaxed = Presolve(table.select(is_kept), Budget())
        for _ in range(draws):
            relaxed.shuffle(rng)
            for _ in relaxed.solutions(1, 100_000):
                answer = model.solution(relaxed.values)
                is_solution = sp.solve(board, assume=answer) is not None
                if kind != "galaxies" or is_solution or name != "galaxy":
                    assert is_solution == (sp.verify(board, answer) == []), (name, sp.dumps(board))
            relaxed.abandon_search()
    counts = {sp.count(turned, limit=30) for turned in sp.dihedral(board)}
    assert len(counts) == 1, sp.dumps(board)


@KINDS
@settings(max_examples=3)
@SEEDS
def test_on_near_misses_of_a_larger_board(kind, seed):
    assert_near_misses(kind, np.random.default_rng(seed), 3)


@pytest.mark.parametrize("kind", [k for k in SAMPLES if k not in ("kenken", "futoshiki")])
def test_published_boards(kind):
    for number, case in enumerate(corpus(f"links/{kind}")):
        board = sp.parse(case["text"])
        verdict = sp.check(board, timeout=60)
        assert verdict.status in case.get("status", "unique or multiple"), case["id"]
        if number % 4 == 0:
            assert sp.verify(board, verdict.solutions[0]) == []
            assert sp.parse(sp.dumps(board, "url")) == sp.parse(sp.dumps(board)) == board


def test_corners_on_which_solvers_disagree():
    for case in corpus("links/corners"):
        if case["kind"] in ("kenken", "futoshiki"):
            continue
        try:
            board = sp.parse(case["text"], kind=case["kind"])
        except sp.BoardError:
            assert case.get("may_refuse"), case["id"]
            continue
        for route in ROUTES[:3]:
            assert sp.count(board, **route) == (case["count"], True), case["id"]
