"""An answer that has been drawn at random, and the structures that can be read off it.

Whatever is left to chance is decided by numbers that belong to the cells. So the same answer
gives the same board again, and new luck in a few cells changes the board only near them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from satpuzzle.boards.rooms import Rooms
from satpuzzle.core import Cell, Grid, Ints, Mask
from satpuzzle.design.figure import with_images
from satpuzzle.design.look import Look
from satpuzzle.model import Solution, geometry
from satpuzzle.model.sites import LINKS, lattice

Luck: TypeAlias = NDArray[np.float64]  # rows x columns x these four, each from 0 to 1
CLAIM, OWN, RIGHT, DOWN = range(4)
LONE_SHARE = 0.3  # of the cells that clumping leaves alone, those that stay so
CENTRES_COMPARED = 4
EVICTIONS = 3  # for each region, in the search for symmetric bearers


class Drawn(Solution):
    """A solution of a sketch, with a random number from 0 to 1 for each cell in `luck`."""

    def __init__(self, answer: Solution, luck: Luck, look: Look) -> None:
        vars(self).update(vars(answer))
        self._look = look
        self._luck, self.luck, self.shape = luck, luck[..., OWN], (luck.shape[0], luck.shape[1])

    @property
    def lines(self) -> Mask:
        """Its links or inner borders, in the order of `geometry.pairs`."""
        return np.concatenate([self.edges["across"], self.edges["down"]], axis=None) > 0

    def pick(self, options: Ints) -> Grid:
        """For each cell, one of its options on the last axis that is not negative, if any is."""
        steps = np.arange(1, options.shape[-1] + 1) ** 3 * 7919
        chosen = np.where(options < 0, -1, self.luck[..., None] * steps % 1).argmax(axis=-1)
        return np.take_along_axis(options, chosen[..., None], axis=-1)[..., 0]

    def bearers(self, regions: Grid) -> Mask:
        """One cell of each region but -1, to bear its clue. If they can, they have the look."""
        region_of, claims = regions.ravel(), self._luck[..., CLAIM].ravel()[: regions.size]
        if len(claims) == self.luck.size and self._look.pattern is not None:
            claims = claims + self._look.pattern.ravel()
        elif len(claims) == self.luck.size and self._look.turns:
            claims = claims + _matched(region_of, claims, self._look.orbits({"": self.luck}))
        order, bearer = claims.argsort(kind="stable"), np.empty(region_of.max() + 2, np.int64)
        bearer[region_of[order]] = order
        is_bearer = (bearer[region_of] == np.arange(regions.size)) & (region_of >= 0)
        return np.asarray(is_bearer.reshape(regions.shape))

    @staticmethod
    def firsts(cells: Mask) -> Mask:
        """The first cell of each piece that some cells make."""
        pieces = geometry.areas(cells.shape, np.logical_and(*geometry.pairs(cells)))
        is_new = np.diff(np.maximum.accumulate(pieces.ravel()), prepend=-1) > 0
        return cells & is_new.reshape(cells.shape)

    @staticmethod
    def by_room(rooms: Grid, counted: Grid | Mask) -> Grid:
        """For `Numbers(per=rooms)`: each region's total, in its first cell."""
        totals = np.bincount(rooms.ravel(), counted.ravel()).astype(np.int64)
        return rooms.view(Rooms).placed(totals)

    def cases(
        self, entries: Ints, tuples: Callable[[int], Iterable[Any]], codes: Sequence[int]
    ) -> Grid:
        """For `sp.table(entries, tuples, given=)`, the one of these codes that fits; or -1."""
        code_of, rows = _codes_by_tuple(tuples, tuple(codes)), entries.reshape(self.luck.size, -1)
        return np.reshape([code_of.get(tuple(row), -1) for row in rows.tolist()], self.shape)

    def clumps(self, sizes: Sequence[int], along: Mask | None = None) -> Grid:
        """Regions of about these sizes, joined only `along` some edges."""
        parts, edges = _Parts(np.ones(self.luck.size, np.int64)), self._edges(along)
        wanted = np.take(sizes, (self._luck[..., CLAIM] * len(sizes)).astype(int)).ravel().tolist()
        for one, other in edges:
            if parts.weight(one) + parts.weight(other) <= wanted[parts.root(one)]:
                parts.join(one, other)
        may_stay = (self._luck[..., CLAIM] * 1000 % 1 < LONE_SHARE).ravel().tolist()
        for pair in edges:
            lone, other = sorted(pair, key=parts.weight)
            if parts.weight(lone) == 1 and not may_stay[lone] and parts.weight(other) < max(sizes):
                parts.join(lone, other)
        return parts.labels(self.shape)

    def rooms_round(self, cores: Mask, joined: Mask) -> Grid:
        """Regions that fill the grid: one round each piece of `cores` that some edges join."""
        parts = _Parts(cores.ravel() * 1)
        for one, other in self._edges(joined):
            parts.join(one, other)
        for one, other in self._edges(~joined):
            if not (parts.weight(one) and parts.weight(other)):
                parts.join(one, other)
        return parts.labels(self.shape)

    def centres(self, most: float) -> Mask:
        """Of regions of up to about `most` cells that fill the grid, each unchanged by a half turn.

        They lie on a grid twice as fine, whose first place is the centre of the first cell.
        """
        rows, columns = self.shape
        found, free = np.zeros((2 * rows - 1, 2 * columns - 1), np.bool_), {*np.ndindex(self.shape)}
        luck, turns = self._luck.tolist(), self._look.turns

        def images(region: set[Cell]) -> list[set[Cell]]:
            return [{turn.cell(cell, self.shape) for cell in region} for turn in turns]

        for r, c in sorted(free, key=lambda cell: luck[cell[0]][cell[1]][CLAIM]):
            if (r, c) in free:
                _, own, turn, _ = luck[r][c]
                near = sorted(range(9), key=lambda n: turn * 7919 * (n + 1) ** 3 % 1)
                places = [(2 * r + n // 3 - 1, 2 * c + n % 3 - 1) for n in near]
                grown = ((_galaxy(at, free, 2 + own * most, luck, images), at) for at in places)
                tried = [each for each in grown if each[0]][:CENTRES_COMPARED]
                region, centre = max(tried, key=lambda each: len(each[0]))
                found[centre] = True
                free.difference_update(region, *images(region))
        return with_images({"": found}, self._look)[""]

    def _edges(self, chosen: Mask | None) -> list[list[int]]:
        """The two cells of some edges, the luckiest first."""
        luck = np.concatenate([self._luck[:, :-1, RIGHT], self._luck[:-1, :, DOWN]], axis=None)
        order = luck.argsort(kind="stable")
        order = order if chosen is None else order[chosen[order]]
        ends = lattice(self.shape, LINKS).cells[order]
        # So that an edge and its image are treated alike, luck says which end comes first.
        is_reversed = np.less(*self.luck.ravel()[ends].T)[:, None]
        pairs: list[list[int]] = np.where(is_reversed, ends[:, ::-1], ends).tolist()
        return pairs


def evened_luck(luck: Luck, look: Look) -> Luck:
    """The same in each cell and edge as in its images, so that regions grow symmetric."""
    if not look.turns:
        return luck
    even = luck.reshape(-1, 4)[look.orbits({"": luck[..., OWN]})].reshape(luck.shape)
    across, down = luck[:, :-1, RIGHT], luck[:-1, :, DOWN]
    line = np.concatenate([across, down], axis=None)[look.orbits({"across": across, "down": down})]
    even[:, :-1, RIGHT] = line[: across.size].reshape(across.shape)
    even[:-1, :, DOWN] = line[across.size :].reshape(down.shape)
    return even


class _Parts:
    """Union-find, with the total weight of each part."""

    def __init__(self, weights: Ints) -> None:
        self._parent, self._weight = list(range(len(weights))), weights.tolist()

    def root(self, cell: int) -> int:
        parent = self._parent
        while parent[cell] != cell:
            parent[cell] = parent[parent[cell]]
            cell = parent[cell]
        return cell

    def weight(self, cell: int) -> int:
        return int(self._weight[self.root(cell)])

    def join(self, one: int, other: int) -> None:
        if (one := self.root(one)) != (other := self.root(other)):
            self._parent[other] = one
            self._weight[one] += self._weight[other]

    def labels(self, shape: tuple[int, int]) -> Grid:
        roots = np.reshape(list(map(self.root, range(len(self._parent)))), shape)
        return geometry.region_numbers(roots)


@cache
def _codes_by_tuple(tuples: Callable[[int], Iterable[Any]], codes: Sequence[int]) -> dict[Any, int]:
    return {tuple(each): code for code in codes for each in tuples(code)}


def _matched(region_of: Ints, claims: NDArray[np.float64], first: Ints) -> Mask:
    """Whole orbits of cells, with one cell in as many regions as can soon be found, and never two.

    Regions take their luckiest free orbit. One that has none evicts others, who then look again.
    """
    members: dict[int, list[int]] = {}
    order = (-claims).argsort(kind="stable")
    for orbit, region in zip(first[order].tolist(), region_of[order].tolist(), strict=True):
        members.setdefault(orbit, []).append(region)
    choices: dict[int, list[int]] = {}
    held: dict[int, int] = {}  # by region, its orbit
    for orbit, regions in members.items():
        if len({*regions} - {-1}) == len(regions):
            for region in regions:
                choices.setdefault(region, []).append(orbit)
            if held.keys().isdisjoint(regions):
                held.update(dict.fromkeys(regions, orbit))
    waiting, best = [region for region in choices if region not in held], dict(held)
    for turn in range(EVICTIONS * len(choices)):
        if not (waiting := [region for region in waiting if region not in held]):
            break
        own = choices[waiting[-1]]
        free = (orbit for orbit in own if held.keys().isdisjoint(members[orbit]))
        orbit = next(free, own[turn * turn // 3 % len(own)])
        for evicted in {held[region] for region in members[orbit] if region in held}:
            waiting += members[evicted]
            for region in members[evicted]:
                del held[region]
        held.update(dict.fromkeys(members[orbit], orbit))
        best = dict(held) if len(held) > len(best) else best
    is_held = np.zeros(len(first), np.bool_)
    is_held[[*best.values()]] = True
    return is_held[first]


def _galaxy(
    centre: Cell, free: set[Any], size: float, luck: Any, images: Callable[[Any], list[set[Cell]]]
) -> set[Cell]:
    """Free cells round a centre, in opposite pairs; none if those that it touches are not free.

    Each of the region's images is the region itself, or apart from it.
    """

    def whole(cells: set[Cell]) -> set[Cell]:
        """With the images that are to be part of it; none, if others would overlap it."""
        cells = cells.union(*(each for each, own in zip(images(cells), is_own, strict=True) if own))
        cells |= {(y - r, x - c) for r, c in cells}
        fits = all(each == cells or each.isdisjoint(cells) for each in images(cells))
        return cells if fits and cells <= free else set()

    y, x = centre
    region = {(r // 2, c // 2) for r in (y, y + 1) for c in (x, x + 1)}
    is_own = [each == region for each in images(region)]
    region = whole(region)
    while 0 < len(region) < size:
        beside = {(r + down, c + right) for r, c in region for down, right in geometry.SIDES}
        fitting = [(r, c) for r, c in (beside & free) - region if (y - r, x - c) in free]
        fitting.sort(key=lambda cell: luck[cell[0]][cell[1]][DOWN])
        if not (grown := next(filter(None, (whole(region | {cell}) for cell in fitting)), None)):
            break
        region = grown
    return region
