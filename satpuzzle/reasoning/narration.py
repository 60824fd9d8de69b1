"""A step as sentences: in full if it is short, and tersely if it is long, but never in part."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from satpuzzle.model import Reason
from satpuzzle.model.pen import SILENT
from satpuzzle.reasoning.citations import Citer, joined, pointer
from satpuzzle.reasoning.desk import DECIDES, VISIBLE
from satpuzzle.reasoning.levels import SEARCH
from satpuzzle.reasoning.moves import Move, moves_of, runs_on
from satpuzzle.reasoning.proofs import FAULT, Step
from satpuzzle.reasoning.results import Link
from satpuzzle.reasoning.troubles import trouble
from satpuzzle.reasoning.wording import (
    all_but,
    area_named,
    capitalised,
    count_words,
    listed,
    slashed,
    stated,
)
from satpuzzle.rows.literals import Assignment
from satpuzzle.rows.partition import PARTITION
from satpuzzle.rows.table import COUNT

FAILS = "fails"
BRIEF = 24  # words, within which a plain step lists the marks that it uses
MIDDLING = 45  # and a step through a line, a ring or a sum does
LONG = 58  # and a trial quotes its rules
MOST_LISTED = 6  # places with one value, beyond which the last step speaks of all that is open


class Narrator:
    """Tells one step, given what was known `before` it, and whether it `is_last`."""

    def __init__(self, citer: Citer, step: Step, before: Assignment, is_last: bool) -> None:
        self.citer, self.finder, self.words = citer, citer.finder, citer.words
        self.step, self.proof, self.before = step, step.proofs[0], before
        self.marks = [mark for proof in step.proofs for mark in proof.marks if before[mark] > 0]
        self.outcome = self._last_outcome() if is_last else self._stated(step.literals)
        self.is_last = is_last

    def told(self) -> tuple[str, list[Link]]:
        """The sentence, and the chain."""
        sentence, chain = self._argument()
        if self.step.alike:
            denied = [-n for n in (*self.step.literals, *self.step.alike)]
            ways = self._stated(self.step.alike), all_but(self.words, denied, self.before)
            sentence += f" In the same way, {min(filter(None, ways), key=count_words)}."
        return sentence, chain

    def _argument(self) -> tuple[str, list[Link]]:
        step, proof = self.step, self.proof
        if proof.supposed and not step.is_by_cases:
            return self._trial()
        reasons = self.citer.voiced(step.rows, routine=step.level != SEARCH)
        if step.pattern:
            sentence = self._since(step.pattern.sentence, MIDDLING if len(step.rows) == 1 else 0)
        elif step.level == SEARCH:
            cited = joined(reasons) or "the rules"
            cited = cited if count_words(cited) <= MIDDLING else self._summary(reasons)
            sentence = f"{capitalised(cited)}. In every case that meets all this, {self.outcome}."
        elif self.is_last and not proof.paid:
            sentence = f"Nothing more fits, so {self.outcome}."
        else:
            moves = moves_of(self.citer, proof, [] if proof.supposed else step.literals)
            reasons = [reason for move in moves for reason in move.reasons]
            sentence = self._deduction(moves)
        return sentence, [self._link(sentence, Move(reasons, step.literals, [], self.marks))]

    def _summary(self, reasons: list[Reason]) -> str:
        """Of reasons that are too many to quote."""
        names = dict.fromkeys(each.rule for each in reasons)
        narrowed = (self.citer.narrowed(each, self.step.proofs) for each in reasons)
        cells = [cell for each in narrowed for cell in each.sites]
        place = area_named(cells) if cells else "the whole board"
        return f"take the {listed(names)} rule{'s' * (len(names) > 1)} over {place} together"

    def _stated(self, literals: Iterable[int]) -> str:
        return stated(self.words, literals, self.before)

    def _last_outcome(self) -> str:
        literals, by_word = self.step.literals, dict[str, list[int]]()
        for literal in literals:
            if (meaning := self.words.meaning(literal)) and meaning[2]:
                by_word.setdefault(meaning[0].layer.word(meaning[1]), []).append(literal)
        word, most = max(by_word.items(), key=lambda item: len(item[1]), default=("", []))
        if len(most) <= MOST_LISTED:
            return self._stated(literals)
        others = self._stated(sorted({*literals} - {*most}))
        return listed(filter(None, [others, f"everything else still open is {word}"]))

    def _deduction(self, moves: list[Move]) -> str:
        proof, words, outcome = self.proof, self.words, self.outcome
        argument = joined(reason for move in moves for reason in move.reasons)
        if proof.supposed:
            way = ". In every way that is left," if words.meaning(proof.supposed) else ", so"
            return f"{capitalised(argument)}{way} {outcome}."
        noted = [move for move in moves if words.has_caption(move.literals[0])]
        if noted and noted[0].literals[0] not in self.step.literals:
            # What a player sees on the way comes first, and often says it all.
            seen = " ".join(map(self._line, noted))
            others = (r for move in moves if move not in noted for r in move.reasons)
            rest = joined(r for r in others if self.citer.heading(r.rows[0]).voice != SILENT)
            full = f"{seen} {capitalised(rest)}, so {outcome}." if rest else f"{seen} So {outcome}."
            is_long = not rest and count_words(full) > BRIEF and len(self.step.literals) > 1
            return f"{seen} Mark what that settles." if is_long else full
        last = proof.paid[-1] if proof.paid else None
        if last and (why := trouble(self.citer, last)):
            return f"{capitalised(argument)}. {capitalised(outcome)}: anything else {why}."
        causes = dict.fromkeys(n for each in proof.paid for n in each.causes)
        known = [self._plainest(n) for n in causes if self.before[n] > 0]
        if len(known) <= 2 + (not proof.spoken) and any(map(words.has_caption, known)):
            if not proof.spoken and all(map(words.has_caption, known)):
                return f"{capitalised(stated(words, known))}, so {outcome}."
            return f"{capitalised(argument)}. {_given(stated(words, known), outcome)}"
        is_plain = all(self.finder.table.kind[each.row] == COUNT for each in proof.paid)
        if is_plain and len(proof.spoken) == 1 and all(each.is_pressed for each in proof.paid):
            is_said = all(map(self.citer.is_one_value, proof.paid))
            return self._since(argument, 0, ", so" if is_said else ". No other way is left, so")
        return self._since(argument, 0 if is_plain else MIDDLING)

    def _plainest(self, literal: int) -> int:
        """That a cell's region is not of one size is better told by the size that it is."""
        each = self.proof.inferences.get(literal)
        if literal < 0 and each and len(each.causes) == 1 and (cause := each.causes[0]) > 0:
            is_same = self.words.cells([cause]) == self.words.cells([literal])
            return cause if is_same and self.words.has_caption(cause) else literal
        return literal

    def _since(self, argument: str, room: int, otherwise: str = "") -> str:
        """An argument and its outcome, with the marks between them if they are worth the words."""
        argument, outcome = capitalised(argument or "the rules leave no choice"), self.outcome
        marks = self._as_marked(self.marks)
        values = [n for n in marks if self.finder.role[n] & DECIDES]
        if not marks and not any(e.is_trifle for e in self.proof.inferences.values()):
            return f"{argument}, so {outcome}."
        full = f"{argument}. {_given(stated(self.words, marks), outcome)}"
        if marks and count_words(full) <= max(BRIEF, room * (values == marks)):
            return full
        if otherwise or not marks:
            return f"{argument}{otherwise or ', so'} {outcome}."
        given = "As things stand" if values == marks else "Given the pencil marks"
        return f"{argument}. {given}, {outcome}."

    def _as_marked(self, marks: Iterable[int]) -> list[int]:
        """That a marked cell is not some value is told as the value that it is."""
        told = []
        for mark in dict.fromkeys(marks):
            if (meaning := self.words.meaning(mark)) and meaning[2]:
                told.append(mark)
            elif meaning:
                told.append(next(filter(self.finder.is_marked, meaning[0].options), mark))
            elif self.words.has_caption(mark):
                told.append(mark)
        return list(dict.fromkeys(told))

    def _line(self, move: Move) -> str:
        facts = stated(self.words, move.literals)
        return (
            f"{capitalised(joined(move.reasons))}, so {facts}."
            if move.reasons
            else f"{capitalised(facts)}."
        )

    def _trial(self) -> tuple[str, list[Link]]:
        proof, words = self.proof, self.words
        *moves, fault = moves_of(self.citer, proof, [])
        if not fault.reasons and moves:
            fault = fault._replace(reasons=moves[-1].reasons)
        start = f"Suppose {stated(words, [proof.supposed])}."
        why = trouble(self.citer, proof.inferences[FAULT]) or FAILS
        ending = f"That {why}: {joined(fault.reasons)}." if fault.reasons else f"That {why}."
        is_note = proof.supposed > 0 and words.has_caption(proof.supposed)
        outcome = "it is not" if is_note else self.outcome
        lines = list(map(self._line, moves))
        chain = [(start, Move([], [proof.supposed], [], [])), *zip(lines, moves, strict=True)]
        links = [self._link(*each) for each in [*chain, (ending, fault)]]

        def whole(said: Sequence[str]) -> str:
            numbered = (f"({number}) {line}" for number, line in enumerate(said[:-1], 1))
            return " ".join([start, *numbered, said[-1], f"So {outcome}."])

        said = [*lines, ending]
        last = proof.inferences[FAULT].row
        plainly = f"That {why}." if why != FAILS and self.finder.is_wide[last] else ending
        if self.finder.table.kind[last] == PARTITION and len(fault.reasons) == 1:
            said[-1] = plainly
        for number, move in enumerate([*moves, fault]):
            routine = self._routine(move)
            if routine and count_words(whole(said)) + count_words(routine) <= LONG:
                said[number] = f"{routine} {said[number]}"
        # The longest quotations give way to pointers, until it is short enough.
        terser = sorted(
            enumerate(map(self._terse, moves)), key=lambda t: len(t[1]) - len(said[t[0]])
        )
        for number, line in [*terser, (-1, plainly if len(fault.reasons) == 1 else ending)]:
            if count_words(whole(said)) > LONG:
                said[number] = line
        return whole(said), links

    def _terse(self, move: Move) -> str:
        """A line that runs on needs no pointer to its rule."""
        facts = capitalised(slashed(stated(self.words, move.literals)))
        is_obvious = not move.reasons or runs_on(self.citer, move.reasons, move.literals[0])
        return f"{facts}." if is_obvious else f"{facts} ({listed(map(pointer, move.reasons))})."

    def _routine(self, move: Move) -> str:
        """What a move needs of the supposition's consequences that go without saying."""
        facts = stated(self.words, (n for n in move.routine if self.before[n] == 0))
        return facts and f"Then {facts}."

    def _link(self, sentence: str, move: Move) -> Link:
        words, proofs = self.words, self.step.proofs
        reasons = tuple(dict.fromkeys(self.citer.narrowed(each, proofs) for each in move.reasons))
        cells = words.cells(move.literals) or (reasons[-1].sites if reasons else ())
        routine = words.facts(n for n in move.routine if self.finder.role[n] & VISIBLE)
        premises = words.facts(self._as_marked(move.marks))
        facts, notes = words.facts(move.literals), words.notes(move.literals)
        return Link(sentence, reasons, facts, routine, cells, premises, notes)


def _given(premises: str, outcome: str) -> str:
    """After a list, a comma alone would not show where the outcome starts."""
    if "," in premises or " and " in premises:
        return f"{capitalised(premises)}, so {outcome}."
    return f"Since {premises}, {outcome}."
