"""A proof as the few moves that a player is told of."""

from collections.abc import Sequence
from typing import NamedTuple

from satpuzzle.model import Reason
from satpuzzle.reasoning.citations import Citer
from satpuzzle.reasoning.inference import DECIDES, NOTABLE, VISIBLE
from satpuzzle.reasoning.proofs import FAULT, Inference, Proof


class Move(NamedTuple):
    """Some reasons, and the literals that they give."""

    reasons: list[Reason]
    literals: list[int]
    routine: list[int]  # the values that it uses, which went without saying
    marks: list[int]


def moves_of(citer: Citer, proof: Proof, goals: Sequence[int]) -> list[Move]:
    """A move for each thing that a player can see, with the reasons not given before."""
    role, words, marks = citer.finder.role, citer.words, set(proof.marks)

    def is_seen(each: Inference) -> bool:
        is_note = each.literal > 0 and words.has_caption(each.literal)
        return each.literal == FAULT or bool(role[each.literal] & VISIBLE) or is_note

    told = [
        e
        for e in proof.inferences.values()
        if e.literal in goals or (not e.is_trifle and is_seen(e))
    ]
    moves, done = list[Move](), {each.literal for each in told}
    for last in told:
        behind = [last]
        for each in behind:
            fresh = [n for n in each.causes if n not in done and n in proof.inferences]
            done.update(fresh)
            behind += [proof.inferences[n] for n in fresh]
        voiced = [each for each in behind[::-1] if not (each.is_trifle or each.is_silent)]
        is_fault = last.literal == FAULT
        if last not in voiced and not _spells_out(citer, proof, last) and (is_fault or not voiced):
            voiced += [each for each in behind if citer.is_named(each)][:1]
        reasons = citer.quoted(voiced)
        routine = [each.literal for each in behind[1:] if role[each.literal] & DECIDES]
        used = [n for each in behind for n in each.causes if n in marks]
        is_note = bool(moves) and words.has_caption(moves[-1].literals[0])
        if moves and not is_fault and (reasons == moves[-1].reasons or not (reasons or is_note)):
            moves[-1].literals.append(last.literal)
            moves[-1].routine.extend(routine)
            moves[-1].marks.extend(used)
        else:
            moves.append(Move(reasons, [last.literal], routine, used))
    return moves


def _spells_out(citer: Citer, proof: Proof, last: Inference) -> bool:
    """Whether an inference only shows what follows from a helper or a pencil mark just told of."""
    role, waiting = citer.finder.role, list(last.causes)
    for literal in waiting:
        each = proof.inferences.get(literal)
        if role[literal] & VISIBLE and not citer.is_one_value(last):
            continue
        if literal == proof.supposed or (each and not each.is_trifle):
            return last.literal != FAULT or not (role[literal] & (VISIBLE | NOTABLE))
        waiting += [n for n in (each.causes if each else ()) if n not in waiting]
    return False
