"""What `forced` returns."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from satpuzzle.boards.answers import OPEN, aligned
from satpuzzle.core import Cell, Mask, ModelError, cells_of
from satpuzzle.core.display import Displayed
from satpuzzle.model import Bools, Integers, Model, Solution
from satpuzzle.rows.literals import TRUE


class Forced(Displayed, Mapping[Cell, int]):
    """Maps (row, column) to its value, for each cell that is the same in every solution."""

    def __init__(
        self, model: Model, example: Solution, fixed: Mapping[str, Mask], shown: Mask
    ) -> None:
        self.board = model.board
        masked = {
            name: np.ma.masked_array(np.where(fixed[name], values, 0), ~fixed[name])
            for name, values in example.layers.items()
        }
        self.mask, self.grid = fixed["grid"], masked.pop("grid")
        self.edges = masked  # for an answer that has them: masked where they are not forced
        self._new = self.mask & ~shown
        self._has_new_edges = any((fixed[n] & ~model.layers[n].shown).any() for n in masked)
        self.is_drawn = bool(masked) and not model.reads_own_grid

    @property
    def guess_needed(self) -> bool:
        """Whether something is open, yet nothing is forced beyond what the board shows."""
        is_done = self.mask.all() and not any(map(np.ma.is_masked, self.edges.values()))
        return not (is_done or self._new.any() or self._has_new_edges)

    def deduced(self, value: int | None = None) -> list[Cell]:
        """The forced cells that the board does not show, or those of them with one value."""
        return cells_of(self._new if value is None else self._new & (self.grid.data == value))

    def to_json(self) -> dict[str, Any]:
        grid = self.grid.tolist()
        edges = {name: known.tolist() for name, known in self.edges.items()}
        return {"grid": grid, **edges, "deduced": self.deduced(), "guess_needed": self.guess_needed}

    def __getitem__(self, cell: Cell) -> int:
        row, column = cell
        if not (0 <= row < len(self.mask) and 0 <= column < self.mask.shape[1] and self.mask[cell]):
            raise KeyError(cell)
        return int(self.grid.data[cell])

    def __iter__(self) -> Iterator[Cell]:
        return iter(cells_of(self.mask))

    def __len__(self) -> int:
        return int(np.count_nonzero(self.mask))

    def __repr__(self) -> str:
        return f"Forced({dict(self)})"

    def __str__(self) -> str:
        if self.is_drawn:
            edges = {name: known.filled(OPEN) for name, known in self.edges.items()}
            return str(self.board.text(Solution(self.grid.data, edges)))
        tokens = self.board.tokens(Solution(self.grid.data))
        return aligned(np.where(self.mask, tokens, "?").tolist())


class ForcedValues(Mapping[str, Any]):
    """For a model with no grid: maps a name such as "x[2]" to its value in every solution.

    `forced[x]`, for declared variables or their name, is an array that is masked where they vary.
    """

    def __init__(self, model: Model, example: Solution, is_fixed: Mask) -> None:
        self._example, self._is_fixed = example, is_fixed
        self._is_declared = np.zeros_like(is_fixed)
        self._arrays, self._values = {}, {}
        for name, layer in model.layers.items():
            self._is_declared[abs(layer.literals)] = self._is_declared[TRUE] = True
            fixed, values = is_fixed[abs(layer.options)].all(axis=-1), example.layers[name]
            self._arrays[name] = np.ma.masked_array(values, ~fixed)
            for index in map(tuple, np.argwhere(fixed).tolist()):
                self._values[layer.place(index)] = values[index].item()

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return self._values[key] if key in self._values else self._whole(self._arrays[key], key)
        if not isinstance(key, Bools | Integers):
            raise KeyError(key)
        values = self._example[key]
        options = abs(key.literals[..., None] if isinstance(key, Bools) else key.choice.literals)
        if options.max(initial=0) >= len(self._is_fixed) or not self._is_declared[options].all():
            raise ModelError("forced values are those of declared variables: declare one for this")
        return self._whole(np.ma.masked_array(values, ~self._is_fixed[options].all(axis=-1)), key)

    def _whole(self, known: Any, key: Any) -> Any:
        if not known.ndim and known.mask:
            raise KeyError(key)
        return known if known.ndim else known.item()

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def to_json(self) -> dict[str, Any]:
        return dict(self._values)

    def __repr__(self) -> str:
        return f"ForcedValues({self._values})"
