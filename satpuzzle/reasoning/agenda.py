"""Propagation in the order in which a person would reason.

What goes without saying is drawn at once. Everything else waits on an *agenda*, and is drawn a
*wave* at a time, so that each literal is reached by a shallow argument. The watch lists and slacks
are a presolve's.
"""

from satpuzzle.compiler.kernels.memory import BROKEN, HEAD
from satpuzzle.compiler.kernels.propagate import act, undo
from satpuzzle.core import Ints, helper
from satpuzzle.reasoning.desk import BASE, FIRST, LAST, SILENT, TOO_DEAR, Desk, is_trifle
from satpuzzle.rows.state import ASSUMED, CONFLICT, SIZE, STABLE, WORK, State, assign
from satpuzzle.rows.table import COUNT


@helper(inline=False)
def rewind(state: State, desk: Desk, size: int, first: int, last: int) -> None:
    """Go back to an earlier length of the trail, and to the part of the agenda that then waited."""
    undo(state, size)
    _set_waiting(desk, 0)
    desk.regs[FIRST], desk.regs[LAST] = first, last
    _set_waiting(desk, 1)


@helper()
def mark(state: State, desk: Desk, marks: Ints) -> None:
    """Put marks on the trail; and if they are its first, let every row have its say."""
    is_fresh = state.regs[SIZE] == 0 and desk.regs[LAST] == 0
    desk.regs[BASE] = TOO_DEAR
    for literal in marks:
        if state.value[literal] == 0:
            _draw(state, desk, literal, ASSUMED, 0)
    for side in range(len(state.slack) if is_fresh else 0):
        if state.kind[side >> 1] == COUNT:
            if state.slack[side] == 0:
                _ripen(state, desk, side, 0)
        elif side & 1 == 0:
            _put_on_agenda(desk, side)


@helper()
def _set_waiting(desk: Desk, waits: int) -> None:
    for at in range(desk.regs[FIRST], desk.regs[LAST]):
        desk.is_waiting[desk.agenda[at] >> 1] = waits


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


@helper(inline=False)
def follow(state: State, desk: Desk, supposed: int, waves: int) -> int:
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
            outcome = act(state, row)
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
