"""What has no meaning raises, naming the rule and what to write instead."""

import numpy as np
import pytest

import satpuzzle as sp


class Blank(sp.GridBoard):
    cells = sp.Cells({".": 0})

    def encode(self, model):
        model.flags(self.shape)


def names(board=None):
    model = sp.Model(board)
    x, n = model.bools((2, 2), "x"), model.ints((2, 2), 0, 2, "n")
    (a, b), (k, m) = x[0], n[0]
    given = {"np": np, "sp": sp, "model": model, "other": sp.Model().bools((2, 2))}
    given |= {"x": x, "n": n, "a": a, "b": b, "k": k, "m": m, "mask": np.eye(2, dtype=bool)}
    return given | {"rule": model.rule("mine")}


REFUSED = {
    "a & b": [
        *["bool(a)", "a and b", "a or b", "not a", "0 < k < 2", "k == m == 1", "any(x[0])"],
        *["max(k, m)", "k in [1, 2]", "[a] == [b]", "1 if a else 0"],
        "np.array([k, m]) == 1",
    ],
    "a & ~b": ["a - b", "1 - x", "np.subtract(mask, x)"],
    "a.implies(b)": ["a <= b", "x > 0"],
    "`~x` for that": ["-a + b", "k + -a", "2 * -x", "np.concatenate([-x, -1 * x])"],
    "brackets": ["k == 1 & a", "k == 1 | m == 2", "~n", "n & x"],
    "compare it": ["rule.holds(n)", "a | k", "np.where(n, 1, 2)", "rule.holds(x.sum())"],
    "use True, False": ["rule.holds(~False)", "rule.holds(None)", "x & ~(1 * mask)", "a | 'b'"],
    "models": ["x | other", "n + other", "np.stack([x, other])", "n[other.sum() % 2]"],
    "another model": ["rule.holds(other)", "rule.exactly(1, other)", "rule.connected(other)"],
    "declared twice": ["model.bools(2, 'x')", "model.ints(2, 0, 1, 'x')"],
    "do not match": ["x | x.ravel()", "n == np.arange(3)", "n < [1, 2, 3]", "n * [1, 2, 3]"],
    "do not fit": ["n @ [1]", "k @ n"],
    "must lead the shape": ["rule.holds(x, where=np.ones(4, bool))", "rule.holds(a, where=mask)"],
    "must fit the shape": ["rule.exactly([1, 1], x[0])", "rule.between(0, mask * 1, x)"],
    "x.implies": [
        *["rule.holds(x, where=x)", "rule.holds(x, where=x != sp.FALSE)", "n[x]", "x[x]"],
        *["rule.holds(x, where=1 * mask)", "model.helpers((2, 2), where=n > 0)"],
    ],
    "group numbers": ["x.sum(by=n)", "x.sum(by=mask)", "sp.distinct(n, by=[0, 1, 1])"],
    "either(a, b)": ["rule.either([a, b])", "rule.implies([a, b], a)", "rule.implies(a, (a, b))"],
    "axis=-1": [
        *["rule.either(any_of=[x, ~x])", "rule.exactly(1, [x, ~x])", "sp.distinct([n[0], n[1]])"],
        "sp.sight.first([x[0], x[1]])",
    ],
    "distinct([a, b, c])": ["sp.distinct(k, m)", "sp.distinct(n, n)"],
    "under a premise": [
        *["~sp.connected(x)", "-sp.connected(x)", "sp.connected(x).implies(a)"],
        *["sp.connected(x) == a", "sp.connected(x) + 1", "sp.connected(x) | sp.connected(~x)"],
        *["~(a & sp.connected(x))", "np.stack([a, sp.acyclic(x[0], [[0, 1], [1, 0]])])"],
    ],
    "only integers": [
        *["n / 2", "1 / n", "n * 0.5", "n == 1.0", "n < np.inf", "x * 0.5", "n.isin([0.5])"],
        *["sp.table([k, m], [(0.5, 1)])", "rule.exactly(1.5, x)", "n == None", "mask / n"],
        *["np.where(x, 0.5, 1)", "sp.pick([0.5, 1, 2], k)", "model.choices(2, [0.5, 1])"],
    ],
    "too large": ["n * 2**39 * 2**39", "n < 2**70", "n + np.uint64(2**63)", "(9 * n) ** 30"],
    ".filled(0)": ["n == np.ma.masked_array(1 * mask, mask)"],
    "takes constants": ["n.isin([k])", "sp.table([k, m], [(m, 1)])"],
    "may be 0": ["n // 0", "5 % n", "n // (n - 1)"],
    "this index may be": ["x[k]", "n[k - 1, 0]"],
    "sp.pick": ["[1, 2, 3][k]", "range(k)", "int(k)", "n ** k"],
    "solution[x]": ["int(a)", "np.asarray(x, bool)", "np.array(x, int)", "np.array(n, float)"],
    "has no meaning": [
        *["np.sort(n)", "np.unique(n)", "np.nonzero(x)", "np.where(x)", "np.mean(n)"],
        *["np.argmax(x)", "np.array_equal(x, x)", "np.zeros_like(x)", "np.sign(n)", "np.tril(x)"],
        *["np.stack([x, x], dtype=bool)", "np.pad(n, 1, 'edge')", "np.add.outer(n, n)"],
        *["np.dot(2, n)", "np.select([x], [n])"],
    ],
    "a = a | x": ["mask |= x"],
    "np.concatenate": ["np.pad(n, 1, constant_values=(1, 2))", "a | [a, x[0]]"],
    "copy()": ["x[0, 0] = True", "model.helpers((2, 2))[0][0] = a"],
    "n[i] == 3": ["n[0, 0] = 1"],
    "pad it first": ["n[:0].max()"],
    "one tuple": ["model.bools(2, 2)", "model.ints(2, 2, 3, 4)"],
    "shape, least, most": ["model.ints(1, 9, 3)"],
    "n.between": ["model.ints(1, 9, (3, 3))", "model.ints(2, 0, 1.5)"],
    "goes in where=": ["model.flags((2, 2), mask)", "model.choices(2, [1, 2], ['one'])"],
    "a length from 1": [
        "rule.runs(np.stack([~x, x], -1), [[(0, 1)], []])",
        "rule.runs(np.stack([~x, x], -1), [[(1, 2)], []])",
    ],
    "ends": ["sp.acyclic(x[0])", "sp.loop(x[0], [[0, 1]])", "sp.connected(x[0])"],
}


@pytest.mark.parametrize(
    ("code", "advice"), [(code, advice) for advice, codes in REFUSED.items() for code in codes]
)
def test_it_is_refused_by_name_with_advice(code, advice):
    given = names()
    with pytest.raises(sp.ModelError) as raised:
        exec(code, given)
    assert advice in str(raised.value)
    assert "'mine'" in str(raised.value)
    assert sp.count(given["model"]) == (2**4 * 3**4, True)


@pytest.mark.parametrize(
    "code",
    [
        "model.require(a, b)",
        "sp.solve(model, assume=[1])",
        "sp.solve(model, assume=[other])",
        "sp.solve(model, assume=[k])",
        "sp.count(model, on=other)",
        "sp.solve(model)[other]",
        "model.minimize(n)",
    ],
)
def test_a_question_with_no_meaning_is_refused(code):
    with pytest.raises(sp.ModelError):
        exec(code, names())


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("np.where(x == sp.FALSE, sp.TRUE, x)", "x.is_possible"),
        ("np.arange(4).reshape(2, 2)[(x != sp.FALSE) & mask]", "x.is_possible"),
        ("rule.holds(np.array(x, int).sum(axis=0) == 1)", "holds no unknown"),
        ("rule.holds(np.array([[2, 3], [4, 5]]))", "not a literal"),
    ],
)
def test_on_a_board_literals_are_not_taken_for_numbers(code, advice):
    with pytest.raises(sp.ModelError, match=advice):
        exec(code, names(Blank(["..", ".."])))


@pytest.mark.parametrize(
    "code",
    [
        *["sum(x.flat) == 2", "np.sum([a, b]) == 1", "np.count_nonzero(x, axis=0) == 1"],
        *["np.array([a, b]) | x", "np.array([k, m]) + n > 2", "np.logical_or.reduce(x, axis=1)"],
        *["np.add.reduce(n, axis=None) == 3", "np.dot([1, 2], n) == 2", "np.diff(n, 1, 0) == 1"],
        *["np.where(a, [k, m], [m, 1]) == 1", "np.where([a, b], n, 1) == 1", "mask == x", "x == 1"],
        *["np.hstack(np.hsplit(n, 2)[::-1]) > n", "np.rot90(x) ^ np.roll(x, 1)", "[a, k > 0]"],
        *["np.maximum(x, n) == 1", "np.full_like(x, a) == x", "np.tile(n, 2)[:, 1:3] < n"],
        *["(each != 1 for each in n.flat)", "np.append(n, 2).prod() == 4", "7 // (n + 1) == 3"],
        *["np.int64(1) < n", "np.True_ & x", "np.uint8([1, 2]) - n < 0", "n[1 * a, 1 * b] == 2"],
    ],
)
def test_a_numpy_habit_means_what_it_does_in_numpy(code):
    given, expected = names(), 0
    given["model"].require(eval(code, given))
    compiled = compile(code, "", "eval")
    for values in np.ndindex((2,) * 4 + (3,) * 4):
        x, n = np.array(values[:4], bool).reshape(2, 2), np.reshape(values[4:], (2, 2))
        plain = given | {"x": x, "n": n, "a": x[0, 0], "b": x[0, 1], "k": n[0, 0], "m": n[0, 1]}
        value = eval(compiled, plain)
        expected += bool(np.all(value if hasattr(value, "ndim") else list(value)))
    assert sp.count(given["model"]) == (expected, True)


def test_a_list_of_constraints_may_hold_any_shapes_and_graph_rows():
    model = sp.Model()
    x = model.bools((1, 3))
    model.require([sp.connected(x), x[0, ::2]])
    assert [found[x].tolist() for found in sp.solutions(model)] == [[[True, True, True]]]


def test_a_constraint_keeps_the_constants_that_it_was_given():
    model, wanted = sp.Model(), np.array([1, 2])
    x = model.bools((2, 3))
    constraint = x.sum(axis=-1) == wanted
    wanted[:] = 0
    model.require(constraint)
    assert sp.count(model).value == 9


@pytest.mark.parametrize("verb", [sp.dumps, sp.measure, sp.fingerprint])
def test_a_puzzle_with_no_kind_is_told_to_name_one(verb):
    class Lamps(sp.GridBoard):
        cells = sp.Cells({".": 0})

        def encode(self, model):
            model.require(model.flags(self.shape))

    assert sp.check(Lamps("..")).status == "unique"
    with pytest.raises(sp.PuzzleError, match='kind = "lamps"'):
        verb(Lamps(".."))
