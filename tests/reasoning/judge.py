"""The judge of hints: a SAT solver that is given only what a step cites."""

import numpy as np
from pysat.solvers import Solver

import satpuzzle as sp
from satpuzzle.compiler.lower import lower
from satpuzzle.rows.lazy import LAZY
from satpuzzle.rows.literals import assigned, blank_assignment
from satpuzzle.rows.loop import LOOP
from satpuzzle.rows.table import COUNT
from tests.reasoning.graph_cuts import CUTTERS, cuts_against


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


def literal(model, name, cell, value):
    layer = model.layers[name]
    return int(layer.options[cell][layer.values.tolist().index(value)])


def premises_of(model, step):
    """What the marks say at the places that a step names, read from the marks themselves."""
    literals = [int(sp.TRUE), *(note.number for note in step.noted)]
    assert set(literals[1:]) <= set(step.marks.get("notes", ()))
    for key, cell in step.premises:
        name = key.removesuffix("candidates").rstrip("_") or "grid"
        values = model.layers[name].values.tolist()
        if key == name:
            assert not step.marks[name].mask[cell]
            signs = [1 if value == step.marks[name][cell] else -1 for value in values]
        else:
            signs = [0 if is_left else -1 for is_left in step.marks[key][cell]]
        said = zip(signs, values, strict=True)
        literals += [sign * literal(model, name, cell, value) for sign, value in said if sign]
    return literals


def without_implied(model, rows):
    """Each implied row gives way to the rule that is cited in its place."""
    headings = [model.glossary.headings[heading] for heading in model.glossary.heading_of]
    assert not any(headings[row].implied is True for row in rows)
    cited = {headings[row].implied for row in rows}
    real = [row for row, heading in enumerate(headings) if heading.name in cited]
    return [row for row in rows if not headings[row].implied] + real


def follows(model, step, reasons=None, trusting=False):
    """Whether a step's reasons and premises are consistent, and allow only its conclusions.

    On a large board, an implied rule is too hard to prove again, so one must be `trusting`.
    """
    rows = [row for reason in (step.reasons if reasons is None else reasons) for row in reason.rows]
    rows = rows if trusting else without_implied(model, rows)
    table = model.table()
    rows += relied_on(model, rows)
    judges = [table.judges[table.parameters(row)[0]] for row in rows if table.kind[row] == LAZY]
    graphs = {row for row in rows if table.kind[row] in CUTTERS}
    rows = [row for row in rows if table.kind[row] not in (LAZY, *CUTTERS)]
    clauses = lower(table.select(np.array(rows, int)), sp.Budget()).tolist()
    premises = premises_of(model, step)
    decided = {"grid": step.cells, **step.edges}
    goals = [literal(model, name, *item) for name in decided for item in decided[name].items()]
    goals += [-literal(model, *fact[:3]) for fact in step.ruled_out]
    goals += [note.number for note in step.notes]
    assert goals
    answer = sp.solve(step.board).layers
    witness = [
        literal(model, name, cell, answer[name][cell])
        for name in model.layers
        for cell in np.ndindex(answer[name].shape)
    ]
    blank = blank_assignment(table.variables)
    with Solver() as solver:
        for clause in clauses:
            solver.add_clause(clause)
        solver.append_formula([[int(sp.TRUE)], [table.variables, -table.variables]])

        def can_hold(assumed):
            while solver.solve(assumed):
                literals = np.array(solver.get_model()[: table.variables])
                true = set(literals.tolist())
                if cuts := [cut for row in graphs for cut in cuts_against(table, row, true)]:
                    solver.append_formula(cuts)
                    continue
                if not any(judge(assigned(blank, literals)) for judge in judges):
                    return True
                solver.add_clause((-literals).tolist())
            return False

        return can_hold([*premises, *witness]) and not any(can_hold([*premises, -g]) for g in goals)


def assert_explained(board, trusting=False, **options):
    """Every step follows, and they end at the solution, or at all that is forced."""
    steps, model = sp.explain(board, **options), sp.model_of(board)
    for step in steps:
        assert step.sort == "guess" or follows(model, step, trusting=trusting), step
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
