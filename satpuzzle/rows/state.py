"""The arrays that the presolve and every propagator share.

A counting row has two *sides*: side `2 * row` limits how many of its literals may be true, and
side `2 * row + 1` how many may be false. A side's *slack* is how many more it can take; at zero it
forces the rest, and below zero it is broken. Any other row acts as side `2 * row`.
"""

from typing import NamedTuple

from satpuzzle.core import Ints, Mask, helper
from satpuzzle.rows.literals import Assignment, Literals

# Registers: the scalars in `State.regs`. The presolve's own come after these.
SIZE = 0  # length of the trail
WORK = 1  # steps taken so far: a clock that is the same on every machine
NOTED = 2  # the end of what a row has blamed in `State.notes`; 0 unless the search is learning

# What a propagator returns. On a full assignment it must tell whether the row holds.
STABLE = 0
CONFLICT = 1
AGAIN = 2  # what it has forced may let it force more

ASSUMED = -1  # the reason of a literal that no row forced


class State(NamedTuple):
    is_answer: Mask
    start: Ints  # as in Table, but counting rows have no constants
    literals: Ints
    kind: Ints
    lo: Ints
    hi: Ints
    data: Ints
    first: Ints  # `watch[first[v + literal]:first[v + literal + 1]]`, for v variables, ...
    watch: Ints  # ... lists the sides that a true literal counts against, and ~row for other kinds
    slack: Ints
    value: Assignment
    trail: Ints  # the true literals, oldest first
    reason: Ints  # by variable, the side that forced it
    queue: Ints  # a ring of the rows of other kinds that need another look
    queued: Ints
    scratch: Ints
    regs: Ints
    notes: Ints  # while learning: by variable, its place on the trail; then the literals blamed


@helper()
def row_parts(state: State, row: int) -> tuple[Literals, Ints]:
    """A row's literals, less its premise, and its parameters."""
    literals = state.literals[state.start[row] : state.start[row + 1] - 1]
    return literals, state.data[state.lo[row] : state.hi[row]]


@helper()
def assign(state: State, literal: int, reason: int) -> None:
    """Make an open literal true."""
    state.value[literal] = 1
    state.value[-literal] = -1
    state.reason[abs(literal)] = reason
    state.trail[state.regs[SIZE]] = literal
    state.regs[SIZE] += 1


@helper()
def force(state: State, literal: int, row: int) -> bool:
    """Make a literal true for a row's sake. False if it is false already."""
    if state.value[literal] == 0:
        assign(state, literal, 2 * row)
    return bool(state.value[literal] > 0)


@helper()
def note(state: State, literal: int) -> None:
    """Blame a literal for having the value that it has, if any."""
    if state.value[literal] != 0:
        state.notes[state.regs[NOTED]] = literal if state.value[literal] > 0 else -literal
        state.regs[NOTED] += 1


@helper()
def is_older(state: State, literal: int, other: int) -> bool:
    """Whether a literal was decided before another, which may be 0 for none. It blames less."""
    return bool(other == 0 or state.notes[abs(literal)] < state.notes[abs(other)])


@helper()
def blame_all(state: State, row: int) -> int:
    return 0
