"""XSB, .sok collections and Fogleman's lines."""

import pickle

import pytest

import satpuzzle as sp
from encoders import Pursuit, RushHour, Sokoban

LEVEL = " ####\n##  #\n#@$.#\n#####\n"
OTHER = "#####\n#.$@#\n#####\n"
LINE = "ooooooooBoooAABooooooooooooooooooooo"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + LEVEL.replace("\n", "  \r\n"),
        LEVEL.replace(" ", "-"),
        "".join(f"    {row}\n" for row in LEVEL.splitlines()),
        "-4#|2#2-#|#pb.#|5#",
        f"kind: sokoban\n{LEVEL}",
        f"My levels\n#########\n\n; 1\n\n{LEVEL}\n\n",
    ],
)
def test_a_level_reads_the_same_however_it_is_written(text):
    assert sp.parse(text) == sp.parse(text, "sokoban") == Sokoban(LEVEL)


@pytest.mark.parametrize(
    "text",
    [
        f"A set\n\n; One\n\n{LEVEL}\n; Two\n\n{OTHER}",
        f"One\n{LEVEL}Two\n{OTHER}",
        f"{LEVEL}; One\n\n{OTHER}; Two\n",
        f"{LEVEL}Title: One\nAuthor: me\n\n{OTHER}Title: Two\n",
        f"{LEVEL}\nTitle: One\n\n{OTHER}\nTitle: Two\n",
        f"Title: One\n{LEVEL}\nTitle: Two\n{OTHER}",
        f"Title: One\n\n{LEVEL}\nTitle: Two\n\n{OTHER}",
    ],
)
def test_titles_go_with_their_levels(text):
    levels = list(sp.parse_all(text))
    assert levels == [Sokoban(LEVEL), Sokoban(OTHER)]
    assert [level.title for level in levels] == ["One", "Two"]


def test_titles_and_comments_are_kept():
    board = sp.parse(f"{LEVEL}Title: One\nAuthor: me\nComment:\nLike\n#@$.#\nComment-End:\n")
    for copy in board, sp.parse(sp.dumps(board)), pickle.loads(pickle.dumps(board)):
        assert copy.notes == {"title": "One", "author": "me", "comment": "Like\n#@$.#"}
        assert (copy.title, copy.comment) == ("One", "Like\n#@$.#")


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("sokoban", "; 1\n" + LEVEL.replace(" ####", "###"), "line 2.*walls are open"),
        ("sokoban", LEVEL.replace("  #", " Z#"), "line 2.*'Z'"),
        ("sokoban", LEVEL.replace("  #", " @#"), "line 3.*second player"),
        ("sokoban", LEVEL.replace("@", " "), "no player"),
        ("sokoban", LEVEL.replace(".", " "), "crates and goals"),
        ("sokoban", LEVEL.replace("  #", "\t#"), "line 2: a tab"),
        ("sokoban", "99999999(99999999(#))@$.#", "too large"),
        ("rushhour", LINE[:-1], "36"),
        ("rushhour", f"{LINE}\n{LINE[:-1]}B", "line 2.*vehicle B"),
        ("rushhour", LINE.upper(), "lower case"),
        ("rushhour", "A.\nA.", "across"),
        ("rushhour", "BB.\n...", "no car A"),
        ("pursuit", "TM.", "one exit"),
    ],
)
def test_faults_are_named(kind, text, message):
    with pytest.raises(sp.BoardError, match=message):
        list(sp.parse_all(text, kind))


def test_foglemans_lines():
    board = RushHour(["......", "..B...", "AAB...", *["......"] * 3])
    text = f"moves,board,size\n02 {LINE} 21\n\n2,{LINE},21\n{LINE.replace('o', '.')}\n"
    assert list(sp.parse_all(text)) == [board] * 3
    assert sp.dumps(board) == LINE + "\n"
    assert RushHour(LINE) == board


def test_a_pursuit_maze_is_board_text():
    board = sp.parse("kind: pursuit\nspeed: 1\nt.\nmx\ndown:\n#.\n")
    assert board == Pursuit(["T.", "MX"], down=["#."], speed=1)
