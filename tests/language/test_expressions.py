"""Random nested expressions, against NumPy's value for them under every assignment."""

import numpy as np
import pytest
from hypothesis import given, settings

import satpuzzle as sp
from satpuzzle.rows import sums
from tests.campaign import budgets
from tests.language.routes import ROUTES, assert_minimal_clash, assert_solutions, flat, run, seeds
from tests.language.terms import Terms


def post(terms, name):
    """Post a random rule, mostly one that some assignment meets. Returns those that do."""
    term = terms.term(bool, terms.shape(), terms.pick(1, 1, 2, 3))
    rule, shape = terms.model.rule(name), term.values[0].shape
    holds, premise = terms.chance(0.6), terms.leaf(bool, terms.narrower(shape))
    if terms.chance(0.3):
        function = lambda p, x: ~p | (x if holds else ~x)  # noqa: E731
        term, holds = terms.apply(f"under {holds}", function, premise, term), True
    where = None
    if terms.chance(0.7):
        is_met = terms.pick(*term.values) == holds
        where = np.asarray(is_met.all(axis=-1) if shape and terms.chance(0.3) else is_met)
    rule.holds(term.unknown if holds else ~term.unknown, where=where)
    terms.notes.append(f"{name}: {term.text} is {holds} where {where}")
    asked = (value if where is None else value[where] for value in term.values)
    return {
        each for each, value in zip(terms.assignments, asked, strict=True) if (value == holds).all()
    }


def check_rules(terms):
    allowed = {name: post(terms, name) for name in "abc"[: terms.pick(1, 1, 2, 3)]}
    everything = set(terms.assignments)
    assert_solutions(terms.model, everything.intersection(*allowed.values()))
    assert_minimal_clash(terms.model, allowed, everything)


def check_queries(terms):
    allowed, model, route = post(terms, "a"), terms.model, terms.pick(*ROUTES)
    solutions = list(sp.solutions(model, **route))
    later = [terms.term(kind, terms.shape(), 2) for kind in (bool, int)]
    assumed = terms.term(bool, (), 2)
    terms.notes += [term.text for term in (*later, assumed)]
    number = {each: at for at, each in enumerate(terms.assignments)}
    for solution in solutions[:: 1 + len(solutions) // 6]:
        for term in later:
            value = term.values[number[flat(solution)]]
            assert np.array_equal(solution[term.unknown], value)
    left = [number[each] for each in allowed if assumed.values[number[each]]]
    assert sp.count(model, assume=[assumed.unknown], **route) == (len(left), True)
    for term in later:
        shown = {term.values[at].tobytes() for at in left}
        counted = sp.count(model, on=term.unknown, assume=assumed.unknown, **route)
        assert counted == (len(shown), True)
    assert sp.count(model, **route) == (len(allowed), True)


@settings(max_examples=120)
@given(seeds)
def test_rules_have_the_solutions_that_enumeration_finds(seed):
    run(check_rules, Terms(seed))


@settings(max_examples=60)
@given(seeds)
def test_expressions_can_be_read_assumed_and_projected_on(seed):
    run(check_queries, Terms(seed))


@given(seeds)
def test_rules_have_those_solutions_wherever_a_stage_hands_over(seed):
    with budgets.shrunk(budgets.drawn(np.random.default_rng(seed))):
        run(check_rules, Terms(seed))


@given(seeds)
def test_sums_may_be_added_in_binary(seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sums, "MOST_ORDERED_CLAUSES", 0)
        run(check_rules, Terms(seed))


def test_a_long_sum_with_large_weights_is_exact():
    weights = np.random.default_rng(0).integers(10**5, 10**6, 20)
    totals = [0]
    for weight in weights.tolist():
        totals += [total + weight for total in totals]
    model, wanted = sp.Model(), totals[1234]
    model.require((model.bools(20) @ weights).between(wanted, wanted + 40))
    expected = [n for n, total in enumerate(totals) if wanted <= total <= wanted + 40]
    assert sp.compile(model).stats.clauses < 20_000  # only adders are so few
    found = [
        solution["x1"] @ 2 ** np.arange(20) for solution in sp.solutions(model, presolve=False)
    ]
    assert sorted(found) == expected


def test_forced_values_are_read_by_unknown_or_by_name():
    model = sp.Model()
    x, n = model.bools(2, "x"), model.ints(2, 1, 3, "n")
    model.require([x[0], n[1] - n[0] >= 1, x[1].implies(n[0] == 2)])
    assert dict(sp.forced(model)) == {"x[0]": True}
    known = sp.forced(model, assume=[x[1]])
    assert (known[n].tolist(), known["n[1]"], known[~x[0]]) == ([2, 3], 3, False)
    assert sp.forced(model)[x].tolist() == [True, None]
    clash = sp.clash(model, assume=[x[0], x[1], n[1] < 3])
    assert sorted(map(str, clash)) == ["assumption 2", "assumption 3", "constraint 1"]


def test_what_rises_may_leave_out_the_places_off_the_board():
    model = sp.Model()
    heights = model.ints((1, 3), 1, 3)
    model.require(heights == [[1, 3, 2]])
    seen = sp.sight.rising(sp.geometry.sightlines(heights), above=0)
    assert sp.solve(model)[seen].tolist() == [[[0, 1, 0, 0], [0, 1, 0, 1], [0, 0, 0, 1]]]
