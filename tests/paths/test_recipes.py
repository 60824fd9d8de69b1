import numpy as np
import pytest

import satpuzzle as sp
from tests.paths.routes import flow_candidates, zip_candidates
from tests.support import accepted

REQUESTS = [("flow", {}), ("flow", {"fill": False}), ("zip", {}), ("zip", {"walls": 2})]


@pytest.mark.parametrize("level", sp.LEVELS)
@pytest.mark.parametrize(("kind", "options"), REQUESTS)
def test_each_level_can_be_generated(kind, options, level):
    board = sp.generate(kind, size=(7, 8), grade=level, seed=1, **options)
    assert board.shape == (7, 8)
    assert sp.grade(board).level == level
    assert sp.check(board, presolve=False, solver="glucose").status == "unique"


@pytest.mark.parametrize(("kind", "options"), REQUESTS)
def test_small_boards_are_unique_by_exhaustive_search(kind, options):
    candidates = {"flow": flow_candidates, "zip": zip_candidates}[kind]
    for seed in range(8):
        board = sp.generate(kind, size=(4, 3 + seed % 2), seed=seed, **options)
        assert len(accepted(board, candidates(board))) == 1
        assert board == sp.generate(kind, size=board.shape, seed=seed, **options)


def test_zip_keeps_only_the_stops_it_needs():
    board = sp.generate("zip", size=7, grade="search", seed=2)
    assert board.stops.max() > 2
    for stop in range(2, board.stops.max()):
        fewer = np.where(board.stops == stop, 0, board.stops - (board.stops > stop))
        assert sp.check(board.replace(stops=fewer)).status == "multiple"


def test_easy_zip_has_extra_stops_and_the_walls_asked_for():
    bare = sp.generate("zip", size=6, grade="horn", seed=3, walls=4, extras=0)
    usual = sp.generate("zip", size=6, grade="horn", seed=3, walls=4)
    assert usual.stops.max() == bare.stops.max() + 2
    assert usual.across.sum() + usual.down.sum() == 4


@pytest.mark.parametrize(
    ("kind", "options"),
    [("zip", {"walls": 26}), ("zip", {"extras": "2"}), ("flow", {"fill": "maybe"})],
)
def test_bad_options_are_refused(kind, options):
    with pytest.raises(sp.PuzzleError, match="must be"):
        sp.generate(kind, size=6, **options)


@pytest.mark.parametrize("kind", ["flow", "zip"])
def test_a_tiny_board_cannot_be_hard(kind):
    with pytest.raises(sp.PuzzleError, match="more than 9 cells"):
        sp.generate(kind, size=3, grade="2-sat")


def test_a_zip_walked_backwards_is_the_same_puzzle():
    board = sp.generate("zip", seed=1)
    backwards = np.where(board.stops > 0, board.stops.max() + 1 - board.stops, 0)
    assert sp.fingerprint(board.replace(stops=backwards.T)) == sp.fingerprint(board)


@pytest.mark.parametrize("kind", ["flow", "zip"])
def test_a_tweak_keeps_the_board_solvable(kind):
    board = sp.generate(kind, size=6, grade="horn", seed=1)
    recipe, rng = board.recipe(type(board), board.shape, None), np.random.default_rng(1)
    recipe.configure()
    tweaked = {recipe.tweak(board, sp.solve(board), rng) for _ in range(10)} - {None, board}
    assert tweaked
    assert all(sp.solve(each) is not None for each in tweaked)


@pytest.mark.parametrize(("kind", "options"), REQUESTS)
def test_hints_draw_the_whole_solution(kind, options):
    board = sp.generate(kind, size=5, grade="2-sat", seed=2, **options)
    hints = list(sp.explain(board))
    for name, edges in sp.solve(board).edges.items():
        assert hints[-1].after[name].tolist() == edges.tolist()
    assert any("r1c1-r2c1" in str(hint) for hint in hints)
