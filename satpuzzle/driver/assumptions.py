"""A query's `assume=` and `on=`, in the terms of what it is asked of."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from satpuzzle.compiler.subjects import Formula, Subject
from satpuzzle.core import ModelError, PuzzleError, cells_of
from satpuzzle.driver.mark_reader import read_cell, read_marks
from satpuzzle.model import Bools, Integers, Model
from satpuzzle.model.expressions import as_bools, is_boolean
from satpuzzle.rows.literals import TRUE, Literals, from_dimacs


def narrowed(subject: Subject, model: Model, assume: Any, on: Any) -> Model:
    assumed = [] if assume is None else list(_assumed(subject, model, assume))
    if on is None:
        return model.assuming(assumed, None)
    chosen = [_chosen(subject, model, each) for each in _each(on)]
    return model.assuming(assumed, np.concatenate([np.array([TRUE]), *chosen], axis=None))


def _each(given: Any) -> Iterable[Any]:
    is_one = isinstance(given, Bools | Integers | str) or _is_mask(given)
    return [given] if is_one or not isinstance(given, Iterable) else given


def _is_mask(given: Any) -> bool:
    return isinstance(given, np.ndarray) and given.dtype == bool


def _assumed(subject: Subject, model: Model, assume: Any) -> Iterator[tuple[str, Literals]]:
    if model.board is not None:
        read = read_marks(model, assume)
        for name, marks in read.layers.items():
            if name not in model.layers:
                raise PuzzleError("this answer lies on the edges, so assume across and down")
            layer = model.layers[name]
            for cell in cells_of(~np.ma.getmaskarray(marks)):
                option = int((layer.values == marks[cell]).argmax())
                text = f"{layer.place(cell)} is assumed to be {layer.word(option)}"
                yield text, layer.options[cell][option : option + 1]
            left = read.pencil(layer)
            for cell in cells_of(left.sum(axis=-1) < len(layer.values)):
                text = f"{layer.place(cell)} is assumed to keep to its pencil marks"
                yield text, -layer.options[cell][~left[cell]]
        return
    for number, each in enumerate(_each(assume), 1):
        if isinstance(subject, Formula):
            yield f"assumption {each}", _of_formula(subject, each)
        elif not is_boolean(each):
            advice = "write them as constraints, as in assume=[x[0], ~x[1], n == 3]"
            raise ModelError(f"{each!r:.40} is no assumption: {advice}")
        else:
            yield f"assumption {number}", _own(model, as_bools(each, None)).literals


def _chosen(subject: Subject, model: Model, chosen: Any) -> Literals:
    if isinstance(chosen, str):
        if chosen not in model.layers:
            raise PuzzleError(f"on= may name {', '.join(model.layers)}, but not {chosen!r:.40}")
        return model.layers[chosen].literals
    if isinstance(subject, Formula):
        return _of_formula(subject, chosen)
    if isinstance(chosen, Bools | Integers):
        _own(model, chosen)
        return chosen.literals if isinstance(chosen, Bools) else chosen.choice.literals
    if model.board is None:
        raise ModelError(f"on= takes unknowns of the model or their names, not {chosen!r:.40}")
    if "grid" not in model.layers and model.reads_own_grid:
        raise PuzzleError("this answer lies on the edges, so on= takes 'across' or 'down'")
    literals, shown = model.spell_grid()
    if _is_mask(chosen) and chosen.shape == shown.shape:
        return np.asarray(literals[chosen])
    return np.asarray(literals[read_cell(chosen, shown.shape)])


def _of_formula(formula: Formula, literal: Any) -> Literals:
    if not isinstance(literal, int | np.integer) or not 0 < abs(int(literal)) <= formula.variables:
        raise PuzzleError(f"{literal!r:.40} is not a literal of the {formula.variables} variables")
    return from_dimacs([literal])


def _own(model: Model, unknown: Any) -> Any:
    if unknown.ledger not in (model.ledger, None):
        raise ModelError("these unknowns belong to another model")
    return unknown
