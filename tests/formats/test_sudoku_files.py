"""Sudokus as other programs and data sets write them."""

import json

import numpy as np
import pytest

import satpuzzle as sp
from encoders import Sudoku
from tests.support import each_outcome

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4), 25: (5, 5)}
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"


def solution(side):
    height, width = BOXES[side]
    rows, columns = np.indices((side, side))
    return (rows % height * width + rows // height + columns) % side + 1


def puzzle(side, seed=0):
    givens = solution(side) * (np.random.default_rng(seed).random((side, side)) < 0.6)
    givens[1] = 0
    return Sudoku(givens, BOXES[side])


def rows(grid, symbols=".123456789", gap=""):
    return [gap.join(symbols[digit] for digit in row) for row in grid.tolist()]


BOARD = puzzle(9)
LINE, SOLVED = "".join(rows(BOARD.givens)), "".join(rows(solution(9)))
GRID = "\n".join(rows(BOARD.givens))
SPELLINGS = [(side, blank + "123456789") for side in (4, 6, 9) for blank in ".0*-_Xx?"]
SPELLINGS += [(16, blank + "123456789ABCDEFG") for blank in ".0-"]
SPELLINGS += [(16, ".0123456789abcdef"), (16, "." + LETTERS), (25, "." + LETTERS)]


@pytest.mark.parametrize(("side", "symbols"), SPELLINGS)
def test_lines_of_every_size(side, symbols):
    boards = [puzzle(side, seed) for seed in range(3)]
    text = "\n".join("".join(rows(board.givens, symbols)) for board in boards)
    assert list(sp.parse_all(text, "sudoku")) == boards


@pytest.mark.parametrize("gap", ["", " ", ","])
@pytest.mark.parametrize(("side", "symbols"), [each for each in SPELLINGS if each[0] != 6])
def test_grids_in_every_spelling(side, symbols, gap):
    board = puzzle(side)
    grid = "\n".join(rows(board.givens, symbols, gap))
    assert sp.parse(f"Sunday puzzle\n{grid}\n", "sudoku") == board
    assert list(sp.parse_all(f"{grid}\n\n{grid}\n", "sudoku")) == [board] * 2


@pytest.mark.parametrize(("bar", "blank"), ["|.", "|X", "!.", "|-", "|_"])
def test_simple_sudoku(tmp_path, bar, blank):
    lines = [bar.join([r[:3], r[3:6], r[6:]]) for r in GRID.replace(".", blank).split()]
    bands = ("\n".join(lines[top : top + 3]) for top in (0, 3, 6))
    rule = "---!---!---" if bar == "!" else "-----------"
    (tmp_path / "a.ss").write_text(f"\n{rule}\n".join(bands))
    assert sp.load(tmp_path / "a.ss") == sp.load(tmp_path / "a.ss", "sudoku") == BOARD


@pytest.mark.parametrize(("side", "count"), [(4, 15), (4, 16), (4, 32), (4, 200), (6, 36)])
def test_as_many_lines_as_cells_are_not_one_board(side, count):
    boards = [puzzle(side, seed) for seed in range(count)]
    text = "\n".join("".join(rows(board.givens)) for board in boards)
    assert list(sp.parse_all(text, "sudoku")) == boards


def test_sixteen_lines_that_could_be_either():
    with pytest.raises(sp.BoardError, match="4x4 boards or the rows of a 16x16"):
        list(sp.parse_all("1.....2....3....\n" * 16, "sudoku"))
    assert sp.parse("1..............9\n" + ("." * 16 + "\n") * 15, "sudoku").shape == (16, 16)


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        (f"{SOLVED},{LINE}", {}),
        (f"{SOLVED[:20]}{LINE[20:]} {LINE}", {}),
        (f"solution,puzzle\n#N/A,{LINE}", {}),
        (f"sep=,\nsolution,puzzle\n{SOLVED},{LINE}", {}),
        (f"solution;puzzle\n{SOLVED};{LINE}", {}),
        (
            f'id,solution,quizzes,difficulty\n7,{SOLVED},"{LINE}",2.5',
            {"id": "7", "rating": "2.5"},
        ),
        (f"0a1b2c3d4e5f {LINE}  2.5", {"title": "0a1b2c3d4e5f", "rating": "2.5"}),
        (f"{LINE} ED=11.9/1.2/1.2", {"rating": "ED=11.9/1.2/1.2"}),
        (f"{LINE},Easy", {"rating": "Easy"}),
        (f"{LINE} 4", {"rating": "4"}),
        (f"{LINE} Gold leaf", {"title": "Gold leaf"}),
        (f"Gold leaf: {LINE} # by Ann", {"title": "Gold leaf", "comment": "by Ann"}),
        (
            f"#AAnn\n#DLevel 3\n#LEasy\n{GRID}",
            {"author": "Ann", "title": "Level 3", "rating": "Easy"},
        ),
        (f"[Puzzle]\n{GRID}\n[State]\n" + "\n".join(rows(solution(9))), {}),
        (",".join(LINE.replace(".", "0")), {}),
        ("/".join(GRID.split()), {}),
        (json.dumps(BOARD.givens.tolist(), indent=1), {}),
        (json.dumps(BOARD.givens.ravel().tolist()), {}),
        (json.dumps([list(row) for row in GRID.split()]), {}),
        (json.dumps(GRID.split()), {}),
        (json.dumps([BOARD.givens.tolist()]), {}),
        (json.dumps([LINE]), {}),
        (json.dumps({"solution": SOLVED, "puzzle": LINE, "name": "One"}), {"title": "One"}),
        (
            f'<opensudoku><author>Ann</author><level>2</level><game data="{LINE}"/></opensudoku>',
            {"author": "Ann", "rating": "2"},
        ),
        (
            f'<opensudoku><folder name="Set"><game data="{LINE}"/></folder></opensudoku>',
            {"collection": "Set"},
        ),
    ],
)
def test_the_puzzle_is_found_and_the_rest_is_noted(text, notes):
    board = sp.parse(text, "sudoku")
    assert (board, board.notes) == (BOARD, notes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{SOLVED},{LINE[1:]}", "80 cells"),
        (f"{SOLVED},{LINE[40:]}", "41 cells"),
        (f"{LINE} {LINE[::-1]}", "two puzzles"),
        (f"{LINE} diagonal", "may change the rules"),
        (f"{LINE} # Killer", "may change the rules"),
        (f"puzzle,regions\n{LINE},{SOLVED}", "line 2: .*may change the rules"),
        (f"[Puzzle]\n{GRID}\n[Cages]\n1", "line 11: .*may change the rules"),
        (GRID.replace(".", "*").replace("*", "X", 1), "line 1: .*'X' is not"),
        (GRID.replace(".", "*")[:-10], "line 1: .*8x9"),
        (f"{GRID}\n|", "line 10"),
        pytest.param(" " * 99_999 + "x", "line 1", id="a long indent"),
        ("[[1, 2], [3", "not well-formed JSON"),
    ],
)
def test_doubtful_text_is_refused(text, message):
    with pytest.raises(sp.BoardError, match=message):
        list(sp.parse_all(text, "sudoku"))


def test_a_bad_grid_does_not_end_a_file():
    grid = GRID.replace(".", "*")
    text = "\n---\n".join([grid, grid[:-10], grid])
    first, fault, last = each_outcome(sp.parse_all(text, "sudoku"))
    assert (first, fault[:8], last) == (BOARD, "line 11:", BOARD)


def test_other_kinds_in_the_file_are_not_respelt():
    tango = "kind: tango\n" + ". . . .\n" * 4 + "down:\n" + "x . . .\n" * 3
    assert list(sp.parse_all(sp.dumps(puzzle(4)) + tango)) == [puzzle(4), sp.parse(tango)]


def test_a_bad_record_does_not_end_a_table():
    first, fault, last = each_outcome(sp.parse_all(f"id,puzzle\n1,{LINE}\n2,123\n3,{LINE}\n"))
    assert (first, fault[:7], last) == (BOARD, "line 3:", BOARD)


@pytest.mark.parametrize("format", ["line", "sdk", "ruled"])
def test_notes_are_written(format):
    notes = {"title": 'killer "é" #1', "author": "ann", "rating": "7.2", "license": "CC0"}
    again = sp.parse(sp.dumps(BOARD.with_notes(notes), format), "sudoku")
    assert (again, again.notes) == (BOARD, notes)
