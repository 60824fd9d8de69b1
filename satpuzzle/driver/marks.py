"""A player's marks."""

from __future__ import annotations

from typing import Any

import numpy as np

from satpuzzle.core import Cell, Mask
from satpuzzle.model import Model
from satpuzzle.model.layer import Layer
from satpuzzle.rows.literals import Literals

PENCIL, NOTES = "candidates", "notes"


class Marks(dict[str, Any]):
    """By layer, such as "grid", "across" and "down": the values, masked where an entry is open.

    A layer that has pencil marks has them under `pencil_key`, as rows x columns x values.
    The numbers of the notes that hints have made are under `NOTES`.
    """

    last: tuple[Cell, ...] = ()  # where the latest step was made

    @property
    def layers(self) -> dict[str, np.ma.MaskedArray[Any, Any]]:
        """The values, without the pencil marks and the notes."""
        return {key: grid for key, grid in self.items() if key != NOTES and PENCIL not in key}

    @property
    def notes(self) -> Literals:
        return np.asarray(self.get(NOTES, ()), np.int32)

    def copy(self) -> Marks:
        return Marks({name: grid.copy() for name, grid in self.items()})

    def pencil(self, layer: Layer) -> Mask:
        """The values that a layer's entries may still have, by the pencil marks alone."""
        found: Mask | None = self.get(pencil_key(layer.name))
        return np.ones(layer.options.shape, np.bool_) if found is None else found

    def literals(self, layer: Layer) -> Literals:
        """Rows x columns x values: what the marks say of each option, or 0."""
        grid, options = self[layer.name], layer.options
        signs = np.where(grid.data[..., None] == layer.values, 1, -1)
        return np.asarray(options * np.where(grid.mask[..., None], self.pencil(layer) - 1, signs))

    def said(self, model: Model) -> Literals:
        """All that the marks say, in one line."""
        parts = (self.literals(layer).ravel() for layer in model.layers.values())
        literals = np.concatenate([*parts, self.notes], dtype=np.int32)
        return np.asarray(literals[literals != 0])


def pencil_key(layer: str) -> str:
    return PENCIL if layer == "grid" else f"{layer}_{PENCIL}"


def unmarked(shape: tuple[int, ...]) -> np.ma.MaskedArray[Any, Any]:
    return np.ma.masked_array(np.zeros(shape, np.int64), np.ones(shape, np.bool_))
