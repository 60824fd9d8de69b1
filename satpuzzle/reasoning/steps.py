"""Choosing the next step: one idea, with all that it decides."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from satpuzzle.core import Cell, Ints, Mask
from satpuzzle.model import Model
from satpuzzle.reasoning.desk import (
    DECIDES,
    NOTABLE,
    ROUTINE,
    RULES_OUT,
    SILENT,
    TOO_DEAR,
    VISIBLE,
)
from satpuzzle.reasoning.finder import NOTHING, Finder, Openings, Stage
from satpuzzle.reasoning.ladder import Ladder
from satpuzzle.reasoning.levels import CHAINS, HORN, TRIALS
from satpuzzle.reasoning.patterns import by_pattern
from satpuzzle.reasoning.proofs import FAULT, Proof, Step, traced
from satpuzzle.reasoning.trials import failing_alike, is_by_cases, is_chain, is_premature
from satpuzzle.reasoning.vocabulary import Vocabulary
from satpuzzle.rows.literals import Literals

MOST_AT_ONCE = 2  # reasons in a plain step, if what lies between them can only be noted
FARTHEST = 8  # any place further from the last step is as bad
NEARBY = 3  # cells away
LARGE = 8  # how many times more must be open than is nearby, for trials to look there first
COST_OF_DISTANCE = 5
LONG_TRIAL = 500  # a cost beyond which it may be better to make a note first
SAVING = 150  # if that costs so much less
MOST_ROUNDS = 8  # of trials, in looking ahead for one that is of use
LOOKING_WORK = 1_500_000  # and the work that may go on it
MOST_SIBLINGS = 5  # places that need no clue, in one step
MOST_NOTES = 3  # in one step
MOST_ALIKE = 12  # trials that are looked at, to see whether they are the same idea


class Stepper:
    """Looks by propagation, then by the ladder's patterns, then by trials."""

    def __init__(self, model: Model, finder: Finder, words: Vocabulary) -> None:
        self.model, self.finder, self.words = model, finder, words
        self.ladder: Ladder = model.board.ladder or Ladder()
        self._near: Sequence[Cell] = ()

    def next(self, near: Sequence[Cell]) -> Step | None:
        """From where the finder has just started. None if it would take search."""
        finder, self._near = self.finder, near
        if self.ladder.leads and (step := self._pattern()):
            return step
        if found := finder.direct():
            proof = traced(finder, self.words, [goal := self._choice(found)])
            if first := [e.literal for e in proof.paid if finder.role[e.literal] & DECIDES][:1]:
                proof = proof.behind([goal := first[0]])
            if len(proof.spoken) > 1 and (step := self._opening(proof, goal)):
                return step
            if len(proof.spoken) > MOST_AT_ONCE and (trials := finder.shorter(found)):
                step = self._trial(trials, self._choice(trials), from_rest=False)
                return step._replace(level=HORN)
            others = self.words.nearest_first(found.literals, self.words.cells([goal]))
            return self._direct(proof, goal, others)
        if step := self._pattern():
            return step
        trials = self._trials()
        return trials and self._trial(trials, self._useful(trials), from_rest=True)

    def leftover(self, unmarked: Literals) -> Step | None:
        """Values that went without saying, and that the player has not marked."""
        finder = self.finder
        finder.back()
        literals = unmarked[finder.values[unmarked] > 0]
        if not len(literals):
            return None
        if len(finder.undecided()):
            groups = finder.desk.group[finder.state.reason[abs(literals)] >> 1]
            literals = literals[groups == groups[0]]
        return Step(literals.tolist(), [traced(finder, self.words, literals.tolist())], HORN)

    def _choice(self, found: Openings) -> int:
        distances = self.words.distances(found.literals, self._near).clip(0, FARTHEST)
        return int(found.literals[np.argmin(found.costs + COST_OF_DISTANCE * distances)])

    def _trials(self, after: Literals = NOTHING) -> Openings | None:
        """Of what a player can mark, or else of what can be noted.

        On a large board, a short one nearby will do; and one `after` others must be near them.
        """
        finder, words, literals = self.finder, self.words, self.finder.undecided()
        distances = words.distances(literals, words.cells(after.tolist()) or self._near)
        literals = literals[order := np.argsort(distances, kind="stable")]
        nearby = np.count_nonzero(distances <= distances[order[:1]].sum() + NEARBY)
        if LARGE * nearby < len(literals):
            close = finder.trials(literals[:nearby], LONG_TRIAL)
            if close or len(after):
                return close
        marked = finder.trials(literals)
        if marked and marked.costs.min() <= LONG_TRIAL:
            return marked
        ceiling = int(marked.costs.min()) - SAVING if marked else TOO_DEAR
        return finder.trials(finder.undecided(NOTABLE), ceiling) or marked

    def _useful(self, found: Openings) -> int:
        """Of some trials, one that the next plain deduction will need."""
        if len(found.literals) == 1:
            return int(found.literals[0])
        finder, stage = self.finder, self.finder.stage
        rounds, latest = list[tuple[Stage, Literals]](), found
        enough = finder.work + LOOKING_WORK
        while latest.is_trial:
            rounds.append((finder.stage, latest.literals))
            finder.add(latest.literals)
            gained = np.array([self._choice(latest)])
            following = finder.direct() or (self._trials(gained) if finder.work < enough else None)
            if following is None or len(rounds) > MOST_ROUNDS:
                finder.back(stage)
                return self._choice(found)
            latest = following
        used = traced(finder, self.words, [self._choice(latest)]).marks
        while rounds:
            stage, gained = rounds.pop()
            finder.back(stage)
            if rounds and len(needed := gained[np.isin(gained, used)]):
                used = used + self._refutation(int(needed[0])).marks
        is_needed = np.isin(found.literals, used)
        is_needed |= not is_needed.any()
        return self._choice(Openings(found.literals[is_needed], found.costs[is_needed], True))

    def _opening(self, proof: Proof, goal: int) -> Step | None:
        """The first thing that an argument shows on its way, if a player could mark or note it."""
        role, unreal = self.finder.role, proof.hypothetical()
        early = [each for each in proof.paid if each.literal != goal and each.literal not in unreal]
        for each in early:
            if role[each.literal] & VISIBLE:
                return self._direct(proof.behind([each.literal]), each.literal)
        notable = [each for each in early if role[each.literal] & NOTABLE]
        if not notable or len(proof.spoken) <= MOST_AT_ONCE + (not proof.supposed):
            return None
        for each in sorted(notable, key=lambda each: each.literal < 0):
            if len(proof.behind([each.literal]).spoken) <= MOST_AT_ONCE or each is notable[0]:
                alike = (n for n in notable if (n.row, n.causes) == (each.row, each.causes))
                literals = [other.literal for other in alike][:MOST_NOTES]
                return Step(literals, [proof.behind(literals)], HORN)
        return None

    def _direct(self, proof: Proof, goal: int, others: Literals = NOTHING) -> Step:
        """With all else that the same reasons decide, and some `others` that are as plain."""
        finder, paid, role, group = (
            self.finder,
            proof.paid,
            self.finder.role,
            self.finder.desk.group,
        )
        if any(finder.is_wide[each.row] for each in paid):
            return self._with_the_same_causes(proof, goal)
        own = {each.group for each in paid} | self._siblings(proof, others)
        focus = {*self.words.cells(e.literal for e in paid if role[e.literal] & NOTABLE)}
        is_welcome = finder.is_one_value | (finder.desk.voice == SILENT) & bool(focus)
        finder.allow(np.append(list(own), group[is_welcome]))
        finder.back()
        finder.rest()
        finder.allow(None)
        drawn = finder.having(VISIBLE, finder.trail[finder.base :])
        rows = finder.state.reason[abs(drawn)] >> 1
        is_unsaid = (finder.desk.voice[rows] == ROUTINE) & (role[drawn] & RULES_OUT != 0)
        is_unsaid |= self._are_singles_elsewhere(drawn, rows, ~is_unsaid, own)
        if focus:
            is_unsaid = self.words.distances(drawn, focus) > 0
        elif len(proof.spoken) > 1 and role[goal] & DECIDES:
            is_unsaid |= role[drawn] & DECIDES == 0
        if goal not in drawn:
            return Step([goal], [proof], HORN)
        literals = drawn[~is_unsaid | (drawn == goal)].tolist()
        whole = traced(finder, self.words, literals)

        def belongs(literal: int) -> bool:
            """A silent rule may show what the step's helpers mean, but start nothing new."""
            *before, last = whole.behind([literal]).paid
            if any(e.group not in own and not e.is_silent for e in [*before, last]):
                return False
            if last.is_silent and not finder.is_one_value[last.row]:
                return not any(role[each.literal] & VISIBLE for each in before)
            return not any(role[each.literal] & DECIDES and each.is_silent for each in before)

        literals = [n for n in literals if n == goal or belongs(n)]
        if goal in (proof := whole.behind(literals)).inferences and proof.spoken - own:
            literals, proof = [goal], whole.behind([goal])
        return Step(literals, [proof], HORN)

    def _are_singles_elsewhere(
        self, drawn: Literals, rows: Ints, is_said: Mask, own: set[int]
    ) -> Mask:
        """Which literals are the last values of places that the step has not itself narrowed."""
        is_single, meaning = self.finder.is_one_value[rows], self.words.meaning
        narrowed = {m[0].key for m in map(meaning, drawn[is_said & ~is_single].tolist()) if m}
        for at in np.flatnonzero(is_single & is_said).tolist():
            is_own = self.finder.desk.group[rows[at]] in own
            is_single[at] = not (
                is_own or ((m := meaning(drawn.item(at))) and m[0].key in narrowed)
            )
        return is_single

    def _siblings(self, proof: Proof, literals: Literals) -> set[int]:
        """A rule that settles places with no clue and no mark may settle a few in one step."""
        finder, glossary = self.finder, self.model.glossary
        if len(proof.inferences) > 1:
            return set()
        [only] = proof.inferences.values()
        rows = finder.state.reason[abs(literals)] >> 1
        blocks = glossary.heading_of[finder.table.origin[[only.row, *rows]]]
        sizes = finder.state.start[rows + 1] - finder.state.start[rows]
        if only.causes or glossary.headings[blocks[0]].is_clue:
            return set()
        alike = rows[(blocks[1:] == blocks[0]) & (sizes == 1)]
        return set(finder.desk.group[alike[:MOST_SIBLINGS]].tolist())

    def _with_the_same_causes(self, proof: Proof, goal: int) -> Step:
        """A rule over the whole board makes a step of each thing that it sees."""
        finder, last = self.finder, proof.paid[-1]
        literals, inferences = [last.literal], dict(proof.inferences)
        if not finder.role[last.literal] & VISIBLE:
            literals = [goal]
        elif finder.is_wide[last.row]:
            forced = finder.having(VISIBLE, finder.forced_by(last.row, np.array(last.causes)))
            finder.back()
            for literal in forced[finder.values[forced] == 0].tolist():
                if literal not in inferences:
                    inferences[literal] = last._replace(literal=literal)
                    literals.append(literal)
        return Step(literals, [proof._replace(inferences=inferences).behind(literals)], HORN)

    def _trial(self, found: Openings, goal: int, *, from_rest: bool) -> Step:
        proof = self._refutation(goal, from_rest=from_rest)
        if step := self._opening(proof, goal):
            return step
        literals, proofs = [goal], [proof]
        if is_plain := is_by_cases(self.finder, self.words, proof):
            others = self.words.nearest_first(found.literals, self.words.cells([goal]))
            sort = self.finder.role[goal] & (VISIBLE | NOTABLE)
            for other in self.finder.having(sort, others[others != goal])[:MOST_ALIKE].tolist():
                if sort == NOTABLE and len(literals) == MOST_NOTES:
                    break
                same = self._refutation(other, from_rest=from_rest)
                is_same = same.spoken == proof.spoken and not is_premature(self.finder, same)
                if is_same and is_by_cases(self.finder, self.words, same):
                    literals.append(other)
                    proofs.append(same)
        level = CHAINS if is_chain(self.finder, proof) else TRIALS
        alike = [n for n in failing_alike(self.finder, proof) if n not in literals]
        return Step(literals, proofs, level, is_by_cases=is_plain, alike=alike)

    def _refutation(self, goal: int, *, from_rest: bool = True) -> Proof:
        finder = self.finder
        finder.back()
        if from_rest:
            finder.rest()
        is_refuted = finder.refute(-goal)
        assert is_refuted
        return traced(finder, self.words, [FAULT], -goal)

    def _pattern(self) -> Step | None:
        step = by_pattern(self.model, self.finder, self.words, self.ladder)
        return step and (self._opening(step.proofs[0], 0) or step)
