from itertools import combinations, permutations

import numpy as np
import pytest

import satpuzzle as sp
from encoders import Kropki, Queens, Sudoku
from encoders.kropki import silent_intercalates
from encoders.numbers.kropki import techniques
from encoders.numbers.kropki.ladder import _square as kropki_square
from encoders.shared import bitsets
from tests import boards
from tests.reasoning import samples
from tests.reasoning.judge import assert_explained


def plain_kropki(board, rungs):
    """The ladder as it is defined, with every filling of every line listed."""
    side = len(board.givens)
    allowed, orders = np.zeros((4, side, side), bool), np.array([*permutations(range(side))])
    for a, b in permutations(range(1, side + 1), 2):
        black = max(a, b) == 2 * min(a, b)
        white = abs(a - b) == 1 and not (black and board.one_two == "black")
        allowed[:, a - 1, b - 1] = not (white or black), white, black, True  # . w b ?
    marks = [*board.across, *board.down.T]
    fillings = [orders[allowed[m, orders[:, :-1], orders[:, 1:]].all(axis=1)] for m in marks]

    def settle(possible):
        before = None
        while before != (before := possible.sum()):
            lines = [*possible, *possible.swapaxes(0, 1)]
            for line, dots, ways in zip(lines, marks, fillings, strict=True):
                if "dot" in rungs:
                    for at in np.flatnonzero(line.sum(axis=1) == 1):
                        line[np.arange(side) != at] &= ~line[at]
                    line[1:] &= (line[:-1, :, None] & allowed[dots]).any(axis=1)
                    line[:-1] &= (line[1:, :, None] & allowed[dots]).any(axis=1)
                if "single" in rungs:
                    line &= line.any(axis=0).all()
                    for digit in np.flatnonzero(line.sum(axis=0) == 1):
                        line[line[:, digit].copy()] &= np.arange(side) == digit
                if "line" in rungs:
                    ways = ways[line[np.arange(side), ways].all(axis=1)]
                    line &= np.eye(side, dtype=bool)[ways].any(axis=0)
        return possible.any(axis=-1).all()

    possible, before = np.ones((side,) * 3, bool), None
    settle(possible)
    while "probe" in rungs and before != (before := possible.sum()):
        for row, column, digit in np.argwhere(possible & (possible.sum(-1) > 1)[..., None]):
            trial = possible.copy()
            trial[row, column] &= np.arange(side) == digit
            if not settle(trial):
                possible[row, column, digit] = False
                settle(possible)
    return bool(possible.sum() == side * side)


def test_kropki_rungs_match_their_definition():
    rungs, reached = sp.rungs(Kropki), set()
    assert rungs == ("dot", "single", "line", "probe")
    for seed in [*range(14), 38]:
        board, _ = samples.kropki(seed, 5, 0.45)
        reached.add(sp.grade(board).technique)
        for height, name in enumerate(rungs[: 3 + (seed in (7, 38))], 1):
            for without in [None, *rungs[: min(height - 1, 2)]]:
                expected = plain_kropki(board, set(rungs[:height]) - {without})
                assert sp.within(board, name, without=without or ()) == expected
    assert reached == {*rungs, None}


def test_a_loose_kropki_line_keeps_just_the_digits_of_its_fillings():
    rng, orders, outcomes = np.random.default_rng(0), np.array([*permutations(range(8))]), set()
    low, high = np.sort([orders[:, :-1], orders[:, 1:]], axis=0) + 1
    white, black = high == low + 1, high == 2 * low
    suits = np.stack([~white & ~black, white, black, low > 0])  # . w b ?
    for _ in range(30):
        marks = rng.choice(4, 7, p=[0.4, 0.25, 0.1, 0.25])
        ways = orders[suits[marks, :, range(7)].all(axis=0)]
        board = Kropki(np.zeros((8, 8), int), np.tile(marks, (8, 1)), np.zeros((7, 8), int))
        square = kropki_square(board, bitsets.candidates(board.givens))
        for share in 1, 0.9, 0.7, 0.8, 0.5, 0.4:  # the fillings of one turn are kept for the next
            possible, expected = rng.random((8, 8)) < share, np.zeros((8, 8), bool)
            expected[range(8), ways[possible[range(8), ways].all(axis=1)]] = True
            square.digits[0, :8] = bitsets.packed(possible)
            outcomes.add(outcome := techniques.climb(square, techniques.LINE, 0, 0))
            if expected.any():
                assert square.digits[0, :8].tolist() == bitsets.packed(expected).tolist()
            assert (outcome == bitsets.BROKEN) == (not expected.any() and possible.any())
    assert outcomes == {bitsets.STALLED, bitsets.MOVED, bitsets.BROKEN}


def test_long_kropki_lines_are_hashed_or_left_undecided(monkeypatch):
    square = (np.arange(20)[:, None] * 3 + np.arange(20) * 7) % 20 + 1
    board = Kropki(np.where(np.eye(20), 0, square), all_dots=False)
    assert sp.within(board, "line", without=["dot", "single"])
    assert not sp.within(Kropki(0 * square, all_dots=False), "line")
    monkeypatch.setattr("encoders.numbers.kropki.lines.MOST_STATES", 8)
    with pytest.raises(sp.Undecided, match="limited"):
        sp.within(board, "line", without=["dot", "single"])


def test_silent_intercalates_are_exactly_the_swaps_that_stay_solutions():
    found = 0
    chosen = [samples.kropki(seed, 6, 0.9)[0] for seed in range(12)]
    for board in chosen + [boards.kropki(np.random.default_rng(seed))[0] for seed in range(30)]:
        if (answer := sp.solve(board)) is None:
            continue
        expected = set()
        for rows in combinations(range(len(answer.grid)), 2):
            for columns in combinations(range(len(answer.grid)), 2):
                other, corners = answer.grid.copy(), np.ix_(rows, columns)
                if len(set(other[corners].flat)) == 2:
                    other[corners] = other[corners][:, ::-1]
                    expected |= set() if sp.verify(board, other) else {(rows, columns)}
        assert set(silent_intercalates(board, answer)) == expected
        found += len(expected)
    assert found
    with pytest.raises(sp.PuzzleError, match="not a solution"):
        silent_intercalates(chosen[0], np.ones((6, 6), int))


def test_sudoku_singles_are_horn_and_chains_are_2_sat():
    others = sp.rungs(Sudoku)[1:-1]
    chosen = [samples.sudoku(seed) for seed in range(10)]
    chosen += [samples.sudoku(seed, 6, box=(2, 3), diagonals=True) for seed in range(10)]
    for board in chosen:
        assert sp.within(board, "single") == sp.within(board, "horn")
        assert sp.within(board, "chain", without=others) == sp.within(board, "2-sat")
    assert {sp.grade(board).level for board in chosen} >= {"horn", "2-sat"}


def test_ablation_moves_a_board_up_the_ladder():
    board = next(b for b in map(samples.queens, range(20)) if sp.grade(b).technique == "exclusion")
    assert not sp.within(board, "exclusion", without=["exclusion"])
    harder = sp.grade(board, without=["exclusion"])
    assert harder.technique in ("subset", "trial")
    assert harder.level == sp.grade(board).level


def test_queens_singles_are_horn_and_trials_are_3_sat():
    chosen = [samples.queens(seed) for seed in range(10)]
    chosen += [
        samples.random_queens(seed, *size) for seed in range(60) for size in [(5, 1), (9, 2)]
    ]
    for board in chosen:
        assert sp.within(board, "single") == sp.within(board, "horn")
        trials = sp.within(board, "trial", without=["confinement", "exclusion", "subset"])
        assert trials == sp.within(board, "3-sat")
        assert not sp.within(board, "trial") or sp.within(board, "search")
    assert_explained(sp.generate("queens", size=9, stars=2, seed=1))
    assert not sp.within(Queens([["A"] * 4] * 4), "trial")


def test_pausing_changes_nothing(monkeypatch):
    chosen = [samples.sudoku(seed) for seed in range(10)] + [samples.queens(s) for s in range(6)]
    chosen += [samples.kropki(seed, 6, 0.5)[0] for seed in range(10)]
    grades = [*map(sp.grade, chosen)]
    monkeypatch.setattr(bitsets, "FIRST_SLICE", 50)
    monkeypatch.setattr(bitsets, "LONGEST_SLICE", 50)
    monkeypatch.setattr("satpuzzle.compiler.presolve.SLICE", 50)
    assert [*map(sp.grade, chosen)] == grades
