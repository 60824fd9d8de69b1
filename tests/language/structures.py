"""Random rows of every kind, each beside a plain test of its meaning."""

import random
from itertools import groupby, pairwise, product

import networkx as nx
import numpy as np

import satpuzzle as sp


def graph(nodes, ends, chosen):
    found = nx.MultiGraph()
    found.add_nodes_from(nodes)
    found.add_edges_from(
        (a, b)
        for (a, b), true in zip(ends, chosen, strict=True)
        if true and a in found and b in found
    )
    return found


def lines(ends, chosen):
    return nx.MultiGraph([tuple(pair) for pair, true in zip(ends, chosen, strict=True) if true])


def is_connected(found):
    return nx.number_connected_components(found) <= 1


def is_acyclic(found):
    return not found or nx.is_forest(found)


def is_loop(found, optional=False):
    return is_connected(found) and all(n == 2 for _, n in found.degree) if found else optional


def are_islands(found, clues):
    pieces = [
        (len(p), [clues[n] for n in p if clues[n] != -1]) for p in nx.connected_components(found)
    ]
    is_held = all(node in found for node, clue in enumerate(clues) if clue != -1)
    return is_held and all(held in ([size], [-2]) for size, held in pieces)


def regions_of(nodes, ends, borders):
    """By node, its region; None if a border strays inside one."""
    found = graph(range(nodes), ends, [not true for true in borders])
    region = {node: frozenset(piece) for piece in nx.connected_components(found) for node in piece}
    is_stray = any(
        true and region[a] == region[b] for (a, b), true in zip(ends, borders, strict=True)
    )
    return None if is_stray else [region[node] for node in range(nodes)]


def link_ends(rows, columns):
    across = [
        (r * columns + c, r * columns + c + 1) for r in range(rows) for c in range(columns - 1)
    ]
    return across + [(n, n + columns) for n in range((rows - 1) * columns)]


def border_ends(rows, columns, outer):
    """The corners at the ends of each border: the upright ones first."""
    wide, skip = columns + 1, 0 if outer else 1
    upright = [r * wide + c for r in range(rows) for c in range(skip, wide - skip)]
    level = [r * wide + c for r in range(skip, rows + 1 - skip) for c in range(columns)]
    return [(n, n + wide) for n in upright] + [(n, n + 1) for n in level]


def runs_of(line):
    return [(len(list(run)), symbol) for symbol, run in groupby(line) if symbol]


class Structures:
    """A model and all its assignments. Each method gives a constraint and a test of one."""

    def __init__(self, seed):
        self.random, self.model, self.notes = random.Random(seed), sp.Model(), []
        self.domains = []

    def pick(self, *options):
        return self.random.choice(options)

    def chance(self, share):
        return self.random.random() < share

    def noted(self, value):
        self.notes.append(str(value))
        return value

    @property
    def assignments(self):
        return list(product(*self.domains))

    def declare(self, count):
        self.x = self.model.bools(count)
        self.domains += [(0, 1)] * count

    def literals(self, *shape):
        """Booleans with constants, repeats and negations, and a function that reads them."""
        count, size, odd = len(self.x), int(np.prod(shape)), self.pick(0, 0.15, 0.4)
        places = self.random.sample(range(count), count) + [count] * size
        places = [self.random.randint(0, count) if self.chance(odd) else at for at in places[:size]]
        places = self.random.sample(places, size)
        flips = [self.chance(0.3) for _ in places]
        self.noted((places, flips))
        pool = np.append(self.x, sp.TRUE)[np.array(places, int)]
        unknown = np.where(np.array(flips, bool), ~pool, pool).reshape(shape)
        return unknown, lambda v: [
            (at == count or v[at] == 1) != f for at, f in zip(places, flips, strict=True)
        ]

    def ends(self, nodes, most=8):
        pairs = [
            (self.random.randrange(nodes), self.random.randrange(nodes)) for _ in range(2 * most)
        ]
        pairs = [(a, b) for a, b in pairs if a != b or self.chance(0.25)]
        return self.noted(pairs[: self.random.randint(0, most)])

    def nodes(self):
        """Nodes on a grid or a graph: their shape, their edges' ends, and the option for those."""
        if self.chance(0.5):
            shape = self.noted(self.pick((1, 1), (1, 4), (3, 1), (2, 2), (2, 3), (3, 3), (2, 4)))
            return shape, link_ends(*shape), {}
        count = self.random.randint(1, 7)
        ends = self.ends(count, 10)
        return (count,), ends, {"ends": ends}

    def connected(self):
        shape, ends, options = self.nodes()
        (nodes, read), read_edges = self.literals(*shape), lambda _: [True] * len(ends)
        by = [0] * nodes.size
        if self.chance(0.4):
            options["ends"] = ends
            options["edges"], read_edges = self.literals(len(ends))
        if self.chance(0.3):
            by = self.noted([self.pick(-1, 0, 0, 0, 2, 2) for _ in by])
            options["by"] = np.reshape(by, shape)

        def holds(v):
            groups = ([n for n, true in enumerate(read(v)) if true and by[n] == g] for g in (0, 2))
            return all(is_connected(graph(group, ends, read_edges(v))) for group in groups)

        return sp.connected(nodes, **options), holds

    def acyclic(self):
        ends = self.ends(self.random.randint(1, 6))
        edges, read = self.literals(len(ends))
        return sp.acyclic(edges, ends), lambda v: is_acyclic(lines(ends, read(v)))

    def loop(self):
        ends, optional = self.ends(self.random.randint(1, 6), 9), self.chance(0.3)
        edges, read = self.literals(len(ends))
        return sp.loop(edges, ends, optional=optional), lambda v: is_loop(
            lines(ends, read(v)), optional
        )

    def islands(self):
        shape, ends, options = self.nodes()
        land, read = self.literals(*shape)
        cells = range(land.size)

        def found(v):
            return graph([n for n in cells if read(v)[n]], ends, [True] * len(ends))

        clues = [-1] * land.size
        for piece in nx.connected_components(found(self.pick(*self.assignments))):
            clues[self.pick(*sorted(piece))] = self.pick(len(piece), len(piece), -2)
        if self.chance(0.2):
            clues[self.pick(*cells)] = self.pick(-2, -1, 0, 1, 2, 99)
        sizes = np.reshape(self.noted(clues), shape)
        return sp.islands(land, sizes, **options), lambda v: are_islands(found(v), clues)

    def regions(self):
        count = self.random.randint(1, 5)
        ends = self.ends(count)
        borders, read = self.literals(len(ends))
        planted = regions_of(count, ends, read(self.pick(*self.assignments))) or [[0, 0]] * count
        known = np.array([len(region) for region in planted])
        more, read_more = self.literals(count)
        sizes, read_sizes = self.noted(
            self.pick(
                (None, None),
                (known, lambda _: known),
                (known - 1 + more, lambda v: known - 1 + read_more(v)),
                (np.full(count, 2), lambda _: [2] * count),
            )
        )

        def holds(v):
            found = regions_of(count, ends, read(v))
            return bool(found) and (sizes is None or [*map(len, found)] == [*read_sizes(v)])

        return sp.regions(borders, sizes, ends=ends), holds

    def edges(self, declare, count, **options):
        """Links or borders, of which a few at most are open."""
        shape = self.noted(
            self.pick((1, 1), (1, 3), (2, 1), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3))
        )
        size = len(count(*shape))
        where = np.isin(range(size), self.random.sample(range(size), min(size, 8)))
        self.domains += [(0, 1) if is_open else (0,) for is_open in where]
        return shape, declare(shape, where=self.noted(where), **options), count(*shape)

    def drawing(self):
        """Post a rule over links or borders."""
        outer = self.chance(0.5)
        if self.chance(0.4):
            _, edges, ends = self.edges(self.model.links, link_ends)
        else:
            _, edges, ends = self.edges(
                self.model.borders, lambda *s: border_ends(*s, outer), outer=outer
            )
        name, test = self.pick(
            ("loop", is_loop), ("acyclic", is_acyclic), ("connected", is_connected)
        )
        is_flipped = self.chance(0.5)
        getattr(self.model.rule(name), name)(~edges if is_flipped else edges)
        return lambda v: test(lines(ends, [n != is_flipped for n in v]))

    def roads(self):
        shape, links, ends = self.edges(self.model.links, link_ends)
        towns = self.model.bools(2)
        self.domains += [(0, 1)] * 2
        places = [self.pick(0, 1, 2, 2, 3) for _ in range(shape[0] * shape[1])]
        cells = np.concatenate([towns, [True, False]])[np.reshape(places, shape)]
        self.model.rule("roads").connected(cells, links)
        return lambda v: is_connected(
            graph([n for n, at in enumerate(places) if (*v[-2:], 1, 0)[at]], ends, v[:-2])
        )

    def rooms(self):
        shape = self.noted(self.pick((1, 1), (1, 4), (2, 2), (2, 3)))
        borders, ends, count = self.model.borders(shape), link_ends(*shape), shape[0] * shape[1]
        self.domains += [(0, 1)] * len(ends)
        if self.chance(0.5):
            size = self.noted(self.pick(None, 0, 1, 2, 3, count))
            self.model.rule("rooms").regions(borders, size)
            is_fit = lambda region: size in (None, len(region))  # noqa: E731
        else:
            parts = (regions_of(count, ends, self.pick(*self.assignments)) or [] for _ in range(6))
            pieces = [sorted(region) for part in parts for region in dict.fromkeys(part)]
            pieces += [self.random.sample(range(count), self.random.randint(1, count))]
            cells = [[divmod(n, shape[1]) for n in piece] for piece in self.noted(pieces)]
            self.model.rule("tiles").tiling(borders, cells)
            is_fit = lambda region: region in map(frozenset, pieces)  # noqa: E731
        return lambda v: all(map(is_fit, found)) if (found := regions_of(count, ends, v)) else False

    def runs(self):
        symbols, length = self.pick((2, 0), (2, 1), (2, 6), (3, 2), (3, 5))
        cells = self.model.ints(length, 0, symbols - 1)
        self.domains += [range(symbols)] * length
        orders = [range(length), [self.random.randrange(length) for _ in range(length)]]
        planted = self.pick(*self.assignments)
        wanted = [runs_of([planted[at] for at in order]) for order in orders]
        wanted[0] += [(self.pick(1, 2), 1)] * self.chance(0.2)
        is_symbol = cells[np.array(self.noted(orders), int)][..., None] == np.arange(symbols)
        self.model.rule("runs").runs(is_symbol, self.noted(wanted))
        return lambda v: [runs_of([v[at] for at in order]) for order in orders] == wanted

    def digits(self):
        least, count = self.pick(-1, 0, 1), self.pick(1, 2, 3)
        digits = self.model.ints(count, least, least + 4)
        self.domains += [range(least, least + 5)] * count
        total = sum(self.pick(*self.assignments))
        self.model.require(sp.distinct(digits, total=total))
        return lambda v: len(set(v)) == count and sum(v) == total

    def paths(self):
        shape, links, ends = self.edges(self.model.links, link_ends)
        cells = range(shape[0] * shape[1])
        labels = np.zeros(len(cells), int)
        chosen = self.random.sample(cells, min(len(cells), self.pick(2, 4, 6)))
        labels[chosen] = [1, 1, 2, 2, 3, 3][: len(chosen)]
        self.model.rule("through").passes(links, where=self.noted(labels).reshape(shape) == 0)
        self.model.rule("apart").keeps_apart(links, labels.reshape(shape))

        def holds(v):
            found = graph(cells, ends, v)
            is_apart = all(
                len({*labels[list(p)]} - {0}) <= 1 for p in nx.connected_components(found)
            )
            return is_apart and all(labels[n] or found.degree[n] in (0, 2) for n in cells)

        return holds

    def tour(self):
        shape = self.pick((1, 3), (2, 2), (2, 3))
        links, ends, cells = self.model.links(shape), link_ends(*shape), range(shape[0] * shape[1])
        self.domains += [(0, 1)] * len(ends)
        visits = self.noted(self.random.sample(cells, self.random.randint(2, len(cells))))
        stops = np.reshape([visits.index(n) + 1 if n in visits else 0 for n in cells], shape)
        is_end, rule = (stops == 1) | (stops == len(visits)), self.model.rule("tour")
        rule.holds(links.degree == 2 - is_end)
        rule.acyclic(links)
        rule.can_fill(is_end)
        rule.in_order(links, stops)

        def holds(v):
            found = graph(cells, ends, v)
            route = nx.shortest_path(found, visits[0], visits[-1]) if nx.is_tree(found) else []
            places = [route.index(n) for n in visits] if len(route) == len(cells) else [1, 0]
            return all(a < b for a, b in pairwise(places))

        return holds


GRAPH_ROWS = ["connected", "acyclic", "loop", "islands", "regions"]
WHOLE_MODELS = ["drawing", "roads", "rooms", "runs", "digits", "paths", "tour"]
