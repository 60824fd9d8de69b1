"""Constraints on the shape of a graph: connected, one loop, no loop, and regions.

Each stands at the top of a rule or under a premise. On a grid the graph is that of the cells or of
the lattice; any other is given by `ends`, which has each edge's two node numbers on its last axis.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

import numpy as np

from satpuzzle.core import Ints
from satpuzzle.core.arrays import grouped, padded, places_of
from satpuzzle.model.claims import WHOLE, WHOLE_ADVICE, Claim, Plain
from satpuzzle.model.edges import EdgeBools
from satpuzzle.model.expressions import Bools, Integers, as_bools, as_integers
from satpuzzle.model.ledger import Ledger, misuse
from satpuzzle.model.linear import Choice, Linear
from satpuzzle.model.operands import common, members
from satpuzzle.model.pen import ROUTINE, SILENT, Pen
from satpuzzle.model.sites import BORDERS, CELLS, LINKS, VERTICES, Lattice, lattice
from satpuzzle.rows import acyclic as acyclic_rows
from satpuzzle.rows import connected as connected_rows
from satpuzzle.rows import loop as loop_rows
from satpuzzle.rows import partition
from satpuzzle.rows.literals import FALSE, TRUE, Assignment


class Whole(Claim):
    """A claim about a whole graph, which can be required but neither denied nor given a literal."""

    shape, weight = (), WHOLE

    def __init__(self, name: str, ledger: Ledger | None, require: Callable[[Pen], None]) -> None:
        self.name, self.ledger, self.require = name, ledger, require

    def post(self, pen: Pen, holds: bool) -> None:
        if not holds:
            self._refuse()
        if (premise := pen.premise()) != FALSE:
            unless = () if premise == TRUE else (np.array(-premise),)
            self.require(Pen(pen.ledger, pen.heading, (), unless=unless))

    def truth(self, values: Assignment) -> NoReturn:
        self._refuse()

    def _reified(self, ledger: Ledger) -> NoReturn:
        self._refuse()

    def _refuse(self) -> NoReturn:
        raise misuse(self.ledger, f"{self.name}: {WHOLE_ADVICE}")


def whole(name: str, require: Callable[[Pen], None], *operands: Any) -> Bools:
    ledger = common(*operands, broadcast=False)
    return Bools(ledger, Whole(name, ledger, require))


def ends_of(edges: Bools, ends: Any, nodes: int = 0) -> tuple[Ints, int]:
    """Edges x 2 node numbers, and how many nodes there are."""
    if ends is None and isinstance(edges, EdgeBools):
        return edges.lattice.ends, edges.lattice.around_ends[..., 0].size
    pairs = np.asarray([] if ends is None else ends)
    if pairs.size == edges.size == 0:
        return np.empty((0, 2), np.int64), nodes or 1
    if pairs.shape != (*edges.shape, 2) or pairs.dtype.kind not in "iu" or pairs.min(initial=0) < 0:
        raise misuse(edges.ledger, "ends must hold two node numbers, from 0, for each edge")
    if nodes and pairs.max(initial=0) >= nodes:
        raise misuse(edges.ledger, f"ends holds the node {pairs.max()}, but there are only {nodes}")
    return pairs.reshape(-1, 2), nodes or int(pairs.max(initial=0)) + 1


def graph_of(nodes: Bools, edges: Any, ends: Any) -> tuple[Bools, Ints]:
    """The edges between some nodes, and their ends. By default they join cells that are beside."""
    if ends is None and (edges is None or isinstance(edges, EdgeBools)):
        grid = edges.lattice if edges is not None else None
        if nodes.ndim != 2 or (grid and grid.around_ends.shape[:2] != nodes.shape):
            raise misuse(nodes.ledger, f"nodes of shape {nodes.shape} are not the grid: give ends=")
        ends = (grid or lattice((nodes.shape[0], nodes.shape[1]), LINKS)).ends
    if edges is None:
        edges = Bools(None, Plain(np.full(np.shape(ends)[:-1] or 0, TRUE, np.int32)))
    edges = as_bools(edges, nodes.ledger)
    return edges, ends_of(edges, ends, nodes.size)[0]


def acyclic(edges: Any, ends: Any = None) -> Bools:
    """The true edges hold no loop."""
    edges = as_bools(edges, None)
    pairs, nodes = ends_of(edges, ends)
    literals = edges.literals.ravel()
    return whole(
        "acyclic",
        lambda pen: pen.add(acyclic_rows.row(literals, nodes, pairs, pen.premise())),
        edges,
    )


def loop(edges: Any, ends: Any = None, *, optional: bool = False) -> Bools:
    """The true edges make one loop, which never meets itself; or, if it is `optional`, none."""
    edges = as_bools(edges, None)
    pairs, nodes = ends_of(edges, ends)
    literals = edges.literals.ravel()
    grid = edges.lattice if ends is None and isinstance(edges, EdgeBools) else None
    around = grid.around_ends.reshape(nodes, 4) if grid else grouped(pairs) // 2

    def require(pen: Pen) -> None:
        meeting = padded(literals, FALSE).take(around)
        at_node = pen.deeper(len(meeting)).voiced(ROUTINE)
        if pen.ledger.has_board:
            at_node = at_node.reworded(partial(_going_on, grid))._replace(inner=0)
        at_node.between(0, 2, meeting)
        signs = 1 - 2 * np.eye(meeting.shape[1], dtype=np.int32)
        at_node.deeper(len(signs)).clause(any_of=meeting[:, None] * signs)
        if not optional:
            pen.clause(any_of=literals)
        pen.add(loop_rows.row(literals, nodes, pairs, pen.premise()))

    return whole("loop", require, edges)


def _going_on(grid: Lattice | None, node: int) -> str:
    if grid is None:
        return "a line neither branches nor stops"
    site = CELLS if grid.sites == LINKS else VERTICES
    place = site.name(divmod(node, grid.around_ends.shape[1]), grid.shape)
    return f"the line cannot stop or branch at {place}"


def connected(nodes: Any, edges: Any = None, *, ends: Any = None, by: Ints | None = None) -> Bools:
    """The true nodes are in one piece, or there are none; with `by`, those of each group are.

    Given `edges`, only the true ones join nodes. Links or borders may come alone.
    """
    if isinstance(nodes, EdgeBools) and edges is None and ends is None:
        nodes, edges = nodes.degree > 0, nodes
    nodes = as_bools(nodes, None)
    edges, pairs = graph_of(nodes, edges, ends)
    held, joins = nodes.literals.ravel(), edges.literals.ravel()
    groups = None if by is None else members(nodes, by)

    def require(pen: Pen) -> None:
        if groups is None:
            pen.add(connected_rows.row(held, joins, pairs, pen.premise()))
            return
        group, place = np.nonzero(groups >= 0)
        node = groups[group, place]
        leaving = grouped(pairs[:, 0], len(held))[node]
        one, edge = np.nonzero(leaving >= 0)[0], leaving[leaving >= 0]
        other = places_of(group[one] * len(held) + pairs[edge, 1], group * len(held) + node)
        one, edge, other = one[other >= 0], edge[other >= 0], other[other >= 0]
        first = group.searchsorted(np.arange(len(groups) + 1))
        inner = joins[edge], np.column_stack([place[one], place[other]]), one.searchsorted(first)
        block = connected_rows.rows(held[node], first, *inner, np.diff(first), pen.premise())
        pen._replace(shape=(len(groups),)).add(block)

    return whole("connected", require, nodes, edges)


def inner_borders(borders: Any, ends: Any, nodes: int) -> tuple[Bools, Ints, int]:
    borders = as_bools(borders, None)
    if ends is not None or not isinstance(borders, EdgeBools):
        return borders, *ends_of(borders, ends, nodes)
    if borders.lattice.sites not in (BORDERS, LINKS):
        raise misuse(borders.ledger, "regions are parted by inner borders: leave out outer=True")
    return borders, borders.lattice.cells, borders.lattice.around_cells[..., 0].size


def regions(borders: Any, sizes: Any = None, *, ends: Any = None) -> Bools:
    """The true borders part the cells into regions, with none that strays inside a region.

    `sizes`, a number or an array of numbers or unknowns, gives the size of each cell's region.
    """
    size = as_integers(0 if sizes is None else sizes, None)
    borders, pairs, nodes = inner_borders(borders, ends, size.size * bool(size.ndim))
    if size.ndim and size.size != nodes:
        raise misuse(borders.ledger, f"sizes must hold one size, or one for each of {nodes} cells")
    options, values = size.choice
    values = values[: 0 if sizes is None else None]
    has_size = np.broadcast_to(
        options.reshape(size.size, -1)[:, : len(values)], (nodes, len(values))
    )
    joins = -borders.literals.ravel()

    def require(pen: Pen) -> None:
        if len(values) > 1:
            alike = pen.deeper(len(pairs), 2, len(values))
            alike.clause(-joins[:, None, None], -has_size[pairs], has_size[pairs[:, ::-1]])
        pen.add(partition.row(joins, pairs, has_size, values, pen.premise()))

    return whole("regions", require, borders, size)


def unequal_regions(pen: Pen, borders: EdgeBools, most: int) -> Integers:
    """Regions, of which no two of one size touch. Returns each cell's size, or `most` + 1."""
    _, pairs, nodes = inner_borders(borders, None, 0)
    shape, sizes = borders.lattice.shape, np.arange(1, min(most + 1, nodes) + 1)
    has_size, joins = pen.ledger.fresh((nodes, len(sizes))), -borders.literals
    pen.ledger.between(1, 1, has_size)
    one, other = has_size[pairs[:, 0]], has_size[pairs[:, 1]]
    by_edge = pen._replace(shape=joins.shape)
    alike = by_edge.reworded("{edge} are parted unless their regions can have one size").deeper(
        len(sizes)
    )
    alike = alike.voiced(SILENT)
    alike.clause(-joins[:, None], -one, other)
    alike.clause(-joins[:, None], one, -other)
    apart = by_edge.reworded("regions that meet at {edge} differ in size")
    apart.deeper(len(sizes) - 1).clause(joins[:, None], -one[:, :-1], -other[:, :-1])
    # What the smallest sizes mean for one cell, which the graph's row would be slow to say.
    ways_out = np.where(borders.lattice.around_cells < 0, FALSE, -borders.around_cells.literals)
    by_cell = pen._replace(shape=shape).reworded("the region of {cell} must have just its size")
    is_small = has_size.reshape(*shape, -1)
    by_cell.clause(is_small[..., 0], any_of=ways_out)
    if len(sizes) > 1:
        by_cell.deeper(4).clause(-is_small[..., :1], -ways_out)
    if len(sizes) > 2:
        by_cell.excused(-is_small[..., 1]).between(0, 1, ways_out)
    pen.add(partition.row(joins, pairs, has_size, sizes, TRUE, unequal=True))
    return Integers(pen.ledger, Linear.of(Choice(is_small, sizes)))


def exact_sizes(ledger: Ledger, borders: EdgeBools, capped: Integers) -> Bools:
    """For each cell and each size that a region could have, whether its region has it."""
    (has_size, sizes), pairs = capped.choice, borders.lattice.cells
    every = np.arange(1, capped.size + 1)
    larger = ledger.fresh((*capped.shape, len(every) - len(sizes) + 1))
    ledger.between(1, 1, np.dstack([-has_size[..., -1], larger]))
    exact = np.dstack([has_size[..., :-1], larger])
    ledger.add(partition.row(-borders.literals, pairs, exact.reshape(len(every), -1), every, TRUE))
    return Bools(ledger, Plain(exact))
