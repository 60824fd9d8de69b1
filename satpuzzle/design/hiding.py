"""Hiding the clues that a board can spare, in the order and to the density that its sketch asks."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from satpuzzle.boards import GridBoard
from satpuzzle.core import Budget, Mask
from satpuzzle.design.draft import ClueDraft, Rng, strip
from satpuzzle.design.sketch import Hiding
from satpuzzle.model import Solution


def hidden_codes(board: GridBoard, hidings: list[Hiding]) -> dict[str, int]:
    """By field, what a hidden clue leaves."""
    fields: Any = board.fields
    return {
        name: fields[name].hidden if each.leaving is None else each.leaving
        for each in hidings
        for name in each.names
    }


class HidingDraft(ClueDraft):
    """Any clue may tell against a rival, and a hidden one may leave a mark, such as its circle."""

    def __init__(
        self, full: GridBoard, answer: Solution, hidings: list[Hiding], shown: GridBoard | None
    ) -> None:
        codes = hidden_codes(full, hidings)
        every = {name: np.ones(getattr(full, name).shape, np.bool_) for name in codes}
        super().__init__(full, answer, codes, lambda rival: every, shown)

    def _clues_of(self, board: GridBoard) -> Mask:
        fields: Any = board.fields
        is_there = {name: getattr(board, name) != fields[name].hidden for name in self.hidden}
        return super()._clues_of(board) & self.flat(is_there)


def thinned(
    board: GridBoard,
    answer: Solution,
    hidings: list[Hiding],
    ceiling: str,
    is_hard: Callable[[GridBoard], bool],
    rng: Rng,
    budget: Budget,
) -> GridBoard:
    """Still within the ceiling; and with fewer clues than are usual only until it is hard."""
    for hiding in hidings:
        fewest = round(hiding.keeping * sum(_places(board, name) for name in hiding.names))
        draft = HidingDraft(board, answer, [hiding], None)
        board = strip(draft, ceiling, rng, budget, fewest, is_hard).board
    return board


def _places(board: GridBoard, name: str) -> int:
    """How many clues a field has room for."""
    per = getattr(board.fields[name], "per", None)
    return int(getattr(board, per.name).count if per else getattr(board, name).size)
