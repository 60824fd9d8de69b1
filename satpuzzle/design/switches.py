"""A board's rules, built once, with each clue as some literals that switch it on."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from satpuzzle.boards import GridBoard
from satpuzzle.compiler.kernels.memory import PAUSED
from satpuzzle.compiler.kernels.tasks import advance
from satpuzzle.compiler.presolve import SLICE
from satpuzzle.compiler.shared_rules import frame_of
from satpuzzle.core import Budget, Ints, Mask, jit
from satpuzzle.design import kernels
from satpuzzle.model import Model
from satpuzzle.reasoning.levels import HORN, REACH, SEARCH, TRIALS, Reasoner
from satpuzzle.rows.kinds import DEAR
from satpuzzle.rows.literals import Literals
from satpuzzle.rows.state import SIZE
from satpuzzle.rows.table import Table

NO_CLUE = -1
# Steps for each literal, to look for a second solution: that is quicker than to refute in vain.
GLANCE, GLANCES = 20, {HORN: 0, SEARCH: 200}
BY_LEVEL = {HORN: kernels.NO_FURTHER, **REACH, SEARCH: kernels.UNIQUE}

_ADVANCE = inspect.unwrap(advance)


class Switches(NamedTuple):
    """Clues are numbered as in a `ClueDraft`. The reasoner has none of them assumed."""

    reasoner: Reasoner
    literals: Literals
    clues: Ints  # whose each literal is
    model: Model  # whose variables come before those of the switches

    @staticmethod
    def of_givens(full: GridBoard, budget: Budget) -> Switches | None:
        """For the clues of its `givens_field`."""
        frame = frame_of(full, budget)
        if not (table := frame.presolve.table).is_propagated:
            return None
        literals = frame.literals(full)
        reasoner = Reasoner(table, budget, frame.presolve)
        return Switches(reasoner, literals, np.arange(len(literals)), frame.model)

    @staticmethod
    def of_rows(
        model: Model, shapes: Mapping[str, tuple[int, ...]], clues: Mask, bare: Model | None = None
    ) -> Switches | None:
        """For some clues of fields that have these shapes, by the rows posted at their places.

        None if a clue has no row, or the rest differ in size from the `bare` model, with no clues.
        """
        table, clue_of = model.table(), _clues_by_row(model, shapes)
        clue_of[~clues[clue_of]] = NO_CLUE
        has_all = np.count_nonzero(np.bincount(clue_of + 1)[1:]) == np.count_nonzero(clues)
        if not (has_all and table.is_propagated) or (bare and not _is_rest(bare, table, clue_of)):
            return None
        rows, room = table.rows, len(table.literals) + table.rows
        wired = tuple(np.zeros(n, np.int32) for n in (rows + 1, 2 * room, rows, rows, room, room))
        made = kernels.wire(table[1:6], clue_of, wired, table.variables)
        if made < 0:
            return None
        start, literals, lo, hi, switches, owners = wired
        is_answer = np.zeros(len(table.is_answer) + made, np.bool_)
        is_answer[: len(table.is_answer)] = table.is_answer
        padded = Table(is_answer, start, literals[: start[-1]], table.kind, lo, hi, *table[6:])
        reasoner = Reasoner(padded, model.budget)
        return Switches(reasoner, switches[:made], owners[:made], model)

    def left_open(self, shown: Mask) -> Literals | None:
        """The puzzle's variables that propagation leaves open; None if it finds a conflict."""
        reasoner, undecided = self.reasoner, None
        root, was_consistent = reasoner.regs.item(SIZE), reasoner.consistent
        if reasoner.assume_all(self.literals[shown[self.clues]]):
            undecided = (reasoner.values[: self.model.variables + 1] == 0).nonzero()[0][1:]
        if was_consistent:
            reasoner.undo(root)
        return undecided

    def open_cells(self, shown: Mask) -> Mask:
        """The same by cell, where each is a yes or a no."""
        is_open = np.zeros(self.model.variables + 1, np.bool_)
        is_open[self.left_open(shown)] = True
        return is_open[abs(self.model.layers["grid"].literals)]

    def spare(
        self,
        ranks: Ints,
        kept: Ints,
        ceiling: str,
        allowance: int,
        is_within: Callable[[], bool],
        is_enough: Callable[[], bool],
    ) -> None:
        """Try each group in turn, and set `kept`, its number of clues, to 0 if it can go.

        `ranks` gives each clue's group: -1 if it always stays, and past the last if it is hidden.
        What the kernel cannot judge, as for a rung, is put to `is_within`. Once the `allowance` of
        clues has gone, it stops as soon as that `is_enough`. Both are to read `kept`.
        """
        reasoner, by_literal = self.reasoner, ranks[self.clues]
        order = by_literal.argsort(kind="stable")
        literals = self.literals[order]
        first = by_literal[order].searchsorted(np.arange(len(kept) + 1))
        root = reasoner.regs.item(SIZE)
        if first[0]:
            reasoner.assume_all(literals[: first[0]])
        own = self._registers(ceiling, allowance)
        address, memory, outcome = _address_of_advance(reasoner), reasoner.memory, PAUSED
        if ceiling in REACH:
            memory = memory.for_sweeping()
            memory.sweeping[: self.model.variables - 1] = np.arange(2, self.model.variables + 1)
        while outcome != kernels.DONE:
            reasoner.budget.check()
            outcome = kernels.spare(
                memory, address, literals, first, kept, own, reasoner.work + SLICE
            )
            if outcome == kernels.UNKNOWN:
                group = own[kernels.NEXT] - 1
                size, kept[group] = kept[group], 0
                if not is_within():
                    kept[group] = size
                    continue
                own[kernels.ALLOWANCE] -= size
            has_gone = outcome in (kernels.UNKNOWN, kernels.FEW_LEFT)
            if has_gone and own[kernels.ALLOWANCE] <= 0 and is_enough():
                break
        reasoner.undo(root)

    def _registers(self, ceiling: str, allowance: int) -> Ints:
        table, variables = self.reasoner.table, self.model.variables
        # A sweep near a clue that is a row soon deduces it, but a search covers the whole board.
        is_local = ceiling in REACH and table.variables > variables
        glance = 0 if is_local else GLANCES.get(ceiling, GLANCE) * len(table.literals)
        is_dear = ceiling == TRIALS and not DEAR.isdisjoint(table.kinds)
        own, reach = np.zeros(kernels.REGISTERS, np.int64), BY_LEVEL.get(ceiling, kernels.ASK)
        own[: kernels.MARKS] = 0, allowance, glance, reach, variables, is_dear
        return own


def _address_of_advance(reasoner: Reasoner) -> int:
    known = jit.loader.addresses.get(_ADVANCE)
    address = known or jit.loader.address(_ADVANCE, (reasoner.memory, 0, 0))
    if reasoner.table.kinds:
        reasoner.propagate()  # which links the table's propagators
    return address


def _is_rest(bare: Model, table: Table, clue_of: Ints) -> bool:
    sizes, ledger = table.sizes[clue_of == NO_CLUE], bare.ledger
    rest = table.variables, len(sizes), int(sizes.sum())
    return rest == (ledger.variables, ledger.row_count, ledger.literal_count)


def _clues_by_row(model: Model, shapes: Mapping[str, tuple[int, ...]]) -> Ints:
    """A rule belongs to the first field of its shape, or to `across` and `down` in line."""
    starts, count = dict[tuple[int, ...], int](), 0
    for name, shape in shapes.items():
        starts.setdefault(shape, count)
        if name == "across" and "down" in shapes:
            starts[(math.prod(shape) + math.prod(shapes["down"]),)] = count
        count += math.prod(shape)
    clue_of, row = np.full(model.ledger.row_count, NO_CLUE), 0
    for block, pen in zip(model.ledger.blocks, model.ledger.labels, strict=True):
        row += block.rows
        if pen and pen.heading.is_clue and pen.places is None and pen.where is not None:
            places = pen.where.ravel().nonzero()[0]
            if (start := starts.get(pen.where.shape)) is not None and not block.rows % len(places):
                clue_of[row - block.rows : row] = (start + places).repeat(block.rows // len(places))
    return clue_of
