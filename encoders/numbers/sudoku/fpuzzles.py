"""The JSON in which f-puzzles holds a variant Sudoku. One table gives each rule's key and form."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np

import satpuzzle as sp
from encoders.numbers import _latin as latin
from encoders.numbers.sudoku import cosmetics, rules
from encoders.numbers.sudoku.board import Sudoku
from encoders.numbers.sudoku.cosmetics import Entry, cells_in, names_of
from encoders.numbers.sudoku.rules import Rule
from encoders.numbers.sudoku.spelling import usual_box
from satpuzzle import geometry

MAX_SIDE = 16  # of a board that the site opens
NOTES = {"title": "title", "author": "author", "ruleset": "rules"}
# What a solver has entered, how the site is set, and colours.
IDLE = {"size", "grid", "solution", "disabledlogic", "truecandidatesoptions", "highlightConflicts"}
IDLE |= {"negative", "decoration", "successMessage", *NOTES}
CELL_KEYS = {"value", "given", "region", "givenPencilMarks", "parity", "c", "cArray", "highlight"}
CELL_KEYS |= {"highlightArray", "centerPencilMarks", "cornerPencilMarks", "candidates"}
STYLE = {"outlineC", "fontC", "baseC", "width", "height", "size", "angle", "isNewConstraint"}
DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}

Parts: TypeAlias = Iterable[tuple[list[sp.Cell], list[int]]]


class Form(NamedTuple):
    """How an entry holds rules: its keys, their cells and numbers, and one rule's entry.

    An entry that reads as no rule, such as a clue with no number, is a mere drawing.
    """

    keys: set[str]
    read: Callable[[Entry], Parts]
    write: Callable[[Any, int], Entry]


def _whole(value: Any) -> int:
    if type(value) is int or (isinstance(value, str) and re.fullmatch(r" *[0-9]{1,9} *", value)):
        return int(value)
    raise sp.BoardError(f"{value!r:.40} is not a whole number")


def _value(entry: Entry) -> list[int]:
    return [] if (value := entry.get("value")) in (None, "") else [_whole(value)]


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
    lambda e: [(cells_in(e["cells"]), [*map(_whole, e["values"])])] if e.get("values") else [],
    lambda rule, _: {"cells": names_of(rule.cells), "values": list(rule.numbers)},
)

# By key, a rule and its form; None for a switch.
KEYS: dict[str, tuple[type[Rule], Form | None]] = {
    "diagonal+": (rules.RisingDiagonal, None),
    "diagonal-": (rules.FallingDiagonal, None),
    "antiknight": (rules.AntiKnight, None),
    "antiking": (rules.AntiKing, None),
    "disjointgroups": (rules.DisjointGroups, None),
    "nonconsecutive": (rules.NonConsecutive, None),
    "killercage": (rules.Killer, CAGE),
    "extraregion": (rules.ExtraRegion, AREA),
    "clone": (rules.Clone, Form({"cells", "cloneCells"}, _read_clone, _write_clone)),
    "thermometer": (rules.Thermometer, LINES),
    "palindrome": (rules.Palindrome, LINES),
    "betweenline": (rules.Between, LINES),
    "arrow": (rules.Arrow, ARROW),
    "difference": (rules.Difference, AREA),
    "ratio": (rules.Ratio, AREA),
    "xv": (rules.XV, XV),
    "odd": (rules.Odd, CELL),
    "even": (rules.Even, CELL),
    "minimum": (rules.Minimum, CELL),
    "maximum": (rules.Maximum, CELL),
    "quadruple": (rules.Quadruple, QUADRUPLE),
    "sandwichsum": (rules.Sandwich, OUTSIDE),
    "littlekillersum": (
        rules.LittleKiller,
        Form({"cell", "cells", "direction", "value"}, _read_diagonal, _write_diagonal),
    ),
}
# The site knows these only through a script, so they travel with a drawing of themselves.
ADDED: dict[str, tuple[type[Rule], Form | None]] = {
    "renban": (rules.Renban, LINES),
    "whispers": (rules.Whispers, LINES),
    "entropicline": (rules.Entropic, LINES),
    "modularline": (rules.Modular, LINES),
    "nabner": (rules.Nabner, LINES),
    "regionsumline": (rules.RegionSum, LINES),
    "zipperline": (rules.Zipper, LINES),
    "doublearrow": (rules.DoubleArrow, LINES),
    "slowthermometer": (rules.SlowThermometer, LINES),
    "rowindexer": (rules.RowIndexer, AREA),
    "columnindexer": (rules.ColumnIndexer, AREA),
    "boxindexer": (rules.BoxIndexer, AREA),
    "xsum": (rules.XSum, OUTSIDE),
    "skyscraper": (rules.Skyscraper, OUTSIDE),
}
KEYS |= ADDED
KEY_OF = {cls: key for key, (cls, _) in KEYS.items()}


def is_puzzle(value: Any) -> bool:
    """Whether a JSON value is meant as one, which its grid of objects tells."""
    try:
        return isinstance(value["grid"][0][0], dict)
    except (LookupError, TypeError):
        return False


def read(puzzle: Any, *, decoration: bool = False) -> Sudoku:
    """With `decoration`, drawings that stand for no constraint are left out, and not refused."""
    if not is_puzzle(puzzle):
        raise sp.BoardError("this is not an f-puzzles board: it has no grid of cells")
    key = "grid"
    try:
        givens, labels, found = _read_grid(puzzle["grid"], puzzle.get("size"))
        drawings = list[tuple[str, Entry]]()
        for key, entries in puzzle.items():
            if key not in IDLE and entries:
                found += _read_key(key, entries, drawings)
        key = "negative"
        found += _read_negatives(puzzle.get(key) or [], found)
        key = "drawings"
        bare = cosmetics.unexplained(drawings, found, KEY_OF)
    except sp.BoardError as error:
        raise sp.BoardError(f"{key:.40}: {error}") from None
    except (LookupError, TypeError, AttributeError, ValueError):
        raise sp.BoardError(f"{key:.40}: this is not as f-puzzles writes it") from None
    if bare and not (decoration or puzzle.get("decoration") is True):
        advice = 'end the link with #decoration, or put "decoration": true in its JSON'
        doubt = f"{cosmetics.named(bare)} may stand for a rule that is only in the prose"
        raise sp.BoardError(f"{doubt}. To read the board without such drawings, {advice}")
    diagonals = [rules.RisingDiagonal(), rules.FallingDiagonal()]
    if has_both := bool(puzzle.get("diagonal+") and puzzle.get("diagonal-")):
        found = [rule for rule in found if rule not in diagonals]
    box, regions, more = _houses(labels, found)
    board = Sudoku(givens, box, has_both, regions, found + more)
    notes = {name: _text(puzzle[key]) for key, name in NOTES.items() if puzzle.get(key)}
    return board.with_notes(notes, decoration=cosmetics.named(bare) if bare else "")


def _text(value: Any) -> str:
    """Without half of a surrogate pair, which no file could hold."""
    return str(value).encode(errors="replace").decode()


def _read_grid(rows: Any, size: Any) -> tuple[sp.Ints, sp.Ints, list[Rule]]:
    side, found = len(rows), list[Rule]()
    if side > latin.MAX_SIDE or size not in (None, side) or set(map(len, rows)) != {side}:
        raise sp.BoardError(f"it must be square, of the stated size, and {latin.MAX_SIDE} at most")
    givens, labels = np.zeros((side, side), np.int64), _usual_labels(side, usual_box(side))
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            if cell == {}:
                continue
            for key in cell.keys() - CELL_KEYS:
                if cell[key]:
                    raise sp.BoardError(f"the cell's key {key!r:.40} is not supported")
            if cell.get("given") and cell.get("value") is not None:
                givens[r, c] = _whole(cell["value"])
                if not 0 < givens[r, c] <= side:
                    raise sp.BoardError(f"the digits of this board run from 1 to {side}")
            if "region" in cell:
                labels[r, c] = -1 if cell["region"] in (None, -1) else _whole(cell["region"])
            if parity := cell.get("parity"):
                found.append({"odd": rules.Odd, "even": rules.Even}[parity.lower()]([(r, c)]))
            marks = {*map(_whole, cell.get("givenPencilMarks") or ())}
            if marks and givens[r, c] in (0, *marks):  # a given hides the marks under it
                found.append(rules.PencilMarks([(r, c)], *marks))
    return givens, labels, found


def _read_key(key: str, entries: Any, drawings: list[tuple[str, Entry]]) -> Iterator[Rule]:
    if key in cosmetics.SORTS:
        drawings += [(key, entry) for entry in entries]
        return
    if key not in KEYS:
        raise sp.BoardError("this constraint is not supported")
    cls, form = KEYS[key]
    if form is None:
        if entries is not True and entries != 1:
            raise TypeError
        yield cls()
        return
    for entry in entries:
        for extra in entry.keys() - form.keys - STYLE:
            raise sp.BoardError(f"its key {extra!r:.40} is not supported")
        if not (parts := list(form.read(entry))):
            drawings.append((f"empty {key}", entry))
        for cells, numbers in parts:
            yield from cls(cells, *numbers).parts()


def _read_negatives(names: Any, found: list[Rule]) -> Iterator[Rule]:
    for name in [names] if isinstance(names, str) else names:
        if name not in ("ratio", "xv"):
            raise sp.BoardError(f"{name!r:.40} is not supported")
        yield rules.NegativeXV() if name == "xv" else _negative_ratio(found)


def _negative_ratio(found: Iterable[Rule]) -> Rule:
    """The ratios that the black dots have are barred elsewhere; with no dots, 2 is."""
    return rules.NegativeRatio((), *{r.number for r in found if isinstance(r, rules.Ratio)})


def _usual_labels(side: int, box: tuple[int, int]) -> sp.Ints:
    return np.add.outer(np.arange(side) // box[0] * box[0], np.arange(side) // box[1])


def _houses(labels: sp.Ints, found: list[Rule]) -> tuple[Any, Any, list[Rule]]:
    """A box or regions. Where some cells are in no region, the others' are extra regions."""
    side = len(labels)
    if labels.min() < 0:
        if any(
            isinstance(r, rules.RegionSum | rules.BoxIndexer | rules.DisjointGroups) for r in found
        ):
            raise sp.BoardError("a rule that speaks of boxes needs every cell to be in a region")
        regions = [sp.cells_of(labels == label) for label in set(labels.flat) if label >= 0]
        if any(len(cells) != side for cells in regions):
            raise sp.BoardError(f"each region must have {side} cells")
        return (1, side), None, [*map(rules.ExtraRegion, regions)]
    rows = int((labels[:, 0] == labels[0, 0]).sum())
    box = rows, side // rows
    if side % rows == 0 and (geometry.region_numbers(labels) == _usual_labels(side, box)).all():
        return box, None, []
    return None, labels + 1, []


def write(board: Sudoku) -> dict[str, Any]:
    side = len(board.givens)
    sp.cannot_hold("f-puzzles", {f"more than {MAX_SIDE} digits": side > MAX_SIDE})
    puzzle: dict[str, Any] = {"size": side, "grid": _write_grid(board)}
    puzzle |= {key: board.notes[name] for key, name in NOTES.items() if name in board.notes}
    puzzle |= dict.fromkeys(["diagonal+", "diagonal-"] * board.diagonals, True)
    for rule in board.rules:
        if type(rule) in (rules.NegativeRatio, rules.NegativeXV):
            if rule not in (rules.NegativeXV(), _negative_ratio(board.rules)):
                raise sp.PuzzleError("f-puzzles cannot bar other ratios than those of the dots")
            puzzle.setdefault("negative", []).append(rule.name.removeprefix("negative-"))
        elif type(rule) is not rules.PencilMarks:
            sp.cannot_hold("f-puzzles", {f"the rule {rule.name}": type(rule) not in KEY_OF})
            if (form := KEYS[key := KEY_OF[type(rule)]][1]) is None:
                puzzle[key] = True
            else:
                puzzle.setdefault(key, []).append(form.write(rule, side))
            for sort, entry in cosmetics.drawn(rule, key) if key in ADDED else ():
                puzzle.setdefault(sort, []).append(entry)
    return puzzle


def _write_grid(board: Sudoku) -> list[list[dict[str, Any]]]:
    side, labels = len(board.givens), board.box_numbers
    if set(board.regions.flat) == set(map(str, range(1, side + 1))):
        labels = board.regions.astype(np.int64) - 1
    grid: list[list[dict[str, Any]]] = [
        [{"value": digit, "given": True} if digit else {} for digit in row]
        for row in board.givens.tolist()
    ]
    for row, column in sp.cells_of(labels != _usual_labels(side, usual_box(side))):
        grid[row][column]["region"] = labels.item(row, column)
    for rule in board.rules:
        if type(rule) is rules.PencilMarks:
            cell = grid[rule.cells[0][0]][rule.cells[0][1]]
            marks = sorted(
                set(rule.numbers).intersection(cell.get("givenPencilMarks", rule.numbers))
            )
            is_unfit = not marks or cell.get("value", marks[0]) not in marks
            sp.cannot_hold("f-puzzles", {f"the clashing pencil marks of {rule.where}": is_unfit})
            cell["givenPencilMarks"] = marks
    return grid
