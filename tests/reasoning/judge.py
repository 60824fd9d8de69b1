"""The judge of hints: a SAT solver that is given only what a step cites."""

import numpy as np
from pysat.solvers import Solver

import satpuzzle as sp
from satpuzzle.compiler.lower import lower
from satpuzzle.rows.lazy import LAZY
from satpuzzle.rows.literals import assigned, blank_assignment
from satpuzzle.rows.loop import LOOP
from satpuzzle.rows.table import COUNT


def relied_on(model, rows):
    """The rows that the cited ones take for granted: one value a cell, and a loop's degrees."""
    table, glossary = model.table(), model.glossary
    names = [glossary.headings[heading].name for heading in glossary.heading_of]
    special = [row for row in rows if table.kind[row] != COUNT]
    held = {abs(n) for row in special for n in table.row(row).tolist()} - {1}
    loops = {names[row] for row in special if table.kind[row] == LOOP}
    return [
        row
        for row, name in enumerate(names if special else ())
        if name in loops
        or (
            name in ("cell", "definition")
            and (table.kind[row], table.lo[row], table.hi[row]) == (COUNT, 1, 1)
            and held.intersection(table.row(row).tolist())
        )
    ]


def follows(model, step, reasons=None):
    """Whether a step's reasons and premises are consistent, and leave its cells no other value."""

    def literal(name, cell, value):
        layer = model.layers[name]
        return int(layer.options[cell][layer.values.tolist().index(value)])

    rows = [row for reason in (step.reasons if reasons is None else reasons) for row in reason.rows]
    table = model.table()
    rows += relied_on(model, rows)
    judges = [table.judges[table.parameters(row)[0]] for row in rows if table.kind[row] == LAZY]
    rows = [row for row in rows if table.kind[row] != LAZY]
    clauses = lower(table.select(np.array(rows, int)), sp.Budget()).tolist()
    premises = [int(sp.TRUE)]
    for name, cell in step.premises:
        assert not step.marks[name].mask[cell]
        for value in model.layers[name].values.tolist():
            premises.append(
                literal(name, cell, value) * (1 if value == step.marks[name][cell] else -1)
            )
    decided = {"grid": step.cells, **step.edges}
    goals = [literal(name, *item) for name in decided for item in decided[name].items()]
    assert goals
    blank = blank_assignment(table.variables)
    with Solver() as solver:
        for clause in clauses:
            solver.add_clause(clause)
        solver.add_clause([table.variables, -table.variables])

        def can_hold(assumed):
            while solver.solve(assumed):
                literals = np.array(solver.get_model()[: table.variables])
                if not any(judge(assigned(blank, literals)) for judge in judges):
                    return True
                solver.add_clause((-literals).tolist())
            return False

        return can_hold(premises) and not any(can_hold([*premises, -goal]) for goal in goals)


def assert_explained(board, **options):
    """Every step follows, and they end at the solution, or at all that is forced."""
    steps, model = sp.explain(board, **options), sp.model_of(board)
    for step in steps:
        assert step.sort == "guess" or follows(model, step), step
    if not steps:
        assert sp.check(board).status == "unique" and sp.hint(board).sort == "solved"
    elif sp.check(board).status == "unique":
        answer = sp.solve(board).to_json()
        assert all(grid.tolist() == answer[name] for name, grid in steps[-1].after.items())
    else:
        assert steps[-1].sort == "guess"
        if "grid" in steps[-1].marks:
            assert steps[-1].marks["grid"].tolist() == sp.forced(board).grid.tolist()
    return steps
