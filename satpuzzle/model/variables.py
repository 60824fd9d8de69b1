"""Declaring a model's unknowns: those of the answer, each in a layer, and helpers."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from satpuzzle.core import Budget, Cell, Grid, Mask, cell_name
from satpuzzle.model import geometry
from satpuzzle.model.edges import Bridges, EdgeBools, spans_between
from satpuzzle.model.expressions import Bools, Integers, answer_bools, as_bools, helper_bools
from satpuzzle.model.functions import MOST_VALUES
from satpuzzle.model.graphs import exact_sizes
from satpuzzle.model.layer import Layer
from satpuzzle.model.ledger import Ledger, misuse
from satpuzzle.model.linear import Choice, Linear
from satpuzzle.model.operands import check_size, checked_mask, constants
from satpuzzle.model.pen import ROUTINE, Heading, Pen
from satpuzzle.model.sites import BORDERS, FENCES, LINKS, EdgeSites, Site, lattice, site_of
from satpuzzle.rows.literals import FALSE, TRUE, Literals

Size = int | Sequence[int]
Unknowns = TypeVar("Unknowns", bound=Bools | Integers)

NO_YES = np.arange(2)
SIDE_BITS = 1 << np.arange(4)
ONE_VALUE = Heading("cell", "{cell} holds exactly one value", False, ROUTINE)
ONE_BRIDGE = Heading("cell", "a bridge is single or double", False, ROUTINE)


class DerivedGrid(NamedTuple):
    read: Callable[[dict[str, Grid]], Grid]
    spell: Callable[[], Any]
    shown: Mask
    is_own: bool = True


class Variables:
    """The half of a `Model` that declares unknowns."""

    # What a board's `encode` has declared, for a variant to post more rules on.
    cells: Any
    edges: EdgeBools
    _derived: DerivedGrid | None = None

    def __init__(self, board: Any = None, budget: Budget | None = None) -> None:
        self.board = board
        self.ledger = Ledger(budget or Budget())
        self.ledger.has_board = board is not None
        self.layers: dict[str, Layer] = {}
        self._answers: list[slice] = []
        self._helpers: list[Literals] = []

    @property
    def budget(self) -> Budget:
        return self.ledger.budget

    @property
    def variables(self) -> int:
        return self.ledger.variables

    def bools(
        self, shape: Size = (), name: str | None = None, *, where: Mask | None = None
    ) -> Bools:
        """Booleans of the answer. Outside `where` they are false."""
        return self.flags(self._shape(shape), where=where, layer=self._name(name, "x"))

    def ints(
        self,
        shape: Size,
        least: int,
        most: int | Grid,
        name: str | None = None,
        *,
        where: Mask | None = None,
        words: Sequence[str] | None = None,
    ) -> Integers:
        """Integers of the answer, each from `least` to `most`. Outside `where` they are 0.

        `most` may be an array of their shape. `words` name the values in hints.
        """
        shape, limits = self._shape(shape), None
        if isinstance(most, np.ndarray) and most.shape == shape != () and most.dtype.kind == "i":
            limits, most = most, int(most.max(initial=least))
        values = self._range(least, most)
        allowed = None if limits is None else values <= limits[..., None]
        is_padded = where is not None and not values[0] <= 0 <= values[-1]
        if is_padded:
            values = np.concatenate(([0], values) if least > 0 else (values, [0]))
        options = self._choices(
            shape, values, words, where, layer := self._name(name, "n"), 0, is_padded, allowed
        )
        return self._named(layer, Integers(self.ledger, Linear.of(Choice(options, values))))

    def flags(
        self,
        shape: tuple[int, ...],
        words: tuple[str, str] | None = None,
        *,
        where: Mask | None = None,
        already: Mask | None = None,
        layer: str = "grid",
    ) -> Bools:
        """Answer cells that are 0 or 1. Outside `where` they are 0, or 1 if `already` is."""
        shape = self._shape(shape)
        where = None if where is None else checked_mask(where, shape, self.ledger)
        if already is not None:
            already = checked_mask(already, shape, self.ledger)
            where = ~already if where is None else where & ~already
        literals = self._answer([layer], shape, where, words, 2)
        if already is not None:
            literals[already] = TRUE
        self._declare(layer, literals, NO_YES, words, shape, where)
        return self._named(layer, answer_bools(self.ledger, literals))

    def choices(
        self,
        shape: tuple[int, ...],
        values: Sequence[int],
        words: Sequence[str] | None = None,
        *,
        where: Mask | None = None,
        layer: str = "grid",
    ) -> Bools:
        """Answer cells that each take one of `values`, or the first outside `where`.

        The result has a last axis with a Boolean for each value.
        """
        listed = np.array(values)
        if listed.dtype.kind != "i":
            listed = constants(values, self.ledger)
        if listed.ndim != 1 or len(set(listed.tolist())) < max(len(listed), 1):
            raise misuse(self.ledger, "choices takes one or more values, each once")
        options = self._choices(self._shape(shape), listed, words, where, layer, listed[0])
        return self._named(layer, answer_bools(self.ledger, options))

    def links(self, shape: tuple[int, int], *, where: Mask | None = None) -> EdgeBools:
        """Answer lines between the centres of cells; only on the edges, in one line, of `where`."""
        return self._edges(shape, LINKS, where, ("not joined", "joined"))

    def borders(
        self, shape: tuple[int, int], *, outer: bool = False, where: Mask | None = None
    ) -> EdgeBools:
        """Answer lines along the sides of cells, and along the rim too if `outer`."""
        return self._edges(shape, FENCES if outer else BORDERS, where, ("not drawn", "drawn"))

    def bridges(self, ends: Mask) -> Bridges:
        """Answer lines, single or double, that run straight between the cells of a mask."""
        grid = lattice((ends.shape[0], ends.shape[1]), LINKS)
        span, pairs = spans_between(ends)
        fresh = self._answer(LINKS._fields, (len(pairs), 3), None)
        Pen(self.ledger, ONE_BRIDGE, (len(pairs),)).between(1, 1, fresh * (-1, 1, 1))
        options = np.concatenate([fresh * (-1, 1, 1), [[TRUE, FALSE, FALSE]]], dtype=np.int32)[span]
        words = "not joined", "single", "double"
        for site, (name, at) in zip(LINKS, grid.numbers.items(), strict=True):
            entries = options[at], np.arange(3), words, at.shape, span[at] >= 0
            self._declare(name, *entries, site, grid.shape)
        joined = EdgeBools(self.ledger, -options[:, 0], grid)
        doubled = EdgeBools(self.ledger, options[:, 2], grid)
        self._derive_sides(joined)
        return Bridges(joined, doubled, answer_bools(self.ledger, fresh[:, 0]), pairs)

    def helpers(self, shape: Size = (), *, where: Mask | None = None) -> Bools:
        """Booleans that are no part of the answer; false outside `where` (leading axes)."""
        shape = self._shape(shape)
        where = None if where is None else checked_mask(where, shape, self.ledger)
        self._helpers.append(literals := self.ledger.fresh(shape, where))
        return helper_bools(self.ledger, literals)

    def helper_ints(self, shape: Size, least: int, most: int) -> Integers:
        """Integers that are no part of the answer."""
        values = self._range(least, most)
        self.ledger.between(1, 1, options := self.ledger.fresh((*self._shape(shape), len(values))))
        self._helpers.append(options)
        return Integers(self.ledger, Linear.of(Choice(options, values)))

    def caption(self, helpers: Any, sentence: Callable[..., str]) -> None:
        """Let hints say that a helper is true, in the words of a function of its indices.

        The first two are its cell, which `{cell}` names. An "is" in them can become "is not".
        """
        literals = as_bools(helpers, self.ledger).literals

        def told(number: int) -> tuple[str, list[Cell]]:
            index = [int(each) for each in np.unravel_index(number, literals.shape)]
            cell = index[0], index[1]
            return sentence(*index).format(cell=cell_name(cell)), [cell]

        if literals.ndim < 2:
            raise misuse(self.ledger, "helpers with a caption are rows x columns, and maybe more")
        self.ledger.captions.append((literals.ravel(), told))

    def derive_grid(
        self, read: Callable[[dict[str, Grid]], Grid], spell: Callable[[], Any], shown: Mask
    ) -> None:
        """Say how `Solution.grid` follows from an answer that lies on the edges.

        `read` computes it from the edge layers. `spell` is called only to find forced cells: it
        returns rows x columns x any Booleans that change exactly when the cell's value does, and
        may post rules to define them. `shown` marks the cells that the board settles.
        """
        self._derived = DerivedGrid(read, spell, shown)

    def derive_sizes(self, borders: EdgeBools, sizes: Integers, shown: Mask) -> None:
        """Have `Solution.grid` give the size of each cell's region, as `unequal_regions` does."""
        shape = borders.lattice.shape

        def read(layers: dict[str, Grid]) -> Grid:
            areas = geometry.areas(shape, np.concatenate([*layers.values()], axis=None) == 0)
            return np.bincount(areas.ravel())[areas]

        self.derive_grid(read, lambda: exact_sizes(self.ledger, borders, sizes), shown)

    @property
    def reads_own_grid(self) -> bool:
        """Whether the puzzle has said how its grid follows from the edges."""
        return self._derived is not None and self._derived.is_own

    def derived_grid(self, layers: dict[str, Grid]) -> Grid:
        return self._grid().read(layers)

    def spell_grid(self) -> tuple[Literals, Mask]:
        """Literals that tell each cell's value, and the cells that the board settles."""
        if "grid" in self.layers:
            return np.atleast_3d(self.layers["grid"].literals), self.shown_cells
        return as_bools(self._grid().spell(), self.ledger).literals, self.shown_cells

    @property
    def shown_cells(self) -> Mask:
        return self.layers["grid"].shown if "grid" in self.layers else self._grid().shown

    def started_as(self, other: Variables, unknowns: Unknowns) -> Unknowns:
        """Take over all that another has, and return this one's copy of its cells or edges."""
        self.ledger.copy_from(other.ledger)
        self._answers, self._helpers = other._answers[:], other._helpers[:]
        self._derived = other._derived
        for name, layer in other.layers.items():
            self.layers[name] = Layer(*layer[:4], layer.shown.copy(), *layer[5:])
        for name in "cells", "edges":
            if (theirs := vars(other).get(name)) is not None:
                own = vars(self)[name] = object.__new__(type(theirs))
                vars(own).update(vars(theirs), ledger=self.ledger)
        return cast(Unknowns, self.cells if unknowns is vars(other).get("cells") else self.edges)

    def _declared(self) -> Literals:
        """The literals of the answer and of the model's own helpers, in one line."""
        answers = (layer.literals for layer in self.layers.values())
        return np.concatenate([np.array([TRUE]), *answers, *self._helpers], axis=None)

    def _grid(self) -> DerivedGrid:
        if self._derived is None:
            raise misuse(
                None, "a board's encode declares its answer: flags, ints, links or borders"
            )
        return self._derived

    def _edges(
        self, shape: tuple[int, int], sites: EdgeSites, where: Mask | None, words: tuple[str, str]
    ) -> EdgeBools:
        edges = lattice(tuple(shape), sites)
        where = None if where is None else checked_mask(where, (edges.count,), self.ledger)
        literals = self._answer(sites._fields, (edges.count,), where)
        for site, (name, numbers) in zip(sites, edges.numbers.items(), strict=True):
            is_open = None if where is None else where[numbers]
            self._declare(
                name, literals[numbers], NO_YES, words, numbers.shape, is_open, site, shape
            )
        self._derive_sides(found := EdgeBools(self.ledger, literals, edges))
        return found

    def _named(self, layer: str, unknowns: Unknowns) -> Unknowns:
        if layer == "grid":
            self.cells = unknowns
        return unknowns

    def _derive_sides(self, edges: EdgeBools) -> None:
        self.edges = edges

        def sides(layers: dict[str, Grid]) -> Grid:
            drawn = np.concatenate([*(layers[name] for name in LINKS._fields), [0]], axis=None)
            return np.asarray((drawn[edges.lattice.around_cells] > 0) @ SIDE_BITS)

        if self._derived is None:
            shown = np.zeros(edges.lattice.shape, np.bool_)
            self._derived = DerivedGrid(sides, lambda: edges.around_cells, shown, False)

    def _choices(
        self,
        shape: tuple[int, ...],
        values: Grid,
        words: Sequence[str] | None,
        where: Mask | None,
        layer: str,
        outside: int,
        is_only_outside: bool = False,
        allowed: Mask | None = None,
    ) -> Literals:
        where = None if where is None else checked_mask(where, shape, self.ledger)
        spread = *shape, len(values) - is_only_outside
        if allowed is not None and where is not None:
            allowed = allowed & where[(..., *[None] * (len(spread) - where.ndim))]
        is_open = where if allowed is None else allowed
        options = self._answer([layer], spread, is_open, words, len(values))
        if where is not None:
            column = int((values == outside).argmax())
            if is_only_outside:
                own, options = options, np.full((*shape, len(values)), FALSE, np.int32)
                options[..., :column], options[..., column + 1 :] = (
                    own[..., :column],
                    own[..., column:],
                )
            options[~where, ..., column] = TRUE
        self._declare(layer, options, values, words, shape, where)
        Pen(self.ledger, ONE_VALUE, shape, where).between(1, 1, options)
        return options

    def _answer(
        self,
        layers: Sequence[str],
        shape: tuple[int, ...],
        where: Mask | None,
        words: Sequence[str] | None = None,
        values: int = 0,
    ) -> Literals:
        """New answer variables. Nothing is declared if anything about them is wrong."""
        for name in layers:
            if not isinstance(name, str):
                advice = "a shape is one tuple, as in bools((3, 3)) and ints((3, 3), 1, 9)"
                raise misuse(self.ledger, f"a name is text, not {name!r:.40}: {advice}")
            if name in self.layers:
                advice = "give this one another name, or use helpers if it is no part of the answer"
                raise misuse(self.ledger, f"the layer {name!r} is declared twice: {advice}")
        if words is not None and not (len(words) >= values and isinstance(words[0], str)):
            advice = "a mask goes in where=, and a name in layer="
            raise misuse(self.ledger, f"words are {values} texts, one for each value: {advice}")
        first = self.ledger.variables + 1
        literals = self.ledger.fresh(shape, where)
        self._answers.append(slice(first, self.ledger.variables + 1))
        return literals

    def _declare(
        self,
        name: str,
        literals: Literals,
        values: Grid,
        words: Sequence[str] | None,
        shape: tuple[int, ...],
        where: Mask | None,
        site: Site | None = None,
        board: tuple[int, ...] = (),
    ) -> None:
        shown = np.zeros(shape, np.bool_)
        if where is not None:
            np.logical_not(where.T, shown.T)
        if site is None and self.board is not None and len(shape) == 2:
            board = shape if name == "grid" else self.board.shape
            site = site_of(name, shape, board)
        self.layers[name] = Layer(name, literals, values, words, shown, site, board)

    def _name(self, name: str | None, stem: str) -> str:
        if name is not None or self.board is not None:
            return "grid" if name is None else name
        numbered = (f"{stem}{number}" for number in count(len(self.layers) + 1))
        return next(each for each in numbered if each not in self.layers)

    def _shape(self, shape: Any) -> tuple[int, ...]:
        if self.board is not None and shape is self.board.shape:
            return shape  # type: ignore[no-any-return]
        try:
            sides = tuple(map(operator.index, shape if isinstance(shape, Iterable) else [shape]))
        except TypeError:
            sides = (-1,)
        if sides and min(sides) < 0:
            raise misuse(self.ledger, f"a shape is a length, or a tuple of them, not {shape!r:.40}")
        return sides

    def _range(self, least: int, most: Any) -> Grid:
        if not (isinstance(least, int | np.integer) and isinstance(most, int | np.integer)):
            advice = "for bounds that vary, post `n.between(lo, hi)`"
            raise misuse(self.ledger, f"ints takes a shape and two plain integers: {advice}")
        least, most = int(least), int(most)
        if not 0 <= most - least < MOST_VALUES:
            message = f"an integer takes from 1 to {MOST_VALUES:,} values, not {least} to {most}"
            raise misuse(self.ledger, f"{message}: the order is shape, least, most")
        check_size(max(most, -least), self.ledger)
        return np.arange(least, most + 1)
