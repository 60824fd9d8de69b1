"""Generating Queens: grow regions round the crowns, then move their borders."""

from __future__ import annotations

import functools
import heapq
import string
from collections.abc import Iterable
from typing import Self

import numpy as np

import satpuzzle as sp
from encoders.placement.queens.board import BLOCKED, Queens
from encoders.shared.adjacency import neighbours_of_cells
from satpuzzle import geometry

LABELS = np.array(list(string.ascii_uppercase))


class QueensDraft(sp.Draft):
    """`regions` numbers the cells in reading order. No move parts a region from its crowns."""

    def __init__(self, regions: list[int], solution: sp.Solution, stars: int) -> None:
        self.regions, self.solution, self.stars = regions, solution, stars
        self.size = len(solution.grid)

    @functools.cached_property
    def board(self) -> Queens:
        numbers = geometry.region_numbers(np.array([-1, *self.regions]))[1:].reshape(self.size, -1)
        labels = LABELS[numbers - 1] if numbers.max() <= len(LABELS) else numbers.astype(str)
        return Queens(np.where(numbers > 0, labels, BLOCKED), self.stars)

    def refuting(self, rival: sp.Solution, rng: sp.Rng) -> Self | None:
        """Handing one of the rival's crowns to another region leaves its own region short."""
        theirs = rng.permutation(np.flatnonzero(rival.grid > self.solution.grid))
        return self.moving(theirs.tolist(), rng) or self.eased(rng)

    def eased(self, rng: sp.Rng) -> Self | None:
        """Small regions are the ones that give a foothold, so they are shrunk first."""
        sizes = np.bincount(self.regions)[self.regions]
        return self.moving(np.argsort(sizes * rng.random(len(sizes))).tolist(), rng)

    def moving(self, cells: Iterable[int], rng: sp.Rng) -> Self | None:
        """Give the first cell that can go, with any piece that it cuts off, to a neighbour."""
        regions, beside = self.regions, neighbours_of_cells((self.size, self.size))
        crowns = np.flatnonzero(self.solution.grid).tolist()
        for cell in cells:
            home = regions[cell]
            others = sorted({regions[other] for other in beside[cell]} - {home, -1})
            if home < 0 or cell in crowns or not others:
                continue
            own = [crown for crown in crowns if regions[crown] == home]
            kept, pending = {own[0]}, own[:1]
            for reached in pending:
                for other in beside[reached]:
                    if regions[other] == home and other != cell and other not in kept:
                        kept.add(other)
                        pending.append(other)
            if kept.issuperset(own):
                taker = others[rng.integers(len(others))]
                moved = [taker if r == home and n not in kept else r for n, r in enumerate(regions)]
                return type(self)(moved, self.solution, self.stars)
        return None


class QueensRecipe(sp.Recipe):
    sizes = range(1, 21)
    square = True

    def configure(self, stars: int = 1) -> None:
        size = self.shape[0]
        self.stripes = Queens(np.indices(self.shape)[0], stars)
        if size < 4 * self.stripes.stars and (size, self.stripes.stars) != (1, 1):
            raise sp.PuzzleError(f"{stars} to a line cannot be kept apart on a {size}x{size} board")

    def plant(self, rng: sp.Rng, budget: sp.Budget) -> sp.Draft | None:
        solution = sp.sample(self.stripes, rng, budget)
        if solution is None:
            return None
        stars = self.stripes.stars
        regions = _merged(_grown(solution.grid, rng), self.shape[0], stars, rng)
        return QueensDraft(regions, solution, stars) if regions else None

    def tweak(self, board: Queens, answer: sp.Solution, rng: sp.Rng) -> Queens | None:
        regions = board.region_numbers.ravel().tolist()
        cells = rng.permutation(len(regions)).tolist()
        moved = QueensDraft(regions, answer, board.stars).moving(cells, rng)
        return moved.board if moved else None


def _grown(crowns: sp.Grid, rng: sp.Rng) -> list[int]:
    """A patch round each crown. Patches grow at different rates, since even ones are ambiguous."""
    seeds, beside = np.flatnonzero(crowns).tolist(), neighbours_of_cells(crowns.shape)
    slowness = np.exp(rng.normal(0, 0.8, len(seeds))).tolist()
    delays = iter(rng.exponential(size=4 * crowns.size).tolist())
    patches = [-1] * crowns.size
    frontier = [(0.0, cell, patch) for patch, cell in enumerate(seeds)]
    while frontier:
        time, cell, patch = heapq.heappop(frontier)
        if patches[cell] < 0:
            patches[cell] = patch
            for other in beside[cell]:
                heapq.heappush(frontier, (time + next(delays) * slowness[patch], other, patch))
    return patches


def _merged(patches: list[int], size: int, stars: int, rng: sp.Rng) -> list[int] | None:
    """Touching patches joined `stars` at a time, the most hemmed-in first; None if stuck."""
    touching: dict[int, set[int]] = {
        patch: set() for patch in rng.permutation(size * stars).tolist()
    }
    for cell, others in enumerate(neighbours_of_cells((size, size))):
        touching[patches[cell]].update(patches[other] for other in others)
    region_of: dict[int, int] = {}
    for region in range(size):
        reach = set(touching)
        for joined in range(stars):
            free = [patch for patch in touching if patch in reach and patch not in region_of]
            if not free:
                return None
            chosen = min(free, key=lambda patch: len(touching[patch] - region_of.keys()))
            region_of[chosen] = region
            reach = touching[chosen] | (reach if joined else set())
    return [region_of[patch] for patch in patches]


recipe = QueensRecipe
