"""Line logic: settling rows and columns in alternating sweeps, with the compiler's line solver.

With no rows to build, this is over twice as fast as the presolve (benchmarks/special_cases.py).
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

import satpuzzle as sp
from encoders.shading.nonogram.clues import Clues, Packed
from encoders.shared import bitsets
from encoders.shared.bitsets import BROKEN, PAUSED
from satpuzzle.core import helper, kernel
from satpuzzle.rows.runs import scratch_for_runs, settle_line

# Registers: the scalars in `Lines.regs`.
SYMBOLS = 0  # the colours, and blank
ROUGH = 1  # whether to use overlaps alone
VISITS = 2  # lines passed so far
QUIET = 3  # lines passed since one was narrowed
SWEEPS = 4  # the number of the last sweep that narrowed a line
REGISTERS = 5

SETTLED = bitsets.STALLED


class Lines(NamedTuple):
    """A board's clues, and what line logic has made of them. Rows come before columns."""

    runs: sp.Ints
    first: sp.Ints
    cells: sp.Grid  # a bit for each symbol that a cell may have: 1 blank, 2 colour 1, 4 colour 2
    dirty: sp.Mask  # the lines that need another look
    scratch: sp.Ints
    regs: sp.Ints

    @staticmethod
    def of_clues(rows: Clues, columns: Clues, colours: int, *, rough: bool = False) -> Lines:
        packed = Packed.of_clues(rows + columns)
        return Lines._blank(packed, (len(rows), len(columns)), colours + 1, rough)

    @staticmethod
    def of_picture(picture: sp.Grid, *, rough: bool = False) -> Lines:
        packed = Packed.of_rows(picture, picture.T)
        return Lines._blank(packed, picture.shape, max(2, int(picture.max()) + 1), rough)

    @staticmethod
    def _blank(clues: Packed, shape: tuple[int, ...], symbols: int, rough: bool) -> Lines:
        return Lines(
            clues.runs.ravel(),
            2 * clues.first,
            np.full(shape, (1 << symbols) - 1, np.int64),
            np.ones(sum(shape), np.bool_),
            np.empty(scratch_for_runs(max(shape), symbols), np.int64),
            np.array([symbols, rough, 0, 0, 0], np.int64),
        )

    def settle(self, budget: sp.Budget) -> bool:
        """Sweep until nothing changes. False if some line has no completion."""
        return bitsets.run(_sweep, (self,), budget) == SETTLED

    def settle_first(self) -> bool:
        """Settle the first row alone. False if it has no completion."""
        return _sweep(self, 0) != BROKEN

    def narrow_one(self) -> int | None:
        """Visit lines until one is narrowed, and say which; None if none can be."""
        while _sweep(self, 0) == PAUSED:
            if self.sweeps:
                return int(self.regs[VISITS]) - 1
        return None

    @property
    def sweeps(self) -> int:
        return int(self.regs[SWEEPS])

    @property
    def open(self) -> sp.Mask:
        return np.asarray(self.cells & (self.cells - 1) != 0)

    @property
    def grid(self) -> sp.Grid:
        """The colour of each cell that is not open."""
        return np.asarray(np.bitwise_count(self.cells - 1), np.int64)


@kernel(brief=True)
def _sweep(lines: Lines, work: int) -> int:
    return sweep(lines, work)


@helper()
def sweep(lines: Lines, work: int) -> int:
    """Settle all rows, then all columns, and so on, pausing after so much work."""
    cells, dirty, scratch, regs = lines.cells, lines.dirty, lines.scratch, lines.regs
    rows, columns = cells.shape
    rounds, line = divmod(int(regs[VISITS]), rows + columns)
    while regs[QUIET] < rows + columns:
        if work < 0:
            return PAUSED
        if dirty[line]:
            dirty[line] = False
            is_row = line < rows
            length = columns if is_row else rows
            for at in range(length):
                scratch[at] = cells[line, at] if is_row else cells[at, line - rows]
            runs = lines.runs[lines.first[line] : lines.first[line + 1]]
            holds, spent = settle_line(runs, scratch, length, int(regs[SYMBOLS]), regs[ROUGH] > 0)
            if not holds:
                return BROKEN
            work -= spent
            for at in range(length):
                row, column = (line, at) if is_row else (at, line - rows)
                if cells[row, column] != scratch[at]:
                    cells[row, column] = scratch[at]
                    dirty[rows + at if is_row else at] = True
                    regs[QUIET], regs[SWEEPS] = 0, 2 * rounds + (1 if is_row else 2)
        regs[VISITS] += 1
        regs[QUIET] += 1
        rounds, line = (rounds, line + 1) if line + 1 < rows + columns else (rounds + 1, 0)
    return SETTLED
