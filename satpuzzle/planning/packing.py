"""Breadth-first search over positions that are packed into bits."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from satpuzzle.core import Budget
from satpuzzle.planning import frontier as fr
from satpuzzle.planning.frontier import Frontier
from satpuzzle.planning.links import MEGABYTES, Links, OutOfMemory, Position

FIRST_POSITIONS = 1 << 13
FIRST_LINKS = 1 << 17
WORK_PER_SLICE = 1 << 17
MOST_POSITIONS = 1 << 30  # numbers are 32 bits wide


class Packing:
    """A game's rules as a kernel: see `frontier`. A position is a whole number of `bits` bits."""

    reversible: ClassVar[bool] = False  # whether every move can be undone
    informed: ClassVar[bool] = False  # whether the kernel asks `is_in_reach`

    def __init__(self, bits: int, branching: int) -> None:
        self.words = max(1, -(-bits // 64))
        self.branching = branching  # the most moves from one position

    def pack(self, position: Position) -> int:
        raise NotImplementedError

    def unpack(self, bits: int) -> Position:
        raise NotImplementedError

    def expand(self, frontier: Frontier) -> None:
        """Call the kernel."""
        raise NotImplementedError

    def search(
        self,
        starts: Sequence[int],
        won: bool,
        budget: Budget,
        *,
        bound: int = fr.UNBOUNDED,
        most: int = MOST_POSITIONS,
        memory: float = MEGABYTES,
    ) -> Links:
        """What can be reached from some distinct packed positions, which are all `won` or not.

        With a `bound`, only plans that short are sought, and the search ends with the shortest.
        After moving from `most` positions it stops, and the result is not `complete`.
        """
        frontier = self._begin(starts, won, 0 if won and bound != fr.UNBOUNDED else bound, memory)
        tally = frontier.tally
        stride = 1 + WORK_PER_SLICE // (self.words * (1 + self.branching))
        while True:
            budget.check()
            tally[fr.PAUSE] = min(most, tally[fr.TAKEN] + stride)
            self.expand(frontier)
            if (complete := fr.is_finished(frontier)) or tally[fr.TAKEN] >= most:
                break
            if fr.is_full(frontier):
                frontier = self._grown(frontier, memory)
        found, taken, links = tally[:3].tolist()
        frontier.first[taken : found + 1] = links
        rows = frontier.rows
        return Links(
            lambda node: self.unpack(int.from_bytes(rows[node].tobytes(), "little")),
            frontier.depth[:found],
            frontier.won[:found],
            frontier.first[: found + 1],
            frontier.targets[:links],
            complete=complete,
            symmetric=self.reversible and taken == found,
            least_dropped=int(tally[fr.LEAST_DROPPED]),
        )

    def _begin(self, starts: Sequence[int], won: bool, bound: int, memory: float) -> Frontier:
        count = len(starts)
        room = max(FIRST_POSITIONS, 1 << count.bit_length())
        frontier = self._allocate(room, FIRST_LINKS, memory)
        frontier.tally[fr.FOUND], frontier.tally[fr.BOUND] = count, bound
        packed = b"".join(start.to_bytes(8 * self.words, "little") for start in starts)
        frontier.rows[:count] = np.frombuffer(packed, np.int64).reshape(count, self.words)
        frontier.depth[:count], frontier.won[:count] = 0, won
        fr.index_rows(frontier)
        return frontier

    def _grown(self, old: Frontier, memory: float) -> Frontier:
        found, _, links = old.tally[:3].tolist()
        positions = len(old.rows) << (found + self.branching > 0.7 * len(old.rows))
        targets = len(old.targets) << (links + self.branching > 0.7 * len(old.targets))
        new = self._allocate(positions, targets, memory)._replace(tally=old.tally)
        new.rows[:found] = old.rows[:found]
        new.depth[:found] = old.depth[:found]
        new.won[:found] = old.won[:found]
        new.first[:found] = old.first[:found]
        new.targets[:links] = old.targets[:links]
        fr.index_rows(new)
        return new

    def _allocate(self, positions: int, links: int, memory: float) -> Frontier:
        # Half as much again is in use while the arrays grow, or are searched backwards.
        size = 1.5 * (positions * (8 * self.words + 21) + 4 * links)
        if size > memory * 1e6 or positions > MOST_POSITIONS:
            raise OutOfMemory.past(memory)
        return Frontier.empty(positions, links, self.words, self.branching)
