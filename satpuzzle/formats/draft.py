"""One board's lines, sorted into fields, and the board that they make."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, groupby, product
from typing import Any

from satpuzzle.boards import AnyBoard, Misstated, Statements
from satpuzzle.boards.layouts import Layout
from satpuzzle.core import BoardError
from satpuzzle.formats import prose, rows
from satpuzzle.formats.lines import Lines, Said
from satpuzzle.formats.rows import Table

MAX_VALUE = 200

_SIZE = re.compile(r'[0-9]{1,5}([\s,;"x\u00d7]+[0-9]{1,5})?')


class Draft:
    def __init__(self, lines: Lines, cls: type[AnyBoard], defaults: Mapping[str, Any]) -> None:
        self.cls = cls
        self.keys = dict(defaults)
        self.grid = next(iter(cls.fields))
        self.line_of: dict[str, int] = {}
        self._is_on: dict[str, bool] = {}  # by the key of each statement
        self.entries: list[tuple[object, int]] = []  # of lists, with their lines
        self.layers: dict[str, dict[int, str]] = {self.grid: {}}
        self.notes: list[tuple[int, Said]] = []
        self.is_unbroken = True  # by a remark, or by a gap or note among the rows
        layer, last = self.layers[self.grid], None
        for number, line in lines:
            if isinstance(line, str):
                if last:
                    if last == "key":
                        raise _at(number, "a key cuts this row off from the rows above")
                    self.is_unbroken = False
                layer[number] = line
            elif line.sort == "layer":
                self._add_field(number, line)
                layer, last = self.layers.setdefault(line.key, {}), None
            else:
                if line.sort == "key":
                    self._add_key(number, line)
                elif line.sort != "gap":
                    self.notes.append((number, line))
                    self.is_unbroken &= not layer and line.sort == "note"
                last = line.sort if layer and last != "key" else last

    def _add_key(self, number: int, line: Said) -> None:
        if (listing := self.cls.statement(line.key)) is None:
            self._add_field(number, line)
            return
        try:
            entries = listing.read(line.key, line.text)
        except BoardError as error:
            raise _at(number, str(error)) from None
        if self._is_on.setdefault(line.key, bool(entries)) != bool(entries):
            raise _at(number, f"{line.key.replace('_', '-')} is both switched off and given")
        self.keys.setdefault(listing.name, []).extend(entries)
        self.line_of.setdefault(listing.name, number)
        self.entries += [(entry, number) for entry in entries]

    def _add_field(self, number: int, line: Said) -> None:
        key, fields = line.key.replace("_", "-"), self.cls.fields
        if line.key not in fields or isinstance(fields[line.key], Statements):
            keys = (f.keys() if isinstance(f, Statements) else [n] for n, f in fields.items())
            known = ", ".join(name.replace("_", "-") for name in [*chain(*keys)][1:])
            has = f"its keys are {known}" if known else "it takes none"
            advice = f"a note of your own starts with 'note-{key:.40}:'"
            raise _at(number, f"{self.cls.kind} has no key {key!r:.40}: {has}; {advice}")
        if line.key in self.line_of:
            raise _at(number, f"{key} is given twice; part boards with a line ---")
        self.line_of[line.key] = number
        if line.sort == "layer" and line.text:
            raise _at(number, f"the rows of {key} start on the next line")
        if len(line.text) > MAX_VALUE:
            raise _at(number, f"a value may have {MAX_VALUE} characters at most")
        if line.sort == "key":
            self.keys[line.key] = line.text

    def as_written(self) -> AnyBoard:
        """The board, if every line but a key is a row of cells apart by spaces, or by nothing."""
        layers = {name: list(lines.values()) for name, lines in self.layers.items() if lines}
        return self._noted(self.cls(**{**self.keys, **layers}))

    def board(self, has_margins_only: bool) -> AnyBoard:
        """The one board that the rows can make, whichever of their empty edges are margins."""
        for number, (sort, key, text) in self.notes:
            if sort == "remark":
                prose.refuse_rule(number, text, self.cls, self.line_of, is_title=key == "title")
        if not self.layers[self.grid]:
            raise _at(min(self.line_of.values(), default=1), f"the board needs its {self.grid}")
        self._drop_size(has_margins_only)
        tables = {name: rows.split(lines) for name, lines in self.layers.items() if lines}
        if has_margins_only:
            for number, row in zip(self.layers[self.grid], tables[self.grid], strict=True):
                if sum(is_run for is_run, _ in groupby(row, bool)) > 1:
                    raise _at(number, "an empty column may part two boards: take it out")
            tables = {name: [[*filter(None, row)] for row in t] for name, t in tables.items()}
        boards, faults = list[AnyBoard](), list[BoardError]()
        for reading in self._readings(tables):
            try:
                board = self.cls(**{**self.keys, **reading})
            except BoardError as error:
                faults.append(error)
                continue
            if boards and board != boards[0]:
                raise self._doubt()
            boards.append(board)
        if not boards:
            raise self._located(faults[0])
        return self._noted(boards[0])

    def _drop_size(self, has_margins_only: bool) -> None:
        """Take off a first line that gives the size of the rows below it."""
        (number, first), *rest = self.layers[self.grid].items()
        text = rows.bare(first)
        if not (rest and _SIZE.fullmatch(text)):
            return
        table, sides = rows.split(dict(rest)), re.findall("[0-9]+", text)
        width = len([cell for cell in table[0] if cell or not has_margins_only])
        fits = set(map(int, sides)) == {len(table), width}
        if width == len(sides) or (text.isdigit() and width == len(first.strip())):
            return  # it is a whole row
        if rows.delimiter_of([first]) and not has_margins_only:
            if fits:
                raise _at(number, "this may be a row or the size: put . in every blank cell")
        elif fits:
            self.layers[self.grid] = dict(rest)
        else:
            raise _at(number, f"if this is the size, the rows below are {len(table)}x{width}")

    def _readings(self, tables: dict[str, Table]) -> Iterator[dict[str, Table]]:
        grid = tables[self.grid]
        if rows.has_headings(grid):
            doubt = "this row and the first column look like coordinates: take them out"
            raise _at(min(self.layers[self.grid]), doubt)
        yield tables
        if len(set(map(len, grid))) > 1 or all(all(map(all, t)) for t in tables.values()):
            return
        downs, acrosses = rows.spans(grid), rows.spans(zip(*grid, strict=True))
        if len(downs) * len(acrosses) > rows.MOST_READINGS:
            raise self._doubt()
        for down, across in product(downs, acrosses):
            shape = down.stop - down.start, across.stop - across.start
            crops = [self._crops(name, t, shape, across.start) for name, t in tables.items()]
            crops[0] = [[row[across] for row in grid[down]]]
            for chosen in product(*crops):
                yield dict(zip(tables, chosen, strict=True))

    def _crops(self, name: str, table: Table, shape: tuple[int, int], left: int) -> list[Table]:
        """The ways to cut a layer down to fit a grid, leaving out only empty cells."""
        field = self.cls.fields[name]
        assert isinstance(field, Layout)
        height, width = field.shape_on(shape)
        if any(any(row[:left] + row[left + width :]) for row in table):
            return []
        downs = (down for down in rows.spans(table) if down.stop - down.start == height)
        return [[row[left : left + width] for row in table[down]] for down in downs]

    def _doubt(self) -> BoardError:
        doubt = "the empty cells at the edge of this table may be blanks or a margin"
        return _at(min(self.layers[self.grid]), f"{doubt}: put . in every blank cell")

    def _located(self, error: BoardError) -> BoardError:
        numbers = list(self.layers.get(error.field or "", ()))
        number = self.line_of.get(error.field or "", min(self.layers[self.grid]))
        if error.cell and error.cell[0] < len(numbers):
            number = numbers[error.cell[0]]
        if isinstance(error, Misstated):
            number = next((line for entry, line in self.entries if entry is error.entry), number)
        located = _at(number, str(error))
        located.field, located.cell = error.field, error.cell
        return located

    def _noted(self, board: AnyBoard) -> AnyBoard:
        if not self.notes:
            return board
        notes: dict[str, list[str]] = {}
        has_title = any(said[:2] == ("note", "title") for _, said in self.notes)
        for _, (sort, key, text) in self.notes:
            if sort == "remark" and (has_title or key in notes):
                key = "comment"
            notes.setdefault(key, []).append(text)
        return board.with_notes({key: "\n".join(texts) for key, texts in notes.items()})


def _at(number: int, message: str) -> BoardError:
    return BoardError(f"line {number}: {message}")
