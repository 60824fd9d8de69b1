"""Hints and certificates on small boards that use each kind of row."""

import numpy as np
import pytest
from hypothesis import given, settings
from pysat.formula import CNF
from pysat.solvers import Solver

import satpuzzle as sp
from tests.language.routes import outside_solutions, seeds
from tests.reasoning.judge import assert_explained

RULES = {}


def rules(function):
    RULES[function.__name__] = function
    return function


@rules
def connected(model, rule, rng):
    cells = model.flags((3, 4))
    rule.holds(sp.connected(cells) & sp.connected(~cells))
    return cells


@rules
def premise(model, rule, rng):
    cells = model.flags((3, 3))
    rule.holds(cells[1, 1].implies(sp.connected(~cells)) & (cells[1, 1] | sp.connected(cells)))
    return cells


@rules
def loop(model, rule, rng):
    rule.loop(fence := model.borders((3, 3), outer=True))
    return fence


@rules
def tree(model, rule, rng):
    rule.acyclic(links := model.links((3, 3)))
    rule.connected(np.ones((3, 3), bool), links)
    return links


@rules
def islands(model, rule, rng):
    sizes = np.full((3, 4), -1)
    sizes[0, 0], sizes[2, 3] = rng.choice([-2, 2, 3, 4], 2)
    rule.islands(land := model.flags((3, 4)), sizes)
    return land


@rules
def regions(model, rule, rng):
    rule.regions(borders := model.borders((3, 3)), [None, 3][rng.integers(2)])
    return borders


@rules
def sized_regions(model, rule, rng):
    sizes = model.ints((2, 3), 1, 3)
    first, second = sp.geometry.pairs(sizes)
    rule.regions(
        first != second, sizes, ends=np.stack(sp.geometry.pairs(np.arange(6).reshape(2, 3)), -1)
    )
    return sizes


@rules
def tiling(model, rule, rng):
    level = [[(r, c), (r, c + 1)] for r in range(3) for c in range(3)]
    upright = [[(r, c), (r + 1, c)] for r in range(2) for c in range(4)]
    rule.tiling(borders := model.borders((3, 4)), level + upright)
    return borders


@rules
def runs(model, rule, rng):
    cells = model.choices((2, 5), range(3))
    rule.runs(cells, [[(1, 1), (2, 2)], [(1, 1), (1, 1)]])
    return cells


@rules
def sums(model, rule, rng):
    digits, planted = model.ints((3, 3), 1, 4), rng.integers(1, 5, (3, 3))
    rule.holds(digits.sum(axis=0) == planted.sum(axis=0))
    model.clue("weighed").holds(digits @ [1, 2, -3] == planted @ [1, 2, -3])
    return digits


@rules
def cages(model, rule, rng):
    digits, planted = model.ints((2, 3), 1, 6), rng.permutation(6).reshape(2, 3) + 1
    for axis in 0, 1:
        model.clue(f"cage {axis}").holds(sp.distinct(digits, axis, total=planted.sum(axis)))
    return digits


@rules
def nested(model, rule, rng):
    digits = model.ints((2, 3), 0, 3)
    rule.holds(
        (abs(digits[0] - digits[1]) == 1) | (digits.max(axis=0) == digits[0, digits[1, 0] % 3])
    )
    model.clue("view").holds(sp.sight.rising(digits) == 2)
    return digits


@rules
def lazy(model, rule, rng):
    cells = model.flags((2, 3))
    rule.lazy(lambda found: None if found[cells].sum() % 2 else (cells != found[cells]).any())
    return cells


class Drawn(sp.GridBoard):
    """One of the rules, with some entries of one of its solutions as clues."""

    cells = sp.Cells({".": 0})
    name = sp.Key(sp.Codec(str, str, "a name"), "")
    seed = sp.Key(sp.NUMBER, 0)
    clues = sp.Key(sp.Codec(tuple, repr, "clues"), ())

    def encode(self, model):
        rng = np.random.default_rng(self.seed)
        answer = RULES[self.name](model, model.rule(self.name), rng).ravel()
        for place, value in self.clues:
            model.clue(f"clue {place}").holds(answer[place] == value)


def drawn(name, seed):
    model, rng = sp.Model(), np.random.default_rng(seed)
    answer = RULES[name](model, model.rule(name), rng).ravel()
    [layer, *_] = model.layers.values()
    shape = layer.board_shape or layer.shown.shape
    found = [each[answer] for _, each in zip(range(60), sp.solutions(model), strict=False)]
    values = found[rng.integers(len(found))]
    places = np.flatnonzero(rng.random(answer.size) < rng.uniform(0.3, 0.9)).tolist()
    return Drawn(np.zeros(shape, int), name, seed, tuple((at, int(values[at])) for at in places))


@pytest.mark.parametrize("name", RULES)
@settings(max_examples=6)
@given(seed=seeds)
def test_each_step_follows_from_what_it_cites(name, seed):
    assert_explained(drawn(name, seed % 1000))


@pytest.mark.parametrize("name", [name for name in RULES if name != "lazy"])
def test_a_certificate_holds_the_whole_encoding(name, tmp_path):
    board = drawn(name, 1)
    count = len(outside_solutions(board))
    assert sp.count(board).value == count
    assert len(sp.check(board, certificate=tmp_path).solutions) == min(count, 2)
    if count == 1:
        with Solver(bootstrap_with=CNF(from_file=tmp_path / "claim.cnf")) as solver:
            assert not solver.solve()
        assert (tmp_path / "proof.drat").read_text().endswith("0\n")
    else:
        assert (tmp_path / "solution-2.txt").exists()


def test_a_lazy_rule_has_no_certificate(tmp_path):
    with pytest.raises(sp.PuzzleError, match="state the rule as constraints"):
        sp.check(drawn("lazy", 0), certificate=tmp_path)
