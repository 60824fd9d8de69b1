"""Nodes that are in one piece, or none, and at most so many.

Literals: the nodes, then the edges. A true edge joins its ends if both are true. Parameters: the
number of nodes, the most that may be true, then the ends.
"""

import numpy as np

from satpuzzle.core import Ints, helper
from satpuzzle.core.arrays import spans
from satpuzzle.rows.graphs import (
    NONE,
    Forest,
    explore,
    first_true,
    forbid_cycles,
    link,
    quarters,
    row_parts,
    scratch_for_graph,
)
from satpuzzle.rows.literals import FALSE, TRUE, Assignment, Literals
from satpuzzle.rows.state import AGAIN, CONFLICT, SIZE, STABLE, WORK, State, force
from satpuzzle.rows.writer import UNBOUNDED, Block, Kind, Writer

CONNECTED = 6
MOST_WITNESSES = 8  # of one stray piece, each of which gets a cut


def rows(
    nodes: Literals,
    first_node: Ints,
    edges: Literals,
    ends: Ints,
    first_edge: Ints,
    most: Ints,
    premise: int,
) -> Block:
    """From the nodes, edges and ends of all the rows, where each row's start, and its limit."""
    count, node_counts = len(most), first_node[1:] - first_node[:-1]
    edge_counts, numbers = first_edge[1:] - first_edge[:-1], np.arange(count + 1)
    literals = np.full(len(nodes) + len(edges) + count, premise, np.int32)
    begin = first_node[:-1] + first_edge[:-1] + numbers[:-1]
    literals[spans(begin, node_counts)] = nodes
    literals[spans(begin + node_counts, edge_counts)] = edges
    data, bounds = np.empty((count + len(edges), 2), np.int32), first_edge + numbers
    data[bounds[:-1], 0], data[bounds[:-1], 1] = node_counts, most
    data[spans(bounds[:-1] + 1, edge_counts)] = ends
    scratch = scratch_for_graph(len(nodes), len(edges))
    sizes = node_counts + edge_counts + 1
    lo, hi = 2 * bounds[:-1], 2 * bounds[1:]
    return Block(CONNECTED, count, literals, sizes, lo, hi, data.ravel(), scratch)


def row(nodes: Literals, edges: Literals, ends: Ints, premise: int) -> Block:
    literals = np.concatenate([nodes, edges, [premise]])
    data = np.concatenate([[len(nodes)] * 2, ends], axis=None)
    scratch = scratch_for_graph(len(nodes), len(edges))
    return Block(CONNECTED, 1, literals, len(literals), 0, len(data), data, scratch)


@helper()
def settle_connected(state: State, row: int) -> int:
    """Rule out the nodes that are out of reach, and require each cut vertex and bridge."""
    literals, data = row_parts(state, row)
    value, count, ends = state.value, int(data[0]), data[2:]
    nodes, edges = literals[:count], literals[count:]
    head, held = state.scratch[:count], state.scratch[count : 2 * count]
    space, following = state.scratch[2 * count : 6 * count], state.scratch[6 * count :]
    root, true, possible, size = NONE, 0, 0, state.regs[SIZE]
    for node in range(count):
        head[node], held[node] = NONE, value[nodes[node]]
        true, possible = true + int(held[node] > 0), possible + int(held[node] >= 0)
        root = node if root == NONE and held[node] > 0 else root
    state.regs[WORK] += count
    if true > data[1]:
        return CONFLICT
    if root == NONE or possible == 1:
        return STABLE
    state.regs[WORK] += len(edges) + 6 * possible
    for edge in range(len(edges)):
        if min(held[ends[2 * edge]], held[ends[2 * edge + 1]], value[edges[edge]]) >= 0:
            link(head, following, ends, edge)
    if possible > data[1]:
        _price(head, following, ends, held, root, data[1] - true, space)
        for node in range(count):
            if held[node] >= 0 and space[node] == NONE and not force(state, -nodes[node], row):
                return CONFLICT
        if state.regs[SIZE] > size:
            return AGAIN
    reached = explore(head, following, ends, root, space)
    order, place, low, arc_in = quarters(space, count)
    for node in range(count if reached < possible else 0):
        if place[node] == NONE and not force(state, -nodes[node], row):
            return CONFLICT
    # From the leaves up, `held` comes to say whether a subtree has a true node.
    for at in range(reached - 1, 0, -1):
        node = order[at]
        if held[node] > 0:
            parent = ends[arc_in[node]]
            held[parent] = 1
            if low[node] >= place[parent] and not force(state, nodes[parent], row):
                return CONFLICT
            if low[node] > place[parent] and not force(state, edges[arc_in[node] >> 1], row):
                return CONFLICT
    return AGAIN if possible > data[1] and state.regs[SIZE] > size else STABLE


@helper()
def _price(
    head: Ints, following: Ints, ends: Ints, held: Ints, root: int, spare: int, space: Ints
) -> None:
    """Leave in `space` how many open nodes it takes to reach each; NONE if more than are spare."""
    cost, waiting = space[: len(head)], space[len(head) :]
    cost[:] = NONE
    # A double-ended queue, which starts in the middle of room for twice the nodes.
    front = back = len(head)
    cost[root], waiting[front] = 0, root
    while front <= back:
        node, front = waiting[front], front + 1
        arc = head[node]
        while arc != NONE:
            other, arc = ends[arc ^ 1], following[arc]
            if cost[other] == NONE and held[other] > 0:
                front -= 1
                cost[other], waiting[front] = cost[node], other
            elif cost[other] == NONE and cost[node] < spare:
                back += 1
                cost[other], waiting[back] = cost[node] + 1, other


def _faults(literals: Literals, parameters: Ints, values: Assignment) -> list[list[int]]:
    """The empty set is connected, so each cut has a true node on either side of a false wall."""
    (count, most), ends = parameters[:2].tolist(), parameters[2:].reshape(-1, 2)
    nodes, edges = literals[:count], literals[count:]
    held = values[nodes]
    true = np.flatnonzero(held > 0)
    if len(true) > most:
        return [(-nodes[true[: most + 1]]).tolist()]
    is_barred = values[edges] < 0
    forest = Forest(count, ends, ~is_barred & (held[ends] >= 0).all(axis=1))
    roots = forest.root[true]
    if (roots == roots[:1]).all():
        return []
    pieces, sizes = np.unique(roots, return_counts=True)
    # A witness that is always true makes the shortest cut; failing that, one of the largest piece.
    anchor = true[np.lexsort((-sizes[pieces.searchsorted(roots)], nodes[true] != TRUE))[0]]
    faults = []
    for piece in pieces.tolist():
        leaving = forest.leaving(piece)
        outer = ends[leaving][forest.root[ends[leaving]] != piece]
        wall = np.unique(np.where(held[outer] < 0, nodes[outer], edges[leaving])).tolist()
        inside = true[roots == piece]
        if piece == forest.root[anchor]:
            pairs = [(anchor, other) for other in true[roots != piece][:1]]
        else:
            pairs = [(one, anchor) for one in inside[:: -(-len(inside) // MOST_WITNESSES)]]
        faults.append([[-int(nodes[one]), -int(nodes[other]), *wall] for one, other in pairs])
    return sorted((cut for cuts in faults for cut in cuts), key=len)


def _expand(writer: Writer, literals: Literals, parameters: Ints) -> None:
    """Each true node but the root leads to another, and never round in a circle."""
    (count, most), ends = parameters[:2].tolist(), parameters[2:].reshape(-1, 2)
    nodes, edges = literals[:count], literals[count:]
    writer.between(0, most, nodes)
    possible = (nodes[ends] != FALSE).all(axis=1) & (edges != FALSE)
    ends, edges = ends[possible], edges[possible]
    leads = writer.fresh(ends.shape)
    writer.implies(leads, edges[:, None])
    writer.implies(leads, nodes[ends[:, ::-1]])
    ways = np.concatenate([-nodes, first_true(writer, nodes), leads.ravel()])
    writer.grouped(
        1, UNBOUNDED, ways, np.concatenate([*np.tile(np.arange(count), (2, 1)), ends.ravel()])
    )
    forbid_cycles(writer, count, ends, leads)


kind = Kind(CONNECTED, settle_connected, _expand, _faults, is_dear=True)
