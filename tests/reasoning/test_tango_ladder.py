"""Tango's rungs, against the same techniques written out plainly."""

from itertools import product

import numpy as np
import pytest

import satpuzzle as sp
from encoders import Tango

RUNGS = sp.rungs(Tango)


def broken(line, marks):
    """The techniques that see a fault in a line, whose blanks are None."""
    for at, mark in enumerate(marks):
        one, other = line[at : at + 2]
        if mark and None not in (one, other) and (one == other) != (mark == 1):
            yield "mark"
    if any(a == b == c is not None for a, b, c in zip(line, line[1:], line[2:], strict=False)):
        yield "triple"
    if max(line.count(0), line.count(1)) > len(line) // 2:
        yield "count"


def is_barred(line, marks, at, value, rungs):
    line = [*line[:at], value, *line[at + 1 :]]
    if "line" in rungs:
        fillings = product(*((0, 1) if cell is None else (cell,) for cell in line))
        return all(any(broken(each, marks)) for each in fillings)
    if "equal-pair" in rungs:
        for way in 1, -1:
            near, edge = at + way, at - max(way, 0)
            is_inside = 0 <= near < len(line) and 0 <= edge < len(marks)
            if is_inside and marks[edge] == 1 and line[near] == value:
                return True
    return bool(set(broken(line, marks)) & set(rungs))


def finished(board, rungs):
    grid, size = np.where(board.givens < 0, None, board.givens), None
    while size != (size := np.count_nonzero(grid == None)):  # noqa: E711
        for lines, marks in (grid, board.across), (grid.T, board.down.T):
            for (number, at), value in product(np.ndindex(lines.shape), (0, 1)):
                line = lines[number].tolist()
                if line[at] is None and is_barred(line, marks[number], at, value, rungs):
                    lines[number, at] = 1 - value
    return not size


@pytest.mark.parametrize("rung", [rung for rung in RUNGS if rung != "distinct"])
def test_a_rung_is_the_least_that_finishes(rung):
    board = sp.generate(Tango, 8 if rung == "trial" else 6, rung, seed=3)
    height = RUNGS.index(rung)
    assert sp.grade(board).technique == rung and sp.check(board).status == "unique"
    assert finished(board, RUNGS[: height + 1]) == (rung != "trial")
    assert not finished(board, RUNGS[:height])
    named = {step.technique for step in sp.explain(board)}
    assert named <= set(RUNGS) and (rung == "trial") == ("trial" in named)


def test_distinct_lines_have_a_rung_of_their_own():
    board = sp.generate(Tango, 6, "distinct", seed=1, distinct_lines=True, marks=False)
    assert sp.grade(board).technique == "distinct" and not finished(board, RUNGS)
    assert sp.check(board).status == "unique"
    with pytest.raises(sp.PuzzleError, match="distinct_lines"):
        sp.generate(Tango, 6, "distinct")


def test_no_rung_finishes_an_unfair_board():
    rng, seen = np.random.default_rng(0), set()
    for _ in range(150):
        board = Tango(rng.choice([-1, -1, -1, 0, 1], (4, 4)), rng.choice([0] * 9 + [1, 2], (4, 3)))
        seen.add(status := sp.check(board).status)
        assert sp.within(board, "trial") == (status == "unique")
    assert len(seen) == 3
