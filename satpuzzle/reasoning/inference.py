"""The one kernel behind every task of the finder, so that its propagation is compiled once."""

from satpuzzle.compiler.kernels.memory import Memory, opened
from satpuzzle.core import Ints, kernel
from satpuzzle.reasoning.agenda import follow, mark, rewind
from satpuzzle.reasoning.desk import (
    BASE,
    BASE_LAST,
    BEST,
    DEPTH,
    FIRST,
    FIXED,
    GOAL,
    LAST,
    MARGIN,
    REASON,
    ROW,
    SUPPOSITION,
    Desk,
)
from satpuzzle.reasoning.prices import ask, price, shrink
from satpuzzle.rows.state import CONFLICT, SIZE, STABLE

MARK, SUPPOSE, WAVE, PRICE, TRY, SHRINK, ASK = range(7)


@kernel(brief=True)
def infer(memory: Memory, spare: Memory, desk: Desk, task: int, literals: Ints) -> int:
    """Run a task. MARK goes on from the base, and PRICE and TRY fill in each literal's `cost`."""
    state, sandbox, regs = opened(memory)[0], opened(spare)[0], desk.regs
    if task == SHRINK:
        return shrink(sandbox, regs[ROW], regs[GOAL], literals, regs[FIXED])
    if task == ASK:
        return ask(sandbox, regs[ROW], literals, desk.causes)
    if task == MARK:
        rewind(state, desk, regs[BASE], 0, regs[BASE_LAST])
        mark(state, desk, literals)
    if task <= WAVE:
        literal = int(literals[0]) if task == SUPPOSE else 0
        outcome = follow(state, desk, literal, int(task == WAVE))
        if task == MARK:
            regs[BASE], regs[BASE_LAST] = state.regs[SIZE], regs[LAST]
        return outcome
    size, first, last = state.regs[SIZE], regs[FIRST], regs[LAST]
    for each in literals:
        literal, outcome = int(each), CONFLICT
        if task == TRY:
            if desk.is_harmless[-literal]:
                continue
            depth = min(regs[DEPTH], (regs[BEST] + MARGIN - SUPPOSITION) // (REASON // 2))
            outcome = follow(state, desk, -literal, depth)
        if outcome == CONFLICT:
            desk.cost[literal] = price(state, sandbox, desk, literal if task == PRICE else 0)
            regs[BEST] = min(regs[BEST], desk.cost[literal])
        elif regs[FIRST] == regs[LAST]:
            for place in range(size, state.regs[SIZE]):
                desk.is_harmless[state.trail[place]] = True
        if task == TRY:
            rewind(state, desk, size, first, last)
    return STABLE
