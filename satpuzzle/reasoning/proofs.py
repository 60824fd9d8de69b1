"""Reading an argument off the finder's trail, cut down to the marks that it needs."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from satpuzzle.compiler.kernels.memory import BROKEN, HEAD
from satpuzzle.reasoning.desk import ROUTINE, SILENT, VISIBLE, is_trifle
from satpuzzle.reasoning.finder import Finder
from satpuzzle.reasoning.ladder import Deduction
from satpuzzle.reasoning.vocabulary import Vocabulary
from satpuzzle.rows.literals import TRUE, Literals
from satpuzzle.rows.state import ASSUMED
from satpuzzle.rows.table import COUNT

FAULT = 0  # stands for the broken row, where a literal would
SHORT_ROW = 16  # literals, for which NumPy is slower than a loop
MOST_SHARED = 100  # literals of a row, for it to look among those that the proof has already


class Inference(NamedTuple):
    """One row forces one literal, or breaks."""

    literal: int
    row: int  # in the finder's table
    group: int
    causes: list[int]
    is_trifle: bool
    is_silent: bool
    is_pressed: bool  # the row ran out of ways to be met, as against having had enough


class Proof(NamedTuple):
    inferences: dict[int, Inference]  # by literal, each after its causes
    marks: list[int]
    supposed: int = 0

    @property
    def paid(self) -> list[Inference]:
        """Those that do not go without saying."""
        return [each for each in self.inferences.values() if not each.is_trifle]

    @property
    def spoken(self) -> set[int]:
        return {each.group for each in self.paid if not each.is_silent}

    def hypothetical(self) -> set[int]:
        """The literals that rest on the supposition."""
        resting = {self.supposed} if self.supposed else set()
        for each in self.inferences.values():
            if not resting.isdisjoint(each.causes):
                resting.add(each.literal)
        return resting

    def behind(self, literals: Iterable[int]) -> Proof:
        """The part that these literals need."""
        needed = set(literals)
        for each in reversed(self.inferences.values()):
            if each.literal in needed:
                needed.update(each.causes)
        inferences = {key: each for key, each in self.inferences.items() if key in needed}
        marks = [mark for mark in self.marks if mark in needed]
        return Proof(inferences, marks, self.supposed if self.supposed in needed else 0)


class Step(NamedTuple):
    """Literals that a player can mark, and why. The first proof is the one that is told."""

    literals: list[int]
    proofs: list[Proof]
    level: str | None  # None for a ladder's pattern
    rows: Sequence[int] = ()  # of the model: those of a pattern, or of a search
    pattern: Deduction | None = None
    is_by_cases: bool = False  # a trial within one reason, told as a plain deduction
    alike: Sequence[int] = ()  # many more literals, for which the same argument holds


def traced(finder: Finder, words: Vocabulary, goals: Iterable[int], supposed: int = 0) -> Proof:
    """The proof of some true literals, or of `FAULT` after a conflict."""
    state, desk = finder.state, finder.desk
    inferences, marks, waiting = dict[int, Inference](), list[int](), list(goals)
    seen, counted = {supposed or TRUE, TRUE}, dict[tuple[int, int], list[int]]()
    for literal in waiting:
        if literal in seen:
            continue
        seen.add(literal)
        side = state.reason.item(abs(literal)) if literal else state.regs.item(BROKEN)
        if side == ASSUMED:
            marks.append(literal)
            continue
        row, voice = side >> 1, desk.voice.item(side >> 1)
        now = desk.since.item(abs(literal)) if literal else state.regs.item(HEAD)
        if state.kind.item(row) != COUNT:
            causes = _causes(finder, words, row, literal, now, seen)
            waiting += causes
        elif (side, now) in counted:
            causes = counted[side, now]
        else:
            causes = counted[side, now] = _counted(finder, side, now)
            waiting += causes
        goes_unsaid = is_trifle(voice, finder.role.item(literal) if literal else VISIBLE)
        is_pressed = bool(side & 1 or state.kind.item(row) != COUNT)
        inferences[literal] = Inference(
            literal, row, desk.group.item(row), causes, goes_unsaid, voice == SILENT, is_pressed
        )
    order = sorted(inferences, key=lambda n: desk.place.item(abs(n)) if n else len(desk.place))
    for literal in order:
        each = inferences[literal]
        if desk.voice.item(each.row) == ROUTINE and not each.is_trifle:
            # It may only spell out what another rule has done to a helper, or to a cell's values.
            forced = (n for n in each.causes if n in inferences and not inferences[n].is_trifle)
            forced_or_supposed = [*forced, *{supposed}.intersection(each.causes)]
            is_own = finder.is_one_value[each.row] and literal != FAULT
            if any(is_own or not finder.role[n] & VISIBLE for n in forced_or_supposed):
                inferences[literal] = each._replace(is_silent=True)
    return Proof({literal: inferences[literal] for literal in order}, marks, supposed)


def _counted(finder: Finder, side: int, now: int) -> list[int]:
    """What had counted against a side."""
    value, place, against = finder.values, finder.desk.place, finder.against(side)
    if len(against) <= SHORT_ROW:
        return [n for n in against.tolist() if value.item(n) > 0 and place.item(abs(n)) < now]
    return list(against[(value[against] > 0) & (place[abs(against)] < now)].tolist())


def _causes(
    finder: Finder, words: Vocabulary, row: int, goal: int, now: int, used: set[int]
) -> list[int]:
    state, place, literals = finder.state, finder.desk.place, finder.table.row(row)
    true = np.unique(literals * state.value[literals])
    true = true[(abs(true) > TRUE) & (place[abs(true)] < now)]
    return fewest(finder, words, row, goal, true, used)


def fewest(
    finder: Finder, words: Vocabulary, row: int, goal: int, true: Literals, used: Container[int]
) -> list[int]:
    """As few true literals as a row needs: rather marks than deductions, and near ones at that."""
    place = finder.desk.place[abs(true)]
    is_drawn = place >= finder.base
    focus = words.cells([goal, *true[is_drawn][np.argsort(place[is_drawn])[-1:]].tolist()])
    remoteness = words.distances(true, focus)
    if len(true) < MOST_SHARED:
        remoteness[[n not in used for n in true.tolist()]] += len(true)
    order = np.lexsort((np.where(is_drawn, place, remoteness), is_drawn))
    causes: list[int] = finder.needed(row, goal, true[order]).tolist()
    return causes
