"""Which literals are true in some solution: by short searches, by learning, and by witnesses."""

import numpy as np

from satpuzzle.compiler.learning import Learner, learnt_solutions
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.compiler.subjects import Subject
from satpuzzle.core import Mask
from satpuzzle.counting.wide_total import has_wide_total
from satpuzzle.driver.query import Query
from satpuzzle.driver.search import Search, shortcut
from satpuzzle.driver.witnesses import Witnesses
from satpuzzle.model import Solution
from satpuzzle.rows.kinds import DEAR
from satpuzzle.rows.literals import Assignment, Literals
from satpuzzle.rows.runs import RUNS

MOST_LISTED = 300  # solutions
MOST_TRIED = 5000  # literals, by a search each; beyond that, decision diagrams are quicker
SHORT = 20  # backtracking gets this share of a search's patience
LONG, LONG_ON_A_GRAPH = 10, 200  # and learning this multiple; a SAT solver is slow on graphs
MOST_IN_VAIN = 3  # searches that backtracking cannot finish, and that learning shows no solution


def all_by_shortcut(subject: Subject, query: Query) -> list[Solution] | None:
    """Every solution, if they are few and the puzzle's own argument can show that."""
    wanted = MOST_LISTED if getattr(subject, "shortcut_can_list", False) else 2
    found = shortcut(subject, wanted, query)
    return found if found is not None and len(found) < wanted else None


def first_two(search: Search) -> list[Assignment]:
    """Up to two solutions, from a copy of a search that has not begun."""
    table, query = search.table, search.query
    copy = search.presolve and Presolve(table, query.budget, search.presolve)
    return [values.copy() for values in Search(table, query, copy).assignments(2)]


def possible(literals: Literals, search: Search, examples: list[Assignment]) -> Mask:
    """For each literal, whether some solution has it. The examples are the `first_two`."""
    found = np.zeros(2 * search.table.variables + 1, np.bool_)
    for values in examples:
        found |= values > 0
    if len(examples) < 2 or _by_searches(literals[~found[literals]], search, found):
        return found[literals]
    settled, sought = search.settle(), np.zeros_like(found)
    assert settled is not None
    sought[literals] = ~found[literals] & (settled[literals] == 0)
    witnesses = Witnesses(search, settled, examples[0], sought)
    witnesses.finish()
    return (found | witnesses.found)[literals]


def _by_searches(literals: Literals, search: Search, found: Mask) -> bool:
    """Mark the literals of some solutions as found. Returns whether no others can be."""
    presolve, table = search.presolve, search.table
    if not (presolve and table.is_propagated) or has_wide_total(table, presolve.values):
        return False
    if len(literals := literals[presolve.values[literals] == 0]) > MOST_TRIED:
        return False
    _one_by_one(literals, presolve, search.patience, found)
    literals = literals[~found[literals] & (presolve.values[literals] == 0)]
    if not len(literals) or RUNS in table.kinds:
        return not len(literals)
    presolve.probe(3 * len(table.literals), lightly=True)
    learner, times = Learner(presolve), LONG if DEAR.isdisjoint(table.kinds) else LONG_ON_A_GRAPH
    unmet = learner.unmet(literals, times * search.patience)
    for values in learner.found:
        found |= values > 0
    return learner.is_exhausted or not len(unmet)


def _one_by_one(literals: Literals, presolve: Presolve, patience: int, found: Mask) -> None:
    """Suppose each literal that is not yet found, and deny those that lead to no solution.

    Hard refutations have much in common, so after a few the rest are left to a single search.
    """
    rng, in_vain = np.random.default_rng(0), 0
    for literal in rng.permutation(literals).tolist():
        if found[literal] or presolve.values[literal] < 0 or in_vain == MOST_IN_VAIN:
            continue
        length = len(presolve.trail)
        presolve.assume(literal)
        presolve.shuffle(rng)  # so that each solution shows much that is new
        solved: list[Assignment] | None
        solved = [presolve.values.copy() for _ in presolve.solutions(1, patience // SHORT)]
        is_known = solved or presolve.is_exhausted
        presolve.abandon_search()
        if not is_known:
            solved = learnt_solutions(presolve, 1, patience)
            in_vain += not solved
        presolve.undo(length)
        if solved:
            found |= solved[0] > 0
        elif solved is not None:
            presolve.assume(-literal)
