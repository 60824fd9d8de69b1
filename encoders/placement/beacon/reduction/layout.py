"""Drawing a formula in wires: runs of orange targets, with red at one end and yellow at the other.

Red means true. Each variable has a rail of wires laid end to end, and each clause has a block of
six columns, in which wires drop from three rails to one target. docs/reductions.md has the proof.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

import satpuzzle as sp
from encoders.placement._formula import (
    Label,
    Reduction,
    assign_lanes,
    checked,
    clause_name,
    literal_name,
    require_room,
)
from encoders.placement.beacon.board import BLUE, EMPTY, RED, WALL, WHITE, YELLOW, Beacon
from encoders.placement.beacon.reduction.narrowing import Check, Narrowing

ORANGE = RED + YELLOW
MARGIN, BLOCK = 2, 6  # the columns before the first block, and in each
FOOT = 10  # the rows below the rails: six for inverters, and four for the clauses
TO_TARGET = 7  # from the first of those rows
STUBS = (3, 3, -3)  # by slot: how far an inverter's stub reaches
SPARE_END = 3  # the column where the rail of an unused variable ends


def from_formula(
    clauses: Iterable[Iterable[int]], nae: bool = False, *, variables: int | None = None
) -> Reduction[Beacon]:
    """A board with one solution for each model of a CNF, given as DIMACS literals.

    With `nae` a clause needs a true literal and a false one, and is one white target. The variables
    are 1 to the highest one mentioned, or to `variables`.
    """
    formula, count = checked(clauses, variables)
    require_room(2 * count + FOOT, MARGIN + BLOCK * len(formula))
    narrowing, own_blocks = Narrowing(count), []
    for clause in formula:
        narrowing.add(clause, nae)
        own_blocks.append(len(narrowing.checks) - 1)
    drawing = _Drawing(count, narrowing.checks)

    cells = {x: (drawing.rows[x], 0) for x in range(1, count + 1)}
    labels = [Label(literal_name(x), cell, cell) for x, cell in cells.items()]
    for clause, block in zip(formula, own_blocks, strict=True):
        name = f"NAE({', '.join(map(literal_name, clause))})" if nae else clause_name(clause)
        row, left = drawing.target_row, _column(block, 0)
        labels.append(Label(name, (row - 1, left), (row + 2, left + 4)))
    labels += [Label("NOT", cell, cell) for cell in drawing.inverters]
    # Enough of each colour for every open cell, so that the supply rules nothing out.
    plenty = int(np.count_nonzero(drawing.cells == EMPTY))
    board = Beacon(drawing.cells, (plenty, plenty, plenty if nae else 0))
    return Reduction(board, cells, labels)


def _column(block: int, slot: int) -> int:
    return MARGIN + BLOCK * block + 2 * slot


def _slots(check: Check) -> Iterable[tuple[int, int]]:
    """A short clause leaves out the first slots, whose arms then end in walls."""
    return enumerate(check.literals, 3 - len(check.literals))


class _Drawing:
    def __init__(self, variables: int, checks: list[Check]) -> None:
        # The columns of the open cells on each rail.
        stops = {x: [0] for x in range(1, variables + 1)}
        for block, check in enumerate(checks):
            for slot, literal in _slots(check):
                stops.setdefault(abs(literal), []).append(_column(block, slot))
        for columns in stops.values():
            if columns == [0]:
                columns.append(SPARE_END)
        lanes = assign_lanes({x: (columns[0], columns[-1] + 1) for x, columns in stops.items()})
        self.rows = {x: 2 * lane for x, lane in lanes.items()}
        self.foot = max(self.rows.values(), default=-2) + 2
        self.target_row = self.foot + TO_TARGET
        shape = self.foot + FOOT, MARGIN + BLOCK * len(checks)
        if not checks:
            shape = max(self.foot - 1, 1), SPARE_END + 1
        require_room(*shape)
        self.cells = np.full(shape, WALL)
        self.inverters: list[sp.Cell] = []

        # By column: whether the rail's beacon there is red when its variable is false.
        self._negated: dict[int, bool] = {}
        for x, columns in stops.items():
            self._wires(*((self.rows[x], column) for column in columns))
            self._negated.update((column, place % 2 == 1) for place, column in enumerate(columns))
        for block, check in enumerate(checks):
            self._clause(block, check)

    def _clause(self, block: int, check: Check) -> None:
        row, left = self.target_row, _column(block, 0)
        middle = left + 3
        if check.nae:
            self.cells[row : row + 3, middle] = WHITE, EMPTY, BLUE
        else:
            # A yellow target below would not do: the top arm could light it through an empty cell.
            self.cells[row, middle], self.cells[row + 2, left] = ORANGE, RED
            self._wires((row + 1, left), (row + 1, middle))
        for slot, literal in _slots(check):
            column = _column(block, slot)
            # A wire meets its arm at a right angle, so that it cannot see through to another arm.
            ending = [(row, column)] if slot else [(row - 1, column), (row - 1, middle)]
            path = [(self.rows[abs(literal)], column), *ending]
            # Every wire negates. If the wrong colour would arrive, cut one wire in two.
            if (self._negated[column] + len(ending)) % 2 != (literal < 0):
                inverter = self.foot + 2 * slot, column
                path.insert(1, inverter)
                self._wires(inverter, (inverter[0], column + STUBS[slot]))
                self.inverters.append(inverter)
            self._wires(*path)

    def _wires(self, *ends: sp.Cell) -> None:
        """Open these cells, and join each to the next by orange targets."""
        for one, other in pairwise(ends):
            (top, left), (bottom, right) = sorted([one, other])
            self.cells[top : bottom + 1, left : right + 1] = ORANGE
            self.cells[one] = self.cells[other] = EMPTY
