"""The ladder, random boards, and boards from pictures."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw

import satpuzzle as sp
from encoders.nonogram import Nonogram, from_picture, report


def is_unique(board):
    return sp.check(board, presolve=False, solver="glucose").status == "unique"


def ring(mode, paper, ink):
    image = Image.new(mode, (120, 80), paper)
    ImageDraw.Draw(image).ellipse((8, 8, 111, 71), outline=ink, width=8)
    return image


@pytest.mark.parametrize("colours", [1, 2])
@pytest.mark.parametrize("grade", ["overlap", "settle", "probe", "horn", "3-sat"])
def test_boards_have_the_grade_asked_for(grade, colours):
    board = sp.generate("nonogram", (9, 12), grade, seed=3, colours=colours)
    assert (board.shape, len(board.palette)) == ((9, 12), colours)
    assert grade in (sp.grade(board).level, sp.grade(board).technique)
    assert is_unique(board)
    assert board == sp.generate("nonogram", (9, 12), grade, seed=3, colours=colours)


def test_a_board_beyond_probing():
    board = sp.generate("nonogram", 15, "search", seed=0)
    assert (sp.grade(board).level, sp.grade(board).technique) == ("search", None)
    assert is_unique(board)


def test_rungs_can_be_switched_off():
    board = sp.generate("nonogram", 10, "settle", seed=1)
    assert sp.grade(board).measures["sweeps"] in {report(b).sweeps for b in sp.dihedral(board)}
    assert sp.grade(board, without=["settle"]).technique == "probe"
    assert sp.grade(board, without=["settle", "probe"]).technique is None


@pytest.mark.parametrize(
    "asked",
    [{"grade": "2-sat"}, {"size": (1, 9), "grade": "probe"}, {"density": 1}, {"colours": 0}],
)
def test_impossible_requests_are_refused(asked):
    with pytest.raises(sp.PuzzleError):
        sp.generate("nonogram", **asked)


def test_overlaps_finish_every_fair_3x3():
    pictures = (np.arange(512)[:, None] >> np.arange(9) & 1).reshape(-1, 3, 3)
    assert sum(sp.within(Nonogram.from_grid(each), "overlap") for each in pictures) == 384


def test_turned_and_recoloured_boards_are_the_same_puzzle():
    picture = np.array([[1, 2, 0], [0, 2, 2]])
    same, other = np.rot90(-picture % 3), np.minimum(picture, 1)
    prints = [sp.fingerprint(Nonogram.from_grid(each)) for each in (picture, same, other)]
    assert prints[0] == prints[1] != prints[2]


def test_a_repair_reports_its_changes_and_needs_each():
    original = np.random.default_rng(2).random((10, 10)) < 0.3
    board, scaled, changed = from_picture(original)
    assert np.array_equal(scaled, original)
    assert sp.cells_of(sp.solve(board).grid != original) == changed != []
    assert report(board).simple
    for cell in changed:
        undone = board.goal.copy()
        undone[cell] = original[cell]
        assert not report(Nonogram.from_grid(undone)).simple


def test_a_simple_picture_is_left_alone():
    assert from_picture([[1, 1], [0, 1]]).changed == []
    assert len(from_picture(np.eye(2)).changed) == 1


def test_one_drawing_in_every_guise(tmp_path):
    grey = ring("L", 255, 0)
    ring("RGBA", (0, 0, 0, 0), "black").save(tmp_path / "ring.png")
    Image.fromarray(np.asarray(grey).astype(np.uint16) * 257).save(tmp_path / "deep.png")
    guises = [
        tmp_path / "ring.png",
        tmp_path / "deep.png",
        ring("RGBA", (0, 0, 0, 0), "white"),
        ring("1", 1, 0),
        np.asarray(grey),
        np.asarray(grey.convert("RGB")) / 255,
        np.asarray(grey) == 0,
    ]
    expected = from_picture(grey, 15).original
    assert (expected.shape, expected[0, 0], expected[1, 7], expected[5, 7]) == ((10, 15), 0, 1, 0)
    for guise in guises:
        assert np.array_equal(from_picture(guise, 15).original, expected)


def test_a_picture_in_colours():
    pixels = np.array([[255, 255, 255], [200, 0, 0], [0, 0, 200]], np.uint8)[[[0, 1], [2, 2]]]
    board = from_picture(pixels, colours=2).board
    assert board == Nonogram.from_grid([[0, 1], [2, 2]], palette=["#c80000", "#0000c8"])


@pytest.mark.parametrize("side", [8_000, 11_000, 100_000])
def test_image_bombs_are_refused_from_their_headers(tmp_path, side):
    path = tmp_path / "bomb.png"
    Image.new("1", (1, 1)).save(path)
    data = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    path.write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    with pytest.raises(sp.PuzzleError, match="pixels"):
        from_picture(path)


@pytest.mark.parametrize(
    "arguments",
    [(__file__,), ("no such file.png",), ([1, 2],), ([[-1]],), ([[1]], 0), ([[1]], 201)],
)
def test_what_is_no_picture_is_refused(arguments):
    with pytest.raises(sp.PuzzleError):
        from_picture(*arguments)
