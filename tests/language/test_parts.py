"""Models that fall apart have too many solutions to list, and are counted part by part."""

from itertools import product
from math import prod

import pytest
from hypothesis import given, settings

import satpuzzle as sp
from satpuzzle.driver import counting, search
from tests.language.routes import ROUTES, seeds
from tests.language.terms import Terms
from tests.language.test_expressions import post


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("order", ["ab", "ba"])
def test_a_rule_that_is_switched_off_joins_nothing(order, route):
    model = sp.Model()
    on, digits = model.bools(), {name: model.ints(3, 1, 9) for name in order}
    model.require([~on, on.implies(digits["a"].sum() == 12), digits["b"].sum() >= 12])
    ways = sum(sum(each) >= 12 for each in product(range(1, 10), repeat=3))
    assert sp.count(model, **route) == (9**3 * ways, True)


def test_what_only_such_a_rule_holds_is_not_listed():
    model = sp.Model()
    on, digits = model.bools(), model.ints(20, 1, 9)
    model.require([~on, on.implies(digits.sum() == 50)])
    assert sp.count(model) == (9**20, True)


@settings(max_examples=60)
@given(seeds)
def test_the_counts_of_random_parts_are_multiplied(seed):
    model, allowed = sp.Model(), []
    for part in range(3):
        terms = Terms(3 * seed + part, model)
        allowed.append(post(terms, "a") & post(terms, "b") if part else post(terms, "a"))
    columns = [set(column) for each in allowed for column in zip(*each, strict=True)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "PATIENCE", 0)
        patch.setattr(search, "PATIENCE_PER_LITERAL", terms.pick(0, 5))
        patch.setattr(counting, "MOST_LISTED_BY_SOLVER", 1)
        for route in ROUTES[:2]:
            assert sp.count(model, **route) == (prod(map(len, allowed)), True), route
            if all(allowed):
                forced = list(sp.forced(model, **route).values())
                assert forced == [min(each) for each in columns if len(each) == 1], route
