"""One line, against all the ways to fill it."""

from itertools import groupby, product

import numpy as np
import pytest

import satpuzzle as sp
from encoders.nonogram import settle


def runs(cells):
    return [(len([*run]), colour) for colour, run in groupby(cells) if colour]


def test_it_keeps_what_all_completions_share():
    rng, outcomes = np.random.default_rng(0), set()
    for _ in range(300):
        length, symbols = rng.integers([1, 2], [7, 4]).tolist()
        clue = runs(rng.integers(symbols, size=length).tolist())
        known = [None if n >= symbols else n for n in rng.integers(12, size=length).tolist()]
        choices = (range(symbols) if cell is None else [cell] for cell in known)
        fits = [each for each in product(*choices) if runs(each) == clue]
        shared = [cell[0] if len(set(cell)) == 1 else None for cell in zip(*fits, strict=True)]
        assert settle(clue, known) == (shared or None)
        outcomes.add(bool(fits))
    assert outcomes == {True, False}


def test_text_and_lengths():
    assert settle([4, 3], 10) == "??##???#??"
    assert settle([2], "? # ? ? ?") == "?#?.."
    assert settle([], 3) == settle([0], "???") == "..."
    assert settle([(1, 1), (2, 2)], 3) == "abb"
    assert settle([3], "?.??") is None


@pytest.mark.parametrize("line", [0, -1, 10**9, "", "?!?", [None, -1], [0.5]])
def test_bad_lines_are_refused(line):
    with pytest.raises(sp.PuzzleError, match="line"):
        settle([1], line)
