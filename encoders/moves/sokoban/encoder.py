"""One push of Sokoban, with the walk that leads up to it, as constraints."""

from typing import cast

import numpy as np

import satpuzzle as sp
from encoders.moves.sokoban.checker import Stock
from encoders.moves.sokoban.floor import NOWHERE, Floor
from satpuzzle import geometry
from satpuzzle.planning.frontier import HOPELESS

SIDES = np.arange(4)


class Pushes(sp.Unrolling):
    """For each cell, a fact for a crate and one for the player, who stands where he last pushed."""

    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        names = list(map(sp.cell_name, floor.cells))
        self.facts = [
            f"{what} is at {cell}" for what in ("a crate", "the player") for cell in names
        ]

    def step(self, model: sp.Model, before: sp.Bools, after: sp.Bools, rest: sp.Bools) -> None:
        (crate, player), (crate_after, player_after) = before.reshape(2, -1), after.reshape(2, -1)
        ahead = self.floor.beside[:-1]
        behind = ahead[:, geometry.OPPOSITE]
        is_alive = self.floor.pushes < HOPELESS
        push = model.helpers(ahead.shape, where=is_alive[ahead] & (behind != NOWHERE))
        arrives, made_from = _at(push, behind), _at(push, ahead)

        rule, leaves = model.rule("push"), model.helpers(len(ahead))
        rule.exactly(1, np.append(leaves, rest))
        rule.exactly(1, np.column_stack([~leaves, push]))
        rule.implies(leaves, np.stack([crate, ~crate_after, player_after]))
        rule.implies(arrives.T, np.stack([~crate, crate_after])[:, None])
        still = model.rule("nothing else moves")
        still.implies(crate, crate_after, leaves)
        still.implies(crate_after, crate, any_of=arrives)
        still.implies(player_after, leaves, np.stack([player, np.broadcast_to(rest, player.shape)]))
        still.implies((rest, player), player_after)

        # Each visited cell is left once at most, so tracing the walk back must end at the player.
        walk, visited = (
            model.helpers(ahead.shape, where=ahead != NOWHERE),
            model.helpers(len(ahead)),
        )
        rule = model.rule("walk")
        rule.at_most(1, np.column_stack([~visited, walk, made_from]))
        rule.implies(visited, player, any_of=_at(walk, behind))
        rule.implies(visited, ~crate)

    def goal(self, frame: sp.Bools) -> sp.Bools:
        return frame.take(self.floor.goals)

    def holding(self, position: Stock) -> list[int]:
        number = self.floor.number
        return [*map(number.__getitem__, position.crates), len(number) + number[position.player]]

    def position(self, holding: sp.Ints) -> Stock:
        cells = self.floor.cells
        return Stock(cells[holding[-1] - len(cells)], frozenset(cells[n] for n in holding[:-1]))


def _at(by_side: sp.Bools, cells: sp.Ints) -> sp.Bools:
    """Cells x sides: for each side, the literal for that side of another cell."""
    return cast(sp.Bools, np.where(cells == NOWHERE, sp.FALSE, by_side[cells, SIDES]))
