"""The last resort of a hint: a few reasons that leave no case in which a value is otherwise."""

from collections.abc import Iterator, Sequence

import numpy as np

from satpuzzle.compiler.presolve import Presolve
from satpuzzle.core import Cell, Mask
from satpuzzle.driver.cores import minimal_core
from satpuzzle.driver.query import Query
from satpuzzle.model import Model
from satpuzzle.model.reasons import DEFINITION
from satpuzzle.reasoning.cases import LEAST_PATIENCE, Cases, Denial, Trimmer
from satpuzzle.reasoning.desk import DECIDES, SILENT, SPOKEN
from satpuzzle.reasoning.finder import Finder
from satpuzzle.reasoning.levels import SEARCH
from satpuzzle.reasoning.proofs import Step, traced
from satpuzzle.reasoning.trials import MANY
from satpuzzle.reasoning.vocabulary import Vocabulary
from satpuzzle.rows.literals import TRUE, Literals
from satpuzzle.rows.loop import LOOP
from satpuzzle.rows.table import COUNT, Table

MOST_COMPARED = 200  # values, by how far their opposites propagate
# How many of the best race to be proved, and for how many steps of work each.
HEATS = (16, 60_000), (8, 400_000), (4, 1_500_000), (2, 6_000_000)
MOST_BYSTANDERS = 4  # of long tallies, which go first
MOST_DECIDED = 6  # by one step
LONG_TALLY = 30  # literals


class Searcher:
    """Finds one step, from the finder's stage. Rows here are those that are still open."""

    def __init__(self, model: Model, finder: Finder, words: Vocabulary, query: Query) -> None:
        self.glossary, self.finder, self.words, self.query = model.glossary, finder, words, query
        finder.back()
        numbered = finder.table._replace(origin=np.arange(finder.table.rows, dtype=np.int32))
        self.table = numbered.simplified(finder.values)  # its `origin` has the finder's rows

    def step(self, forced: Literals, near: Sequence[Cell]) -> Step:
        """Prove whichever is the easiest of the literals that every solution has."""
        goals = self._by_reach(self.words.nearest_first(self.finder.having(DECIDES, forced), near))
        goal, rows = goals[0], np.ones(self.table.rows, np.bool_)
        if not self.table.is_propagated:
            return self._step([goal], self._by_solver(goal))
        if not (denial := self._first_to_fail(self._bystanders(forced)[:MOST_BYSTANDERS] + goals)):
            # Nothing short can be said, but all the rules together leave no doubt.
            return self._step(self._neighbours(goal, forced)[:MOST_DECIDED].tolist(), rows)
        trimmer = Trimmer(self.table, self._granted(), denial, self.query.budget)
        trimmer.trim(self._named(goal := denial.literal)[::-1])
        rows, patience = trimmer.denial.cases.rows, LEAST_PATIENCE + 3 * trimmer.denial.work
        if alike := self._alike(goal, forced, rows, patience):
            return self._step([goal], rows)._replace(alike=alike)
        others = self._neighbours(goal, forced)
        others = Cases(self.table, rows, self.query.budget, others).forced(others, 2 * patience)
        return self._step([goal, *others[others != goal][: MOST_DECIDED - 1].tolist()], rows)

    def _step(self, literals: list[int], rows: Mask) -> Step:
        finder, cited = self.finder, self.table.origin[rows]
        held = finder.table.select(cited).literals
        true = np.unique(held * finder.values[held])
        proof = traced(finder, self.words, true[abs(true) > TRUE].tolist())
        return Step(literals, [proof], SEARCH, finder.table.origin[cited].tolist())

    def _by_reach(self, goals: Literals) -> list[int]:
        """First those whose opposites go furthest by propagation."""
        presolve, reach = Presolve(self.table, self.query.budget), {}
        known = len(presolve.trail)
        for literal in goals[:MOST_COMPARED].tolist():
            presolve.assume(-literal)
            reach[literal] = -len(presolve.trail)
            presolve.undo(known)
        return sorted(reach, key=reach.__getitem__)

    def _first_to_fail(self, goals: list[int]) -> Denial | None:
        rows, denials = np.ones(self.table.rows, np.bool_), dict[int, Denial]()
        cases = Cases(self.table, rows, self.query.budget, np.array(goals))
        for runners, patience in HEATS:
            for goal in goals[:runners]:
                denials[goal] = denials.get(goal) or cases.denying(goal)
                if denials[goal].fails(patience):
                    return denials[goal]
        return None

    def _by_solver(self, goal: int) -> Mask:
        """A lazy rule has no propagator, so only a SAT solver's models can be put to it."""
        rows = np.zeros(self.table.rows, np.bool_)
        parts, numbers = self._reasons(goal, ~rows), np.arange(len(rows), dtype=np.int32)
        table = self.table._replace(origin=numbers).pinned(np.array([-goal]))
        for number in minimal_core(table, parts, self.query) or []:
            rows[parts[number]] = True
        return rows

    def _named(self, goal: int) -> list[list[int]]:
        """The reasons that a sentence might name: the routine ones, and then the others."""
        voice = self.finder.desk.voice[self.table.origin]
        is_routine = (voice != SPOKEN) & (voice != SILENT)
        is_routine &= ~self.finder.is_one_value[self.table.origin]
        return self._reasons(goal, is_routine) + self._reasons(goal, voice == SPOKEN)

    def _reasons(self, goal: int, wanted: Mask) -> list[list[int]]:
        """The rows of each, the nearest first."""
        table, words, groups = self.table, self.words, dict[int, list[int]]()
        remoteness = np.append(words.distances(table.literals, words.cells([goal])), 0)
        rows = np.argsort(np.maximum.reduceat(remoteness, table.start[:-1]), kind="stable")
        rows = rows[wanted[rows]]
        numbers = self.finder.desk.group[table.origin[rows]]
        for row, group in zip(rows.tolist(), numbers.tolist(), strict=True):
            groups.setdefault(group, []).append(row)
        return list(groups.values())

    def _granted(self) -> Mask:
        """What propagators rely on: that an unknown has one value, and a loop's own corners."""
        table, headings = self.table, self.glossary.headings
        blocks = self.glossary.heading_of[self.finder.table.origin[table.origin]]
        loops = {headings[block].name for block in blocks[table.kind == LOOP]}
        is_relied_on = np.array([each is DEFINITION or each.name in loops for each in headings])
        is_one_value = self.finder.is_one_value[table.origin]
        return np.asarray((table.kind == COUNT) & (is_one_value | is_relied_on[blocks]))

    def _neighbours(self, goal: int, forced: Literals) -> Literals:
        values = self.finder.having(DECIDES, forced)
        nearest = self.words.nearest_first(values[values != goal], self.words.cells([goal]))
        return np.append(goal, nearest[: 3 * MOST_DECIDED])

    def _alike(self, goal: int, forced: Literals, rows: Mask, patience: int) -> list[int]:
        """Literals that these rows only count, in one tally: what holds of one holds of all."""
        part = self.table.select(rows)
        for counted in _tallied(part, forced):
            alike: list[int] = counted[np.bincount(abs(part.literals))[abs(counted)] == 1].tolist()
            if len(alike) >= MANY:
                cases = Cases(self.table, rows, self.query.budget, counted)
                if goal in alike or cases.denying(alike[0]).fails(patience):
                    return [each for each in alike if each != goal]
        return []

    def _bystanders(self, forced: Literals) -> list[int]:
        """For each long tally, the literal that has least to do with anything else."""
        mentions = np.bincount(abs(self.table.literals))
        return [int(each[mentions[abs(each)].argmin()]) for each in _tallied(self.table, forced)]


def _tallied(table: Table, forced: Literals) -> Iterator[Literals]:
    """For each side of a counting row, the forced literals that spare it, if they are very many."""
    for row in np.flatnonzero((table.kind == COUNT) & (table.sizes >= LONG_TALLY)).tolist():
        literals, lo, hi = table.row(row), table.lo[row], table.hi[row]
        for sparing, is_limited in (-literals, hi < len(literals)), (literals, lo > 1):
            if is_limited and len(found := np.intersect1d(sparing, forced)) >= LONG_TALLY:
                yield found
