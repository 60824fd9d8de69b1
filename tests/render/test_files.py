"""Saving pictures, booklets, and the command."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import matplotlib
import pytest

import satpuzzle as sp
from encoders import Flow
from satpuzzle.core.display import Displayed
from tests.render.looking import BOARDS, booklet_pages, elements, texts
from tests.support import ROOT
from tests.test_cli import run  # noqa: F401

SIGNATURES = {"svg": b"<svg", "png": b"\x89PNG", "pdf": b"%PDF"}


@pytest.fixture(scope="module")
def pack():
    return sp.build_pack("sudoku", 7, size=4, seed=1, workers=1)


@pytest.mark.parametrize("ending", SIGNATURES)
def test_bytes_depend_on_neither_the_date_nor_the_callers_style(ending, tmp_path, monkeypatch):
    first, second = tmp_path / f"first.{ending}", tmp_path / f"second.{ending.upper()}"
    sp.draw(BOARDS["beacon"]).save(first)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    style = {"text.usetex": True, "savefig.bbox": "tight", "savefig.dpi": 30, "font.size": 40}
    with matplotlib.rc_context(style):
        sp.draw(BOARDS["beacon"]).save(second)
        assert matplotlib.rcParams["savefig.dpi"] == 30
    assert first.read_bytes() == second.read_bytes()
    assert first.read_bytes().startswith(SIGNATURES[ending])


def test_an_unknown_ending_writes_nothing(tmp_path):
    with pytest.raises(sp.PuzzleError, match=r"ends in \.svg, \.png or \.pdf"):
        sp.draw(BOARDS["zip"]).save(tmp_path / "zip.jpg")
    assert not list(tmp_path.iterdir())


@pytest.mark.filterwarnings("error")
def test_a_users_text_stays_text():
    labels = ["<b>&amp", r"$\frac$", "1.23456", "\u65e5\u672c"]
    picture = sp.draw(Flow([labels, labels]), title="</svg><script>$x^$\x00\ud800!")
    assert set(texts(picture)) == {*labels, "the paths fill every cell", "</svg><script>$x^$  !"}
    assert not elements(picture, "script") + elements(picture, "style")
    assert picture.png and picture.pdf
    assert "Auf\u200clage" in texts(sp.draw(picture, title="Auf\u200clage"))


def test_what_has_no_picture_says_so():
    with pytest.raises(sp.PuzzleError, match="unsolvable"):
        sp.draw(None)
    with pytest.raises(sp.PuzzleError, match="too many"):
        sp.draw([BOARDS["zip"]] * 201)
    assert Displayed()._repr_svg_() is None


def test_a_booklet_has_every_level_and_the_answers_at_the_back(pack):
    pages = booklet_pages(pack, "Mine")
    assert [page[0] for page in pages] == ["Mine", "Puzzle 1", "Puzzle 7", "Puzzle 1"]
    digits = [sum(word.isdigit() for word in page[:-2]) for page in pages]
    assert sum(digits[1:3]) == sum((board.givens > 0).sum() for board in pack.boards)
    assert digits[3] == 7 * 16
    assert len(re.findall(rb"/Type /Page\b", sp.draw(pack).pdf)) == 4


def test_a_long_pack_is_sampled_and_its_curve_is_whole(pack):
    levels = [replace(pack.levels[n % 7], number=n + 1, world=n // 50) for n in range(200)]
    long = replace(pack, levels=levels)
    assert sum("\u00b7" in text for text in texts(long)) == 36
    assert any(path.get("d").count("L") == 199 for path in elements(long, "path"))


def test_a_booklet_of_a_move_puzzle_spells_out_its_plans():
    pack = sp.build_pack("pursuit", 1, size=4, seed=1, workers=1)
    *_, answers = booklet_pages(pack)
    assert " ".join(pack.levels[0].solution["moves"]) in " ".join(answers)


@pytest.mark.parametrize("damage", [{"text": 3}, {"grade": {}}, {"solution": {"grid": [[1]]}}])
def test_a_damaged_pack_names_the_level(pack, damage):
    damaged = replace(pack, levels=[pack.levels[0], replace(pack.levels[1], **damage)])
    with pytest.raises(sp.PuzzleError, match="level 2"):
        assert sp.draw(damaged).pdf


def test_matplotlib_is_not_loaded_until_something_is_drawn():
    code = "import sys, satpuzzle as sp; sp.draw; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("ambiguous.txt --title Hello", 0, "Hello"),
        ("ambiguous.txt --show verdict", 1, "differ in 4 cells"),
        ("ambiguous.txt --show forced", 0, "A guess is needed"),
        ("ambiguous.txt --show hint --marks r3c2=4", 1, "r3c2"),
        ("clashing.txt --show solution", 1, "Unsolvable"),
        ("minesweeper.txt --show probabilities", 0, "100%"),
        ("sokoban.txt --show plan", 0, "1 push"),
        ("formula.cnf --show reduction --kind beacon", 0, "x1"),
    ],
)
def test_the_command_prints_svg(run, line, status, words):  # noqa: F811
    shutil.copy(ROOT / "examples" / "formula.cnf", ".")
    for kind in "minesweeper", "sokoban":
        sp.write_atomically(f"{kind}.txt", sp.dumps(BOARDS[kind]))
    code, printed, _ = run(f"render {line}")
    assert code == status and printed.startswith("<svg") and words in printed


def test_the_command_prints_a_pack(run, pack, tmp_path):  # noqa: F811
    pack.save("pack.json")
    code, printed, _ = run("render pack.json -o pack.pdf --json")
    assert (code, json.loads(printed)["output"]) == (0, "pack.pdf")
    assert (tmp_path / "pack.pdf").read_bytes() == sp.draw(pack).pdf


def test_a_json_file_may_hold_a_board_and_not_a_pack(run, tmp_path):  # noqa: F811
    (tmp_path / "rows.json").write_text(json.dumps(rows := [[1, 0, 0, 0], *[[0] * 4] * 3]))
    assert run("render rows.json -k sudoku")[:2] == (0, sp.draw(sp.board_class("sudoku")(rows)).svg)


@pytest.mark.parametrize(
    "line",
    [
        "bad.txt",
        "--show pack",
        "ambiguous.txt -o a.gif",
        "ambiguous.txt -o missing/a.svg",
        "ambiguous.txt --show probabilities",
        "ambiguous.txt --show pack",
        "ambiguous.txt --marks r1c1=1",
    ],
)
def test_the_command_refuses_bad_input(run, line):  # noqa: F811
    code, printed, complaint = run(f"render {line}")
    assert (code, printed) == (2, "") and complaint.startswith("satpuzzle: ")
