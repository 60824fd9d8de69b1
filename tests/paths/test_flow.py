from itertools import islice, permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pysat.solvers import Cadical195

import satpuzzle as sp
from encoders import Flow
from encoders.flow import checker, normal
from tests.paths.routes import every_edge_set, flow_candidates
from tests.support import accepted, assert_solutions, corpus


def placed(shape, places, fill):
    cells = np.full(shape, ".")
    for number, place in enumerate(places):
        cells.flat[place] = "ABCDEFGH"[number // 2]
    return Flow(cells, fill)


@st.composite
def boards(draw):
    shape = draw(st.sampled_from([(1, 1), (1, 4), (4, 1), (2, 3), (3, 3), (3, 4), (4, 3), (2, 6)]))
    places = draw(st.permutations(range(shape[0] * shape[1])))
    pairs = draw(st.integers(len(places) > 1, min(3, len(places) // 2)))
    return placed(shape, places[: 2 * pairs], draw(st.booleans()))


@given(boards())
def test_every_route_agrees_with_exhaustive_search(board):
    assert_solutions(board, accepted(board, flow_candidates(board)))


@pytest.mark.parametrize("fill", [True, False])
def test_the_checker_accepts_just_the_edges_of_paths(fill):
    board = Flow(["A..", "A.."], fill)
    walked = [s for s in flow_candidates(board) if s.grid.all() or not fill]
    grids = [np.reshape([1, a, b, 1, c, d], (2, 3)) for a, b, c, d in product((0, 1), repeat=4)]
    everything = [sp.Solution(grid, edges) for grid in grids for edges in every_edge_set((2, 3))]
    assert set(accepted(board, everything)) == set(walked)
    assert len(walked) == (1 if fill else 3)


@pytest.mark.parametrize(
    "rows", [["A..", "...", "..A"], ["A..", ".A.", "..."], ["AB.", "..B", ".A."]]
)
def test_a_bare_grid_is_accepted_when_some_paths_draw_it(rows):
    board = Flow(rows, fill=False)
    drawn = {solution.grid.tobytes() for solution in flow_candidates(board)}
    grid, blank = board.ends.copy(), board.ends == 0
    for numbers in product(range(len(board.labels) + 1), repeat=blank.sum()):
        grid[blank] = numbers
        assert (sp.verify(board, grid) == []) == (grid.tobytes() in drawn)


def test_a_bare_grid_past_the_limit_is_undecided(monkeypatch):
    monkeypatch.setattr(checker, "MOST_STEPS", -6400)
    with pytest.raises(sp.Undecided, match="edges"):
        sp.verify(Flow(["A......A", *["........"] * 7]), np.ones((8, 8)))


@pytest.mark.parametrize("fill", [True, False])
def test_the_exported_cnf_has_no_model_with_a_loop(fill):
    board = Flow(["A...", "....", "A..."], fill)
    cnf, found = sp.compile(board), set()
    with Cadical195(cnf.clauses) as solver:
        while solver.solve():
            model = solver.get_model()
            found.add(cnf.decode(model))
            solver.add_clause([-model[variable - 1] for variable in cnf.answer_variables])
    assert found == set(accepted(board, flow_candidates(board)))


def test_a_detached_loop_is_named():
    answer = {"grid": [[1, 1, 1]] * 2, "across": [[0, 1]] * 2, "down": [[1, 1, 1]]}
    assert [fault.rule for fault in sp.verify(Flow(["A..", "A.."]), answer)] == ["loop"]


def assert_shortcut_agrees(board):
    """With the paths found by walking, since `count` takes the same shortcut."""
    walked = (each for each in flow_candidates(board) if each.grid.all() or not board.fill)
    count = len(list(islice(walked, 2)))
    verdict = sp.check(board)
    assert verdict.status == ["unsolvable", "unique", "multiple"][count], sp.dumps(board)
    assert len(set(verdict.solutions)) == len(verdict.solutions) == count, sp.dumps(board)
    assert not any(sp.verify(board, solution) for solution in verdict.solutions)
    assert (sp.solve(board) is not None) == (count > 0)
    return verdict.status


@pytest.fixture
def always_shortcut(monkeypatch):
    """Sends even tiny boards by the normal form, and makes sure that it decided some."""
    monkeypatch.setattr(normal, "_is_plain", lambda board: False)
    monkeypatch.setattr(normal, "REROUTED_CELLS", range(100))
    decide, results = normal.decide, []

    def watched(*arguments):
        results.append(decide(*arguments))
        return results[-1]

    monkeypatch.setattr(normal, "decide", watched)
    yield
    assert len(results) - results.count(None) > 100


@pytest.mark.parametrize("fill", [True, False])
def test_the_normal_form_decides_every_3x3_board_of_two_pairs(always_shortcut, fill):
    pairs = [p for p in permutations(range(9), 4) if p[0] < p[1] and p[0] < p[2] < p[3]]
    statuses = {assert_shortcut_agrees(placed((3, 3), places, fill)) for places in pairs}
    assert statuses >= {"unique", "unsolvable"}


@pytest.mark.parametrize("fill", [True, False])
def test_the_normal_form_decides_random_boards(always_shortcut, fill):
    rng, statuses = np.random.default_rng(1), set()
    for _ in range(150):
        rows, columns = rng.integers(3, 6, 2)
        places = rng.permutation(rows * columns)[: 2 * rng.integers(1, 5)]
        statuses.add(assert_shortcut_agrees(placed((rows, columns), places, fill)))
    assert statuses == {"unique", "multiple", "unsolvable"}


@pytest.mark.parametrize("fill", [True, False])
def test_pairs_that_must_cross_are_unsolvable_on_an_open_board(fill):
    assert sp.check(placed((15, 15), [2, 222, 30, 209], fill), timeout=20).status == "unsolvable"


def test_ends_that_cannot_fill_a_chessboard_are_refused_without_search():
    board = placed((30, 30), [0, 899], fill=True)
    assert sp.count(board, timeout=20) == (0, True)
    assert sp.check(board, timeout=20).status == "unsolvable"


def test_the_largest_known_boards_are_decided():
    for case in corpus("flow-large")[-2:]:
        board = sp.parse(case["text"], kind="flow")
        first, second = sp.check(board, timeout=120).solutions
        assert first != second
        assert sp.verify(board, first) == sp.verify(board, second) == []


def test_labels_keep_their_numbers_or_take_them_in_reading_order():
    assert sp.solve(Flow(["2.2", "1.1"])).grid.tolist() == [[2, 2, 2], [1, 1, 1]]
    assert sp.solve(Flow(["b.b", "B.B"])).grid.tolist() == [[1, 1, 1], [2, 2, 2]]
    assert Flow(["7.7", "1.1"]).labels == ("7", "1")


def test_a_solution_prints_its_paths():
    assert str(sp.solve(Flow(["A..", "BBA"]))) == "A-A-A\n    |\nB-B A"
    assert str(sp.forced(Flow(["A..", "..A"], fill=False))) == "A ? ?\n? ? A"


@pytest.mark.parametrize(
    ("text", "message"),
    [("A.A\n.B.", "line 2.*'B' appears once"), ("A.A\n.A.", "'A' appears 3 times")],
)
def test_a_label_appears_twice(text, message):
    with pytest.raises(sp.BoardError, match=message):
        sp.parse(text, kind="flow")
