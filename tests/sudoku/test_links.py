"""f-puzzles' JSON and links, rules in board text, and Killer game IDs."""

import json
import random
import time
from contextlib import suppress

import numpy as np
import pytest
from lean4url import LZString

import satpuzzle as sp
from encoders.numbers.sudoku import Sudoku, fpuzzles
from encoders.numbers.sudoku import rules as R
from encoders.shared import lz_string
from tests.sudoku.samples import JIGSAW, SORTS, empty, random_rule
from tests.support import corpus

TITLE = "\U0001f9e9 " + " ".join(map(str, range(200)))
ROWS = "....\n....\n....\n....\n"
LINE = [["R1C1", "R1C2", "R2C3"]]


def puzzle(cell=None, side=4, **keys):
    grid = [[{} for _ in range(side)] for _ in range(side)]
    grid[0][0] = cell or {}
    return {"size": side, "grid": grid, **keys}


def packed(value):
    return LZString().compress_to_base64(json.dumps(value, ensure_ascii=False))


def read(*args, **keys):
    return sp.parse(json.dumps(puzzle(*args, **keys)))


@pytest.mark.parametrize("cls", SORTS)
def test_every_rule_survives_a_link(cls):
    rng = random.Random(cls.key)
    rule = cls() if cls is R.NegativeRatio else random_rule(cls, rng)
    board = empty(rules=[rule]).with_notes(title="Zoë \U0001f9e9", author="A", rules="One.\nTwo.")
    for format in "fpuzzles", "sudokupad", "url":
        again = sp.parse(sp.dumps(board, format))
        assert (again, again.notes) == (board, board.notes)
    assert sp.parse(sp.dumps(board)).notes == board.notes


@pytest.mark.parametrize(
    "form",
    [
        "https://www.f-puzzles.com/?load={}",
        "<f-puzzles.com/?load={}>",
        "https://sudokupad.app/fpuzzles{}?setting-nogrid=1",
        "https://beta.sudokupad.app/fpuz{}",
        "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{}",
        "fpuzzles{}",
    ],
)
def test_forms_of_a_link(form):
    body = packed(puzzle(renban=[{"lines": LINE}], title=TITLE))
    assert {"+", "/"} <= set(body)
    for text in body, body.rstrip("="), body.replace("+", " "), body.replace("/", "%2F"):
        board = sp.parse(form.format(text))
        assert board == empty(rules=[R.Renban("r1c1 r1c2 r2c3")])
        assert board.notes == {"title": TITLE}


def test_what_a_cell_says():
    assert read({"value": 3, "centerPencilMarks": [1], "c": "#A8A8A8"}) == empty()
    assert read({"value": 3, "given": True}).givens[0, 0] == 3
    assert read({"parity": "Odd"}) == read(odd=[{"cell": "R1C1"}]) == empty(rules=[R.Odd("r1c1")])
    assert read({"givenPencilMarks": [4, 2]}).rules == (R.PencilMarks("r1c1", 2, 4),)


def test_boxes_and_regions():
    assert read(side=6).box == (2, 3)
    assert read(side=5).box == (1, 5)
    for board in empty(6, box=(3, 2)), empty(diagonals=True), empty(box=(4, 1)):
        assert sp.parse(sp.dumps(board, "fpuzzles")) == board
    jigsaw = sp.parse(sp.dumps(empty(regions=JIGSAW), "fpuzzles"))
    assert (jigsaw.box_numbers == empty(regions=JIGSAW).box_numbers).all()
    latin = {"grid": [[{"region": None}] * 4] * 4}
    assert sp.count(sp.parse(json.dumps(latin))).value == 576


def test_negative_rules():
    assert read(nonconsecutive=True).rules == (R.NonConsecutive(),)
    assert read(negative=["xv", "ratio"]).rules == (R.NegativeRatio(), R.NegativeXV())
    dot = {"cells": ["R1C1", "R1C2"], "value": "3"}
    assert R.NegativeRatio((), 3) in read(negative=["ratio"], ratio=[dot]).rules
    with pytest.raises(sp.PuzzleError, match="other ratios"):
        sp.dumps(empty(rules=[R.NegativeRatio(), R.Ratio("r1c1 r1c2", 3)]), "fpuzzles")


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"line": [{"lines": LINE}]}, "line at r1c1"),
        ({"line": [{"lines": LINE}], "renban": [{"lines": [LINE[0][:2]]}]}, "line at r1c1"),
        (
            {"line": [{"lines": LINE, "fromConstraint": "Renban"}], "nabner": [{"lines": LINE}]},
            "line",
        ),
        (
            {"cage": [{"cells": LINE[0], "value": "6"}], "killercage": [{"cells": LINE[0]}]},
            "cage '6'",
        ),
        ({"circle": [{"cells": ["R2C2"]}]}, "circle at r2c2"),
        ({"rectangle": [{"cells": ["R2C2"]}]}, "rectangle"),
        ({"text": [{"cells": ["R0C2"], "value": "<"}]}, "text '<'"),
        ({"sandwichsum": [{"cell": "R0C2"}]}, "empty sandwichsum"),
    ],
)
def test_a_bare_drawing_is_refused_unless_it_is_decoration(keys, named):
    link = f"https://f-puzzles.com/?load={packed(puzzle(**keys))}"
    with pytest.raises(sp.BoardError, match=f"{named}.*#decoration"):
        sp.parse(link)
    board = sp.parse(link + "#decoration")
    assert board == read(**keys, decoration=True)
    assert named in board.notes["decoration"]


def test_a_drawing_of_a_real_constraint_is_not_refused():
    board = read(line=[{"lines": [LINE[0][::-1]]}], renban=[{"lines": LINE}])
    assert (board.rules, board.notes) == ((R.Renban("r1c1 r1c2 r2c3"),), {})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            json.dumps(puzzle(lockout=[{"lines": LINE}], decoration=True)),
            "lockout: .* not supported",
        ),
        (json.dumps(puzzle(negative=["difference"])), "'difference' is not supported"),
        (json.dumps(puzzle(killercage=[{"cells": LINE[0], "value": "<9"}])), "'<9' is not a whole"),
        (json.dumps(puzzle(killercage=[{"cells": LINE[0], "unique": False}])), "'unique'"),
        (json.dumps(puzzle({"region": 1})), "region"),
        (json.dumps(puzzle({"schrodinger": True})), "'schrodinger'"),
        ("https://sudokupad.app/a1b2c3d4e5", "short link.*never fetched.*export"),
        ("https://f-puzzles.com/?id=yabc123", "short link"),
        ("https://tinyurl.com/yabc123", "short link"),
        ("https://sudokupad.app/scl" + "N4Ig" * 20, "SudokuPad's own format"),
        ("https://f-puzzles.com/?load=" + packed(puzzle())[:-9], "cut short"),
        ("https://f-puzzles.com/?load=" + "N4Ig" * 6000, "too large"),
        (f"kind: sudoku\n{ROWS}killer: 3 r1c1 r1c5\n", "line 6: .*r1c5 is off the board"),
        (f"kind: sudoku\nkiller: 3 4 r1c1\n{ROWS}", "line 2: killer takes 0 to 1 numbers"),
        (f"kind: sudoku\nkiller: r1c1 3x\n{ROWS}", "line 2: '3x' is not a cell"),
        (f"kind: sudoku\nthermo: r1c1 r1c2\n{ROWS}", "line 2: .*thermometer"),
        (f"kind: sudoku\nrules: no knights\n{ROWS}", "line 2: .*note-rules"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(sp.BoardError, match=message):
        sp.parse(text)


def test_unpacking_is_bounded():
    link = "https://f-puzzles.com/?load=" + LZString().compress_to_base64('{"' + " " * 1_000_000)
    started = time.process_time()
    with pytest.raises(sp.BoardError, match="too large"):
        sp.parse(link)
    assert time.process_time() - started < 2


def test_rules_in_text_as_people_type_them():
    board = empty(rules=[R.Killer("r1c1 r1c2", 3), R.AntiKnight(), R.Odd("r3c3 r4c4")])
    typed = "Killer: R1C1, R1C2, 3  # a comment\nanti knight: yes\nanti-king: no\nodd: r3c3 r4c4\n"
    for text in f"{typed}\n{ROWS}", f"My killer\n{ROWS}\n{typed}", sp.dumps(board, "csv"):
        assert sp.parse(text.replace("\n", "\r\n"), "sudoku") == board
    assert list(sp.parse_all(sp.dumps(board) + sp.dumps(empty()))) == [board, empty()]


@pytest.mark.parametrize("format", ["line", "sdk", "ruled", "tatham"])
def test_no_format_drops_a_rule(format):
    with pytest.raises(sp.PuzzleError, match="cannot hold"):
        sp.dumps(empty(9, rules=[R.AntiKnight()]), format)


@pytest.mark.parametrize(
    "game",
    [
        "2x2k:p,aaa__baa__a__a__,3a8a4_6c9_6c4a",
        "5jk:y,c___c_cda_a___a___ac_,_aa_a__a__aaaaa_aa________aa,6_5a8b8_3a7_4a5c11_8a5b5b",
    ],
)
def test_killer_game_ids(game):
    board = sp.parse(game)
    assert sum(len(cage.cells) for cage in board.rules) == board.givens.size
    assert sp.check(board).status == "unique"
    assert sp.dumps(board, "tatham") == game + "\n"


def test_damaged_json_is_refused_or_works():
    rng = random.Random(1)
    junk = [None, 0, -1, 7, 1.5, True, "", "x", "R0C0", "R9C9", "R1C1", [], {}, [[]], [{}], 10**30]
    accepted = 0
    for _ in range(300):
        with suppress(sp.PuzzleError):
            data = fpuzzles.write(empty(rules=[random_rule(rng.choice(SORTS), rng)]))
            holder, key = data, rng.choice(list(data)[1:])
            while isinstance(inner := holder[key], list | dict) and inner and rng.random() < 0.8:
                holder, key = inner, rng.choice(list(inner) if type(inner) is dict else [0, -1])
            holder[key] = rng.choice(junk)
            board = sp.parse(json.dumps(data), Sudoku)
        if "board" in locals():
            accepted += 1
            assert all(not sp.verify(board, each) for each in sp.check(board).solutions)
            assert sp.parse(sp.dumps(board)) == board
            del board
    assert accepted > 20


def test_the_corpus():
    for case in corpus("links/variants"):
        try:
            board = sp.parse(case["text"], kind=case["kind"])
        except sp.BoardError:
            assert case.get("may_refuse"), case["id"]
            continue
        assert sp.parse(sp.dumps(board)) == board == sp.parse(sp.dumps(board, "fpuzzles"))
        grid = np.reshape([*map(int, case["solution"])], board.shape)
        assert sp.verify(board, grid) == [], case["id"]
        # A given row keeps the hard ones quick; benchmarks/iss.py checks them as they are.
        board = board.replace(givens=np.vstack([grid[:1], board.givens[1:]]))
        assert [each.grid.tolist() for each in sp.check(board).solutions] == [grid.tolist()]


def test_what_the_library_packs_is_unpacked():
    rng = random.Random(0)
    for length in [*range(1, 40), 3000]:
        for letters in "a", "ab", 'az{}"\u00e9\u4e2d\U0001f600':
            text = "".join(rng.choices(letters, k=length))
            link = LZString().compress_to_base64(text)
            assert lz_string.unpacked(link) == text
            assert lz_string.unpacked(link.rstrip("=")[:-2]) == ""
