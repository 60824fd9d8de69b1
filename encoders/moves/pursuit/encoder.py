"""One turn of a pursuit maze, as constraints."""

from typing import cast

import numpy as np

import satpuzzle as sp
from encoders.moves.pursuit.checker import Chase
from satpuzzle import geometry


class Turns(sp.Unrolling):
    """For each cell, a fact for the hero and one for the monster."""

    def __init__(self, openings: sp.Mask, exit: sp.Cell, speed: int) -> None:
        self.openings, self.exit, self.speed = openings, exit, speed
        self.shape = openings.shape[:2]
        names = list(map(sp.cell_name, np.ndindex(self.shape)))
        self.facts = [f"the {who} is at {cell}" for who in ("hero", "monster") for cell in names]

    def step(self, model: sp.Model, before: sp.Bools, after: sp.Bools, rest: sp.Bools) -> None:
        hero, monster = before.reshape(2, *self.shape)
        hero_after, monster_after = after.reshape(2, *self.shape)
        rule = model.rule("hero")
        rule.exactly(1, after.reshape(2, -1))
        rule.implies(hero_after, hero, any_of=self._open(geometry.neighbours(hero)))
        rule.implies(hero_after, ~monster_after)
        model.rule("rest").implies((rest, before), after)

        (up, down), (left, right) = _bearings(model, hero_after), _bearings(model, hero_after.T)
        closer = np.stack(np.broadcast_arrays(up[:, None], right, down[:, None], left), axis=-1)
        up, right, down, left = self._open(cast(sp.Bools, closer)).moveaxis(-1, 0)
        rule = model.rule("monster")
        for _ in range(self.speed):
            moved = model.helpers(self.shape)
            above, to_right, below, to_left = geometry.neighbours(moved).moveaxis(-1, 0)
            rule.implies((monster, left), to_left)
            rule.implies((monster, right), to_right)
            rule.implies((monster, ~left, ~right, up), above)
            rule.implies((monster, ~left, ~right, down), below)
            rule.implies((monster, ~left, ~right, ~up, ~down), moved)
            monster = moved
        rule.implies((monster, ~rest), monster_after)

    def goal(self, frame: sp.Bools) -> sp.Bools:
        return frame.reshape(2, *self.shape)[0][self.exit].reshape(1)

    def holding(self, position: Chase) -> list[int]:
        numbers = geometry.numbering(self.shape)
        return [numbers[position.hero], numbers.size + numbers[position.monster]]

    def position(self, holding: sp.Ints) -> Chase:
        rows, columns = self.shape
        return Chase(*(divmod(fact % (rows * columns), columns) for fact in holding.tolist()))

    def _open(self, by_side: sp.Bools) -> sp.Bools:
        return cast(sp.Bools, np.where(self.openings, by_side, sp.FALSE))


def _bearings(model: sp.Model, hero: sp.Bools) -> tuple[sp.Bools, sp.Bools]:
    """For each row, whether the hero is in an earlier one, and whether in a later one."""
    earlier = cast(sp.Bools, np.concatenate([[sp.FALSE], model.helpers(len(hero) - 1), [sp.TRUE]]))
    rule = model.rule("bearing")
    rule.implies(earlier[:-1], earlier[1:])
    rule.implies(hero, earlier[1:, None])
    rule.implies(hero, ~earlier[:-1, None])
    return earlier[:-1], ~earlier[1:]
