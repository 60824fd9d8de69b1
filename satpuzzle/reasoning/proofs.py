"""Finding the easiest cell to decide from some marks, with an argument trimmed to what it needs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from satpuzzle.compiler.kernels.memory import BROKEN
from satpuzzle.core import Ints, Mask
from satpuzzle.model import Model
from satpuzzle.reasoning.ladder import Ladder
from satpuzzle.reasoning.levels import CHAINS, HORN, TRIALS, Reasoner
from satpuzzle.reasoning.wording import MOST_QUOTED, Vocabulary, quoted, stated, would_follow
from satpuzzle.rows import kinds
from satpuzzle.rows.literals import TRUE, Assignment, Literals
from satpuzzle.rows.table import COUNT, Table


class Step(NamedTuple):
    """Literals that follow from some rows of the model, once those that it `needs` are true."""

    literals: list[int]
    rows: list[int]
    needs: list[int]
    level: str | None  # None for a ladder's technique
    rung: str | None
    sentence: str


class Prover:
    """Works from `marked` by propagation, then the ladder's techniques, then contradictions."""

    def __init__(self, model: Model, table: Table, words: Vocabulary, marked: Assignment) -> None:
        self.model, self.table, self.words, self.marked = model, table, words, marked
        self.ladder: Ladder = model.board.ladder or Ladder()
        self.rest = table.simplified(marked)
        self.pressed: set[int] = set()  # rows that were used for what they need, not what they bar
        self._before = np.zeros_like(marked)  # for one row at a time, what was known when it acted
        self._lemmas: dict[int, Step] = {}  # by each literal that it gave

    def prove(self) -> list[Step] | None:
        """Steps of which the last decides cells. None if it would take search."""
        step = self._technique(self.marked, is_lead=True) if self.ladder.leads else None
        if step and self.words.decides[step.literals].any():
            return [step]
        self.reasoner = reasoner = Reasoner(self.rest, self.model.budget)
        while not self.words.decides[reasoner.trail].any():
            self.model.budget.check()
            step = self._technique(self.values) or self._contradiction()
            if step is None:
                return None
            if self.words.decides[step.literals].any():
                return self._trimmed(step)
            for literal in step.literals:
                if reasoner.values[literal] == 0:
                    self._lemmas[literal] = step
                    reasoner.assume(literal)
        return self._trimmed(self._propagation())

    @property
    def values(self) -> Assignment:
        """All that is known so far."""
        return self.marked | self.reasoner.values

    def _propagation(self) -> Step:
        trail, decides = self.reasoner.trail, self.words.decides
        sides = self.reasoner.state.reason[np.abs(trail)]
        easiest = int(np.argmax(trail == self.reasoner.easiest(trail[decides[trail]])))
        bursts = np.cumsum(np.diff(sides, prepend=-2) != 0)
        goals = trail[(bursts == bursts[easiest]) & decides[trail]].tolist()
        rows, needs, _ = self._trace(goals, 0)
        last, *others = self.model.reasons(rows)
        if len(others) >= MOST_QUOTED:
            others = [reason for reason in others if reason.is_clue]
        because = "; ".join(map(str, [last, *others[: MOST_QUOTED - 1]]))
        if len(others) >= MOST_QUOTED:
            because += f"; and {len(others) - MOST_QUOTED + 1} more"
        sentence = f"{stated(self.words.facts(goals), most=None)}: {because}."
        shown = self.words.facts(n for n in needs if decides[n])
        if shown and kinds.bearing(int(self.table.kind[rows[0]]), 0) > 0:
            sentence += f" No other way is left now that {stated(shown)}."
        return Step(goals, rows, needs, HORN, None, sentence)

    def _technique(self, values: Assignment, *, is_lead: bool = False) -> Step | None:
        if "grid" not in self.model.layers or not self.ladder.rungs:
            return None
        options = self.model.layers["grid"].options
        possible = values[options] >= 0
        found = self.ladder.deduce(self.model.board, possible.copy(), self.model.budget)
        if found is None or not (gone := found.ruled_out & possible).any():
            return None
        left = possible & ~gone
        settled = (left.sum(axis=-1) == 1) & gone.any(axis=-1) & is_lead
        literals = (
            options[left & settled[..., None]] if settled.any() else -options[gone]
        ).tolist()
        rules, rule_of = self.model.glossary.headings, self.model.glossary.heading_of
        scopes = found.scope
        if not isinstance(scopes, Mapping):
            scopes = dict.fromkeys((rule.name for rule in rules), scopes)
        cited, relied = np.zeros(self.table.rows, np.bool_), np.zeros_like(possible)
        for name, scope in scopes.items():
            relied |= (whole := np.broadcast_to(np.atleast_3d(scope), options.shape))
            named = np.array([rule.name == name for rule in rules], np.bool_)[rule_of]
            cited |= named & self._confined_to(options[whole])
        rows = self.rest.origin[cited[self.rest.origin]].tolist()
        relied = relied if found.relies_on is None else np.atleast_3d(found.relies_on)
        needs = (-options[relied & ~possible]).tolist()
        outcome = stated(self.words.facts(literals), most=None)
        sentence = f"{found.sentence[:1].upper()}{found.sentence[1:]}, so {outcome}."
        return Step(literals, rows, needs, None, found.rung, sentence)

    def _confined_to(self, scope: Literals) -> Mask:
        """By row, whether it has answer variables and all of them are in a scope."""
        table = self.table
        standing = 2 * table.is_answer.astype(np.int8)  # helper 0, inside 1, outside 2
        standing[np.abs(scope)] //= 2
        furthest = np.maximum.reduceat(
            np.append(standing[np.abs(table.literals)], 0), table.start[:-1]
        )
        return np.asarray((furthest == 1) & (table.sizes > 0))

    def _contradiction(self) -> Step | None:
        reasoner, floor = self.reasoner, len(self.reasoner.trail)
        for answer in True, False:
            variables = reasoner.undecided(answer=answer)
            for level in CHAINS, TRIALS:
                if supposed := reasoner.refute(level, variables[self.marked[variables] == 0]):
                    rows, needs, drawn = self._trace([], floor, int(reasoner.state.regs[BROKEN]))
                    reasoner.undo(floor)
                    sentence = self._told(supposed, drawn, rows)
                    return Step([-supposed], rows, needs, level, None, sentence)
        return None

    def _told(self, supposed: int, drawn: list[int], rows: list[int]) -> str:
        facts = self.words.facts([supposed])
        if not facts:
            return ""  # a helper has no name, so such steps are told together
        drawn.remove(supposed)
        following = self.words.facts([n for n in drawn if self.words.decides[n]] or drawn)
        if facts[0].holds:
            following = [fact for fact in following if fact.place != facts[0].place]
        chain = f"{would_follow(following)}, and then " if following else ""
        (broken, *others), outcome = self.model.reasons(rows), stated(self.words.facts([-supposed]))
        if others and not following:
            chain = f"then with {quoted(others)}, "
        supposition = f"If {facts[0].place} were {facts[0].word}"
        return f"{supposition}, {chain}'{broken}' could not be met. So {outcome}."

    def _trimmed(self, last: Step) -> list[Step]:
        """The lemmas that a step rests on, and the step, each needing only marks and lemmas."""
        steps, waiting = dict[int, Step](), [last]
        while waiting:
            step = waiting.pop()
            if id(step) not in steps:
                rows, needs, _ = self._trace(step.needs, 0)
                steps[id(step)] = step._replace(rows=step.rows + rows, needs=needs)
                waiting += [self._lemmas[need] for need in needs if need in self._lemmas]
        order = dict.fromkeys(map(id, [*self._lemmas.values(), last]))
        return [steps[key] for key in order if key in steps]

    def _trace(
        self, goals: Iterable[int], floor: int, broken: int | None = None
    ) -> tuple[list[int], list[int], list[int]]:
        """Work back from literals or a broken side, as far as marks, lemmas and place `floor`.

        Returns the rows used, latest first; the literals stopped at; and those passed, in order.
        """
        trail, reason = self.reasoner.trail, self.reasoner.state.reason
        # By literal, when it became true: marks before the trail, and the others never.
        since = np.where(self.marked > 0, -1, len(trail))
        since[trail] = np.arange(len(trail))
        rows, needs, passed = list[int](), list[int](), list[int]()
        waiting = list(goals)
        if broken is not None:
            rows.append(int(self.rest.origin[broken >> 1]))
            waiting = self._causes(broken, since, len(trail), 0)
        seen = {TRUE}
        for literal in waiting:
            if literal in seen:
                continue
            seen.add(literal)
            if since[literal] < floor or literal in self._lemmas:
                needs.append(literal)
                continue
            passed.append(literal)
            if (side := int(reason[abs(literal)])) >= 0:
                rows.append(int(self.rest.origin[side >> 1]))
                waiting += self._causes(side, since, since[literal], literal)
        return rows, needs, sorted(passed, key=since.item)

    def _causes(self, side: int, since: Ints, now: int, forced: int) -> list[int]:
        """The earlier literals that made a side force one, or break."""
        row = int(self.rest.origin[side >> 1])
        if side & 1 or self.table.kind[row] != COUNT:
            self.pressed.add(row)
        literals, before = self.table.row(row), self._before
        before[literals] = (since[literals] < now).astype(np.int8) - (since[-literals] < now)
        before[-literals] = -before[literals]
        causes: list[int] = kinds.causes(self.table, row, side, before, forced).tolist()
        return causes
