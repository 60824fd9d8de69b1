"""Move puzzles as they are published."""

import pickle

import pytest

import satpuzzle as sp
from encoders import Pursuit, RushHour, Sokoban
from tests.support import each_outcome

# The red car needs B out of its way; the car in the top row is free to go.
JAM = ["{other}{other}....", "...B..", "{red}{red}.B..", "......", "......", "......"]
LEVEL = " ####\n##  #\n#@$.#\n#####\n"
OTHER = "#####\n#.$@#\n#####\n"


def jam(red, other):
    return "\n".join(JAM).format(red=red, other=other)


@pytest.mark.parametrize(("red", "other"), ["XA", "rA", "RA", "ra", "AX", "Ar", "ax", "XC", "XR"])
def test_the_car_in_the_exits_row_is_the_target(red, other):
    text = jam(red, other)
    for board in sp.parse(text, "rushhour"), sp.parse(text.replace("\n", "")):
        plan = sp.solve(board)
        assert (plan.cost, plan.moves[-1], board.target) == (2, f"{red}+4", None)
        assert sp.parse(sp.dumps(board)) == board


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (jam("P", "A"), "may be A or P"),
        (jam("1", "A"), "may be A or 1"),
        (jam("x", "a"), "may be a or x.*XX"),
        (jam("C", "D"), "no car A, X or r"),
        ("AA....\n......\n......\nXX....\n......\n......", "may be A or X"),
        ("......\n......\nAAXX..\n......\n......\n......", "may be A or X"),
        ("...o..\n...o..\nAA.o..\n......\n......\n......", "vehicle or empty"),
        ("##....\n......\nAA....\n......\n......\n......", "x for a wall"),
        ("target: Q\n" + jam("X", "A"), "no car 'Q'"),
    ],
)
def test_a_doubtful_target_is_refused(text, message):
    with pytest.raises(sp.BoardError, match=message):
        sp.parse(text, "rushhour")


def test_a_named_target_is_kept():
    board = sp.parse("target: A\n" + jam("X", "A"), "rushhour")
    assert sp.solve(board).moves == ("A+4",)
    assert board != RushHour(jam("X", "A")) == RushHour(jam("X", "A"), target="X")
    for copy in sp.parse(sp.dumps(board)), pickle.loads(pickle.dumps(board)):
        assert copy == board == board.at(board.start())


def test_a_line_keeps_its_figures_and_notes():
    line = jam("A", "C").replace("\n", "").replace(".", "o")
    board = sp.parse(f"02 {line} 77").with_notes(title='No. "1"\n# é')
    assert sp.dumps(board).startswith(f"02 {line} 77 #")
    assert sp.parse(sp.dumps(board)).notes == {"moves": "02", "states": "77", **board.notes}


@pytest.mark.parametrize(
    "damaged",
    [
        "######\n @$ .\n######",
        " @$ .\n  $ .",
        "#####\n#@$.#x\n#####",
        "XXXXX\nX@$.X\nXXXXX",
        "#####\n#   #\n#####",
        "#####\n#@$\t#\n#####",
        "##Z##\n#@$.#\n#####",
    ],
)
def test_a_damaged_level_is_reported_and_the_rest_are_read(damaged):
    text = f"One\n{LEVEL}\nTwo\n{damaged}\n\nThree\n{OTHER}"
    first, fault, third = each_outcome(sp.parse_all(text))
    assert (first, third, third.title) == (Sokoban(LEVEL), Sokoban(OTHER), "Three")
    assert fault.startswith(("line 8:", "line 9:"))


def test_an_unclosed_comment_does_not_swallow_levels():
    with pytest.raises(sp.BoardError, match=r"line 5: .*Comment-End"):
        list(sp.parse_all(f"{LEVEL}Comment:\nEasy\n\n{OTHER}"))


@pytest.mark.parametrize("text", [f" * *\n{OTHER}", f"{OTHER}*   *\n"])
def test_a_row_without_walls_is_a_row(text):
    board = sp.parse(text)
    assert (board.shape, int(board.goals.sum()), board.notes) == ((4, 5), 3, {})


@pytest.mark.parametrize(
    "above", ["*********\n", "-----\n", "#########\n# First #\n#########\n\n", "#1\n", "a@b.org\n"]
)
def test_ornaments_are_not_rows(above):
    assert sp.parse(above + LEVEL) == Sokoban(LEVEL)


def test_a_long_header(tmp_path):
    header = "Cellars\nAuthor: Ann\nLicense: CC0\n" + "Free to share.\n" * 300
    text = f"{header}\nOne\n{LEVEL}\nTwo\n{OTHER}Author: Bob\n"
    (tmp_path / "a.sok").write_text(text)
    for levels in sp.parse_all(text, "sokoban"), sp.load_all(tmp_path / "a.sok"):
        one, two = levels
        assert (one, two) == (Sokoban(LEVEL), Sokoban(OTHER))
        assert (one.notes["author"], one.notes["description"].count("share")) == ("Ann", 300)
        shared = {"collection": "Cellars", "license": "CC0"}
        assert two.notes == {"title": "Two", "author": "Bob", **shared}
        again = sp.parse_all(f"{sp.dumps(one)}\n{sp.dumps(two)}")
        assert [level.notes for level in again] == [one.notes, two.notes]


@pytest.mark.parametrize("kind", [None, "sokoban"])
def test_slc(kind):
    def level(name, text):
        return f'<Level Id="{name}">{"".join(f"<L>{r}</L>" for r in text.splitlines())}</Level>'

    levels = level("One", LEVEL) + level("Bad", "#@#") + level("Two", OTHER)
    text = f"""<SokobanLevels xmlns="urn:levels"><Title>Cellars</Title>
    <LevelCollection Copyright="Ann">{levels}</LevelCollection></SokobanLevels>"""
    one, fault, two = each_outcome(sp.parse_all(text, kind))
    assert (one, two) == (Sokoban(LEVEL), Sokoban(OTHER))
    assert two.notes == {"title": "Two", "author": "Ann", "collection": "Cellars"}
    assert fault.startswith("level 2:")


@pytest.mark.parametrize("presolve", [True, False])
def test_a_monster_may_start_on_the_exit(presolve):
    board = sp.parse("speed: 1\n. . .\n. MX T\n. . .\nacross:\n. .\n. #\n. .\n", "pursuit")
    assert (board.start(), board.exit) == (((1, 2), (1, 1)), (1, 1))
    assert sp.parse(sp.dumps(board)) == board
    # The hero draws it off the exit and round the wall, by the top or by the bottom.
    assert sp.solve(board, presolve=presolve).moves in (tuple("UDDLU"), tuple("DUULD"))


def test_a_monster_on_the_exit_counts_as_both():
    with pytest.raises(sp.BoardError, match="one exit"):
        Pursuit([["MX", "T", "X"]])
