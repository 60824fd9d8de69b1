"""Small random rows of each kind, beside their meaning, worked out for every assignment."""

from itertools import combinations, groupby, pairwise

import numpy as np

from satpuzzle.core import Budget
from satpuzzle.rows import (
    acyclic,
    balance,
    combination,
    connected,
    loop,
    machine,
    partition,
    runs,
    sums,
    tuples,
    view,
)
from satpuzzle.rows.literals import FALSE, TRUE
from satpuzzle.rows.writer import Writer, parameterised, with_premise


def pieces(nodes, ends, joined):
    """From assignments x edges, assignments x nodes: the lowest node of each one's piece."""
    label = np.tile(np.arange(nodes, dtype=np.int8), (len(joined), 1))
    for pair, is_joined in zip(ends, joined.T, strict=True):
        low, high = np.minimum(*label.T[pair])[:, None], np.maximum(*label.T[pair])[:, None]
        label = np.where((label == high) & is_joined[:, None], low, label)
    return label


def in_one_piece(label, members):
    return np.where(members, label, -1).max(axis=1) <= np.where(members, label, 99).min(axis=1)


class Case:
    """Rows, and in `true`, assignments x variables: all that meet what they take for granted.

    The method for a kind of row returns one, and by assignment whether it holds.
    """

    def __init__(self, seed):
        self.rng, self.writer = np.random.default_rng(seed), Writer(Budget())
        self.true, self.premise = np.array([[False, True]]), TRUE

    def post(self, kind):
        block, holds = getattr(self, kind)()
        self.writer.add(block)
        return np.array(holds, bool) | ~self.read(self.premise)

    def by_literal(self):
        return np.hstack([self.true, ~self.true[:, :0:-1]])

    def table(self):
        return self.writer.table([slice(2, None)])

    def pick(self, *options):
        return options[self.rng.integers(len(options))]

    def read(self, literals):
        return self.true[:, np.abs(literals)] == (np.asarray(literals) > 0)

    def _extend(self, ways):
        before = self.true.repeat(len(ways), axis=0)
        self.true = np.hstack([before, np.tile(ways, (len(self.true), 1))])

    def flags(self, count):
        self._extend(np.arange(2**count)[:, None] >> np.arange(count) & 1 == 1)
        return self.writer.fresh(count) * self.rng.choice(np.int32([1, -1]), count)

    def choices(self, count, size):
        for _ in range(count):
            self._extend(np.eye(size, dtype=bool))
        self.writer.between(1, 1, options := self.writer.fresh((count, size)))
        return options

    def chosen(self, options):
        return self.read(options).argmax(axis=-1)

    def graph(self, nodes, edges):
        """Mostly a ring, so that it has long ways round, with chords, doubles and self-loops."""
        order = self.rng.permutation(nodes)
        ring = np.stack([order, np.roll(order, 1)], axis=1)[self.rng.random(nodes) < 0.8]
        ends = np.vstack([ring, self.rng.integers(nodes, size=(edges, 2))])[:edges]
        return self.rng.permuted(self.rng.permutation(ends), axis=1)

    def acyclic(self):
        nodes, count = self.pick((1, 1), (3, 4), (5, 6), (6, 8), (7, 8))
        edges, ends = self.flags(count), self.graph(nodes, count)
        trees = (pieces(nodes, ends, drawn := self.read(edges)) == np.arange(nodes)).sum(axis=1)
        return acyclic.row(edges, nodes, ends, self.premise), drawn.sum(axis=1) == nodes - trees

    def loop(self):
        nodes, count = self.pick((2, 3), (4, 7), (6, 10), (7, 11), (8, 12))
        edges, ends = self.flags(count), self.graph(nodes, count)
        touches = (ends[..., None] == np.arange(nodes)).sum(axis=1)
        self.true = self.true[np.isin(self.read(edges) @ touches, (0, 2)).all(axis=1)]
        for own in (edges.repeat(times) for times in touches.T):
            self.writer.between(0, 2, own)
            self.writer.either(any_of=np.where(np.eye(len(own)), -own, own))
        drawn = self.read(edges)
        holds = in_one_piece(pieces(nodes, ends, drawn), drawn @ touches > 0)
        return loop.row(edges, nodes, ends, self.premise), holds

    def connected(self, is_limited=False):
        count, size, gates = self.pick((2, 2, 2), (4, 5, 5), (6, 7, 4), (8, 10, 2), (10, 13, 0))
        nodes, ends = self.flags(count), self.graph(count, size)
        edges = self.rng.permutation(np.append(self.flags(gates), np.full(size - gates, TRUE)))
        held, most = self.read(nodes), self.rng.integers(1, count) if is_limited else count
        label = pieces(count, ends, self.read(edges) & held[:, ends].all(axis=-1))
        starts = np.array([0, count]), np.array([0, size])
        block = connected.rows(
            nodes, starts[0], edges, ends, starts[1], np.array([most]), self.premise
        )
        return block, in_one_piece(label, held) & (held.sum(axis=1) <= most)

    def island(self):
        return self.connected(is_limited=True)

    def detour(self):
        """From node 0 to node 5 it is a step shorter by way of node 6, which just fits."""
        nodes, ends = self.flags(7), np.array([*pairwise(range(6)), (0, 6), (6, 3)])
        block, held = connected.row(nodes, np.full(7, TRUE), ends, TRUE), self.read(nodes)
        block.data[1] = 5
        is_joined = in_one_piece(pieces(7, ends, held[:, ends].all(axis=-1)), held)
        return block, is_joined & (held.sum(axis=1) <= 5)

    def partition(self, shapes=((3, 4, 0), (6, 9, 0)), unequal=False):
        nodes, count, kinds = self.pick(*shapes)
        edges, ends = self.flags(count), self.graph(nodes, count)
        sizes = np.sort(self.rng.permutation(kinds + 1)[:kinds]) + self.pick(unequal, 1, 1, 1)
        has_size = self.choices(nodes, kinds) if kinds else np.zeros((nodes, 0), np.int32)
        label = pieces(nodes, ends, joined := self.read(edges))
        holds = (joined == (label[:, ends[:, 0]] == label[:, ends[:, 1]])).all(axis=1)
        size = (label[:, None] == label[..., None]).sum(axis=-1)
        if kinds:
            shown = np.minimum(size, sizes[-1]) if unequal else size
            holds &= (sizes[self.chosen(has_size)] == shown).all(axis=1)
        if unequal:
            holds &= (joined | (size[:, ends[:, 0]] != size[:, ends[:, 1]])).all(axis=1)
        return partition.row(edges, ends, has_size, sizes, self.premise, unequal), holds

    def sized(self):
        return self.partition([(2, 2, 2), (3, 3, 3), (4, 4, 3), (5, 6, 2), (6, 8, 1)])

    def unequal(self):
        return self.partition([(2, 1, 2), (4, 4, 3), (4, 5, 2), (5, 5, 2), (6, 7, 1)], True)

    def view(self):
        shape = self.pick((1, 1), (1, 7), (4, 2), (3, 6), (5, 6))
        cell, rays = self.rng.integers(shape), []
        passes, where = self.rng.choice([TRUE, FALSE], (*shape, 4)), np.zeros(shape, bool)
        for ray, step in enumerate([(-1, 0), (0, 1), (1, 0), (0, -1)]):
            way = cell + np.outer(range(max(shape)), step)
            way = way[((way + step >= 0) & (way + step < shape)).all(axis=1)]
            rays.append(self.flags(len(way)))
            passes[*way.T, ray] = rays[-1]
        seen = 1 + sum(self.read(ray).cumprod(axis=1).sum(axis=1) for ray in rays)
        count, where[*cell] = self.rng.integers(sum(shape) + 1), True
        return view.rows(passes, np.full(shape, count), where, self.premise), seen == count

    def runs(self):
        line = self.choices(*self.pick((1, 2), (4, 2), (7, 2), (3, 3), (5, 3)))
        spelt = [
            [(len(list(run)), symbol) for symbol, run in groupby(each) if symbol]
            for each in self.chosen(line).tolist()
        ]
        clue = self.pick(*spelt) + self.pick([], [], [], [(2, 1)])
        return runs.rows(line[None], [clue], self.premise), [each == clue for each in spelt]

    def sums(self):
        sizes = self.rng.integers(1, self.pick(3, 6), self.pick(1, 2, 3, 4, 4)).tolist()
        terms = (self.flags(1) * [[1, -1]] if n == 2 else self.choices(1, n) for n in sizes)
        literals = np.hstack(list(terms))
        values = self.rng.integers(self.pick(2, 2, 5, 13), size=literals.shape) + self.pick(-2, 1)
        total = self.read(literals[0]) @ values[0]
        bounds = self.pick((0, 0), (1, 2), (-3, -2), (-99, 0), (0, 99), (-1, 1))
        lo, hi = self.rng.choice(total) + bounds
        block = sums.rows(literals, values, sizes, lo[None], hi[None], self.premise)
        return block, (lo <= total) & (total <= hi)

    def combination(self):
        cells, digits = self.pick((1, 3), (2, 6), (3, 5), (3, 6), (4, 5))
        options = self.choices(cells, digits)
        sets = [sum(1 << digit for digit in each) for each in combinations(range(digits), cells)]
        sets = self.rng.permutation(sets)[: self.pick(1, 2, 3, 5)]
        literals = np.append(options, self.premise)
        block = combination.rows(literals, np.array([len(literals)]), sets, 0, len(sets))
        return block, np.isin(np.bitwise_or.reduce(1 << self.chosen(options), axis=1), sets)

    def balance(self):
        cells, digits = self.pick((2, 33), (2, 6), (3, 4), (3, 7), (3, 9), (4, 4), (4, 6), (5, 4))
        options, least = self.choices(cells, digits), self.pick(-1, 0, 1)
        apart = self.rng.random((cells, 2)) < (0.8, 0.3)
        for house in (options[members][:digits] for members in apart.T):
            self.writer.between(0, 1, house.T)
            self.true = self.true[(self.read(house).sum(axis=1) <= 1).all(axis=1)]
        apart &= apart.cumsum(axis=0) <= digits
        weights = self.rng.choice(
            self.pick([1], [-2], [0, 0, 1], [1, 1, -1], [0, 1, 2, 3], [1, 25]), cells
        )
        total = (least + self.chosen(options)) @ weights
        wanted, premises = (
            np.array([self.rng.choice(total) + self.pick(0, 0, 0, 1)]),
            [self.premise],
        )
        block = balance.rows(options, least, weights[None], wanted, apart, np.int32(premises))
        used = block.sizes.sum()
        return block._replace(literals=block.literals[:used]), total == wanted

    def tuples(self):
        options = self.choices(*self.pick((1, 3), (2, 4), (3, 3), (4, 4)))
        listed = self.rng.integers(options.shape[1], size=(self.pick(1, 4, 31, 70), len(options)))
        data = tuples.parameters(listed[..., None] == np.arange(options.shape[1]))
        holds = (self.chosen(options)[:, None] == listed).all(axis=-1).any(axis=1)
        return self._block(tuples.TUPLES, options, data, len(data)), holds

    def machine(self):
        options, states = self.choices(*self.pick((1, 3), (3, 3), (6, 2), (4, 3))), self.pick(3, 6)
        following = self.rng.integers(states, size=(states, options.shape[1]))
        accepts, now = self.rng.random(states) < 0.6, 1
        following[0], accepts[0] = 0, False
        for value in self.chosen(options).T:
            now = following[now, value]
        data, scratch = machine.parameters(following, accepts), states * options.size + 9
        return self._block(machine.MACHINE, options, data, scratch), accepts[now]

    def _block(self, kind, options, data, scratch):
        literals = with_premise(options.reshape(1, -1), self.premise)
        return parameterised(kind, literals, data[None], scratch)


OVER_FLAGS = ["acyclic", "loop", "connected", "island", "partition", "view"]
CASES = [*OVER_FLAGS, "sized", "unequal"]
CASES += ["runs", "sums", "combination", "balance", "tuples", "machine"]
