"""Counter-based propagation, and its undoing."""

import numpy as np

from satpuzzle.compiler.kernels.memory import (
    BROKEN,
    FOREVER,
    HEAD,
    PAUSED,
    PROPAGATORS,
    QUEUE_HEAD,
    QUEUE_SIZE,
)
from satpuzzle.core import helper
from satpuzzle.rows.kinds import settle
from satpuzzle.rows.state import AGAIN, ASSUMED, CONFLICT, SIZE, STABLE, WORK, State, assign
from satpuzzle.rows.table import COUNT


@helper(inline=False)
def propagate(state: State, until: int) -> int:
    """Draw every consequence of the trail, pausing if the work passes `until`."""
    regs = state.regs
    while True:
        outcome = count(state, until)
        if outcome != STABLE or regs[QUEUE_SIZE] == 0:
            return outcome
        if regs[WORK] > until:
            return PAUSED
        if not visit_next(state):
            return CONFLICT


@helper()
def visit_next(state: State) -> bool:
    """Propagate the first row in the queue. False if it is broken."""
    regs = state.regs
    row = int(state.queue[regs[QUEUE_HEAD]])
    regs[QUEUE_HEAD] = (regs[QUEUE_HEAD] + 1) % len(state.queue)
    regs[QUEUE_SIZE] -= 1
    state.queued[row] = False
    if visit(state, row):
        return True
    regs[BROKEN] = 2 * row
    return False


@helper()
def suppose(state: State, literal: int) -> int:
    assign(state, literal, ASSUMED)
    return propagate(state, FOREVER)


@helper()
def wake(state: State) -> int:
    """Propagate every row that is not a counting row, whether or not it has been touched."""
    for row in range(len(state.kind)):
        if state.kind[row] != COUNT and not state.queued[row]:
            _enqueue(state, row)
    return propagate(state, FOREVER)


@helper()
def visit(state: State, row: int) -> bool:
    """Propagate a row that is not a counting row. False if it is broken."""
    size, holds = state.regs[SIZE], state.value[_premise(state, row)] > 0
    outcome = act(state, row)
    has_forced = holds and outcome != CONFLICT and state.regs[SIZE] > size
    if has_forced and (outcome == AGAIN or _is_full(state, row)):
        _enqueue(state, row)
    return outcome != CONFLICT


@helper()
def act(state: State, row: int) -> int:
    """Run a row's propagator once, minding its premise."""
    premise, size = _premise(state, row), state.regs[SIZE]
    standing = state.value[premise]
    if standing < 0 or state.kind[row] < 0:
        return STABLE
    outcome = settle(state.regs[PROPAGATORS + state.kind[row]], state, row)
    if standing > 0:
        return outcome
    # The row may not have to hold, so all that can follow from it is that it does not.
    retract(state, size)
    if outcome == CONFLICT:
        assign(state, -premise, 2 * row)
    return STABLE


@helper()
def _premise(state: State, row: int) -> int:
    return int(state.literals[state.start[row + 1] - 1])


@helper()
def _is_full(state: State, row: int) -> bool:
    """A row that holds a variable twice may be broken by what it has itself forced."""
    at, end = state.start[row], state.start[row + 1]
    while at < end and state.value[state.literals[at]] != 0:
        at += 1
    return bool(at == end)


@helper()
def _enqueue(state: State, row: int) -> None:
    state.queued[row] = True
    state.queue[(state.regs[QUEUE_HEAD] + state.regs[QUEUE_SIZE]) % len(state.queue)] = row
    state.regs[QUEUE_SIZE] += 1


@helper()
def retract(state: State, size: int) -> None:
    """Cut the trail back, leaving the counts as they are."""
    for place in range(size, state.regs[SIZE]):
        state.value[state.trail[place]] = state.value[-state.trail[place]] = 0
    state.regs[SIZE] = size


@helper()
def count(state: State, until: int) -> int:
    """Propagate the counting rows, and queue the others that a new literal touches."""
    regs, value, trail, reason = state.regs, state.value, state.trail, state.reason
    first, watch, slack = state.first, state.watch, state.slack
    start, literals = state.start, state.literals
    variables = len(reason) - 1
    head, size, work, broken = regs[HEAD], regs[SIZE], regs[WORK], -1
    while head < size and broken < 0 and work <= until:
        literal = trail[head]
        head += 1
        begin, end = first[variables + literal], first[variables + literal + 1]
        work += end - begin + 1
        # Even after a conflict the list is finished, so that `undo` can reverse it whole.
        for at in range(begin, end):
            side = watch[np.uint32(at)]  # an unsigned index is quicker
            if side < 0:
                row = ~side
                if not state.queued[row] and reason[abs(literal)] != 2 * row:
                    _enqueue(state, row)
                continue
            left = slack[np.uint32(side)] - 1
            slack[np.uint32(side)] = left
            if left < 0:
                broken = side
            elif left == 0:
                sign = 2 * (side & 1) - 1
                row = side >> 1
                work += start[row + 1] - start[row]
                for place in range(start[row], start[row + 1]):
                    forced = sign * literals[np.uint32(place)]
                    if value[forced] == 0:
                        value[forced] = 1
                        value[-forced] = -1
                        reason[abs(forced)] = side
                        trail[size] = forced
                        size += 1
    regs[HEAD], regs[SIZE], regs[WORK] = head, size, work
    if broken >= 0:
        regs[BROKEN] = broken
        return CONFLICT
    return PAUSED if head < size else STABLE


@helper(inline=False)
def undo(state: State, size: int) -> None:
    """Cut the trail back to a length at which propagation was stable."""
    regs, trail = state.regs, state.trail
    first, watch, slack = state.first, state.watch, state.slack
    variables = len(state.reason) - 1
    for place in range(size, regs[HEAD]):
        index = variables + trail[place]
        for at in range(first[index], first[index + 1]):
            side = watch[np.uint32(at)]
            slack[np.uint32(max(side, 0))] += side >= 0
    retract(state, size)
    for place in range(regs[QUEUE_HEAD], regs[QUEUE_HEAD] + regs[QUEUE_SIZE]):
        state.queued[state.queue[place % len(state.queue)]] = False
    regs[QUEUE_SIZE] = 0
    regs[HEAD] = size
