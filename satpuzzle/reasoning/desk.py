"""What the finder's kernel keeps beside a presolve's state, and the terms in which it reckons."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from satpuzzle.core import Ints, helper
from satpuzzle.rows.table import Table

# A row's voice, as in `model.pen.VOICES`.
SPOKEN, ROUTINE, SILENT = range(3)
# A literal's role, as bits: it takes a choice away; a player can mark it; it gives a value; it is
# a helper that has words, and so can be noted.
RULES_OUT, VISIBLE, DECIDES, NOTABLE = 1, 2, 4, 8

# Costs, beside each row's own weight. 100 is one plain reason.
REASON = 100
TRIFLE = 3  # of a reason that goes without saying
REPEAT = 50  # of coming back to a reason
ASIDE = 30  # of a silent rule that decides something visible
UNSPOKEN = 110  # of an argument in which no rule speaks
SUPPOSITION = 100
MARGIN = 50  # ways forward within this of the cheapest are as good
TOO_DEAR = 2**30

# Registers, in `Desk.regs`.
FIRST, LAST = 0, 1  # the part of the agenda that is waiting
BASE = 2  # the length of the trail once the marks, and all that goes without saying, are on it
STAMP = 3  # traces so far
BEST = 4  # the least cost so far
DEPTH = 5  # the waves that a trial may take
FIXED = 6  # how many of the literals given to SHRINK must stay
GOAL = 7  # and what they must force; 0 for a conflict
ROW = 8
BASE_LAST = 9  # the end of the agenda at the base
REGISTERS = 10


class Desk(NamedTuple):
    group: Ints  # by row: its reason
    voice: Ints
    weight: Ints
    is_allowed: Ints  # by group; others still draw what goes without saying
    role: Ints  # by literal
    cost: Ints  # by literal: of its proof, or of the refutation of its opposite
    is_harmless: Ints  # by literal: a supposition reached it, and came to rest
    place: Ints  # by variable: where it is on the trail
    since: Ints  # by variable: how much of the trail its row had seen
    agenda: Ints  # sides
    is_waiting: Ints  # by row that is no counting row
    found: Ints  # a wave's literals and rows, in pairs
    stack: Ints
    causes: Ints
    met: Ints  # by variable, the last trace that met it
    paid: Ints  # by group, the same; doubled, and one more once it is paid in full
    used: Ints  # by group, how much of the trail it had seen when that trace last met it
    regs: Ints

    @staticmethod
    def of(table: Table, group: Ints, voice: Ints, weight: Ints, role: Ints) -> Desk:
        size, groups = table.variables + 1, int(group.max(initial=0)) + 1
        entries = len(table.literals) + 3 * table.rows + 2
        lengths = {
            **dict.fromkeys(["cost", "is_harmless"], len(role)),
            **dict.fromkeys(["place", "since", "met"], size),
            **dict.fromkeys(["paid", "used"], groups),
            "agenda": entries,
            "is_waiting": table.rows,
            "found": 2 * entries,
            "stack": size + 1,
            "causes": entries + size,
        }
        blank = {name: np.zeros(length, np.int32) for name, length in lengths.items()}
        is_allowed, regs = np.ones(groups, np.int32), np.zeros(REGISTERS, np.int64)
        return Desk(group, voice, weight.astype(np.int32), is_allowed, role, **blank, regs=regs)


@helper()
def is_trifle(voice: int, role: int) -> bool:
    """Whether it goes without saying that a row of this voice forces a literal of this role."""
    if voice == ROUTINE:
        return role & RULES_OUT != 0 or role & (VISIBLE | NOTABLE) == 0
    return voice == SILENT and role & VISIBLE == 0
