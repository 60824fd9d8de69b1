"""What an argument on the finder's trail costs.

A second copy of the state is a *sandbox*, in which one row is asked what it can do with fewer
literals.
"""

from satpuzzle.compiler.kernels.memory import BROKEN, HEAD
from satpuzzle.compiler.kernels.propagate import act, retract
from satpuzzle.core import Ints, helper
from satpuzzle.reasoning.desk import (
    BASE,
    BEST,
    MARGIN,
    REPEAT,
    SILENT,
    STAMP,
    SUPPOSITION,
    TOO_DEAR,
    TRIFLE,
    UNSPOKEN,
    VISIBLE,
    Desk,
    is_trifle,
)
from satpuzzle.rows.state import AGAIN, ASSUMED, CONFLICT, SIZE, State, assign
from satpuzzle.rows.table import COUNT


@helper()
def ask(sandbox: State, row: int, literals: Ints, forced: Ints) -> int:
    """List what a row makes of these literals alone. Returns how many that is."""
    for literal in literals:
        assign(sandbox, literal, ASSUMED)
    act(sandbox, row)
    count = sandbox.regs[SIZE] - len(literals)
    for at in range(count):
        forced[at] = sandbox.trail[len(literals) + at]
    retract(sandbox, 0)
    return int(count)


@helper(inline=False)
def shrink(sandbox: State, row: int, goal: int, literals: Ints, fixed: int) -> int:
    """Drop the literals that a row can spare, the last first, in ever larger or smaller bites.

    Those that stay are moved to the front. Returns how many they are.
    """
    count, doubtful, bite = len(literals), len(literals), max(1, (len(literals) - fixed) // 2)
    while doubtful > fixed:
        bite = min(bite, doubtful - fixed)
        for at in range(count):
            if not doubtful - bite <= at < doubtful:
                assign(sandbox, literals[at], ASSUMED)
        outcome, size = AGAIN, -1
        while outcome != CONFLICT and sandbox.regs[SIZE] > size and sandbox.value[goal] <= 0:
            size = sandbox.regs[SIZE]
            outcome = act(sandbox, row)
        can_spare = outcome == CONFLICT or sandbox.value[goal] > 0
        retract(sandbox, 0)
        if can_spare:
            for at in range(doubtful, count):
                literals[at - bite] = literals[at]
            count, doubtful, bite = count - bite, doubtful - bite, 2 * bite
        elif bite > 1:
            bite //= 2
        else:
            doubtful, bite = doubtful - 1, 2
    return count


@helper()
def _causes(state: State, sandbox: State, desk: Desk, side: int, goal: int, now: int) -> int:
    """List what made a side act. Of a row that is no counting row, only what is past the base."""
    row, count, fixed = side >> 1, 0, 0
    literals = state.literals[state.start[row] : state.start[row + 1]]
    if state.kind[row] == COUNT:
        for each in literals:
            against = (1 - 2 * (side & 1)) * each
            if state.value[against] > 0 and desk.place[abs(each)] < now:
                desk.causes[count] = against
                count += 1
        return count
    if now <= desk.regs[BASE]:
        return 0
    for each in literals:
        sandbox.reason[abs(each)] = -2 - row
    for place in range(now):
        if sandbox.reason[abs(state.trail[place])] == -2 - row:
            desk.causes[count] = state.trail[place]
            count, fixed = count + 1, fixed + (place < desk.regs[BASE])
    count = shrink(sandbox, row, goal, desk.causes[:count], fixed)
    for at in range(fixed, count):
        desk.causes[at - fixed] = desk.causes[at]
    return count - fixed


@helper()
def price(state: State, sandbox: State, desk: Desk, goal: int) -> int:
    """The cost of the argument for a true literal, or for the conflict if that is 0."""
    desk.regs[STAMP] += 1
    stamp, cost, is_spoken = desk.regs[STAMP], 0 if goal else SUPPOSITION, False
    desk.stack[0], waiting = goal, 1
    while waiting:
        waiting -= 1
        literal = int(desk.stack[waiting])
        side = int(state.reason[abs(literal)] if literal else state.regs[BROKEN])
        if side == ASSUMED:
            continue
        row, role = side >> 1, desk.role[literal] if literal else VISIBLE
        voice, group = desk.voice[row], desk.group[row]
        now = int(desk.since[abs(literal)] if literal else state.regs[HEAD])
        if is_trifle(voice, role):
            cost += TRIFLE * (desk.paid[group] < 2 * stamp)
            desk.paid[group] = max(desk.paid[group], 2 * stamp)
        else:
            is_again = voice != SILENT and desk.used[group] != now
            cost += desk.weight[row] if desk.paid[group] <= 2 * stamp else REPEAT * is_again
            desk.used[group] = now
            desk.paid[group], is_spoken = 2 * stamp + 1, is_spoken or voice != SILENT
        if cost > desk.regs[BEST] + MARGIN:
            return TOO_DEAR
        for cause in desk.causes[: _causes(state, sandbox, desk, side, literal, now)]:
            if desk.met[abs(cause)] != stamp:
                desk.met[abs(cause)], desk.stack[waiting] = stamp, cause
                waiting += 1
    return int(cost if is_spoken else cost + UNSPOKEN)
