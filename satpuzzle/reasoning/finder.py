"""Finding the cheapest ways forward from some marks, with no words."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from satpuzzle.compiler.kernels.memory import PROPAGATORS, opened
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.core import Ints, Mask, jit
from satpuzzle.model import Model
from satpuzzle.model.pen import VOICES
from satpuzzle.model.variables import ONE_BRIDGE, ONE_VALUE
from satpuzzle.reasoning import inference as at
from satpuzzle.reasoning.inference import (
    DECIDES,
    NOTABLE,
    RULES_OUT,
    TOO_DEAR,
    VISIBLE,
    Desk,
    infer,
)
from satpuzzle.rows.kinds import IS_GRAPH
from satpuzzle.rows.literals import FALSE, TRUE, Literals
from satpuzzle.rows.state import CONFLICT, SIZE
from satpuzzle.rows.table import COUNT

WEIGHTS = at.REASON, 70, at.ASIDE  # of a counting row, by voice
INTRICATE = 20  # more for a row of another kind
WIDE = 30  # and more again for a rule over the whole board
WORTH_A_TRIAL = 260  # a direct argument that costs more may have a shorter one by contradiction
DEPTHS = 1, 2, 4, 8, 16, TOO_DEAR  # the waves that trials are allowed, pass after pass
TRIALS_AT_ONCE, INTERPRETED_TRIALS = 128, 4  # between looks at the clock
COMPARING_WORK = 3_000_000  # spent on finding a shorter trial, once there is one
NOTHING = np.zeros(0, np.int32)


class Openings(NamedTuple):
    """Literals that follow from the marks at about the least cost."""

    literals: Literals
    costs: Ints
    is_trial: bool  # whether it is by supposing their opposites


class Finder:
    """Holds one trail, which each `start` begins again.

    `table` leaves out the implied rules that hints do without; its `origin` has the model's rows.
    """

    def __init__(self, model: Model) -> None:
        glossary, self.budget = model.glossary, model.budget
        facts = [
            (VOICES.index(h.voice), h.implied is True, h.is_clue, h in (ONE_VALUE, ONE_BRIDGE))
            for h in glossary.headings
        ]
        by_row = np.array(facts, np.int32).reshape(-1, 4)[glossary.heading_of]
        voice, is_spared, is_clue, is_one_value = by_row.T
        self.table = table = glossary.table.select(is_spared == 0)
        self._presolve = Presolve(table, self.budget)
        self._presolve.undo(0)
        self._spare, self.state = self._presolve.memory.copy(), self._presolve.state
        self._is_linked = not table.kinds
        voice, group = voice[table.origin], glossary.groups[table.origin]
        self.is_wide: Mask = IS_GRAPH[table.kind.clip(0)] & (is_clue[table.origin] == 0)
        self.is_one_value: Mask = is_one_value[table.origin] > 0
        weight = np.take(WEIGHTS, voice) + INTRICATE * (table.kind != COUNT) + WIDE * self.is_wide
        size, groups = table.variables + 1, len(glossary.groups) + 1
        entries = len(table.literals) + 3 * table.rows + 2
        sizes = 2 * size - 1, 2 * size - 1, size, size, entries, table.rows, 2 * entries
        sizes_too = size + 1, entries + size, size, groups, groups
        given = group, voice, weight.astype(np.int32), np.ones(groups, np.int32), _roles(model)
        blank = (np.zeros(each, np.int32) for each in (*sizes, *sizes_too))
        self.desk = Desk._make([*given, *blank, np.zeros(at.REGISTERS, np.int64)])
        self.role, self.values, self.marks = self.desk.role, self.state.value, NOTHING
        self._variables = {
            role: np.flatnonzero(self.role[:size] & role).astype(np.int32)
            for role in (VISIBLE, NOTABLE)
        }

    @property
    def trail(self) -> Literals:
        return self.state.trail[: self.state.regs[SIZE]]

    @property
    def base(self) -> int:
        """How much of the trail is marks, or goes without saying."""
        return self.desk.regs.item(at.BASE)

    @property
    def work(self) -> int:
        return self._presolve.work

    @property
    def is_at_rest(self) -> bool:
        return bool(self.desk.regs[at.FIRST] == self.desk.regs[at.LAST])

    def having(self, role: int, literals: Literals) -> Literals:
        return np.asarray(literals[self.role[literals] & role != 0])

    def undecided(self, role: int = VISIBLE) -> Literals:
        """Both literals of each open variable that a player can mark, or else note."""
        variables = self._variables[role][self.values[self._variables[role]] == 0]
        return np.asarray(np.stack([-variables, variables], axis=1).ravel())

    def start(self, marks: Literals) -> None:
        """Begin from marks that some solution has, and draw what goes without saying."""
        self.marks = marks.astype(np.int32)
        self.run(at.MARK, self.marks)

    def run(self, task: int, literals: Literals = NOTHING) -> int:
        self.budget.check()
        if not self._is_linked and not jit.is_interpreted(infer):
            self._presolve.link(PROPAGATORS, "settle")
            opened(self._spare)[0].regs[PROPAGATORS:] = self.state.regs[PROPAGATORS:]
            self._is_linked = True
        return infer(self._presolve.memory, self._spare, self.desk, task, literals)

    def allow(self, groups: Iterable[int] | None) -> None:
        """Let only these reasons speak, or all."""
        self.desk.is_allowed[:] = groups is None
        self.desk.is_allowed[list(groups or ())] = True

    def direct(self) -> Openings | None:
        """Go on by waves to the cheapest values of cells. None if all comes to rest first."""
        regs, waves = self.desk.regs, 0
        regs[at.BEST] = TOO_DEAR
        while not self.is_at_rest and (waves + 1) * WEIGHTS[at.ROUTINE] + at.MARGIN < regs[at.BEST]:
            size, waves = len(self.trail), waves + 1
            self.run(at.WAVE)
            if len(goals := self.having(DECIDES, self.trail[size:])):
                self.run(at.PRICE, goals)
        return self._cheapest(self.having(DECIDES, self.trail[self.base :]), is_trial=False)

    def trials(self, literals: Literals, ceiling: int = TOO_DEAR) -> Openings | None:
        """Those of some open literals whose opposites are the cheapest to refute, if any is."""
        desk, enough = self.desk, None
        desk.regs[at.BEST], desk.is_harmless[:], desk.cost[literals] = ceiling, False, TOO_DEAR
        untried = literals
        for depth in DEPTHS:
            desk.regs[at.DEPTH], done = depth, 0
            while done < len(untried) and (enough is None or self.work < enough):
                some = INTERPRETED_TRIALS if jit.is_interpreted(infer) else TRIALS_AT_ONCE
                self.run(at.TRY, untried[done : (done := done + some)])
                if enough is None and desk.regs[at.BEST] < TOO_DEAR:
                    enough = self.work + COMPARING_WORK
            untried = untried[(desk.cost[untried] == TOO_DEAR) & (desk.is_harmless[-untried] == 0)]
            if desk.regs[at.BEST] <= at.SUPPOSITION + (depth + 2) * WEIGHTS[at.ROUTINE]:
                break
        return self._cheapest(literals, is_trial=True) if desk.regs[at.BEST] < ceiling else None

    def shorter(self, found: Openings) -> Openings | None:
        """Trials that beat a long direct argument to something that follows by propagation."""
        if found.costs.min() <= WORTH_A_TRIAL:
            return None
        self.rest()
        literals = self.having(DECIDES, self.trail[self.base :])
        self.start(self.marks)
        return self.trials(literals, int(found.costs.min()))

    def refute(self, supposed: int) -> bool:
        """Suppose a literal, and stop at the conflict if there is one."""
        outcome = self.run(at.SUPPOSE, np.array([supposed], np.int32))
        while outcome != CONFLICT and not self.is_at_rest:
            outcome = self.run(at.WAVE)
        return outcome == CONFLICT

    def rest(self) -> None:
        while not self.is_at_rest:
            self.run(at.WAVE)

    def needed(self, row: int, goal: int, literals: Literals) -> Literals:
        """Those that a row cannot spare, to force a goal or else to break. The last go first."""
        self.desk.regs[[at.ROW, at.GOAL, at.FIXED]] = row, goal, 0
        return (kept := literals.astype(np.int32))[: self.run(at.SHRINK, kept)]

    def forced_by(self, row: int, literals: Literals) -> Literals:
        """What a row that is no counting row makes of these literals alone."""
        self.desk.regs[at.ROW] = row
        return self.desk.causes[: self.run(at.ASK, literals.astype(np.int32))].copy()

    def _cheapest(self, literals: Literals, *, is_trial: bool) -> Openings | None:
        if not len(literals):
            return None
        costs = self.desk.cost[literals]
        is_cheap = costs <= costs.min() + at.MARGIN
        return Openings(literals[is_cheap], costs[is_cheap], is_trial)


def _roles(model: Model) -> Ints:
    role = np.zeros(2 * model.variables + 1, np.int32)
    role[model.variables + 1 :] = RULES_OUT
    for literals, _ in model.ledger.captions:
        role[literals] |= NOTABLE
        role[-literals] |= NOTABLE
    for layer in model.layers.values():
        if layer.is_choice:
            role[layer.literals], role[-layer.literals] = VISIBLE | DECIDES, VISIBLE | RULES_OUT
        else:
            role[layer.literals] = VISIBLE | DECIDES
            role[-layer.literals] = VISIBLE | DECIDES | RULES_OUT
    role[[TRUE, FALSE]] = 0
    return role
