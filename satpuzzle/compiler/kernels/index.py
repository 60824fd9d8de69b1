"""Filling in a State from a Table."""

from satpuzzle.compiler.kernels.memory import (
    BROKEN,
    CHOICES,
    CONFLICT_WEIGHT,
    QUEUE_SIZE,
    WEIGHED,
    Memory,
    Progress,
    opened,
)
from satpuzzle.core import Ints, helper, kernel
from satpuzzle.rows.literals import FALSE, TRUE
from satpuzzle.rows.state import ASSUMED, CONFLICT, STABLE, State, assign
from satpuzzle.rows.table import COUNT

WIDEST_CHOICE = 128
FIRST_WEIGHT = 12 * CONFLICT_WEIGHT
UNWATCHED = 2**30  # the slack of a side that nothing can break


@kernel(brief=True)
def index(memory: Memory, start: Ints, literals: Ints, lo: Ints, hi: Ints) -> int:
    """Build the watch lists, and assign what rows force on their own."""
    state, progress = opened(memory)
    for row in range(len(lo)):
        state.lo[row], state.hi[row] = lo[row], hi[row]
    listed = 0
    for wanted in (True, False):
        for variable in range(2, len(state.is_answer)):
            if state.is_answer[variable] == wanted:
                progress.order[listed] = -variable
                listed += 1
    _fold_constants(state, progress.choices, start, literals)
    _list_watches(state, False)
    for place in range(1, len(state.first)):
        state.first[place] += state.first[place - 1]
    _list_watches(state, True)
    if state.regs[QUEUE_SIZE]:
        _weigh(state, progress)
    for side in range(len(state.slack)):
        if state.slack[side] < 0:
            state.regs[BROKEN] = side
            return CONFLICT
        if state.slack[side] == 0:
            for place in range(state.start[side >> 1], state.start[(side >> 1) + 1]):
                forced = (2 * (side & 1) - 1) * state.literals[place]
                if state.value[forced] == 0:
                    assign(state, forced, side)
    return STABLE


@kernel(brief=True)
def enlist(memory: Memory, literals: Ints) -> bool:
    """Put assumptions on the trail. False if one is already false."""
    state, _ = opened(memory)
    for literal in literals:
        if state.value[literal] < 0:
            return False
        if state.value[literal] == 0:
            assign(state, literal, ASSUMED)
    return True


@helper()
def _fold_constants(state: State, choices: Ints, start: Ints, literals: Ints) -> None:
    kept, regs, end = state.literals, state.regs, 0
    for row in range(len(state.kind)):
        begin, true, is_choice = end, 0, True
        counts = state.kind[row] == COUNT
        for place in range(start[row], start[row + 1]):
            literal = literals[place]
            kept[end] = literal
            true += literal == TRUE
            end += (abs(literal) != TRUE) | (not counts)
            is_choice &= (literal >= FALSE) & (state.is_answer[abs(literal)] | (literal <= TRUE))
        state.start[row], state.start[row + 1] = begin, end
        state.slack[2 * row] = state.slack[2 * row + 1] = UNWATCHED
        if not counts:
            state.queued[row] = True
            state.queue[regs[QUEUE_SIZE]] = row
            regs[QUEUE_SIZE] += 1
            continue
        size, lo, hi = end - begin, state.lo[row] - true, state.hi[row] - true
        is_choice = is_choice and 0 < lo < size <= WIDEST_CHOICE
        if is_choice:
            choices[regs[CHOICES]] = row
            regs[CHOICES] += 1
        state.lo[row], state.hi[row] = lo, min(hi, size)
        if hi < size or is_choice:
            state.slack[2 * row] = min(hi, size)
        if lo > 0:
            state.slack[2 * row + 1] = size - lo if lo <= hi else -1


@helper()
def _weigh(state: State, progress: Progress) -> None:
    """Have the search branch on whole unknowns, first those in many short rows of other kinds."""
    state.regs[WEIGHED], variables = 1, len(state.reason) - 1
    for variable in range(variables + 1):
        progress.owner[variable] = -1
    for row in progress.choices[: state.regs[CHOICES]]:
        first, size = state.literals[state.start[row]], state.start[row + 1] - state.start[row]
        if state.literals[state.start[row + 1] - 1] - first == size - 1:
            progress.weight[row] = FIRST_WEIGHT
            for variable in range(first, first + size):
                progress.owner[variable] = row
            for side in state.watch[
                state.first[variables + first] : state.first[variables + first + 1]
            ]:
                if side < 0:
                    length = state.start[~side + 1] - state.start[~side]
                    progress.weight[row] += FIRST_WEIGHT * size // length


@helper()
def _list_watches(state: State, filling: bool) -> None:
    """A counting sort by literal: one pass counts, and one fills each list from its end."""
    first, watch, literals = state.first, state.watch, state.literals
    variables = len(state.reason) - 1
    for side in range(len(state.slack) - 1, -1, -1):
        row = side >> 1
        counts = state.kind[row] == COUNT
        if counts and state.slack[side] == UNWATCHED:
            continue
        sign, entry = 1 - 2 * (side & 1), side if counts else ~row
        for place in range(state.start[row], state.start[row + 1]):
            key = variables + sign * literals[place]
            if filling:
                first[key] -= 1
                watch[first[key]] = entry
            else:
                first[key] += 1
