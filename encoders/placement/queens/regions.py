"""For generation: regions round the crowns, and the moves that keep them shapely."""

from __future__ import annotations

import functools
import heapq
import math
import string
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

import satpuzzle as sp
from encoders.placement.queens.board import BLOCKED, Queens
from encoders.placement.queens.ladder import left_open
from encoders.shared.adjacency import neighbours_of_cells
from satpuzzle import geometry

LABELS = np.array(list(string.ascii_uppercase))

Move = tuple[int, int]  # a cell, and the region that takes it

UNEVENNESS = 0.7  # of the rates at which regions grow: even ones are ambiguous
# In lengths of border: what a region costs for being small or large, and how much luck counts.
SMALLNESS, LARGENESS, LUCK = 6.0, 0.3, 2.0
# And what a move gains: if the taker is solved, and for each factor of e fewer open in the giver.
TO_SOLVED, FROM_NEARLY_SOLVED = 6.0, 3.0
STEPS_PER_CELL, LUCK_PER_STEP = 2, 6.0  # luck grows, or moves would undo each other for ever


class Style(NamedTuple):
    smallest: int = 2  # cells in a region
    roughness: float = 1.0  # the higher, the more regions may differ in size


class QueensDraft(sp.Draft):
    """`regions` numbers the cells in reading order. No move parts a region."""

    def __init__(self, regions: list[int], solution: sp.Solution, stars: int, style: Style) -> None:
        self.regions, self.solution, self.stars, self.style = regions, solution, stars, style
        self.size, self.sizes = len(solution.grid), Counter(regions)
        self.beside = neighbours_of_cells((self.size, self.size))

    @functools.cached_property
    def board(self) -> Queens:
        numbers = geometry.region_numbers(np.array([-1, *self.regions]))[1:].reshape(self.size, -1)
        labels = LABELS[numbers - 1] if numbers.max() <= len(LABELS) else numbers.astype(str)
        return Queens(np.where(numbers > 0, labels, BLOCKED), self.stars)

    def refuting(self, rival: sp.Solution, rng: sp.Rng) -> Self | None:
        """Handing one of the rival's crowns to another region leaves its own region short."""
        theirs = np.flatnonzero(rival.grid > self.solution.grid).tolist()
        return self.moving(self._by_cost(theirs, rng)) or self.eased(rng)

    def eased(self, rng: sp.Rng) -> Self | None:
        """Small regions are the ones that give a foothold, so they are shrunk first."""
        sizes = np.bincount(self.regions)[self.regions]
        cells = np.argsort(sizes * rng.random(len(sizes))).tolist()
        return self.moving(move for cell in cells for move in self._by_cost([cell], rng))

    def narrowed(self, rung: str, rng: sp.Rng, budget: sp.Budget) -> Self | None:
        """Moved until a rung finishes it, and then smoothed."""
        draft: Self | None = self
        for step in range(STEPS_PER_CELL * len(self.regions)):
            if draft is None:
                break
            if not (cells := draft._open(rung, budget)):
                return draft._smoothed(rung, rng, budget)
            luck = LUCK * (1 + LUCK_PER_STEP * step / len(self.regions))
            draft = draft._closing(cells, luck, rng)
        return None

    def stirred(self, rng: sp.Rng) -> Self | None:
        """After the least ugly move of a few cells at random."""
        cells = rng.permutation(len(self.regions)).tolist()
        return self.moving(self._by_cost(cells[: self.size], rng)) or self.moving(self.moves(cells))

    def _closing(self, cells: list[int], luck: float, rng: sp.Rng) -> Self | None:
        """An open cell goes, best of all from a region that is nearly solved to one that is."""
        left = Counter(self.regions[cell] for cell in cells)

        def cost(move: Move) -> float:
            gain = TO_SOLVED * (move[1] not in left)
            gain -= FROM_NEARLY_SOLVED * math.log(left[self.regions[move[0]]])
            return self._cost(move) - gain + luck * rng.normal()

        moved = self.moving(sorted(self.moves(cells), key=cost))
        return moved or self._approaching(cells, rng) or self.stirred(rng)

    def _approaching(self, cells: list[int], rng: sp.Rng) -> Self | None:
        """Where no border touches the open cells, the nearest one moves towards one of them."""
        is_crown = self.solution.grid.flat
        empty = [cell for cell in cells if not is_crown[cell]] or cells
        ring = {goal := empty[rng.integers(len(empty))]}
        own = {cell for cell, region in enumerate(self.regions) if region == self.regions[goal]}
        while ring := {other for cell in ring for other in self.beside[cell]} & own:
            own -= ring
            if moved := self.moving(self._by_cost(sorted(ring), rng)):
                return moved
        return None

    def _smoothed(self, rung: str, rng: sp.Rng, budget: sp.Budget) -> Self:
        """Without the kinks that the rung can spare."""
        draft = self
        for cell in rng.permutation(len(self.regions)).tolist():
            moved = draft.moving(move for move in draft.moves([cell]) if draft._cost(move) < 0)
            if moved and not moved._open(rung, budget):
                draft = moved
        return draft

    def _open(self, rung: str, budget: sp.Budget) -> list[int]:
        regions = np.reshape(self.regions, (self.size, self.size))
        cells: list[int] = np.flatnonzero(left_open(regions, self.stars, rung, budget)).tolist()
        return cells

    def moves(self, cells: Iterable[int]) -> list[Move]:
        regions, is_crown = self.regions, self.solution.grid.flat
        return [
            (cell, taker)
            for cell in cells
            if (home := regions[cell]) >= 0 and self.sizes[home] > self.style.smallest
            for taker in sorted({regions[other] for other in self.beside[cell]} - {home, -1})
            if not is_crown[cell]
        ]

    def moving(self, moves: Iterable[Move]) -> Self | None:
        """After the first of these that can be made. A piece that it cuts off goes with it."""
        regions = self.regions
        for cell, taker in moves:
            home, crowns = regions[cell], np.flatnonzero(self.solution.grid).tolist()
            own = [crown for crown in crowns if regions[crown] == home]
            kept, pending = {own[0]}, own[:1]
            for reached in pending:
                for other in self.beside[reached]:
                    if regions[other] == home and other != cell and other not in kept:
                        kept.add(other)
                        pending.append(other)
            if kept.issuperset(own) and len(kept) >= self.style.smallest:
                moved = [taker if r == home and n not in kept else r for n, r in enumerate(regions)]
                return type(self)(moved, self.solution, self.stars, self.style)
        return None

    def _by_cost(self, cells: Iterable[int], rng: sp.Rng) -> list[Move]:
        return sorted(self.moves(cells), key=lambda move: self._cost(move) + LUCK * rng.normal())

    def _cost(self, move: Move) -> float:
        """How much longer it makes the borders, and how much less even the sizes."""
        cell, taker = move
        around = [self.regions[other] for other in self.beside[cell]]
        giving, taking = self.sizes[self.regions[cell]] - 1, self.sizes[taker]
        small = 1 / (giving * (giving + 1)) - 1 / (taking * (taking + 1))
        large = (taking - giving) / self.size
        longer = around.count(self.regions[cell]) - around.count(taker)
        return longer + (SMALLNESS * small + LARGENESS * large) / self.style.roughness**2


def grown(crowns: sp.Grid, style: Style, rng: sp.Rng) -> list[int]:
    """A patch round each crown, which spreads at once to its smallest size if there is room."""
    seeds, beside = np.flatnonzero(crowns).tolist(), neighbours_of_cells(crowns.shape)
    slowness = np.exp(rng.normal(0, UNEVENNESS * style.roughness, len(seeds))).tolist()
    delays = iter(rng.exponential(size=4 * crowns.size).tolist())
    patches, sizes = [-1] * crowns.size, [0] * len(seeds)
    frontier = [(0.0, cell, patch) for patch, cell in enumerate(seeds)]
    while frontier:
        time, cell, patch = heapq.heappop(frontier)
        if patches[cell] < 0:
            patches[cell], sizes[patch] = patch, sizes[patch] + 1
            free = [other for other in beside[cell] if patches[other] < 0]
            waits = [next(delays) * slowness[patch] for _ in free]
            for wait, other in zip(waits, free, strict=True):
                is_hurried = sizes[patch] < style.smallest and wait == min(waits)
                heapq.heappush(frontier, (time + (1e-9 if is_hurried else wait), other, patch))
    return patches


def merged(patches: list[int], size: int, stars: int, rng: sp.Rng) -> list[int] | None:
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
