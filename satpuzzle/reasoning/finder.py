"""Finding the cheapest ways forward from some marks, with no words."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from satpuzzle.compiler.kernels.memory import PROPAGATORS, opened
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.core import Ints, Mask, jit
from satpuzzle.model import Model, Solution
from satpuzzle.model.pen import VOICES
from satpuzzle.model.variables import ONE_BRIDGE, ONE_VALUE
from satpuzzle.reasoning import desk as at
from satpuzzle.reasoning.desk import DECIDES, NOTABLE, RULES_OUT, TOO_DEAR, VISIBLE, Desk
from satpuzzle.reasoning.inference import ASK, MARK, PRICE, SHRINK, SUPPOSE, TRY, WAVE, infer
from satpuzzle.rows.kinds import IS_GRAPH
from satpuzzle.rows.literals import FALSE, TRUE, Literals
from satpuzzle.rows.state import ASSUMED, CONFLICT, SIZE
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


class Stage(NamedTuple):
    """Some marks, and where the kernel stood once it had drawn what goes without saying."""

    marks: Literals
    base: int  # the length of the trail
    last: int  # and of the agenda


OUTSET = Stage(NOTHING, 0, 0)


class Finder:
    """Holds one trail. It can go `back` to any stage on the way to where it stands.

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
        self.desk = Desk.of(table, group, voice, weight, _roles(model))
        self.role, self.values, self.stage = self.desk.role, self.state.value, OUTSET
        self._truth = np.zeros_like(self.values)  # what is known of the solution
        self._variables = {
            role: np.flatnonzero(self.role[: table.variables + 1] & role).astype(np.int32)
            for role in (VISIBLE, NOTABLE)
        }

    @property
    def trail(self) -> Literals:
        return self.state.trail[: self.state.regs[SIZE]]

    @property
    def marks(self) -> Literals:
        return self.stage.marks

    @property
    def base(self) -> int:
        """How much of the trail is marks, or goes without saying."""
        return self.stage.base

    @property
    def work(self) -> int:
        return self._presolve.work

    @property
    def is_at_rest(self) -> bool:
        return bool(self.desk.regs[at.FIRST] == self.desk.regs[at.LAST])

    def having(self, role: int, literals: Literals) -> Literals:
        return np.asarray(literals[self.role[literals] & role != 0])

    def against(self, side: int) -> Literals:
        """The literals that count against a side of a counting row."""
        start = self.state.start
        literals = self.state.literals[start.item(side >> 1) : start.item((side >> 1) + 1)]
        return -literals if side & 1 else literals

    def is_marked(self, literal: int) -> bool:
        """While the trail stands at the stage."""
        return bool(
            self.values.item(literal) > 0 and self.state.reason.item(abs(literal)) == ASSUMED
        )

    def undecided(self, role: int = VISIBLE) -> Literals:
        """Both literals of each open variable that a player can mark, or else note."""
        variables = self._variables[role][self.values[self._variables[role]] == 0]
        return np.asarray(np.stack([-variables, variables], axis=1).ravel())

    def start(self, marks: Literals) -> None:
        """Begin from marks that some solution has, and draw what goes without saying."""
        self.stage = OUTSET
        self.add(marks)

    def add(self, marks: Literals) -> None:
        """Go back to the stage, and on to another with these marks too."""
        regs, marks = self.desk.regs, marks.astype(np.int32)
        self._resume(marks)
        every = np.concatenate([self.marks, marks])
        self.stage = Stage(every, regs.item(at.BASE), regs.item(at.BASE_LAST))

    def back(self, stage: Stage | None = None) -> None:
        """Take back all that has been drawn since a stage: by default, the latest."""
        self.stage = stage or self.stage
        self._resume(NOTHING)

    def _resume(self, marks: Literals) -> None:
        self.desk.regs[at.BASE], self.desk.regs[at.BASE_LAST] = self.stage[1:]
        self.run(MARK, marks)

    def expect(self, answer: Literals) -> None:
        """Given the only solution, suppose nothing that is true of it, for that cannot fail."""
        self.start(answer)
        self.rest()
        self._truth = self.values.copy()

    def run(self, task: int, literals: Literals = NOTHING) -> int:
        self.budget.check()
        if not self._is_linked and not jit.is_interpreted(infer):
            self._presolve.link(PROPAGATORS, "settle")
            opened(self._spare)[0].regs[PROPAGATORS:] = self.state.regs[PROPAGATORS:]
            self._is_linked = True
        return infer(self._presolve.memory, self._spare, self.desk, task, literals)

    def allow(self, groups: Ints | None) -> None:
        """Let only these reasons speak, or all."""
        self.desk.is_allowed[:] = groups is None
        self.desk.is_allowed[NOTHING if groups is None else groups] = True

    def direct(self) -> Openings | None:
        """Go on by waves to the cheapest values of cells. None if all comes to rest first."""
        regs, waves = self.desk.regs, 0
        regs[at.BEST] = TOO_DEAR
        while not self.is_at_rest and (waves + 1) * WEIGHTS[at.ROUTINE] + at.MARGIN < regs[at.BEST]:
            size, waves = len(self.trail), waves + 1
            self.run(WAVE)
            if len(goals := self.having(DECIDES, self.trail[size:])):
                self.run(PRICE, goals)
        return self._cheapest(self.having(DECIDES, self.trail[self.base :]), is_trial=False)

    def trials(self, literals: Literals, ceiling: int = TOO_DEAR) -> Openings | None:
        """Those of some open literals whose opposites are the cheapest to refute, if any is."""
        desk, enough = self.desk, None
        desk.regs[at.BEST], desk.is_harmless[:], desk.cost[literals] = ceiling, False, TOO_DEAR
        untried = literals[self._truth[literals] >= 0]
        for depth in DEPTHS:
            desk.regs[at.DEPTH], done = depth, 0
            while done < len(untried) and (enough is None or self.work < enough):
                some = INTERPRETED_TRIALS if jit.is_interpreted(infer) else TRIALS_AT_ONCE
                self.run(TRY, untried[done : (done := done + some)])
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
        self.back()
        return self.trials(literals, int(found.costs.min()))

    def refute(self, supposed: int) -> bool:
        """Suppose a literal, and stop at the conflict if there is one."""
        outcome = self.run(SUPPOSE, np.array([supposed], np.int32))
        while outcome != CONFLICT and not self.is_at_rest:
            outcome = self.run(WAVE)
        return outcome == CONFLICT

    def rest(self) -> None:
        while not self.is_at_rest:
            self.run(WAVE)

    def needed(self, row: int, goal: int, literals: Literals) -> Literals:
        """Those that a row cannot spare, to force a goal or else to break. The last go first."""
        self.desk.regs[[at.ROW, at.GOAL, at.FIXED]] = row, goal, 0
        return (kept := literals.astype(np.int32))[: self.run(SHRINK, kept)]

    def forced_by(self, row: int, literals: Literals) -> Literals:
        """What a row that is no counting row makes of these literals alone."""
        self.desk.regs[at.ROW] = row
        return self.desk.causes[: self.run(ASK, literals.astype(np.int32))].copy()

    def _cheapest(self, literals: Literals, *, is_trial: bool) -> Openings | None:
        if not len(literals):
            return None
        costs = self.desk.cost[literals]
        is_cheap = costs <= costs.min() + at.MARGIN
        return Openings(literals[is_cheap], costs[is_cheap], is_trial)


def spelled(model: Model, answer: Solution) -> Literals:
    """All the literals of the answer's variables that a solution has."""
    parts = (
        layer.options * np.where(answer.layers[name][..., None] == layer.values, 1, -1)
        for name, layer in model.layers.items()
    )
    return np.concatenate(list(parts), axis=None, dtype=np.int32)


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
