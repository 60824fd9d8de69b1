"""Making Flow boards: fill the grid with paths, cut them until it is fair, and rejoin what we can.

No path runs beside itself, as in the published puzzles. Without `fill` none could, since it would
have a short cut.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from itertools import pairwise
from string import ascii_uppercase
from typing import Self

import numpy as np

import satpuzzle as sp
from encoders.loops import _paths as paths
from encoders.loops.flow.board import BLANK, Flow
from encoders.shared.adjacency import neighbours_of_cells

SHORTEST = 3  # cells in a path: two ends side by side are no puzzle
SWAPS_PER_CELL = 30
MEAN_LENGTH = {"horn": 7, "search": 14}  # at most, as planted; 10 for other grades


class Weave(sp.Draft):
    """Paths that fill the grid, each as its cells' numbers. Their ends are the clues."""

    def __init__(self, shape: tuple[int, int], fill: bool, routes: Iterable[list[int]]) -> None:
        self.shape, self.fill = shape, fill
        self.routes = sorted(min(route, route[::-1]) for route in routes)
        edges = paths.joining(self.routes, shape)
        self.solution = sp.Solution(self.board.numbered(edges), edges)

    @functools.cached_property
    def board(self) -> Flow:
        cells = np.full(self.shape, BLANK, object)
        lettered = len(self.routes) <= len(ascii_uppercase)
        for number, route in enumerate(self.routes):
            cells.flat[[route[0], route[-1]]] = ascii_uppercase[number] if lettered else number + 1
        return Flow(cells, self.fill)

    def refuting(self, rival: sp.Solution, rng: sp.Rng) -> Self | None:
        """Cut a path where the rival does not follow it."""
        shared = {frozenset(e) for route in self.board.routes(rival.edges) for e in pairwise(route)}
        return self._cut(shared, rng)

    def eased(self, rng: sp.Rng) -> Self | None:
        return self._cut(set(), rng)

    def removable(self, rng: sp.Rng) -> Sequence[tuple[int, int]]:
        """Ends side by side, whose paths could be one."""
        beside = neighbours_of_cells(self.shape)
        ends = self._from_ends(self.routes)
        joints = [
            (end, other)
            for end in ends
            for other in beside[end]
            if end < other and other in ends and _meet_once(ends[end], ends[other], beside)
        ]
        return [joints[at] for at in rng.permutation(len(joints))]

    def without(self, clues: Sequence[tuple[int, int]]) -> Self:
        routes, beside = self.routes, neighbours_of_cells(self.shape)
        for end, other in clues:
            ends = self._from_ends(routes)
            if end in ends and other in ends and _meet_once(ends[end], ends[other], beside):
                routes = [route for route in routes if not {end, other} & {route[0], route[-1]}]
                routes.append(ends[end][::-1] + ends[other])
        return type(self)(self.shape, self.fill, routes)

    def _cut(self, spared: set[frozenset[int]], rng: sp.Rng) -> Self | None:
        cuts = [
            (route, at)
            for route in self.routes
            for at in range(SHORTEST, len(route) - SHORTEST + 1)
            if frozenset(route[at - 1 : at + 1]) not in spared
        ]
        if not cuts:
            return None
        route, at = cuts[rng.integers(len(cuts))]
        others = [other for other in self.routes if other is not route]
        return type(self)(self.shape, self.fill, [*others, route[:at], route[at:]])

    @staticmethod
    def _from_ends(routes: list[list[int]]) -> dict[int, list[int]]:
        """By end, the path as it runs from there."""
        return {way[0]: way for route in routes for way in (route, route[::-1])}


class FlowRecipe(sp.Recipe):
    sizes = range(3, 21)
    usual_size = 7, 7

    def configure(self, fill: bool = True) -> None:
        """With `fill=False`, no other solution exists even if cells may stay empty."""
        paths.refuse_if_trivial(self.shape, self.grade)
        self.fill = Flow.fields["fill"].accept(fill, None)

    def plant(self, rng: sp.Rng, budget: sp.Budget) -> Weave:
        routes = _random_routes(self.shape, MEAN_LENGTH.get(str(self.grade), 10), rng)
        return Weave(self.shape, self.fill, routes)

    def reopen(self, board: Flow, answer: sp.Solution) -> Weave:
        return Weave(board.shape, board.fill, board.routes(answer.edges))


def _meet_once(one: list[int], other: list[int], beside: Sequence[list[int]]) -> bool:
    """Whether two paths touch in just one place, so that joined there they do not touch at all."""
    cells = set(one)
    return sum(near in cells for cell in other for near in beside[cell]) == 1


def _random_routes(shape: tuple[int, int], length: int, rng: sp.Rng) -> list[list[int]]:
    """Start from stripes. Again and again, an end takes over part of a path that it touches."""
    beside = neighbours_of_cells(shape)
    stripes = sp.geometry.numbering(shape)
    stripes = stripes.T if shape[0] < shape[1] else stripes
    pieces = np.array_split(stripes, -(-min(shape) // length), axis=1)
    routes: list[list[int]] = [route for piece in pieces for route in piece.tolist()]
    owner = {cell: route for route in routes for cell in route}
    moves = rng.integers((len(routes), 2, 12, 2), size=(SWAPS_PER_CELL * stripes.size, 4))
    for number, turn_taker, choice, turn_giver in moves.tolist():
        taker = routes[number]
        if turn_taker:
            taker.reverse()
        touched = beside[taker[-1]][choice % len(beside[taker[-1]])]
        giver = owner[touched]
        if turn_giver:
            giver.reverse()
        at = giver.index(touched)
        if giver is not taker and at >= SHORTEST and _meet_once(taker, giver[at:], beside):
            owner.update(dict.fromkeys(giver[at:], taker))
            taker += giver[at:]
            del giver[at:]
    return routes


recipe = FlowRecipe
