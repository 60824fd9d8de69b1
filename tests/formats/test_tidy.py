"""The short way through a text gives what the long way would, or nothing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import satpuzzle as sp
from satpuzzle.formats import tidy
from tests.formats.samples import LINE, TEXTS, sample

PIECES = [*" \n:.#?01Aa_", "\n\n", "across:\n", "fill: no\n", "mines: 1\n", "title: x\n", "word"]
PIECES += ["kind: queens\n", "givens:\n", "0 0\n", "pzprv3\n", "rules: x\n", ""]
edits = st.lists(
    st.tuples(st.integers(0, 99), st.integers(0, 4), st.sampled_from(PIECES)), max_size=2
)
GRIDS = [kind for kind in TEXTS if kind not in ("beacon", "nonogram", "rushhour", "sokoban")]


@pytest.mark.parametrize("kind", GRIDS)
def test_written_boards_take_the_short_way(kind):
    assert tidy.board_in(TEXTS[kind], kind) == next(sp.parse_all(TEXTS[kind], kind))
    assert tidy.board_in(sp.dumps(sample(kind)), None) == sample(kind)


def test_a_lone_line_takes_the_short_way():
    assert tidy.board_in(f"{LINE}\n", "sudoku") == next(sp.parse_all(LINE))


@settings(max_examples=400)
@given(st.sampled_from(list(TEXTS)), st.booleans(), edits)
def test_both_ways_agree(kind, is_named, edits):
    text = f"kind: {kind}\n" * is_named + TEXTS[kind]
    for place, length, piece in edits:
        start = place % (len(text) + 1)
        text = text[:start] + piece + text[start + length :]
    if (board := tidy.board_in(text, kind)) is not None:
        [read] = sp.parse_all(text, kind)
        assert (board, board.notes) == (read, read.notes)


def test_a_line_is_not_read_from_under_a_key():
    with pytest.raises(sp.PuzzleError):
        sp.parse(f"kind: {LINE}", "sudoku")
