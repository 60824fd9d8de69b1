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
    root_of,
    scratch_for_graph,
)
from satpuzzle.rows.literals import FALSE, TRUE, Assignment, Literals
from satpuzzle.rows.state import (
    AGAIN,
    CONFLICT,
    SIZE,
    STABLE,
    WORK,
    State,
    force,
    is_older,
    note,
    row_parts,
)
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
    _link_possible(state, edges, ends, held, head, following)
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
def _link_possible(
    state: State, edges: Literals, ends: Ints, held: Ints, head: Ints, following: Ints
) -> None:
    for edge in range(len(edges)):
        if min(held[ends[2 * edge]], held[ends[2 * edge + 1]], state.value[edges[edge]]) >= 0:
            link(head, following, ends, edge)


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


@helper()
def blame_connected(state: State, row: int) -> int:
    """The oldest true nodes in the smallest piece and outside it, and the least wall between."""
    literals, data = row_parts(state, row)
    value, count, ends = state.value, int(data[0]), data[2:]
    nodes, edges = literals[:count], literals[count:]
    piece, size, side, is_wall = quarters(state.scratch, count)
    for node in range(count):
        piece[node], size[node], side[node], is_wall[node] = node, 0, node, 0
    for edge in range(len(edges)):
        one, other = ends[2 * edge], ends[2 * edge + 1]
        if min(value[nodes[one]], value[nodes[other]], value[edges[edge]]) >= 0:
            piece[root_of(piece, other)] = root_of(piece, one)
    for node in range(count):
        piece[node] = root_of(piece, node)
        size[piece[node]] += 1
    inner = outer = NONE
    for node in range(count):
        if value[nodes[node]] > 0:
            is_same = inner != NONE and piece[node] == piece[inner]
            is_smaller = inner == NONE or size[piece[node]] < size[piece[inner]]
            inner = (
                node
                if is_smaller or (is_same and is_older(state, nodes[node], nodes[inner]))
                else inner
            )
    for node in range(count):
        if value[nodes[node]] > 0 and piece[node] != piece[inner]:
            outer = node if outer == NONE or is_older(state, nodes[node], nodes[outer]) else outer
    if outer == NONE:
        return _blame_distance(state, row)
    note(state, nodes[inner])
    note(state, nodes[outer])
    _blame_wall(state, row, piece[inner], outer)
    return 1


@helper()
def _blame_distance(state: State, row: int) -> int:
    """The true nodes, and what stands in the way of joining them within the limit."""
    literals, data = row_parts(state, row)
    value, count, ends = state.value, int(data[0]), data[2:]
    head, held = state.scratch[:count], state.scratch[count : 2 * count]
    cost, following = state.scratch[2 * count : 6 * count], state.scratch[6 * count :]
    root, spare, far = NONE, int(data[1]), 0
    for node in range(count):
        head[node], held[node] = NONE, value[literals[node]]
        if held[node] > 0:
            note(state, literals[node])
            root, spare = node if root == NONE else root, spare - 1
    if spare < 0 or root == NONE:
        return int(spare < 0)
    _link_possible(state, literals[count:], ends, held, head, following)
    _price(head, following, ends, held, root, spare, cost)
    for arc in range(len(ends)):
        beyond, edge = ends[arc ^ 1], literals[count + (arc >> 1)]
        far += held[beyond] > 0 and cost[beyond] == NONE
        is_near = cost[ends[arc]] != NONE and (cost[ends[arc]] < spare or held[beyond] > 0)
        if is_near and (value[edge] < 0 or held[beyond] < 0):
            note(state, edge if value[edge] < 0 else literals[beyond])
    return int(far > 0)


@helper()
def _blame_wall(state: State, row: int, inner: int, outer: int) -> None:
    """Of what hems a piece in, only what would be met in coming from outside."""
    literals, data = row_parts(state, row)
    count, ends = int(data[0]), data[2:]
    piece, _, side, is_wall = quarters(state.scratch, count)
    for arc in range(len(ends)):
        if piece[ends[arc]] == inner and state.value[literals[count + (arc >> 1)]] >= 0:
            is_wall[ends[arc ^ 1]] = 1
    for arc in range(0, len(ends), 2):
        one, other = ends[arc], ends[arc + 1]
        if not (is_wall[one] or is_wall[other] or inner in (piece[one], piece[other])):
            side[root_of(side, other)] = root_of(side, one)
    outside = root_of(side, outer)
    for arc in range(len(ends)):
        node = ends[arc ^ 1]
        if (is_wall[node] or piece[node] == inner) and root_of(side, ends[arc]) == outside:
            note(state, literals[count + (arc >> 1) if piece[node] == inner else node])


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


kind = Kind(CONNECTED, settle_connected, _expand, _faults, blame=blame_connected, is_dear=True)
