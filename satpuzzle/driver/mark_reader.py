"""Reading a player's marks, in whichever form they come."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np

from satpuzzle.core import Cell, Mask, PuzzleError, cell_name
from satpuzzle.driver.marks import NOTES, Marks, pencil_key, unmarked
from satpuzzle.model import Model, Solution
from satpuzzle.model.layer import Layer
from satpuzzle.rows.literals import TRUE, Literals

CELL = r"r(\d{1,9})c(\d{1,9})"
WRITTEN_MARK = re.compile(rf"(?:([a-z]+):)?({CELL})=(.+)", re.IGNORECASE)
BLANKS = ("", ".", "?")
SEVERAL = set, frozenset, list, tuple, range


def read_marks(model: Model, marks: Any) -> Marks:
    """Each layer's marks. A path puzzle has a `grid` too only if it is marked there."""
    shapes = {name: layer.shown.shape for name, layer in model.layers.items()}
    read = Marks({name: unmarked(shape) for name, shape in shapes.items()})
    read.last, pencilled = getattr(marks, "last", ()), {pencil_key(name): name for name in shapes}
    for key, given in _by_layer(marks, model).items():
        if key == NOTES and key not in shapes:
            read[NOTES] = _notes(model, given)
            continue
        name = pencilled.get(key, key)
        if name != "grid" and name not in shapes:
            raise PuzzleError(f"marks go on {' or '.join(shapes)}, not on {name!r}")
        shape, layer = shapes.get(name, model.board.shape), model.layers.get(name)
        if layer and key in pencilled and _is_mask(given, layer.options.shape):
            _pencil_in(read, layer, given)
        elif layer and key == name and _is_clean(given, layer):
            read[name] = np.ma.masked_array(given.data.astype(np.int64), given.mask.copy())
        else:
            symbols, least = model.board.answer_symbols, int(model.reads_own_grid)
            value_of = partial(_value, layer=layer, symbols=symbols, least=least)
            _write(read, name, shape, layer, _entries(given, shape), value_of, key in pencilled)
    return read


def _write(
    read: Marks,
    name: str,
    shape: tuple[int, ...],
    layer: Layer | None,
    entries: Iterator[tuple[Cell, Any]],
    value_of: Callable[[Any, Cell], int | None],
    in_pencil: bool,
) -> None:
    """Enter a layer's marks one by one. Several values for one entry are pencil marks."""
    pencil = np.zeros(layer.options.shape if layer else 0, np.bool_)
    for cell, mark in entries:
        if isinstance(mark, str) and re.fullmatch(r"\w+(/\w+)+", mark.strip()):
            mark = mark.split("/")
        if layer and (in_pencil or isinstance(mark, SEVERAL)):
            several = list(mark) if isinstance(mark, SEVERAL) else [mark]
            if len(several) == len(layer.values) and {*map(type, several)} == {bool}:
                pencil[cell] = several
            else:
                values = [value_of(each, cell) for each in several]
                pencil[cell] = [value in values for value in layer.values.tolist()]
        elif (value := value_of(mark, cell)) is not None:
            if name not in read:
                read[name] = unmarked(shape)
            read[name][cell] = value
    if layer and pencil.any():
        _pencil_in(read, layer, pencil)


def _pencil_in(read: Marks, layer: Layer, pencil: Mask) -> None:
    """An entry with no pencil marks may still be anything. Of yes and no, one is a plain mark."""
    left = read.pencil(layer) & (pencil | ~pencil.any(axis=-1, keepdims=True))
    if layer.is_choice:
        read[pencil_key(layer.name)] = left
    else:
        is_new = read[layer.name].mask & ~left.all(axis=-1)
        read[layer.name][is_new] = left[..., 1][is_new]


def _notes(model: Model, given: Any) -> Literals:
    known = {n for literals, _ in model.ledger.captions for n in literals.tolist() if n > TRUE}
    numbers = given.tolist() if isinstance(given, np.ndarray) else given
    if isinstance(numbers, SEVERAL) and all(type(n) is int and abs(n) in known for n in numbers):
        return np.array(list(numbers), np.int32)
    raise PuzzleError(f"notes are numbers that this board's hints have given, not {given!r:.40}")


def _is_mask(given: Any, shape: tuple[int, ...]) -> bool:
    return isinstance(given, np.ndarray) and given.dtype == bool and given.shape == shape


def _is_clean(given: Any, layer: Layer) -> bool:
    """Whether these are marks as a hint gives them, which need no reading."""
    if not isinstance(given, np.ma.MaskedArray) or given.dtype.kind != "i":
        return False
    if np.shape(given.mask) != layer.shown.shape:
        return False
    return bool((given.mask | (given.data[..., None] == layer.values).any(axis=-1)).all())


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
    if grid.shape[:2] != shape and (grid.size or 0 not in shape):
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
    mark: Any, cell: Cell, layer: Layer | None, symbols: dict[int, str] | None, least: int
) -> int | None:
    """A mark as a value, or None for a blank. Without a layer, any from `least` is a value."""
    values = range(least, 2**31) if layer is None else layer.values.tolist()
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
