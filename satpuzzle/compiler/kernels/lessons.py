"""What a search that learns keeps beside the presolve: its clauses, and its order of variables."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from satpuzzle.core import Ints, helper
from satpuzzle.rows.state import SIZE, WORK, State, assign

# Registers.
LEVEL = 0  # the number of decisions
WATCHED = 1  # how much of the trail the clauses have heard of
END = 2  # of the clauses in the arena
HEAPED = 3  # how many variables are in the heap
CONFLICTS = 4
RESTARTS = 5
NEXT_RESTART = 6  # in conflicts
DUE = 7  # the work at which the wide rows are next looked at
REGISTERS = 8

# A clause is its size, its glue, the next clause to watch each of its first two literals, and then
# its literals. The glue is how many levels it spanned; one of 0 is never forgotten.
GLUE, NEXT, HEADER = 1, 2, 4
NO_CLAUSE = 0
LEARNT = -2  # a literal that clause `c` forced has the reason `LEARNT - c`


class Lessons(NamedTuple):
    regs: Ints
    level: Ints  # by variable
    seen: Ints  # by variable, whether the conflict in hand has met it
    was_true: Ints  # by variable, when it last had a value
    heap: Ints  # variables, the most active on top, from place 1
    heaped: Ints  # by variable, its place there, or 0
    mark: Ints  # by level, the length of the trail before its decision
    clause: Ints  # the one being learnt
    watcher: Ints  # by literal, the first clause to watch it
    arena: Ints
    activity: NDArray[np.float64]  # by variable; entry 0 is what a conflict adds
    wide: Ints  # the rows that are slow to propagate
    blamed: Ints  # by row, the times that a conflict has been traced through it


def blank_lessons(size: int, room: int) -> tuple[Ints, NDArray[np.float64]]:
    """For so many variables and one more, and so many words of clauses."""
    words = np.empty(REGISTERS + 9 * size + 1 + room, np.int32)
    words[: len(words) - room] = 0
    return words, np.zeros(size)


@helper()
def lessons_in(words: Ints, activity: NDArray[np.float64], wide: Ints, blamed: Ints) -> Lessons:
    size, rest = len(activity), words[REGISTERS:]
    return Lessons(
        words[:REGISTERS],
        rest[:size],
        rest[size : 2 * size],
        rest[2 * size : 3 * size],
        rest[3 * size : 4 * size],
        rest[4 * size : 5 * size],
        rest[5 * size : 6 * size],
        rest[6 * size : 7 * size],
        rest[7 * size : 9 * size + 1],
        rest[9 * size + 1 :],
        activity,
        wide,
        blamed,
    )


@helper()
def offer(lessons: Lessons, variable: int) -> None:
    """Put a variable in the heap, or move it up to where its activity now belongs."""
    heap, heaped, activity = lessons.heap, lessons.heaped, lessons.activity
    place = heaped[variable]
    if place == 0:
        lessons.regs[HEAPED] += 1
        place = lessons.regs[HEAPED]
    while place > 1 and activity[heap[place >> 1]] < activity[variable]:
        heap[place] = heap[place >> 1]
        heaped[heap[place]] = place
        place >>= 1
    heap[place], heaped[variable] = variable, place


@helper()
def take(lessons: Lessons) -> int:
    """Remove the most active variable from the heap."""
    heap, heaped, activity = lessons.heap, lessons.heaped, lessons.activity
    top, last, place = heap[1], heap[lessons.regs[HEAPED]], 1
    lessons.regs[HEAPED] -= 1
    size = lessons.regs[HEAPED]
    while 2 * place <= size:
        child = 2 * place
        child += child < size and activity[heap[child + 1]] > activity[heap[child]]
        if activity[heap[child]] <= activity[last]:
            break
        heap[place], heaped[heap[child]], place = heap[child], place, child
    heap[place], heaped[last] = last, place
    heaped[top] = 0
    return int(top)


@helper()
def store(lessons: Lessons, literals: Ints, glue: int) -> int:
    """Keep a clause of two literals or more, watching the first two. Returns where it is."""
    arena, at = lessons.arena, int(lessons.regs[END])
    size = len(literals)
    for place in range(size):  # in order, for it may be moving down within the arena
        arena[at + HEADER + place] = literals[place]
    arena[at], arena[at + GLUE] = size, glue
    for side in range(2):
        literal = arena[at + HEADER + side]
        arena[at + NEXT + side], lessons.watcher[literal] = lessons.watcher[literal], at
    lessons.regs[END] += HEADER + size
    return at


@helper()
def forget(state: State, lessons: Lessons) -> None:
    """With no decision made, drop the clauses that are met, and the worse half of the others."""
    arena, end, at = lessons.arena, lessons.regs[END], 1
    total = count = 0
    while at < end:
        total, count, at = total + arena[at + GLUE], count + 1, at + HEADER + arena[at]
    lessons.watcher[:] = NO_CLAUSE
    lessons.regs[END] = at = 1
    while at < end:
        size, glue, kept, is_met = arena[at], arena[at + GLUE], 0, False
        for literal in arena[at + HEADER : at + HEADER + size]:
            is_met |= state.value[literal] > 0
            if state.value[literal] == 0:
                lessons.clause[kept], kept = literal, kept + 1
        at += HEADER + size
        is_good = glue * count < total * (1 if at > end // 2 else 0.7)
        if not is_met and (glue == 0 or (is_good and 3 * lessons.regs[END] < len(arena))):
            store(lessons, lessons.clause[:kept], glue)


@helper()
def watch(state: State, lessons: Lessons) -> int:
    """Tell the clauses of the next literal on the trail. Returns one that is broken, if any."""
    arena, watcher, value = lessons.arena, lessons.watcher, state.value
    false = -state.trail[lessons.regs[WATCHED]]
    lessons.regs[WATCHED] += 1
    clause, broken, work = watcher[false], NO_CLAUSE, 0
    watcher[false] = NO_CLAUSE
    while clause != NO_CLAUSE:
        first = clause + HEADER
        side = int(arena[first] != false)
        other, following, watched = arena[first + 1 - side], arena[clause + NEXT + side], false
        work += 2
        if value[other] <= 0 and broken == NO_CLAUSE:
            at, end = first + 2, first + arena[clause]
            while at < end and value[arena[at]] < 0:
                at += 1
            work += at - first
            if at < end:
                watched = arena[at]
                arena[first + side], arena[at] = watched, false
            elif value[other] < 0:
                broken = clause
            else:
                assign(state, other, LEARNT - clause)
        arena[clause + NEXT + side], watcher[watched] = watcher[watched], clause
        clause = following
    state.regs[WORK] += work
    return int(broken)


@helper()
def has_news(state: State, lessons: Lessons) -> bool:
    return bool(lessons.regs[WATCHED] < state.regs[SIZE])
