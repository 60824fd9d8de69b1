"""Steve Simpson's `.non` format, with the colours and bundles of the nonogram-db project."""

import functools
import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np

import satpuzzle as sp
from encoders.shading.nonogram.board import Nonogram
from encoders.shading.nonogram.clues import (
    BLACK,
    BLOTTED,
    LETTERS,
    MAX_COLOURS,
    MAX_SIDE,
    hex_colour,
    spelled,
    stock_colour,
)
from encoders.shading.nonogram.metadata import NOTE_OF, RESERVED

OPENING = re.compile(
    r"^[ \t]*((width|height)[ \t:,;=]+\d+|(rows|columns)( \d+)?)[ \t:,;]*$"
    r"|^(catalogue|title|by) \"",
    re.IGNORECASE | re.MULTILINE,
)
KEY = re.compile(r"([a-z][a-z_-]*)(?:[\s:,;=]+(.*))?", re.IGNORECASE)
DIVIDER = re.compile(r"={4,}|---")
RUN = re.compile(r"([0-9]{1,9})(\D?)")
WORD = re.compile(r"[^\W\d_]{2}")
COMMENT = re.compile(r"(?:^|\s)(?:#|//).*")
SEPARATORS = ',;" \t\xa0'
UNSEPARATED = re.compile(f"[^{SEPARATORS}]+")
SIDE_OF = {"rows": "height", "columns": "width"}
# Free text under other keys is told from a stray remark by its quotes.
KNOWN_KEYS = {*NOTE_OF, *NOTE_OF.values(), "title", "copyright", "rating", "comment"}
PLAIN = ""  # the letter of a run that has none

Line = tuple[int, str]  # its number in the file, and its text


class _Draft:
    """One puzzle's lines, sorted by key."""

    def __init__(self) -> None:
        self.values: dict[str, Line] = {}
        self.blocks: dict[str, list[Line]] = {}
        self.colours: dict[str, str] = {}
        self.notes: dict[str, str] = {}
        self.stray: int | None = None  # a line of numbers that a key has cut off from its block
        self._open: str | None = None  # the block that takes the next clue

    def add(self, number: int, line: str) -> None:
        bare = COMMENT.sub("", line).strip(SEPARATORS)
        if line.strip(SEPARATORS) and not bare.strip("-=_*"):
            return  # a comment or a ruled line
        if bare[:1].isdigit() or not (WORD.search(bare) or '"' in bare):
            self._add_clue(number, bare)
        elif found := KEY.fullmatch(line):
            self._add_key(number, found[1].lower(), found[2] or "")

    def _add_clue(self, number: int, text: str) -> None:
        if self._open is None:
            if self.blocks and _is_clue(text):
                self.stray = self.stray or number
        elif len(self.blocks[self._open]) < 3 * MAX_SIDE:
            self.blocks[self._open].append((number, text))
        elif text:
            raise sp.BoardError(f"too large: the limit is {MAX_SIDE:,} cells a side")

    def _add_key(self, number: int, key: str, value: str) -> None:
        bare = COMMENT.sub("", value).strip(SEPARATORS)
        opened = None
        if key in SIDE_OF and not WORD.search(bare):
            if any(text for _, text in self.blocks.get(key, ())):
                raise sp.BoardError(f"{key} is given twice; put ==== between puzzles")
            if bare and bare != self.values.get(SIDE_OF[key], (0, ""))[1]:
                self._set(number, SIDE_OF[key], bare)  # `rows 5` is another way to give the height
            self.values[key], self.blocks[key], opened = (number, ""), [], key
        elif key == "goal":
            self._set(number, key, value.strip(SEPARATORS))
        elif key in SIDE_OF.values() and not bare[:1].isalpha():
            self._set(number, key, bare)
        elif key in ("color", "colour") and (found := re.match(r"(\S)[\s,;]+(.*)", value)):
            self.colours[found[1]] = hex_colour(found[2].strip(SEPARATORS))
        elif key not in RESERVED and (key in KNOWN_KEYS or value.startswith('"')):
            quoted = re.fullmatch(r'"(.*)"[,;\s]*', value)
            self.notes[NOTE_OF.get(key, key)] = html.unescape(quoted[1] if quoted else value)
        elif self._open and not self._is_full(self._open):
            opened = self._open  # a remark among the clues
        self._open = opened

    def _set(self, number: int, key: str, value: str) -> None:
        if key in self.values:
            raise sp.BoardError(f"{key} is given twice; put ==== between puzzles")
        self.values[key] = number, value

    def _is_full(self, key: str) -> bool:
        _, size = self.values.get(SIDE_OF[key], (0, ""))
        return size == str(sum(bool(text) for _, text in self.blocks[key]))

    def board(self) -> Nonogram:
        rows, columns = (read_runs(self._clue_lines(key)) for key in SIDE_OF)
        in_rows, in_columns = ({c for clue in side for _, c in clue} for side in (rows, columns))
        # An undeclared sign that only one side has is a slip, as in `3.`, and not a colour.
        for sign in (in_rows ^ in_columns) - self.colours.keys() - {PLAIN, *LETTERS}:
            line = next(n for block in self.blocks.values() for n, text in block if sign in text)
            raise sp.BoardError(f"line {line}: {sign!r} is no colour of this puzzle")
        letters = in_rows | in_columns
        undeclared = sorted(letters - self.colours.keys() - {PLAIN}, key=str.swapcase)
        named = [PLAIN] * (PLAIN in letters) + [*self.colours, *undeclared]
        if len(named) > MAX_COLOURS:
            raise sp.BoardError(f"too many colours: the limit is {MAX_COLOURS}")
        number = {letter: colour for colour, letter in enumerate(named, 1)}
        looks = {PLAIN: BLACK, **self.colours}
        return Nonogram(
            *([[(n, number[c]) for n, c in clue] for clue in side] for side in (rows, columns)),
            palette=[looks.get(letter) or stock_colour(number[letter]) for letter in named],
            goal=self._goal(number, (len(rows), len(columns))),
        ).with_notes(self.notes)

    def _clue_lines(self, key: str) -> list[Line]:
        """An empty line is a blank clue only where the stated size needs it."""
        if key not in self.blocks:
            raise sp.BoardError(f"a .non file needs a line '{key}', followed by their clues")
        lines, side = self.blocks[key], SIDE_OF[key]
        size = read_size(self.values[side], side) if side in self.values else None
        # Words that start with a digit are a damaged clue, unless they come after the last one.
        last = max((at for at, (_, text) in enumerate(lines, 1) if _is_clue(text)), default=0)
        if size and last >= size:
            lines = lines[:last]
        written = [line for line in lines if line[1]]
        reach = lines.index(written[-1]) + 1 if written else 0
        if size == len(written):
            return written
        if self.stray and self.stray > self.values[key][0]:
            raise sp.BoardError(f"line {self.stray}: a key cuts this clue off from the others")
        if size is None:
            if reach > len(written):
                empty = next(number for number, text in lines if not text)
                raise sp.BoardError(f"line {empty}: is this a blank clue? Write 0, or give {side}")
            return written
        if reach <= size <= len(lines):
            return lines[:size]
        found = f"{len(written)} clues and {len(lines) - len(written)} empty lines"
        raise sp.BoardError(f"line {self.values[key][0]}: {side} is {size}, but {key} has {found}")

    def _goal(self, number: dict[str, int], shape: tuple[int, int]) -> Any:
        if "goal" not in self.values:
            return None
        line, marks = self.values["goal"]
        if len(marks) != shape[0] * shape[1]:
            message = f"goal has {len(marks)} cells, not {shape[0] * shape[1]}"
            raise sp.BoardError(f"line {line}: {message}")
        return np.reshape([0 if mark == "0" else number.get(mark, 1) for mark in marks], shape)


def _is_clue(text: str) -> bool:
    return bool(text) and not WORD.search(text)


def read_size(line: Line, name: str) -> int:
    number, text = line
    if not re.fullmatch("[0-9]{1,9}", text) or not 0 < int(text) <= MAX_SIDE:
        raise sp.BoardError(f"line {number}: {name} must be 1-{MAX_SIDE}, not {text!r:.40}")
    return int(text)


def read_runs(lines: list[Line]) -> list[list[tuple[int, str]]]:
    """The lengths and colours' letters of one side. Zeros may only pad its clues to one length."""
    clues = list(map(_runs, lines))
    if len(set(map(len, clues))) > 1:
        for (number, _), clue in zip(lines, clues, strict=True):
            if len(clue) > 1 and not all(length for length, _ in clue):
                raise sp.BoardError(f"line {number}: {BLOTTED}")
    return [[run for run in clue if run[0]] for clue in clues]


def _runs(line: Line) -> list[tuple[int, str]]:
    try:
        return list(map(_run, UNSEPARATED.findall(line[1])))
    except ValueError as error:
        raise sp.BoardError(f"line {line[0]}: {error}") from None


@functools.lru_cache(1024)
def _run(word: str) -> tuple[int, str]:
    if word[0] == "?":
        raise ValueError(BLOTTED)
    if not (run := RUN.fullmatch(word)) or int(run[1]) > MAX_SIDE:
        raise ValueError(f"expected a run such as 3 or 3a, up to {MAX_SIDE:,}, not {word!r:.40}")
    return int(run[1]), run[2]


def read(lines: Iterable[str]) -> Iterator[Nonogram | sp.BoardError]:
    draft, fault = _Draft(), None
    for number, raw in enumerate(chain(lines, ["===="]), 1):
        line = raw.strip()
        if DIVIDER.fullmatch(line) or (draft.blocks and line.lower().startswith("kind:")):
            if fault or draft.values:
                try:
                    yield fault or draft.board()
                except sp.BoardError as error:
                    yield error
                draft, fault = _Draft(), None
        elif not fault:
            try:
                draft.add(number, line)
            except sp.BoardError as error:
                fault = sp.BoardError(f"line {number}: {error}")


def write(board: Nonogram) -> str:
    lines = [f"{_key(key)} {_string(key, value)}" for key, value in board.metadata.items()]
    lines += [f"width {board.shape[1]}", f"height {board.shape[0]}"]
    if board.coloured:
        lines += map("color {} {}".format, LETTERS, board.palette)
    for key, side in ("rows", board.rows), ("columns", board.columns):
        lines += ["", key, *(spelled(clue, board.coloured, ",") for clue in side)]
    if board.goal is not None:
        marks = "0" + (LETTERS if board.coloured else "1")
        lines += ["", 'goal "{}"'.format("".join(marks[cell] for cell in board.goal.flat))]
    return "\n".join([*lines, ""])


def _key(note: str) -> str:
    key = re.sub("[^a-z_-]", "-", note.lower())
    return key if key[:1].isalpha() and key not in RESERVED else f"note-{key}"


def _string(key: str, value: str) -> str:
    if key == "license" and re.fullmatch(r"[\w.+-]+", value):
        return value  # an SPDX code
    escaped = html.escape(value, quote=False).replace('"', "&quot;")
    return '"{}"'.format("".join(c if c.isprintable() else f"&#{ord(c)};" for c in escaped))
