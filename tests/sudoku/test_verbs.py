"""No verb ignores an extra rule, whether it is built in, a setter's class, or a function."""

import math
import random

import numpy as np
import pytest

import satpuzzle as sp
from encoders.numbers.sudoku import Rule, Sudoku
from encoders.numbers.sudoku import rules as R
from tests.sudoku.samples import SORTS, by_checker, empty, grids, random_rule


class Product(Rule):
    """Digits in yellow cells multiply to their number."""

    key = "product"

    def constraints(self, digit):
        return self.on(digit).prod() == self.number

    def is_kept(self, grid, board):
        return math.prod(self.on(grid)) == self.number


class OddCage(R.Killer):
    def constraints(self, digit):
        return self.on(digit).sum() % 2 == 1


def corners(model, digit):
    """The top corners differ by 3."""
    model.clue("corners").holds(abs(digit[0, 0] - digit[0, -1]) == 3)


def lazily(model, digit):
    def cuts(answer):
        if answer.grid[0, 0] != 4:
            yield digit[0, 0] != answer.grid[0, 0]

    model.rule("first").lazy(cuts)


OWN = {
    Product("r1c1 r2c3", 4): lambda g: g[0, 0] * g[1, 2] == 4,
    OddCage("r1c1 r2c3 r3c2"): lambda g: {g[0, 0], g[1, 2], g[2, 1]} in ({1, 2, 4}, {2, 3, 4}),
    corners: lambda g: {g[0, 0], g[0, 3]} == {1, 4},
    lazily: lambda g: g[0, 0] == 4,
    (lambda model, digit: digit[0, 0] > digit[3, 3]): lambda g: g[0, 0] > g[3, 3],
}  # fmt: skip


@pytest.mark.parametrize("rule", OWN)
def test_a_setters_rule_works_with_every_verb(rule):
    board = empty(rules=[rule, R.Thermometer("r4c1 r4c2 r4c3")])
    right = [g for g in grids() if OWN[rule](g) and g[3, 0] < g[3, 1] < g[3, 2]]
    assert sp.count(board) == (len(right), True)
    assert (sp.candidates(board) == (np.array(right)[..., None] == [1, 2, 3, 4]).any(axis=0)).all()
    wrong = next(g for g in grids() if not OWN[rule](g) and g[3, 0] < g[3, 1] < g[3, 2])
    assert sp.verify(board, wrong) and not sp.verify(board, right[0])
    assert not sp.within(board.replace(givens=wrong), "chain")
    made = sp.generate("sudoku", 4, seed=1, rules=list(board.rules))
    assert made.rules == board.rules and sp.grade(made).status == "unique"
    assert sp.explain(made)[-1].after["grid"].tolist() == sp.solve(made).grid.tolist()
    assert len(sp.rules(board).splitlines()) > 2 and "<svg" in sp.draw(board).svg
    assert [each.value for each in sp.batch(sp.count, [board], workers=1)] == [len(right)]


def test_saving_never_drops_a_setters_rule(tmp_path):
    board = empty(rules=[Product("r1c1 r2c3", 4)])
    assert "product: 4 r1c1 r2c3" in sp.dumps(board)
    assert sp.parse(sp.dumps(board)) == board
    with pytest.raises(sp.PuzzleError, match="cannot hold the rule product"):
        sp.dumps(board, "fpuzzles")
    richer = Product("r1c1")
    richer.factor = 2
    for rule in corners, OddCage("r1c1"), richer:
        for save in sp.dumps, Sudoku.to_json, lambda board: sp.save(board, tmp_path / "b.txt"):
            with pytest.raises(sp.PuzzleError, match="cannot hold the rule"):
                save(empty(rules=[rule]))
    assert not list(tmp_path.iterdir())


def test_a_function_is_asked_afresh():
    wanted = [1]
    board = empty(rules=[lambda model, digit: digit[0, 0] == wanted[0]])
    assert sp.solve(board).grid[0, 0] == 1
    wanted[0] = 2
    assert sp.solve(board).grid[0, 0] == 2


def test_a_subclass_keeps_its_arguments_and_obeys_rules(own_kinds):
    class Parity(Sudoku):
        odd = sp.Cells({".": 0, "o": 1})

        def encode(self, model):
            super().encode(model)

    board = Parity(["...."] * 4, None, False, None, ["o..."] * 4, rules=[R.Even("r1c2")])
    assert sp.parse(sp.dumps(board)) == board
    assert sp.count(board).value == 144
    assert "grey square" in sp.rules(board)


def test_the_ladder_finishes_only_unique_boards():
    rng, finished = random.Random(0), 0
    for cls in SORTS * 2:
        givens = rng.choice(grids()) * (np.reshape([rng.random() for _ in range(16)], (4, 4)) < 0.3)
        board = Sudoku(givens, rules=[random_rule(cls, rng)])
        if sp.within(board, "chain"):
            finished += 1
            assert len(by_checker(board, grids())) == 1
    assert finished


def test_named_techniques_work_beside_rules():
    board = sp.generate("sudoku", grade="pointing", seed=1, rules="anti-knight")
    assert sp.grade(board).technique == "pointing"
    assert sp.check(board.replace(rules=[])).status == "multiple"
    steps = sp.explain(board)
    assert any("[pointing]" in step.sentence for step in steps)
    assert any("knight's move" in step.sentence for step in steps)


def test_packs_tell_boards_apart_by_their_rules():
    givens = np.diag([1, 2, 0, 0])
    for rule, is_same in (R.AntiKnight(), True), (R.Thermometer("r1c2 r1c3"), False):
        one, other = (Sudoku(each, rules=[rule]) for each in (givens, 2 * givens))
        assert (sp.fingerprint(one) == sp.fingerprint(other)) == is_same
        assert sp.fingerprint(one) != sp.fingerprint(Sudoku(givens))
    assert len([*sp.dihedral(empty(rules=[R.RowIndexer("r1c2")]))]) == 2
    assert "rules" not in empty().to_json()


@pytest.mark.parametrize(
    "rules",
    ["killer", "thermo", "arrow", "xv", "anti-knight", "renban", "whispers", "kropki", "xv,killer"],
)
def test_generation(rules):
    board = sp.generate("sudoku", 6, seed=3, rules=rules)
    assert board == sp.generate("sudoku", 6, seed=3, rules=rules.split(","))
    assert len({rule.key for rule in board.rules}) > rules.count(",")
    assert sp.check(board, presolve=False).status == "unique"
    assert sp.check(board.replace(rules=[])).status == "multiple"


def test_generation_refuses_the_impossible():
    with pytest.raises(sp.PuzzleError, match="no 4x4 sudoku obeys"):
        sp.generate("sudoku", 4, rules="non-consecutive")
    with pytest.raises(sp.PuzzleError, match="try killer"):
        sp.generate("sudoku", rules="chess")


def test_the_command(command, tmp_path):
    pack = tmp_path / "pack.json"
    assert command(f"pack build sudoku -n 3 --size 4 --set rules=killer -j 1 -o {pack}")[0] == 0
    assert command(f"pack verify {pack}")[0] == 0
    link = sp.dumps(empty(rules=[R.Killer("r1c1 r1c2", 3)]), "fpuzzles").strip()
    code, out, _ = command(f"candidates '{link}'")
    assert code == 0 and out.splitlines()[1].split() == ["12", "12", "34", "34"]
    assert "dashed cage" in command(f"rules '{link}'")[1]
    assert "<svg" in command(f"render '{link}' --show candidates")[1]
    assert "short link" in command("check https://sudokupad.app/abcdef")[2]
