"""Random expressions, each beside the value that plain NumPy gives it under every assignment."""

import operator as op
import random
from itertools import product
from math import prod
from typing import Any, NamedTuple

import numpy as np

import satpuzzle as sp

COMPARISONS = [op.eq, op.ne, op.lt, op.le, op.gt, op.ge]
MOST_ASSIGNMENTS = 100


class Term(NamedTuple):
    unknown: Any
    values: list  # by assignment
    text: str


def along_last(function, array, dtype):
    lines = array.reshape(prod(array.shape[:-1]), array.shape[-1]).tolist()
    return np.array([function(line) for line in lines], dtype).reshape(array.shape[:-1])


def is_distinct(line):
    return len(set(line)) == len(line)


def rises(line):
    return sum(all(height > other for other in line[:at]) for at, height in enumerate(line))


class Terms:
    """A model with a few small variables. Each method makes a random term of a given shape."""

    def __init__(self, seed, model=None):
        self.random, self.model = random.Random(seed), model or sp.Model()
        self.variables, domains = {bool: [], int: []}, []
        declared, self.notes = [], []
        for number in range(7):
            kind = [bool, int][number] if number < 2 else self.pick(bool, int, int)
            shape, least = self.pick((), (1,), (2,), (3,) if kind is bool else ()), self.integer()
            domain = range(2) if kind is bool else range(least, least + self.pick(1, 2, 3, 3))
            if (
                number > 1
                and prod(map(len, domains)) * len(domain) ** prod(shape) > MOST_ASSIGNMENTS
            ):
                continue
            where = self.mask(shape) if self.chance(0.15) else None
            if kind is bool:
                unknown = self.model.bools(shape, where=where)
            else:
                unknown = self.model.ints(shape, domain[0], domain[-1], where=where)
            declared.append((kind, unknown, len(domains)))
            is_open = np.ones(shape, bool) if where is None else where
            domains += [domain if each else [0] for each in is_open.flat]
        self.assignments = list(product(*domains))
        for kind, unknown, first in declared:
            parts = (
                np.array(each[first : first + unknown.size], kind) for each in self.assignments
            )
            values = [part.reshape(unknown.shape) for part in parts]
            self.variables[kind].append(Term(unknown, values, f"{kind.__name__}@{first}"))

    def pick(self, *options):
        return self.random.choice(options)

    def chance(self, share):
        return self.random.random() < share

    def integer(self):
        return self.random.randint(-2, 3)

    def numbers(self, shape, least=-2, most=3):
        drawn = [self.random.randint(least, most) for _ in range(prod(shape))]
        return np.array(drawn, np.int64).reshape(shape)

    def mask(self, shape):
        return np.asarray(self.numbers(shape, 0, 1) == 1)

    def length(self):
        return self.pick(0, 1, 2, 2, 3, 3, 4)

    def shape(self):
        return self.pick((), (), (), (1,), (2,), (2,), (3,), (2, 2), (1, 2), (2, 1), (0,), (2, 0))

    def narrower(self, shape):
        """A shape that broadcasts to this one."""
        kept = shape[self.random.randint(0, len(shape)) :] if self.chance(0.3) else shape
        return tuple(1 if self.chance(0.15) else side for side in kept)

    def apply(self, name, function, *terms, plain=None):
        rows = zip(*(term.values for term in terms), strict=True)
        values = [np.asarray((plain or function)(*row)) for row in rows]
        text = f"{name}({', '.join(term.text for term in terms)})"
        try:
            unknown = function(*(term.unknown for term in terms))
            assert np.shape(unknown) == values[0].shape
        except Exception as error:
            error.add_note(text)
            raise
        return Term(unknown, values, text)

    def constant(self, kind, shape):
        value = self.mask(shape) if kind is bool else self.numbers(shape)
        unknown = value.item() if not shape and self.chance(0.7) else value
        return Term(unknown, [value] * len(self.assignments), str(value.tolist()))

    def operands(self, kind, shape, depth):
        """Two terms that broadcast to a shape, of which one may be a constant."""
        small = self.narrower(shape)
        other = self.constant(kind, small) if self.chance(0.3) else self.term(kind, small, depth)
        return self.random.sample([self.term(kind, shape, depth), other], 2)

    def term(self, kind, shape, depth):
        if depth <= 0 or prod(shape) > 16 or self.chance(0.12):
            return self.leaf(kind, shape)
        own = BOOLEAN if kind is bool else INTEGER
        if self.chance(0.2):
            return self.pick(*EITHER)(self, kind, shape, depth - 1)
        return self.pick(*own)(self, shape, depth - 1)

    def leaf(self, kind, shape):
        if self.chance(0.03):
            mask = self.constant(bool, shape)
            known = self.apply(
                "constant", lambda m: np.where(m, sp.TRUE, sp.FALSE), mask, plain=np.asarray
            )
            return known if kind is bool else self.apply("2*", lambda x: 2 * x, known)
        variables = self.variables[kind]
        source = self.pick(*variables)
        if self.chance(0.5):
            source = self.apply("all", lambda *v: np.concatenate(v, axis=None), *variables)
        places = self.numbers(shape, 0, source.values[0].size - 1)
        return self.apply(f"take{places.tolist()}", lambda v: v.ravel()[places], source)

    def where(self, kind, shape, depth):
        small = self.narrower(shape)
        mask = self.constant(bool, small) if self.chance(0.3) else self.term(bool, small, depth)
        return self.apply("where", np.where, mask, *self.operands(kind, shape, depth))

    def join(self, kind, shape, depth):
        if not shape or not shape[-1]:
            return self.leaf(kind, shape)
        if self.chance(0.4):
            parts = [self.term(kind, shape[:-1], depth - 1) for _ in range(shape[-1])]
            return self.apply("stack", lambda *each: np.stack(each, axis=-1), *parts)
        rest = self.term(kind, (*shape[:-1], shape[-1] - 1), depth)
        if self.chance(0.5):
            first = self.constant(kind, (*shape[:-1], 1))
            return self.apply("concatenate", lambda *each: np.concatenate(each, -1), first, rest)
        widths = [(0, 0)] * (len(shape) - 1) + [self.pick((0, 1), (1, 0))]
        options = self.pick({}, {"constant_values": kind(self.integer())})
        return self.apply(f"pad{widths, options}", lambda v: np.pad(v, widths, **options), rest)

    def move(self, kind, shape, depth):
        return self.apply("T", lambda v: np.flip(v.T), self.term(kind, shape[::-1], depth))

    def index(self, kind, shape, depth):
        split, sides = self.random.randint(0, len(shape)), self.pick((1,), (2,), (3,), (2, 2))
        make = self.constant if self.chance(0.3) else lambda *both: self.term(*both, depth)
        array = make(kind, sides + shape[split:])
        indices = [
            self.apply(
                f"%{side}", lambda n, side=side: n % side, self.term(int, shape[:split], depth)
            )
            for side in sides
        ]
        return self.apply(
            "pick", lambda a, *at: sp.pick(a, at), array, *indices, plain=lambda a, *at: a[at]
        )

    def reduce(self, function, kind, shape, depth, least=0):
        axis, length = self.random.randint(0, len(shape)), max(least, self.length())
        inner = self.term(kind, (*shape[:axis], length, *shape[axis:]), depth)
        axis = self.pick(axis, axis - len(shape) - 1, axis if shape else None)
        return self.apply(f"{function.__name__}{axis}", lambda v: function(v, axis=axis), inner)

    def grouped(self, name, kind, shape, depth):
        if len(shape) != 1:
            return self.reduce(getattr(np, name), kind, shape, depth)
        inner = self.term(kind, self.shape(), depth)
        by = self.numbers(inner.values[0].shape, -1, shape[0] - 1)
        return self.apply(
            f"{name} by {by.tolist()}",
            lambda v: getattr(v, name)(by=by, groups=shape[0]),
            inner,
            plain=lambda v: np.array(
                [getattr(v[by == n], name)() for n in range(shape[0])],
                int if name == "sum" else bool,
            ),
        )

    def negation(self, shape, depth):
        negate = self.pick(op.invert, op.neg, np.logical_not)
        inner = self.term(bool, shape, depth)
        return self.apply("not", lambda x: negate(x) & True, inner, plain=np.logical_not)

    def logic(self, shape, depth):
        function = self.pick(op.and_, op.or_, op.or_, op.xor, op.eq, op.ne, np.logical_and)
        return self.apply(function.__name__, function, *self.operands(bool, shape, depth))

    def implication(self, shape, depth):
        both = self.term(bool, self.narrower(shape), depth - 1), self.term(bool, shape, depth)
        return self.apply("implies", lambda a, b: a.implies(b), *both, plain=lambda a, b: ~a | b)

    def comparison(self, shape, depth):
        function = self.pick(*COMPARISONS)
        return self.apply(function.__name__, function, *self.operands(int, shape, depth + 1))

    def two_comparisons(self, shape, depth):
        one, other = self.random.sample(COMPARISONS, 2)
        join, gap = self.pick(op.and_, op.or_), self.integer()
        both = self.leaf(int, shape), self.leaf(int, self.narrower(shape))
        return self.apply("both", lambda a, b: join(one(a, b), other(b, a + gap)), *both)

    def count(self, shape, depth):
        function, bound = self.pick(*COMPARISONS), self.constant(int, self.narrower(shape))
        inner = self.term(bool, (*shape, self.pick(1, 2, 3, 7)), depth)
        return self.apply(
            f"count {function.__name__}", lambda x, k: function(x.sum(-1), k), inner, bound
        )

    def between(self, shape, depth):
        bounds = [self.constant(int, self.narrower(shape)) for _ in range(2)]
        bounds = self.operands(int, shape, 0) if self.chance(0.3) else bounds
        return self.apply(
            "between",
            lambda n, lo, hi: n.between(lo, hi),
            self.term(int, shape, depth),
            *bounds,
            plain=lambda n, lo, hi: (lo <= n) & (n <= hi),
        )

    def among(self, shape, depth):
        wanted = self.numbers((self.length(),)).tolist()
        return self.apply(f"in{wanted}", lambda n: np.isin(n, wanted), self.term(int, shape, depth))

    def quantifier(self, shape, depth):
        reduce = self.pick(np.any, np.all)
        if self.chance(0.4):
            return self.grouped(reduce.__name__, bool, shape, depth)
        return self.reduce(reduce, bool, shape, depth)

    def distinct(self, shape, depth):
        total = self.pick(
            None, self.constant(int, shape), self.constant(int, ()), self.leaf(int, shape)
        )
        if len(shape) == 1 and shape[0] and self.chance(0.5):
            numbers = self.term(int, (4,), depth)
            by = np.append(self.numbers((3,), -1, shape[0] - 1), shape[0] - 1)
        else:
            numbers, by = self.term(int, (*shape, self.length()), depth), None

        def plain(n, total=None):
            lines = (
                [n[by == at] for at in range(shape[0])]
                if by is not None
                else [n[at] for at in np.ndindex(shape)]
            )
            differ = np.array([is_distinct(line.tolist()) for line in lines], bool).reshape(shape)
            sums = np.array([line.sum() for line in lines]).reshape(shape)
            return differ & (total is None or sums == total)

        terms = [numbers] if total is None else [numbers, total]
        return self.apply(
            f"distinct {by}",
            lambda n, total=None: sp.distinct(n, by=by, total=total),
            *terms,
            plain=plain,
        )

    def table(self, shape, depth):
        width = self.pick(0, 1, 2, 2, 3, 3)
        numbers = self.term(self.pick(int, int, bool), (*shape, width), depth)
        seen = [value[at].tolist() for value in numbers.values for at in np.ndindex(shape)]
        allowed = self.random.sample(seen, min(len(seen), self.pick(0, 2, 5)))
        allowed += self.numbers((self.length(), width)).tolist()
        return self.apply(
            f"table{allowed}",
            lambda n: sp.table(n, allowed),
            numbers,
            plain=lambda n: along_last(allowed.__contains__, n, bool),
        )

    def automaton(self, shape, depth):
        moves = {(s, n): self.pick(*"abc") for s in "abc" for n in range(-1, 4) if self.chance(0.9)}
        accepting = self.random.sample("abc", self.pick(1, 2))

        def accepts(line):
            state = "a"
            for symbol in line:
                state = moves.get((state, symbol))
            return state in accepting

        return self.apply(
            f"automaton{moves, accepting}",
            lambda n: sp.automaton(n, moves, "a", accepting),
            self.term(self.pick(int, bool), (*shape, self.length()), depth),
            plain=lambda n: along_last(accepts, n, bool),
        )

    def sight(self, shape, depth):
        if not shape:
            return self.count(shape, depth)
        line = self.term(bool, shape, depth)
        if self.chance(0.5):
            return self.apply(
                "unbroken", sp.sight.unbroken, line, plain=lambda x: (~x).cumsum(-1) == 0
            )
        return self.apply("first", sp.sight.first, line, plain=lambda x: x & (x.cumsum(-1) == 1))

    def heavy(self, shape, depth):
        """A sum with large weights, against a value that it takes."""
        inner, function = self.term(self.pick(int, bool), (*shape, 5), 0), self.pick(*COMPARISONS)
        weights = self.numbers((5,), -(10**6), 10**6)
        bound = self.pick(*inner.values) @ weights
        return self.apply(f"heavy{weights, bound}", lambda v: function(v @ weights, bound), inner)

    def arithmetic(self, shape, depth):
        function = self.pick(op.add, op.add, op.sub, op.sub, op.mul, np.minimum, np.maximum)
        return self.apply(function.__name__, function, *self.operands(int, shape, depth))

    def weighted(self, shape, depth):
        both = self.term(bool, shape, depth), self.operands(int, self.narrower(shape), 0)[0]
        function = self.pick(op.mul, op.add)
        return self.apply(function.__name__, function, *self.random.sample(both, 2))

    def division(self, shape, depth):
        function, sign = self.pick(op.floordiv, op.mod), self.pick(1, -1)
        return self.apply(
            f"{function.__name__}{sign}",
            lambda a, b: function(a, sign * (abs(b) + 1)),
            *self.operands(int, shape, depth),
        )

    def unary(self, shape, depth):
        name, function = self.pick(
            ("neg", op.neg),
            ("abs", abs),
            ("square", lambda n: np.clip(n, -3, 3) ** 2),
            ("clip", lambda n: np.clip(n, None, 1)),
        )
        return self.apply(name, function, self.term(int, shape, depth))

    def total(self, shape, depth):
        kind = self.pick(int, bool)
        if self.chance(0.4):
            return self.grouped("sum", kind, shape, depth)
        return self.reduce(np.sum, kind, shape, depth)

    def extreme(self, shape, depth):
        if self.chance(0.2):
            return self.reduce(np.prod, int, shape, 0)
        return self.reduce(self.pick(np.min, np.max), int, shape, depth, least=1)

    def running(self, shape, depth):
        if not shape:
            return self.total(shape, depth)
        axis = self.random.randrange(len(shape))
        if self.chance(0.6):
            inner = self.term(self.pick(int, bool), shape, depth)
            return self.apply(f"cumsum{axis}", lambda v: np.cumsum(v, axis), inner)
        longer = self.term(int, (*shape[:axis], shape[axis] + 2, *shape[axis + 1 :]), depth)
        return self.apply(f"diff{axis}", lambda v: np.diff(v, 2, axis), longer)

    def product(self, shape, depth):
        length = self.pick(0, 1, 2, 3)
        split = max(0, len(shape) - self.pick(0, 1))
        shapes = (*shape[:split], length), (length, *shape[split:])
        known = self.pick(0, 1)
        terms = [
            self.constant(int, each)
            if at == known
            else self.term(self.pick(int, bool), each, depth)
            for at, each in enumerate(shapes)
        ]
        return self.apply("matmul", op.matmul, *terms)

    def rising(self, shape, depth):
        line = self.term(int, (*shape, self.length()), depth)
        return self.apply(
            "rising", sp.sight.rising, line, plain=lambda n: along_last(rises, n, int)
        )


EITHER = [Terms.where, Terms.join, Terms.move, Terms.index]
BOOLEAN = [
    *[Terms.logic, Terms.comparison] * 3,
    *[Terms.negation, Terms.implication, Terms.count, Terms.distinct, Terms.quantifier] * 2,
    *[Terms.two_comparisons, Terms.between, Terms.among, Terms.table, Terms.automaton],
    *[Terms.sight, Terms.heavy],
]
INTEGER = [
    *[Terms.arithmetic, Terms.total] * 3,
    *[Terms.weighted, Terms.division, Terms.unary, Terms.extreme, Terms.running, Terms.product],
    Terms.rising,
]
