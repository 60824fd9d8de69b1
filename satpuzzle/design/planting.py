"""Planting an answer from the rules alone, and giving it every clue that it shows."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from satpuzzle.boards import GridBoard
from satpuzzle.boards.layouts import Cells, Layout
from satpuzzle.core import BoardError, Budget, Ints, Mask
from satpuzzle.design.draft import Rng
from satpuzzle.design.sample import Sampler
from satpuzzle.model import Model, Solution, geometry
from satpuzzle.rows.literals import FALSE, Assignment

Fields = dict[str, Ints]

SIDE_OF_PATCH = 4  # of the squares in which an answer is drawn again, to stir it
STIRS_PER_CELL = 1


class Seedling(NamedTuple):
    """An assignment, and each cell's claim to bear its region's clue, where only one does."""

    values: Assignment
    claims: Ints


class Bed:
    """A board with its structure but no clues, on which answers are drawn."""

    def __init__(self, empty: GridBoard, rng: Rng, budget: Budget) -> None:
        self.empty, self.rng, self.budget = empty, rng, budget
        self.model = Model(empty, budget)
        self.model.ledger.showings = []
        empty.encode(self.model)
        self._showings, self.model.ledger.showings = list(self._of_fields()), None
        self.sampler = Sampler(self.model, rng, budget)
        self.cell_of = cells_of_variables(self.model)
        self.clue_fields = [name for name, _, _ in self._showings]
        # Clues that shape the answer's parts cannot be hidden without changing it.
        self.fixed = {name for name, _, show in self._showings if hasattr(show, "is_structure")}

    def _of_fields(self) -> Iterator[tuple[str, Any, Any]]:
        for clues, show in self.model.ledger.showings or ():
            value, restore = getattr(clues, "source", None) or (clues, np.asarray)
            for name, field in self.empty.fields.items():
                if getattr(self.empty, name) is value and isinstance(field, Cells):
                    yield name, restore, show

    @property
    def shows_anything(self) -> bool:
        return bool(self._showings) or type(self.empty).shows is not GridBoard.shows

    def sow(self) -> Seedling | None:
        """An answer, stirred until it has forgotten the search that found it."""
        sampler, shape = self.sampler, self.empty.shape
        values = sampler.draw()
        if values is None and (values := sampler.solved()) is None:
            return None
        seedling = Seedling(values, self.rng.permutation(shape[0] * shape[1]))
        for cell in self.rng.integers(
            seedling.claims.size, size=STIRS_PER_CELL * seedling.claims.size
        ):
            seedling = self.stirred(seedling, patch(shape, int(cell), SIDE_OF_PATCH, self.rng))
        return seedling

    def stirred(self, seedling: Seedling, cells: Mask) -> Seedling:
        """Drawn again in some cells."""
        values = self.sampler.draw(seedling.values, np.append(cells, False)[self.cell_of])
        claims = seedling.claims.copy()
        claims[self.rng.choice(np.flatnonzero(cells))] = claims.max() + 1
        return Seedling(seedling.values if values is None else values, claims)

    def transplanted(self, answer: Solution, free: Mask, claims: Ints) -> Seedling | None:
        """An answer from another bed, changed only in some cells."""
        kept = np.zeros(2 * self.model.variables + 1, np.int8)
        for name, layer in self.model.layers.items():
            signs = np.where(answer.layers[name][..., None] == layer.values, 1, -1)
            kept[layer.options], kept[-layer.options] = signs, -signs
        values = self.sampler.draw(kept, np.append(free, False)[self.cell_of])
        return None if values is None else Seedling(values, claims)

    def shown(self, seedling: Seedling) -> Fields:
        """By field, all the clues that it can hold."""
        answer = self.model.solution(seedling.values)
        if (own := self.empty.shows(answer)) is not None:
            return {name: np.asarray(clues, np.int64) for name, clues in own.items()}
        fields, values = {}, self.model.ledger.extended(seedling.values)
        for name, restore, show in self._showings:
            field: Any = self.empty.fields[name]
            clues = restore(np.asarray(show(values, seedling.claims), np.int64))
            if field.hidden is not None:
                clues = np.where(np.isin(clues, field.numbers), clues, field.hidden)
            fields[name] = np.broadcast_to(clues, getattr(self.empty, name).shape)
        return fields

    def clued(self, seedling: Seedling) -> tuple[GridBoard, Model] | None:
        """The board with every clue that leaves the answer one, and its model."""
        fields, answer = self.shown(seedling), self.model.solution(seedling.values)
        for _ in range(2):
            try:
                board = self.empty.replace(**fields)
            except BoardError:
                return None
            board.encode(model := Model(board, self.budget))
            # In many puzzles a clue's own cell has a fixed value, which the answer must have too.
            if not (misfits := _misfits(model, answer)).any():
                return board, model
            for name, clues in fields.items():
                field = board.fields[name]
                if (
                    isinstance(field, Layout)
                    and field.hidden is not None
                    and clues.shape == misfits.shape
                ):
                    fields[name] = np.where(misfits, field.hidden, clues)
        return None


def _misfits(model: Model, answer: Solution) -> Mask:
    misfits = np.zeros(answer.grid.shape, np.bool_)
    for name, layer in model.layers.items():
        if layer.site and layer.shown.any():
            literals = layer.options[answer.layers[name][..., None] == layer.values]
            for row, column in np.argwhere(literals.reshape(layer.shown.shape) == FALSE).tolist():
                misfits[tuple(np.transpose(layer.cells((row, column))))] = True
    return misfits


def cells_of_variables(model: Model) -> Ints:
    """By variable, the number of a cell that it is in or beside; -1 for a helper."""
    rows, columns = shape = model.board.shape
    cell_of, numbers = np.full(model.variables + 1, -1), geometry.numbering(shape)
    for layer in model.layers.values():
        if layer.site:
            row, column = np.indices(layer.shown.shape)
            near = numbers[row.clip(0, rows - 1), column.clip(0, columns - 1)]
            cell_of[abs(layer.options)] = near[..., None]
    cell_of[:2] = -1
    return cell_of


def patch(shape: tuple[int, int], cell: int, side: int, rng: Rng) -> Mask:
    """A square that holds a cell, cut off at the board's edge."""
    top, left = np.subtract(divmod(cell, shape[1]), rng.integers(side, size=2)).tolist()
    cells = np.zeros(shape, np.bool_)
    cells[max(top, 0) : top + side, max(left, 0) : left + side] = True
    return cells
