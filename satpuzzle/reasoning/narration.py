"""A step as sentences: whole if it is short, and tersely if it is long, but never in part."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from satpuzzle.core import Cell, cell_name
from satpuzzle.model import Model, Reason
from satpuzzle.model.reasons import DEFINITION
from satpuzzle.reasoning.finder import Finder
from satpuzzle.reasoning.inference import DECIDES, VISIBLE
from satpuzzle.reasoning.levels import SEARCH
from satpuzzle.reasoning.proofs import FAULT, Inference, Proof
from satpuzzle.reasoning.results import Link
from satpuzzle.reasoning.steps import Step
from satpuzzle.reasoning.vocabulary import Vocabulary
from satpuzzle.reasoning.wording import capitalised, count_words, listed, stated
from satpuzzle.rows.literals import Assignment
from satpuzzle.rows.table import COUNT

BRIEF = 24  # words, within which a plain step lists the marks that it uses
LONG = 58  # and within which any other does, or a trial quotes its rules
MOST_LISTED = 6  # places with the same value, beyond which the last step says "all the rest"


class Move(NamedTuple):
    """Some reasons, and the literals that a player is told they give."""

    reasons: list[Reason]
    literals: list[int]
    routine: list[int]
    marks: list[int]


class Narrator:
    def __init__(self, model: Model, finder: Finder, words: Vocabulary) -> None:
        self.model, self.finder, self.words = model, finder, words
        self._reasons: dict[int, Reason] = {}

    def reason(self, row: int) -> Reason:
        """All the rows that share a sentence with one of the model's."""
        glossary = self.model.glossary
        if (group := glossary.groups.item(row)) not in self._reasons:
            reason, *others = glossary.reasons(np.flatnonzero(glossary.groups == group).tolist())
            rows = reason.rows + tuple(each for other in others for each in other.rows)
            if implied := glossary.headings[glossary.heading_of[row]].implied:
                reason = reason._replace(rule=str(implied))
            self._reasons[group] = reason._replace(rows=rows)
        return self._reasons[group]

    def tell(self, step: Step, before: Assignment, is_last: bool) -> tuple[str, list[Link]]:
        """The sentence of a step, and its chain."""
        proof, outcome = step.proofs[0], self._outcome(step.literals, before, is_last)
        if step.pattern or step.level == SEARCH:
            reasons = list(dict.fromkeys(map(self.reason, step.rows)))
            reasons = [each for each in reasons if each.rule not in ("cell", DEFINITION.name)]
            moves = [Move(reasons, step.literals, [], proof.marks)]
            if step.pattern:
                sentence = self._since(step.pattern.sentence, proof, outcome, len(step.rows) == 1)
            else:
                cited = joined(reasons, self._is_spoken)
                sentence = f"{capitalised(cited)}. In every case that meets all this, {outcome}."
        elif proof.supposed and (len(proof.spoken) > 1 or self._is_wide(proof)):
            return self._trial(proof, outcome)
        elif is_last and not proof.paid:
            moves, sentence = [Move([], step.literals, [], [])], f"Nothing more fits, so {outcome}."
        else:
            moves = self._moves(proof, step.literals if not proof.supposed else [])
            sentence = self._deduction(step, moves, outcome)
            marks = [mark for each in step.proofs for mark in each.marks]
            moves = [Move([r for move in moves for r in move.reasons], step.literals, [], marks)]
        return sentence, [self._link(sentence, move, proof) for move in moves]

    def _is_spoken(self, reason: Reason) -> bool:
        glossary = self.model.glossary
        return glossary.headings[glossary.heading_of.item(reason.rows[0])].voice != "silent"

    def _is_wide(self, proof: Proof) -> bool:
        return any(self.finder.is_wide[each.row] for each in proof.paid)

    def _outcome(self, literals: list[int], before: Assignment, is_last: bool) -> str:
        by_word: dict[str, list[int]] = {}
        for literal in literals if is_last else ():
            if (meaning := self.words.meaning(literal)) and meaning[2]:
                by_word.setdefault(meaning[0].layer.word(meaning[1]), []).append(literal)
        word, most = max(by_word.items(), key=lambda item: len(item[1]), default=("", []))
        if len(most) <= MOST_LISTED:
            return stated(self.words, literals, before)
        others = stated(self.words, [n for n in literals if n not in set(most)], before)
        return listed(filter(None, [others, f"everything still open is {word}"]))

    def _deduction(self, step: Step, moves: list[Move], outcome: str) -> str:
        proof, words = step.proofs[0], self.words
        told = [move for move in moves if any(map(words.has_caption, move.literals))]
        if told and not proof.supposed:
            # What a player sees on the way comes first, and often says it all.
            said = [
                f"{capitalised(joined(move.reasons))}, so {stated(words, move.literals)}."
                for move in told
                if move.reasons
            ]
            rest = joined(r for move in moves if move not in told for r in move.reasons)
            ending = f"{capitalised(rest)}, so {outcome}." if rest else f"So {outcome}."
            return " ".join([*said, ending])
        reasons = joined(reason for move in moves for reason in move.reasons)
        marks = [mark for each in step.proofs for mark in each.marks]
        is_plain = all(self.finder.table.kind[each.row] == COUNT for each in proof.paid)
        return self._since(reasons, proof._replace(marks=marks), outcome, not is_plain)

    def _since(self, argument: str, proof: Proof, outcome: str, is_intricate: bool) -> str:
        """An argument and its outcome, with the marks between them if they are worth the words."""
        words, argument = self.words, capitalised(argument or "the rules leave no choice")
        shown = [mark for mark in self._as_marked(proof.marks) if not self._is_fixed(mark)]
        if not shown:
            return f"{argument}, so {outcome}."
        full = f"{argument}. Since {stated(words, shown)}, {outcome}."
        if count_words(full) <= (LONG if is_intricate else BRIEF):
            return full
        paid = proof.paid
        is_plain = len(proof.spoken) == 1 and not is_intricate and not proof.supposed
        if is_plain and all(each.is_pressed for each in paid):
            return f"{argument}. No other way is left, so {outcome}."
        return f"{argument}. With the marks so far, {outcome}."

    def _as_marked(self, marks: Iterable[int]) -> list[int]:
        """That a marked cell is not some value is told as the value that it is."""
        told, is_mark = [], set(self.finder.marks.tolist()).__contains__
        for mark in marks:
            if meaning := self.words.meaning(mark):
                options = meaning[0].layer.options[meaning[0].indices[0]].tolist()
                told.append(next(filter(is_mark, options), mark))
        return told

    def _is_fixed(self, mark: int) -> bool:
        return not self.finder.role[mark] & VISIBLE

    def _moves(self, proof: Proof, goals: Sequence[int]) -> list[Move]:
        """What a player is told of, each with the reasons that have not been given before."""
        role, is_mark = self.finder.role, set(proof.marks)
        told = [
            each
            for each in proof.inferences.values()
            if each.literal in goals
            or (
                not each.is_trifle
                and (each.literal == FAULT or role[each.literal] & VISIBLE or self._has_words(each))
            )
        ]
        moves, done = list[Move](), {each.literal for each in told}
        for last in told:
            behind = [last]
            for each in behind:
                fresh = [n for n in each.causes if n not in done and n in proof.inferences]
                done.update(fresh)
                behind += [proof.inferences[n] for n in fresh]
            voiced = [each for each in behind[::-1] if not (each.is_trifle or each.is_silent)]
            follows = moves and not voiced and self._has_words(proof.inferences[moves[-1][1][0]])
            if last.is_silent and (last.literal == FAULT or not (voiced or follows)):
                voiced += [each for each in behind if each.is_silent and self._is_named(each)][:1]
            reasons = list(dict.fromkeys(map(self._reason_of, voiced or [last] * last.is_trifle)))
            routine = [e.literal for e in behind[1:] if role[e.literal] & DECIDES]
            marks = [n for each in behind for n in each.causes if n in is_mark]
            move = Move(reasons, [last.literal], routine, marks)
            if moves and last.literal != FAULT and reasons and moves[-1].reasons == reasons:
                moves[-1].literals.append(last.literal)
                moves[-1].routine.extend(move.routine)
                moves[-1].marks.extend(move.marks)
            else:
                moves.append(move)
        return moves

    def _has_words(self, inference: Inference) -> bool:
        return self.words.has_caption(inference.literal)

    def _is_named(self, inference: Inference) -> bool:
        glossary, row = self.model.glossary, self.finder.table.origin[inference.row]
        return glossary.headings[glossary.heading_of[row]] is not DEFINITION

    def _reason_of(self, inference: Inference) -> Reason:
        return self.reason(self.finder.table.origin.item(inference.row))

    def _trial(self, proof: Proof, outcome: str) -> tuple[str, list[Link]]:
        *moves, fault = self._moves(proof, [])
        if not fault.reasons and moves:
            fault = fault._replace(reasons=moves[-1].reasons)
        start = f"Suppose {stated(self.words, [proof.supposed])}."
        facts = [stated(self.words, move.literals) for move in moves]
        lines = [
            f"{capitalised(joined(move.reasons))}, so {said}." if move.reasons else f"So {said}."
            for move, said in zip(moves, facts, strict=True)
        ]
        ending = f"But {joined(fault.reasons) or 'that leaves no way on'}."

        def whole(lines: list[str]) -> str:
            numbered = (f"({number}) {line}" for number, line in enumerate(lines, 1))
            return " ".join([start, *numbered, ending, f"So {outcome}."])

        # A rule is quoted the first time, if there is room, and afterwards only pointed to.
        terse = [
            f"{capitalised(said)} ({listed(map(_pointer, move.reasons))})."
            if move.reasons
            else line
            for move, said, line in zip(moves, facts, lines, strict=True)
        ]
        sentence = whole(lines)
        if count_words(sentence) > LONG:
            sentence = whole(terse)
        chain = zip(
            [start, *lines, ending],
            [Move([], [proof.supposed], [], []), *moves, fault],
            strict=True,
        )
        return sentence, [self._link(line, move, proof) for line, move in chain]

    def _link(self, sentence: str, move: Move, proof: Proof) -> Link:
        words = self.words
        reasons = tuple(dict.fromkeys(self.narrowed(each, [proof]) for each in move.reasons))
        cells = words.cells(move.literals) or tuple(cells_of_reasons(reasons[-1:]))
        facts, routine = words.facts(move.literals), words.facts(move.routine)
        premises = words.facts(dict.fromkeys(self._as_marked(move.marks)))
        return Link(sentence, reasons, facts, routine, cells, premises)

    def narrowed(self, reason: Reason, proofs: Sequence[Proof]) -> Reason:
        """A rule over the whole board speaks only of the cells that an argument uses."""
        if len(reason.cells) * 2 < np.prod(self.model.board.shape) or reason.at:
            return reason
        origin, own = self.finder.table.origin, set(reason.rows)
        used = [e for proof in proofs for e in proof.inferences.values() if origin[e.row] in own]
        cells = self.words.cells(n for each in used for n in (each.literal, *each.causes))
        return reason._replace(cells=cells or reason.cells)


def joined(reasons: Iterable[Reason], is_wanted: object = None) -> str:
    return listed(str(r) for r in reasons if not callable(is_wanted) or is_wanted(r))


def cells_of_reasons(reasons: Iterable[Reason]) -> list[Cell]:
    return sorted({cell for each in reasons for cell in ([each.at] if each.at else each.cells)})


def _pointer(reason: Reason) -> str:
    """A rule's name, and where it is."""
    if reason.at:
        return f"{reason.rule} {cell_name(reason.at)}"
    numbered = f"{reason.rule} {reason.index[0] + 1}" if reason.index else ""
    return numbered if numbered and numbered in reason.sentence else reason.rule
