"""The whole CNF of a board, for outside solvers and for study."""

import functools
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple

import numpy as np

from satpuzzle.boards.board import Answer
from satpuzzle.compiler.costs import Costs, costs_of
from satpuzzle.compiler.formulas import FormulaModel
from satpuzzle.compiler.lower import Clauses, lower
from satpuzzle.core import Budget, PuzzleError, write_atomically
from satpuzzle.core.arrays import counts_in, offsets
from satpuzzle.core.display import summary
from satpuzzle.formats.dimacs import literal_line, preamble
from satpuzzle.formats.solver_output import printed_literals
from satpuzzle.model import Model
from satpuzzle.rows.cardinality import Encoding
from satpuzzle.rows.literals import TRUE, Assignment, assigned, blank_assignment, to_dimacs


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
    cardinality: str  # the encoding that was asked for
    cardinality_rows: int  # the counting rows that it wrote
    fallback_rows: int  # those that it cannot write, which got the default


class CNF(Generic[Answer]):
    """A model's clauses, with variables numbered from 1."""

    def __init__(
        self,
        model: Model,
        read: Callable[[Assignment], Answer],
        cardinality: str | None = None,
        budget: Budget | None = None,
    ) -> None:
        self.model, self.encoding = model, Encoding(cardinality)
        self._read, self._goal = read, model.objective
        table = model.table()
        self._variables = table.variables
        lowered = lower(table, budget or Budget(), self.encoding)
        literals = to_dimacs(lowered.literals)  # the constant is in no clause
        self.flat = Clauses(lowered.variables - TRUE, literals, lowered.sizes, lowered.origin)
        self.answer_variables: list[int] = (np.flatnonzero(table.is_answer) - TRUE).tolist()

    @functools.cached_property
    def clauses(self) -> list[list[int]]:
        return self.flat.tolist()

    @functools.cached_property
    def stats(self) -> CNFStats:
        variables, literals, sizes, origin = self.flat
        positives = counts_in(literals > 0, offsets(sizes))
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
            cardinality=self.encoding.name,
            cardinality_rows=self.encoding.rows,
            fallback_rows=self.encoding.fallback_rows,
        )

    def meanings(self) -> Iterator[tuple[int, str]]:
        """Each answer variable, and what it says when true. A formula's need no names."""
        for layer in () if isinstance(self.model, FormulaModel) else self.model.layers.values():
            options = layer.options
            for *index, option in np.argwhere(
                (options > TRUE) & (options <= self._variables)
            ).tolist():
                place = layer.place(tuple(index))
                named = f"{layer.name} {place}" if layer.site else " ".join(place.split())
                yield int(options[(*index, option)]) - TRUE, f"{named} = {layer.values[option]}"

    def to_dimacs(
        self, path: str | os.PathLike[str] | None = None, *, objective: bool = True
    ) -> str:
        """DIMACS text, with the answer variables named in comments; also saved, given a path.

        It cannot hold an objective, so it refuses a model with one unless `objective` is false.
        """
        if self._goal and objective:
            advice = "use to_wcnf(), or to_dimacs(objective=False) for the constraints alone"
            raise PuzzleError(f"DIMACS CNF cannot hold this model's objective: {advice}")
        size = self.flat.variables, len(self.flat.sizes)
        return _saved(preamble(*size, self.answer_variables, self._names()) + self._body(), path)

    def to_wcnf(self, path: str | os.PathLike[str] | None = None) -> str:
        """The same for a MaxSAT solver, in the WCNF of the MaxSAT Evaluation 2022.

        The first line says how the objective follows from the solver's cost.
        """
        prices, least, definitions, _ = self._costs
        sign = self._goal.sign if self._goal else 1
        hard = self._body() + "".join(literal_line(to_dimacs(each)) for each in definitions)
        parts = [f"c objective = {sign * least} {'+' if sign > 0 else '-'} cost\n", self._names()]
        parts += [f"h {line}" for line in hard.splitlines(keepends=True)]
        parts += [f"{price} {-to_dimacs(literal)} 0\n" for literal, price in prices.items()]
        return _saved("".join(parts), path)

    def decode(self, model: Iterable[int] | str) -> Answer:
        """The answer in a solver's model: a list of literals, or the solver's printed output.

        Variables left out are false. A model that breaks a clause is refused.
        """
        _, literals, sizes, _ = self.flat
        listed = (
            printed_literals(model, bool(self._goal))
            if isinstance(model, str)
            else list(map(int, model))
        )
        last = self._costs.variables - TRUE
        if any(abs(literal) > last for literal in listed):
            raise PuzzleError(f"the model has variables beyond this formula's {last}")
        signs = np.full(last + 1, -1, np.int8)
        signs[[literal for literal in listed if literal > 0]] = 1
        true = signs[np.abs(literals)] == np.sign(literals)
        broken = np.flatnonzero(counts_in(true, offsets(sizes)) == 0)
        if len(broken):
            raise PuzzleError(f"the model does not satisfy clause {broken[0] + 1}")
        own = np.arange(2, self._variables + 1)
        return self._read(assigned(blank_assignment(self._variables), own, signs[own - TRUE]))

    def __repr__(self) -> str:
        return f"<CNF of {self.flat.variables:,} variables and {len(self.flat.sizes):,} clauses>"

    def _repr_html_(self) -> str:
        return summary("cnf_html", self)

    @functools.cached_property
    def _costs(self) -> Costs:
        last = self.flat.variables + TRUE
        return costs_of(self._goal, last) if self._goal else Costs({}, 0, [], last)

    def _names(self) -> str:
        return "".join(f"c {variable} {meaning}\n" for variable, meaning in self.meanings())

    def _body(self) -> str:
        variables, literals, sizes, _ = self.flat
        words = np.array([f"{n} " for n in [*range(variables + 1), *range(-variables, 0)]], object)
        words[0] = "0\n"
        return "".join(words[np.insert(literals, offsets(sizes)[1:], 0)].tolist())


def _saved(text: str, path: str | os.PathLike[str] | None) -> str:
    if path is not None:
        write_atomically(path, text)
    return text
