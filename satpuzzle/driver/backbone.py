"""What is the same in every solution."""

from typing import Any, Unpack

import numpy as np

from satpuzzle.compiler.formulas import ForcedLiterals
from satpuzzle.compiler.subjects import Formula, Subject
from satpuzzle.core import Mask, Unsolvable
from satpuzzle.driver.forced_results import Forced, ForcedValues
from satpuzzle.driver.possible import all_by_shortcut, first_two, possible
from satpuzzle.driver.query import Options, Query
from satpuzzle.driver.search import Search
from satpuzzle.rows.literals import TRUE, Assignment, Literals
from satpuzzle.rows.table import Table


def forced(board: Subject, **options: Unpack[Options]) -> Any:
    """The cells that are the same in every solution, as a `Forced`; with no grid, the variables.

    Raises `Unsolvable` if there is no solution.
    """
    query = Query(**options)
    model = query.model(board).assuming([], None)
    model.projection = None  # every answer variable is asked about
    every = all_by_shortcut(board, query)
    if every is None and model.reads_own_grid:  # spelling such a grid can cost far more than this
        two = list(map(model.solution, Search(model.table(), query).assignments(2)))
        every = two if len(two) < 2 else None
    if every == []:
        raise Unsolvable("the board has no solution")
    if every:
        layers = {name: np.array([each.layers[name] for each in every]) for name in every[0].layers}
        agreed = {name: (values == values[0]).all(axis=0) for name, values in layers.items()}
        return Forced(model, every[0], agreed, model.shown_cells)
    spelling, shown = (np.array([TRUE]), None) if model.board is None else model.spell_grid()
    literals = np.concatenate([spelling, *(x.literals for x in model.layers.values())], None)
    variables, is_fixed = np.unique(abs(literals)), np.ones(model.variables + 1, np.bool_)
    assignment, is_fixed[variables] = backbone(model.table(), variables, query)
    example = model.solution(assignment)
    if isinstance(board, Formula):
        return ForcedLiterals(example, is_fixed)
    if shown is None:
        return ForcedValues(model, example, is_fixed)
    options_of = {name: layer.options for name, layer in model.layers.items()} | {"grid": spelling}
    fixed = {name: np.asarray(is_fixed[np.abs(x)].all(axis=-1)) for name, x in options_of.items()}
    return Forced(model, example, fixed, shown)


def backbone(table: Table, literals: Literals, query: Query) -> tuple[Assignment, Mask]:
    """One solution, and which of the literals have the same value in every other."""
    search = Search(table, query)
    if not (examples := first_two(search)):
        raise Unsolvable("the board has no solution")
    return examples[0], ~possible(-literals * examples[0][literals], search, examples)
