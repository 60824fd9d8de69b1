"""Boards that name a `givens_field` share their rules, and must share nothing else."""

import pytest

import satpuzzle as sp


class Latin(sp.GridBoard):
    kind = "test._latin"
    givens = sp.Numbers()
    givens_field = "givens"

    def encode(self, model):
        number = model.ints(self.shape, 1, 3)
        model.rule("line").holds([sp.distinct(number), sp.distinct(number, axis=0)])
        model.givens(self.givens, where=self.givens.shown)


class Sparse(sp.GridBoard):
    kind = "test._sparse"
    givens = sp.Cells({".": 0, "x": 1})
    givens_field = "givens"

    def encode(self, model):
        model.rule("few").at_most(2, model.flags(self.shape))
        model.givens(self.givens, where=self.givens > 0)


@pytest.mark.parametrize(("given", "count"), [("0", 0), ("4", 0), ("99", 0), ("?", 4), ("2", 2)])
def test_a_given_need_not_be_a_value(given, count):
    assert len(list(sp.solutions(Latin([f"1 {given} .", ". . .", ". . ."])))) == count


def test_a_blank_may_have_the_code_of_a_value():
    assert len(list(sp.solutions(Sparse(["x.."])))) == 3


def test_a_random_search_leaves_the_shared_rules_alone():
    board = Sparse(["...."] * 4)
    before = sp.solve(board)
    sp.candidates(board)
    assert sp.solve(board) == before


def test_rules_are_built_once_for_each_value_of_the_other_fields():
    built = []

    class Limited(sp.GridBoard):
        kind = "test._limited"
        givens = sp.Cells({".": 0, "x": 1})
        most = sp.Key(sp.Codec(int, str, "a number"), 0)
        givens_field = "givens"

        def encode(self, model):
            built.append(self.most)
            model.rule("few").at_most(self.most, model.flags(self.shape))
            model.givens(self.givens, where=self.givens > 0)

    boards = [Limited([row], most) for most in (1, 2) for row in ("...", "x..")]
    assert [len(list(sp.solutions(board))) for board in boards] == [4, 1, 7, 3]
    assert built == [1, 2]
