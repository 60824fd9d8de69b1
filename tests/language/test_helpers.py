"""Helpers constrain the answer, and never add to its count."""

import satpuzzle as sp


def test_helper_integers_are_no_part_of_the_answer():
    model = sp.Model()
    n, parts = model.ints((), 0, 9), model.helper_ints(2, 1, 3)
    model.require(parts.sum() == n)
    assert sorted(answer[n] for answer in sp.solutions(model)) == [2, 3, 4, 5, 6]
    assert sp.count(model) == sp.count(model, presolve=False) == (5, True)
