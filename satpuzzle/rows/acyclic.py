"""Edges that hold no loop. Literals: the edges. Parameters: the number of nodes, then the ends."""

import numpy as np

from satpuzzle.core import Ints, helper
from satpuzzle.rows.graphs import Forest, forbid_cycles, root_of, roots_at
from satpuzzle.rows.literals import FALSE, Assignment, Literals
from satpuzzle.rows.state import CONFLICT, STABLE, WORK, State, assign, note, row_parts
from satpuzzle.rows.writer import Block, Kind, Writer

ACYCLIC = 4


def row(edges: Literals, nodes: int, ends: Ints, premise: int) -> Block:
    literals, data = np.empty(len(edges) + 1, np.int32), np.empty(1 + ends.size, np.int32)
    literals[:-1], literals[-1], data[0], data[1:] = edges, premise, nodes, ends.ravel()
    return Block(ACYCLIC, 1, literals, len(literals), 0, len(data), data, nodes)


@helper()
def settle_acyclic(state: State, row: int) -> int:
    """Rule out every edge that would close a loop."""
    edges, data = row_parts(state, row)
    value, parent, ends = state.value, state.scratch, data[1:]
    state.regs[WORK] += 2 * len(edges)
    for node in range(data[0]):
        parent[node] = node
    for wanted in (1, 0):
        for edge in range(len(edges)):
            if value[edges[edge]] == wanted:
                one, other = roots_at(parent, ends, edge)
                if wanted == 0:
                    if one == other:
                        assign(state, -edges[edge], 2 * row)
                elif one == other:
                    return CONFLICT
                else:
                    parent[one] = other
    return STABLE


@helper()
def blame_acyclic(state: State, row: int) -> int:
    """Note the true edges of a piece with a loop. The scratch is left as a union-find of them all.

    Returns 1 + that piece's root.
    """
    edges, data = row_parts(state, row)
    parent, ends, closed = state.scratch[: data[0]], data[1:], -1
    for node in range(len(parent)):
        parent[node] = node
    for edge in range(len(edges)):
        if state.value[edges[edge]] > 0:
            one, other = roots_at(parent, ends, edge)
            parent[one], closed = other, other if one == other else closed
    closed = root_of(parent, closed) if closed >= 0 else closed
    for edge in range(len(edges) if closed >= 0 else 0):
        if state.value[edges[edge]] > 0 and root_of(parent, ends[2 * edge]) == closed:
            note(state, edges[edge])
    return closed + 1


def cycles(edges: Literals, parameters: Ints, values: Assignment) -> list[list[int]]:
    """The numbers of the edges of each independent loop among the true ones."""
    true = values[edges] > 0
    forest = Forest(int(parameters[0]), parameters[1:].reshape(-1, 2), true)
    return [
        [edge, *forest.path(edge)] for edge in np.flatnonzero(true & ~forest.is_branch).tolist()
    ]


def _faults(edges: Literals, parameters: Ints, values: Assignment) -> list[list[int]]:
    return [(-edges[cycle]).tolist() for cycle in cycles(edges, parameters, values)]


def oriented(writer: Writer, edges: Literals, parameters: Ints) -> tuple[Ints, Literals]:
    """The ends of the edges that may be true, and arcs by which each leads a node to its parent."""
    possible = edges != FALSE
    ends = parameters[1:].reshape(-1, 2)[possible]
    leads = writer.fresh(ends.shape)
    writer.implies(edges[possible], any_of=leads)
    writer.grouped(0, 1, leads, ends)
    return ends, leads


def _expand(writer: Writer, edges: Literals, parameters: Ints) -> None:
    forbid_cycles(writer, int(parameters[0]), *oriented(writer, edges, parameters))


kind = Kind(ACYCLIC, settle_acyclic, _expand, _faults, bearing=1, blame=blame_acyclic)
