"""Every kind of row on random small graphs and grids, against networkx and plain enumeration."""

import numpy as np
import pytest
from hypothesis import given, settings

import satpuzzle as sp
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.driver.query import Query
from satpuzzle.driver.search import Search
from satpuzzle.rows import kinds
from satpuzzle.rows.literals import assigned, blank_assignment
from tests.language.routes import assert_minimal_clash, assert_solutions, flat, run, seeds
from tests.language.structures import GRAPH_ROWS, WHOLE_MODELS, Structures


def post(case, kind, name):
    """Post a graph row, maybe under a premise. Returns the assignments that meet it."""
    constraint, holds = getattr(case, kind)()
    premises, read = case.literals(case.pick(0, 0, 1, 2))
    if len(premises):
        constraint = premises.implies(constraint)
    case.model.require(constraint, name)
    return {v for v in case.assignments if not any(read(v) or [True]) or holds(v)}


def assert_sound(case, expected):
    """From random partial assignments, nothing is deduced or cut that a solution has."""
    model, table = case.model, case.model.table()
    full = [values.copy() for values in Search(table, Query(presolve=False)).assignments()]
    assert {flat(model.solution(values)) for values in full} == expected
    answers = np.flatnonzero(table.is_answer).tolist()
    for _ in range(8):
        chosen = np.array(case.random.sample(answers, case.random.randint(0, len(answers))), int)
        signs = np.array([case.pick(1, -1) for _ in chosen], int)
        if full and case.chance(0.5):
            signs = case.pick(*full)[chosen]
        left = [values for values in full if (values[chosen] == signs).all()]
        presolve = Presolve(table, sp.Budget())
        is_consistent = all(presolve.assume(int(literal)) for literal in chosen * signs)
        if left:
            assert is_consistent and presolve.consistent
            drawn = np.array(answers, int) * presolve.values[answers]
            assert all((values[drawn[drawn != 0]] > 0).all() for values in left)
        for partial in assigned(blank_assignment(table.variables), chosen, signs), presolve.values:
            for row in np.flatnonzero(table.kind > 0).tolist():
                for cut in kinds.faults(table, row, partial):
                    assert (partial[cut] < 0).all()
                    assert all((values[cut] > 0).any() for values in full)


def check_row(case, kind):
    if kind in GRAPH_ROWS:
        case.declare(case.pick(3, 5, 6, 7))
        expected = post(case, kind, kind)
    else:
        holds = getattr(case, kind)()
        expected = set(filter(holds, case.assignments))
    assert_solutions(case.model, expected)
    assert_sound(case, expected)


def check_together(case):
    case.declare(5)
    allowed = {name: post(case, case.pick(*GRAPH_ROWS), name) for name in "abc"}
    everything = set(case.assignments)
    assert_solutions(case.model, everything.intersection(*allowed.values()))
    assert_minimal_clash(case.model, allowed, everything)


def check_lazy(case):
    case.declare(4)
    model, x, n = case.model, case.x, case.model.ints((), 0, 2)
    case.domains.append(range(3))
    everything, helper = set(case.assignments), model.helpers()
    model.require(helper.implies(x[0]), "helper")
    allowed = {"helper": everything, "graph": post(case, case.pick(*GRAPH_ROWS), "graph")}
    allowed["lazy"] = set(case.random.sample(case.assignments, case.pick(0, 3, 30)))
    style = case.noted(case.pick("clause", "nested", "sum", "reject", "helper"))
    if style == "helper":
        allowed["lazy"] = {v for v in everything if v[0]}

    def cuts(candidate):
        if style == "helper" and not candidate[helper]:
            yield sp.FALSE
        elif style != "helper" and flat(candidate) not in allowed["lazy"]:
            differs = x != candidate[x]
            yield {
                "clause": np.where(candidate[x], ~x, x).any() | (n != candidate[n]),
                "nested": differs.any() | (abs(n - candidate[n]) > 0),
                "sum": differs.sum() + (n - candidate[n]) ** 2 >= 1,
                "reject": sp.FALSE,
            }[style]

    model.rule("lazy").lazy(cuts)
    assert_solutions(model, allowed["lazy"] & allowed["graph"], has_cnf=False)
    if style != "helper":
        assert_minimal_clash(model, allowed, everything)


@pytest.mark.parametrize("kind", GRAPH_ROWS + WHOLE_MODELS)
@settings(max_examples=20)
@given(seed=seeds)
def test_a_row_has_the_solutions_that_enumeration_finds_and_is_sound(kind, seed):
    run(check_row, Structures(seed), kind)


@settings(max_examples=20)
@given(seeds)
def test_graph_rows_hold_together_and_are_blamed_by_name(seed):
    run(check_together, Structures(seed))


@settings(max_examples=12)
@given(seeds)
def test_a_lazy_rule_is_exact_whatever_its_cuts(seed):
    run(check_lazy, Structures(seed))


@pytest.mark.parametrize("pieces", [[[(0, 0), (0, 2)], [(0, 1)]], []])
def test_a_piece_in_two_parts_is_no_region(pieces):
    model = sp.Model()
    model.rule("tiles").tiling(model.borders((1, 3)), pieces)
    assert_solutions(model, [])


def test_a_count_under_a_premise_may_have_no_upper_bound():
    model = sp.Model()
    x = model.bools(4)
    model.require(x[0].implies(x[1:].sum() >= 2))
    assert sp.count(model, timeout=5) == (8 + 4, True)
