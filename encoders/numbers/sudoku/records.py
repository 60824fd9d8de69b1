"""Sudokus with named fields: tables under a header, JSON, and OpenSudoku's XML."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

import satpuzzle as sp
from encoders.numbers.sudoku import fpuzzles, spelling
from encoders.numbers.sudoku import lines as line
from encoders.numbers.sudoku.board import Sudoku
from encoders.shared import whole_text, xml_text

PUZZLE = re.compile("puzzles?|quiz(zes)?|questions?|problems?|givens|boards?|grids?|sudokus?")
SOLUTION = re.compile("solutions?|answers?|solved")
NOTE_OF = {"name": "title", "difficulty": "rating", "level": "rating", "licence": "license"}
OPENSUDOKU_NOTES = {"name": "collection", "level": "rating", "sourceURL": "url", "created": "date"}
OPENSUDOKU_NOTES |= {name: name for name in ("author", "description", "comment", "source")}

_HEADER = re.compile(r'\s*+([A-Za-z_ "]*+([,;\t])[\w ,;\t"-]*+)\n++[^\n]*?[0-9.*_xX-]{16}')
_COMMENT = re.compile(r"//|#(?![A-Z/0]+[!?]?[,;\t])")  # but not a spreadsheet's #N/A
JSON = re.compile(r'\s*(\[\s*[\[{"0-9]|\{\s*")')
_FPUZZLES = re.compile(r'"grid"\s*:\s*\[\s*\[\s*\{|"R[0-9]+C[0-9]+"')
OPENSUDOKU = re.compile(r"<opensudoku[\s>]")


def _board(record: Mapping[str, Any]) -> Sudoku:
    """The board under a name such as `puzzle`. The other fields, but its solution, are notes."""
    if fpuzzles.is_puzzle(record):
        return fpuzzles.read(record)
    fields = {name.strip().lower(): value for name, value in record.items()}
    puzzles = [name for name in fields if PUZZLE.fullmatch(name)]
    if len(puzzles) != 1:
        raise sp.BoardError("one field, and no more, must have a name such as 'puzzle'")
    cells, notes = fields.pop(puzzles[0]), {}
    for name, value in fields.items():
        if value in (None, "") or SOLUTION.fullmatch(name):
            continue
        if isinstance(value, list | dict) or name in Sudoku.fields or _is_rule(name):
            raise sp.BoardError(f"{name!r:.40} may change the rules: write a variant as board text")
        line.refuse_other_rules(f"{name} {value if name in ('kind', 'type', 'variant') else ''}")
        if name != "kind":
            notes[NOTE_OF.get(name, re.sub(r"\W+", "-", name) or "id")] = str(value)
    return _grid(cells).with_notes(notes)


def _is_rule(name: str) -> bool:
    return name in fpuzzles.KEYS or Sudoku.statement(name) is not None


def _grid(cells: Any) -> Sudoku:
    """A board from one string, one list, or a list of rows."""
    if isinstance(cells, str):
        return spelling.board_of("".join(cells.split()))
    if not isinstance(cells, list) or not cells:
        raise sp.BoardError(f"expected rows of cells, not {cells!r:.40}")
    if all(isinstance(row, str) and len(row) == len(cells) for row in cells):
        return spelling.board_of("".join(cells))
    side = len(cells)
    if not isinstance(cells[0], list):
        side = round(side**0.5)
        cells = [cells[start : start + side] for start in range(0, len(cells), side)]
    return Sudoku(cells, spelling.USUAL_BOXES.get(side))


def is_fpuzzles(head: str) -> object:
    return "{" in head and JSON.match(head) and _FPUZZLES.search(head)


def has_header(head: str) -> bool:
    found = _HEADER.match(head)
    names = found[1].lower().split(found[2]) if found else []
    return sum(bool(PUZZLE.fullmatch(name.strip(' "'))) for name in names) == 1


def read_table(lines: Iterable[str]) -> Iterator[Sudoku | sp.BoardError]:
    rows = ((n, text) for n, text in enumerate(lines, 1) if text.strip(' \t\r\n,;"'))
    _, header = next(rows)
    delimiter = max(",;\t", key=header.count)
    names = [name.strip(' \r\n"') for name in header.split(delimiter)]
    for number, text in rows:
        if _COMMENT.match(text):
            continue
        try:
            [values] = csv.reader([text], delimiter=delimiter, skipinitialspace=True)
            if any(value.strip() for value in values[len(names) :]):
                raise sp.BoardError(f"the header has {len(names)} columns, not {len(values)}")
            yield _board(dict(zip(names, map(str.strip, values), strict=False)))
        except (csv.Error, sp.BoardError) as error:
            yield sp.BoardError(f"line {number}: {error}")


def read_json(lines: Iterable[str]) -> Iterator[Sudoku | sp.BoardError]:
    for number, value in enumerate(chain.from_iterable(map(_each, _json_values(lines))), 1):
        try:
            yield _board(value) if isinstance(value, dict) else _grid(value)
        except sp.BoardError as error:
            yield sp.BoardError(f"board {number}: {error}")


def _json_values(lines: Iterable[str]) -> Iterator[Any]:
    """One value, or several one after another."""
    text, end, written = whole_text.joined(lines, "JSON"), 0, re.compile(r"\S")
    while start := written.search(text, end):
        try:
            value, end = json.JSONDecoder().raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise sp.BoardError(f"this is not well-formed JSON: {error}") from None
        yield value


def _each(value: Any) -> list[Any]:
    """The boards in a value that is one board or a list of them."""
    if not isinstance(value, list) or not value:
        return [value]
    first = value[0]
    if isinstance(first, str | list) and first:
        is_grid = isinstance(first, list) and isinstance(first[0], list)
        is_flat = len(first) in (16, 36, 81, 256) and len(first) != len(value)
        return value if is_grid or is_flat else [value]
    return value if isinstance(first, dict) else [value]


def read_opensudoku(lines: Iterable[str]) -> Iterator[Sudoku | sp.BoardError]:
    root = xml_text.parsed(lines)
    games = [(folder, game) for folder in root.iter() for game in folder.findall("game")]
    shared = {each: xml_text.notes_in(each, OPENSUDOKU_NOTES) for each in {root, *dict(games)}}
    for number, (folder, game) in enumerate(games, 1):
        cells = game.get("data", "").strip()
        try:
            if "|" in cells:
                raise sp.BoardError("OpenSudoku's saved games are not supported, only its puzzles")
            yield spelling.board_of(cells).with_notes(shared[root] | shared[folder])
        except sp.BoardError as error:
            yield sp.BoardError(f"game {number}: {error}")
