"""What is the same in every solution."""

from collections.abc import Iterator, Mapping
from typing import Any, Unpack

import numpy as np

from satpuzzle.boards.answers import OPEN, aligned
from satpuzzle.compiler.formulas import ForcedLiterals
from satpuzzle.compiler.subjects import Formula, Subject
from satpuzzle.core import Cell, Mask, ModelError, Unsolvable, cells_of
from satpuzzle.core.arrays import different
from satpuzzle.core.display import Displayed
from satpuzzle.driver.query import Options, Query
from satpuzzle.driver.search import Search, shortcut
from satpuzzle.driver.witnesses import Witnesses
from satpuzzle.model import Bools, Integers, Model, Solution
from satpuzzle.rows.literals import TRUE, Assignment, Literals
from satpuzzle.rows.table import Table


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


def forced(board: Subject, **options: Unpack[Options]) -> Any:
    """The cells that are the same in every solution, as a `Forced`; with no grid, the variables.

    Raises `Unsolvable` if there is no solution.
    """
    query = Query(**options)
    model = query.model(board).assuming([], None)
    model.projection = None  # every answer variable is asked about
    few = shortcut(board, 2, query)
    if few is None and model.reads_own_grid:  # spelling such a grid can cost far more than this
        few = list(map(model.solution, Search(model.table(), query).assignments(2)))
    if few == []:
        raise Unsolvable("the board has no solution")
    if few and len(few) == 1 and model.reads_own_grid:
        whole = {name: np.ones(values.shape, np.bool_) for name, values in few[0].layers.items()}
        return Forced(model, few[0], whole, model.shown_cells)
    spelling, shown = (np.array([TRUE]), None) if model.board is None else model.spell_grid()
    is_fixed = np.ones(model.variables + 1, np.bool_)
    if few is None or len(few) > 1:
        literals = np.concatenate([spelling, *(x.literals for x in model.layers.values())], None)
        variables = different(abs(literals))
        assignment, is_fixed[variables] = backbone(model.table(), variables, query)
        few = [model.solution(assignment)]
    if isinstance(board, Formula):
        return ForcedLiterals(few[0], is_fixed)
    if shown is None:
        return ForcedValues(model, few[0], is_fixed)
    options_of = {name: layer.options for name, layer in model.layers.items()} | {"grid": spelling}
    fixed = {name: np.asarray(is_fixed[np.abs(x)].all(axis=-1)) for name, x in options_of.items()}
    return Forced(model, few[0], fixed, shown)


def backbone(table: Table, literals: Literals, query: Query) -> tuple[Assignment, Mask]:
    """One solution, and which of the literals have the same value in every other."""
    examples = [values.copy() for values in Search(table, query).assignments(2)]
    if not examples:
        raise Unsolvable("the board has no solution")
    example = examples[0]
    same = example[literals] == examples[-1][literals]
    if len(examples) == 1:
        return example, same
    search = Search(table, query)
    settled = search.settle()
    assert settled is not None
    # By literal: the opposite of the example's value, until a solution has it or none can.
    sought = np.zeros(len(example), np.bool_)
    sought[-literals[same] * example[literals[same]]] = True
    sought &= settled == 0
    witnesses = Witnesses(search, settled, example, sought)
    witnesses.finish()
    return example, same & ~witnesses.found[-literals * example[literals]]
