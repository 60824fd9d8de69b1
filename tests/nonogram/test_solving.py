"""The encoder, the line solver and the shortcut, against exhaustive search."""

import pickle
from itertools import combinations, groupby, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import satpuzzle as sp
from benchmarks.census import census
from encoders.nonogram import Nonogram, report, shortcut
from satpuzzle.rows.runs import scratch_for_runs, settle_line
from tests.support import accepted, assert_solutions, corpus


def clue_of(line):
    return tuple((len(list(cells)), colour) for colour, cells in groupby(line) if colour)


def completions(clue, length, symbols):
    return [line for line in product(range(symbols), repeat=length) if clue_of(line) == clue]


def exhaustive(board):
    rows = [completions(clue, board.shape[1], len(board.palette) + 1) for clue in board.rows]
    return accepted(board, map(np.array, product(*rows)))


def pictures(colours, side):
    shapes = st.tuples(st.integers(1, side), st.integers(1, side))
    return arrays(int, shapes, elements=st.integers(0, colours), fill=st.nothing())


def settled(clue, cells, symbols, rough=False):
    bits = np.zeros(scratch_for_runs(len(cells), symbols), np.int64)
    bits[: len(cells)] = cells
    holds, _ = settle_line(np.array(clue, np.int32).ravel(), bits, len(cells), symbols, rough)
    return bits[: len(cells)].tolist() if holds else None


@given(pictures(1, 4) | pictures(3, 3), st.booleans())
def test_every_route_agrees_with_the_checker(picture, mirrored):
    board = Nonogram.from_grid(picture)
    if mirrored:  # which often leaves no solution
        board = board.replace(rows=[clue[::-1] for clue in board.rows[::-1]])
    assert_solutions(board, exhaustive(board))


@pytest.mark.parametrize(
    ("rows", "columns"), [([[3]], [1, 1]), ([[1, 1]], [1, 1]), ([1], [0]), ([[(1, 2)]], [1])]
)
def test_clues_that_cannot_be_met_are_unsolvable(rows, columns):
    assert_solutions(Nonogram(rows, columns), [])


def test_the_published_line():
    marks = {"0": 1, "1": 2, "?": 3}
    cells = settled([(3, 1), (2, 1), (1, 1)], [marks[mark] for mark in "?1?1?0?????"], 2)
    assert cells == [marks[mark] for mark in "011100?1???"]


@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.integers(0, 2), st.sampled_from([7, 7, 7, 1, 2, 3, 5, 6])), max_size=6)
)
def test_a_line_keeps_exactly_what_its_completions_have(marked):
    clue, cells = clue_of(cell for cell, _ in marked), [mask for _, mask in marked]
    lines = completions(clue, len(cells), 3)
    fitting = [line for line in lines if all(m >> c & 1 for m, c in zip(cells, line, strict=True))]
    expected = [sum({1 << cell for cell in column}) for column in zip(*fitting, strict=True)]
    assert settled(clue, cells, 3) == (expected if fitting else None)
    if fitting:
        rough = settled(clue, cells, 3, rough=True)
        assert [r & e for r, e in zip(rough, expected, strict=True)] == expected


@pytest.mark.parametrize("colours", [1, 3])
def test_long_lines_agree_with_their_clauses(colours):
    rng = np.random.default_rng(colours)
    line = rng.integers(colours + 1, size=170)
    known = rng.random(170) < 0.5

    class Line(sp.GridBoard):
        cells = sp.Cells({".": 0})

        def encode(self, model):
            cells = model.choices(self.shape, range(colours + 1))
            model.clue("line").runs(cells, [clue_of(line.tolist())])
            model.givens(line[None], where=known[None])

    start = np.where(known, 1 << line, (2 << colours) - 1)
    cells, rough = (settled(clue_of(line.tolist()), start, colours + 1, r) for r in (False, True))
    decided = {(0, at): c.bit_length() - 1 for at, c in enumerate(cells) if c.bit_count() == 1}
    assert decided == dict(sp.forced(Line(["." * 170]), presolve=False))
    assert np.array_equal(np.bitwise_and(cells, rough), cells)


def test_overlaps_miss_what_only_settling_sees():
    assert settled([(4, 1)], [3] * 6, 2, rough=True) == [3, 3, 2, 2, 3, 3]
    clue, cells = [(1, 1), (1, 1)], [3, 3, 3, 2, 3, 3, 3]
    assert settled(clue, cells, 2, rough=True) == cells
    assert settled(clue, cells, 2) == [3, 3, 1, 2, 1, 3, 3]


def test_the_census_of_small_squares():
    # The unique ones are sequence A242876 of the OEIS.
    assert [census(side)[0] for side in (2, 3, 4)] == [14, 384, 52_362]


@pytest.mark.parametrize("seed", range(4))
def test_guessing_finds_real_solutions(seed):
    board = Nonogram.from_grid(np.random.default_rng(seed).random((25, 25)) < 0.35)
    verdict = sp.check(board)
    assert (verdict.status, verdict.stats.variables) == ("multiple", 0)
    assert len(set(accepted(board, verdict.solutions))) == 2
    assert sp.check(board) == verdict


@pytest.mark.parametrize("grade", ["probe", "search"])
@pytest.mark.parametrize("seed", range(3))
def test_the_shortcut_agrees_with_the_solver_on_unique_and_spoilt_boards(grade, seed, monkeypatch):
    board = sp.generate("nonogram", 15, grade, seed=seed)
    spoilt = board.replace(rows=[clue[::-1] for clue in board.rows[:2]] + [*board.rows[2:]])
    monkeypatch.setattr(shortcut, "FEWEST_OPEN", 1)
    monkeypatch.setattr(shortcut, "LEAST_OPEN_SHARE", 0)
    for each in board, spoilt:
        verdict = sp.check(each)
        assert verdict.status == sp.check(each, presolve=False).status
        assert accepted(each, verdict.solutions) == list(verdict.solutions)


def test_a_timeout_is_undecided():
    board = Nonogram.from_grid(np.random.default_rng(0).random((120, 120)) < 0.4)
    assert sp.check(board, timeout=0.05).status == "undecided"


@given(pictures(1, 5) | pictures(2, 4))
def test_the_report_lists_every_switching_component(picture):
    board = Nonogram.from_grid(picture)
    found = report(board)
    grid, expected = found.solution.grid, []
    for rows, columns in product(*(combinations(range(side), 2) for side in grid.shape)):
        corners, swapped = np.ix_(rows, columns), grid.copy()
        swapped[corners] = grid[corners][::-1]
        if (swapped != grid).any() and not sp.verify(board, swapped):
            expected.append(tuple(product(rows, columns)))
    assert found.switches == sorted(expected)
    assert found.simple == (not found.open_cells) == sp.within(board, "horn")


def test_the_report_counts_sweeps():
    assert report(Nonogram.from_grid("##\n..")).sweeps == 1
    assert report(Nonogram.from_grid("#.\n#.")).sweeps == 2
    assert str(report(Nonogram([1, 1], [1, 1]))).endswith("cells: 4, switching components: 1")
    assert str(report(Nonogram([2], [1, 0]))) == "unsolvable"


def test_the_corpus_says_which_boards_are_simple():
    for case in corpus("nonogram", "line_solvable"):
        lines = sp.parse(case["text"], "nonogram").lines()
        assert lines.settle(sp.Budget())
        assert lines.open.any() != case["line_solvable"]


def test_boards_are_immutable_values():
    board = Nonogram([[1, 1], 0], [[1], [], [(1, 1)]], metadata={"title": "Eyes"})
    assert board == Nonogram.from_grid([[1, 0, 1], [0, 0, 0]]) == Nonogram.from_grid("#.#\n...")
    assert pickle.loads(pickle.dumps(board)).metadata == {"title": "Eyes"}
    with pytest.raises(TypeError):
        board.metadata["title"] = "Ears"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"rows": []}, "rows must be a list"),
        ({"rows": [[-1]]}, "row 1"),
        ({"columns": [[1.5]]}, "column 1"),
        ({"rows": [[(1, 0)]]}, "row 1"),
        ({"rows": [0] * 2001}, "too large"),
        ({"rows": [[(1, 2)]], "palette": ["#000"]}, "not in the palette"),
        ({"palette": ["reddish"]}, "no colour"),
        ({"metadata": {"width": "3"}}, "cannot be a key"),
        ({"goal": [[1, 1]]}, "goal must be 1x1"),
    ],
)
def test_bad_boards_are_refused(fields, message):
    with pytest.raises(sp.BoardError, match=message):
        Nonogram(**{"rows": [1], "columns": [1], **fields})
