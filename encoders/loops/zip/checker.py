"""The rules of Zip, checked step by step."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

import satpuzzle as sp
from encoders.loops._paths_checker import links, malformed

if TYPE_CHECKING:
    from encoders.loops.zip.board import Zip


def violations(board: Zip, answer: sp.Solution) -> Iterator[sp.Violation]:
    faults = list(malformed(answer))
    cell_at = {int(answer.grid[cell]): cell for cell, _ in board.symbols()}
    steps = range(1, answer.grid.size + 1)
    if missing := [step for step in steps if step not in cell_at]:
        faults.append(sp.Violation("fill", f"no cell holds step {missing[0]} of {len(steps)}"))
    yield from faults
    if faults:
        return
    route = [cell_at[step] for step in steps]
    yield from _faulty_moves(board, route)
    yield from _faulty_stops(board, route)
    if answer.edges:
        joined = links(answer)
        for at, cell in enumerate(route):
            if {cell, *joined[cell]} != set(route[max(0, at - 1) : at + 2]):
                message = f"the edges at {sp.cell_name(cell)} do not follow the steps"
                yield sp.Violation("edges", message, (cell,))


def _faulty_moves(board: Zip, route: list[sp.Cell]) -> Iterator[sp.Violation]:
    between = {frozenset(cells): mark for mark, *cells in board.marked_edges()}
    for move in pairwise(route):
        mark, names = between.get(frozenset(move)), " to ".join(map(sp.cell_name, move))
        if mark is None:
            yield sp.Violation("step", f"the path jumps from {names}", move)
        elif mark == "#":
            yield sp.Violation("wall", f"the path crosses a wall from {names}", move)


def _faulty_stops(board: Zip, route: list[sp.Cell]) -> Iterator[sp.Violation]:
    met = [cell for cell in route if board.stops[cell]]
    for due, cell in enumerate(met, 1):
        if board.stops[cell] != due:
            message = f"the path reaches stop {board.stops[cell]} before stop {due}"
            yield sp.Violation("order", message, (cell,))
            break
    for verb, cell, stop in ("starts", route[0], 1), ("ends", route[-1], len(met)):
        if board.stops[cell] != stop:
            message = f"the path {verb} at {sp.cell_name(cell)}, not on stop {stop}"
            yield sp.Violation("end", message, (cell,))
