"""Random formulas with their truth tables, and the solvers that PySAT lists."""

from importlib.util import find_spec
from itertools import combinations, product

import pytest
from pysat.solvers import SolverNames

import satpuzzle as sp

LISTED = {key: names for key, names in vars(SolverNames).items() if key[0] != "_"}
NEEDS = {"cryptosat": "pycryptosat", "picosat": "pycosat"}
EVERY_SOLVER = [
    pytest.param(
        name, marks=pytest.mark.skipif(not find_spec(NEEDS.get(name, "pysat")), reason="absent")
    )
    for name in [*LISTED, *sp.SOLVERS]
]


def random_formula(rng, variables=7, projected=False):
    """With repeats, tautologies, unused variables and, now and then, an empty clause."""
    literals = [sign * variable for variable in range(1, variables + 1) for sign in (1, -1)]
    widths = rng.choices(range(5), [0.1, 1, 5, 9, 3], k=rng.randrange(3 * variables))
    shown = rng.sample(range(1, variables + 1), rng.randrange(variables + 1))
    clauses = [rng.choices(literals, k=width) for width in widths]
    return sp.Formula(clauses, variables, shown if projected else None)


def models(clauses, variables):
    """Each as its true literals, in order."""
    rows = product(*[(-variable, variable) for variable in range(1, variables + 1)])
    return [row for row in rows if all(set(clause) & set(row) for clause in clauses)]


def seen(rows, shown):
    return {tuple(x for x in row if shown is None or abs(x) in shown) for row in rows}


def pigeonhole(holes):
    sits = [[pigeon * holes + hole + 1 for hole in range(holes)] for pigeon in range(holes + 1)]
    apart = [[-a, -b] for hole in zip(*sits, strict=True) for a, b in combinations(hole, 2)]
    return sp.Formula(sits + apart, holes * (holes + 1))
