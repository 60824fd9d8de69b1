"""Links and game IDs. The fixed examples were checked against pzpr 0.10.1 and the games."""

import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import given

import satpuzzle as sp
from encoders import Flow, Kropki, LightUp, Minesweeper, Queens, Sudoku, Tango
from tests.formats.samples import LINE, boards, sample
from tests.support import corpus

SITE = "https://puzz.link/p?"
JIGSAW = Sudoku(["1..", "...", "..2"], regions=["AAB", "ABB", "CCC"])
EXAMPLES = [
    (SITE + "sudoku/4/4/1k2h3k4", sample("sudoku")),
    (SITE + "akari/4/3/h6.j5./", sample("lightup")),
    (SITE + "numlin/3/3/1g2i1g2", Flow(["1.2", "...", "1.2"], fill=False)),
    (SITE + "arukone/3/1/1g1", Flow(["1.1"])),
    (SITE + "kropki/3/3/9ii1", sample("kropki")),
    (SITE + "mines/3/1/1g./", Minesweeper(["1.?"])),
    (SITE + "mines/3/2/1i2g", Minesweeper(["1..", ".2."])),
    (SITE + "starbattle/4/4/1/b70998", sample("queens")),
    ("2x3:a6zh", Sudoku([".6....", *["......"] * 5], (2, 3))),
    ("3j:1g2,a_d__a_", JIGSAW),
    ("4x3:b1aBd0aB", sample("lightup")),
    ("6x6u:aZIb", Tango(["0.....", *["......"] * 4, "....1."], distinct_lines=True)),
]


@pytest.mark.parametrize(("text", "board"), EXAMPLES)
def test_examples_both_ways(text, board):
    assert sp.parse(text) == sp.parse(text, board.kind) == board
    assert sp.dumps(board, "url" if "?" in text else "tatham") == text + "\n"


def test_a_list_may_mix_kinds():
    text = "Favourite puzzles\n" + "".join(f"{text}\n" for text, _ in EXAMPLES) + LINE
    assert list(sp.parse_all(text)) == [*(board for _, board in EXAMPLES), sp.parse(LINE)]


@pytest.mark.parametrize(
    "text",
    [
        "http://pzv.jp/p.html?lightup/4/3/h6.j5.",
        "pzv.jp/p.html?akari_edit/4/3/h6.j5./ a remark",
        "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/lightup.html#4x3:b1aBd0aB",
        "https://puzz.link/p?type=editor&akari/4/3/h6.j5./",
        "4x3b20s4d0:b1aBd0aB",
    ],
)
def test_other_spellings(text):
    assert sp.parse(text) == sample("lightup")


def test_each_link_is_read_under_its_own_rules():
    names = "numlin", "arukone", "arukone/e"
    assert [sp.parse(f"{SITE}{name}/2/1/11").fill for name in names] == [False, True, False]
    assert sp.parse(SITE + "sudoku/4/4/.k2h3k4") == Sudoku(["....", "..2.", ".3..", "...4"])
    assert sp.parse(SITE + "sudoku/6/6/").box == (2, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SITE + "sudoku/v:/4/4/1k2h3k4", "variant of sudoku"),
        (SITE + "sudoku/x/4/4/1k2h3k4", "variant 'x'"),
        (SITE + "sudoku/4/4/1k2h3", "cut short"),
        (SITE + "sudoku/4/4/1k2h3k44", "past the end"),
        (SITE + "sudoku/4/4/1k2H3k4", "stray 'H'"),
        (SITE + "numlin/2/1/../", "ends that match any other"),
        (SITE + "starbattle/4/4/1/b709980000", "more than borders"),
        (SITE + "slalom/2/2/cg", "slalom puzzles are not supported"),
        (SITE + "akari/99999/99999/", "1 to 1000"),
        ("2x2k:p,a__a_a_bb__a_aa", "borders and sums"),
        ("2x2q:p", "variant 'q'"),
        ("3x3#12345", "random seed"),
        ("4x3:b1aBd0a", "too few cells"),
        ("2x2:aBb", "lightup or a tango"),
    ],
)
def test_what_cannot_be_represented_is_refused_by_name(text, message):
    with pytest.raises(sp.BoardError, match=message):
        sp.parse(text)


def test_a_link_to_another_kind_is_refused():
    with pytest.raises(sp.BoardError, match="link to a sudoku, not a kropki"):
        sp.parse(EXAMPLES[0][0], "kropki")


@pytest.mark.parametrize(
    ("board", "format", "message"),
    [
        (sample("sudoku").replace(diagonals=True), "url", "diagonals"),
        (JIGSAW, "url", "regions"),
        (Sudoku(np.zeros((6, 6), int), (3, 2)), "url", "boxes of 3x2"),
        (sample("sudoku"), "line", "boxes of 2x2"),
        (sample("minesweeper"), "url", "mine total"),
        (Kropki(["1.", ".."]), "url", "givens"),
        (sample("kropki").replace(all_dots=False), "url", "withheld"),
        (sample("kropki").replace(one_two="black"), "url", "one-two"),
        (Queens(["AB", "BA"]), "url", "several pieces"),
        (sample("tango"), "tatham", "marks"),
        (LightUp(["..."]), "tatham", "single row"),
        (sample("zip"), "url", "try text, csv, tsv"),
    ],
)
def test_a_format_that_cannot_hold_a_board_refuses_it(board, format, message):
    with pytest.raises(sp.PuzzleError, match=message):
        sp.dumps(board, format)


@given(boards().filter(lambda board: board.kind in ("lightup", "flow")))
def test_links_come_back(board):
    back = sp.parse(sp.dumps(board, "url"))
    assert back == board if board.kind == "lightup" else (back.ends == board.ends).all()


@pytest.mark.parametrize("kind", ["sudoku", "lightup", "tango"])
def test_game_ids_of_the_corpus(kind):
    for case in (case for case in corpus(kind) if "game_id" in case):
        board = sp.parse(case["text"], kind)
        assert sp.parse(case["game_id"]) == board
        assert sp.dumps(board, "tatham").strip() == case["game_id"]


@pytest.mark.parametrize(
    ("game", "size"),
    [("solo", "3x3x"), ("solo", "3x2"), ("solo", "6j"), ("lightup", "7x9"), ("unruly", "6x8u")],
)
def test_what_the_games_generate_has_one_solution(game, size):
    program = shutil.which(f"sgt-{game}") or shutil.which(f"sgt-{game}", path="/usr/games")
    if not program:
        pytest.skip("Simon Tatham's collection is not installed")
    command = [program, "--generate", "1", f"{size}#1"]
    game_id = subprocess.run(command, capture_output=True, text=True, timeout=30).stdout
    board = sp.parse(game_id)
    assert sp.check(board).status == "unique"
    assert sp.dumps(board, "tatham") == game_id
