"""Meeting a wide total without building its clauses, which would swamp a SAT solver.

The parts are solved apart and their sums fitted together. A part that is too tangled to draw is
solved without the total, and then held to that solution in just enough places to fall apart.
"""

from __future__ import annotations  # or `np.random` is imported to annotate with

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np

from satpuzzle.compiler.presolve import Presolve
from satpuzzle.core import Budget
from satpuzzle.counting.diagrams import FEW_NODES, MOST_NODES, Diagrams, total_of
from satpuzzle.counting.families import Family
from satpuzzle.rows.literals import Assignment, assigned
from satpuzzle.rows.table import Table

NARROWEST_TOTAL = 32
HELD_SHARES = (0.1, 0.2, 0.3)  # of a hard part's variables, in turn
MOST_ROUNDS = 200
MOST_FRUITLESS_ROUNDS = 9

Solve: TypeAlias = Callable[[Table], Assignment | None]


def has_wide_total(table: Table, values: Assignment) -> bool:
    if (total := total_of(table)) < 0 or not table.is_plain:
        return False
    variables = np.abs(table.row(total)[values[table.row(total)] == 0])
    return bool(len(variables) >= NARROWEST_TOTAL and np.bincount(variables).max() == 1)


def probe(presolve: Presolve, patience: int) -> bool:
    """Probe without a wide total: if that is nearly tight, each probe would fill the board."""
    table, values = presolve.table, presolve.values
    if not (presolve.consistent and has_wide_total(table, values)):
        return presolve.probe(patience)
    others = table.select(np.arange(table.rows) != total_of(table)).simplified(values)
    relaxed = Presolve(others, presolve.budget)
    presolve.consistent = relaxed.probe(patience)
    for literal in relaxed.trail.tolist():
        presolve.assume(literal)
    return presolve.consistent


def families(
    table: Table, values: Assignment, budget: Budget, solve: Solve
) -> Iterator[Family | None]:
    """Sets of solutions, the cheapest first, which may overlap; then None if some may be missing.

    `solve` is lent for the hard parts.
    """
    diagrams = Diagrams(table, values, budget, FEW_NODES)
    if diagrams.solvable and not diagrams.complete:
        hard = np.abs(diagrams.hard_literals)
        rows = table.select(diagrams.hard_rows).simplified(values).renumbered(hard)
        if (found := solve(rows)) is None:
            return
        guide = assigned(values, hard, found[2 : len(hard) + 2])
        family = Family(diagrams, guide) or None
        if not family and _out_of_reach(diagrams):
            return
        if family := family or repaired(diagrams, guide):
            yield family
        diagrams = Diagrams(table, values, budget, MOST_NODES)
    if diagrams.solvable and not diagrams.complete:
        yield None
    elif diagrams.solvable and (family := Family(diagrams, values)):
        yield family


def repaired(diagrams: Diagrams, guide: Assignment) -> Family | None:
    """Solutions near a guide that satisfies the hard parts, if a few steps reach the total."""
    rng, family = np.random.default_rng(0), Family(diagrams, guide)
    least, fruitless = diagrams.table.variables, 0
    for turn in range(MOST_ROUNDS):
        if family or diagrams.complete or fruitless > MOST_FRUITLESS_ROUNDS:
            break
        guide, miss = family.nearest(int(rng.integers(2**62)))
        least, fruitless = min(least, miss), 0 if miss < least else fruitless + 1
        family = near(diagrams, guide, rng, turn)
    return family or None


def near(diagrams: Diagrams, guide: Assignment, rng: np.random.Generator, turn: int) -> Family:
    """The solutions that agree with a guide on a random share of the hard parts' variables."""
    hard = diagrams.hard_literals
    held = hard[rng.random(len(hard)) < HELD_SHARES[turn % len(HELD_SHARES)]]
    values = assigned(diagrams.values, held, guide[held])
    return Family(Diagrams(diagrams.table, values, diagrams.budget, FEW_NODES // 4), guide)


def _out_of_reach(diagrams: Diagrams) -> bool:
    """Whether the total is missed even when enough rows are dropped for the rest to be drawn."""
    rng, dropped = np.random.default_rng(0), 0.01
    while diagrams.solvable and not diagrams.complete:
        kept = ~diagrams.hard_rows | (rng.random(diagrams.table.rows) >= dropped)
        table = diagrams.table.select(kept)
        diagrams = Diagrams(table, diagrams.values, diagrams.budget, FEW_NODES)
        dropped *= 1.4
    return not (diagrams.solvable and Family(diagrams, diagrams.values))
