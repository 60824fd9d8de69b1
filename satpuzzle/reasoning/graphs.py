"""A board's constraints and implications as networkx graphs."""

from itertools import permutations
from typing import Any

import numpy as np

from satpuzzle.boards import AnyBoard
from satpuzzle.compiler import model_of
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.core import Budget, Unsolvable
from satpuzzle.reasoning.vocabulary import Vocabulary
from satpuzzle.reasoning.wording import stated
from satpuzzle.rows.literals import TRUE, to_dimacs
from satpuzzle.rows.table import COUNT


def constraint_graph(board: AnyBoard, *, timeout: float | None = None) -> Any:
    """A bipartite `networkx.Graph` that joins each constraint to the variables that it holds.

    A variable is its number in `compile(board)`, with `bipartite=0`, a `label` and a `cell` (None
    for a helper). A constraint is a `Reason`, with `bipartite=1`, a `label` and a `rule`.
    """
    import networkx

    model = model_of(board, Budget(timeout))
    table, words, graph = model.table(), Vocabulary(model), networkx.Graph()
    for variable in range(2, model.variables + 1):
        graph.add_node(variable - TRUE, bipartite=0, **_attributes(words, variable))
    for reason in model.reasons(range(table.rows)):
        model.budget.check()
        graph.add_node(reason, bipartite=1, label=reason.sentence, rule=reason.rule)
        held = np.unique(np.abs(np.concatenate([table.row(row) for row in reason.rows])))
        graph.add_edges_from((reason, variable) for variable in (held[held > TRUE] - TRUE).tolist())
    return graph


def implication_graph(board: AnyBoard, *, timeout: float | None = None) -> Any:
    """The `networkx.DiGraph` of the two-literal clauses that are left where propagation stalls.

    A node is an open literal, numbered as in `compile(board)`, with a `label` and a `cell`. An edge
    has the `rule` behind it. The `2-sat` level denies each literal that has a path to its opposite.
    Raises `Unsolvable` if propagation ends in a conflict.
    """
    import networkx

    model = model_of(board, Budget(timeout))
    presolve = Presolve(model.table(), model.budget)
    if not presolve.consistent:
        raise Unsolvable("the board has no solution")
    words, graph = Vocabulary(model), networkx.DiGraph()
    for variable in np.flatnonzero(presolve.values[: model.variables + 1] == 0)[1:].tolist():
        for sign in 1, -1:
            graph.add_node(sign * (variable - TRUE), **_attributes(words, sign * variable))
    rest = presolve.table.simplified(presolve.values)
    rules, rule_of = model.glossary.headings, model.glossary.heading_of
    for sign, slack in (1, rest.hi), (-1, rest.sizes - rest.lo):
        for row in np.flatnonzero((rest.kind == COUNT) & (slack == 1)).tolist():
            model.budget.check()
            literals = sign * to_dimacs(rest.row(row))
            edges = ((one, -other) for one, other in permutations(literals.tolist(), 2))
            graph.add_edges_from(edges, rule=rules[rule_of[rest.origin[row]]].name)
    return graph


def _attributes(words: Vocabulary, literal: int) -> dict[str, Any]:
    if facts := words.facts([literal]):
        return {"label": stated(words, [literal]), "cell": facts[0].at}
    return {"label": f"{'not ' * (literal < 0)}helper {abs(literal) - TRUE}", "cell": None}
