"""From a step to the `Hint` that a player is given."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from satpuzzle.core import Cell
from satpuzzle.driver.marks import Marks, pencil_key
from satpuzzle.model import Model, Reason
from satpuzzle.model.reasons import DEFINITION
from satpuzzle.reasoning.citations import Citer, joined
from satpuzzle.reasoning.desk import DECIDES
from satpuzzle.reasoning.finder import Finder
from satpuzzle.reasoning.inference import WAVE
from satpuzzle.reasoning.ladder import Deduction, Ladder
from satpuzzle.reasoning.narration import Narrator
from satpuzzle.reasoning.proofs import Proof, Step, traced
from satpuzzle.reasoning.results import Fact, Hint, Link
from satpuzzle.reasoning.vocabulary import Vocabulary
from satpuzzle.reasoning.wording import area_named, capitalised
from satpuzzle.rows.literals import Assignment


class Teller:
    def __init__(self, model: Model, finder: Finder, words: Vocabulary) -> None:
        self.model, self.finder, self.words = model, finder, words
        self.citer = Citer(model, finder, words)

    def hint(self, step: Step, marks: Marks) -> Hint:
        finder, words, layers = self.finder, self.words, self.model.layers
        finder.back()
        stage, before = finder.stage, finder.values.copy()
        step, unsaid = self._completed(step)
        finder.back(stage)
        routine, tidying = self._routine(step, unsaid, before)
        is_last = not len(finder.undecided())
        proof = step.proofs[0]
        seen = [] if proof.supposed else [each.literal for each in proof.paid if each.literal > 0]
        notes = words.notes([*step.literals, *(n for n in seen if finder.values[n] == 0)])
        finder.back(stage)
        sentence, chain = Narrator(self.citer, step, before, is_last).told()
        rung = self._rung(step)
        decided: dict[str, dict[Cell, int]] = {}
        facts = words.facts([*step.literals, *step.alike, *routine])
        for fact in facts:
            if fact.holds:
                decided.setdefault(fact.layer, {})[fact.at] = fact.value
        proofs = [*step.proofs, tidying]
        used = {mark for proof in proofs for mark in proof.marks if finder.is_marked(mark)}
        known = sorted({self._as_marked(fact, marks) for fact in words.facts(used)})
        premises = ((f.layer if f.holds else pencil_key(f.layer), f.at) for f in known)
        choices = [layer for layer in layers.values() if layer.is_choice]
        return Hint(
            self.model.board,
            "deduction",
            f"[{rung}] {sentence}" if rung else sentence,
            ruled_out=tuple(f for f in facts if f.at not in decided.get(f.layer, ())),
            cells=decided.pop("grid", {}),
            reasons=self._reasons(step, proofs, chain),
            marks=marks,
            edges=decided,
            where=words.cells([*step.literals, *step.alike]),
            premises=tuple(dict.fromkeys(premises)),
            level=step.level,
            technique=rung,
            known=tuple(known),
            notes=tuple(dict.fromkeys(notes)),
            noted=words.notes(sorted(used)),
            routine=words.facts(routine),
            chain=tuple(chain),
            is_trial=len(chain) > 1,
            candidates={layer.name: before[layer.options] >= 0 for layer in choices},
            values={layer.name: layer.values.tolist() for layer in choices},
            weaker=_weaker(chain, focus := _focus(chain), step.pattern),
            focus=focus,
        )

    def _completed(self, step: Step) -> tuple[Step, list[int]]:
        """With the value of each place in which it leaves only one; unsaid, if they are many."""
        finder, words, literals = self.finder, self.words, [*step.literals, *step.alike]
        narrowed = {m[0].key for m in map(words.meaning, literals) if m and not m[2]}
        if not narrowed:
            return step, []
        finder.add(np.array(literals))
        finder.allow(finder.desk.group[finder.is_one_value])
        finder.run(WAVE)
        finder.allow(None)
        drawn = finder.having(DECIDES, finder.trail[finder.base :]).tolist()
        last = [n for n in drawn if (m := words.meaning(n)) and m[0].key in narrowed]
        if not last:
            return step, []
        step = step._replace(proofs=[*step.proofs, traced(finder, words, last)])
        return (step, last) if step.alike else (step._replace(literals=literals + last), [])

    def _routine(
        self, step: Step, unsaid: list[int], before: Assignment
    ) -> tuple[list[int], Proof]:
        """The values that go without saying, which a step uses or leads to; and their proof."""
        finder, known = self.finder, self.finder.base
        literals = [*step.literals, *step.alike, *unsaid]
        for literal in literals[:]:
            if (meaning := self.words.meaning(literal)) and meaning[2]:
                literals += [-option for option in meaning[0].options if option != literal]
        finder.add(np.array(literals))
        own, decided = set(literals), finder.having(DECIDES, finder.trail[known:])
        drawn = [n for n in decided.tolist() if n not in own]
        used = (n for proof in step.proofs for n in proof.inferences if before[n] > 0)
        used_values = [n for n in used if finder.role[n] & DECIDES and n not in own]
        return list(dict.fromkeys(used_values + unsaid + drawn)), traced(finder, self.words, drawn)

    @staticmethod
    def _as_marked(fact: Fact, marks: Marks) -> Fact:
        grid = marks[fact.layer]
        return fact if grid.mask[fact.at] else Fact(fact.layer, fact.at, int(grid.data[fact.at]))

    def _rung(self, step: Step) -> str | None:
        if step.pattern:
            return step.pattern.rung
        paid, level = step.proofs[0].paid, step.level or ""
        names = [self.citer.heading(self.citer.row(each)).name for each in paid]
        pressed = {name for name, each in zip(names, paid, strict=True) if each.is_pressed}
        ladder: Ladder = self.model.board.ladder or Ladder()
        return ladder.rung_for(level, pressed) or ladder.rung_for(level, set(names))

    def _reasons(self, step: Step, proofs: list[Proof], chain: list[Link]) -> tuple[Reason, ...]:
        """Those that are named, and then those that go without saying. Definitions join them."""
        citer = self.citer
        used = [citer.row(each) for proof in proofs for each in proof.inferences.values()]
        reasons = {each.rows: each for link in chain for each in link.reasons}
        definitions = []
        for row in citer.one_each([*step.rows, *used]):
            if citer.heading(row) is DEFINITION:
                definitions.append(row)
            elif (reason := citer.reason(row)).rows not in reasons:
                reasons[reason.rows] = reason
        first, *others = list(reasons.values()) or self.model.reasons(definitions)
        return first._replace(rows=tuple(dict.fromkeys([*first.rows, *definitions]))), *others


def _focus(chain: Sequence[Link]) -> tuple[Cell, ...]:
    """Where a step starts: at its supposition, or else at its reasons."""
    return (
        tuple(sorted({cell for each in chain[0].reasons for cell in each.sites})) or chain[0].cells
    )


def _weaker(
    chain: Sequence[Link], focus: Sequence[Cell], pattern: Deduction | None
) -> dict[str, str]:
    """The sentences that say only where to look, and only which rule."""
    main = chain[-1].reasons[-1:] if len(chain) > 1 else chain[0].reasons
    where = f"Look at {area_named(focus)}." if focus else "Look at the whole board."
    if len(chain) > 1:
        rule = f"Try each choice there, and watch this rule: {joined(main)}."
    elif pattern:
        rule = f"There is a pattern there: {pattern.rung}."
    else:
        rule = f"{capitalised(joined(main))}." if main else ""
    return {"where": where, "rule": f"{where} {rule}".strip()}
