"""What the rows over graphs share. A graph is a number of nodes, and edges x 2 node numbers."""

from __future__ import annotations

import numpy as np

from satpuzzle.core import Ints, Mask, helper, kernel
from satpuzzle.rows.literals import FALSE, TRUE, Literals
from satpuzzle.rows.writer import Writer

NONE = -1


def scratch_for_graph(nodes: int, edges: int) -> int:
    return 7 * nodes + 4 * edges


@helper()
def root_of(parent: Ints, node: int) -> int:
    """Union-find, with path halving."""
    while parent[node] != node:
        parent[node] = parent[parent[node]]
        node = parent[node]
    return node


@helper()
def roots_at(parent: Ints, ends: Ints, edge: int) -> tuple[int, int]:
    return root_of(parent, ends[2 * edge]), root_of(parent, ends[2 * edge + 1])


@helper()
def link(head: Ints, following: Ints, ends: Ints, edge: int) -> None:
    """Put an edge in its nodes' lists. Arc `a` leaves `ends[a]` for `ends[a ^ 1]`."""
    for arc in range(2 * edge, 2 * edge + 2):
        following[arc] = head[ends[arc]]
        head[ends[arc]] = arc


@helper()
def explore(head: Ints, following: Ints, ends: Ints, root: int, space: Ints) -> int:
    """Tarjan's depth-first search, which uses up `head`. Returns how many nodes it reached.

    It leaves four arrays by node in `space`: the nodes in order of discovery; each one's place in
    that order, or NONE; the earliest place that its subtree has an edge to; and the arc into it.
    """
    order, place, low, arc_in = quarters(space, len(head))
    place[:] = NONE
    order[0], place[root], low[root], arc_in[root] = root, 0, 0, NONE
    reached, node = 1, root
    while True:
        arc = head[node]
        if arc != NONE:
            head[node] = following[arc]
            other = int(ends[arc ^ 1])
            if place[other] == NONE:
                order[reached], arc_in[other] = other, arc
                place[other] = low[other] = reached
                reached, node = reached + 1, other
            elif arc ^ 1 != arc_in[node]:
                low[node] = min(low[node], place[other])
        elif node == root:
            return reached
        else:
            parent = int(ends[arc_in[node]])
            low[parent] = min(low[parent], low[node])
            node = parent


@helper()
def quarters(space: Ints, size: int) -> tuple[Ints, Ints, Ints, Ints]:
    return (
        space[:size],
        space[size : 2 * size],
        space[2 * size : 3 * size],
        space[3 * size : 4 * size],
    )


class Forest:
    """A breadth-first spanning forest of the chosen edges."""

    def __init__(self, nodes: int, ends: Ints, chosen: Mask) -> None:
        self.ends = ends
        space = np.empty(5 * nodes + ends.size, np.int64)
        _grow(nodes, ends.astype(np.int64).ravel(), chosen.copy(), space)
        # By node: the lowest node of its tree, and the arc from its parent.
        self.root, self._depth, self._arc_in = space[: 3 * nodes].reshape(3, nodes)
        self.is_branch = np.zeros(len(ends), np.bool_)
        self.is_branch[self._arc_in[self._arc_in != NONE] >> 1] = True

    def path(self, edge: int) -> list[int]:
        """The forest's edges from one end of an edge to the other, which are in one tree."""
        path, pair = [], self.ends[edge].tolist()
        while pair[0] != pair[1]:
            pair.sort(key=self._depth.item)
            path.append((arc := self._arc_in.item(pair[1])) >> 1)
            pair[1] = self.ends.item(arc)
        return path

    def leaving(self, root: int) -> Mask:
        """By edge, whether just one of its ends is in a tree."""
        inside = self.root[self.ends] == root
        return np.asarray(inside[:, 0] != inside[:, 1])


@kernel(brief=True)
def _grow(nodes: int, ends: Ints, chosen: Mask, space: Ints) -> None:
    root, depth, arc_in, queue = quarters(space, nodes)
    head, following = space[4 * nodes : 5 * nodes], space[5 * nodes :]
    head[:] = root[:] = NONE
    for edge in range(len(chosen)):
        if chosen[edge]:
            link(head, following, ends, edge)
    for first in range(nodes):
        if root[first] == NONE:
            root[first], depth[first], arc_in[first], queue[0] = first, 0, NONE, first
            taken, waiting = 0, 1
            while taken < waiting:
                node, taken = queue[taken], taken + 1
                arc = head[node]
                while arc != NONE:
                    other = ends[arc ^ 1]
                    if root[other] == NONE:
                        root[other], depth[other], arc_in[other] = first, depth[node] + 1, arc
                        queue[waiting], waiting = other, waiting + 1
                    arc = following[arc]


def first_true(writer: Writer, literals: Literals) -> Literals:
    """For each literal, one that can be true only if it is the first true one, or else the same
    one always: a root that does not multiply the solver's work."""
    if (literals == TRUE).any():
        return np.where(np.arange(len(literals)) == (literals == TRUE).argmax(), TRUE, FALSE)
    is_first, none_yet = writer.fresh(len(literals)), writer.fresh(len(literals))
    writer.implies(is_first, np.stack([literals, none_yet]))
    writer.implies(none_yet[1:], np.stack([none_yet[:-1], -literals[:-1]]))
    return is_first


def forbid_cycles(writer: Writer, nodes: int, ends: Ints, leads: Literals) -> None:
    """`leads[edge, n]` is an arc from `ends[edge, n]` to the other. The true ones hold no cycle.

    Each leads to a node of lower rank, in binary.
    """
    rank = writer.fresh((nodes, max(1, (nodes - 1).bit_length())))
    child, parent = rank[ends], rank[ends[:, ::-1]]
    # `above[..., bit]`: the child's rank is the higher, judged from this bit down.
    above = np.dstack([leads, writer.fresh((*ends.shape, rank.shape[1] - 1))])
    below = np.dstack([above[..., 1:], np.full(ends.shape, FALSE)])
    writer.implies(above, child, -parent)
    writer.implies(above, child, below)
    writer.implies(above, -parent, below)
