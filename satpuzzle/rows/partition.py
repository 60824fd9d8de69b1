"""Edges that part the nodes into regions: an edge is true exactly when its ends are in one region.

Literals: the edges; then, if regions have sizes, nodes x sizes with exactly one true for a node.
Parameters: the number of nodes and of sizes, whether the row is *unequal*, the sizes in rising
order, then the ends. In an unequal row, regions that touch differ in size, and the last size stands
for all that are larger too.
"""

import numpy as np

from satpuzzle.core import Ints, helper
from satpuzzle.rows import partition_clauses
from satpuzzle.rows.graphs import NONE, Forest, link, quarters, root_of, roots_at, scratch_for_graph
from satpuzzle.rows.literals import Assignment, Literals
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
from satpuzzle.rows.writer import Block, Kind, Writer, ragged

PARTITION = 7


def row(
    edges: Literals,
    ends: Ints,
    has_size: Literals,
    sizes: Ints,
    premise: int,
    unequal: bool = False,
) -> Block:
    """`has_size` is nodes x sizes, of which there may be none."""
    literals = np.concatenate([edges, has_size.ravel(), [premise]])
    parameters = np.concatenate([has_size.shape, [unequal], sizes, ends.ravel()])
    return ragged(PARTITION, [(literals, parameters)], scratch_for_graph(len(has_size), len(edges)))


@helper()
def settle_partition(state: State, row: int) -> int:
    """Join what is in one region, part regions that a border parts, and keep each to its size."""
    literals, data = row_parts(state, row)
    value, nodes, ends = state.value, int(data[0]), data[3 + data[1] :]
    edges, size = literals[: len(ends) // 2], state.regs[SIZE]
    parent, members, head, parted_from = quarters(state.scratch, nodes)
    following = state.scratch[7 * nodes :]
    state.regs[WORK] += 6 * len(edges) + len(literals)
    _unite(state, edges, ends, 1, parent, members)
    head[:] = parted_from[:] = NONE
    for edge in range(len(edges)):
        one, other = roots_at(parent, ends, edge)
        if one != other:
            following[edge], head[min(one, other)] = head[min(one, other)], edge
            following[len(edges) + edge] = max(one, other)
        elif not force(state, edges[edge], row):
            return CONFLICT
    for region in range(nodes):
        for is_marking in (True, False):
            edge = head[region]
            while edge != NONE:
                other = following[len(edges) + edge]
                if is_marking and value[edges[edge]] < 0:
                    parted_from[other] = region
                elif not is_marking and parted_from[other] == region:
                    force(state, -edges[edge], row)
                edge = following[edge]
    if data[1] and not _keep_sizes(state, row):
        return CONFLICT
    return AGAIN if state.regs[SIZE] > size else STABLE


@helper()
def _unite(
    state: State, edges: Literals, ends: Ints, least: int, parent: Ints, members: Ints
) -> None:
    """Union-find over the edges whose value is at least this."""
    for node in range(len(parent)):
        parent[node], members[node] = node, 1
    for edge in range(len(edges)):
        if state.value[edges[edge]] >= least:
            one, other = roots_at(parent, ends, edge)
            if one != other:
                parent[one] = other
                members[other] += members[one]


@helper()
def _keep_sizes(state: State, row: int) -> bool:
    """Rule out each size that a node's region has outgrown, or has no room for."""
    edges, ends, has_size, sizes = _spans(state, row)
    nodes, is_unequal = state.data[state.lo[row]], state.data[state.lo[row] + 2]
    parent, members, outer, reach = quarters(state.scratch, nodes)
    _, largest, head, grown = quarters(state.scratch[3 * nodes :], nodes)
    value, following = state.value, state.scratch[7 * nodes :]
    for node in range(nodes):
        largest[node], grown[node] = 0, members[root_of(parent, node)]
        head[node] = reach[node] = NONE
    for edge in range(len(edges)):
        if value[edges[edge]] >= 0:
            link(head, following, ends, edge)
    state.regs[WORK] += len(sizes) * nodes
    for at in range(len(sizes)):
        own = has_size[at :: len(sizes)]
        most = nodes if is_unequal and at == len(sizes) - 1 else sizes[at]
        for node in range(nodes):
            if value[own[node]] < 0:
                continue
            if grown[node] <= most and (
                reach[node] == at or _has_room(state, nodes, ends, own, node, at, sizes[at])
            ):
                largest[node] = most
            elif not force(state, -own[node], row):
                return False
    _unite(state, edges, ends, 0, outer, reach)
    for edge in range(len(edges)):
        one, other = ends[2 * edge], ends[2 * edge + 1]
        first, second = root_of(parent, one), root_of(parent, other)
        is_too_large = members[first] + members[second] > min(largest[one], largest[other])
        if first != second and is_too_large and not force(state, -edges[edge], row):
            return False
        if is_unequal and _are_twins(state.scratch, nodes, one, other):
            return False
    return True


@helper()
def _has_room(
    state: State, nodes: int, ends: Ints, has_size: Literals, node: int, mark: int, size: int
) -> bool:
    """Flood from a node through those that may have a size, until it is met or a mark is.

    If so, all that were reached get the mark.
    """
    queue, marks, _, head = quarters(state.scratch[2 * nodes :], nodes)
    following, seen = state.scratch[7 * nodes :], NONE - 1
    queue[0], marks[node], taken, found, is_roomy = node, seen, 0, 1, size == 1
    while taken < found and not is_roomy:
        arc, taken = head[queue[taken]], taken + 1
        while arc != NONE and not is_roomy:
            other, arc = ends[arc ^ 1], following[arc]
            if marks[other] != seen and state.value[has_size[other]] >= 0:
                is_roomy = marks[other] == mark or found + 1 == size
                marks[other], queue[found], found = seen, other, found + 1
    for at in range(found):
        marks[queue[at]] = mark if is_roomy else NONE
    return is_roomy


@helper()
def _are_twins(space: Ints, nodes: int, one: int, other: int) -> bool:
    """Whether two nodes are in different regions of one size, neither of which can grow."""
    parent, members, outer, reach = quarters(space, nodes)
    first, second = root_of(parent, one), root_of(parent, other)
    if first == second or members[first] != members[second]:
        return False
    return bool(members[first] == max(reach[root_of(outer, one)], reach[root_of(outer, other)]))


@helper()
def blame_partition(state: State, row: int) -> int:
    """A region that has a stray border, or is too large, too small, or the equal of the next."""
    edges, ends, has_size, sizes = _spans(state, row)
    parent, members, outer, reach = quarters(state.scratch, state.data[state.lo[row]])
    value, is_unequal = state.value, state.data[state.lo[row] + 2]
    _unite(state, edges, ends, 1, parent, members)
    for edge in range(len(edges)):
        region = root_of(parent, ends[2 * edge])
        if value[edges[edge]] < 0 and region == root_of(parent, ends[2 * edge + 1]):
            note(state, edges[edge])
            return _blame_joins(state, edges, ends, parent, region)
    for node in range(len(parent)):
        own, top = has_size[node * len(sizes) : (node + 1) * len(sizes)], len(sizes) - 1
        while top >= 0 and value[own[top]] < 0:
            top -= 1
        if 0 <= top < len(sizes) - is_unequal and sizes[top] < members[root_of(parent, node)]:
            for literal in own[top : top + 1] if value[own[top]] > 0 else own[top:]:
                note(state, literal)
            return _blame_joins(state, edges, ends, parent, root_of(parent, node))
    for at in range(len(sizes)):
        if _blame_room(state, row, at):
            return 1
    _unite(state, edges, ends, 0, outer, reach)
    for edge in range(len(edges) * is_unequal):
        one, other = roots_at(parent, ends, edge)
        if _are_twins(state.scratch, len(parent), one, other):
            for arc in range(len(ends)):
                region = root_of(parent, ends[arc])
                if (region == one) | (region == other):
                    note(state, edges[arc >> 1])
            return 1
    return 0


@helper()
def _blame_room(state: State, row: int, at: int) -> bool:
    """A node that must have one of the sizes, and what leaves it too little room for that."""
    edges, ends, has_size, sizes = _spans(state, row)
    _, _, outer, reach = quarters(state.scratch, state.data[state.lo[row]])
    own, region, cramped = has_size[at :: len(sizes)], NONE, 0
    _unite_alike(state, edges, ends, own, outer, reach)
    for node in range(len(own)):
        root = root_of(outer, node)
        if (
            state.value[own[node]] > 0
            and reach[root] < sizes[at]
            and is_older(state, own[node], cramped)
        ):
            region, cramped = root, own[node]
    note(state, cramped)
    for arc in range(len(ends) * (cramped != 0)):
        if root_of(outer, ends[arc]) == region and root_of(outer, ends[arc ^ 1]) != region:
            wall, unlike = edges[arc >> 1], own[ends[arc ^ 1]]
            is_wall = state.value[wall] < 0 and is_older(state, wall, unlike)
            note(state, wall if is_wall or state.value[unlike] >= 0 else unlike)
    return cramped != 0


@helper()
def _spans(state: State, row: int) -> tuple[Literals, Ints, Literals, Ints]:
    """A row's edges and their ends, and its literals for sizes and those sizes."""
    literals, data = row_parts(state, row)
    ends = data[3 + data[1] :]
    return literals[: len(ends) // 2], ends, literals[len(ends) // 2 :], data[3 : 3 + data[1]]


@helper()
def _blame_joins(state: State, edges: Literals, ends: Ints, parent: Ints, region: int) -> int:
    for edge in range(len(edges)):
        if state.value[edges[edge]] > 0 and root_of(parent, ends[2 * edge]) == region:
            note(state, edges[edge])
    return 1


@helper()
def _unite_alike(
    state: State, edges: Literals, ends: Ints, has_size: Literals, parent: Ints, members: Ints
) -> None:
    """Union-find over the edges that could lie within a region of one size."""
    value = state.value
    for node in range(len(parent)):
        parent[node], members[node] = node, 1
    for edge in range(len(edges)):
        one, other = ends[2 * edge], ends[2 * edge + 1]
        if min(value[edges[edge]], value[has_size[one]], value[has_size[other]]) >= 0:
            one, other = root_of(parent, one), root_of(parent, other)
            if one != other:
                parent[one] = other
                members[other] += members[one]


def _parts(literals: Literals, parameters: Ints) -> tuple[Literals, Ints, Literals, Ints]:
    nodes, count = parameters[:2].tolist()
    sizes, ends = parameters[3 : 3 + count], parameters[3 + count :].reshape(-1, 2)
    return literals[: len(ends)], ends, literals[len(ends) :].reshape(nodes, count), sizes


def _faults(literals: Literals, parameters: Ints, values: Assignment) -> list[list[int]]:
    edges, ends, has_size, sizes = _parts(literals, parameters)
    joined = Forest(len(has_size), ends, values[edges] > 0)
    first, second = joined.root[ends].T
    stray = np.flatnonzero((first == second) & (values[edges] < 0)).tolist()
    faults = [[int(edges[edge]), *(-edges[joined.path(edge)]).tolist()] for edge in stray]
    possible = Forest(len(has_size), ends, values[edges] >= 0)
    node, claimed = np.nonzero(values[has_size] > 0)
    for forest, sign in (joined, 1), (possible, -1):
        roots = forest.root[node]
        found = np.bincount(forest.root)[roots].clip(0, sizes[-1] if parameters[2] else None)
        wrong = np.flatnonzero(sign * (found - sizes[claimed]) > 0)
        for at in wrong[np.unique(roots[wrong], return_index=True)[1]].tolist():
            within = joined.is_branch & (first == roots[at])
            cause = -edges[within] if sign > 0 else edges[forest.leaving(roots[at])]
            faults.append([-int(has_size[node[at], claimed[at]]), *cause.tolist()])
    if parameters[2] and not faults:
        members, reach = (np.bincount(each.root)[each.root] for each in (joined, possible))
        closed = np.where(members == reach, members, -1 - np.arange(len(members)))[ends]
        for edge in np.flatnonzero((first != second) & (closed[:, 0] == closed[:, 1]))[:1]:
            within = joined.is_branch & np.isin(first, [first[edge], second[edge]])
            around = joined.leaving(first[edge]) | joined.leaving(second[edge])
            faults.append([*(-edges[within]).tolist(), *edges[around].tolist()])
    return faults


def _expand(writer: Writer, literals: Literals, parameters: Ints) -> None:
    partition_clauses.expand(writer, *_parts(literals, parameters), bool(parameters[2]))


kind = Kind(PARTITION, settle_partition, _expand, _faults, blame=blame_partition, is_dear=True)
