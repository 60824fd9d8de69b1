"""Constraints on the shape of a graph: connected, one loop, no loop, and regions.

Each stands at the top of a rule or under a premise. On a grid the graph is that of the cells or of
the lattice; any other is given by `ends`, which has each edge's two node numbers on its last axis.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NoReturn

import numpy as np

from satpuzzle.core import Cell, Ints
from satpuzzle.core.arrays import grouped, padded
from satpuzzle.model.claims import WHOLE, WHOLE_ADVICE, Claim, Plain
from satpuzzle.model.edges import EdgeBools
from satpuzzle.model.expressions import Bools, as_bools, as_integers
from satpuzzle.model.ledger import Ledger, misuse
from satpuzzle.model.operands import common, members
from satpuzzle.model.pen import Pen
from satpuzzle.model.sites import BORDERS, LINKS, lattice
from satpuzzle.rows import acyclic as acyclic_rows
from satpuzzle.rows import connected as connected_rows
from satpuzzle.rows import loop as loop_rows
from satpuzzle.rows import partition
from satpuzzle.rows.graphs import Forest
from satpuzzle.rows.literals import FALSE, TRUE, Assignment
from satpuzzle.rows.writer import UNBOUNDED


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
        at_node = pen.deeper(len(meeting)).reworded("a line neither branches nor stops")
        at_node.between(0, 2, meeting)
        signs = 1 - 2 * np.eye(meeting.shape[1], dtype=np.int32)
        at_node.deeper(len(signs)).clause(any_of=meeting[:, None] * signs)
        if not optional:
            pen.clause(any_of=literals)
        pen.add(loop_rows.row(literals, nodes, pairs, pen.premise()))

    return whole("loop", require, edges)


def connected(nodes: Any, edges: Any = None, *, ends: Any = None, by: Ints | None = None) -> Bools:
    """The true nodes are in one piece, or there are none; with `by`, those of each group are.

    Given `edges`, only the true ones join nodes. Links or borders may come alone.
    """
    if isinstance(nodes, EdgeBools) and edges is None and ends is None:
        nodes, edges = nodes.degree > 0, nodes
    nodes = as_bools(nodes, None)
    edges, pairs = graph_of(nodes, edges, ends)
    held, joins = nodes.literals.ravel(), edges.literals.ravel()
    groups = np.arange(len(held))[None] if by is None else members(nodes, by)

    def require(pen: Pen) -> None:
        graphs, number, premise = [], np.full(len(held), -1), pen.premise()
        leaving = grouped(pairs[:, 0], len(held))
        for group in (line[line >= 0] for line in groups):
            number[group] = np.arange(len(group))
            near = leaving[group].ravel()
            near = near[near >= 0]
            near = near[number[pairs[near, 1]] >= 0]
            graphs.append((held[group], joins[near], number[pairs[near]], len(group), premise))
            number[group] = -1
        (pen if by is None else pen._replace(shape=(len(graphs),))).add(connected_rows.rows(graphs))

    return whole("connected", require, nodes, edges)


def _borders(borders: Any, ends: Any, nodes: int) -> tuple[Bools, Ints, int]:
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
    borders, pairs, nodes = _borders(borders, ends, size.size * bool(size.ndim))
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


def tiling(borders: EdgeBools, pieces: Iterable[Iterable[Cell]]) -> tuple[Bools, Bools]:
    """For each piece, whether it is a region; and that the regions are all among the pieces."""
    if not isinstance(borders, EdgeBools) or borders.ledger is None:
        raise misuse(None, "a tiling lies between the borders that model.borders gives")
    _, pairs, nodes = _borders(borders, None, 0)
    grid, listed = borders.lattice, [list(dict.fromkeys(map(tuple, piece))) for piece in pieces]
    owner = np.repeat(np.arange(len(listed)), [len(piece) for piece in listed])
    places = np.array([cell for piece in listed for cell in piece], np.int64).reshape(-1, 2)
    if ((places < 0) | (places >= grid.shape)).any() or not all(listed):
        raise misuse(borders.ledger, "a piece is a list of (row, column) cells of the board")
    cell = places @ (grid.shape[1], 1)
    edge = grid.around_cells.reshape(-1, 4)[cell]
    beyond = pairs[edge].sum(axis=-1) - cell[:, None] if len(pairs) else edge
    neighbour = _found(owner[:, None] * nodes + beyond, owner * nodes + cell)
    is_inner = (neighbour >= 0) & (edge >= 0)
    joins = np.column_stack([np.nonzero(is_inner)[0], neighbour[is_inner]])
    is_root = Forest(len(cell), joins, np.ones(len(joins), np.bool_)).root == np.arange(len(cell))
    is_whole = np.bincount(owner[is_root], minlength=len(listed)) == 1
    # A whole piece is a region when the borders round it are drawn, and those within it are not.
    walls = padded(borders.literals, TRUE)[edge]
    agrees = np.where(is_inner, -walls, walls)
    needs = padded(agrees, TRUE)[grouped(owner.repeat(4))]
    needs[~is_whole] = FALSE
    is_region = Bools(borders.ledger, Plain(needs)).all(axis=-1)
    chosen = padded(is_region.literals, FALSE)
    first = {frozenset(piece): at for at, piece in reversed([*enumerate(listed)])}
    owner = np.where(np.isin(owner, [*first.values()]), owner, -1)  # a repeat counts once

    def require(pen: Pen) -> None:
        covering = padded(owner, -1)[grouped(cell, nodes)]
        by_cell = pen._replace(shape=grid.shape)
        by_cell.between(1, 1, chosen[covering].reshape(*grid.shape, -1))
        spans = np.where(is_inner, edge, -1).ravel()
        spanning = padded(owner.repeat(4), -1)[grouped(spans, len(pairs))]
        pen.deeper(len(pairs)).between(
            1, UNBOUNDED, np.column_stack([borders.literals, chosen[spanning]])
        )

    return is_region, whole("tiling", require, borders)


def _found(wanted: Ints, keys: Ints) -> Ints:
    """The place of each among some different keys, or -1."""
    order = keys.argsort()
    places = order[np.minimum(keys.searchsorted(wanted, sorter=order), len(keys) - 1)]
    return np.where(keys[places] == wanted, places, -1)
