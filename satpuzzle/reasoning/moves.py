"""A proof as the few moves that a player is told of."""

from collections.abc import Sequence
from typing import NamedTuple

from satpuzzle.model import Reason
from satpuzzle.reasoning.citations import Citer
from satpuzzle.reasoning.inference import DECIDES, VISIBLE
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

    told = [e for e in proof.inferences.values() if e.literal in goals or not e.is_trifle and is_seen(e)]
    moves, done = list[Move](), {each.literal for each in told}
    for last in told:
        behind = [last]
        for each in behind:
            fresh = [n for n in each.causes if n not in done and n in proof.inferences]
            done.update(fresh)
            behind += [proof.inferences[n] for n in fresh]
        voiced = [each for each in behind[::-1] if not (each.is_trifle or each.is_silent)]
        is_fault = last.literal == FAULT
        follows = bool(moves) and (last.is_trifle or words.has_caption(moves[-1].literals[0]))
        if last not in voiced and (is_fault or not (voiced or follows)):
            named = [each for each in behind if citer.is_named(each)]
            voiced += named[:1] if not (voiced and citer.is_one_value(last)) else []
        reasons = citer.quoted(voiced)
        routine = [each.literal for each in behind[1:] if role[each.literal] & DECIDES]
        used = [n for each in behind for n in each.causes if n in marks]
        is_same = bool(moves) and not is_fault and reasons == moves[-1].reasons
        if moves and not is_fault and citer.is_one_value(last) and voiced == [last]:
            # The one value that the move before has left is part of that move.
            is_same = words.cells([last.literal])[0] in words.cells(moves[-1].literals)
        if is_same:
            moves[-1].literals.append(last.literal)
            moves[-1].routine.extend(routine)
            moves[-1].marks.extend(used)
        else:
            moves.append(Move(reasons, [last.literal], routine, used))
    return moves
