"""Sudoku grids as other programs write them: ruled, in other characters, or as .sdk files.

Each step rewrites lines into board text, one for one, so that errors keep their line numbers.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

import satpuzzle as sp
from encoders.numbers.sudoku import spelling
from encoders.numbers.sudoku.board import Sudoku
from encoders.numbers.sudoku.lines import OTHER_GRIDS, refuse_other_rules
from encoders.shared import remarks
from satpuzzle.formats.text import read_text

RULED_ROW = re.compile(r"^[ |]*((?:[0-9. ]+\|)+[0-9. ]*[0-9.])[ |]*$", re.MULTILINE)
SDK_NOTES = {"D": "title", "A": "author", "C": "comment", "B": "date", "S": "source"}
SDK_NOTES |= {"L": "rating", "U": "url"}
SDK = re.compile(r"^[ \t]*+\[Puzzle\]$", re.MULTILINE | re.IGNORECASE)

_SDK_NOTE = re.compile(r"^#([DACBSLU])(?![a-z]+\s|[a-z]+$)(.+)", re.MULTILINE)
_SECTION = re.compile(r"\[([A-Za-z ]+)\]")
_BOX_KEY = re.compile(r"\bbox\s*:", re.IGNORECASE)
_CELL = re.compile(r'[^\s,;"|!\u2502\u2503\u2551]')
_RESPELT = re.compile(r'^(?!.*:)[0-9. \t,;"|\u2502]*+[A-Za-z*_?!-]', re.MULTILINE)


def ruled_box(head: str) -> tuple[int, int] | None:
    """The box that the bars in the first ruled row imply, unless a key gives the houses."""
    found = RULED_ROW.search(head[:5000]) if "|" in head else None
    if not found or _BOX_KEY.search(head) or OTHER_GRIDS.search(head):
        return None
    groups = [group.split() for group in found[1].split("|") if group.strip()]
    spaced = any(len(group) > 1 for group in groups)
    widths = {len(group if spaced else group[0]) for group in groups}
    if len(widths) > 1 or widths == {1} or len(groups) < 2:
        return None
    return len(groups), widths.pop()


def suits(head: str) -> object:
    """Whether a Sudoku's text needs any rewriting."""
    return (_RESPELT.search(head) and _respelt_side(head)) or _SDK_NOTE.search(head)


def read(lines: Iterable[str]) -> Iterator[sp.AnyBoard]:
    head, lines = _peeked(_without_sdk_lines(lines))
    if side := _respelt_side(head):
        head, lines = _peeked(_respelt(lines, side, dashes_are_cells=_has_dash_blanks(head, side)))
    if box := ruled_box(head):
        lines = _ruled_alike(lines, box)
    defaults = {"box": box} if box and box[0] != box[1] else {}
    return read_text(lines, Sudoku, **defaults)


def _peeked(lines: Iterable[str]) -> tuple[str, Iterator[str]]:
    lines = iter(lines)
    opening = list(islice(lines, 100))
    return "\n".join(map(str.rstrip, opening)), chain(opening, lines)


def _without_sdk_lines(lines: Iterable[str]) -> Iterator[str]:
    """Only the section [Puzzle] is the board: [State] and the like are a player's progress."""
    section, boards = "puzzle", 0
    for number, raw in enumerate(lines, 1):
        line = raw.strip()
        if found := _SECTION.fullmatch(line):
            section = found[1].lower()
            try:
                refuse_other_rules(section)
            except sp.BoardError as error:
                raise sp.BoardError(f"line {number}: {error}") from None
            boards += section == "puzzle"
            yield "---" if section == "puzzle" and boards > 1 else ""
        elif found := _SDK_NOTE.match(line):
            _, keyed, _ = remarks.split(found[2])
            key, text = keyed.popitem() if keyed else (SDK_NOTES[found[1]], found[2].strip())
            yield f"note-{key}: {json.dumps(text)}"
        else:
            yield raw if section == "puzzle" else ""


def _cells(line: str, side: int) -> str:
    """The cells of a row with one character to a cell; nothing for any other line."""
    cells = "".join(_CELL.findall(line)).upper()
    if len(cells) != side or not set(cells) <= {
        *spelling.BLANKS,
        *"".join(spelling.digits_for(side)),
    }:
        return ""
    words = re.findall(f"{_CELL.pattern}+", line)
    return cells if len(set(map(len, words))) == 1 else ""


def _respelt_side(head: str) -> int | None:
    """The side of a grid that has letters for digits, or blanks that board text does not."""
    if OTHER_GRIDS.search(head):
        return None
    sides = Counter[int]()
    is_respelt = set[int]()
    for line in head.splitlines():
        side = len(_CELL.findall(line))
        if 3 < side < 26 and (cells := _cells(line, side)).strip("-"):
            sides[side] += 1
            is_respelt |= {side} if cells.strip("0123456789.") or "!" in line else set()
    return next((side for side, _ in sides.most_common(1) if side in is_respelt), None)


def _has_dash_blanks(head: str, side: int) -> bool:
    rows = (_cells(line, side) for line in head.splitlines())
    return any("-" in cells and cells.strip("-") for cells in rows)


def _respelt(lines: Iterable[str], side: int, *, dashes_are_cells: bool) -> Iterator[str]:
    """Rows in numbers and dots. What a character means depends on the rest of its board."""
    held, rows = list[str](), dict[int, str]()
    for line in lines:
        cells = _cells(line, side)
        # Where dashes are blanks, a rule of as many is one row too many, and so is refused.
        if cells.strip("-") or (cells and dashes_are_cells):
            rows[len(held)] = cells
        held.append(line.replace("!", "|") if cells else line)
        if len(rows) in (0, side) or len(held) > 4 * side:
            yield from _with_cells(held, rows, side)
            held, rows = [], {}
    yield from _with_cells(held, rows, side)


def _with_cells(lines: list[str], rows: dict[int, str], side: int) -> list[str]:
    cells = iter(spelling.respelt("".join(rows.values()), side) if rows else ())
    for place in rows:
        bands = map(_CELL.findall, re.split(r"[|\u2502\u2503\u2551]", lines[place]))
        lines[place] = " | ".join(" ".join(islice(cells, len(band))) for band in bands if band)
    return lines


def _ruled_alike(lines: Iterable[str], box: tuple[int, int]) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if ruled_box(line.rstrip()) not in (None, box):
            raise sp.BoardError(f"line {number}: the bars do not give the boxes of the first row")
        yield line


def write_ruled(board: Sudoku) -> str:
    assert board.box_shape
    height, width = board.box_shape
    sp.cannot_hold("a ruled grid", {"boxes that are rows or columns": min(height, width) == 1})
    cells = np.where(board.givens > 0, board.givens.astype(str), ".")
    cells = np.strings.rjust(cells, len(str(len(cells))))
    rows = [" | ".join(map(" ".join, row.reshape(-1, width))) for row in cells]
    rule = "".join("+" if mark == "|" else "-" for mark in rows[0])
    bands = ("\n".join(rows[top : top + height]) for top in range(0, len(rows), height))
    notes = sp.dumps(board, "text").splitlines()[1 : 1 + len(board.notes)]
    return "\n".join([*notes, f"\n{rule}\n".join(bands), ""])


def write_sdk(board: Sudoku) -> str:
    letters, notes = {key: letter for letter, key in SDK_NOTES.items()}, list[str]()
    for key, text in board.notes.items():
        if key in letters and text.isprintable() and "=" not in text:
            notes.append(f"#{letters[key]}{' ' * text[0].islower()}{text}")
        else:
            notes.append(f"#C{remarks.written({key: text})}")
    rows = ("".join(map(str, row)).replace("0", ".") for row in board.givens.tolist())
    return "\n".join([*notes, *rows, ""])
