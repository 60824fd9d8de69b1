"""One answer to a grid puzzle, or to a model."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from satpuzzle.core import Cell, Grid, Mask, ModelError
from satpuzzle.core.display import Displayed
from satpuzzle.model.arraylike import stacked
from satpuzzle.model.expressions import Bools, Integers
from satpuzzle.model.ledger import Ledger
from satpuzzle.model.sites import site_of
from satpuzzle.rows.literals import Assignment


class Solution(Displayed):
    """`grid` is an integer array, rows x columns. An answer that lies on edges has `edges` too.

    `edges["across"]` and `edges["down"]` are 1 where a link or a border is drawn.
    """

    objective: int | None = None  # the value of what the model minimises or maximises
    _source: tuple[Ledger, Assignment] | None = None  # for reading expressions

    def __init__(
        self, grid: Grid, edges: Mapping[str, Grid] | None = None, board: Any = None
    ) -> None:
        self.grid = grid
        self.edges = dict(edges or {})
        self.board = board

    @property
    def layers(self) -> dict[str, Grid]:
        """Every array of the answer, by name."""
        return {"grid": self.grid, **self.edges}

    def __getitem__(self, key: Any) -> Any:
        """The array of a name, or the value of an expression: a bool, an int or an array."""
        value: Grid | Mask
        if isinstance(key, str):
            value = self.layers[key]
        else:
            unknown = stacked(key)
            if not (
                isinstance(unknown, Bools | Integers)
                and self._source
                and unknown.ledger in (self._source[0], None)
            ):
                raise ModelError("a solution is indexed by a name, or by an unknown of its model")
            ledger, assignment = self._source
            value = unknown.value(values := ledger.extended(assignment))
            if not values[1:].all():
                raise ModelError("variables have been declared since this was found: solve again")
        return value if value.ndim else value.item()

    __iter__ = None

    def differences(self, other: Solution) -> list[Any]:
        """The cells where two solutions disagree, in value or in an edge."""
        cells: set[Cell] = set()
        for name, values in self.layers.items():
            site = site_of(name, values.shape, self.grid.shape)
            for row, column in np.argwhere(values != other.layers[name]).tolist():
                cells.update(site.cells((row, column), self.grid.shape))
        return sorted(cells)

    def to_json(self) -> dict[str, Any]:
        return {name: values.tolist() for name, values in self.layers.items()}

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Grid:
        return np.array(self.grid, dtype=dtype, copy=copy)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_source"}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(repr(self.to_json()))

    def __repr__(self) -> str:
        return f"Solution({self.grid.tolist()})"

    def __str__(self) -> str:
        return repr(self) if self.board is None else str(self.board.text(self))


class Valuation(Solution):
    """A solution of a model with no grid: `solution[x]`, or `solution["x"]` by name.

    `objective` is the value of what the model minimises or maximises, if anything.
    """

    def __init__(self, variables: Mapping[str, Grid], objective: int | None = None) -> None:
        self.variables, self.objective = dict(variables), objective
        self.edges, self.board = {}, None

    @property
    def layers(self) -> dict[str, Grid]:
        return self.variables

    def differences(self, other: Solution) -> list[str]:
        """The names of the entries, such as `x[2]`, where two solutions disagree."""
        return [
            f"{name}{index or ''}"
            for name, values in self.variables.items()
            for index in np.argwhere(values != other.layers[name]).tolist()
        ]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Grid:
        return np.concatenate([np.empty(0, int), *self.variables.values()], None, dtype=dtype)

    def _repr_svg_(self) -> None:
        return None

    def __repr__(self) -> str:
        return f"Valuation({self.to_json()})"

    def __str__(self) -> str:
        return "\n".join(f"{name} = {values}" for name, values in self.to_json().items())
