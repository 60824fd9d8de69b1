"""A backtracking search that can pause."""

from satpuzzle.compiler.kernels.memory import (
    BROKEN,
    CHOICES,
    DEPTH,
    FOUND,
    FRUITFUL_WORK,
    LUCK,
    NODES,
    PAUSED,
    RETREATING,
    SOLVED,
    WANTED,
    WEIGHED,
    Progress,
)
from satpuzzle.compiler.kernels.propagate import suppose, undo
from satpuzzle.core import helper
from satpuzzle.rows.state import CONFLICT, SIZE, WORK, State


@helper()
def search(state: State, progress: Progress, until: int) -> int:
    """Visit each answer once. CONFLICT means that there are no more."""
    regs, mark, flipped = state.regs, progress.mark, progress.flipped
    while True:
        if regs[RETREATING]:
            while regs[DEPTH] > 0 and flipped[regs[DEPTH]]:
                regs[DEPTH] -= 1
            if regs[DEPTH] == 0:
                return CONFLICT
            literal = -int(state.trail[mark[regs[DEPTH]]])
            undo(state, int(mark[regs[DEPTH]]))
            flipped[regs[DEPTH]] = 1
        else:
            literal = _choose(state, progress)
            if literal == 0:
                # Other values of the helpers would only repeat this answer.
                while regs[DEPTH] > 0 and not state.is_answer[abs(state.trail[mark[regs[DEPTH]]])]:
                    regs[DEPTH] -= 1
                regs[RETREATING] = 1
                regs[FOUND] += 1
                regs[FRUITFUL_WORK] = state.regs[WORK]
                if regs[FOUND] == regs[WANTED]:
                    return SOLVED
                continue
            regs[DEPTH] += 1
            regs[NODES] += 1
            mark[regs[DEPTH]] = state.regs[SIZE]
            flipped[regs[DEPTH]] = 0
        progress.cursor[regs[DEPTH]] = progress.cursor[regs[DEPTH] - 1]
        regs[RETREATING] = suppose(state, literal) == CONFLICT
        if regs[RETREATING]:
            progress.weight[state.regs[BROKEN] >> 1] += 1
            progress.weight[progress.branch[regs[DEPTH]]] += regs[WEIGHED]
        if state.regs[WORK] > until:
            return PAUSED


@helper()
def _choose(state: State, progress: Progress) -> int:
    """A literal of the unmet row with the fewest ways out for its conflicts; 0 when all is set."""
    slack, weight, value = state.slack, progress.weight, state.value
    best, best_ways, best_weight = -1, 1, 0
    state.regs[WORK] += state.regs[CHOICES] // 2
    for row in progress.choices[: state.regs[CHOICES]]:
        if state.hi[row] - slack[2 * row] < state.lo[row]:
            ways = slack[2 * row + 1] + 1
            if ways * best_weight < best_ways * (weight[row] + 1):
                best, best_ways, best_weight = row, ways, weight[row] + 1
    progress.branch[state.regs[DEPTH] + 1] = best
    if best >= 0:
        return _open_literal(state, best)
    depth = state.regs[DEPTH]
    for place in range(progress.cursor[depth], len(progress.order)):
        if value[progress.order[place]] == 0:
            progress.cursor[depth] = place
            return int(progress.order[place])
    return 0


@helper()
def _open_literal(state: State, row: int) -> int:
    """A row's first open literal; or, in a search that has luck, any."""
    regs, chosen, seen = state.regs, 0, 0
    for literal in state.literals[state.start[row] : state.start[row + 1]]:
        if state.value[literal] == 0:
            if regs[LUCK] == 0:
                return int(literal)
            regs[LUCK] = regs[LUCK] * 48271 % 2147483647  # Park and Miller's generator
            seen += 1
            chosen = int(literal) if regs[LUCK] % seen == 0 else chosen
    return chosen
