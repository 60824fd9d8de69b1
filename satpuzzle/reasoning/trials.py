"""What sort of argument a failed supposition makes."""

from __future__ import annotations

from satpuzzle.reasoning.desk import (
    VISIBLE,
)
from satpuzzle.reasoning.finder import Finder
from satpuzzle.reasoning.proofs import Proof
from satpuzzle.reasoning.vocabulary import Vocabulary
from satpuzzle.rows.table import COUNT

MANY = 8  # suppositions that fail in just the same way, and so make one step


def failing_alike(finder: Finder, proof: Proof) -> list[int]:
    """If a supposition only counts towards one tally, deny all else that would do that."""
    inferences = proof.inferences.values()
    sides = {2 * e.row + e.is_pressed for e in inferences if proof.supposed in e.causes}
    if len(sides) != 1 or finder.table.kind[min(sides) >> 1] != COUNT:
        return []
    finder.back()
    counted = finder.having(VISIBLE, finder.against(min(sides)))
    counted = counted[finder.values[counted] == 0].tolist()
    used = {abs(n) for each in inferences for n in (each.literal, *each.causes)}
    others = [-n for n in dict.fromkeys(counted) if abs(n) not in used]
    return others if len(others) >= MANY and counted.count(proof.supposed) == 1 else []


def is_premature(finder: Finder, proof: Proof) -> bool:
    """Whether a trial needs something that is true anyway, and not marked yet."""
    unreal, role = proof.hypothetical(), finder.role
    return any(role[e.literal] & VISIBLE and e.literal not in unreal for e in proof.paid)


def is_by_cases(finder: Finder, words: Vocabulary, proof: Proof) -> bool:
    """Whether one reason does it all, so that there is no chain to tell."""
    unreal = proof.hypothetical()
    if len(proof.spoken) != 1:
        return False
    own = {*words.cells([proof.supposed])}
    others = (e for e in proof.inferences.values() if e.group not in proof.spoken)
    seen = [e.literal for e in others if e.literal in unreal and finder.role[e.literal] & VISIBLE]
    is_local = all({*words.cells([literal])} <= own for literal in seen)
    return is_local and not any(finder.is_wide[each.row] for each in proof.paid)


def is_chain(finder: Finder, proof: Proof) -> bool:
    """Whether each row that it uses is down to clauses of two open literals."""
    unreal, kind = proof.hypothetical(), finder.table.kind
    return all(
        kind[each.row] == COUNT and len(unreal.intersection(each.causes)) <= 1 + (not literal)
        for literal, each in proof.inferences.items()
        if literal in unreal
    )
