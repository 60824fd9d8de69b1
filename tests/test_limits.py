"""Input beyond the limits is refused, before it has taken much memory or time."""

import struct
import subprocess
import sys
import tracemalloc
import zlib

import numpy as np
import pytest

import satpuzzle as sp
from encoders import Fillomino, Shikaku, Slitherlink, Yajilin
from tests.support import ROOT

resource = pytest.importorskip("resource")


def png_claiming(side):
    def chunk(name, data):
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n"
        + header
        + chunk(b"IDAT", zlib.compress(bytes(10**6)))
        + chunk(b"IEND", b"")
    )


LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
CASES = {
    "a huge grid": (
        "check {}",
        lambda: "kind: minesweeper\n" + ("." * 5000 + "\n") * 5000,
        "too large",
    ),
    "an endless line": ("check {}", lambda: "1" * 20_000_000, "too long"),
    "a huge sudoku": (
        "check {}",
        lambda: "kind: sudoku\n" + ("." * 400 + "\n") * 400,
        "at most 36",
    ),
    "a huge nonogram": (
        "check {}",
        lambda: "width 999999999\nheight 999999999\nrows\n1\ncolumns\n1\n",
        "2000",
    ),
    "a huge link": ("check {}", lambda: "https://puzz.link/p?akari/999999/999999/g", "1000"),
    "a huge game ID": ("check -k lightup {}", lambda: "999999x999999:a", "1000"),
    "a run-length bomb": ("check -k sokoban {}", lambda: "999999999#\n#@$.#\n#####\n", "100"),
    "an XML bomb": (
        "check {}",
        lambda: f'<?xml version="1.0"?><!DOCTYPE p [{LAUGHS}]><puzzleset>&e10;</puzzleset>',
        "entit",
    ),
    "an image bomb": ("generate nonogram --picture {}", lambda: png_claiming(60_000), "pixels"),
    "a huge formula": (
        "reduce {} --to beacon",
        lambda: "p cnf 2000000000 1\n2000000000 0\n",
        "limit",
    ),
    "a huge request": ("generate lightup --size 100000", lambda: "", "from 1 to"),
    "a huge pack": ("pack build tango -n 999999999 -o {}", lambda: "", "100,000"),
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
@pytest.mark.parametrize("case", CASES)
def test_refused_with_one_clear_line(case, tmp_path):
    line, make, expected = CASES[case]
    content, path = make(), tmp_path / "input"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    command = [sys.executable, "-m", "satpuzzle", *(word.format(path) for word in line.split())]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, cwd=ROOT)
    assert done.returncode == 2, done.stderr
    assert expected in done.stderr.lower().replace(str(path).lower(), "")
    assert "Traceback" not in done.stderr and len(done.stderr) < 400


def nearly_blank(side, first):
    return [first + " ." * (side - 1)] + [" ".join("." * side)] * (side - 1)


def traced(function, *arguments):
    """Its result, and the most megabytes that Python and NumPy took for it."""
    tracemalloc.start()
    try:
        return function(*arguments), tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("genre", "side", "first", "limit"),
    [
        (Slitherlink, 2001, "3", "4,000,000 cells"),
        (Yajilin, 401, "1>", "400x400"),
        (Fillomino, 100, "9999", "50,000,000 variables"),
        (Shikaku, 200, "?", "20,000,000 cells"),
    ],
)
def test_rules_that_would_be_too_large_are_refused_before_they_are_built(genre, side, first, limit):
    board = genre(nearly_blank(side, first))
    refusal, megabytes = traced(pytest.raises, sp.PuzzleError, sp.check, board)
    assert limit in str(refusal.value) and megabytes < 200


def test_the_cells_of_a_large_unique_fillomino_are_forced():
    rows, columns = np.indices((100, 102))
    sizes = np.where((columns + 3 * rows) % 6 < 3, 3, np.where(columns % 3, 2, 1))
    assert (sp.forced(Fillomino(sizes)).grid.filled(0) == sizes).all()
