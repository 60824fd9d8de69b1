"""From a step to the `Hint` that a player is given."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from satpuzzle.core import Cell, cell_name
from satpuzzle.driver.marks import Marks, pencil_key
from satpuzzle.model import Model, Reason
from satpuzzle.model.reasons import DEFINITION
from satpuzzle.reasoning.citations import Citer, joined
from satpuzzle.reasoning.finder import Finder
from satpuzzle.reasoning.inference import DECIDES, WAVE
from satpuzzle.reasoning.ladder import Deduction, Ladder
from satpuzzle.reasoning.narration import Narrator
from satpuzzle.reasoning.proofs import Proof, traced
from satpuzzle.reasoning.results import Fact, Hint, Link
from satpuzzle.reasoning.steps import Step
from satpuzzle.reasoning.vocabulary import Vocabulary
from satpuzzle.reasoning.wording import capitalised, listed


class Teller:
    def __init__(self, model: Model, finder: Finder, words: Vocabulary) -> None:
        self.model, self.finder, self.words = model, finder, words
        self.citer = Citer(model, finder, words)

    def hint(self, step: Step, marks: Marks) -> Hint:
        finder, words, layers = self.finder, self.words, self.model.layers
        given = finder.marks
        finder.start(given)
        before = finder.values.copy()
        step = self._completed(step)
        finder.marks = given
        routine, tidying = self._routine(step, before)
        is_last = not len(finder.undecided())
        proof = step.proofs[0]
        seen = [] if proof.supposed else [each.literal for each in proof.paid if each.literal > 0]
        notes = words.notes([*step.literals, *(n for n in seen if finder.values[n] == 0)])
        finder.marks = given
        sentence, chain = Narrator(self.citer, step, before, is_last).told()
        rung = self._rung(step)
        decided: dict[str, dict[Cell, int]] = {}
        facts = words.facts([*step.literals, *routine])
        for fact in facts:
            if fact.holds:
                decided.setdefault(fact.layer, {})[fact.at] = fact.value
        proofs = [*step.proofs, tidying]
        used = set(given.tolist()).intersection(mark for proof in proofs for mark in proof.marks)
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
            where=words.cells(step.literals),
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

    def _completed(self, step: Step) -> Step:
        """With the value of each place in which it leaves only one."""
        finder, words = self.finder, self.words
        narrowed = {m[0].key for m in map(words.meaning, step.literals) if m and not m[2]}
        if not narrowed:
            return step
        finder.start(np.concatenate([finder.marks, step.literals]))
        finder.allow(finder.desk.group[finder.is_one_value].tolist())
        finder.run(WAVE)
        finder.allow(None)
        drawn = finder.having(DECIDES, finder.trail[finder.base :]).tolist()
        last = [n for n in drawn if (m := words.meaning(n)) and m[0].key in narrowed]
        if not (last := [n for n in last if n not in step.literals]):
            return step
        proofs = [*step.proofs, traced(finder, words, last)]
        return step._replace(literals=step.literals + last, proofs=proofs)

    def _routine(self, step: Step, before: np.ndarray) -> tuple[list[int], Proof]:
        """The values that go without saying, which a step uses or leads to; and their proof."""
        finder, literals = self.finder, list(step.literals)
        for literal in step.literals:
            if (meaning := self.words.meaning(literal)) and meaning[2]:
                options = meaning[0].layer.options[meaning[0].indices[0]]
                literals += (-options[options != literal]).tolist()
        finder.start(np.concatenate([finder.marks, literals]))
        decided = finder.having(DECIDES, finder.trail)
        drawn = [n for n in decided[before[decided] == 0].tolist() if n not in literals]
        used = (n for proof in step.proofs for n in proof.inferences if before[n] > 0)
        used_values = [n for n in used if finder.role[n] & DECIDES and n not in literals]
        return list(dict.fromkeys(used_values + drawn)), traced(finder, self.words, drawn)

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
        for row in dict.fromkeys([*step.rows, *used]):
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
    where = f"Look at {_area(focus)}." if focus else "Look at the whole board."
    if len(chain) > 1:
        rule = f"Try each choice there, and watch this rule: {joined(main)}."
    elif pattern:
        rule = f"There is a pattern there: {pattern.rung}."
    else:
        rule = f"{capitalised(joined(main))}." if main else ""
    return {"where": where, "rule": f"{where} {rule}".strip()}


def _area(cells: Sequence[Cell]) -> str:
    """The smallest rectangle round some cells."""
    first, last = (tuple(end.tolist()) for end in (np.min(cells, axis=0), np.max(cells, axis=0)))
    if len(cells) <= 2:
        return listed(map(cell_name, cells))
    for axis, line in enumerate(["row", "column"]):
        if first[axis] == last[axis] and len(cells) > 3:
            return f"{line} {first[axis] + 1}"
    return f"the cells from {cell_name(first)} to {cell_name(last)}"
