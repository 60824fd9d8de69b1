"""A lazy rule's cuts reach the solver as clauses, so helpers do not multiply the search."""

import pytest

import satpuzzle as sp


def test_a_cut_of_two_lines_is_one_clause():
    model, judged = sp.Model(), []
    x = model.bools(4)
    model.helpers(8)

    def cuts(answer):
        judged.append(answer)
        return ~x[:2].all() | x[2:].any() if answer[x].tolist() == [1, 1, 0, 0] else None

    model.rule("odd").lazy(cuts)
    assert sp.count(model) == (15, True)
    assert len(judged) < 40


@pytest.mark.parametrize(
    ("cut", "message"),
    [
        (lambda x: False, "returns constraints, or None"),
        (lambda x: x | ~x, "meets every cut"),
        (lambda x: sp.Model().bools(1), "another model"),
    ],
)
def test_a_cut_of_no_use_is_refused(cut, message):
    model = sp.Model()
    x = model.bools(1)
    model.rule("odd").lazy(lambda answer: cut(x))
    with pytest.raises(sp.PuzzleError, match=message):
        sp.solve(model)


def test_a_cut_of_nested_parts_leaves_them_fit_for_other_rules():
    model = sp.Model()
    x = model.bools(4)
    first, last = x[:3].sum() == 2, x[1:].sum() == 2
    model.rule("a pair").lazy(lambda answer: None if answer[first | last] else first | last)
    assert sp.count(model) == (9, True)
    model.require(first ^ last)
    assert sp.count(model) == (6, True)
