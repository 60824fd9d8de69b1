"""A pattern that the techniques found, in words, with the candidates that it speaks of."""

from collections.abc import Callable

import numpy as np

import satpuzzle as sp
from encoders.numbers.sudoku import techniques
from encoders.numbers.sudoku.board import Sudoku
from encoders.numbers.sudoku.techniques import Houses
from encoders.shared.bitsets import unpacked
from satpuzzle.reasoning.wording import listed


class Patterns:
    """Each method takes the kernel's three registers and fills in `scope` and `relies_on`."""

    def __init__(self, board: Sudoku, houses: Houses, before: sp.Mask, after: sp.Mask) -> None:
        self.side = side = len(before)
        self.cells = houses.cells
        self.names = [
            f"{name} {number + 1}" if len(group) > 1 else f"the {name}"
            for name, group in board.numbered_houses().items()
            for number in range(len(group))
        ]
        self.before, self.after = before.reshape(-1, side), after.reshape(-1, side)
        self.scope, self.relies_on = np.zeros((2, side * side, side), np.bool_)

    def intersection(self, house: int, other: int, digit: int) -> str:
        self.scope[self.cells[[house, other]], digit] = True
        self.relies_on[np.setdiff1d(self.cells[house], self.cells[other]), digit] = True
        return f"the {digit + 1} of {self.names[house]} must lie in {self.names[other]}"

    def naked(self, house: int, places: int, digits: int) -> str:
        cells, held = self._subset(house, places, digits)
        self.relies_on[cells] = ~held
        return f"in {self.names[house]}, {self._named(cells)} can hold only {_numbers(held)}"

    def hidden(self, house: int, places: int, digits: int) -> str:
        cells, held = self._subset(house, places, digits)
        self.relies_on[np.setdiff1d(self.cells[house], cells)] = held
        return f"in {self.names[house]}, {_numbers(held)} fit only in {self._named(cells)}"

    def fish(self, where: int, lines: int, crossing: int) -> str:
        digit, turned = divmod(where, 2)
        base, cover = unpacked(lines, self.side), unpacked(crossing, self.side)
        inside = self.cells[turned * self.side + np.flatnonzero(base)]
        across = self.cells[(1 - turned) * self.side + np.flatnonzero(cover)]
        self.scope[np.union1d(inside, across), digit] = True
        self.relies_on[np.setdiff1d(inside, across), digit] = True
        one, other = ("columns", "rows") if turned else ("rows", "columns")
        return f"the {digit + 1}s of {one} {_numbers(base)} take up {other} {_numbers(cover)}"

    def xy_wing(self, pivot: int, *wings: int) -> str:
        self.scope[[pivot, *wings]] = self.relies_on[[pivot, *wings]] = True
        shared = self.before[wings[0]] & self.before[wings[1]]
        for wing in wings:
            self._link(pivot, wing, self.before[wing] & ~shared)
            for target in np.flatnonzero((self.before & ~self.after).any(axis=1)).tolist():
                self._link(target, wing, shared)
        either = _numbers(self.before[pivot], "or")
        middle, pair = self._named(np.array([pivot])), self._named(np.array(wings))
        return f"whether {middle} is {either}, one of {pair} is {_numbers(shared)}"

    def _link(self, one: int, other: int, digits: sp.Mask) -> None:
        house = np.isin(self.cells, [one, other]).sum(axis=1).argmax()
        self.scope[self.cells[house]] |= digits

    def _subset(self, house: int, places: int, digits: int) -> tuple[sp.Ints, sp.Mask]:
        cells, held = self.cells[house, unpacked(places, self.side)], unpacked(digits, self.side)
        self.scope[self.cells[house]] = held
        self.scope[cells] = True
        return cells, held

    def _named(self, cells: sp.Ints) -> str:
        return listed(sp.cell_name(divmod(cell, self.side)) for cell in cells.tolist())


TELLERS: dict[int, Callable[..., str]] = {
    techniques.POINTING: Patterns.intersection,
    techniques.CLAIMING: Patterns.intersection,
    techniques.NAKED: Patterns.naked,
    techniques.HIDDEN: Patterns.hidden,
    techniques.FISH: Patterns.fish,
    techniques.XY_WING: Patterns.xy_wing,
}


def _numbers(members: sp.Mask, joint: str = "and") -> str:
    return listed(map(str, np.flatnonzero(members) + 1), joint=joint)
