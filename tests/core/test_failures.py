"""A damaged cache is rebuilt, and what cannot be mended never looks like an answer."""

import tomllib

import pytest

from tests.support import ROOT, run_python

KERNEL = """
import satpuzzle as sp
from satpuzzle.core import kernel

@kernel()
def scaled(number):
    return number * 0x1234567

print(scaled(1))
"""
FACTOR = (0x1234567).to_bytes(4, "little")
DAMAGE = {
    "an empty index": ("nbi", lambda data: b""),
    "half the code": ("nbc", lambda data: data[: len(data) // 2]),
    "code that still runs": ("nbc", lambda data: data.replace(FACTOR, bytes(4))),
}


@pytest.mark.parametrize("case", DAMAGE)
def test_a_damaged_cache_is_rebuilt(case, tmp_path):
    ending, damage = DAMAGE[case]
    (tmp_path / "script.py").write_text(KERNEL)

    def run():
        done = run_python(
            tmp_path / "script.py", NUMBA_CACHE_DIR=str(tmp_path), NUMBA_DEBUG_CACHE="1"
        )
        assert done.stdout.endswith(f"\n{0x1234567}\n"), done.stderr
        return "compiled" if "data saved" in done.stdout else "cached"

    assert run() == "compiled"
    [file] = tmp_path.rglob(f"*.{ending}")
    file.write_bytes(damage(file.read_bytes()))
    assert [run(), run()] == ["compiled", "cached"]


@pytest.mark.parametrize(
    "line", ["generate sudoku --seed 1", "generate rushhour --grade 4 --seed 1"]
)
def test_with_compiling_turned_off(line, command):
    done = run_python("-m", "satpuzzle", *line.split(), NUMBA_DISABLE_JIT="1")
    assert (done.returncode, done.stdout, done.stderr) == (0, command(line)[1], "")


def check_after(setup, **environment):
    script = f"import sys\n{setup}\nfrom satpuzzle.__main__ import main\nmain()"
    sources = ["examples/boards/sudoku.txt"] * 3
    return run_python("-c", script, "check", "-j", "2", *sources, **environment)


FAILURES = {
    "ZeroDivisionError": "import satpuzzle as sp; sp.check = lambda *_, **__: 1 / 0",
    "ended early": "import pickle, satpuzzle as sp; sp.check = lambda *_, **__: pickle.loads(b'')",
    "numpy": "sys.modules['numpy'] = None",
    "typer": "sys.modules['typer'] = None",
    "a worker process was killed": """
import os, psutil, satpuzzle.core.parallel as parallel
parallel.SECONDS_ALONE = -1
parallel._run_chunk = lambda *_: psutil.Process().kill()
""",
}


@pytest.mark.parametrize("cause", FAILURES)
def test_a_failure_has_its_own_status_and_one_line(cause):
    done = check_after(FAILURES[cause])
    [line] = [line for line in done.stderr.splitlines() if "compiling" not in line]
    assert done.returncode == 4
    assert line.startswith("satpuzzle: internal failure: ") and cause in line


def test_a_traceback_on_request():
    done = check_after(FAILURES["ZeroDivisionError"], PYTHONDEVMODE="1")
    assert done.returncode == 4 and "Traceback" in done.stderr


def test_version(command):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert command("--version") == (0, f"satpuzzle {project['version']}\n", "")
