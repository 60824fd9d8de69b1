"""Every pencil genre in every format that it has: sound texts, cut ones and damaged ones."""

import os
from pathlib import Path

import numpy as np
import pytest

import encoders
import satpuzzle as sp
from tests.formats.samples import written
from tests.formats.test_saved_files import FILES
from tests.genres.random_boards import random_board
from tests.genres.samples import SAMPLES

ROUNDS = int(os.environ.get("SATPUZZLE_FUZZ", 60))
SITE = "https://puzz.link/p?"
PAGE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/{}.html#"

# A link, and the file that pzprjs saves of that board with an answer that its checker accepts.
SAVED = [
    line.split(" ", 1) for line in Path(__file__).with_name("saved.txt").read_text().splitlines()
]

GAMES = {
    "keen": ("3:a_5aa__,a3m3s1d2a2a1", "AAB\nCDE\nCDF\ntargets:\n3+ . 3x\n1- 2/ 2+\n. . 1+"),
    "unequal": ("3:0R,0,2D,0,0L,0,0U,0,0,", "..2\n...\n...\nacross:\n>.\n<.\n..\ndown:\n..v\n^.."),
    "towers": (
        "3:1///2////3////2,d2d",
        "...\n.2.\n...\ntop:\n1..\nbottom:\n2..\nleft:\n.3.\nright:\n..2",
    ),
    "loopy": ("4x3t0:a3e02c", ".3..\n...0\n2..."),
    "pearl": ("6x5:Bz" + "bW", "*.....\n" + "......\n" * 3 + ".....o"),
    "singles": ("3x2:123321", "123\n321"),
    "range": ("3x2:2_3c4", "23.\n..4"),
    "filling": ("3x2:21c3", "single-digits: yes\n21.\n..3"),
    "rect": ("6x2:10_2j", "10 2 . . . .\n. . . . . ."),
    "galaxies": ("4x3:azI", "o......\n.......\n.......\n.......\n......*"),
    "bridges": ("4x3m2:2b3g1", "2..3\n....\n...1"),
    "tents": ("4x4:_dj,1,0,0,1,2,0,0,0", "T...\n.T..\n....\n....\ntop:\n1 0 0 1\nleft:\n2 0 0 0"),
    "slant": ("3x2:0d4e1", "0...\n.4..\n...1"),
}


@pytest.mark.parametrize(("link", "file"), SAVED, ids=[link.split("/")[0] for link, _ in SAVED])
def test_a_link_and_a_saved_file_agree(link, file):
    board = sp.parse(SITE + link)
    assert sp.parse(file) == sp.parse(file.replace("/", " \n")) == board
    assert sp.verify(board, file) == []
    assert sp.dumps(board, "url") == f"{SITE}{link}\n"


def test_every_genre_that_the_site_has_is_among_those():
    kinds = {sp.parse(SITE + link).kind for link, _ in SAVED}
    assert kinds == SAMPLES.keys() - {"kenken", "futoshiki"}


@pytest.mark.parametrize("game", GAMES)
def test_game_ids(game):
    text, board = GAMES[game][0], sp.parse(GAMES[game][1], game)
    escaped = text.replace(":", "%3A").replace(",", "%2c").replace("/", "%2F")
    assert sp.parse(text, board.kind) == sp.parse(PAGE.format(game) + escaped) == board
    assert sp.dumps(board, "tatham") == text + "\n"


def test_a_game_id_may_be_smaller_than_its_game_allows():
    assert sp.parse("1:_,a1", "keen") == encoders.KenKen([["A"]], [["1+"]])


def test_keen_has_two_letters_for_a_long_run():
    board = sp.parse("5:_4z_12,a1a2a3", "keen")
    assert board == sp.parse("5:_4y_12,a1a2a3", "keen")
    assert sp.parse(sp.dumps(board, "tatham"), "keen") == board


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("3a:0,0,0,0,0,0,0,0,0", "unequal", "Adjacent mode"),
        ("3:0U,0,0,0,0,0,0,0,0", "unequal", "U of r1c1 points off the grid"),
        ("3:0R,0L,0,0,0,0,0,0,0", "unequal", "L of r1c2 .* its opposite"),
        ("3x3t1:i", "loopy", "other than squares"),
        ("3x3m3:1g1", "bridges", "other than two bridges"),
        ("3x3m2L:1g1", "bridges", "no loops"),
        ("4x4:_!o,0,0,0,0,0,0,0,0", "tents", "filled in beforehand"),
        ("3x2:2_3c", "range", "too few cells: 5 of 6"),
        ("3x2:2_3c?", "range", "stray '.', at place 5"),
        ("3de#123", "keen", "random seed"),
        ("3x3t0:i", None, "give its kind"),
        ("3:0,0,0,0,0,0,0,0,0", None, "give its kind"),
        (PAGE.format("towers") + "3:///////////", "keen", "not a game ID of keen"),
        (PAGE.format("pearl") + "5x5:y", "cave", "the game pearl, not to a cave"),
        (PAGE.format("net") + "3x3:123", None, "'net' is not supported"),
        (SITE + "yajilin/o/3/3/i", None, "variant 'o'"),
        (SITE + "lits/d/2/2/0000", None, "variant 'd'"),
        (SITE + "gokigen/d/1/1/1111", None, "variant 'd'"),
        (SITE + "lits/3/2/g0", None, "inside a region, at the left side of r1c2"),
        (SITE + "yajilin/2/2/a01b", None, "r1c2: a number needs an arrow"),
        (SITE + "nurikabe/2/2/h0g", None, "r2c1: 0 is not from 1"),
        (SITE + "heyawake/3/2/g", None, "cut short at character 2 .* rooms has 0 of 3"),
        (SITE + "tents/2/2/11", None, "cut short at character 3 .* left has 0 of 2"),
        (SITE + "battleship/2/2/jj", None, "fleet is missing"),
        (SITE + "kakuro/2/2/n", None, "cut short"),
        (SITE + "masyu/3/2/0z", None, "stray 'z' at character 2 of its body, among its pearls"),
        (SITE + "cave/2/2/j1", None, "past the end of the board, at character 2"),
        ("pzprv3/yajilin/1/2/o/. .", None, "variant 'o'"),
    ],
)
def test_what_cannot_be_obeyed_is_refused_by_name(text, kind, message):
    with pytest.raises(sp.BoardError, match=message):
        sp.parse(text, kind)


@pytest.mark.parametrize(
    ("kind", "text", "format", "message"),
    [
        ("fillomino", "12\n..", "tatham", "single-digits: no"),
        ("fillomino", "single-digits: yes\n12", "url", "single_digits"),
        ("kurodoko", "?.\n..", "tatham", r"a \?"),
        ("masyu", "o.\n..", "tatham", "a side under 5"),
        ("hashi", "11.\n...\n...", "tatham", "side by side"),
        ("heyawake", "AA\nacross:\n#", "url", "several pieces"),
    ],
)
def test_a_format_refuses_what_it_cannot_hold(kind, text, format, message):
    with pytest.raises(sp.PuzzleError, match=message):
        sp.dumps(sp.parse(text, kind), format)


def test_a_percent_sign_is_a_clue_where_that_fits_and_else_an_escape():
    assert sp.parse(SITE + "hitori/4/1/1%25") == sp.parse("1 ? 2 5", "hitori")
    assert sp.parse(SITE + "hitori/2/1/1%25") == sp.parse("1 ?", "hitori")


def test_filling_has_no_region_over_nine():
    assert (
        sp.count(sp.parse("2x5:j", "filling")).value
        == sp.count(sp.parse("..\n" * 5, "fillomino")).value - 1
    )


@pytest.mark.parametrize(
    ("kind", "typed", "clean"),
    [
        ("lits", "Sunday puzzle\nkind: lits\nA A\nA B", "AA\nAB"),
        ("lits", "Sunday puzzle\nA A\nA B", "AA\nAB"),
        ("lits", "# from a book\nA A B B\nA A A B", "AABB\nAAAB"),
        ("lits", "A A // top row\nA B // last row", "AA\nAB"),
        ("lits", "red red\nred blue", "AA\nAB"),
        ("lits", "aaab\nacdb", "AAAB\nACDB"),
        ("cave", "5 . ?\n3 1 4  // the last row", "5.?\n314"),
        ("suguru", "A #\nA -", "A.\nA."),
        ("tents", "T .\n. .\ntop: 0 1\nleft: 1, .", "T.\n..\ntop:\n01\nleft:\n1."),
    ],
)
def test_board_text_as_people_type_it(kind, typed, clean):
    assert sp.parse(typed, kind) == sp.parse(clean, kind)


def test_a_fleet_may_be_drawn_before_a_comment():
    board = sp.parse("fleet: 2 ##/#. # 1 # two ships and a boat\n...\n...", "battleships")
    assert sorted(piece.count("#") for piece in board.fleet) == [1, 1, 2, 3]


@pytest.mark.parametrize(
    ("file", "rules"),
    [
        ("fillomino/1/3/1 . 2/. . ./0 0", []),  # a block of its size needs no border
        ("fillomino/1/3/1 . ./. 2 2", []),
        ("fillomino/1/3/. . 2/. . ./0 0", ["region"]),
        ("fillomino/2/2/4 ./. ./. ./. ./1/0/0 0", ["wall"]),
        ("kurodoko/1/2/- ./# .", ["cell"]),
        ("hashikake/2/2/1 ./. 1/1/0/0 1", ["bridge"]),
        ("simpleloop/2/2/* ./. ./1/1/1 1", ["block"]),
        ("ripple/1/1/./7", ["cell"]),
        ("gokigen/1/1/. ./. ./.", ["cell"]),
        ("yinyang/1/2/1 ./. .", ["cell"]),
    ],
)
def test_what_only_the_editor_would_prevent_is_a_violation(file, rules):
    file = f"pzprv3/{file}"
    assert [fault.rule for fault in sp.verify(sp.parse(file), file)] == rules


def texts_of(kind, rng):
    """Sound texts in every format. Those that we write must read back."""
    saved = [file for link, file in SAVED if sp.board_class(link.split("/")[0]).kind == kind]
    saved += [f"pzprv3/{FILES[kind][0]}"] if kind in FILES else []
    boards = [sp.parse(GAMES[game][0], game) for game in GAMES if sp.board_class(game).kind == kind]
    boards += map(sp.parse, saved)
    for _ in range(ROUNDS // 15 if kind in SAMPLES else 0):
        boards.append(random_board(kind, tuple(rng.integers(1, 6, 2).tolist()), rng))
    for board in filter(None, boards if kind in SAMPLES else ()):
        for text in written(board).values():
            assert sp.parse(text, kind) == board, text
            yield text
    yield from (file.replace("/", "\n") for file in saved * 3)


def damaged(text, rng):
    start = rng.integers(len(SITE) if text.startswith(SITE) else 0, len(text))
    pieces = [*"0123456789afgzAZ.-+?#/,_%@* \n", "", "", "99999999999", text[start : start + 9]]
    end = start + rng.choice([0, 1, 1, 1, 2, len(text)])
    return text[:start] + pieces[rng.integers(len(pieces))] + text[end:]


@pytest.mark.parametrize("kind", sorted({*SAMPLES, *FILES}))
def test_accepted_text_never_crashes(kind):
    rng = np.random.default_rng([ROUNDS, *kind.encode()])
    texts, seen = list(texts_of(kind, rng)), set()
    for _ in range(ROUNDS):
        text = damaged(texts[rng.integers(len(texts))], rng)
        try:
            board = sp.parse(text, kind)
            if text.startswith("pzprv3"):
                sp.verify(board, text)
        except sp.BoardError as error:
            assert 0 < len(str(error)) < 1000
            continue
        if board not in seen and max(board.shape) < 9:
            seen.add(board)
            assert sp.parse(sp.dumps(board)) == board, text
            assert all(sp.verify(board, each) == [] for each in sp.check(board).solutions), text


@pytest.mark.parametrize("kind", encoders.KINDS)
def test_the_catalogue_knows_what_each_genre_is_called(kind):
    """Or finding it by such a name would import others, or fail."""
    cls, names = sp.board_class(kind), [kind, *encoders.NAMES.get(kind, "").split()]
    assert {sp.board_class(name) for name in names} == {cls}
    known = {*names, *(name for name, meant in encoders.VARIANTS.items() if meant == kind)}
    for format in cls.formats or ():
        assert known >= set(format.names)
        assert format.names or kind in encoders.SNIFFED
