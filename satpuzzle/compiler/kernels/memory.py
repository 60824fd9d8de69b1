"""A presolve's many arrays, packed into a few.

On a small board, making two dozen arrays and passing them to a kernel costs more than the solving.
So kernels are given a `Memory`, and cut it up themselves, which costs them nothing.
"""

from typing import NamedTuple

import numpy as np

from satpuzzle.core import Ints, Mask, helper
from satpuzzle.rows.kinds import KINDS
from satpuzzle.rows.literals import Assignment, blank_assignment
from satpuzzle.rows.state import State
from satpuzzle.rows.table import Table

# Registers, after those that propagators use.
HEAD = 3  # how much of the trail has been counted
QUEUE_HEAD = 4
QUEUE_SIZE = 5
BROKEN = 6  # the side behind the last conflict
CHOICES = 7  # length of `Progress.choices`
FRUITFUL_WORK = 8  # the work done when the last refutation or solution was found
# The search's.
DEPTH = 9  # the number of decisions
RETREATING = 10  # the last decision is used up
FOUND = 11  # solutions so far
WANTED = 12  # return when there are this many
NODES = 13  # decisions so far
LUCK = 14  # unless 0, the state of a random number generator that picks among equal choices
# A sweep's.
REACH = 15  # how far a supposition is followed
LIMIT = 16  # the longest refutation that is acted on
SWEPT = 17  # length of `Sweep.order`
CURSOR = 18  # the next place in it
FRUITLESS = 19  # variables passed since a refutation was last acted on
DATE = 20  # changes whenever `Sweep.harmless` goes out of date
REFUTED = 21  # refutations acted on
SHORTEST = 22  # the length of the shortest that was not
BEST = 23  # and its literal
TRACES = 24  # traces so far, which dates `Sweep.seen`
ENOUGH = 25  # the work after which any refutation will do as the shortest
STIRRED = 26  # how many variables wait on `Sweep.stack` to be tried out of turn
WEIGHED = 27  # whether the search starts from weights, and shares out its conflicts
PROPAGATORS = 28  # and on from there, by kind of row, the address of its propagator
BLAMERS = PROPAGATORS + max(KINDS) + 1  # and of its `blame`
REGISTERS = BLAMERS + max(KINDS) + 1

# Outcomes, beside STABLE and CONFLICT.
PAUSED = 3
SOLVED = 4

FOREVER = 2**62
CONFLICT_WEIGHT = 64  # in a search that is WEIGHED, so that it can be shared

_UNUSED = np.zeros(0, np.int32)


class Progress(NamedTuple):
    """Where the search has got to."""

    choices: Ints  # the rows that ask for some of a few answer variables: good to branch on
    order: Ints  # a literal to try first for each variable, those of the answer before the others
    weight: Ints  # by row, the conflicts that it has caused
    mark: Ints  # by depth, the length of the trail before the decision
    flipped: Ints  # by depth, whether this is the decision's second value
    cursor: Ints  # by depth, how much of `order` is known to be decided
    owner: Ints  # if WEIGHED, by variable, the row that lists the values of its unknown, or -1


class Sweep(NamedTuple):
    """Where a round of suppositions has got to."""

    order: Ints  # the variables to try
    place: Ints  # by variable, its place on the trail
    seen: Ints  # by variable, the last trace that met it
    stack: Ints
    harmless: Ints  # by literal, the date when a supposition reached it without a conflict


class Memory(NamedTuple):
    is_answer: Mask
    kind: Ints
    data: Ints
    fixed: Ints  # written once, by `index`
    changing: Ints
    value: Assignment
    regs: Ints  # and after them, scratch
    sweeping: Ints = _UNUSED  # for a `Sweep`, or for `State.notes`

    @staticmethod
    def blank(table: Table) -> "Memory":
        size, rows = len(table.is_answer), len(table.kind)
        return Memory(
            table.is_answer,
            table.kind,
            table.data,
            np.zeros(4 * (rows + 1) + 3 * size + 3 * (len(table.literals) + 1), np.int32),
            np.zeros(5 * (rows + 1) + 6 * size, np.int32),
            blank_assignment(size - 1),
            np.zeros(REGISTERS + table.scratch, np.int64),
        )

    def copy(self) -> "Memory":
        return Memory(*self[:4], self.changing.copy(), self.value.copy(), self.regs.copy())

    def for_sweeping(self) -> "Memory":
        if len(self.sweeping):
            return self
        return self._replace(sweeping=np.zeros(6 * len(self.is_answer), np.int32))


@helper()
def opened(memory: Memory) -> tuple[State, Progress]:
    size, rows = len(memory.is_answer), len(memory.kind)
    start, lo, hi, fixed = _three(memory.fixed, rows + 1)
    choices, fixed = fixed[: rows + 1], fixed[rows + 1 :]
    first, order, fixed = fixed[: 2 * size], fixed[2 * size : 3 * size - 2], fixed[3 * size :]
    literals, watch = fixed[: len(fixed) // 3], fixed[len(fixed) // 3 :]
    queue, queued, weight, changing = _three(memory.changing, rows + 1)
    slack, changing = changing[: 2 * rows], changing[2 * rows + 2 :]
    trail, reason, mark, changing = _three(changing, size)
    state = State(
        memory.is_answer,
        start,
        literals,
        memory.kind,
        lo,
        hi,
        memory.data,
        first,
        watch,
        slack,
        memory.value,
        trail,
        reason,
        queue,
        queued,
        memory.regs[REGISTERS:],
        memory.regs,
        memory.sweeping,
    )
    flipped, cursor, owner, _ = _three(changing, size)
    return state, Progress(choices, order, weight, mark, flipped, cursor, owner)


@helper()
def sweep_of(memory: Memory) -> Sweep:
    size = len(memory.is_answer)
    order, place, seen, rest = _three(memory.sweeping, size)
    return Sweep(order[: memory.regs[SWEPT]], place, seen, rest[:size], rest[size:])


@helper()
def _three(array: Ints, size: int) -> tuple[Ints, Ints, Ints, Ints]:
    """Three parts of one size, and the rest."""
    return array[:size], array[size : 2 * size], array[2 * size : 3 * size], array[3 * size :]
