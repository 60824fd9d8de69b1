"""Propagation in the order in which a person would reason, and what each conclusion costs.

What goes without saying is drawn at once. Everything else waits on an *agenda*, and is drawn a
*wave* at a time, so that each literal is reached by a shallow argument. The watch lists and slacks
are a presolve's. A second copy of its state is a sandbox, in which one row is asked what it can do
with fewer literals.
"""

from typing import NamedTuple

from satpuzzle.compiler.kernels.memory import BROKEN, HEAD, PROPAGATORS, Memory, opened
from satpuzzle.compiler.kernels.propagate import undo
from satpuzzle.core import Ints, helper, kernel
from satpuzzle.rows.kinds import settle
from satpuzzle.rows.state import AGAIN, ASSUMED, CONFLICT, SIZE, STABLE, WORK, State, assign
from satpuzzle.rows.table import COUNT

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
REGISTERS = 9

MARK, SUPPOSE, WAVE, PRICE, TRY, SHRINK, ASK = range(7)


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


@kernel(brief=True)
def infer(memory: Memory, spare: Memory, desk: Desk, task: int, literals: Ints) -> int:
    """Run a task. MARK starts afresh, and PRICE and TRY fill in `cost` for each literal."""
    state, sandbox, regs = opened(memory)[0], opened(spare)[0], desk.regs
    if task == SHRINK:
        return _shrink(sandbox, regs[ROW], regs[GOAL], literals, regs[FIXED])
    if task == ASK:
        return _ask(sandbox, regs[ROW], literals, desk.causes)
    if task == MARK:
        _restart(state, desk, literals)
    if task <= WAVE:
        literal = int(literals[0]) if task == SUPPOSE else 0
        outcome = _follow(state, desk, literal, int(task == WAVE))
        regs[BASE] = state.regs[SIZE] if task == MARK else regs[BASE]
        return outcome
    size, first, last = state.regs[SIZE], regs[FIRST], regs[LAST]
    for each in literals:
        literal, outcome = int(each), CONFLICT
        if task == TRY:
            if desk.is_harmless[-literal]:
                continue
            depth = min(regs[DEPTH], (regs[BEST] + MARGIN - SUPPOSITION) // (REASON // 2))
            outcome = _follow(state, desk, -literal, depth)
        if outcome == CONFLICT:
            desk.cost[literal] = _price(state, sandbox, desk, literal if task == PRICE else 0)
            regs[BEST] = min(regs[BEST], desk.cost[literal])
        elif regs[FIRST] == regs[LAST]:
            for place in range(size, state.regs[SIZE]):
                desk.is_harmless[state.trail[place]] = True
        if task == TRY:
            undo(state, size)
            _set_waiting(desk, 0)
            regs[FIRST], regs[LAST] = first, last
            _set_waiting(desk, 1)
    return STABLE


@helper()
def _set_waiting(desk: Desk, waits: int) -> None:
    for at in range(desk.regs[FIRST], desk.regs[LAST]):
        desk.is_waiting[desk.agenda[at] >> 1] = waits


@helper()
def _restart(state: State, desk: Desk, marks: Ints) -> None:
    undo(state, 0)
    desk.regs[FIRST] = desk.regs[LAST] = 0
    desk.regs[BASE] = TOO_DEAR
    for literal in marks:
        if state.value[literal] == 0:
            _draw(state, desk, literal, ASSUMED, 0)
    for side in range(len(state.slack)):
        if state.kind[side >> 1] == COUNT:
            if state.slack[side] == 0:
                _ripen(state, desk, side, 0)
        elif side & 1 == 0:
            _put_on_agenda(desk, side)


@helper()
def _draw(state: State, desk: Desk, literal: int, side: int, since: int) -> None:
    desk.place[abs(literal)], desk.since[abs(literal)] = state.regs[SIZE], since
    assign(state, literal, side)


@helper()
def _put_on_agenda(desk: Desk, side: int) -> None:
    desk.agenda[desk.regs[LAST]] = side
    desk.is_waiting[side >> 1] = True
    desk.regs[LAST] += 1


@helper()
def is_trifle(voice: int, role: int) -> bool:
    """Whether it goes without saying that a row of this voice forces a literal of this role."""
    if voice == ROUTINE:
        return role & RULES_OUT != 0 or role & (VISIBLE | NOTABLE) == 0
    return voice == SILENT and role & VISIBLE == 0


@helper()
def _ripen(state: State, desk: Desk, side: int, since: int) -> None:
    """A counting side has no slack left."""
    row, sign, waits = side >> 1, 2 * (side & 1) - 1, False
    voice = desk.voice[row]
    is_under_way = voice == SILENT and desk.regs[BASE] != TOO_DEAR
    for at in range(state.start[row], state.start[row + 1]):
        forced = sign * state.literals[at]
        if state.value[forced] == 0:
            if is_under_way or is_trifle(voice, desk.role[forced]):
                _draw(state, desk, forced, side, since)
            else:
                waits = True
    if waits:
        _put_on_agenda(desk, side)


@helper()
def _follow(state: State, desk: Desk, supposed: int, waves: int) -> int:
    """Suppose a literal, unless it is 0, and follow the trail for so many waves."""
    if supposed:
        _draw(state, desk, supposed, ASSUMED, 0)
    while True:
        if _count(state, desk) == CONFLICT:
            return CONFLICT
        if waves <= 0 or desk.regs[FIRST] == desk.regs[LAST]:
            return STABLE
        waves -= 1
        if _wave(state, desk) == CONFLICT:
            return CONFLICT


@helper()
def _count(state: State, desk: Desk) -> int:
    """Count the new literals, drawing what goes without saying and putting off the rest."""
    regs, variables, broken = state.regs, len(state.reason) - 1, -1
    while regs[HEAD] < regs[SIZE] and broken < 0:
        key = variables + state.trail[regs[HEAD]]
        regs[HEAD] += 1
        regs[WORK] += state.first[key + 1] - state.first[key]
        for at in range(state.first[key], state.first[key + 1]):
            side = state.watch[at]
            if side < 0:
                if not desk.is_waiting[~side]:
                    _put_on_agenda(desk, 2 * ~side)
                continue
            state.slack[side] -= 1
            if state.slack[side] == 0:
                _ripen(state, desk, side, regs[HEAD])
            elif state.slack[side] < 0 and desk.is_allowed[desk.group[side >> 1]]:
                is_clearer = broken < 0 or desk.voice[side >> 1] < desk.voice[broken >> 1]
                broken = side if is_clearer else broken
    regs[BROKEN] = broken
    return CONFLICT if broken >= 0 else STABLE


@helper()
def _wave(state: State, desk: Desk) -> int:
    """Let each row on the agenda act on the trail as it stands."""
    seen, first, last, count = state.regs[SIZE], desk.regs[FIRST], desk.regs[LAST], 0
    _set_waiting(desk, 0)
    desk.regs[FIRST] = last
    for side in desk.agenda[first:last]:
        row = side >> 1
        if state.kind[row] > COUNT and desk.is_allowed[desk.group[row]]:
            outcome = _act(state, row)
            for literal in state.trail[seen : state.regs[SIZE]]:
                state.value[literal] = state.value[-literal] = 0
                desk.found[count], desk.found[count + 1] = literal, side
                count += 2
            state.regs[SIZE] = seen
            if outcome == CONFLICT:
                state.regs[BROKEN] = side
                return CONFLICT
    for side in desk.agenda[first:last]:
        row = side >> 1
        if state.kind[row] == COUNT and desk.is_allowed[desk.group[row]]:
            for at in range(state.start[row], state.start[row + 1]):
                forced = (2 * (side & 1) - 1) * state.literals[at]
                if state.value[forced] == 0:
                    _draw(state, desk, forced, side, seen)
    for at in range(0, count, 2):
        if state.value[desk.found[at]] == 0:
            _draw(state, desk, desk.found[at], desk.found[at + 1], seen)
        elif not desk.is_waiting[desk.found[at + 1] >> 1]:
            _put_on_agenda(desk, desk.found[at + 1])
    return STABLE


@helper()
def _act(state: State, row: int) -> int:
    """Run a row's propagator once, minding its premise."""
    premise, size = int(state.literals[state.start[row + 1] - 1]), state.regs[SIZE]
    standing = state.value[premise]
    if standing < 0:
        return STABLE
    outcome = settle(state.regs[PROPAGATORS + state.kind[row]], state, row)
    if standing > 0:
        return outcome
    _clear(state, size)
    if outcome == CONFLICT:
        assign(state, -premise, 2 * row)
    return STABLE


@helper()
def _clear(state: State, size: int) -> None:
    for literal in state.trail[size : state.regs[SIZE]]:
        state.value[literal] = state.value[-literal] = 0
    state.regs[SIZE] = size


@helper()
def _ask(sandbox: State, row: int, literals: Ints, forced: Ints) -> int:
    """List what a row makes of these literals alone. Returns how many that is."""
    for literal in literals:
        assign(sandbox, literal, ASSUMED)
    _act(sandbox, row)
    count = sandbox.regs[SIZE] - len(literals)
    for at in range(count):
        forced[at] = sandbox.trail[len(literals) + at]
    _clear(sandbox, 0)
    return int(count)


@helper()
def _shrink(sandbox: State, row: int, goal: int, literals: Ints, fixed: int) -> int:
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
            outcome = _act(sandbox, row)
        can_spare = outcome == CONFLICT or sandbox.value[goal] > 0
        _clear(sandbox, 0)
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
    count = _shrink(sandbox, row, goal, desk.causes[:count], fixed)
    for at in range(fixed, count):
        desk.causes[at - fixed] = desk.causes[at]
    return count - fixed


@helper()
def _price(state: State, sandbox: State, desk: Desk, goal: int) -> int:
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
