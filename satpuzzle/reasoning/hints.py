"""The easiest next step from a player's own marks, and the whole solve as such steps."""

import re
from typing import Any, Unpack

import numpy as np

from satpuzzle.boards import AnyBoard, Board
from satpuzzle.core import Cell, PuzzleError, Unsolvable, cell_name, cells_of
from satpuzzle.core.verbs import verb
from satpuzzle.driver.backbone import backbone
from satpuzzle.driver.cores import minimal_core
from satpuzzle.driver.marks import Marks, read_marks
from satpuzzle.driver.query import Query, Route
from satpuzzle.driver.search import Search, find, first_assignment
from satpuzzle.model import Solution
from satpuzzle.model.reasons import DEFINITION
from satpuzzle.reasoning.levels import LEVELS, SEARCH
from satpuzzle.reasoning.proofs import Prover, Step
from satpuzzle.reasoning.results import Hint
from satpuzzle.reasoning.wording import Fact, Vocabulary, listed, quoted, stated
from satpuzzle.rows.literals import TRUE, Assignment, Literals, assigned, blank_assignment
from satpuzzle.rows.table import Table


@verb
def hint(
    board: AnyBoard,
    marks: Any = None,
    **options: Unpack[Route],
) -> Hint:
    """A wrong mark if there is one, or else the easiest deduction, or else where to guess.

    `marks` is a dict of cell to value, a grid with None for blanks, text like "r1c3=5 r2c2=7", a
    `Solution`, or a dict of such by layer, as in `Hint.after`. Raises `Unsolvable` if the board is.
    """
    return Tutor(board, Query(**options)).first(marks)


@verb
def explain(
    board: AnyBoard,
    marks: Any = None,
    **options: Unpack[Route],
) -> list[Hint]:
    """Every hint from here to the solution. A mistake or a guess ends the list early."""
    tutor = Tutor(board, Query(**options))
    hints = [tutor.first(marks)]
    while hints[-1].sort == "deduction":
        hints.append(tutor.next(hints[-1].after))
    return hints[:-1] if hints[-1].sort == "solved" else hints


class Tutor:
    """Gives hints on one board."""

    def __init__(self, board: AnyBoard, query: Query) -> None:
        if not isinstance(board, Board):
            raise TypeError(
                f"hints are for boards, not {type(board).__name__}: see forced and clash"
            )
        self.board, self.query = board, query
        self.model = query.model(board)
        self.table = self.model.table()
        self.words = Vocabulary(self.model)

    def first(self, given: Any) -> Hint:
        """A hint from marks that may be wrong."""
        marks = read_marks(self.model, given)
        self.solutions = list(find(self.board, 2, self.query))
        if not self.solutions:
            raise Unsolvable("the board has no solution")
        answer = self.solutions[0].layers
        if mistake := self._mistake(marks):
            return mistake
        if "grid" in marks and "grid" not in self.model.layers:
            # Between two cells that are rightly marked, the edge is as good as drawn.
            marked = ~np.ma.getmaskarray(marks.pop("grid"))
            for name, layer in self.model.layers.items():
                for edge in np.ndindex(layer.shown.shape):
                    if all(marked[cell] for cell in layer.cells(edge)):
                        marks[name][edge] = answer[name][edge]
        for name, layer in self.model.layers.items():
            marks[name][layer.shown] = answer[name][layer.shown]
        return self.next(marks)

    def next(self, marks: Marks) -> Hint:
        """A hint from marks that some solution has, and that include what the board shows."""
        self.query.budget.check()
        if not any(grid.mask.any() for grid in marks.values()):
            return Hint(self.board, "solved", "The board is solved.", marks=marks)
        marked = blank_assignment(self.model.variables)
        for name, layer in self.model.layers.items():
            filled = ~marks[name].mask
            signs = np.where(marks[name].data[filled][:, None] == layer.values, 1, -1)
            marked = assigned(marked, layer.options[filled], signs)
        prover = Prover(self.model, self.table, self.words, marked)
        steps = prover.prove()
        if steps is None:
            table = self.table.pinned(self._chosen(marks))
            forced = self._forced(table, marks)
            if not len(forced):
                return self._guess(table, marks)
            steps = [self._by_search(prover, forced)]
        return self._deduction(steps, prover, marks)

    def _chosen(self, marks: Marks, *, marked: bool = True) -> Literals:
        """The literal of each value in the cells that are marked, or else in those that are not."""
        parts = []
        for name, layer in self.model.layers.items():
            grid = marks[name]
            is_value = grid.data[..., None] == layer.values
            parts.append(layer.options[is_value & (grid.mask != marked)[..., None]])
        return np.concatenate(parts)

    def _mistake(self, marks: Marks) -> Hint | None:
        ambiguous = len(self.solutions) > 1
        if ambiguous and marks.keys() != self.model.layers.keys():
            raise PuzzleError("this board has several solutions, so mark it on across and down")
        wrong = min((_differences(marks, solution) for solution in self.solutions), key=len)
        if wrong and ambiguous:
            table = self.table.pinned(self._chosen(marks))
            if first_assignment(table, self.query) is not None:
                return None
            places = [
                (name, cell)
                for name in marks
                for cell in cells_of(~np.ma.getmaskarray(marks[name]))
            ]
            groups = [[row] for row in range(self.table.rows, table.rows)]
            wrong = [places[number] for number in minimal_core(table, groups, self.query) or []]
        if not wrong:
            return None
        names = listed(map(self._name, wrong))
        fault = "cannot all be right" if ambiguous else "are wrong"
        sentence = f"The marks at {names} {fault}."
        sentence = sentence if len(wrong) > 1 else f"The mark at {names} is wrong."
        return Hint(self.board, "mistake", sentence, marks=marks, where=self._cells(wrong))

    def _name(self, place: tuple[str, Cell]) -> str:
        layer = self.model.layers.get(place[0])
        return layer.place(place[1]) if layer else cell_name(place[1])

    def _cells(self, places: list[tuple[str, Cell]]) -> tuple[Cell, ...]:
        layers = self.model.layers
        touched = (layers[name].cells(at) if name in layers else [at] for name, at in places)
        return tuple(sorted({cell for cells in touched for cell in cells}))

    def _forced(self, table: Table, marks: Marks) -> Literals:
        """The value of each open cell that has the same one in every solution with these marks."""
        layers = self.model.layers
        if len(self.solutions) == 1:
            answer = self.solutions[0].layers
            full = {name: np.ma.masked_array(answer[name], marks[name].mask) for name in layers}
            return self._chosen(full, marked=False)
        options = np.concatenate([layers[n].options[marks[n].mask].ravel() for n in layers])
        example, same = backbone(table, options, self.query)
        return np.asarray(options[same & (example[options] > 0)])

    def _guess(self, table: Table, marks: Marks) -> Hint:
        first, second = map(self.model.solution, Search(table, self.query).assignments(2))
        where = first.differences(second)
        sentence = (
            "A guess is needed: nothing more is forced, and two solutions differ at "
            f"{listed(map(cell_name, where))}."
        )
        return Hint(self.board, "guess", sentence, marks=marks, where=tuple(where))

    def _by_search(self, prover: Prover, forced: Literals) -> Step:
        """A minimal core for the forced cell that has the fewest values left."""
        values = prover.values
        facts = self.words.facts(forced)
        left = {name: (values[ly.options] >= 0).sum(-1) for name, ly in self.model.layers.items()}
        ways = [left[fact.layer.name][fact.cell] for fact in facts]
        goal, fact = int(forced[np.argmin(ways)]), facts[int(np.argmin(ways))]
        reasons = self.model.reasons(prover.rest.origin.tolist())
        reasons.sort(key=lambda reason: _distance(fact.cell, reason.cells))
        table = prover.rest.pinned(np.array([-goal]), self.table.rows)
        core = minimal_core(table, [reason.rows for reason in reasons], self.query) or []
        rows = [row for number in core for row in reasons[number].rows]
        cited = quoted(reasons[number] for number in core)
        sentence = f"{stated([fact])}: trying every case, nothing else satisfies {cited}."
        return Step(
            [goal], rows, _marks_in(self.table, rows, prover.marked), SEARCH, None, sentence
        )

    def _deduction(self, steps: list[Step], prover: Prover, marks: Marks) -> Hint:
        decided = [fact for fact in self.words.facts(steps[-1].literals) if fact.holds]
        values: dict[str, dict[Cell, int]] = {}
        for fact in decided:
            values.setdefault(fact.layer.name, {})[fact.cell] = fact.value
        rules, rule_of = self.model.glossary.headings, self.model.glossary.heading_of
        names, sentences = [], []
        unworded: list[int] = []
        for step in steps:
            pressed = {rules[rule_of[row]].name for row in prover.pressed.intersection(step.rows)}
            rung = step.rung or prover.ladder.rung_for(step.level or "", pressed)
            names.append(rung)
            if not step.sentence:
                unworded += step.rows
                continue
            if cited := [r for r in self.model.reasons(unworded) if r.rule != DEFINITION.name]:
                sentences.append(f"Some cases are ruled out by {quoted(cited)}.")
            unworded = []
            sentence = re.sub("^the ", "The ", step.sentence)  # but never a cell's name
            sentences.append(f"[{rung}] {sentence}" if rung else sentence)
        order = [*prover.ladder.rungs, None]
        levels = [step.level for step in steps]
        rows = dict.fromkeys(row for step in reversed(steps) for row in step.rows)
        used = (need for step in steps for need in step.needs if prover.marked[need] > 0)
        return Hint(
            self.board,
            "deduction",
            " ".join(sentences),
            cells=values.pop("grid", {}),
            reasons=tuple(self.model.reasons(rows)),
            marks=marks,
            edges=values,
            where=self._cells(_places(decided)),
            premises=tuple(sorted(set(_places(self.words.facts(used))))),
            level=None if None in levels else LEVELS[max(map(LEVELS.index, map(str, levels)))],
            technique=max(names, key=order.index),
        )


def _differences(marks: Marks, solution: Solution) -> list[tuple[str, Cell]]:
    answer = solution.layers
    return [
        (name, cell)
        for name, grid in marks.items()
        for cell in cells_of(~grid.mask & (grid.data != answer[name]))
    ]


def _places(facts: list[Fact]) -> list[tuple[str, Cell]]:
    return [(fact.layer.name, fact.cell) for fact in facts]


def _distance(cell: Cell, others: tuple[Cell, ...]) -> float:
    return min((abs(cell[0] - r) + abs(cell[1] - c) for r, c in others), default=np.inf)


def _marks_in(table: Table, rows: list[int], marked: Assignment) -> list[int]:
    literals = table.select(np.array(rows, np.int64)).literals
    true = literals * marked[literals]
    return list(true[np.abs(true) > TRUE].tolist())
