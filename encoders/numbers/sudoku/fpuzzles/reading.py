"""From the JSON to a board. Whatever might be a rule, and is not understood, is refused."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import satpuzzle as sp
from encoders.numbers import _latin as latin
from encoders.numbers.sudoku import rules
from encoders.numbers.sudoku.board import Sudoku
from encoders.numbers.sudoku.fpuzzles import cosmetics
from encoders.numbers.sudoku.fpuzzles.forms import Entry, whole
from encoders.numbers.sudoku.fpuzzles.keys import KEY_OF, KEYS, NOTES, negative_ratio, usual_labels
from encoders.numbers.sudoku.rules import Rule
from encoders.numbers.sudoku.spelling import usual_box
from satpuzzle import geometry

# What a solver has entered, how the site is set, and colours.
IDLE = {"size", "grid", "solution", "disabledlogic", "truecandidatesoptions", "highlightConflicts"}
IDLE |= {"negative", "decoration", "successMessage", *NOTES}
CELL_KEYS = {"value", "given", "region", "givenPencilMarks", "parity", "c", "cArray", "highlight"}
CELL_KEYS |= {"highlightArray", "centerPencilMarks", "cornerPencilMarks", "candidates"}
STYLE = {"outlineC", "fontC", "baseC", "width", "height", "size", "angle", "isNewConstraint"}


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
    givens, labels = np.zeros((side, side), np.int64), usual_labels(side, usual_box(side))
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            if cell == {}:
                continue
            for key in cell.keys() - CELL_KEYS:
                if cell[key]:
                    raise sp.BoardError(f"the cell's key {key!r:.40} is not supported")
            if cell.get("given") and cell.get("value") is not None:
                givens[r, c] = whole(cell["value"])
                if not 0 < givens[r, c] <= side:
                    raise sp.BoardError(f"the digits of this board run from 1 to {side}")
            if "region" in cell:
                labels[r, c] = -1 if cell["region"] in (None, -1) else whole(cell["region"])
            if parity := cell.get("parity"):
                found.append({"odd": rules.Odd, "even": rules.Even}[parity.lower()]([(r, c)]))
            marks = {*map(whole, cell.get("givenPencilMarks") or ())}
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
        yield rules.NegativeXV() if name == "xv" else negative_ratio(found)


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
    if side % rows == 0 and (geometry.region_numbers(labels) == usual_labels(side, box)).all():
        return box, None, []
    return None, labels + 1, []
