"""The Sudoku board, its encoder and its checker."""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, Self, TypeVar

import numpy as np

import satpuzzle as sp
from encoders.numbers import _latin as latin
from encoders.numbers._latin_checker import HouseOf, box_of, check_square
from encoders.numbers.sudoku.rules.base import UNSTATED, Desk
from encoders.numbers.sudoku.rules.field import Rules
from satpuzzle import geometry
from satpuzzle.boards.turns import TURNS

Array = TypeVar("Array", bound=sp.Ints | sp.Integers)


class Sudoku(sp.GridBoard):
    """Fill the grid with digits from 1 to its side, so that every row, column and outlined box or
    region holds each digit once.

    `givens` has 0 for a blank. Boxes are square unless `box` gives their rows and columns, or
    `regions` labels every cell instead. With `diagonals`, both long diagonals are houses too.
    `rules` lists extra rules, such as `Killer("r1c1 r1c2", 3)` and `AntiKnight()`.
    """

    kind = "sudoku"
    givens = latin.digit_cells()
    box = sp.Key[tuple[int, int] | None](sp.BOX, None)
    diagonals = sp.Key(sp.YES_NO, False)
    regions = sp.Labels()
    rules = Rules()
    givens_field = "givens"

    def encode(self, model: sp.Model) -> None:
        digit = latin.post_square(model, self.givens, self.houses)
        if not self.rules:
            return
        desk = Desk(self, model, digit, sp.HouseSums(digit, self.numbered_houses()))
        by_class = defaultdict(list)
        for rule in self.rules:
            by_class[type(rule)].append(rule)
        for cls, rules in by_class.items():
            cls.post(desk, rules)
            for rule in () if cls.is_built_in else rules:
                rule.post_own(desk)
        desk.sums.imply(model)

    @property
    def is_encoded_evenly(self) -> bool:  # type: ignore[override]
        """`HouseSums` combines sums in reading order."""
        return not (self.rules and any(rule.is_numeric for rule in self.rules))

    def numbered_houses(self) -> dict[str, sp.Ints]:
        """As `houses`, of the cells' numbers, and with those that its rules add but never blame."""
        houses, side = self.houses(geometry.numbering(self.shape)), len(self.givens)
        for rule in self.rules:
            if more := rule.houses(self):
                houses[rule.name.replace("-", " ").removesuffix("s")] = np.array(more) @ (side, 1)
        return houses

    def houses(self, cells: Array) -> dict[str, Array]:
        """For each sort of house, an array over the board regrouped as houses x cells."""
        houses = geometry.lines(cells)
        if self.box_shape:
            houses["box"] = geometry.boxes(cells, self.box_shape)
        else:
            houses["region"] = geometry.regions(cells, self.regions)
        if self.diagonals:
            houses["diagonal"] = geometry.diagonals(cells)
        return houses

    @property
    def box_shape(self) -> tuple[int, int] | None:
        """The rows and columns of a box; None on a board with regions."""
        side = math.isqrt(len(self.givens))
        return None if self.regions[0, 0] != "." else self.box or (side, side)

    @functools.cached_property
    def box_numbers(self) -> sp.Ints:
        """Each cell's box or region, from 0."""
        if not (box := self.box_shape):
            return geometry.region_numbers(self.regions)
        places = np.arange(len(self.givens))
        return np.add.outer(places // box[0] * box[0], places // box[1])

    def turned(self, turn: Any) -> Self | None:
        board = super().turned(turn)
        if board is None or not self.rules:
            return board
        rules = [
            rule.turned(functools.partial(turn.cell, shape=self.shape), self) for rule in self.rules
        ]
        return None if None in rules else board.replace(rules=rules)

    def outlines(self) -> list[Any]:
        """With where its rules lie, or every image of a Killer would tie, and be built."""
        plain, side = super().outlines(), len(self.givens)
        if not (cells := [(*cell, len(rule.cells)) for rule in self.rules for cell in rule.cells]):
            return plain
        rows, columns, sizes = np.array(cells).T
        marks = np.zeros((side + 2, side + 2), np.int64)  # a clue may lie outside
        np.add.at(marks, (rows.clip(-1, side) + 1, columns.clip(-1, side) + 1), sizes)
        return [[*own, turn.array(marks).tobytes()] for own, turn in zip(plain, TURNS, strict=True)]

    def unstated_rules(self) -> list[str]:
        own = (rule for rule in self.rules if not rule.is_built_in)
        return [rule.name for rule in own if UNSTATED.format(rule.name) in rule.sentence(self)]

    def validate(self) -> None:
        latin.validate_square(self, self.givens, self.box)
        self._validate_houses()
        for rule in self.rules:
            if fault := rule.fault(self):
                raise sp.Misstated(f"{rule!s:.60}: {fault}", "rules", rule)
            if not rule.is_built_in:  # it may read what changes between queries, so is not kept
                vars(self)["givens_field"] = None

    def _validate_houses(self) -> None:
        size = len(self.givens)
        labels = self.regions.ravel().tolist()
        if labels.count(".") == len(labels):
            if not self.box and math.isqrt(size) ** 2 != size:
                raise sp.BoardError(f"a {size}x{size} sudoku needs 'box: ROWSxCOLUMNS' or regions")
            if self.box and self.box[0] == self.box[1]:
                vars(self)["box"] = None  # one spelling, so that equal puzzles compare equal
            return
        if self.box:
            raise sp.BoardError("give a box or regions, not both", "box")
        self.reject(self.regions == ".", "every cell needs a region", "regions")
        for label, cells in Counter(labels).items():
            if cells != size:
                message = f"region {label} has {cells} cells, not {size}"
                self.reject(self.regions == label, message, "regions")

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        size = len(answer.grid)
        houses: dict[str, HouseOf] = {}
        if self.box_shape:
            houses["box"] = box_of(size, self.box_shape)
        else:
            houses["region"] = lambda row, column: self.regions[row, column]
        if self.diagonals:
            houses["falling diagonal"] = lambda row, column: 1 if row == column else None
            houses["rising diagonal"] = lambda row, column: 2 if row + column == size - 1 else None
        yield from check_square(self.givens, answer.grid, houses)
        if answer.grid.min() > 0 and answer.grid.max() <= size:
            for rule in self.rules:
                yield from rule.violations(answer.grid, self)
