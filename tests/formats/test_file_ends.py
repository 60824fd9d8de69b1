"""What may stand after the last board, and boards whose only cell looks like something else."""

import pytest

import satpuzzle as sp
from encoders import Flow, Minesweeper, Queens

FIRST, SECOND = Flow(["A.A", "B.B"]), Flow(["A.A", "..."])


@pytest.mark.parametrize("closing", ["0 0", "\n0 0\n\n", "---\n0 0\n", "\r\n 0  0 \r\n"])
def test_the_size_that_closes_a_file_is_no_board(closing):
    text = f"3 2\nA.A\nB.B\n\n3 2\nA.A\n...\n{closing}"
    assert list(sp.parse_all(text, "flow")) == [FIRST, SECOND]
    assert sp.parse(f"3 2\nA.A\nB.B\n{closing}", "flow") == FIRST


def test_a_last_row_of_two_zeros_is_kept():
    narrow = Minesweeper([". .", "1 1", "0 0"])
    assert sp.parse(". .\n1 1\n0 0\n", "minesweeper") == narrow
    sized = "3 1\n. 1 0\n---\n"
    assert list(sp.parse_all(f"{sized}. .\n1 1\n0 0\n", "minesweeper"))[1] == narrow
    assert list(sp.parse_all(". 1 0\n---\n0 0\n", "minesweeper"))[1] == Minesweeper(["0 0"])


@pytest.mark.parametrize("words", ["no fill", "# cells may be empty", "Toroidal"])
def test_a_rule_after_the_last_separator_is_refused(words):
    with pytest.raises(sp.BoardError, match=r"line 4: .* may be a rule"):
        list(sp.parse_all(f"A.A\nB.B\n---\n{words}\n", "flow"))


def test_mere_words_after_the_last_separator_are_passed_over():
    assert sp.parse("A.A\nB.B\n---\nThanks for playing\n", "flow") == FIRST


@pytest.mark.parametrize("format", ["text", "csv", "tsv"])
@pytest.mark.parametrize("label", ["kind", "regions", "stars", "title", "12", "---", "sep=", "//a"])
def test_a_lone_cell_reads_back_whatever_its_label(label, format):
    board = Queens([[label]])
    assert sp.parse(sp.dumps(board, format)) == board
