"""The rules of a board say all that a player needs."""

import pytest

import satpuzzle as sp
from encoders import Battleships, Nurikabe, Queens, Ripple, Skyscrapers, Sudoku, Suguru, Zip


@pytest.mark.parametrize(
    ("board", "said", "without"),
    [
        (Battleships(["..."], fleet="2 1"), "by length: 2, 1.", Battleships(["..."], fleet="2")),
        (Battleships(["..."], fleet="##/#."), "by length or shape", Battleships(["..."])),
        (Nurikabe(["?."]), "? stands for a number", Nurikabe(["1."])),
        (Skyscrapers(["."], top="?"), "? stands for a number", Skyscrapers(["."])),
        (Queens([".A", "BB"]), "dark square", Queens(["AA", "BB"])),
        (Suguru(["A#B"]), "dark square is in no room", Suguru(["AAB"])),
        (Ripple(["A#B"]), "dark square counts as a cell", Ripple(["AAB"])),
        (Zip(["12"]), "crosses no wall", Queens(["A"])),
    ],
)
def test_what_the_board_has_is_said(board, said, without):
    assert said in sp.rules(board) and said not in sp.rules(without)


def test_a_rule_with_no_words_is_not_published():
    def corners(model, digit):
        return digit[0, 0] + digit[0, -1] == 5

    board = Sudoku(["1234", "3412", "2143", "43.."], rules=[corners])
    for publish in sp.page, sp.book:
        with pytest.raises(sp.PuzzleError, match="cannot know what the rule corners demands"):
            publish(board)
    corners.__doc__ = "The top corners add up to five."
    assert "add up to five" in sp.rules(board) and sp.page(board)
