"""Edges that make one loop, or none. It is laid out as an acyclic row is.

It is always posted beside rows that give each node two edges or none, and relies on them.
"""

import numpy as np

from satpuzzle.core import Ints, helper
from satpuzzle.rows import acyclic
from satpuzzle.rows.acyclic import blame_acyclic
from satpuzzle.rows.graphs import (
    NONE,
    Forest,
    explore,
    first_true,
    forbid_cycles,
    link,
    quarters,
    root_of,
    roots_at,
    scratch_for_graph,
)
from satpuzzle.rows.literals import FALSE, Assignment, Literals
from satpuzzle.rows.state import (
    CONFLICT,
    NOTED,
    SIZE,
    STABLE,
    WORK,
    State,
    force,
    is_older,
    note,
    row_parts,
)
from satpuzzle.rows.writer import Block, Kind, Writer

LOOP = 5


def row(edges: Literals, nodes: int, ends: Ints, premise: int) -> Block:
    block = acyclic.row(edges, nodes, ends, premise)
    return block._replace(kind=LOOP, scratch=scratch_for_graph(nodes, len(edges)))


@helper()
def settle_loop(state: State, row: int) -> int:
    """Rule out each edge that would close the loop too soon, or that no loop could take in."""
    edges, data = row_parts(state, row)
    value, nodes, ends = state.value, int(data[0]), data[1:]
    parent, length = state.scratch[:nodes], state.scratch[nodes : 2 * nodes]
    state.regs[WORK] += 2 * len(edges)
    for node in range(nodes):
        parent[node], length[node] = node, 0
    drawn, closed, some, size = 0, NONE, NONE, state.regs[SIZE]
    for edge in range(len(edges)):
        if value[edges[edge]] > 0:
            one, other = roots_at(parent, ends, edge)
            length[other] += 1 + (length[one] if one != other else 0)
            parent[one], drawn, some = other, drawn + 1, edge
            closed = other if one == other else closed
    if closed != NONE and length[root_of(parent, closed)] != drawn:
        return CONFLICT
    for edge in range(len(edges) if drawn else 0):
        if value[edges[edge]] == 0:
            one, other = roots_at(parent, ends, edge)
            if closed != NONE or (one == other and length[one] != drawn):
                force(state, -edges[edge], row)
    # A search that learns does without what it could not give short reasons for.
    if some == NONE or closed != NONE or state.regs[SIZE] > size or state.regs[NOTED]:
        return STABLE
    return _confine(state, row, some)


@helper()
def _confine(state: State, row: int, drawn: int) -> int:
    """A loop crosses no bridge or cut vertex, so it lies in the block of any one of its edges."""
    edges, data = row_parts(state, row)
    value, nodes, ends = state.value, int(data[0]), data[1:]
    head, space = state.scratch[:nodes], state.scratch[nodes : 5 * nodes]
    following = state.scratch[5 * nodes :]
    state.regs[WORK] += 4 * len(edges)
    head[:] = NONE
    for edge in range(len(edges)):
        if value[edges[edge]] >= 0 and edge != drawn:
            link(head, following, ends, edge)
    link(head, following, ends, drawn)  # last, so that the search goes this way first
    reached = explore(head, following, ends, int(ends[2 * drawn]), space)
    order, place, low, arc_in = quarters(space, nodes)
    if low[order[1]] > 0:
        return CONFLICT
    inside = head
    inside[:] = 0
    inside[order[0]] = inside[order[1]] = 1
    for node in order[2:reached]:
        parent = ends[arc_in[node]]
        inside[node] = inside[parent] and low[node] < place[parent]
    for edge in range(len(edges)):
        is_inside = inside[ends[2 * edge]] & inside[ends[2 * edge + 1]]
        if not is_inside and not force(state, -edges[edge], row):
            return CONFLICT
    return STABLE


@helper()
def blame_loop(state: State, row: int) -> int:
    """A loop, and the oldest edge that is apart from it."""
    edges, data = row_parts(state, row)
    closed, apart = blame_acyclic(state, row) - 1, 0
    for edge in range(len(edges) if closed != NONE else 0):
        if state.value[edges[edge]] > 0 and is_older(state, edges[edge], apart):
            apart = apart if root_of(state.scratch, data[1 + 2 * edge]) == closed else edges[edge]
    note(state, apart)
    return int(apart != 0)


def _faults(edges: Literals, parameters: Ints, values: Assignment) -> list[list[int]]:
    """Each loop with an edge apart from it; or else two edges that no others could join."""
    true = np.flatnonzero(values[edges] > 0)
    nodes, ends = int(parameters[0]), parameters[1:].reshape(-1, 2)
    loops = acyclic.cycles(edges, parameters, values)
    faults = [
        (-edges[[*loop, other]]).tolist()
        for loop in loops
        for other in np.setdiff1d(true, loop, assume_unique=True)[:1].tolist()
    ]
    if faults or len(true) < 2:
        return faults
    forest = Forest(nodes, ends, values[edges] >= 0)
    roots = forest.root[ends[true, 0]]
    gap = edges[forest.leaving(roots[0])].tolist()
    return [[*(-edges[[true[0], far]]).tolist(), *gap] for far in true[roots != roots[0]][:1]]


def _expand(writer: Writer, edges: Literals, parameters: Ints) -> None:
    """Without the first true edge, there is no loop."""
    is_first, rest = first_true(writer, edges), writer.fresh(len(edges), edges != FALSE)
    writer.implies(edges, is_first, rest)
    forbid_cycles(writer, int(parameters[0]), *acyclic.oriented(writer, rest, parameters))


kind = Kind(LOOP, settle_loop, _expand, _faults, blame=blame_loop, is_dear=True)
