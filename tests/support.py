"""What the tests share: the optional corpus, and exhaustive search as the judge of every route."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import satpuzzle as sp
from satpuzzle.boards.registry import installed

ROOT = Path(__file__).parent.parent
CORPUS = Path(os.environ.get("SATPUZZLE_CORPUS", ROOT.parent / "shared" / "corpus"))
BUILT_IN = sorted(installed().points)  # `sp.kinds()` also has those that other tests define
SOLVERS = [name for name in sp.SOLVERS if name != "picosat" or find_spec("pycosat")]
ROUTES = [
    {},
    {"presolve": False, "lazy": True},
    *({"presolve": False, "solver": name} for name in SOLVERS),
]


def each_outcome(boards):
    """Each board of a collection or, in place of a bad one, its error's message."""
    found = []
    while True:
        try:
            found.append(next(boards))
        except sp.BoardError as error:
            found.append(str(error))
        except StopIteration:
            return found


def corpus(name, *keys):
    """The cases in one file of the corpus that have these keys. Skips if there is no corpus."""
    path = CORPUS / f"{name}.jsonl"
    if not path.exists():
        pytest.skip("no corpus of boards with known answers")
    cases = [json.loads(line) for line in path.read_text().splitlines()]
    cases = [case for case in cases if case.keys() >= set(keys)]
    assert cases, f"no case in {name} has {keys}"
    return cases


def run_python(*arguments, **environment):
    """A fresh interpreter's exit status and output, run in the project's folder."""
    command, env = [sys.executable, *arguments], {**os.environ, **environment}
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=ROOT, env=env)


def every_grid(options):
    """All grids in which each cell takes one of its options (rows of lists)."""
    shape = len(options), len(options[0])
    for values in product(*(cell for row in options for cell in row)):
        yield np.array(values).reshape(shape)


def accepted(board, candidates):
    """The candidates that the rules checker has nothing against."""
    answers = (c if isinstance(c, sp.Solution) else sp.Solution(c) for c in candidates)
    return [answer for answer in answers if next(board.violations(answer), None) is None]


def assert_solutions(board, expected, routes=ROUTES):
    """Every verb, by every route, agrees with the full list of a board's solutions."""
    assert sp.parse(sp.dumps(board)) == board
    status = ["unsolvable", "unique", "multiple"][min(len(expected), 2)]
    for route in routes:
        listed = list(sp.solutions(board, **route))
        assert len(listed) == len(expected), route
        assert set(listed) == set(expected), route
        assert sp.count(board, **route) == (len(expected), True), route
        verdict = sp.check(board, **route)
        assert verdict.status == status, route
        assert len(set(verdict.solutions) & set(expected)) == min(len(expected), 2), route
        assert sp.solve(board, **route) in (expected or [None]), route
        if expected:
            grids = np.array([solution.grid for solution in expected])
            same = sp.cells_of((grids == grids[0]).all(axis=0))
            assert dict(sp.forced(board, **route)) == {c: grids[0][c] for c in same}, route
