"""Splitting a table that is too tangled to draw into cases that are not."""

from collections.abc import Iterator

import numpy as np

from satpuzzle.compiler.presolve import Presolve
from satpuzzle.counting.diagrams import MOST_NODES, Diagrams
from satpuzzle.counting.wide_total import probe

PROBING_PATIENCE = 30_000_000


def cases(presolve: Presolve) -> Iterator[Diagrams]:
    """Complete diagrams that share out a plain table's solutions. Each is valid until the next."""
    untried: list[tuple[int, int]] = []
    while True:
        if probe(presolve, PROBING_PATIENCE):
            diagrams = Diagrams(presolve.table, presolve.values, presolve.budget, MOST_NODES)
            if diagrams.solvable and diagrams.complete:
                yield diagrams
            elif diagrams.solvable:
                variable = _busiest(diagrams)
                untried.append((len(presolve.trail), -variable))
                presolve.assume(variable)
                continue
        if not untried:
            return
        length, literal = untried.pop()
        presolve.undo(length)
        presolve.assume(literal)


def _busiest(diagrams: Diagrams) -> int:
    """The variable of a hard part that is in the most rows."""
    rest = diagrams.table.select(diagrams.hard_rows).simplified(diagrams.values)
    return int(np.bincount(np.abs(rest.literals)).argmax())
