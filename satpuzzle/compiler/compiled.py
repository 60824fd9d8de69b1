"""The whole CNF of a board, for outside solvers and for study."""

import functools
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple

import numpy as np

from satpuzzle.boards import Board
from satpuzzle.boards.board import Answer
from satpuzzle.compiler.lower import Clauses, lower
from satpuzzle.compiler.subjects import Formula, model_of
from satpuzzle.core import Budget, PuzzleError, write_atomically
from satpuzzle.core.arrays import offsets
from satpuzzle.core.verbs import verb
from satpuzzle.model import Model
from satpuzzle.rows.literals import TRUE, Assignment, assigned, blank_assignment


class CNFStats(NamedTuple):
    """The size and shape of a formula."""

    variables: int
    answer_variables: int
    clauses: int
    density: float  # clauses per variable
    widths: dict[int, int]  # how many clauses have each width
    horn_share: float  # clauses with at most one positive literal
    binary_share: float  # clauses with two literals
    rules: dict[str, int]  # how many clauses each named rule gave


class CNF(Generic[Answer]):
    """A model's clauses, with variables numbered from 1."""

    def __init__(self, model: Model, read: Callable[[Assignment], Answer]) -> None:
        self.model = model
        self._read = read
        table = model.table()
        self._variables = table.variables
        lowered = lower(table, model.budget)
        # The constant, which is the model's variable 1, is in no clause.
        literals = lowered.literals - np.sign(lowered.literals)
        self.flat = Clauses(lowered.variables - TRUE, literals, lowered.sizes, lowered.origin)
        self.answer_variables: list[int] = (np.flatnonzero(table.is_answer) - TRUE).tolist()

    @functools.cached_property
    def clauses(self) -> list[list[int]]:
        return self.flat.tolist()

    @functools.cached_property
    def stats(self) -> CNFStats:
        variables, literals, sizes, origin = self.flat
        positives = np.diff(offsets((literals > 0).astype(np.int32))[offsets(sizes)])
        rules, rule_of = self.model.glossary.headings, self.model.glossary.heading_of
        by_rule = Counter[str]()
        for rule, count in zip(rules, np.bincount(rule_of[origin]).tolist(), strict=False):
            by_rule[rule.name] += count
        return CNFStats(
            variables=variables,
            answer_variables=len(self.answer_variables),
            clauses=len(sizes),
            density=len(sizes) / max(variables, 1),
            widths={width: n for width, n in enumerate(np.bincount(sizes).tolist()) if n},
            horn_share=int(np.count_nonzero(positives <= 1)) / max(len(sizes), 1),
            binary_share=int(np.count_nonzero(sizes == 2)) / max(len(sizes), 1),
            rules=dict(+by_rule),
        )

    def meanings(self) -> Iterator[tuple[int, str]]:
        """Each answer variable, and what it says when true."""
        for layer in self.model.layers.values():
            options = layer.options
            for *index, option in np.argwhere(options > TRUE).tolist():
                place = layer.place(tuple(index))
                named = f"{layer.name} {place}" if layer.site else " ".join(place.split())
                yield int(options[(*index, option)]) - TRUE, f"{named} = {layer.values[option]}"

    def to_dimacs(self, path: str | os.PathLike[str] | None = None) -> str:
        """DIMACS text, with the answer variables named in comments; also saved, given a path."""
        variables, literals, sizes, _ = self.flat
        comments = [f"c {variable} {meaning}\n" for variable, meaning in self.meanings()]
        shown = " ".join(map(str, ["c p show", *self.answer_variables, 0]))
        words = np.array([f"{n} " for n in [*range(variables + 1), *range(-variables, 0)]], object)
        words[0] = "0\n"
        body = words[np.insert(literals, offsets(sizes)[1:], 0)].tolist()
        text = "".join([*comments, f"{shown}\np cnf {variables} {len(sizes)}\n", *body])
        if path is not None:
            write_atomically(path, text)
        return text

    def decode(self, model: Iterable[int] | str) -> Answer:
        """The answer in a solver's model: a list of literals, or the solver's printed output.

        Variables left out are false. A model that breaks a clause is refused.
        """
        variables, literals, sizes, _ = self.flat
        listed = _printed_literals(model) if isinstance(model, str) else list(map(int, model))
        if any(abs(literal) > variables for literal in listed):
            raise PuzzleError(f"the model has variables beyond this formula's {variables}")
        signs = np.full(variables + 1, -1, np.int8)
        signs[[literal for literal in listed if literal > 0]] = 1
        true = signs[np.abs(literals)] == np.sign(literals)
        broken = np.flatnonzero(np.diff(offsets(true.astype(np.int32))[offsets(sizes)]) == 0)
        if len(broken):
            raise PuzzleError(f"the model does not satisfy clause {broken[0] + 1}")
        own = np.arange(2, self._variables + 1)
        return self._read(assigned(blank_assignment(self._variables), own, signs[own - TRUE]))


def _printed_literals(output: str) -> list[int]:
    literals: list[int] = []
    for number, line in enumerate(output.removeprefix("\ufeff").splitlines(), 1):
        words = line.lower().split()
        if words and words[0] != "c" and {"unsat", "unsatisfiable", "unknown"} & set(words):
            raise PuzzleError(f"line {number}: the solver found no model")
        if words and words[0] not in ("c", "s", "sat", "satisfiable"):
            try:
                literals += map(int, words[words[0] == "v" :])
            except ValueError:
                raise PuzzleError(f"line {number}: expected literals, not {line!r:.40}") from None
    return literals


@verb
def compile(board: Board[Answer] | Model | Formula, *, timeout: float | None = None) -> CNF[Answer]:
    """The whole CNF of a board or a model, with nothing presolved."""
    model = model_of(board, Budget(timeout))
    compiled: CNF[Any] = CNF(model, model.solution)
    return compiled
