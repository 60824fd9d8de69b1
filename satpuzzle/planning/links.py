"""What a search found: numbered positions and the moves between them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from satpuzzle.core import Budget, Ints, Mask, Undecided, kernel
from satpuzzle.planning.frontier import DEAD_END, HOPELESS, spread

Position: TypeAlias = Any  # hashable, and of the game's own choosing

MEGABYTES = 2000.0  # the default budget of memory
POSITIONS_PER_SLICE = 1 << 15


class OutOfMemory(Undecided):
    """The positions do not fit the budget of memory."""

    @staticmethod
    def past(megabytes: float) -> OutOfMemory:
        return OutOfMemory(f"undecided: the search needs more than {megabytes:g} MB")


@dataclass(frozen=True)
class Links:
    """Positions are numbered from 0, the start, in order of `depth`: their distance from it."""

    position: Callable[[int], Position]
    depth: Ints
    won: Mask
    first: Ints
    targets: Ints
    complete: bool = True
    symmetric: bool = False  # whether each link has its opposite
    least_dropped: int = HOPELESS  # the least bound that would have let the search go further

    def __len__(self) -> int:
        return len(self.depth)

    def after(self, node: int) -> Ints:
        """The positions one move on."""
        return self.targets[self.first[node] : self.first[node + 1]]

    def distances(self, budget: Budget) -> Ints:
        """Each position's distance from a win, or DEAD_END, by searching backwards."""
        distance = self.won.astype(np.int32) - 1
        wins = np.flatnonzero(self.won)
        if not len(wins):
            return distance
        first, sources = (self.first, self.targets) if self.symmetric else self._reversed(budget)
        queue = np.empty(len(self), np.int32)
        queue[: len(wins)] = wins
        head, tail = 0, len(wins)
        while head < tail:
            budget.check()
            head, tail = _spread(first, sources, distance, queue, head, tail)
        return distance

    def shortest_paths(self, distance: Ints, budget: Budget) -> Iterator[list[int]]:
        """Every shortest way from the start to a win."""
        path: list[int] = []
        choices = [[] if distance[0] == DEAD_END else [0]]
        while choices:
            budget.check()
            if not choices[-1]:
                choices.pop()
                continue
            node = choices[-1].pop()
            path[len(choices) - 1 :] = [node]
            if distance[node]:
                choices.append(self.closer(node, distance)[::-1])
            else:
                yield path.copy()

    def count_shortest_paths(self, distance: Ints, budget: Budget) -> int:
        ways = Counter({0: int(distance[0] != DEAD_END)})
        for _ in range(distance[0]):
            before, ways = ways, Counter()
            for node, count in before.items():
                budget.check()
                for target in self.closer(node, distance):
                    ways[target] += count
        return ways.total()

    def closer(self, node: int, distance: Ints) -> list[int]:
        targets = self.after(node)
        closer: list[int] = targets[distance[targets] == distance[node] - 1].tolist()
        return closer

    def _reversed(self, budget: Budget) -> tuple[Ints, Ints]:
        ends, sources = np.zeros_like(self.first), np.empty_like(self.targets)
        for counting in True, False:
            for begin in range(0, len(self), POSITIONS_PER_SLICE):
                budget.check()
                _reverse(self.first, self.targets, ends, sources, begin, counting)
            if counting:
                np.cumsum(ends, out=ends)
        return ends, sources  # filling each run from its end has left where it starts


@kernel()
def _reverse(
    first: Ints, targets: Ints, ends: Ints, sources: Ints, begin: int, counting: bool
) -> None:
    for node in range(begin, min(begin + POSITIONS_PER_SLICE, len(first) - 1)):
        for target in targets[first[node] : first[node + 1]]:
            if counting:
                ends[target] += 1
            else:
                ends[target] -= 1
                sources[ends[target]] = node


@kernel()
def _spread(
    first: Ints, sources: Ints, distance: Ints, queue: Ints, head: int, tail: int
) -> tuple[int, int]:
    return spread(first, sources, distance, queue, head, tail, head + POSITIONS_PER_SLICE)
