"""Each rule's constraints against its checker, and both against cases worked by hand."""

import pickle
import random

import numpy as np
import pytest

import satpuzzle as sp
from encoders.numbers.sudoku import Sudoku
from encoders.numbers.sudoku import rules as R
from tests.sudoku.samples import JIGSAW, SORTS, by_checker, empty, grids, random_rule

GRID = "534678912 672195348 198342567 859761423 426853791 713924856 961537284 287419635 345286179"
GRID = np.array([list(map(int, row)) for row in GRID.split()])


def listed(found):
    return sorted(getattr(each, "grid", each).tolist() for each in found)


@pytest.mark.parametrize("cls", SORTS)
def test_agrees_with_its_checker_on_every_grid(cls):
    rng = random.Random(cls.key)
    for turn in range(6):
        others = [random_rule(rng.choice(SORTS), rng)] * (turn > 3)
        regions = JIGSAW if turn % 3 == 2 else None
        board = empty(regions=regions, rules=[random_rule(cls, rng), *others])
        right = by_checker(board, grids(bool(regions)))
        assert listed(sp.solutions(board)) == listed(right), board.rules
        if turn == 0:
            assert sp.count(board, presolve=False).value == len(right), board.rules
        assert sp.parse(sp.dumps(board)) == board == pickle.loads(pickle.dumps(board))
        assert Sudoku(**board.to_json()) == board


@pytest.mark.parametrize("cls", SORTS)
def test_a_turned_board_is_the_same_puzzle(cls):
    rng = random.Random(cls.key)
    for regions in None, JIGSAW:
        board = empty(regions=regions, rules=[random_rule(cls, rng), R.Thermometer("r1c1 r2c3")])
        assert len({sp.count(each).value for each in sp.dihedral(board)}) == 1
        assert len({sp.fingerprint(each) for each in sp.dihedral(board)}) == 1


@pytest.mark.parametrize("side", [5, 6, 10, 16])
def test_agrees_with_its_checker_on_other_sizes(side):
    rng, box = random.Random(side), {5: (1, 5), 6: (2, 3), 10: (2, 5), 16: (4, 4)}[side]
    grid = sp.sample(empty(side, box=box), np.random.default_rng(side)).grid
    for cls in SORTS:
        board = Sudoku(grid, box, rules=[random_rule(cls, rng, side)])
        assert (sp.solve(board) is None) == any(board.violations(sp.Solution(grid))), board.rules


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("killer: 12 r1c1 r1c2 r1c3", "killer: 13 r1c1 r1c2 r1c3"),
        ("killer: r1c1 r2c2", "killer: 12 r1c4 r2c1"),
        ("arrow: r1c4 r1c3 r2c3", "arrow: r1c3 r1c4 r2c3"),
        ("arrow: 2 r1c8 r1c9 r2c9 r2c8", "arrow: 2 r1c8 r1c9 r2c9 r2c7"),
        ("slow-thermometer: r2c3 r3c4 r4c3 r3c2", "thermometer: r2c3 r3c4 r4c3 r3c2"),
        ("sandwich: 0 r1c0", "sandwich: 1 r1c0"),
        ("sandwich: 19 r0c1", "sandwich: 20 r10c1"),
        ("x-sum: 25 r1c0", "x-sum: 25 r1c10"),
        ("x-sum: 3 r1c10", "x-sum: 1 r1c10"),
        ("skyscraper: 5 r1c0", "skyscraper: 5 r1c10"),
        ("little-killer: 9 r0c3 r1c2", "little-killer: 9 r0c1 r1c2"),
        ("whispers: r2c2 r2c3", "whispers: 6 r2c2 r2c3"),
        ("renban: r1c1 r1c2 r1c3 r1c1", "renban: r1c1 r1c2"),
        ("between: r1c2 r1c3 r1c4", "between: r1c2 r1c3 r1c1 r1c4 r2c1"),
        ("entropic: r2c1 r2c2 r2c3", "entropic: r1c1 r1c2 r1c3"),
        ("modular: r1c1 r1c2 r1c3", "modular: r1c2 r1c3 r1c4"),
        ("nabner: r1c1 r1c2 r2c2", "nabner: r1c1 r1c2 r1c3"),
        ("region-sum: r1c3 r2c3 r1c4", "region-sum: r1c3 r1c4 r2c3"),
        ("zipper: r1c3 r1c4 r2c3", "zipper: r1c4 r1c3 r2c3"),
        ("double-arrow: r1c3 r1c4 r2c3", "double-arrow: r1c4 r1c3 r2c3"),
        ("quadruple: 9 9 r3c2 r3c3 r4c2 r4c3", "quadruple: 8 8 r3c2 r3c3 r4c2 r4c3"),
        ("maximum: r3c2 r3c3 r4c3", "maximum: r3c3"),
        ("minimum: r2c4", "minimum: r2c3"),
        ("column-indexer: r5c2", "row-indexer: r5c2"),
        ("box-indexer: r3c3", "box-indexer: r1c1"),
        ("ratio: r1c8 r1c9", "ratio: 3 r1c8 r1c9"),
    ],
)
def test_cases_by_hand(right, wrong):
    for text, is_right in (right, True), (wrong, False):
        board = Sudoku(GRID, rules=text)
        assert (not sp.verify(board, GRID)) == is_right == (sp.solve(board) is not None), text


def test_a_pill_reads_two_figure_digits():
    pill = R.Arrow([(0, 0), (0, 1), *((n, n) for n in range(1, 10))], 2)
    givens = np.zeros((16, 16), int)
    givens[0, :2] = 1, 12
    assert sp.solve(Sudoku(givens, rules=[pill])).grid.diagonal()[1:10].sum() == 112


def test_a_dot_of_either_colour_exempts_its_pair():
    grid = np.array([[1, 2], [2, 1]])
    pairs = ["r1c1 r1c2", "r1c1 r2c1", "r2c1 r2c2", "r1c2 r2c2"]
    negatives = [R.NonConsecutive(), R.NegativeRatio()]
    for dot in R.Difference, R.Ratio:
        for count, is_right in (4, True), (3, False):
            board = Sudoku(grid, (1, 2), rules=[*negatives, *map(dot, pairs[:count])])
            assert (not sp.verify(board, grid)) == is_right == bool(sp.count(board).value)


def test_clash_blames_clues_and_never_what_they_imply():
    cages = [R.Killer("r1c1 r1c2", 3), R.Killer("r1c3 r1c4", 6), R.Killer("r4c1 r4c2", 5)]
    assert [str(reason) for reason in sp.clash(empty(rules=cages))] == [
        "the cage r1c1 r1c2 repeats no digit and adds up to 3",
        "the cage r1c3 r1c4 repeats no digit and adds up to 6",
    ]


@pytest.mark.parametrize(
    "make",
    [
        lambda: R.Killer("r1c1 r1c1", 3),
        lambda: R.Killer("a1"),
        lambda: R.Killer(15, "r1c1"),
        lambda: R.Killer("r1c1", 1.5),
        lambda: R.Sandwich("r0c1"),
        lambda: empty(rules=[R.Sandwich("r1c1", 3)]),
        lambda: empty(rules=[R.Killer("r5c1")]),
        lambda: empty(rules=[R.Ratio("r1c1 r2c2")]),
        lambda: empty(rules=[R.Arrow("r1c2 r1c1 r2c1", 2)]),
        lambda: empty(rules=[R.PencilMarks("r1c1", 5)]),
        lambda: empty(rules=[R.AntiKnight]),
        lambda: empty(rules=[lambda digit: digit]),
        lambda: empty(rules=3),
    ],
)
def test_bad_rules_are_refused(make):
    with pytest.raises(sp.BoardError):
        make()
