"""Variables, and the rules that have been posted on them."""

from __future__ import annotations

import copy
import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from satpuzzle.core import Budget, Grid, Mask
from satpuzzle.model.claims import Plain
from satpuzzle.model.cuts import judge_of
from satpuzzle.model.edges import EdgeBools
from satpuzzle.model.expressions import Bools, Integers, as_bools, as_integers
from satpuzzle.model.functions import MOST_VALUES
from satpuzzle.model.layer import Layer
from satpuzzle.model.ledger import Ledger, misuse
from satpuzzle.model.linear import Choice, Linear
from satpuzzle.model.pen import Heading, Pen, Sentence
from satpuzzle.model.reasons import Glossary, Reason
from satpuzzle.model.rule import Cuts, Rule, checked_mask, quoted
from satpuzzle.model.sites import BORDERS, FENCES, LINKS, EdgeSites, Site, lattice, site_of
from satpuzzle.model.solution import Solution, Valuation
from satpuzzle.rows import lazy
from satpuzzle.rows.literals import FALSE, TRUE, Assignment, Literals
from satpuzzle.rows.table import Table
from satpuzzle.rows.writer import Writer

Size = int | Sequence[int]

NO_YES = np.arange(2)
SIDE_BITS = 1 << np.arange(4)
ONE_VALUE = Heading("cell", "{cell} holds exactly one value", False)


class DerivedGrid(NamedTuple):
    read: Callable[[dict[str, Grid]], Grid]
    spell: Callable[[], Any]
    shown: Mask
    is_own: bool = True


class Objective(NamedTuple):
    total: Integers
    sign: int  # 1 to minimise, and -1 to maximise


class Model:
    """Unknowns and rules. An encoder fills one in for a board; `Model()` is one with no grid.

    Two solutions differ when their answer variables do; helpers never add to a count.
    """

    objective: Objective | None = None
    projection: Literals | None = None  # the literals that tell solutions apart, if not all
    _required = 0
    _derived: DerivedGrid | None = None
    _glossary: Glossary | None = None

    def __init__(self, board: Any = None, budget: Budget | None = None) -> None:
        self.board = board
        self.ledger = Ledger(budget or Budget())
        self.layers: dict[str, Layer] = {}
        self._answers: list[slice] = []
        self._lazy: list[tuple[Pen, Cuts]] = []
        self._pinned: list[tuple[Heading, Literals]] = []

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
        most: int,
        name: str | None = None,
        *,
        where: Mask | None = None,
    ) -> Integers:
        """Integers of the answer, each from `least` to `most`. Outside `where` they are 0."""
        values = self._range(least, most)
        is_padded = where is not None and 0 not in values
        values = np.sort(np.append(values, 0)) if is_padded else values
        options = self._choices(
            self._shape(shape), values, None, where, self._name(name, "n"), 0, is_padded
        )
        return Integers(self.ledger, Linear.of(Choice(options, values)))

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
        literals = self._answer(shape, where)
        if already is not None:
            literals[already] = TRUE
        self._declare(layer, literals, NO_YES, words, shape, where)
        return Bools(self.ledger, Plain(literals))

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
        if len(set(values)) < max(len(values), 1):
            raise misuse(self.ledger, "choices takes one or more values, each once")
        options = self._choices(
            self._shape(shape), np.array(values), words, where, layer, values[0]
        )
        return Bools(self.ledger, Plain(options))

    def links(self, shape: tuple[int, int], *, where: Mask | None = None) -> EdgeBools:
        """Answer lines between the centres of cells; only on the edges, in one line, of `where`."""
        return self._edges(shape, LINKS, where, ("not joined", "joined"))

    def borders(
        self, shape: tuple[int, int], *, outer: bool = False, where: Mask | None = None
    ) -> EdgeBools:
        """Answer lines along the sides of cells, and along the rim too if `outer`."""
        return self._edges(shape, FENCES if outer else BORDERS, where, ("not drawn", "drawn"))

    def helpers(self, shape: Size = (), *, where: Mask | None = None) -> Bools:
        """Booleans that are no part of the answer; false outside `where` (leading axes)."""
        shape = self._shape(shape)
        where = None if where is None else checked_mask(where, shape, self.ledger)
        return Bools(self.ledger, Plain(self.ledger.fresh(shape, where)))

    def helper_ints(self, shape: Size, least: int, most: int) -> Integers:
        """Integers that are no part of the answer."""
        values = self._range(least, most)
        self.ledger.between(1, 1, options := self.ledger.fresh((*self._shape(shape), len(values))))
        return Integers(self.ledger, Linear.of(Choice(options, values)))

    def givens(self, values: Grid, *, where: Mask, layer: str = "grid") -> None:
        """Clues that print the answer in their cells."""
        cells = self.layers[layer]
        if self.ledger.showings is not None:
            self.ledger.showings.append((values, lambda assignment, _: cells.read(assignment)))
        cells.shown[checked_mask(where, cells.shown.shape, self.ledger)] = True
        is_given = values[where][:, None] == cells.values
        chosen = np.empty(values.shape, np.int32)
        chosen[where] = np.where(
            is_given.any(axis=-1), (cells.options[where] * is_given).sum(-1), FALSE
        )
        given = Heading("given", lambda r, c: f"{{cell}} is given as {values[r, c]}", True)
        Pen(self.ledger, given, values.shape, where).clause(chosen)

    def derive_grid(
        self, read: Callable[[dict[str, Grid]], Grid], spell: Callable[[], Any], shown: Mask
    ) -> None:
        """Say how `Solution.grid` follows from an answer that lies on the edges.

        `read` computes it from the edge layers. `spell` is called only to find forced cells: it
        returns rows x columns x any Booleans that change exactly when the cell's value does, and
        may post rules to define them. `shown` marks the cells that the board settles.
        """
        self._derived = DerivedGrid(read, spell, shown)

    def rule(self, name: str, sentence: Sentence | None = None) -> Rule:
        """A rule that every board of the puzzle has. See `Rule` for the sentence."""
        if self.board is None:
            return self.clue(name, sentence or quoted(name))
        return Rule(self.ledger, Heading(name, sentence or f"the {name} rule", False), self._lazy)

    def clue(self, name: str, sentence: Sentence | None = None) -> Rule:
        """A rule that this board's clues impose, and so one that can be blamed for a clash."""
        return Rule(self.ledger, Heading(name, sentence or f"the {name} clues", True), self._lazy)

    def require(self, constraints: Any, name: str | None = None) -> None:
        """Every one of the Booleans is true. `clash` knows them by the name."""
        self.ledger.latest = name
        constraints = as_bools(constraints, self.ledger)
        self._required += 1
        self.rule(name or f"constraint {self._required}").holds(constraints)
        self.ledger.latest = None

    def minimize(self, total: Any) -> None:
        """Have `solve` find a solution in which an integer is as small as it can be."""
        self.objective = Objective(self._scalar(total), 1)

    def maximize(self, total: Any) -> None:
        """Have `solve` find a solution in which an integer is as large as it can be."""
        self.objective = Objective(self._scalar(total), -1)

    def assuming(self, assumptions: Iterable[tuple[str, Literals]], on: Literals | None) -> Model:
        """A view of this model for one query, with named literals true, and maybe projected."""
        view = copy.copy(self)
        view._glossary, view.projection = None, self.projection if on is None else on
        named = [(Heading("assumption", quoted(text), True), each) for text, each in assumptions]
        view._pinned = self._pinned + named
        return view

    def table(self) -> Table:
        """Everything posted so far."""
        table = self._writer().table(self._answers)
        if self.projection is not None:
            table.is_answer[:] = False
            table.is_answer[np.abs(self.projection)] = True
            table.is_answer[TRUE] = False
        return table

    def solution(self, assignment: Assignment, *, readable: bool = False) -> Solution:
        """If `readable`, as it is with no grid, it can give the value of any expression."""
        grids = {name: layer.read(assignment) for name, layer in self.layers.items()}
        if self.board is not None:
            grid = grids.pop("grid") if "grid" in grids else self.derived_grid(grids)
            found = Solution(grid, grids, self.board)
        else:
            goal, readable = self.objective, True
            grids = {name: self._typed(name, values) for name, values in grids.items()}
            found = Valuation(
                grids, goal and int(goal.total.value(self.ledger.extended(assignment)))
            )
        if readable:
            found._source = self.ledger, assignment.copy()
        return found

    @property
    def reads_own_grid(self) -> bool:
        """Whether the puzzle has said how its grid follows from the edges."""
        return self._derived is not None and self._derived.is_own

    def derived_grid(self, layers: dict[str, Grid]) -> Grid:
        return self._grid().read(layers)

    def spell_grid(self) -> tuple[Literals, Mask]:
        """Literals that tell each cell's value, and the cells that the board settles."""
        if "grid" in self.layers:
            return np.atleast_3d(self.layers["grid"].literals), self.layers["grid"].shown
        return np.asarray(self._grid().spell(), np.int32), self._grid().shown

    @property
    def glossary(self) -> Glossary:
        """Kept, because an explanation words rows step after step."""
        rows = self.ledger.row_count + len(self._lazy) + sum(x.size for _, x in self._pinned)
        if self._glossary is None or self._glossary.table.rows != rows:
            self._glossary = Glossary(self.table(), self._writer(), self.layers)
        return self._glossary

    def reasons(self, rows: Iterable[int]) -> list[Reason]:
        """These rows in words, in order of first mention."""
        return self.glossary.reasons(rows)

    def __repr__(self) -> str:
        names = ", ".join(self.layers) or "no variables"
        return f"<Model of {names}, with {self.ledger.row_count:,} rows>"

    def _writer(self) -> Writer:
        """The ledger, followed by what must come last or belongs to one query."""
        ledger = self.ledger
        if not (self._lazy or self._pinned):
            return ledger
        writer = Writer(ledger.budget, ledger.variables)
        for block, label in zip(ledger.blocks, ledger.labels, strict=True):
            writer.add(block, label)
        for heading, literals in self._pinned:
            writer.either(literals.ravel(), label=Pen(ledger, heading, (literals.size,)))
        for pen, cuts in self._lazy:
            writer.add(lazy.row(ledger.variables, len(writer.judges)), pen)
            answers = np.concatenate([[TRUE], *(x.literals for x in self.layers.values())], None)
            writer.judges.append(
                judge_of(cuts, pen, lambda v: self.solution(v, readable=True), answers)
            )
        return writer

    def _grid(self) -> DerivedGrid:
        if self._derived is None:
            raise misuse(
                None, "a board's encode declares its answer: flags, ints, links or borders"
            )
        return self._derived

    def _typed(self, name: str, values: Grid) -> Any:
        return values if self.layers[name].is_choice else values.astype(np.bool_)

    def _edges(
        self, shape: tuple[int, int], sites: EdgeSites, where: Mask | None, words: tuple[str, str]
    ) -> EdgeBools:
        edges = lattice(tuple(shape), sites)
        where = None if where is None else checked_mask(where, (edges.count,), self.ledger)
        literals = self._answer((edges.count,), where)
        for site, (name, numbers) in zip(sites, edges.numbers.items(), strict=True):
            is_open = None if where is None else where[numbers]
            self._declare(
                name, literals[numbers], NO_YES, words, numbers.shape, is_open, site, shape
            )
        found = EdgeBools(self.ledger, literals, edges)

        def sides(layers: dict[str, Grid]) -> Grid:
            drawn = np.concatenate([*(layers[name] for name in sites._fields), [0]], axis=None)
            return np.asarray(drawn[edges.around_cells] @ SIDE_BITS)

        self._derived = DerivedGrid(sides, lambda: found.around_cells, np.zeros(shape, bool), False)
        return found

    def _choices(
        self,
        shape: tuple[int, ...],
        values: Grid,
        words: Sequence[str] | None,
        where: Mask | None,
        layer: str,
        outside: int,
        is_only_outside: bool = False,
    ) -> Literals:
        where = None if where is None else checked_mask(where, shape, self.ledger)
        options = self._answer((*shape, len(values) - is_only_outside), where)
        if where is not None:
            column = int((values == outside).argmax())
            options = np.insert(options, column, FALSE, axis=-1) if is_only_outside else options
            options[~where, ..., column] = TRUE
        self._declare(layer, options, values, words, shape, where)
        Pen(self.ledger, ONE_VALUE, shape, where).between(1, 1, options)
        return options

    def _answer(self, shape: tuple[int, ...], where: Mask | None) -> Literals:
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
        if name in self.layers:
            self._answers.pop()
            advice = "give this one another name, or use helpers if it is no part of the answer"
            raise misuse(self.ledger, f"the layer {name!r} is declared twice: {advice}")
        shown = np.zeros(shape, np.bool_)
        if where is not None:
            shown[~where] = True
        if site is None and self.board is not None and len(shape) == 2:
            board = shape if name == "grid" else self.board.shape
            site = site_of(name, shape, board)
        self.layers[name] = Layer(name, literals, values, words, shown, site, board)

    def _name(self, name: str | None, stem: str) -> str:
        return name or ("grid" if self.board is not None else f"{stem}{len(self.layers) + 1}")

    def _shape(self, shape: Any) -> tuple[int, ...]:
        try:
            sides = tuple(map(operator.index, shape if isinstance(shape, Iterable) else [shape]))
        except TypeError:
            sides = (-1,)
        if sides and min(sides) < 0:
            raise misuse(self.ledger, f"a shape is a length, or a tuple of them, not {shape!r:.40}")
        return sides

    def _range(self, least: int, most: int) -> Grid:
        if not 0 <= operator.index(most) - operator.index(least) < MOST_VALUES:
            message = f"an integer takes from 1 to {MOST_VALUES:,} values, not {least} to {most}"
            raise misuse(self.ledger, message)
        return np.arange(least, most + 1)

    def _scalar(self, total: Any) -> Integers:
        total = as_integers(total, self.ledger)
        if total.ndim or total.ledger not in (self.ledger, None):
            raise misuse(None, "an objective is one integer of this model, such as x.sum()")
        return Integers(self.ledger, total.linear)
