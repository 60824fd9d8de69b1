"""The benchmarks still run. Nothing here is timed."""

import sys
from importlib import import_module
from importlib.util import find_spec

import pytest

from benchmarks import mutation

NEEDS = {
    "book": None,
    "browser": None,
    "campaign": None,
    "census": None,
    "certificates": None,
    "checking": "puzzlekit",
    "commands": "puzzlekit",
    "dataset": None,
    "desk": None,
    "difficulty": None,
    "first_use": None,
    "genres": None,
    "generating": None,
    "hints": None,
    "iss": None,
    "looks": None,
    "numberlink": None,
    "probabilities": "ms_toollib",
    "routes": None,
    "scaling": None,
    "setting": None,
    "special_cases": None,
}


@pytest.mark.parametrize("name", NEEDS)
def test_quick_mode_prints_a_table(name, monkeypatch, capsys):
    if NEEDS[name] and not find_spec(NEEDS[name]):
        pytest.skip("needs the peers extra")
    monkeypatch.setattr(sys, "argv", [name, "--quick"])
    try:
        import_module(f"benchmarks.{name}").main()
    except SystemExit as exit:
        assert not exit.code
    assert capsys.readouterr().out.count("\n|") >= 2


def test_what_is_to_be_mutated_is_there():
    for pattern, *names in map(str.split, mutation.TARGETS):
        source = "".join(path.read_text() for path in mutation.ROOT.glob(pattern))
        assert source and all(f"def {name}(" in source for name in names), pattern
