"""Holding every route to a set of solutions that plain enumeration found."""

import numpy as np
from hypothesis import strategies as st
from pysat.solvers import Solver

import satpuzzle as sp

ROUTES = [{}, {"presolve": False, "lazy": True}, {"presolve": False}]

seeds = st.integers(0, 2**32)


def run(check, case, *options):
    """On a failure, say what the random case was."""
    try:
        check(case, *options)
    except Exception as error:
        error.add_note("\n".join(case.notes))
        raise


def flat(solution):
    return tuple(int(v) for values in solution.layers.values() for v in np.ravel(values))


def outside_solutions(subject):
    """What a bare SAT solver lists for the whole CNF, projected on the answer variables."""
    cnf, found = sp.compile(subject), []
    with Solver(name="glucose4") as solver:
        for clause in cnf.clauses:
            solver.add_clause(clause)
        while solver.solve():
            true = {literal for literal in solver.get_model() if literal > 0}
            found.append(flat(cnf.decode(true)))
            solver.add_clause([-v if v in true else v for v in cnf.answer_variables])
    return found


def assert_solutions(model, expected, *, has_cnf=True):
    """`expected` lists the values of a model's variables, end to end, in each solution."""
    expected = sorted(expected)
    for route in ROUTES:
        assert sorted(map(flat, sp.solutions(model, **route))) == expected, route
        assert sp.count(model, **route) == (len(expected), True), route
        status = ["unsolvable", "unique", "multiple"][min(len(expected), 2)]
        assert sp.check(model, **route).status == status, route
        if expected:
            forced = sp.forced(model, **route)
            columns = [set(column) for column in zip(*expected, strict=True)]
            assert list(forced.values()) == [min(c) for c in columns if len(c) == 1], route
    if has_cnf:
        assert sorted(outside_solutions(model)) == expected


def assert_minimal_clash(model, allowed, everything):
    """`allowed` maps each rule's name to the assignments that meet it."""

    def can_hold(names):
        return bool(everything.intersection(*(allowed[name] for name in names)))

    for route in ROUTES:
        clash = sp.clash(model, **route)
        assert (clash is None) == can_hold(allowed), route
        if clash is not None:
            names = [reason.rule for reason in clash]
            assert len(set(names)) == len(names) and not can_hold(names), route
            assert all(can_hold(set(names) - {name}) for name in names), route
