"""A puzzle's own argument either says nothing or is exact, and it does decide what it is for."""

import numpy as np

import satpuzzle as sp
from encoders import Flow, Kropki, Nonogram, RushHour, Sokoban
from encoders.loops.flow import normal
from encoders.moves.sokoban.search import BLOCKED, NOWHERE, PackedStock, _is_jammed
from encoders.nonogram import shortcut as guessing
from encoders.numbers.kropki import shortcut as backtracking
from encoders.numbers.kropki.recipe import dotted
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.driver.query import Query
from satpuzzle.driver.search import Search, shortcut
from tests.boards import kropki
from tests.support import accepted


def decided(board, count):
    """How many solutions the shortcut gives for a board that has so many; None if it passes."""
    if (found := shortcut(board, 2, Query())) is None:
        return None
    assert len(set(accepted(board, found))) == len(found) == min(count, 2), sp.dumps(board)
    return len(found)


def counted(board):
    return sp.count(board, 2, presolve=False).value


def test_kropki_by_its_shortcut_on_small_boards():
    boards = (kropki(np.random.default_rng(seed)) for seed in range(25))
    assert {decided(board, len(accepted(board, each))) for board, each in boards} == {0, 1, 2}


def test_kropki_by_its_shortcut_where_it_must_retreat(monkeypatch):
    rng, verdicts = np.random.default_rng(0), set()
    for withheld in 0.2, 0.5, 0.6, 0.65, 0.7, 0.75:
        square = 1 + rng.permutation(7)[np.add.outer(rng.permutation(7), rng.permutation(7)) % 7]
        board = dotted(square, rng, withheld)
        for each in board, board.replace(givens=np.pad([[square[0, 1]]], (0, 6))):
            verdicts.add(decided(each, counted(each)))
    assert verdicts == {0, 1, 2}
    monkeypatch.setattr(backtracking, "LONG", 1)
    assert decided(board, counted(board)) is None


def test_kropki_by_its_shortcut_where_dots_are_few():
    rng = np.random.default_rng(0)
    for _ in range(60):
        across, down = rng.choice([*"wb.?"], (2, 5, 4), p=[0.15, 0.05, 0.3, 0.5])
        board = Kropki(np.zeros((5, 5), int), across, down.T)
        assert decided(board, counted(board)) is not None


def test_kropki_by_its_shortcut_where_a_cell_is_narrowed_as_it_was_before_a_retreat():
    across, down = "???w ?w?? w??w ?ww? ?w.w", "?.??? ????? ????w ??w??"
    board = Kropki(np.zeros((5, 5), int), across.split(), down.split())
    assert decided(board, counted(board)) == 2


def test_flow_by_rerouting_a_few_paths(monkeypatch):
    monkeypatch.setattr(normal, "REROUTED_CELLS", range(100))
    board = Flow([*(f"{end}..{end}" for end in "ABCDEFGH"), "....", "I..I"])

    def search(encode, most):
        encode(model := sp.Model(board))
        return list(map(model.solution, Search(model.table(), Query()).assignments(most)))

    [rival] = normal._rival(board, known := sp.solve(board, presolve=False), search)
    assert rival != known and accepted(board, [rival])


def test_flow_by_the_colours_of_a_chessboard():
    model = sp.model_of(Flow(["A.....", *["......"] * 4, ".....A"]))
    assert not Presolve(model.table(), sp.Budget()).consistent


def test_nonograms_by_their_shortcut(monkeypatch):
    monkeypatch.setattr(guessing, "FEWEST_OPEN", 1)
    monkeypatch.setattr(guessing, "FIRST_STEPS", 4)
    rng, verdicts = np.random.default_rng(0), []
    for _ in range(12):
        board = Nonogram.from_grid(rng.random((6, 7)) < 0.35)
        spoilt = board.replace(rows=[board.rows[1], board.rows[0], *board.rows[2:]])
        verdicts += [decided(each, counted(each)) for each in (board, spoilt)]
    assert set(verdicts) >= {0, 1, 2}
    assert decided(Nonogram.from_grid(np.diag([1, 1, 2, 2])), 2) is None


def test_nonograms_by_their_ink():
    """Nine rooks on ten files: line logic sees nothing, and search would take long."""
    assert decided(Nonogram([[1]] * 9, [[1]] * 10), 0) == 0


def test_sokoban_by_a_floor_of_more_cells_than_a_word_has_bits():
    rows = ["#" * 10, *["#        #"] * 6, "#    @$ .#", "#" * 10]
    assert sp.solve(Sokoban(rows)).cost == 2


def test_rushhour_with_nothing_but_the_edge_to_stop_a_car():
    assert len(sp.explore(RushHour(["AA.."]))) == 3


def test_sokoban_by_crates_that_jam_each_other():
    """Side by side against a wall, neither can move, though either alone could reach a goal."""
    floor = Sokoban(["#######", "#.$$ .#", "#  @  #", "#######"]).packing().floor
    scratch = np.zeros((4, len(floor.beside)), np.int64)
    for crates, is_jammed in ([1], False), ([1, 2], True):
        scratch[BLOCKED, [*crates, NOWHERE]] = 1
        assert _is_jammed(scratch, floor.beside, floor.pushes, 1) == is_jammed


def test_sokoban_by_pulls_as_far_as_there_is_room_to_back_away():
    board = Sokoban(["#######", "#*@   #", "#######"])
    packing = PackedStock(board.packing().floor, pulling=True)
    assert len(packing.search([packing.pack(board.start())], False, sp.Budget()).depth) == 4
