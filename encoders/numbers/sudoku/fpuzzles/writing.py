"""From a board to the JSON."""

from typing import Any

import numpy as np

import satpuzzle as sp
from encoders.numbers.sudoku import rules
from encoders.numbers.sudoku.board import Sudoku
from encoders.numbers.sudoku.fpuzzles import cosmetics
from encoders.numbers.sudoku.fpuzzles.keys import (
    ADDED,
    KEY_OF,
    KEYS,
    NOTES,
    negative_ratio,
    usual_labels,
)
from encoders.numbers.sudoku.spelling import usual_box

MAX_SIDE = 16  # of a board that the site opens


def write(board: Sudoku) -> dict[str, Any]:
    side = len(board.givens)
    sp.cannot_hold("f-puzzles", {f"more than {MAX_SIDE} digits": side > MAX_SIDE})
    puzzle: dict[str, Any] = {"size": side, "grid": _write_grid(board)}
    puzzle |= {key: board.notes[name] for key, name in NOTES.items() if name in board.notes}
    puzzle |= dict.fromkeys(["diagonal+", "diagonal-"] * board.diagonals, True)
    for rule in board.rules:
        if type(rule) in (rules.NegativeRatio, rules.NegativeXV):
            if rule not in (rules.NegativeXV(), negative_ratio(board.rules)):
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
    for row, column in sp.cells_of(labels != usual_labels(side, usual_box(side))):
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
