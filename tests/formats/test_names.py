"""A genre's other names, and what finding a genre imports."""

import json
import subprocess
import sys

import pytest

import encoders
import satpuzzle as sp

OTHER_NAMES = [(name, kind) for kind, names in encoders.NAMES.items() for name in names.split()]


def test_no_name_stands_for_two_kinds():
    names = [name for name, _ in OTHER_NAMES] + [*encoders.KINDS, *encoders.VARIANTS]
    assert len(names) == len(set(names))


def test_other_names_work_wherever_a_kind_is_named(tmp_path, command):
    board = sp.parse(". 1\n. #", "lightup")
    assert sp.parse(". 1\n. #", "Akari") == sp.parse("kind: AKARI\n. 1\n. #", "light up") == board
    (path := tmp_path / "level.akari").write_text(". 1\n. #")
    assert sp.load(path) == board
    assert command("generate star-battle --size 5 --seed 1")[1].startswith("kind: queens")


def test_a_name_that_sets_a_key_is_no_kind():
    with pytest.raises(sp.PuzzleError, match="unknown kind"):
        sp.parse("A . A", "numberlink")


def test_a_puzzle_of_ones_own_gets_the_links_that_it_claims(own_kinds):
    link = "https://puzz.link/p?nurikabe/2/1/1g"
    assert sp.parse(link).kind == "nurikabe"

    class Islands(sp.GridBoard):
        kind = "islands"
        numbers = sp.Numbers()
        formats = sp.PuzzLink("nurikabe")

    assert sp.parse(link) == Islands(["1."])
    assert sp.parse(link, "nurikabe").kind == "nurikabe"


def test_a_text_that_names_its_puzzle_imports_no_other():
    texts = {
        "nurikabe": "Some links\nhttps://puzz.link/p?nurikabe/2/1/1g\n",
        "flow": "http://pzv.jp/p.html?numlin/2/1/11",
        "lightup": "https://example.org/js/lightup.html#2x2:a1b",
        "minesweeper": "pzprv3\nmines\n1\n2\n1 .",
        "slitherlink": "kind: loopy\n3 3",
    }
    program = f"""if True:
        import sys, encoders, satpuzzle as sp
        loaded = lambda: {{kind for kind, path in encoders.KINDS.items() if path in sys.modules}}
        for kind, text in {texts}.items():
            before = loaded()
            assert sp.parse(text).kind == kind and loaded() - before == {{kind}}, kind
        assert sp.parse("1" + "." * 80).kind == "sudoku"
        assert loaded() <= encoders.SNIFFED | {set(texts)}
    """
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_command_lists_every_kind(command):
    status, printed, _ = command("kinds --json")
    listed = {entry["kind"]: entry for entry in map(json.loads, printed.splitlines())}
    assert status == 0
    for kind, module in encoders.KINDS.items():
        assert listed[kind]["family"] == module.split(".")[1]
        assert listed[kind]["rules"].endswith(".")
    assert "akari" in listed["lightup"]["names"]
    assert "\nnumbers\n" in command("kinds")[1]
    assert command("kinds akari")[1].startswith("lightup (placement)\nPut bulbs")
    assert command("kinds chess")[0] == 2


def test_no_pencil_genre_imports_the_later_stages():
    """An annotation such as `sp.Canvas` would, without `from __future__ import annotations`."""
    program = """if True:
        import sys, encoders, satpuzzle as sp
        for kind in [*encoders.KINDS.keys() - encoders.SNIFFED, "sudoku"]:
            assert sp.board_class(kind).formats and "satpuzzle.driver" not in sys.modules, kind
    """
    subprocess.run([sys.executable, "-c", program], check=True)
