"""Finding the marks that no solution has."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from satpuzzle.core import Cell, PuzzleError, cell_name, cells_of
from satpuzzle.driver.cores import minimal_core
from satpuzzle.driver.marks import Marks
from satpuzzle.driver.query import Query
from satpuzzle.driver.search import first_assignment
from satpuzzle.model import Model, Solution
from satpuzzle.reasoning.results import Hint
from satpuzzle.reasoning.wording import listed

Place = tuple[str, Cell]


def mistake(model: Model, marks: Marks, solutions: Sequence[Solution], query: Query) -> Hint | None:
    """Every wrong mark; or, given two solutions, a minimal set of marks that clash."""
    layers, is_ambiguous = model.layers, len(solutions) > 1
    if is_ambiguous and marks.layers.keys() != layers.keys():
        raise PuzzleError("this board has several solutions, so mark it on across and down")
    wrong = min((_differences(model, marks, solution) for solution in solutions), key=len)
    if wrong and is_ambiguous:
        wrong = _clashing(model, marks, query)
    if not wrong:
        if len(marks.notes) and not _can_hold(model, marks, query):
            return Hint(model.board, "mistake", "The notes cannot all be right.", marks=marks)
        return None
    names = listed(
        layers[name].place(at) if name in layers else cell_name(at) for name, at in wrong
    )
    in_pencil = all(marks[name].mask[at] for name, at in wrong)
    if len(wrong) > 1 and is_ambiguous:
        sentence = f"The marks at {names} cannot all be right."
    elif in_pencil:
        sentence = f"The pencil marks at {names} leave out the answer."
    else:
        sentence = f"The marks at {names} are" if len(wrong) > 1 else f"The mark at {names} is"
        sentence += " wrong."
    touched = (layers[name].cells(at) if name in layers else [at] for name, at in wrong)
    where = tuple(sorted({cell for cells in touched for cell in cells}))
    weaker = {"where": "Something that is marked is wrong.", "rule": sentence}
    return Hint(model.board, "mistake", sentence, marks=marks, where=where, weaker=weaker)


def _can_hold(model: Model, marks: Marks, query: Query) -> bool:
    return first_assignment(model.table().pinned(marks.said(model)), query) is not None


def _differences(model: Model, marks: Marks, solution: Solution) -> list[Place]:
    places = []
    for name, grid in marks.layers.items():
        answer: Any = solution.layers[name]
        is_wrong = ~grid.mask & (grid.data != answer)
        if layer := model.layers.get(name):
            is_missing = (answer[..., None] == layer.values) & ~marks.pencil(layer)
            is_wrong |= grid.mask & is_missing.any(axis=-1)
        places += [(name, cell) for cell in cells_of(is_wrong)]
    return places


def _clashing(model: Model, marks: Marks, query: Query) -> list[Place]:
    table, places, groups, literals = model.table(), [], [], list[int]()
    for name, layer in model.layers.items():
        said = marks.literals(layer)
        for cell in cells_of(abs(said).max(axis=-1) > 0):
            first = table.rows + len(literals)
            literals += said[cell][said[cell] != 0].tolist()
            places.append((name, cell))
            groups.append(range(first, table.rows + len(literals)))
    table = table.pinned(np.array(literals, np.int32))
    if first_assignment(table, query) is not None:
        return []
    return [places[number] for number in minimal_core(table, groups, query) or []]
