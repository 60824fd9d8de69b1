"""What line logic makes of a board, and where it is ambiguous."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

import satpuzzle as sp
from encoders.shading.nonogram.board import Nonogram
from encoders.shading.nonogram.clues import Packed


class Report(NamedTuple):
    """`switches` are the switching components of `solution`, each as its four corners."""

    simple: bool  # whether settling lines finishes it
    sweeps: int  # rows first, up to the last that decides anything
    open_cells: list[sp.Cell]
    switches: list[tuple[sp.Cell, ...]]
    solution: sp.Solution | None

    def to_json(self) -> dict[str, Any]:
        return {**self._asdict(), "solution": self.solution and self.solution.to_json()}

    def __str__(self) -> str:
        if self.solution is None:
            return "unsolvable"
        if self.simple:
            return f"simple, sweeps: {self.sweeps}"
        counts = f"open cells: {len(self.open_cells)}, switching components: {len(self.switches)}"
        return f"not simple, sweeps: {self.sweeps}, {counts}"


def report(board: Nonogram, *, timeout: float | None = None) -> Report:
    """Settle a board's lines; if cells stay open, find a solution and its switching components."""

    budget, lines = sp.Budget(timeout), board.lines()
    if not lines.settle(budget):
        return Report(False, lines.sweeps, [], [], None)
    if not lines.open.any():
        return Report(True, lines.sweeps, [], [], sp.Solution(lines.grid, board=board))
    solution = sp.solve(board, timeout=budget.left)
    found = [] if solution is None else sorted(switches(solution.grid, lines.open, budget))
    return Report(False, lines.sweeps, sp.cells_of(lines.open), found, solution)


def switches(grid: sp.Grid, among: sp.Mask, budget: sp.Budget) -> Iterator[tuple[sp.Cell, ...]]:
    """The rectangles with corners a b / b a that can become b a / a b and change no clue."""
    in_columns = set(_harmless_swaps(grid.T, among.T, budget))
    rows_of: dict[tuple[int, int], list[int]] = {}
    for bottom, left, right in _harmless_swaps(grid, among, budget):
        for top in rows_of.setdefault((left, right), []):
            crossed = (
                grid[top, left] == grid[bottom, right] and grid[top, right] == grid[bottom, left]
            )
            if crossed and {(left, top, bottom), (right, top, bottom)} <= in_columns:
                yield (top, left), (top, right), (bottom, left), (bottom, right)
        rows_of[left, right].append(bottom)


def _harmless_swaps(
    grid: sp.Grid, among: sp.Mask, budget: sp.Budget
) -> Iterator[tuple[int, int, int]]:
    """Each row, with two of its unlike cells that can trade places and leave its clue alone."""
    for row, line in enumerate(grid):
        clue, places = Packed.of_rows(line[None]).runs, np.flatnonzero(among[row])
        for one in places.tolist():
            budget.check()
            others = places[(places > one) & (line[places] != line[one])]
            swapped = np.tile(line, (len(others), 1))
            swapped[:, one], swapped[np.arange(len(others)), others] = line[others], line[one]
            runs, first = Packed.of_rows(swapped)
            alike = np.flatnonzero(np.diff(first) == len(clue))
            same = (runs[first[alike, None] + np.arange(len(clue))] == clue).all(axis=(1, 2))
            yield from ((row, one, other) for other in others[alike[same]].tolist())
