"""Generating Beacon: place the beacons, then choose the targets that pin them down."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

import numpy as np

import satpuzzle as sp
from encoders.placement.beacon import measures
from encoders.placement.beacon.board import COLOURS, DARK, EMPTY, WALL, WHITE, Beacon
from encoders.placement.beacon.ladder import LEAST_CELLS, TIERS, tier

# By tier: the usual size, and the numbers of beacons.
SHAPES = dict(zip(TIERS, [(5, 5), (5, 5), (6, 6), (6, 7), (7, 7), (8, 9)], strict=True))
BEACONS = dict(zip(TIERS, [(1, 2), (2,), (3,), (4, 5), (5, 6), (6, 7)], strict=True))
GENTLE = {"tutorial": "horn", "easy": "2-sat", "medium": "2-sat"}
WALL_SHARE = 0.05
# Beyond this many cells, proofs by search are slow. So is a start with no targets.
MOST_SEARCHED, FIRST_TARGETS = 150, 0.3


class BeaconDraft(sp.ClueDraft):
    """Any cell without a beacon or a wall can become a target. Those in `kept` stay targets."""

    def __init__(
        self, beacons: sp.Grid, walls: sp.Mask, kept: sp.Mask, mixing: bool = True
    ) -> None:
        lit = measures.light(beacons, walls)
        targets = np.where(lit, lit, DARK)
        usable = (beacons == 0) & (mixing | (lit & (lit - 1) == 0))
        supply = [np.count_nonzero(beacons == colour) for colour in COLOURS]
        full = Beacon(np.where(walls, WALL, targets * usable), supply)

        def tells(rival: sp.Solution) -> dict[str, sp.Mask]:
            # A target can also refute a rival by standing where it has a beacon, but only dully.
            differs = (measures.light(rival.grid, walls) != lit) & usable & ~walls
            return {"cells": differs if differs.any() else rival.grid > 0}

        super().__init__(full, sp.Solution(beacons), {"cells": EMPTY}, tells, kept)
        self.fixed = kept.ravel()

    def choose(self, candidates: sp.Ints, rng: sp.Rng) -> int:
        """Prefer lit cells, on the rows and columns that have fewest targets."""
        board = self.board
        assert isinstance(board, Beacon) and isinstance(self.full, Beacon)
        crowding = board.targets.sum(axis=1, keepdims=True) + board.targets.sum(axis=0)
        cost = (crowding + 3 * (self.full.cells == DARK)).flat[candidates]
        return int(candidates[np.argmin(cost + 1.5 * rng.random(len(candidates)))])


class BeaconRecipe(sp.Recipe):
    sizes = range(2, 31)
    usual_ceiling = "search"

    def default_shape(self) -> tuple[int, int]:
        return SHAPES.get(str(self.grade), (7, 7))

    def configure(self, beacons: int | None = None, gentle: bool = True) -> None:
        """A tier has its own numbers of beacons; otherwise they follow the size.

        If `gentle`, the three lowest tiers keep enough targets to be solved without trials.
        """
        self.ceiling = GENTLE.get(str(self.grade), "search") if gentle else "search"
        self.tier = str(self.grade) if self.grade in TIERS else None
        cells = self.shape[0] * self.shape[1]
        self.is_large = cells > MOST_SEARCHED and self.tier is None
        if self.is_large:
            self.usual_ceiling = "3-sat"
        self.counts: Sequence[int] = range(1, min(self.shape) + 1)[-3:]
        if self.tier:
            self.counts = BEACONS[self.tier]
            if self.tier == "hard" and cells >= LEAST_CELLS["expert"]:
                self.counts = (4,)
        elif self.grade == "horn":
            self.counts = (1, 2)
        if beacons is not None:
            if beacons < 1 or (self.tier and beacons not in self.counts):
                allowed = " or ".join(map(str, self.counts)) if self.tier else "1 or more"
                raise sp.PuzzleError(f"this board has {allowed} beacons, not {beacons}")
            self.counts = (beacons,)
        least = max(LEAST_CELLS.get(str(self.tier), 0), 2 * min(self.counts) + 1)
        if cells < least:
            raise sp.PuzzleError(f"this board needs at least {least} cells, not {cells}")

    def possible_counts(self) -> int:
        most = self.shape[0] * self.shape[1] - min(self.counts)
        return super().possible_counts() % (2 << most) >> 1 << 1

    @property
    def is_tricky(self) -> bool:
        return self.tier in TIERS[3:]

    def plant(self, rng: sp.Rng, budget: sp.Budget) -> sp.Draft | None:
        count = int(rng.choice(self.counts))
        beacons = np.zeros(self.shape, int)
        colours = np.append(rng.permutation(COLOURS), rng.choice(COLOURS, count))[:count]
        pattern = self.look.pattern
        is_walled = pattern is None and self.asked.clues is None  # so that every clue is a target
        walls = self.look.evened(rng.random(self.shape)) < WALL_SHARE * is_walled
        if len(free := np.flatnonzero(~(walls if pattern is None else pattern))) < count:
            return None
        beacons.flat[rng.choice(free, count, replace=False)] = colours

        features = []  # masks, from each of which one cell is kept as a target
        lit = measures.light(beacons, walls) * ((beacons == 0) & ~walls)
        if self.tier == "impossible":
            features.append(lit == WHITE)
        elif self.tier not in (None, "tutorial"):
            features.append(lit & (lit - 1) > 0)
        if self.is_tricky:
            features.append(measures.shadows(beacons, walls).max(axis=-1) >= 0)
        kept = walls.copy()
        for feature in features if pattern is None else (each & pattern for each in features):
            if not feature.any():
                return None
            kept.flat[rng.choice(np.flatnonzero(feature))] = True
        draft = BeaconDraft(beacons, walls, kept, mixing=self.tier != "tutorial")
        first = FIRST_TARGETS * beacons.size / (1 + len(self.look.turns)) if self.is_large else 0
        for _ in range(round(first)):
            draft = draft.eased(rng) or draft
        return draft

    def attempt(self, rng: sp.Rng, budget: sp.Budget) -> sp.AnyBoard | None:
        if self.tier is None:
            return super().attempt(rng, budget)
        draft = self.drafted(self.ceiling, None, rng, budget)
        board = draft and draft.board
        if not isinstance(board, Beacon) or tier(board, sum(board.supply)) != self.tier:
            return None
        return board if not self.is_tricky or measures.near_misses(board, budget) else None

    def keeps_its_word(self, board: Any, budget: sp.Budget) -> bool:
        """A tier goes by looks, so there is no need to take the measures that a grade has."""
        if self.tier is None:
            return super().keeps_its_word(board, budget)
        is_as_asked = board.shape == self.shape and tier(board, sum(board.supply)) == self.tier
        return is_as_asked and sp.within(board, "search", timeout=budget.left)

    def reopen(self, board: Beacon, answer: sp.Solution) -> sp.Draft:
        draft = BeaconDraft(answer.grid, board.cells == WALL, board.cells == WALL)
        return draft.showing((board.cells != EMPTY).ravel())

    @classmethod
    def variants(cls, board: Beacon) -> Iterator[Beacon]:
        """The three colours play alike, so they may be exchanged too."""
        has = board.cells[..., None] & COLOURS > 0
        for order in map(list, permutations(range(3))):
            cells = (board.cells & ~WHITE) + has[..., order] @ COLOURS
            yield from sp.dihedral(
                board.replace(cells=cells, supply=[board.supply[k] for k in order])
            )


recipe = BeaconRecipe
