"""Saving over a file that is open, which Windows does not allow."""

import shutil
import sys
import threading

import pytest

import satpuzzle as sp
from tests.support import ROOT


def test_saving_waits_for_a_brief_reader(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("old")
    threading.Timer(0.2, path.open().close).start()
    sp.write_atomically(path, "new")
    assert path.read_text() == "new"


@pytest.mark.skipif(sys.platform != "win32", reason="other systems replace an open file")
def test_a_file_that_stays_open_is_left_whole(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("old")
    with path.open(), pytest.raises(PermissionError, match="open in a program"):
        sp.write_atomically(path, "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_file_is_closed_before_it_is_saved_over(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "examples" / "boards" / "sudoku.txt", "board.txt")
    board = sp.load("board.txt")
    sp.write_atomically("board.txt", sp.dumps(board) + "\n" + sp.dumps(board))
    assert command("convert board.txt -o board.txt") == (0, "", "")
    assert list(sp.load_all("board.txt")) == [board, board]
