"""pzprv3 files: the board in one, and the answer in one."""

import json
from urllib.parse import quote

import pytest

import satpuzzle as sp
from tests.support import corpus

AKARI = "pzprv3\nlightup\n2\n3\n# 2 # \n. - . \n"
AKARI_BOARD = "kind: lightup\n. 2 .\n. # .\n"
INFO = 'info:{\n "metadata": {\n  "author": "A/B",\n  "hard": "easy"\n },\n "history": {}\n}\n'

# For each kind: a file with a right answer, its board, and a change to the answer that spoils it.
FILES = {
    "lightup": ("lightup/2/3/# 2 #/. - ./. - ./. . .", ". 2 .\n. # .", ("# 2 #", "# 2 +")),
    "minesweeper": ("mines/1/3/. 1 -/# + .", ". 1 ?", ("# + .", "# . #")),
    "queens": (
        "starbattle/4/4/1/4/0 0 1 1/0 2 1 1/2 2 3 1/2 3 3 3/. # . ./. . . #/# + . ./. . # .",
        "w w x x\nw y x x\ny y z x\ny z z z",
        ("# + . .", ". . . ."),
    ),
    "kropki": (
        "kropki/2/2/1/2/1 1/1 2/2 1",
        ". .\n. .\nacross:\nw\nb\ndown:\nw w",
        ("/2 1", "/2 .[1,,,]"),
    ),
    "sudoku": (
        "sudoku/4/1 . . ./. . 1 ./. - . ./. . . 1/. 2 3 4/3 4 . 2/2 1 4 3/4 3 2 .",
        "box: 2x2\n1 . . .\n. . 1 .\n. . . .\n. . . 1",
        ("/. 2 3 4", "/2 2 3 4"),
    ),
    "nonogram": (
        "nonogram/2/3/. . 2 . c1/1 1 # + #/. 1 # . .",
        "width 3\nheight 2\nrows\n1,1\n1\ncolumns\n2\n0\n1",
        ("# . .", "# # ."),
    ),
    "flow": (
        "arukone/2/3/passallcell/B . B/A . A/1 1/1 1/0 -1 0",
        "x . x\ny . y",
        ("0 -1 0", "0 1 0"),
    ),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_gives_its_board_and_its_answer_is_judged(kind):
    body, text, (right, wrong) = FILES[kind]
    board, saved = sp.parse(text, kind), f"pzprv3/{body}"
    assert sp.parse(saved).kind == kind
    assert sp.verify(board, saved) == []
    assert sp.verify(board, saved.replace("/", " \r\n")) == []
    start, found, end = saved.rpartition(right)
    assert found and sp.verify(board, start + wrong + end)


def test_checkers_agree_with_the_site():
    for case in corpus("links/answers"):
        board = sp.parse(case["text"])
        assert board.kind == case["kind"]
        assert bool(sp.verify(board, case["text"])) == bool(case["breaks"]), case["id"]


@pytest.mark.parametrize(
    "text",
    [
        AKARI,
        "\ufeff" + AKARI.replace("\n", "\r\n"),
        AKARI.upper(),
        AKARI.replace("\n", "/"),
        AKARI.replace("\n", "\n\n").replace(" ", "\t"),
        AKARI.replace("lightup", "akari").replace("v3", "v3.1"),
        f"kind: akari\n{AKARI}",
        f"Sunday puzzle\n```\n{AKARI}```\nMade by Ann\n",
        AKARI + 'history:{\n "type": "pzpr",\n "datas": [["CA,1,1,0,1"]]\n}',
        AKARI + "TrialData(1)\n. 2 .\n. - .\n",
        AKARI + "\nhttp://pzv.jp/p.html?akari/3/2/gcg.g\n",
        "https://puzz.link/p?type=editor&" + "/".join(map(quote, AKARI.splitlines())),
    ],
)
def test_a_file_as_people_have_it(text):
    assert sp.parse(text) == sp.parse(text, "lightup") == sp.parse(AKARI_BOARD)
    assert sp.verify(sp.parse(AKARI_BOARD), text.removeprefix("kind: akari\n")) == []


def test_what_is_said_of_a_board_is_kept():
    notes = {"author": "A/B", "difficulty": "easy"}
    assert sp.parse(AKARI + INFO).notes == notes
    assert sp.parse((AKARI + INFO).replace("\n", "/")).notes == notes
    assert sp.parse(f"Sunday puzzle\n{AKARI}").notes == {"title": "Sunday puzzle"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"v:\n{AKARI}", "marked as a variant"),
        ("https://puzz.link/p?v:x/pzprv3/lightup/1/1/.", "marked as a variant"),
        (f"Diagonal akari\n{AKARI}", "line 1: .* may be a rule"),
        (AKARI.replace("3\n#", "3\nq\n#"), "line 5: the lightup variant 'q'"),
        (AKARI.replace("lightup", "koburin"), "koburin, which is not supported"),
        (AKARI.replace("v3", "v3.7"), "pzprv3.7 is not supported"),
        (AKARI.replace(". - . \n", ""), "line 5: the file is cut short"),
        (AKARI.replace(". - .", ". -"), "line 6: this row has 2 entries, and needs 3"),
        (AKARI.replace(". - .", ". x ."), "line 6: entry 2 cannot be 'x'"),
        (AKARI + ". . .\n", "line 7: .* a line too many or too few"),
        (AKARI.replace("\n2\n", "\n2000\n"), "line 4: a file's sides run from 1 to 1000"),
        (AKARI + INFO[:30], "line 7: the info"),
        pytest.param(AKARI + "info:{" + '"\\' * 100_000, "line 7: the info", id="open quotes"),
        ("pzprv3\n", "the name of its puzzle"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, message):
    with pytest.raises(sp.BoardError, match=message):
        sp.parse(text)


def test_files_may_follow_each_other():
    boards = sp.parse_all(f"{AKARI}\nv:\n{AKARI}{INFO}{AKARI.replace('2 #', '1 .')}")
    assert next(boards) == sp.parse(AKARI_BOARD)
    with pytest.raises(sp.BoardError, match=r"line 8: .* variant"):
        next(boards)
    assert [board.cells[0, 1] for board in boards] == [1]


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ("kind: lightup\n. 1 .\n. # .", "another lightup"),
        ("kind: lightup\n. 2 .", "another lightup"),
        ("kind: minesweeper\n. 2 .\n. ? .", "lightup, not a minesweeper"),
    ],
)
def test_an_answer_to_another_board_is_refused(other, message):
    with pytest.raises(sp.PuzzleError, match=message):
        sp.verify(sp.parse(other), AKARI)


def test_a_rule_that_the_site_lacks_makes_another_board():
    with pytest.raises(sp.PuzzleError, match="another minesweeper"):
        sp.verify(sp.parse("kind: mines\nmines: 1\n. 1 ?"), "pzprv3/mines/1/3/. 1 -/# + .")


def test_an_answer_that_is_left_out_is_unfinished():
    saved = "pzprv3/kropki/2/2/1/2/1 1"
    assert str(sp.verify(sp.parse(saved), saved)[0]) == "r1c1 is not filled in"


def test_the_command_verifies(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"right": AKARI, "wrong": AKARI.replace("2 #", "2 ."), "board": AKARI_BOARD}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-16")
    assert command("verify right")[:2] == command("verify board right")[:2] == (0, "right\n")
    status, printed, _ = command("verify wrong --json")
    assert status == 1
    assert {"rule": "number", "cells": [[0, 1]]}.items() < json.loads(printed)["violations"][
        0
    ].items()
    assert command("verify board")[0] == 2
    (tmp_path / "plan").write_text("kind: pursuit\nT X . . . M\n")
    for board in "board", "plan":
        for form in "", "--json":
            (tmp_path / "answer").write_text(command(f"solve {board} {form}")[1])
            assert command(f"verify {board} answer")[:2] == (0, "right\n")
