"""Shrinking the budgets after which one stage hands over to the next, and watching the stages."""

from contextlib import ExitStack, contextmanager
from importlib import import_module
from unittest.mock import patch

from satpuzzle.compiler.presolve import Presolve
from satpuzzle.driver import query
from satpuzzle.driver.search import Search

# By module, the small values that each of its budgets is drawn from.
SMALL = {
    "driver.search": {
        "PATIENCE": [0, 300, 3000, 30_000],
        "PATIENCE_PER_LITERAL": [0],
        "GLIMPSE": [0, 300, 3000],
        "GLIMPSE_PER_LITERAL": [0],
        "SHALLOW": [0, 8],
        "FIRST_LESSON": [0, 2],
        "LESSON": [0, 0, 4],
        "GRAPH_LESSON": [0, 0, 4],
        "ROUNDS_RACED": [1, 3, 30],
    },
    "driver.counting": {
        "STRIDE": [1, 3],
        "WORK_TOWARDS_LIMIT": [0],
        "MOST_LISTED_BY_SOLVER": [1, 5],
        "MOST_LISTED_IN_PART": [1, 5, 1000, 1000],
    },
    "driver.possible": {
        "MOST_LISTED": [2, 300],
        "MOST_TRIED": [0, 5000],
        "MOST_IN_VAIN": [0, 1, 3],
        "LONG": [0, 10],
    },
    "driver.marginals": {"MOST_LISTED": [1, 5], "PATIENCE": [0, 3000]},
    "driver.witnesses": {"FEW_SOUGHT": [1, 30]},
    "compiler.presolve": {"SLICE": [500, 2_000_000]},
    "compiler.learning": {"ROOM": [300, 3000], "ROOM_PER_VARIABLE": [0, 3, 4]},
    "counting.case_split": {"PROBING_PATIENCE": [0, 3000]},
    "counting.diagrams": {
        "FEW_NODES": [16, 100, 1000],
        "MOST_NODES": [100, 1000, 10_000],
        "MOST_NUMBERS": [5000, 20_000_000],
    },
    "counting.elimination": {"MOST_PAIRS": [0, 4], "MOST_GROWTH": [0]},
    "counting.wide_total": {
        "NARROWEST_TOTAL": [2, 32],
        "MOST_ROUNDS": [0, 2, 20],
        "MOST_FRUITLESS_ROUNDS": [0, 2],
    },
    "planning.search": {"GLANCE": [1, 30]},
    "planning.packing": {"FIRST_POSITIONS": [1], "FIRST_LINKS": [1], "WORK_PER_SLICE": [1, 1000]},
    "loops.flow.normal": {"REROUTED_CELLS": [range(0), range(2501)]},
    "numbers.kropki.shortcut": {"LONG": [0, 2000, 20_000]},
    "shading.nonogram.shortcut": {
        "FEWEST_OPEN": [4, 250],
        "LEAST_OPEN_SHARE": [0],
        "PATIENCE_PER_CELL": [0, 30],
    },
}


def module(name):
    """By its path within `satpuzzle` or `encoders`."""
    is_stage = name.partition(".")[0] in ("compiler", "counting", "driver", "planning")
    return import_module(f"{'satpuzzle' if is_stage else 'encoders'}.{name}")


MODULES = [*map(module, SMALL)]


def drawn(rng):
    """A small value for every budget."""
    return {
        f"{home}.{name}": values[rng.integers(len(values))]
        for home, budgets in SMALL.items()
        for name, values in budgets.items()
    }


@contextmanager
def shrunk(budgets):
    """Each is changed in its own module, and in those of `SMALL` that have imported it."""
    with ExitStack() as changes:
        for path, value in budgets.items():
            home, _, name = path.rpartition(".")
            usual = getattr(module(home), name)
            for each in {module(home), *(m for m in MODULES if vars(m).get(name) is usual)}:
                changes.enter_context(patch.object(each, name, value))
        yield


@contextmanager
def tiring(after, steps):
    """Backtracking has its usual patience until it has passed some solutions, then so many steps.

    A patience that is small from the start seldom reaches a first solution.
    """
    solutions = Presolve.solutions

    def tired(presolve, most, patience, *arguments):
        yield from solutions(presolve, min(most, after), patience, *arguments)
        if presolve.found >= after and not presolve.is_exhausted:
            yield from solutions(presolve, most, min(patience, steps), *arguments)

    with patch.object(Presolve, "solutions", tired):
        yield


@contextmanager
def watched():
    """Gives a list of the stages that queries begin, as `Stats.route` names them.

    It also has "cuts" when some are added, and "mid-search" when backtracking hands over to a
    solver after it has found a solution.
    """
    stages, remainder = [], Search.remainder

    class Watched(query.Stats):
        def __setattr__(self, name, value):
            if name == "route" or (name == "cuts" and value):
                stages.append(value if name == "route" else name)
            super().__setattr__(name, value)

    def handing_over(search, *arguments):
        if search.presolve and search.presolve.found:
            stages.append("mid-search")
        return remainder(search, *arguments)

    with patch.object(query, "Stats", Watched), patch.object(Search, "remainder", handing_over):
        yield stages
