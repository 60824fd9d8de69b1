"""The search that learns, against a SAT solver, where there are conflicts enough to learn from."""

import numpy as np
import pytest
from hypothesis import given, settings

import satpuzzle as sp
from satpuzzle.compiler import learning, model_of
from satpuzzle.compiler.presolve import Presolve
from tests.genres.random_boards import random_board
from tests.genres.samples import SAMPLES
from tests.language.routes import seeds

MOST = 12


def learnt(model, most=MOST):
    presolve = Presolve(model.table(), sp.Budget())
    found = learning.learnt_solutions(presolve, most, 10**9) if presolve.consistent else []
    return list(map(model.solution, found))


def assert_learns_all(kind, rng, side=6):
    """Pinning most of an answer leaves few enough solutions for none to go missing unseen."""
    for _ in range(300):
        board = random_board(kind, (side, side), rng)
        if board and Presolve((model := model_of(board)).table(), sp.Budget()).consistent:
            break
    else:
        return
    found = learnt(model)
    assert len(set(found)) == len(found) == sp.count(board, MOST, presolve=False, lazy=True).value
    assert not any(sp.verify(board, answer) for answer in found)
    if len(found) == MOST:
        layers = model.layers.values()
        true = np.concatenate([x.options[found[0][x.name][..., None] == x.values] for x in layers])
        pinned = model.assuming([("kept", true[rng.random(len(true)) < 0.4])], None)
        counted = sp.count(pinned, 40, presolve=False, lazy=True).value
        assert len(set(learnt(pinned, 40))) == counted


@pytest.mark.parametrize("kind", SAMPLES)
@pytest.mark.parametrize("wide", [0, 10**6])
def test_on_boards_of_every_genre(kind, wide, monkeypatch):
    monkeypatch.setattr(learning, "WIDE", wide)
    assert_learns_all(kind, np.random.default_rng(wide))


@settings(max_examples=10)
@given(seeds)
def test_on_hard_formulas_with_little_room_for_clauses(seed):
    rng, model = np.random.default_rng(seed), sp.Model()
    x = model.bools(110)
    model.require((x[rng.integers(110, size=(465, 3))] ^ (rng.random((465, 3)) < 0.5)).any(axis=1))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(learning, "ROOM", 0)
        found = learnt(model, 3)
    assert len(set(found)) == sp.count(model, 3, presolve=False).value


def test_it_gives_up_rather_than_guess():
    model = sp.Model()
    sits = model.bools((12, 11))
    model.require([sits.any(axis=1), sits.sum(axis=0) <= 1])
    assert learning.learnt_solutions(Presolve(model.table(), sp.Budget()), 2, 100_000) is None
