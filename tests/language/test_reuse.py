"""A reused function's rules are built once, and no board sees what another added to them."""

import numpy as np
import pytest

import satpuzzle as sp


def lines_puzzle(calls, after=lambda model, cells: cells):
    @sp.reused
    def one_a_line(model, is_open, count):
        calls.append(count)
        cells = model.flags(is_open.shape, where=is_open)
        for name, lines in sp.geometry.lines(cells).items():
            model.rule(name).holds(lines.sum(axis=1) == count)
        return after(model, cells)

    class Rooks(sp.GridBoard):
        cells = sp.Cells({".": 0, "#": 1, "R": 2})
        count = sp.Key(sp.NUMBER, 1)

        def encode(self, model):
            rook = one_a_line(model, self.cells != 1, self.count)
            model.givens(self.cells // 2, where=self.cells == 2)
            model.rule("corner").holds(~(rook[0, 0] & rook[-1, -1]) | (rook.sum() < 0))

    return Rooks


def test_boards_share_rules_only_where_their_arguments_are_equal():
    rooks = lines_puzzle(calls := [])
    texts = ["...\n...\n...", "R..\n...\n...", ".R.\n...\n...", "#..\n...\n...", "...\n...\n..."]
    assert [sp.count(rooks(text)).value for text in texts] == [5, 1, 2, 4, 5]
    assert sp.count(rooks(texts[0], 2)).value == 3
    assert calls == [1, 1, 2]


def test_one_boards_givens_are_not_shown_on_the_next():
    rooks = lines_puzzle([])
    sp.solve(rooks("R..\n...\n..."))
    rooks("...\n...\n...").encode(model := sp.Model(rooks("...\n...\n...")))
    assert not model.layers["grid"].shown.any()
    assert model.cells.ledger is model.ledger


@pytest.mark.parametrize(
    "after",
    [
        lambda model, cells: ~cells,
        lambda model, cells: model.givens(np.ones((2, 2), int), where=np.eye(2) > 0) or cells,
        lambda model, cells: model.rule("own").lazy(lambda answer: None) or cells,
    ],
)
def test_what_cannot_be_shared_is_refused(after):
    with pytest.raises(sp.ModelError, match="reused function"):
        sp.solve(lines_puzzle([], after)("..\n.."))


def test_unnamed_constraints_are_numbered_on_from_it():
    @sp.reused
    def start(model, count):
        model.require((cells := model.flags((2, 2))).sum() >= 1)
        return cells

    class Few(sp.GridBoard):
        cells = sp.Cells({".": 0})
        count = 1

        def encode(self, model):
            model.require(start(model, self.count).sum() <= 2)

    assert [*sp.compile(Few(["..", ".."])).stats.rules] == ["constraint 1", "constraint 2"]
    Few.count = [1]
    with pytest.raises(sp.ModelError, match="hashable"):
        sp.check(Few(["..", ".."]))
