"""The rules of a board say all that a player needs."""

import pytest

import satpuzzle as sp
from encoders import Battleships, Nurikabe, Queens, Skyscrapers, Zip


@pytest.mark.parametrize(
    ("board", "said", "without"),
    [
        (Battleships(["..."], fleet="2 1"), "by length: 2, 1.", Battleships(["..."], fleet="2")),
        (Battleships(["..."], fleet="##/#."), "by length or shape", Battleships(["..."])),
        (Nurikabe(["?."]), "? stands for a number", Nurikabe(["1."])),
        (Skyscrapers(["."], top="?"), "? stands for a number", Skyscrapers(["."])),
        (Queens([".A", "BB"]), "dark square", Queens(["AA", "BB"])),
        (Zip(["12"]), "crosses no wall", Queens(["A"])),
    ],
)
def test_what_the_board_has_is_said(board, said, without):
    assert said in sp.rules(board) and said not in sp.rules(without)
