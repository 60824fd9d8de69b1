"""The last resort of a hint: a smallest set of reasons and marks, found by a SAT solver."""

from collections.abc import Sequence

import numpy as np

from satpuzzle.core import Cell
from satpuzzle.driver.cores import minimal_core
from satpuzzle.driver.query import Query
from satpuzzle.model import Model
from satpuzzle.reasoning.finder import Finder
from satpuzzle.reasoning.levels import SEARCH
from satpuzzle.reasoning.proofs import traced
from satpuzzle.reasoning.steps import Step
from satpuzzle.reasoning.vocabulary import Vocabulary
from satpuzzle.rows.literals import TRUE, Literals

MOST_COMPARED = 200


def by_search(
    model: Model,
    finder: Finder,
    words: Vocabulary,
    forced: Literals,
    near: Sequence[Cell],
    query: Query,
) -> Step:
    """Prove one of the forced literals: that whose opposite goes furthest by propagation."""
    forced = forced[np.argsort(words.distances(forced, near), kind="stable")][:MOST_COMPARED]
    reach = []
    for literal in forced.tolist():
        finder.start(finder.marks)
        finder.refute(-literal)
        reach.append(len(finder.trail))
    goal = int(forced[np.argmax(reach)])
    finder.start(finder.marks)
    rest, glossary = finder.table.simplified(finder.values), model.glossary
    remoteness = np.append(words.distances(rest.literals, words.cells([goal])), 0)
    remoteness = np.maximum.reduceat(remoteness, rest.start[:-1])
    groups: dict[int, list[int]] = {}
    for row in rest.origin[np.argsort(remoteness, kind="stable")].tolist():
        groups.setdefault(glossary.groups.item(row), []).append(row)
    table, parts = rest.pinned(np.array([-goal]), glossary.table.rows), list(groups.values())
    rows = [row for number in minimal_core(table, parts, query) or [] for row in parts[number]]
    literals = glossary.table.select(np.array(rows, np.int64)).literals
    true = np.unique(literals * finder.values[literals])
    return Step([goal], [traced(finder, words, true[abs(true) > TRUE].tolist())], SEARCH, rows)
