"""Particular cases of single genres."""

import pytest

import satpuzzle as sp
from encoders import Nurikabe, Slitherlink, Tents


def test_a_line_that_stops_or_branches_is_no_loop():
    board = Slitherlink([".."])
    assert "stops" in str(sp.verify(board, "+-+-+\n|. .\n+-+-+")[0])
    assert "branches" in str(sp.verify(board, "+-+-+\n|.|.|\n+-+-+")[0])
    assert sp.verify(board, "+-+-+\n|. .|\n+-+-+") == []


@pytest.mark.parametrize(
    ("link", "text"),
    [
        ("slither/3/2/3.7b", "kind: slitherlink\n3 ? 2\n. 1 .\n"),
        ("slither/f/2/1/h", "kind: slitherlink\nevery-dot: yes\n. .\n"),
        ("nurikabe/3/2/-10g.i", "kind: nurikabe\n16 . ?\n. . .\n"),
        ("kakuro/2/2/.m4a", "kind: kakuro\n# # 4\\\n# # .\n\\10 . .\n"),
    ],
)
def test_links_mean_what_the_site_means(link, text):
    assert sp.parse(f"https://puzz.link/p?{link}") == sp.parse(text)
    assert sp.dumps(sp.parse(text), "url").strip() == f"https://puzz.link/p?{link}"


@pytest.mark.parametrize(
    ("link", "fault"),
    [
        ("slither/3/3/12", "cut short"),
        ("slither/2/1/1f", "stray 'f'"),
        ("slither/x/2/1/h", "variant"),
        ("nurikabe/2/1/12z", "past the end"),
        ("kakuro/2/2/n3", "cut short"),
    ],
)
def test_damaged_links_are_refused(link, fault):
    with pytest.raises(sp.BoardError, match=fault):
        sp.parse(f"https://puzz.link/p?{link}")


def test_a_nurikabe_clash_blames_numbers_and_not_reach():
    assert sorted(reason.at for reason in sp.clash(Nurikabe(["1...1", ".....", "....."]))) == [
        (0, 0),
        (0, 4),
    ]
    assert [str(r) for r in sp.clash(Nurikabe(["9.", ".."]))] == ["the island at r1c1 has 9 cells"]


def test_forced_edges_of_an_ambiguous_fence():
    forced = sp.forced(Slitherlink(["0..", "..."]))
    assert forced.edges["across"][0].tolist() == [0, 0, None, None]
    assert str(forced).startswith("+ + +?+\n 0 .?.?")


def test_a_long_chain_of_tents_and_trees_is_paired():
    assert sp.verify(Tents(["T." * 1500]), [[0, 1] * 1500]) == []


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("kind: fillomino\n. .\nacross:\n#", "A border that is given parts two regions."),
        ("kind: yajilin\n? .\n. .", "A ? is a clue whose number is not shown."),
        ("kind: galaxies\no . #", "A dark square is in no region."),
        ("kind: sashigane\n? .\n. .", "A ? says nothing of its cell."),
        ("kind: tapa\n2? .\n. .", "A ? is a run of any length; alone, it may be no run at all."),
        ("kind: battleships\nfleet: 1\n~ .", "A wave is water."),
        ("kind: battleships\nfleet: 1\n? .", "A ? is any piece of a ship."),
    ],
)
def test_the_rules_explain_a_rare_symbol_where_a_board_has_it(text, sentence):
    board = sp.parse(text)
    assert sentence in sp.rules(board).splitlines()
    assert sentence not in sp.rules(sp.parse(text.translate(str.maketrans("?~#", "...", "2"))))
