"""Is this answer right? The rules checker judges it; the encoder only tells how to read it."""

import json
import re
from typing import Any

import numpy as np

from satpuzzle.boards import AnyBoard, GridBoard, Violation
from satpuzzle.boards.answers import read_answer
from satpuzzle.compiler.subjects import model_of
from satpuzzle.core import Grid, PuzzleError, cells_of
from satpuzzle.core.errors import not_a_board
from satpuzzle.core.verbs import verb
from satpuzzle.formats.api import saved_answer
from satpuzzle.formats.saved_marks import UNFILLED
from satpuzzle.model import Model, Solution


@verb
def verify(board: AnyBoard, answer: Any) -> list[Violation]:
    """The rules that an answer breaks, by the rules checker alone; empty when it is right.

    The answer is a `Solution`, its JSON form, its printed text, a grid of numbers, or the text of
    a pzprv3 file of this board.
    """
    if not isinstance(board, GridBoard):
        raise not_a_board(board)
    found = read_solution(board, answer)
    return found if isinstance(found, list) else list(board.violations(found))


def read_solution(board: GridBoard, answer: Any) -> Solution | list[Violation]:
    """An answer in any of those forms, right or wrong; or why its shape or its values are unfit."""
    if answer is None:
        raise PuzzleError(
            "the answer is None, which is what solve gives where there is no solution"
        )
    model = model_of(board)  # only for the shapes and values that an answer has
    if isinstance(answer := decoded(answer), str):
        text = answer.removeprefix("solved\n")  # as the command prints it
        answer = saved_answer(board, text) or read_answer(board, model, text)
    given = answer.layers if isinstance(answer, Solution) else answer
    given = given if isinstance(given, dict) else {"grid": given}
    shapes = {"grid": board.shape} | {n: layer.shown.shape for n, layer in model.layers.items()}
    needed = {"grid"} if model.reads_own_grid else model.layers.keys()
    if not needed <= given.keys() <= shapes.keys():
        forms = f"a Solution, its text, or a dict of arrays named {' and '.join(sorted(needed))}"
        raise PuzzleError(f"a {board.kind} answer is {forms}")
    grids = {}
    for name, value in given.items():
        cells = np.array(value, object)
        if cells.size == 0 and 0 in shapes[name]:
            cells = cells.reshape(shapes[name])
        if cells.shape != shapes[name]:
            size = "x".join(map(str, shapes[name]))
            return [Violation("shape", f"the answer's {name} must be {size}")]
        if not all(map(_is_whole, cells.flat)):
            return [Violation("value", f"the answer's {name} must hold whole numbers")]
        grids[name] = cells.astype(np.int64)
    if not model.reads_own_grid and (strays := _strays(model, grids)):
        return strays
    if "grid" not in model.layers and not model.reads_own_grid:
        grids["grid"] = model.derived_grid(grids)
    return Solution(grids.pop("grid"), grids, board)


def decoded(answer: Any) -> Any:
    """JSON text as its value, less what the command prints round it; any other answer as it is."""
    if not (isinstance(answer, str) and re.match(r'\s*(\{\s*"|\[\s*["\[])', answer)):
        return answer
    try:
        found = json.loads(answer)
    except (ValueError, RecursionError) as error:
        raise PuzzleError(f"the answer is not one piece of JSON: {error}") from None
    if not isinstance(found, dict):
        return found
    return {key: value for key, value in found.items() if key not in ("source", "kind", "status")}


def _strays(model: Model, grids: dict[str, Grid]) -> list[Violation]:
    """Entries with a value that they cannot take, which a checker then need not expect."""
    return [
        Violation("cell", f"{layer.place(at)} {_fault(grids[name][at])}", tuple(layer.cells(at)))
        for name, layer in model.layers.items()
        for at in (cells_of(~np.isin(grids[name], layer.values)) if layer.site else ())
    ]


def _fault(value: int) -> str:
    return "is not filled in" if value in (0, UNFILLED) else f"cannot be {value}"


def _is_whole(cell: Any) -> bool:
    number = isinstance(cell, int | float | np.integer | np.floating | np.bool_)
    return number and abs(int(cell) if cell % 1 == 0 else np.inf) < 2**62
