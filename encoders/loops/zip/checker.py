"""Check a Zip answer against the rules, without the encoder."""

from collections.abc import Iterator
from itertools import pairwise

import satpuzzle as sp
from encoders.loops._paths_checker import links, malformed
from satpuzzle import checking

Marks = dict[frozenset[sp.Cell], str]  # by two cells side by side, what is between them


def violations(stops: sp.Grid, marks: Marks, answer: sp.Solution) -> Iterator[sp.Violation]:
    faults = list(malformed(answer))
    cell_at = {step: cell for cell, step in checking.entries(answer.grid).items()}
    steps = range(1, answer.grid.size + 1)
    if missing := [step for step in steps if step not in cell_at]:
        faults.append(sp.Violation("fill", f"no cell holds step {missing[0]} of {len(steps)}"))
    yield from faults
    if faults:
        return
    route = [cell_at[step] for step in steps]
    yield from _faulty_moves(marks, route)
    yield from _faulty_stops(stops, route)
    if answer.edges:
        joined = links(answer)
        for at, cell in enumerate(route):
            if {cell, *joined[cell]} != set(route[max(0, at - 1) : at + 2]):
                message = f"the edges at {sp.cell_name(cell)} do not follow the steps"
                yield sp.Violation("edges", message, (cell,))


def _faulty_moves(marks: Marks, route: list[sp.Cell]) -> Iterator[sp.Violation]:
    for move in pairwise(route):
        mark, names = marks.get(frozenset(move)), " to ".join(map(sp.cell_name, move))
        if mark is None:
            yield sp.Violation("step", f"the path jumps from {names}", move)
        elif mark == "#":
            yield sp.Violation("wall", f"the path crosses a wall from {names}", move)


def _faulty_stops(stops: sp.Grid, route: list[sp.Cell]) -> Iterator[sp.Violation]:
    met = [cell for cell in route if stops[cell]]
    for due, cell in enumerate(met, 1):
        if stops[cell] != due:
            message = f"the path reaches stop {stops[cell]} before stop {due}"
            yield sp.Violation("order", message, (cell,))
            break
    for verb, cell, stop in ("starts", route[0], 1), ("ends", route[-1], len(met)):
        if stops[cell] != stop:
            message = f"the path {verb} at {sp.cell_name(cell)}, not on stop {stop}"
            yield sp.Violation("end", message, (cell,))
