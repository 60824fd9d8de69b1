"""Where things live, and the paths by which they are reached."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import encoders
import satpuzzle as sp


def run(program):
    return subprocess.check_output([sys.executable, "-c", program], text=True).split()


@pytest.mark.parametrize("name", encoders.__all__)
def test_every_path_to_a_genre_gives_the_same_objects(name):
    kind = name.lower()
    module = import_module(f"encoders.{kind}")
    assert module is getattr(encoders, kind) is import_module(encoders.KINDS[kind])
    assert module.__spec__.name == encoders.KINDS[kind]
    assert getattr(module, name) is getattr(encoders, name)
    assert getattr(encoders, name).kind == kind
    assert kind in sp.kinds()


def test_type_checkers_are_told_of_every_genre():
    told = re.findall(r"from (\S+) import (\w+) as", Path(encoders.__file__).read_text())
    assert {name.lower(): module for module, name in told} == encoders.KINDS


def test_a_short_path_loads_one_genre_once():
    loaded = run(
        "import sys, encoders.nonogram.board\n"
        "from encoders.shading.nonogram import board\n"
        "assert encoders.nonogram.board is board\n"
        "print(*[kind for kind, module in encoders.KINDS.items() if module in sys.modules])"
    )
    assert loaded == ["nonogram"]


@pytest.mark.parametrize("path", ["encoders.chess", "encoders.sudoku.chess"])
def test_a_path_to_nothing_is_not_found(path):
    with pytest.raises(ModuleNotFoundError, match=path):
        import_module(path)


def test_every_name_in_the_guides_is_offered_and_no_kernel_is():
    root = Path(__file__).parents[1]
    pages = [root / "README.md", *(root / "docs").glob("*.md")]
    shown = {name for page in pages for name in re.findall(r"\bsp\.(\w+)", page.read_text())}
    assert {"solve", "GridBoard"} <= shown <= set(sp.__all__)
    assert not {"kernel", "helper", "Frontier", "Presolve"} & set(dir(sp))
