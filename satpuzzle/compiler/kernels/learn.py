"""A search that learns a clause from each conflict, as a SAT solver does, but over the rows.

No clause is built for a row. Only when a conflict is traced back through it is it asked to blame
some of its literals (Ohrimenko, Stuckey and Codish's lazy clause generation).
"""

import numpy as np
from numpy.typing import NDArray

from satpuzzle.compiler.kernels.lessons import (
    CONFLICTS,
    DUE,
    END,
    HEADER,
    LEARNT,
    LEVEL,
    NEXT_RESTART,
    NO_CLAUSE,
    RESTARTS,
    WATCHED,
    Lessons,
    forget,
    has_news,
    lessons_in,
    offer,
    store,
    take,
    watch,
)
from satpuzzle.compiler.kernels.memory import (
    BLAMERS,
    BROKEN,
    FOREVER,
    HEAD,
    PAUSED,
    QUEUE_SIZE,
    RETREATING,
    SOLVED,
    Memory,
    opened,
)
from satpuzzle.compiler.kernels.propagate import count, undo, visit, visit_next
from satpuzzle.core import Ints, helper, kernel
from satpuzzle.rows.kinds import bearing, blame
from satpuzzle.rows.state import ASSUMED, CONFLICT, NOTED, SIZE, WORK, State, assign, note
from satpuzzle.rows.table import COUNT

FULL = 5  # an outcome: the clauses that must be kept leave no room
NO_CONFLICT = ASSUMED
RESTART_UNIT = 50  # conflicts
DECAY = 0.92


@kernel(brief=True)
def learn(
    memory: Memory, words: Ints, activity: NDArray[np.float64], wide: Ints, until: int
) -> int:
    """Go on to the next answer. CONFLICT means that there are no more."""
    state, progress = opened(memory)
    lessons = lessons_in(words, activity, wide, progress.weight)
    regs, own = state.regs, lessons.regs
    if own[END] == 0:
        _begin(state, lessons)
    while regs[WORK] <= until:
        if own[END] + 2 * (HEADER + len(activity)) > len(lessons.arena):
            return FULL
        broken = _exclude(state, lessons) if regs[RETREATING] else NO_CONFLICT
        if broken == NO_CONFLICT:
            broken = _propagate(state, lessons)
        if broken != NO_CONFLICT:
            if own[LEVEL] == 0 or not _learn_from(state, lessons, broken):
                _count_blame(lessons, broken)
                return CONFLICT
        elif own[LEVEL] and own[CONFLICTS] >= own[NEXT_RESTART]:
            own[RESTARTS] += 1
            own[NEXT_RESTART] = own[CONFLICTS] + RESTART_UNIT * (own[RESTARTS] & -own[RESTARTS])
            _retreat(state, lessons, 0)
        elif _is_crowded(lessons) and own[LEVEL]:
            _retreat(state, lessons, 0)
        elif _is_crowded(lessons):
            forget(state, lessons)
            if 5 * own[END] > 3 * len(lessons.arena):  # or it would do little but forget
                return FULL
        elif not _decide(state, lessons):
            regs[RETREATING] = 1
            return SOLVED
    return PAUSED


@helper()
def _begin(state: State, lessons: Lessons) -> None:
    lessons.regs[END], lessons.regs[WATCHED] = 1, state.regs[SIZE]
    lessons.regs[NEXT_RESTART], lessons.activity[0] = RESTART_UNIT, 1
    for variable in range(2, len(state.is_answer)):
        if state.value[variable] == 0:
            lessons.activity[variable] = 0.01 * state.is_answer[variable]
            offer(lessons, variable)


@helper()
def _is_crowded(lessons: Lessons) -> bool:
    return bool(3 * lessons.regs[END] > 2 * len(lessons.arena))


@helper()
def _decide(state: State, lessons: Lessons) -> bool:
    """Give the most active open variable the value that it last had. False if there is none."""
    own = lessons.regs
    while not _is_full(state):
        variable = take(lessons)
        state.regs[WORK] += 8
        if state.value[variable] == 0:
            own[LEVEL] += 1
            lessons.mark[own[LEVEL]] = state.regs[SIZE]
            assign(state, variable if lessons.was_true[variable] else -variable, ASSUMED)
            return True
    return False


@helper()
def _propagate(state: State, lessons: Lessons) -> int:
    """Returns what broke, in the form of a reason."""
    regs, own = state.regs, lessons.regs
    first, broken, looked = own[WATCHED], NO_CONFLICT, -1
    while broken == NO_CONFLICT:
        if regs[HEAD] < regs[SIZE]:
            broken = int(regs[BROKEN]) if count(state, FOREVER) == CONFLICT else NO_CONFLICT
        elif has_news(state, lessons):
            clause = watch(state, lessons)
            broken = NO_CONFLICT if clause == NO_CLAUSE else LEARNT - clause
        elif regs[QUEUE_SIZE]:
            broken = NO_CONFLICT if visit_next(state) else int(regs[BROKEN])
        elif looked < regs[SIZE] and (_is_full(state) or regs[WORK] >= own[DUE]):
            looked = regs[SIZE]
            broken = _visit_wide(state, lessons)
        else:
            break
    for place in range(first, regs[SIZE]):
        variable = abs(state.trail[place])
        lessons.level[variable], state.notes[variable] = lessons.regs[LEVEL], place
    return broken


@helper()
def _is_full(state: State) -> bool:
    return bool(state.regs[SIZE] == len(state.is_answer) - 2)


@helper()
def _visit_wide(state: State, lessons: Lessons) -> int:
    """Rows over the whole board are looked at only as often as the rest of the work pays for."""
    before, broken = state.regs[WORK], NO_CONFLICT
    for row in lessons.wide:
        if broken == NO_CONFLICT and not visit(state, row):
            broken = 2 * row
        state.queued[row] = True  # which keeps it out of the queue
    lessons.regs[DUE] = state.regs[WORK] + (state.regs[WORK] - before) * 3 // 4
    return int(broken)


@helper()
def _exclude(state: State, lessons: Lessons) -> int:
    """Keep a clause against the answer in hand, as if that had just broken it."""
    state.regs[RETREATING] = size = 0
    for literal in state.trail[: state.regs[SIZE]][::-1]:
        if state.is_answer[abs(literal)] and lessons.level[abs(literal)]:
            lessons.clause[size], size = -literal, size + 1
    if size < 2:
        _retreat(state, lessons, 0)
        if size:
            assign(state, lessons.clause[0], ASSUMED)
        return NO_CONFLICT if size else LEARNT
    return LEARNT - store(lessons, lessons.clause[:size], 0)


@helper(inline=False)
def _retreat(state: State, lessons: Lessons, level: int) -> None:
    if lessons.regs[LEVEL] > level:
        size = int(lessons.mark[level + 1])
        for literal in state.trail[size : state.regs[SIZE]]:
            lessons.was_true[abs(literal)] = literal > 0
            if lessons.heaped[abs(literal)] == 0:
                offer(lessons, abs(literal))
        state.regs[WORK] += 2 * (state.regs[SIZE] - size)
        undo(state, size)
        lessons.regs[LEVEL], lessons.regs[WATCHED] = level, size


@helper()
def _learn_from(state: State, lessons: Lessons, broken: int) -> bool:
    """Resolve back to the first unique implication point, and retreat to where that is denied.

    False if the conflict rests on no decision. Values are taken back as the trail is walked, so
    that a row sees what it saw when it acted.
    """
    level, seen, clause, trail = lessons.level, lessons.seen, lessons.clause, state.trail
    place, literal, waiting, size, top = int(state.regs[SIZE]), 0, 0, 1, 0
    while literal == 0 or waiting:
        causes = state.notes[len(level) : _note_causes(state, lessons, broken, literal)]
        for cause in causes[: len(causes) * (literal == 0)]:
            top = max(top, level[abs(cause)])
        if top == 0:
            return False
        for cause in causes:
            variable = abs(cause)
            if level[variable] and not seen[variable] and variable != abs(literal):
                seen[variable] = 1
                lessons.activity[variable] += lessons.activity[0]
                if lessons.heaped[variable]:
                    offer(lessons, variable)
                if level[variable] == top:
                    waiting += 1
                else:
                    clause[size], size = -cause, size + 1
        is_met = False
        while not is_met:
            place -= 1
            literal = int(trail[place])
            state.value[literal] = state.value[-literal] = 0
            is_met = seen[abs(literal)] != 0
        seen[abs(literal)], waiting, broken = 0, waiting - 1, state.reason[abs(literal)]
    clause[0] = -literal
    _assert_clause(state, lessons, _shortened(state, lessons, size))
    return True


@helper()
def _shortened(state: State, lessons: Lessons, size: int) -> int:
    """Drop each literal whose causes are all in the clause, where those are cheap to list."""
    clause, kept = lessons.clause, 1
    for at in range(1, size):
        literal, reason = clause[at], state.reason[abs(clause[at])]
        is_needed = reason == ASSUMED or (reason >= 0 and state.kind[reason >> 1] != COUNT)
        if not is_needed:
            for cause in state.notes[len(clause) : _note_listed(state, lessons, reason)]:
                is_new = lessons.level[abs(cause)] > 0 and not lessons.seen[abs(cause)]
                is_needed |= is_new and state.notes[abs(cause)] < state.notes[abs(literal)]
        if is_needed:
            clause[at], clause[kept], kept = clause[kept], literal, kept + 1
    for literal in clause[:size]:
        lessons.seen[abs(literal)] = 0
    return kept


@helper()
def _assert_clause(state: State, lessons: Lessons, size: int) -> None:
    clause, level, glue, back = lessons.clause, lessons.level, 1, 0
    for at in range(1, size):
        own = level[abs(clause[at])]
        glue, lessons.seen[own] = glue + 1 - lessons.seen[own], 1
        if own > back:
            back, clause[1], clause[at] = own, clause[at], clause[1]
    for literal in clause[1:size]:
        lessons.seen[level[abs(literal)]] = 0
    _retreat(state, lessons, back)
    assign(state, clause[0], LEARNT - store(lessons, clause[:size], glue) if size > 1 else ASSUMED)
    lessons.regs[CONFLICTS] += 1
    lessons.activity[0] /= DECAY
    if lessons.activity[0] > 1e100:
        for variable in range(len(lessons.activity)):
            lessons.activity[variable] *= 1e-100


@helper()
def _note_causes(state: State, lessons: Lessons, reason: int, forced: int) -> int:
    """Note what made a row or clause force a literal, now open, or else break. Returns the end."""
    regs, value, row = state.regs, state.value, reason >> 1
    if reason < 0 or state.kind[row] == COUNT:
        return _note_listed(state, lessons, reason)
    literals = state.literals[state.start[row] : state.start[row + 1]]
    regs[NOTED] = len(state.is_answer)
    regs[WORK] += 2 * len(literals)
    note(state, literals[-1])
    _count_blame(lessons, reason)
    value[forced], value[-forced] = -int(forced != 0), int(forced != 0)
    is_blamed = blame(regs[BLAMERS + state.kind[row]], state, row) != 0
    value[forced] = value[-forced] = 0
    sign = bearing(state.kind[row], reason) if forced and forced != -literals[-1] else 0
    for literal in literals[: 0 if is_blamed else -1]:
        if value[literal] * sign >= 0:
            note(state, literal)
    return int(regs[NOTED])


@helper()
def _note_listed(state: State, lessons: Lessons, reason: int) -> int:
    """The same for a clause or a counting row, which may list some that came later too."""
    end = len(state.is_answer)
    _count_blame(lessons, reason)
    if reason < 0:
        at = LEARNT - reason + HEADER
        literals, sign = lessons.arena[at : at + lessons.arena[LEARNT - reason]], -1
    else:
        literals = state.literals[state.start[reason >> 1] : state.start[(reason >> 1) + 1]]
        sign = 1 - 2 * (reason & 1)
    state.regs[WORK] += len(literals)
    for literal in literals:
        state.notes[end] = sign * literal
        end += state.value[sign * literal] > 0
    return int(end)


@helper()
def _count_blame(lessons: Lessons, reason: int) -> None:
    lessons.blamed[max(reason >> 1, 0)] += reason >= 0
