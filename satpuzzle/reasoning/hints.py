"""The easiest next step from a player's own marks, and the whole solve as such steps."""

from functools import cached_property
from typing import Any, Unpack

import numpy as np

from satpuzzle.boards import AnyBoard, Board
from satpuzzle.core import Cell, PuzzleError, Unsolvable, cells_of
from satpuzzle.core.errors import not_a_board
from satpuzzle.core.verbs import verb
from satpuzzle.driver.backbone import backbone
from satpuzzle.driver.mark_reader import read_marks
from satpuzzle.driver.marks import Marks
from satpuzzle.driver.query import Query, Route
from satpuzzle.driver.search import Search, find
from satpuzzle.model import Solution
from satpuzzle.reasoning.deductions import Teller
from satpuzzle.reasoning.desk import DECIDES
from satpuzzle.reasoning.finder import Finder, spelled
from satpuzzle.reasoning.mistakes import mistake
from satpuzzle.reasoning.results import Explanation, Hint
from satpuzzle.reasoning.searching import Searcher
from satpuzzle.reasoning.steps import Stepper
from satpuzzle.reasoning.vocabulary import Vocabulary
from satpuzzle.reasoning.wording import cells_named, listed
from satpuzzle.rows.literals import Literals


@verb
def hint(board: AnyBoard, marks: Any = None, **options: Unpack[Route]) -> Hint:
    """A wrong mark if there is one, or else the easiest deduction, or else where to guess.

    `marks` is a dict of cell to value, a grid with None for blanks, text like "r1c3=5 r2c2=1/7", a
    `Solution`, or a dict of such by layer, as in `Hint.after`. A set of values is pencil marks.
    Raises `Unsolvable` if the board is.
    """
    return Tutor(board, Query(**options)).first(marks)


@verb
def explain(board: AnyBoard, marks: Any = None, **options: Unpack[Route]) -> Explanation:
    """Every hint from here to the solution. A mistake or a guess ends the list early."""
    tutor = Tutor(board, Query(**options))
    hints = [tutor.first(marks)]
    while hints[-1].sort == "deduction":
        hints.append(tutor.next(hints[-1].after))
    return Explanation(hints[:-1] if hints[-1].sort == "solved" else hints)


class Tutor:
    """Gives hints on one board."""

    def __init__(self, board: AnyBoard, query: Query) -> None:
        if not isinstance(board, Board):
            raise not_a_board(board, "for a model or a formula, see forced and clash")
        query.refuse_narrowing("hints: pass what the player has filled in as marks")
        self.board, self.query = board, query
        self.model = query.model(board)
        for name, layer in self.model.layers.items():
            if layer.site is None:
                raise PuzzleError(f"hints need rows and columns, which the layer {name!r} lacks")
        self.finder, self.words = Finder(self.model), Vocabulary(self.model)
        self.stepper = Stepper(self.model, self.finder, self.words)
        self.teller = Teller(self.model, self.finder, self.words)
        self._certain: Literals | None = None  # the answer's literals that every solution has

    def first(self, given: Any) -> Hint:
        """A hint from marks that may be wrong."""
        model, marks = self.model, read_marks(self.model, given)
        if not self.solutions:
            raise Unsolvable("the board has no solution")
        if wrong := mistake(model, marks, self.solutions, self.query):
            return wrong
        answer = self.solutions[0].layers
        if "grid" in marks and "grid" not in model.layers:
            # Between two cells that are rightly marked, the edge is as good as drawn.
            marked = ~np.ma.getmaskarray(marks.pop("grid"))
            for name, layer in model.layers.items():
                for edge in np.ndindex(layer.shown.shape):
                    if all(marked[cell] for cell in layer.cells(edge)):
                        marks[name][edge] = answer[name][edge]
        for name, layer in model.layers.items():
            marks[name][layer.shown] = answer[name][layer.shown]
        if len(self.solutions) == 1:
            self._certain = spelled(model, self.solutions[0])
            self.finder.expect(self._certain)
        return self.next(marks)

    @cached_property
    def solutions(self) -> list[Solution]:
        """Two at most."""
        return list(find(self.board, 2, self.query))

    def next(self, marks: Marks) -> Hint:
        """A hint from marks that some solution has, and that include what the board shows."""
        self.query.budget.check()
        if not any(grid.mask.any() for grid in marks.layers.values()):
            return Hint(self.board, "solved", "The board is solved.", marks=marks)
        finder, near = self.finder, marks.last or self._marked_cells(marks)
        finder.start(marks.said(self.model))
        step = self.stepper.next(near)
        if step is None and len(finder.having(DECIDES, forced := self._forced())):
            step = Searcher(self.model, finder, self.words, self.query).step(forced, near)
        step = step or self.stepper.leftover(self._unmarked(marks))
        return self.teller.hint(step, marks) if step else self._guess(marks)

    def _marked_cells(self, marks: Marks) -> tuple[Cell, ...]:
        """Where the player has been, if it is not known where they were last."""
        layers = self.model.layers.values()
        own = (cells_of(~marks[each.name].mask & ~each.shown) for each in layers)
        return tuple(cell for cells in own for cell in cells)

    def _unmarked(self, marks: Marks) -> Literals:
        layers = self.model.layers.values()
        return np.concatenate([each.options[marks[each.name].mask].ravel() for each in layers])

    def _forced(self) -> Literals:
        """The open literals that every solution with the marks has."""
        finder = self.finder
        finder.back()
        options = finder.undecided()
        if self._certain is None and len(options):
            # Marks that are forced rule out no solution, so once is enough for a whole solve.
            table, variables = self.model.table().pinned(finder.marks), options[1::2]
            example, same = backbone(table, variables, self.query)
            self._certain = (variables * example[variables])[same]
        return options if self._certain is None else np.intersect1d(self._certain, options)

    def _guess(self, marks: Marks) -> Hint:
        table = self.model.table().pinned(self.finder.marks)
        first, second = map(self.model.solution, Search(table, self.query).assignments(2))
        where = first.differences(second)
        sentence = (
            "A guess is needed: nothing more is forced, and two solutions differ at "
            f"{listed(cells_named(where))}."
        )
        return Hint(self.board, "guess", sentence, marks=marks, where=tuple(where))
