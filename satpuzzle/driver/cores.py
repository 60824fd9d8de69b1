"""Small sets of constraints that cannot all hold."""

from collections.abc import Sequence
from typing import Unpack

import numpy as np

from satpuzzle.boards import GridBoard
from satpuzzle.compiler.subjects import Subject
from satpuzzle.driver.query import Options, Query
from satpuzzle.model import Model, Reason
from satpuzzle.rows.literals import TRUE, blank_assignment
from satpuzzle.rows.table import Table


def clash(board: Subject, **options: Unpack[Options]) -> list[Reason] | None:
    """Clues that cannot all hold, though any fewer of them can; None if the board is solvable.

    The list is empty when the rules fail without any clue. In a model with no grid, every rule may
    be blamed, and so may assumptions.
    """
    query = Query(**options)
    if isinstance(board, GridBoard):
        model = Model(board, query.budget)
        model.ledger.is_blaming = True
        board.encode(model)
        model = query.narrowing(board, model, 0)
    else:
        model = query.model(board)
    glossary = model.glossary
    is_clue = np.array([each.is_clue for each in glossary.headings], np.bool_)[glossary.heading_of]
    table = glossary.table
    if model.board is None:  # any rule may be switched off, so nothing is sure to be implied
        is_kept = np.array([not each.implied for each in glossary.headings], np.bool_)
        table = table.select(is_kept := is_kept[glossary.heading_of])
        is_clue &= is_kept
    clues = glossary.reasons(np.flatnonzero(is_clue).tolist())
    core = minimal_core(table, [clue.rows for clue in clues], query)
    return None if core is None else [clues[number] for number in core]


def minimal_core(table: Table, groups: Sequence[Sequence[int]], query: Query) -> list[int] | None:
    """A minimal set of the groups of model rows that clash with the rows in no group.

    Later groups are dropped by preference. None if everything can hold at once.
    """
    first = table.variables + 1
    switches = list(range(first, first + len(groups)))
    switch_of = np.full(table.origin.max(initial=0) + 1, TRUE, np.int32)
    for switch, rows in zip(switches, groups, strict=True):
        switch_of[list(rows)] = switch
    table = table._replace(is_answer=np.append(table.is_answer, np.zeros(len(groups), np.bool_)))
    with query.remainder(table, blank_assignment(table.variables), switch_of) as solver:
        if solver.solve(switches) is not None:
            return None
        needed, doubtful = list[int](), sorted(solver.core)
        # Dropping in halves keeps the calls few where a back end gives no core of its own.
        step = 1 if query.solver_can.is_incremental else max(1, len(doubtful) // 2)
        while doubtful:
            if solver.solve(needed + doubtful[:-step]) is None:
                doubtful = sorted(set(doubtful[:-step]).intersection(solver.core))
            elif step > 1:
                step //= 2
            else:
                needed.append(doubtful.pop())
    return sorted(switch - first for switch in needed)
