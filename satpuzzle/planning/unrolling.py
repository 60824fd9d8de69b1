"""A game's moves as constraints between one frame of facts and the next."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from satpuzzle.core import Ints
from satpuzzle.model import Bools, Model
from satpuzzle.planning.links import Links, Position


class Unrolling:
    """A position is the set of `facts` that hold in it. A frame has a literal for each fact."""

    facts: Sequence[str]

    def holding(self, position: Position) -> Sequence[int]:
        """The numbers of the facts that hold in a position."""
        raise NotImplementedError

    def position(self, holding: Ints) -> Position:
        """The position in which just these facts, in rising order, hold."""
        raise NotImplementedError

    def goal(self, frame: Bools) -> Bools:
        """Booleans that are all true exactly when the game is won."""
        raise NotImplementedError

    def step(self, model: Model, before: Bools, after: Bools, rest: Bools) -> None:
        """Post that `after` is one move on from `before`, or the same if `rest` is true.

        Moves after which the game cannot be won may be left out.
        """
        raise NotImplementedError


class Tabulated(Unrolling):
    """For a game with no encoder: a fact for each position that can be reached."""

    def __init__(self, links: Links) -> None:
        self.links = links
        self.facts = [f"position {node}" for node in range(len(links))]
        self.numbers = {links.position(node): node for node in range(len(links))}

    def holding(self, position: Position) -> Sequence[int]:
        return [self.numbers[position]]

    def position(self, holding: Ints) -> Position:
        return self.links.position(int(holding[0]))

    def goal(self, frame: Bools) -> Bools:
        return ~frame[~self.links.won]

    def step(self, model: Model, before: Bools, after: Bools, rest: Bools) -> None:
        links, nodes = self.links, np.arange(len(before))
        model.rule("position").exactly(1, after)
        model.rule("rest").implies((rest, before), after)
        may_go = after[links.targets].any(
            by=np.repeat(nodes, np.diff(links.first)), groups=len(nodes)
        )
        model.rule("move").implies(before, rest, may_go)
