"""A ladder's technique as a step, with the rows and marks that it relies on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import numpy as np

from satpuzzle.core import Mask
from satpuzzle.model import Model
from satpuzzle.reasoning.finder import Finder
from satpuzzle.reasoning.ladder import Ladder
from satpuzzle.reasoning.proofs import Step, fewest, traced
from satpuzzle.reasoning.vocabulary import Vocabulary
from satpuzzle.rows.literals import Literals
from satpuzzle.rows.table import COUNT, Table


def by_pattern(model: Model, finder: Finder, words: Vocabulary, ladder: Ladder) -> Step | None:
    if "grid" not in model.layers or not ladder.rungs:
        return None
    options = model.layers["grid"].options
    possible = finder.values[options] >= 0
    found = ladder.deduce(model.board, possible.copy(), model.budget)
    if found is None or not (gone := found.ruled_out & possible).any():
        return None
    scopes, glossary = found.scope, model.glossary
    if not isinstance(scopes, Mapping):
        scopes = dict.fromkeys((rule.name for rule in glossary.headings), scopes)
    cited, relied = np.zeros(finder.table.rows, np.bool_), np.zeros_like(possible)
    for name, scope in scopes.items():
        relied |= (whole := np.broadcast_to(np.atleast_3d(scope), options.shape))
        named = np.array([rule.name == name for rule in glossary.headings], np.bool_)
        cited |= named[glossary.heading_of][finder.table.origin] & _within(
            finder.table, options[whole]
        )
    cited &= finder.table.per_row(finder.values[finder.table.literals] == 0) > 0
    relied = relied if found.relies_on is None else np.atleast_3d(found.relies_on)
    literals, needs = (-options[gone]).tolist(), -options[relied & ~possible]
    proof = traced(finder, words, _needs(finder, words, np.flatnonzero(cited), literals, needs))
    rows = finder.table.origin[cited].tolist()
    return Step(literals, [proof], None, rows, found)


def _needs(
    finder: Finder, words: Vocabulary, rows: Literals, goals: Iterable[int], known: Literals
) -> list[int]:
    """A pattern in one row of a kind that can be asked uses only some of what is known."""
    known = known[abs(known) > 1]
    if len(rows) != 1 or finder.table.kind[rows[0]] <= COUNT:
        return list(known.tolist())
    used: list[int] = []
    for goal in goals:
        used += fewest(finder, words, int(rows[0]), goal, known, used)
    return used


def _within(table: Table, scope: Literals) -> Mask:
    """By row, whether it has answer variables and all of them are in a scope."""
    standing = 2 * table.is_answer.astype(np.int8)  # helper 0, inside 1, outside 2
    standing[np.abs(scope)] //= 2
    furthest = np.maximum.reduceat(np.append(standing[np.abs(table.literals)], 0), table.start[:-1])
    return np.asarray((furthest == 1) & (table.sizes > 0))
