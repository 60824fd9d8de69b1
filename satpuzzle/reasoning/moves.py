"""A proof as the few moves that a player is told of."""

from collections.abc import Sequence
from typing import NamedTuple

from satpuzzle.model import Reason
from satpuzzle.model.pen import ROUTINE
from satpuzzle.reasoning.citations import Citer
from satpuzzle.reasoning.desk import DECIDES, NOTABLE, VISIBLE
from satpuzzle.reasoning.proofs import FAULT, Inference, Proof

MOST_DENIALS = 2  # helpers that are worth saying to be false


class Move(NamedTuple):
    """Some reasons, and the literals that they give."""

    reasons: list[Reason]
    literals: list[int]
    routine: list[int]  # the values that it uses, which went without saying
    marks: list[int]


def moves_of(citer: Citer, proof: Proof, goals: Sequence[int]) -> list[Move]:
    """A move for each thing that a player can see, with the reasons not given before."""
    role, words, marks = citer.finder.role, citer.words, set(proof.marks)

    denials = [e for e in proof.paid if e.literal < 0 and words.has_caption(e.literal)]
    denials = [each for each in denials if not each.is_silent and len(proof.spoken) > 1]

    def is_seen(each: Inference) -> bool:
        is_note = each.literal > 0 and words.has_caption(each.literal)
        is_note = is_note or (each in denials and len(denials) <= MOST_DENIALS)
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
        host = None if is_fault else _host(citer, moves, reasons, behind)
        if host is None:
            moves.append(host := Move([], [], [], []))
        host.reasons.extend(each for each in reasons if each not in host.reasons)
        host.literals.append(last.literal)
        host.routine.extend(routine)
        host.marks.extend(used)
    return moves


def runs_on(citer: Citer, reasons: list[Reason], literal: int) -> bool:
    """Whether a line just takes the only way that is left to it."""
    meaning = citer.words.meaning(literal)
    is_drawn = meaning and meaning[0].layer.name != "grid" and not meaning[0].layer.is_choice
    return bool(is_drawn) and all(citer.heading(r.rows[0]).voice == ROUTINE for r in reasons)


def _host(
    citer: Citer, moves: list[Move], reasons: list[Reason], behind: list[Inference]
) -> Move | None:
    """An earlier move that is the same idea: the same reasons again, or a line that runs on."""
    if not moves:
        return None
    if not reasons:
        return None if citer.words.has_caption(moves[-1].literals[0]) else moves[-1]
    is_line = runs_on(citer, reasons, behind[0].literal)
    causes = {cause for each in behind for cause in each.causes}
    for move in reversed(moves):
        headings = {citer.heading(each.rows[0]).sentence for each in [*move.reasons, *reasons]}
        if move.reasons == reasons or (is_line and move.reasons and len(headings) == 1):
            return move
        if not causes.isdisjoint(move.literals + move.routine):
            break
    return None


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
