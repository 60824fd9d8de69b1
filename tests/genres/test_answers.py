"""`verify` reads an answer as it is printed, for every kind."""

import textwrap

import pytest

import satpuzzle as sp
from encoders import Flow, Minesweeper, Nurikabe


@pytest.mark.parametrize(
    "kind",
    [
        "beacon",
        "flow",
        "kropki",
        "lightup",
        "minesweeper",
        "nonogram",
        "queens",
        "sudoku",
        "tango",
        "zip",
        "slitherlink",
        "nurikabe",
        "kakuro",
    ],
)
def test_a_printed_solution_is_right_and_another_boards_is_not(kind):
    size = 9 if kind == "sudoku" else 6
    board, other = (sp.generate(kind, size, seed=seed) for seed in (1, 2))
    text = str(sp.solve(board))
    for written in text, f"\ufeff\n{textwrap.indent(text, '  ')}\n\n".replace("\n", "\r\n"):
        assert sp.verify(board, written) == []
    try:
        faults = sp.verify(board, str(sp.solve(other)))
    except sp.PuzzleError as error:
        faults = [error]  # the other board's clues show through
    assert faults


def test_bare_values_and_rows_without_spaces():
    board = Nurikabe(["2..", "..1"])
    for text in "2 # #\n. # 1", "2##\n.#1", "0 1 1\n0 1 0", ".##\n.#.":
        assert sp.verify(board, text) == []
    assert [fault.rule for fault in sp.verify(board, "2 . #\n. # 1")] == ["sea", "island"]
    field = Minesweeper(["1.", "11"])
    assert sp.verify(field, "1 *\n1 1") == sp.verify(field, "0 1\n0 0") == []


def test_paths_with_long_labels_or_no_lines():
    board = Flow(["red . red", "10 . 10"])
    assert str(sp.solve(board)) == "red-red-red\n\n 10--10--10"
    assert sp.verify(board, str(sp.solve(board))) == sp.verify(board, "red red red\n10 10 10") == []


@pytest.mark.parametrize(
    ("text", "fault"), [("2 # #", "1 rows"), ("2 # #\n. #", "row 2"), ("2 # #\n. z 1", "r2c2")]
)
def test_text_that_is_no_answer_names_the_place(text, fault):
    with pytest.raises(sp.PuzzleError, match=fault):
        sp.verify(Nurikabe(["2..", "..1"]), text)
