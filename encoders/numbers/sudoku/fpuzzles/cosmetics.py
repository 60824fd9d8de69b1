"""The drawings in an f-puzzles board. One that shows no real constraint may stand for any rule."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any

import satpuzzle as sp
from encoders.numbers.sudoku import rules
from encoders.numbers.sudoku.fpuzzles.forms import Entry, cells_in, names_of
from encoders.numbers.sudoku.rules import Rule
from encoders.numbers.sudoku.rules.base import cell_named
from encoders.numbers.sudoku.rules.cells import Indexer
from encoders.numbers.sudoku.rules.lines import Line
from encoders.numbers.sudoku.rules.outside import Outside

SORTS = {"line", "cage", "circle", "rectangle", "text", "fogofwar", "foglight"}
# Written under the number.
FRAMES: dict[type[Rule], str] = {rules.XSum: "\u25ef", rules.Skyscraper: "\u25af"}
# SudokuPad knows an indexer's cage by these.
INDEXERS = {
    "rowindexer": "Row Indexer",
    "columnindexer": "Column Indexer",
    "boxindexer": "Box Indexer",
}


def drawn(rule: Rule, key: str) -> Iterator[tuple[str, Entry]]:
    """The drawings that show a rule which the site does not know."""
    source = {"fromConstraint": INDEXERS.get(key, key)}
    if isinstance(rule, Line):
        look = {"outlineC": rule.colour, **source}
        yield "line", {"lines": [names_of(rule.cells)], "width": 1.5 * rule.width, **look}
        for cell in names_of(_circled(rule)):
            size = {"width": 0.85, "height": 0.85}
            yield (
                "circle",
                {"cells": [cell], "baseC": "#FFFFFF", "fontC": "#000000", **size, **look},
            )
    elif isinstance(rule, Indexer):
        look = {"outlineC": rule.colour, "fontC": "#000000", **source}
        yield "cage", {"cells": names_of(rule.cells), **look}
    else:
        for text, size_of in (FRAMES[type(rule)], 1.2), (str(rule.number), 0.7):
            words = {"value": text, "size": size_of, "fontC": "#000000"}
            yield "text", {"cells": names_of(rule.cells), **words, **source}


def _circled(rule: Rule) -> tuple[sp.Cell, ...]:
    if isinstance(rule, rules.DoubleArrow | rules.Between):
        return rule.cells[0], rule.cells[-1]
    has_bulb = isinstance(rule, rules.Thermometer | rules.SlowThermometer | rules.Arrow)
    return rule.cells[:1] if has_bulb else ()


def unexplained(
    drawings: list[tuple[str, Entry]], real: list[Rule], key_of: Mapping[type[Rule], str]
) -> list[tuple[str, Entry]]:
    """The drawings that do not merely show a real constraint on the same cells."""
    shown = defaultdict[Any, set[str]](set)
    colours: dict[Any, str] = {}  # a second drawing in another colour may be a second rule
    for rule in real if drawings else ():
        for look in _looks(rule):
            shown[look].add(key_of.get(type(rule), rule.name))

    def is_explained(sort: str, entry: Entry) -> bool:
        if sort not in ("line", "cage", "circle", "rectangle", "text"):
            return False
        value = "" if entry.get("value") is None else str(entry["value"]).strip()
        source = str(entry.get("fromConstraint") or "").lower().replace(" ", "")
        if sort == "line":
            parts = [_steps(cells_in(line)) for line in entry["lines"]]
        elif (sort, cells := frozenset(cells_in(entry.get("cells") or [])), value) in shown:
            parts = [cells]
        else:
            sort, parts = f"{sort} cell", [frozenset([cell]) for cell in cells] or [cells]
        keys = set(key_of.values()).intersection(*(shown.get((sort, p, value), ()) for p in parts))
        colour = str(entry.get("outlineC" if sort == "line" else "baseC", "")).lower()
        is_dark = colour[1:2] < "8"
        if sort == "circle" and colour.startswith("#") and keys <= {"difference", "ratio"}:
            keys &= {"ratio" if is_dark else "difference"}
        is_second = colours.setdefault((sort, value, *parts), colour) != colour
        return not is_second and any(key in source or not source for key in keys)

    return [(sort, entry) for sort, entry in drawings if not is_explained(sort, entry)]


def _steps(cells: Iterable[sp.Cell]) -> frozenset[Any]:
    """A line, whichever end it is drawn from."""
    return frozenset(map(frozenset, pairwise(cells))) or frozenset(cells)


def _looks(rule: Rule) -> Iterator[tuple[str, frozenset[Any], str]]:
    """The sort, place and text of each drawing that would only show this rule."""
    cells, numbers = frozenset(rule.cells), ["", *map(str, rule.numbers[:1])]
    if isinstance(rule, Line):
        yield "line", _steps(rule.path if isinstance(rule, rules.Arrow) else rule.cells), ""
        yield from (("circle", frozenset([cell]), "") for cell in _circled(rule))
    elif isinstance(rule, Indexer):
        yield from (("cage cell", cells, ""), ("rectangle", cells, ""))
    elif isinstance(rule, Outside):
        texts = [*numbers, FRAMES.get(type(rule), "")]
        yield from (("text", frozenset(rule.cells[:1]), text) for text in texts)
    elif isinstance(rule, rules.Killer | rules.ExtraRegion):
        yield from (("cage", cells, text) for text in numbers)
    elif isinstance(rule, rules.Clone):
        half = len(rule.cells) // 2
        yield from (("cage", frozenset(p), "") for p in (rule.cells[:half], rule.cells[half:]))
    elif isinstance(rule, rules.Difference | rules.Ratio):
        yield from (("circle", cells, text) for text in numbers)
    elif isinstance(rule, rules.XV):
        yield "text", cells, rule.letters[rule.number]
    elif isinstance(rule, rules.Odd | rules.Even):
        yield "circle" if isinstance(rule, rules.Odd) else "rectangle", cells, ""


def named(drawings: list[tuple[str, Entry]]) -> str:
    """The first of some drawings, and how many more there are."""
    sort, entry = drawings[0]
    entry = entry if isinstance(entry, dict) else {}
    place = entry.get("cell") or entry.get("cells") or entry.get("lines")
    while isinstance(place, list) and place:
        place = place[0]
    name = f"the {'cosmetic ' * (sort in SORTS)}{sort}"
    name += f" {entry['value']!a:.30}" if entry.get("value") else ""
    name += f" at {sp.cell_name(cell_named(place))}" if isinstance(place, str) else ""
    others = sorted({sort for sort, _ in drawings[1:]})
    return name + f" (and {len(drawings) - 1} more: {', '.join(others)})" * bool(others)
