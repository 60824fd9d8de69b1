"""Text that could be taken for another board is read rightly, or refused with its cause."""

import itertools

import numpy as np
import pytest

import satpuzzle as sp
from encoders import Flow, LightUp, Minesweeper, Queens, Sudoku, Tango, Zip
from satpuzzle.design.requests import recipe_for
from tests.formats.samples import TEXTS, sample

FLOW = Flow(["A..B", "....", "A..B"])
WIDE, SQUARE = ". 1 . .\n# . . .\n", ". 1 .\n# . .\n. . .\n"
BLOCKED = ["AA.BB", "AABB.", "CCCDD", "C.EDD", "EEEED"]


@pytest.mark.parametrize(
    ("text", "board"),
    [
        (",,,\n,.,1,\n,#,.,\n,,,\n", LightUp([".1", "#."])),
        ("mines: 1,,\n,,\n1,.,.\n.,.,.\n,,\n", Minesweeper(["1..", "..."], 1)),
        (",,,,\n,1,,,\n,,,2,\n,,3,,\n,,,,4\n", sample("sudoku")),
        (",,,\n,,2,\n,3,,\n,,,4\n", Sudoku(["....", "..2.", ".3..", "...4"])),
        (",,\n,A,A\n,B,B\n,,\n", Queens(["AA", "BB"])),
        ("1,,\n,,2\n,,\nacross:,,\n#,,\n,,\n", Zip(["1..", "..2"], ["#.", ".."])),
        ("A - - B\n- - - -\nA - - B\n", FLOW),
        ("Sunday\nA--B\n----\nA--B\n", FLOW),
        ("A00B\n0000\nA00B\n", FLOW),
        ("A-A\n---\nB-B\n", Flow(["A.A", "...", "B.B"])),
        ("---\nA-A\n", Flow(["...", "A.A"])),
        ("4 3\nA..B\n....\nA..B\n", FLOW),
        ("3x4\nA . . B\n. . . .\nA . . B\n", FLOW),
        ("4,3,,\nA,.,.,B\n.,.,.,.\nA,.,.,B\n", FLOW),
        ("A..B\n\n....\nA..B\n", FLOW),
        ("2\nAA\nBB\n", Queens(["AA", "BB"])),
        ("Sunday\n002\n...\n...\n", Minesweeper(["002", "...", "..."])),
        ("? . 1\n", LightUp(["#.1"])),
        ("Sunday\n0..1\n..1.\nacross:\n==.\n...\n", Tango(["0..1", "..1."], ["==.", "..."])),
        ("1 . . .\n. . 2 .\n\n. 3 . .\n. . . 4\n", sample("sudoku")),
        ("1. ..\n.. 2.\n.3 ..\n.. .4\n", sample("sudoku")),
        ("\n".join(BLOCKED).replace(".", "#"), Queens(BLOCKED)),
        ("Sunday\n" + "\n".join(BLOCKED).replace(".", "@"), Queens(BLOCKED)),
    ],
)
def test_a_text_with_one_reading(text, board):
    assert sp.parse(text, board.kind) == board


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("lightup", ",,\n,1,\n,,#\n", "line 1: .*margin"),
        ("lightup", ",1,\n,,#\n", "line 1: .*margin"),
        ("lightup", "1,,\n,,#\n,,\n", "line 1: .*margin"),
        ("minesweeper", "mines: 1,,\n,,\n1,,\n,,1\n", "line 2: .*margin"),
        ("tango", ",,,\n,,,\n,,0,\n,,,1\n", "line 1: .*margin"),
        ("sudoku", ",,,\n1,,,\n,,2,\n,,,4\n,,,\n", "line 1: .*margin"),
        ("lightup", ("," * 99 + "\n") * 99 + "," * 99 + "1", "line 1: .*margin"),
        ("minesweeper", "3,2,\n1,,\n,,1\n", "line 1: .*size"),
        ("lightup", ".,1,,.,2\n#,.,,.,.\n", "line 1: an empty column"),
        ("minesweeper", ",0,1\n0,1,.\n1,.,.\n", "line 1: .*coordinates"),
        ("minesweeper", "9 Minen\n. .\n", "line 1: .*may be a rule"),
        ("flow", "4 4\nA..B\n....\nA..B\n", "line 1: .*size"),
        ("lightup", f"{WIDE}\n{WIDE}", "line 4: .*two boards"),
        ("lightup", f"{WIDE}=======\n{WIDE}", "line 4: .*two boards"),
        ("lightup", ".,1,.\n#,.,.\n,,\n.,1,.\n#,.,.\n", "line 4: .*two boards"),
        ("minesweeper", "9 mines\n. .\n", "line 1: .*'mines:'"),
        ("minesweeper", "Level 2 (10 bombs)\n. .\n", "line 1: .*'mines:'"),
        ("minesweeper", ". .\n# mines: 1\n", "line 2: .*'mines:'"),
        ("minesweeper", ". .  // one mine\n", "line 1: .*'mines:'"),
        ("flow", "no fill\nA . A\n", "line 1: .*'fill:'"),
        ("flow", "Cells may stay empty\n---\nA . A\n", "line 1: .*'fill:'"),
        ("pursuit", "It moves twice\nT M X\n", "line 1: .*'speed:'"),
        ("lightup", ". .\n|\n", "line .: "),
        ("queens", "2-star battle\nAA\nBB\n", "line 1: .*'stars:'"),
        ("tango", "Binairo\n. .\n. .\n", "line 1: .*'distinct-lines:'"),
        ("sudoku", "Diagonal\n" + TEXTS["sudoku"], "line 1: .*'diagonals:'"),
        ("sudoku", "Anti-knight\n" + TEXTS["sudoku"], "line 1: .*variant"),
        ("lightup", "Exactly 7 bulbs\n. .\n", "line 1: .*may be a rule"),
        (None, "no fill\nhttps://puzz.link/p?arukone/3/1/1g1\n", "line 1: .*'fill:'"),
        ("flow", "A . A\n# . #\n", "line 2: .*walls"),
        ("flow", "A . A\n- . -\n", "line 2: .*dash is a blank"),
        ("minesweeper", "1 ?\n? ?\n", "line 1: .*write . for a covered"),
        ("queens", "AA\nA.\n", "line 2: .*2 regions"),
        ("queens", "[[1, 1],\n [2, 2]]\n", "JSON .* not supported"),
        ("lightup", "pzprv3\nkoburin\n1\n2\n. .\n", "koburin, not a lightup"),
        (None, "2x1x1\n1H\n", r"\.mine files are not supported"),
    ],
)
def test_a_text_with_another_reading(kind, text, message):
    with pytest.raises(sp.BoardError, match=message):
        list(sp.parse_all(text, kind))


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        ("lightup", [SQUARE] * 3),
        ("lightup", [WIDE, SQUARE]),
        ("flow", ["3 2\nA.A\nB.B\n", "3 2\nA.B\nA.B\n"]),
        ("minesweeper", ["mines: 1\n. . .\n1 . .\n", "mines: 2\n. . .\n1 . .\n"]),
        ("sudoku", ["1 . . .\n. . 2 .\n\n. 3 . .\n. . . 4\n"] * 2),
        ("zip", [TEXTS["zip"]] * 2),
    ],
)
def test_an_empty_line_parts_boards_that_are_not_one(kind, texts):
    assert list(sp.parse_all("\n".join(texts), kind)) == [sp.parse(t, kind) for t in texts]


@pytest.mark.parametrize("kind", TEXTS)
@pytest.mark.parametrize("text", ["", "Dear reader\n", "<pack>\n<game/>\n</pack>\n", "# words\n"])
def test_an_unknown_format_is_an_error_whatever_the_kind(kind, text, tmp_path):
    (tmp_path / "a").write_text(text)
    with pytest.raises(sp.BoardError):
        list(sp.load_all(tmp_path / "a", kind))


def crown_layouts(rows):
    side = len(rows)
    return [
        columns
        for columns in itertools.permutations(range(side))
        if all(abs(a - b) > 1 for a, b in itertools.pairwise(columns))
        and len({rows[r][c] for r, c in enumerate(columns)} - {"."}) == side
    ]


def test_blocked_cells_hold_no_crown():
    rng, unique = np.random.default_rng(1), 0
    for _ in range(40):
        cells = np.repeat(list("ABCDE"), 5).reshape(5, 5)
        cells.flat[rng.choice(25, 8)] = rng.choice(list("ABCDE...."), 8)
        board, layouts = Queens(cells), crown_layouts(cells.tolist())
        assert sp.count(board) == (len(layouts), True)
        for columns in itertools.permutations(range(5)):
            assert (not sp.verify(board, np.eye(5, dtype=int)[list(columns)])) == (
                columns in layouts
            )
        assert sp.within(board, "trial") <= (len(layouts) == 1)
        if len(layouts) == 1 and board.blocked.any():
            unique += 1
            assert sp.explain(board)
            moved = recipe_for(Queens, 5, None, {}).tweak(board, sp.solve(board), rng)
            assert (moved.blocked == board.blocked).all()
    assert unique


def test_a_hash_that_is_needed_as_a_region_is_one():
    assert Queens(["AA", "##"]).labels == ["A", "#"]


def test_a_withheld_number_is_safe_and_counts_nothing():
    board = Minesweeper(["1?.", "..."])
    assert sp.count(board) == (8, True)  # one of two beside the 1, and two cells free
    assert sp.verify(board, [[0, 1, 0], [0, 0, 0]])


def test_an_error_in_a_game_id_names_its_line_once():
    with pytest.raises(sp.BoardError, match=r"^line 2: this is a random seed"):
        sp.parse("\n3x3#123")
