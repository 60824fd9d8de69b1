"""The forms in which an entry of the JSON holds rules, each read and written."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeAlias

import satpuzzle as sp
from encoders.numbers.sudoku import rules
from encoders.numbers.sudoku.rules import Rule
from encoders.numbers.sudoku.rules.base import cell_named

DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}

Entry: TypeAlias = dict[str, Any]
Parts: TypeAlias = Iterable[tuple[list[sp.Cell], list[int]]]

_DIGITS = re.compile(r" *[0-9]{1,9} *")


class Form(NamedTuple):
    """How an entry holds rules: its keys, their cells and numbers, and one rule's entry.

    An entry that reads as no rule, such as a clue with no number, is a mere drawing.
    """

    keys: set[str]
    read: Callable[[Entry], Parts]
    write: Callable[[Any, int], Entry]


def cells_in(names: Any) -> list[sp.Cell]:
    if not isinstance(names, list):
        raise TypeError
    return list(map(cell_named, names))


def names_of(cells: Iterable[sp.Cell]) -> list[str]:
    return [sp.cell_name(cell).upper() for cell in cells]


def whole(value: Any) -> int:
    if type(value) is int or (isinstance(value, str) and _DIGITS.fullmatch(value)):
        return int(value)
    raise sp.BoardError(f"{value!r:.40} is not a whole number")


def _value(entry: Entry) -> list[int]:
    return [] if (value := entry.get("value")) in (None, "") else [whole(value)]


def _valued(rule: Rule, **entry: Any) -> Entry:
    return entry | ({} if rule.numbers == rule.usual else {"value": str(rule.number)})


def _read_arrow(entry: Entry) -> Parts:
    pill = sorted(cells_in(entry["cells"]))
    for line in map(cells_in, entry["lines"]):
        if line[1:] and line[0] not in pill:
            raise sp.BoardError("an arrow must start in its circle")
        yield from [(pill + line[1:], [len(pill)])] * (len(line) > 1)


def _read_clone(entry: Entry) -> Parts:
    cells, copies = cells_in(entry["cells"]), cells_in(entry["cloneCells"])
    if len(cells) != len(copies):
        raise sp.BoardError("a clone's two parts must be of one size")
    return [(cells + copies, [])] * (cells != copies)


def _write_clone(rule: Rule, side: int) -> Entry:
    names = names_of(rule.cells)
    return {"cells": names[: len(names) // 2], "cloneCells": names[len(names) // 2 :]}


def _read_diagonal(entry: Entry) -> Parts:
    [(row, column)], (down, right) = cells_in([entry["cell"]]), DIRECTIONS[entry["direction"]]
    listed = cells_in(entry.get("cells") or [])
    if set(listed) != {(row + n * down, column + n * right) for n in range(1, len(listed) + 1)}:
        raise sp.BoardError("its cells are not those that it points to")
    return [([(row, column), (row + down, column + right)], [n]) for n in _value(entry) if n]


def _write_diagonal(rule: rules.LittleKiller, side: int) -> Entry:
    sp.cannot_hold("f-puzzles", {"a little killer of 0": not rule.number})
    [direction] = (name for name, step in DIRECTIONS.items() if step == rule.step(side))
    cell, *cells = names_of([rule.cells[0], *rule.ray(side)])
    return _valued(rule, cell=cell, cells=cells, direction=direction)


def _read_xv(entry: Entry) -> Parts:
    letter = entry.get("value")
    return [(cells_in(entry["cells"]), [{"X": 10, "V": 5}[letter.upper()]])] if letter else []


def _write_cage(rule: Rule, side: int) -> Entry:
    sp.cannot_hold("f-puzzles", {"a cage of 0": rule.numbers == (0,)})
    return AREA.write(rule, side)


AREA = Form(
    {"cells", "value"},
    lambda entry: [(cells_in(entry["cells"]), _value(entry))],
    lambda rule, _: _valued(rule, cells=names_of(rule.cells)),
)
CAGE = Form(
    AREA.keys,
    lambda entry: [(cells_in(entry["cells"]), [*filter(None, _value(entry))])],
    _write_cage,
)
LINES = Form(
    {"lines", "value"},
    lambda entry: [(cells_in(line), _value(entry)) for line in entry["lines"]],
    lambda rule, _: _valued(rule, lines=[names_of(rule.cells)]),
)
CELL = Form(
    {"cell", "value"},
    lambda entry: [(cells_in([entry["cell"]]), _value(entry))],
    lambda rule, _: _valued(rule, cell=names_of(rule.cells)[0]),
)
OUTSIDE = CELL._replace(read=lambda entry: CELL.read(entry) if _value(entry) else [])
ARROW = Form(
    {"cells", "lines"},
    _read_arrow,
    lambda rule, _: {"lines": [names_of(rule.path)], "cells": names_of(rule.pill)},
)
XV = Form(
    AREA.keys,
    _read_xv,
    lambda rule, _: {"cells": names_of(rule.cells), "value": rule.letters[rule.number]},
)
QUADRUPLE = Form(
    {"cells", "values"},
    lambda e: [(cells_in(e["cells"]), [*map(whole, e["values"])])] if e.get("values") else [],
    lambda rule, _: {"cells": names_of(rule.cells), "values": list(rule.numbers)},
)

CLONE = Form({"cells", "cloneCells"}, _read_clone, _write_clone)
DIAGONAL = Form({"cell", "cells", "direction", "value"}, _read_diagonal, _write_diagonal)
