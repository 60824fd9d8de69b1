"""Jan Wolter's webpbn XML."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import satpuzzle as sp
from encoders.shading.nonogram.board import Nonogram
from encoders.shading.nonogram.clues import BLOTTED, LETTERS, MAX_COLOURS, hex_colour
from encoders.shared import xml_text

OPENING = re.compile(r"<(puzzleset|puzzle)[\s>]|<!DOCTYPE\s+(pbn|puzzleset)")
# The notes that have an element of their own. Others go in <note>, as `key: text`.
TAGS = ("source", "id", "title", "author", "authorid", "copyright", "description")
PREDEFINED = {"white": (".", "fff"), "black": ("X", "000")}


def read(lines: Iterable[str]) -> Iterator[Nonogram | sp.BoardError]:
    root = xml_text.parsed(lines)
    shared = _notes(root)
    for number, puzzle in enumerate(root.iter("puzzle"), 1):
        own = _notes(puzzle)
        if "title" in own and "title" in shared and puzzle is not root:
            own.setdefault("collection", shared["title"])
        try:
            yield _board(puzzle).with_notes(shared | own)
        except sp.BoardError as error:
            yield sp.BoardError(f"puzzle {number}: {error}")


def _notes(element: Any) -> dict[str, str]:
    notes = xml_text.notes_in(element, {tag: tag for tag in TAGS})
    for note in element.findall("note"):
        keyed = re.fullmatch(r"(?:([a-z][\w-]*): )?(.*)", (note.text or "").strip(), re.DOTALL)
        assert keyed
        key = keyed[1] or "note"
        notes[key] = f"{notes[key]}\n{keyed[2]}" if key in notes else keyed[2]
    return notes


def _board(puzzle: Any) -> Nonogram:
    if (variant := puzzle.get("type", "grid")) != "grid":
        raise sp.BoardError(f"the {variant!r:.40} variant is not supported, only 'grid'")
    declared = {c.get("name"): (c.get("char"), c.text) for c in puzzle.findall("color")}
    looks = PREDEFINED | declared
    default, background = (
        puzzle.get("defaultcolor", "black"),
        puzzle.get("backgroundcolor", "white"),
    )
    sides = {
        clues.get("type"): [[_run(count, default) for count in line] for line in clues]
        for clues in puzzle.findall("clues")
    }
    name_of = {char: name for name, (char, _) in looks.items()}
    goals = [s for s in puzzle.findall("solution") if s.get("type", "goal") == "goal"]
    image = re.findall(r"\|([^|]*)\|", goals[0].findtext("image", "")) if goals else []
    pictured = [[name_of.get(char, char) for char in "".join(row.split())] for row in image]

    used = {name for side in sides.values() for line in side for _, name in line}
    if background in used:
        raise sp.BoardError(f"a clue has the background colour, {background!r:.40}")
    used |= {name for row in pictured for name in row} - {background}
    if unknown := used - looks.keys():
        raise sp.BoardError(f"the colour {min(unknown)!r:.40} is not declared")
    # Files declare black whether they use it or not; any other colour is part of the palette.
    inks = [n for n in declared | looks if n != background and (n in used or n not in PREDEFINED)]
    if len(inks) > MAX_COLOURS:
        raise sp.BoardError(f"too many colours: the limit is {MAX_COLOURS}")
    number = {name: colour for colour, name in enumerate([background, *inks])}
    options = {
        "palette": [hex_colour(looks[name][1]) for name in inks],
        "goal": [[number[name] for name in row] for row in pictured] or None,
    }
    if not sides and pictured:
        return Nonogram.from_grid(options["goal"], **options)
    if sides.keys() != {"rows", "columns"}:
        raise sp.BoardError("a puzzle needs clues for its rows and for its columns")
    rows, columns = (
        [[(size, number[name]) for size, name in line] for line in sides[side]]
        for side in ("rows", "columns")
    )
    board = Nonogram(rows, columns, **options)
    _refuse_blots(board, {"row": rows, "column": columns})
    return board


def _refuse_blots(board: Nonogram, sides: dict[str, list[list[tuple[int, int]]]]) -> None:
    """A count of 0 is a run of hidden length, though some programs write it for a blank line.

    It is taken for a blank only where the goal, or the ink that the clues add up to, says so.
    """
    zeros = [
        (side, number, line)
        for side, lines in sides.items()
        for number, line in enumerate(lines, 1)
        if any(length == 0 for length, _ in line)
    ]
    if zeros and board.goal is not None:
        are_blank = Nonogram.from_grid(board.goal, palette=board.palette) == board
    else:
        inks = {sum(length for line in lines for length, _ in line) for lines in sides.values()}
        are_blank = len(inks) == len({side for side, _, _ in zeros}) == 1
    for side, number, line in zeros:
        if len(line) > 1 or not are_blank:
            raise sp.BoardError(f"{side} {number}: {BLOTTED}; a blank line has no <count>")


def _run(count: Any, default: str) -> tuple[int, str]:
    text = (count.text or "").strip()
    if text == "?":
        raise sp.BoardError(BLOTTED)
    if not re.fullmatch("[0-9]{1,9}", text):
        raise sp.BoardError(f"a count must be a whole number, not {text!r:.40}")
    return int(text), count.get("color", default)


def write(board: Nonogram) -> str:
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    names = ["white", *(LETTERS[: len(board.palette)] if board.coloured else ["black"])]
    marks = "." + (LETTERS if board.coloured else "X")
    root = Element("puzzleset")
    puzzle = SubElement(root, "puzzle", type="grid", defaultcolor=names[1])
    for key, text in board.notes.items():
        tag, text = (key, text) if key in (*TAGS, "note") else ("note", f"{key}: {text}")
        # XML cannot hold control characters, even escaped.
        SubElement(puzzle, tag).text = re.sub(r"[\0-\x08\x0b-\x1f]", " ", text)
    for name, mark, look in zip(names, marks, ["#ffffff", *board.palette], strict=False):
        SubElement(puzzle, "color", name=name, char=mark).text = look[1:]
    for side, clues in ("columns", board.columns), ("rows", board.rows):
        element = SubElement(puzzle, "clues", type=side)
        for clue in clues:
            line = SubElement(element, "line")
            for length, colour in clue:
                attributes = {"color": names[colour]} if colour > 1 else {}
                SubElement(line, "count", attributes).text = str(length)
    if board.goal is not None:
        rows = ["".join(marks[cell] for cell in row) for row in board.goal.tolist()]
        image = SubElement(SubElement(puzzle, "solution", type="goal"), "image")
        image.text = "".join(["\n", *(f"|{row}|\n" for row in rows)])
    indent(root)
    return f'<?xml version="1.0"?>\n{tostring(root, "unicode")}\n'
