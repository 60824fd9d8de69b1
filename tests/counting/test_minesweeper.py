"""Probabilities, large boards with a total, and generation."""

import json
import math
from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from typer.testing import CliRunner

import satpuzzle as sp
from benchmarks.positions import played, scattered
from encoders import Sudoku
from encoders.minesweeper import Minesweeper, deal, probabilities
from satpuzzle.cli.commands.probabilities import app
from tests.support import corpus


def test_the_corpus_is_matched_exactly():
    for case in corpus("minesweeper", "with_mine"):
        if case["count"]:
            board = sp.parse(case["text"], kind="minesweeper")
            assert (probabilities(board, exact=True) * case["count"]).tolist() == case["with_mine"]


def test_a_corner_number_by_hand():
    board = Minesweeper(["1....", ".....", "....F"], mines=4)
    exact = probabilities(board, exact=True)
    assert (exact[0][0], exact[2][4]) == (0, 1)
    assert (exact[0][1], exact[0][4]) == (Fraction(1, 3), Fraction(2, 10))
    assert probabilities(board).tolist() == exact.astype(float).tolist()
    assert probabilities(board.replace(mines=None))[0][4] == 0.5
    with pytest.raises(sp.Unsolvable):
        probabilities(board.replace(mines=1))


@pytest.mark.parametrize("mines", [None, 300])
def test_a_part_with_more_layouts_than_64_bits_hold(mines):
    cells = np.full((3, 301), -1)
    cells[1, 1::2] = 3
    board = Minesweeper(cells, mines)
    # Columns 0, 2, 4, ... have three cells and those between have two.
    ways = {(n, n): math.comb(3, n) for n in range(4)}
    for _ in range(150):
        before, ways = ways, {}
        for (last, total), number in before.items():
            for n in range(4 - last):
                key = n, total + 3 - last
                ways[key] = ways.get(key, 0) + number * math.comb(3, n) * math.comb(2, 3 - last - n)
    expected = sum(number for (_, total), number in ways.items() if mines in (None, total))
    assert expected > 2**300
    assert sp.count(board) == (expected, True)
    at_end = sum(n * number for (n, total), number in ways.items() if mines in (None, total))
    assert sp.marginals(board).counts(1)[:, -1].sum() == at_end


@pytest.mark.parametrize("board", [played((16, 30), 99, 0.5, 1), scattered((60, 60), 720, 0.15, 1)])
def test_counts_marginals_and_forced_cells_agree(board):
    marginals = sp.marginals(board)
    counts, total = marginals.counts(1), marginals.total
    assert sp.count(board) == (total, True)
    assert sp.count(board, 10**6) == (10**6, False)
    assert counts.sum() == total * board.mines
    assert sp.forced(board).mask.tolist() == ((counts == 0) | (counts == total)).tolist()
    for cell in sp.cells_of(board.cells < 0)[::151]:
        flagged = board.cells.copy()
        flagged[cell] = 9
        assert sp.count(board.replace(cells=flagged)) == (counts[cell], True)


def test_the_count_is_the_same_without_the_presolve():
    # Past 300 solutions both routes count alike, so the judge is the solver's list of them all.
    board = played((8, 8), 12, 0.5, 2)
    listed = len(set(sp.solutions(board, presolve=False)))
    assert listed > 300
    assert sp.count(board, presolve=False) == sp.count(board) == (listed, True)


def test_a_large_covered_board_is_a_binomial():
    board = Minesweeper(np.full((100, 100), -1), mines=2000)
    assert sp.count(board) == (math.comb(10_000, 2000), True)
    assert sp.forced(board).guess_needed


def test_only_the_total_decides_cells_far_from_any_number():
    cells = np.full((300, 300), -1)
    cells[0, 0] = cells[0, 2] = 1
    fewest, most = (sp.forced(Minesweeper(cells, mines)) for mines in (1, 300 * 300 - 6))
    assert (fewest[150, 150], fewest[1, 0], (0, 1) in fewest) == (0, 0, False)
    assert (most[150, 150], most[0, 1], (1, 2) in most) == (1, 0, False)
    assert sp.check(Minesweeper(cells, 300 * 300 - 5)).status == "unsolvable"


@pytest.mark.parametrize("share", [0.1, 0.3, 0.5])
def test_large_part_revealed_boards(share):
    board = scattered((100, 100), 2000, share, 1)
    found = set(islice(sp.solutions(board), 3))
    assert len(found) == 3
    assert not any(sp.verify(board, answer) for answer in found)
    assert sp.check(board.replace(mines=600)).status == "unsolvable"


def test_a_count_that_is_cut_short_is_a_lower_bound():
    assert not sp.count(scattered((100, 100), 2000, 0.3, 1), timeout=0.2).exact
    assert sp.count(scattered((100, 100), 2000, 0.3, 1), timeout=0) == (0, False)


def test_marginals_of_other_puzzles():
    board = Sudoku(["...."] * 4)
    assert sp.marginals(board).counts(3).tolist() == [[72] * 4] * 4


def test_the_probabilities_command():
    text = sp.dumps(Minesweeper(["1..", "..."], mines=1))
    report = json.loads(CliRunner().invoke(app, ["probabilities", "--json"], input=text).output)
    assert report["probabilities"] == [[0, 1 / 3, 0], [1 / 3, 1 / 3, 0]]
    assert "33.3" in CliRunner().invoke(app, ["probabilities"], input=text).output


@pytest.mark.parametrize(
    ("size", "mines", "click"),
    [((16, 30), 99, (8, 15)), (9, 35, (0, 0)), ((1, 9), 2, (0, 4)), (4, 7, (1, 1)), (1, 0, (0, 0))],
)
def test_a_deal_is_won_by_forced_cells_alone(size, mines, click):
    for seed in range(4):
        dealt = deal(size, mines, click, seed)
        assert dealt.mines.sum() == mines
        assert (deal(size, mines, click, seed).mines == dealt.mines).all()
        position = dealt.position()
        assert position.cells[click] == 0
        while safe := sp.forced(position).deduced(0):
            opened = position.cells >= 0
            opened[tuple(np.transpose(safe))] = True
            position = dealt.position(opened)
        assert ((position.cells < 0) == dealt.mines).all()


def test_impossible_deals_are_refused_or_run_out_of_time():
    for mines, click in (73, (4, 4)), (-1, (4, 4)), (10, (9, 0)), (10, 4), (10, None):
        with pytest.raises(sp.PuzzleError):
            deal(9, mines, click)
    with pytest.raises(sp.Undecided):
        deal((2, 9), 1, (0, 0), timeout=0.1)  # a lone mine in two rows is always a toss-up


@pytest.mark.parametrize("options", [{}, {"total": False}, {"mines": 8, "grade": "horn"}])
def test_pencil_puzzles_are_unique(options):
    board = sp.generate("minesweeper", size=6, seed=1, **options)
    assert board.mines == (options.get("mines", 10) if options.get("total", True) else None)
    assert sp.check(board, presolve=False, solver="glucose").status == "unique"
