"""One move of Rush Hour, as constraints."""

from itertools import product

import numpy as np

import satpuzzle as sp
from encoders.moves.rushhour.checker import Traffic
from satpuzzle import geometry


class Slides(sp.Unrolling):
    """A fact for each place where a vehicle could stand."""

    def __init__(self, vehicles: Traffic, walls: sp.Mask) -> None:
        self.walls = walls
        rows, columns = walls.shape
        self.places, owners = [], []
        for number, vehicle in enumerate(vehicles):
            axis, side = ("column", columns) if vehicle.across else ("row", rows)
            for offset in range(side - vehicle.length + 1):
                self.places.append(vehicle._replace(**{axis: offset}))  # type: ignore[arg-type]
                owners.append(number)
        self.facts = [f"{place.label} is at {sp.cell_name(place.cell(0))}" for place in self.places]
        self.owner = np.array(owners)
        self.vehicles = len(vehicles)
        numbers = geometry.numbering(walls.shape)
        cells = [[numbers[cell] for cell in place.cells] for place in self.places]
        self.covers = np.array([(p, cell) for p, covered in enumerate(cells) for cell in covered])
        # From a place, to another of the same vehicle, by way of each place between.
        self.passes = np.array(
            [
                (one, other, cell)
                for one, other in product(range(len(owners)), repeat=2)
                if owners[one] == owners[other]
                for passed in range(min(one, other) + 1, max(one, other))
                for cell in {cells[passed][0]} - {*cells[one], *cells[other]}
            ],
            np.int64,
        ).reshape(-1, 3)

    def step(self, model: sp.Model, before: sp.Bools, after: sp.Bools, rest: sp.Bools) -> None:
        owner, moved = self.owner, model.helpers(self.vehicles)
        model.rule("place").exactly(1, after, by=owner)
        one_move = model.rule("one move")
        one_move.exactly(1, np.append(moved, rest))
        one_move.implies((before, after), ~moved[owner])
        one_move.implies(before, moved[owner], after)
        one_move.implies(after, moved[owner], before)

        # A vehicle takes up every cell from where it was to where it is.
        place, cell = self.covers.T
        lanes = np.zeros((self.walls.size, self.vehicles), np.bool_)
        lanes[cell, owner[place]] = True
        takes = model.helpers(lanes.shape, where=lanes & ~self.walls.reshape(-1, 1))
        clear = model.rule("clear way")
        clear.implies(np.stack([before[place], after[place]]), takes[cell, owner[place]])
        origin, target, cell = self.passes.T
        clear.implies((before[origin], after[target]), takes[cell, owner[origin]])
        clear.at_most(1, takes)

    def goal(self, frame: sp.Bools) -> sp.Bools:
        return frame.compress(self.owner == 0)[-1:]

    def holding(self, position: Traffic) -> list[int]:
        return list(map(self.places.index, position))

    def position(self, holding: sp.Ints) -> Traffic:
        return tuple(self.places[fact] for fact in holding)
