"""Hiding the clues that a board can spare, in the order and to the density that its sketch asks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np

from satpuzzle.boards import GridBoard
from satpuzzle.compiler import model_of
from satpuzzle.core import BoardError, Budget, Ints, Mask
from satpuzzle.design.draft import ClueDraft, Rng
from satpuzzle.design.figure import figure_of
from satpuzzle.design.look import Look, Places
from satpuzzle.design.refining import strip
from satpuzzle.design.sketch import Hiding, blanked
from satpuzzle.design.switches import Switches
from satpuzzle.model import Solution, geometry

VARIETY = 0.12  # of the clues kept, from board to board

# By the step from one clue to another, how much it crowds that one.
CROWDING = {
    (down, right): weight
    for down in range(-2, 3)
    for right in range(-2, 3)
    if (weight := {1: 1, 2: 0.3, 4: 0.15, 5: 0.1}.get(down**2 + right**2))
}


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
        self.hidings, self.figure = hidings, figure_of(type(full))
        codes = hidden_codes(full, hidings)
        # Those that a look arranges come first, and in its order.
        self._arranged = [name for name in self.figure.arranged if name in blanked(hidings)]
        codes = {name: codes[name] for name in [*self._arranged, *codes]}
        every = {name: np.ones(getattr(full, name).shape, np.bool_) for name in codes}
        super().__init__(full, answer, codes, lambda rival: every, shown)

    def _clues_of(self, board: GridBoard) -> Mask:
        fields: Any = board.fields
        is_there = {name: getattr(board, name) != fields[name].hidden for name in self.hidden}
        return super()._clues_of(board) & self.flat(is_there)

    def wired(self, budget: Budget) -> Switches | None:
        """A guess, made where the rules with every clue are those with none and some rows more."""
        try:
            bare = model_of(self.showing(np.zeros_like(self.shown)).board, budget)
        except BoardError:
            return None
        return Switches.of_rows(model_of(self.full, budget), self.shapes, self._clues, bare)

    def styled(self, look: Look) -> Self | None:
        """With the part of a look that concerns its fields."""
        draft, blanks = self.showing(self.shown), blanked(self.hidings)
        if look.turns and self._arranged:
            first = look.orbits({name: getattr(self.full, name) for name in self._arranged})
            draft.groups = np.append(first, self.groups[len(first) :])
        pattern = look.pattern if self.figure.first in blanks else None
        clues = look.clues if blanks & self.figure.counted.keys() else None
        if clues is not None:
            others = self.figure.count(vars(self.full), blanks)
            clues = range(max(0, clues.start - others), max(1, clues.stop - others))
        styled = ClueDraft.styled(draft, Look(None, clues, pattern, look.ease))
        if styled and self._arranged:
            styled.look = styled.look._replace(symmetry=look.symmetry)
        return styled

    def removable(self, rng: Rng) -> Sequence[int]:
        """Hiding by hiding; and within each, those that are least wanted first."""
        groups = np.array(super().removable(rng), np.int64)
        turns: dict[str, Any] = {}
        worths: dict[str, Any] = {}
        for stage, hiding in enumerate(self.hidings):
            for name in hiding.names:
                clues = np.asarray(getattr(self.full, name))
                turns[name], worths[name] = np.full(clues.shape, stage), np.zeros(clues.shape)
                for code, weight in hiding.liking.items():
                    worths[name][clues == code] = weight
        totals = np.bincount(self.groups, self.flat(worths))[groups]
        worth = totals / np.bincount(self.groups)[groups] + np.linspace(0, 1, len(groups))
        apart, shape = self.hidings[0].apart, getattr(self.full, next(iter(self.hidden))).shape
        if apart and len(shape) == 2 and len(self.hidden) == 1:
            worth = _spread(groups, worth, self.groups.reshape(shape), apart)
        order: list[int] = groups[np.lexsort([worth, self.flat(turns)[groups]])].tolist()
        return order


def _spread(groups: Ints, worth: Any, group_of: Ints, apart: float) -> Any:
    """New worths, as if the best were taken one by one, and each made those near it worse."""
    index, worth = np.full(group_of.size + 1, len(groups)), np.append(worth, -np.inf)
    index[groups] = np.arange(len(groups))
    near = index[geometry.neighbours(group_of, [*CROWDING])].reshape(group_of.size, -1)
    ranks, weights = np.zeros(len(groups)), apart * np.array([*CROWDING.values()])
    for rank in range(len(groups)):
        best = worth.argmax()
        ranks[best], worth[best] = -rank, -np.inf
        np.subtract.at(worth, near[groups[best]], weights)
    return ranks


def thinned(
    board: GridBoard,
    answer: Solution,
    hidings: list[Hiding],
    look: Look,
    ceiling: str,
    is_hard: Callable[[GridBoard], bool],
    rng: Rng,
    budget: Budget,
) -> GridBoard:
    """Still within the ceiling; and with fewer clues than are usual only until it is hard."""
    for stage in _stages(board, hidings, look):
        if draft := HidingDraft(board, answer, stage, None).styled(look._replace(ease=0)):
            usual = sum(each.keeping * _places(board, n) for each in stage for n in each.names)
            usual *= rng.uniform(1 - VARIETY, 1 + VARIETY)
            fewest = round(usual + look.ease * max(0, draft.room - usual))
            board = strip(draft, ceiling, rng, budget, fewest, is_hard).board
    return board


def fewer_places(
    board: GridBoard, answer: Solution, hidings: list[Hiding], look: Look, rng: Rng
) -> Places:
    """By field, as many of a board's places as the look allows; none if they cannot be had."""
    figure, wanted = figure_of(type(board)), look.clues or range(1)
    stage = _stages(board, hidings, look)[0]
    draft = HidingDraft(board, answer, stage, None).styled(look)
    for clue in draft.removable(rng) if draft else ():
        assert draft
        fewer = draft.without([clue])
        if (count := figure.count(values := vars(fewer.board))) in wanted:
            return {name: figure.counted[name].marked(values[name]) for name in fewer.hidden}
        draft = fewer if count > wanted[-1] else draft
    return {}


def _stages(board: GridBoard, hidings: list[Hiding], look: Look) -> list[list[Hiding]]:
    """One hiding at a time; but the fields that share a count or a symmetry go together."""
    if look.clues is None and not look.turns:
        return [[each] for each in hidings]
    counted = figure_of(type(board)).counted.keys() & blanked(hidings)
    together, after = (
        [
            each._replace(names=names)
            for each in hidings
            if (names := tuple(name for name in each.names if (name in counted) == is_counted))
        ]
        for is_counted in (True, False)
    )
    return [together] * bool(together) + [[each] for each in after]


def _places(board: GridBoard, name: str) -> int:
    """How many clues a field has room for."""
    per = getattr(board.fields[name], "per", None)
    return int(getattr(board, per.name).count if per else getattr(board, name).size)
