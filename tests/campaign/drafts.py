"""Mid-size boards of every kind: generated, and then loosened or broken by small edits."""

import math
import random
from functools import partial
from itertools import chain, islice

import numpy as np

import satpuzzle as sp
from encoders import Minesweeper, Nonogram, Sudoku
from encoders.placement.minesweeper.board import COVERED, mines_around
from satpuzzle.setting.revision import Revision
from tests.genres.samples import SAMPLES
from tests.sudoku.samples import SORTS, random_rule

# Each draft of a board: the share of its clues to weaken, and whether to change one at a venture.
EDITS = [(0, 1), (0.001, 0), (0.05, 1), (0.15, 0), (0.3, 0), (0.3, 1), (0.5, 1)]
MOST_SOLVED = 40  # edits of one board that break its answer, in search of those that leave another


def loosened(revision, answer, share, rng):
    """Ever looser revisions that have a solution; where no clue can go, others are changed."""
    places = _places(revision, rng)
    clues = [(name, at) for name, at in places if revision.slots[name].weaker(at)]
    weaker = ([{(n, at): code} for code in revision.slots[n].weaker(at)] for n, at in clues)
    others = (_changes(revision, *place, answer) for place in places)
    found, solved = [revision], 0
    for edits in filter(None, chain(weaker, others)):
        if len(found) > share * (len(clues) or len(places) / 4) or solved > MOST_SOLVED:
            break
        after = found[-1].edited(edits[rng.integers(len(edits))])
        if after.board is not None and after.board != found[-1].board:
            is_broken = bool(sp.verify(after.board, answer))
            solved += is_broken
            found += [after] * (not is_broken or sp.solve(after.board) is not None)
    return found


def changed(original, revision, answer, rng):
    """With one more edit, which may leave any number of solutions."""
    for edits in filter(None, (_changes(original, *at, answer) for at in _places(original, rng))):
        if (board := revision.edited(edits[rng.integers(len(edits))]).board) is not None:
            return board
    return revision.board


def _places(revision, rng):
    places = [(name, at) for name, slots in revision.slots.items() for at in slots.places()]
    return [places[index] for index in rng.permutation(len(places))]


def _changes(revision, name, at, answer):
    slots = revision.slots[name]
    if edits := [*islice(slots.changes(at, answer), 3)]:
        return edits
    for code in slots.weaker(at)[:1]:
        slots = revision.edited({(name, at): code}).slots[name]
    return [{(name, at): code} for code in slots.firmer(at, [answer])]


def drafts_of(board, rng):
    original, most = Revision.of(board, answer := sp.solve(board)), EDITS[-1][0]
    revisions = loosened(original, answer, most, rng)
    yield board
    for share, is_changed in EDITS:
        revision = revisions[math.ceil(share / most * (len(revisions) - 1))]
        yield changed(original, revision, answer, rng) if is_changed else revision.board


def generated(kind, rng, **request):
    return drafts_of(sp.generate(kind, seed=int(rng.integers(2**31)), **request), rng)


def full_sudoku(box, rng):
    """With its bands, stacks and digits shuffled."""
    side, order = box * box, rng.permutation
    rows, columns = (np.concatenate([box * n + order(box) for n in order(box)]) for _ in "rc")
    return order(side)[(box * rows[:, None] + rows[:, None] // box + columns) % side] + 1


def large_sudoku(rng):
    """Near the share of givens at which they are hardest."""
    square = full_sudoku(5, rng)
    for share in 0.55, 0.47:
        yield Sudoku(square * (rng.random(square.shape) < share))


def sudoku_of_any_rules(rng):
    """Rules of any sorts, drawn until they fit an answer, and at last one that need not."""
    square, dice = full_sudoku(3, rng), random.Random(int(rng.integers(2**31)))
    answer, rules = sp.Solution(square), []
    for sort in dice.sample(SORTS, 12) * 2:
        drawn = (random_rule(sort, dice, 9) for _ in range(20 if sort.cell_counts[-1] else 0))
        rules += islice((r for r in drawn if not sp.verify(Sudoku(square, rules=[r]), answer)), 1)
    for share in 0.4, 0.3, 0.2, 0.15:
        givens = square * (rng.random(square.shape) < share)
        yield Sudoku(givens, rules=rules)
        yield Sudoku(givens, rules=[*rules, random_rule(dice.choice(SORTS), dice, 9)])


def flows(side, fill, rng):
    """Its slots only add paths. Here some are taken away, and two ends may change places."""
    board = sp.generate("flow", side, seed=int(rng.integers(2**31)), fill=fill)
    for dropped, is_swapped in (0, 0), (0, 1), (1, 0), (1, 0), (2, 0), (2, 1):
        cells = np.where(np.isin(board.cells, rng.choice(board.labels, dropped)), ".", board.cells)
        ends = rng.choice(np.flatnonzero(cells != "."), 2 * is_swapped, replace=False)
        cells.flat[ends] = cells.flat[ends[::-1]]
        yield board.replace(cells=cells)


def minefield(side, shares, rng, *, has_total=True):
    """Some shares of the numbers, scattered; any total is right or, every other time, off."""
    mines = rng.random((side, side)) < 0.25
    for turn, shown in enumerate(shares):
        cells = np.where(mines | (rng.random(mines.shape) > shown), COVERED, mines_around(mines))
        off = turn % 2 * round(rng.normal(0, side * (1 - shown)))
        yield Minesweeper(cells, int(mines.sum()) + off if has_total else None)


def noise(side, colours, rng):
    """Nonograms of random pictures, some with the columns of one in which two cells are swapped."""
    for density, swaps in (0.55, 0), (0.55, 1), (0.45, 0), (0.45, 1), (0.38, 0):
        picture = rng.integers(1, colours + 1, (side, side)) * (rng.random((side, side)) < density)
        other = picture.copy()
        for _ in range(swaps):
            row, column = rng.integers(side - 1, size=2)
            other[row, [column, -1]] = other[row, [-1, column]]
        yield Nonogram(Nonogram.from_grid(picture).rows, Nonogram.from_grid(other).columns)


def _request(kind, size=None, **options):
    return partial(generated, kind, size=size, **options)


# Not the usual: smaller where the whole CNF is too hard, and larger where all is too easy.
SIDES = {"cave": 7, "fillomino": 6, "nurikabe": 8, "heyawake": 8, "hitori": 9, "kenken": 7}
SIDES |= {"slitherlink": 8, "masyu": 9}
SIDES |= {"norinori": 14, "shikaku": 14, "tents": 14, "skyscrapers": 6, "suguru": 9}
# By name, a function from a random generator to some boards.
SUBJECTS = {kind: _request(kind, SIDES.get(kind)) for kind in SAMPLES} | {
    "beacon": _request("beacon", grade="expert"),
    "flow": partial(flows, 11, True),
    "flow, 13x13": partial(flows, 13, True),
    "flow, cells to spare": partial(flows, 9, False),
    "kropki": _request("kropki", 9),
    "kropki, some dots": _request("kropki", 8, all_dots=False, box=(2, 4)),
    "lightup": _request("lightup", 18),
    "minesweeper": _request("minesweeper", 14),
    "minesweeper, a total": partial(minefield, 20, [0.9, 0.9, 0.7, 0.7, 0.5, 0.5, 0.35, 0.35]),
    "minesweeper, 40x40": partial(minefield, 40, [0.6, 0.6]),
    "minesweeper, no total": partial(minefield, 40, [0.9, 0.8, 0.75, 0.7], has_total=False),
    "nonogram": partial(noise, 20, 1),
    "nonogram, colours": partial(noise, 22, 2),
    "queens": _request("queens", 10),
    "star battle": _request("queens", 10, stars=2),
    "tango": _request("tango", 10),
    "binairo": _request("tango", 12, marks=False, distinct_lines=True),
    "zip": _request("zip", 8),
    "sudoku": _request("sudoku", 16),
    "sudoku, 25x25": large_sudoku,
    "sudoku, diagonals": _request("sudoku", 9, diagonals=True),
    "sudoku, killer": _request("sudoku", 9, rules="killer"),
    "sudoku, lines": _request("sudoku", 9, rules="thermometer arrow renban whispers"),
    "sudoku, dots": _request("sudoku", 9, rules="xv kropki anti-knight"),
    "sudoku, any rules": sudoku_of_any_rules,
}
GAMES = {
    "pursuit": _request("pursuit", 6, grade=14),
    "rushhour": _request("rushhour", 6, grade=7),
    "sokoban": _request("sokoban", 7, grade=7),
}
SUBJECTS |= GAMES
