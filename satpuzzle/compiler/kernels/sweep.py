"""Supposing one literal at a time, and denying each that leads to a conflict.

This is the presolve's failed-literal probing, and the `2-sat` and `3-sat` of grades and hints. A
side with a slack of one is a set of two-literal clauses: no two of its open literals may both count
against it. A *chain* follows only those.
"""

from satpuzzle.compiler.kernels.memory import (
    BEST,
    BROKEN,
    CURSOR,
    DATE,
    ENOUGH,
    FOREVER,
    FRUITFUL_WORK,
    FRUITLESS,
    LIMIT,
    PAUSED,
    REACH,
    REFUTED,
    SHORTEST,
    STIRRED,
    TRACES,
    Sweep,
)
from satpuzzle.compiler.kernels.propagate import count, propagate, undo, wake
from satpuzzle.core import helper
from satpuzzle.rows.kinds import bearing
from satpuzzle.rows.state import ASSUMED, CONFLICT, SIZE, STABLE, WORK, State, assign

# How far a supposition is followed: along chains, through the counting rows, or through all.
CHAINS, COUNTS, TRIALS = range(3)


@helper()
def sweep(state: State, swept: Sweep, until: int) -> int:
    """Deny each literal that has a refutation within the limit, until none has."""
    regs = state.regs
    while True:
        outcome = _round(state, swept, until)
        if regs[REACH] != COUNTS or outcome == CONFLICT:
            return outcome
        # The other rows are dear, so they have not yet heard of anything that was denied.
        size = regs[SIZE]
        if wake(state) == CONFLICT:
            return CONFLICT
        if regs[SIZE] > size:
            regs[FRUITLESS], regs[DATE] = 0, regs[DATE] + 1
        if outcome == PAUSED or regs[SIZE] == size:
            return outcome


@helper()
def _round(state: State, swept: Sweep, until: int) -> int:
    regs, order, harmless = state.regs, swept.order, swept.harmless
    while regs[FRUITLESS] < len(order):
        if regs[WORK] > regs[ENOUGH] and regs[SHORTEST] < FOREVER:
            break
        if regs[WORK] > until:
            return PAUSED
        if regs[STIRRED]:
            regs[STIRRED] -= 1
            variable = int(swept.stack[regs[STIRRED]])
            swept.seen[variable] = 0
        else:
            variable = int(order[regs[CURSOR]])
            regs[CURSOR] = (regs[CURSOR] + 1) % len(order)
            regs[FRUITLESS] += 1
        for sign in (1, -1):
            literal = sign * variable
            # A literal that a harmless supposition reached can reach no more than that did.
            if state.value[literal] != 0 or harmless[literal] == regs[DATE]:
                continue
            if regs[REACH] == COUNTS and not _is_eventful(state, literal):
                continue
            size, length = int(regs[SIZE]), 0
            refuted = follow(state, literal) == CONFLICT
            if not refuted:
                for place in range(size, regs[SIZE]):
                    harmless[state.trail[place]] = regs[DATE]
            elif regs[LIMIT] < FOREVER:
                locate(state, swept, size)
                length = trace(state, swept, int(regs[BROKEN]), int(regs[SIZE]), size)
            undo(state, size)
            if refuted and length <= regs[LIMIT]:
                regs[REFUTED] += 1
                regs[DATE] += 1
                regs[FRUITLESS], regs[SHORTEST], regs[FRUITFUL_WORK] = 0, FOREVER, regs[WORK]
                assign(state, -literal, ASSUMED)
                if _spread(state) == CONFLICT:
                    return CONFLICT
                if regs[REACH] == COUNTS:
                    _stir(state, swept, size)
            elif refuted and length < regs[SHORTEST]:
                regs[SHORTEST], regs[BEST] = length, literal
    return STABLE


@helper()
def _is_eventful(state: State, literal: int) -> bool:
    """Whether a literal might make a counting row force anything."""
    index, count = len(state.reason) - 1 + literal, 0
    for side in state.watch[state.first[index] : state.first[index + 1]]:
        count += state.slack[max(side, 0)] == 1
    return count > 0


@helper()
def _stir(state: State, swept: Sweep, floor: int) -> None:
    """Have the variables near some new literals tried next: the next refutation is likely there."""
    variables = len(state.reason) - 1
    for literal in state.trail[floor : state.regs[SIZE]]:
        for side in state.watch[
            state.first[variables + literal] : state.first[variables + literal + 1]
        ]:
            if side >= 0 and state.slack[side] == 1:
                for other in state.literals[state.start[side >> 1] : state.start[(side >> 1) + 1]]:
                    if state.value[other] == 0 and swept.seen[abs(other)] != -1:
                        swept.seen[abs(other)] = -1
                        swept.stack[state.regs[STIRRED]] = abs(other)
                        state.regs[STIRRED] += 1


@helper(inline=False)
def _spread(state: State) -> int:
    return count(state, FOREVER) if state.regs[REACH] == COUNTS else propagate(state, FOREVER)


@helper(inline=False)
def follow(state: State, literal: int) -> int:
    """Suppose a literal, and follow it as far as the sweep reaches."""
    regs, value, trail = state.regs, state.value, state.trail
    first, watch, slack = state.first, state.watch, state.slack
    start, literals, reasons = state.start, state.literals, state.reason
    head = regs[SIZE]
    assign(state, literal, ASSUMED)
    if regs[REACH] != CHAINS:
        return _spread(state)
    variables, size, work, broken = len(reasons) - 1, head + 1, regs[WORK], -1
    value[literal] = 2  # which tells the literals of this chain from those already counted
    while head < size and broken < 0:
        index = variables + trail[head]
        head += 1
        work += first[index + 1] - first[index]
        for at in range(first[index], first[index + 1]):
            side = watch[at]
            if side < 0 or slack[side] != 1:
                continue
            sign, against = 2 * (side & 1) - 1, 0
            work += start[(side >> 1) + 1] - start[side >> 1]
            for place in range(start[side >> 1], start[(side >> 1) + 1]):
                forced = sign * literals[place]
                if value[forced] == 0:
                    value[forced], value[-forced] = 2, -1
                    reasons[abs(forced)] = side
                    trail[size] = forced
                    size += 1
                against += value[-forced] == 2
            if against > 1:
                broken = side
                break
    regs[SIZE], regs[WORK], regs[BROKEN] = size, work, broken
    return CONFLICT if broken >= 0 else STABLE


@helper()
def locate(state: State, swept: Sweep, floor: int) -> None:
    for place in range(floor, state.regs[SIZE]):
        swept.place[abs(state.trail[place])] = place


@helper()
def place_of_cause(state: State, swept: Sweep, side: int, at: int) -> int:
    """Where on the trail a row's literal came to bear on a side; negative if it has not."""
    literal, sign = state.literals[at], bearing(state.kind[side >> 1], side)
    place = int(swept.place[abs(literal)])
    found = state.trail[place]
    return place if found == sign * literal or (sign == 0 and abs(found) == abs(literal)) else -1


@helper()
def trace(state: State, swept: Sweep, side: int, before: int, floor: int) -> int:
    """How many literals from place `floor` of the trail on led a side to act at place `before`."""
    state.regs[TRACES] += 1
    date, length, waiting = state.regs[TRACES], 0, 0
    while True:
        row = side >> 1
        begin, end = state.start[max(row, 0)], state.start[row + 1]  # none, for a supposition
        state.regs[WORK] += end - begin
        for at in range(begin, end):
            variable = abs(state.literals[at])
            if (
                floor <= place_of_cause(state, swept, side, at) < before
                and swept.seen[variable] != date
            ):
                swept.seen[variable] = date
                swept.stack[waiting] = variable
                waiting += 1
        if waiting == 0:
            return length
        waiting -= 1
        length += 1
        side, before = state.reason[swept.stack[waiting]], swept.place[swept.stack[waiting]]
