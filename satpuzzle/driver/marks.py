"""Reading a player's marks, in whichever form they come."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np

from satpuzzle.core import Cell, PuzzleError, cell_name
from satpuzzle.model import Model, Solution
from satpuzzle.model.layer import Layer

# By layer, such as "grid", "across" and "down": the values, masked where an entry is open.
Marks: TypeAlias = "dict[str, np.ma.MaskedArray[Any, Any]]"  # quoted, for numpy.ma is slow to load

CELL = r"r(\d{1,9})c(\d{1,9})"
WRITTEN_MARK = re.compile(rf"(?:([a-z]+):)?({CELL})=(.+)", re.IGNORECASE)
BLANKS = ("", ".", "?")


def read_marks(model: Model, marks: Any) -> Marks:
    """Each layer's marks. A path puzzle has a `grid` too only if it is marked there."""
    shapes = {name: layer.shown.shape for name, layer in model.layers.items()}
    read: Marks = {name: _unmarked(shape) for name, shape in shapes.items()}
    for name, given in _by_layer(marks, model).items():
        if name != "grid" and name not in shapes:
            raise PuzzleError(f"marks go on {' or '.join(shapes)}, not on {name!r}")
        shape = shapes.get(name, model.board.shape)
        for cell, mark in _entries(given, shape):
            value = _value(mark, cell, model.layers.get(name), model.board.answer_symbols)
            if value is not None:
                read.setdefault(name, _unmarked(shape))[cell] = value
    return read


def _unmarked(shape: tuple[int, ...]) -> np.ma.MaskedArray[Any, Any]:
    return np.ma.masked_array(np.zeros(shape, np.int64), np.ones(shape, np.bool_))


def _by_layer(marks: Any, model: Model) -> Mapping[str, Any]:
    if marks is None:
        return {}
    if isinstance(marks, Solution):
        return marks.edges if marks.edges and "grid" not in model.layers else marks.layers
    if isinstance(marks, str):
        return _written(marks)
    named = isinstance(marks, Mapping) and all(
        isinstance(key, str) and not re.fullmatch(CELL, key.lower()) for key in marks
    )
    return marks if named else {"grid": marks}


def _written(text: str) -> dict[str, dict[str, str]]:
    layers: dict[str, dict[str, str]] = {}
    for item in re.findall(r"[^\s,;\ufeff]+", "=".join(map(str.strip, text.split("=")))):
        if not (match := WRITTEN_MARK.fullmatch(item)):
            raise PuzzleError(f"a mark is written like r1c3=5 or down:r1c3=1, not {item!r:.40}")
        cells = layers.setdefault((match[1] or "grid").lower(), {})
        if cells.setdefault(match[2].lower(), match[5]) != match[5]:
            raise PuzzleError(f"{match[2]} is marked twice")
    return layers


def _entries(given: Any, shape: tuple[int, ...]) -> Iterator[tuple[Cell, Any]]:
    if isinstance(given, Mapping):
        for key, mark in given.items():
            yield read_cell(key, shape), mark
        return
    grid = np.array(given.tolist() if isinstance(given, np.ndarray) else given, object)
    if grid.shape != shape and (grid.size or 0 not in shape):
        forms = "a dict of (row, column) to value, or a grid of {}x{}".format(*shape)
        raise PuzzleError(f"marks must be {forms}")
    for row, marks in enumerate(grid.tolist()):
        for column, mark in enumerate(marks):
            yield (row, column), mark


def read_cell(key: Any, shape: tuple[int, ...]) -> Cell:
    match key:
        case str() if named := re.fullmatch(CELL, key.lower()):
            row, column = int(named[1]) - 1, int(named[2]) - 1
        case (int() | np.integer(), int() | np.integer()):
            row, column = map(int, key)
        case _:
            raise PuzzleError(f"a cell is (row, column) from 0, or like 'r1c3', not {key!r:.40}")
    if not (0 <= row < shape[0] and 0 <= column < shape[1]):
        raise PuzzleError(f"the mark at {key} is off the board")
    return row, column


def _value(
    mark: Any, cell: Cell, layer: Layer | None, symbols: dict[int, str] | None
) -> int | None:
    """A mark as a value, or None for a blank. Without a layer, any count from 1 is a value."""
    values = range(1, 2**31) if layer is None else layer.values.tolist()
    if isinstance(mark, str):
        names = {symbol.lower(): value for value, symbol in (symbols or {}).items()}
        if layer is not None and layer.words:
            for value, word in zip(values, layer.words, strict=True):
                names |= dict.fromkeys(word.lower().removeprefix("a ").split()[:1], value)
        text = mark.strip().lower()
        if text in BLANKS:
            return None
        mark = int(text) if re.fullmatch(r"-?\d{1,9}", text) else names.get(text, mark)
    if isinstance(mark, float | np.floating) and (np.isnan(mark) or float(mark).is_integer()):
        mark = None if np.isnan(mark) else int(mark)
    if mark is None or mark is np.ma.masked:
        return None
    if isinstance(mark, int | np.integer | np.bool_):
        if int(mark) in values:
            return int(mark)
        if mark in (0, -1):
            return None
    choices = "" if layer is None else f": the values are {', '.join(map(str, values))}"
    raise PuzzleError(f"{cell_name(cell)} cannot be marked {mark!r:.40}{choices}")
