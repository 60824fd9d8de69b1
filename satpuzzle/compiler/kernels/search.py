"""A backtracking search that can pause."""

from satpuzzle.compiler.kernels.memory import (
    BROKEN,
    CHOICES,
    CONFLICT_WEIGHT,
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

HEAVIEST = 1000 * CONFLICT_WEIGHT  # past this, all weights are halved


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
            if regs[WEIGHED]:
                _share_blame(state, progress)
        if state.regs[WORK] > until:
            return PAUSED


@helper()
def _share_blame(state: State, progress: Progress) -> None:
    """Share a conflict's weight among the unknowns that were given a value on the way to it."""
    regs, weight, owner = state.regs, progress.weight, progress.owner
    since = state.trail[progress.mark[regs[DEPTH]] : regs[SIZE]]
    placed = heaviest = 0
    for literal in since:
        placed += owner[max(literal, 0)] >= 0
    share = CONFLICT_WEIGHT // max(placed, 1)
    for literal in since:
        if literal > 0 and owner[literal] >= 0:
            weight[owner[literal]] += share
            heaviest = max(heaviest, weight[owner[literal]])
    for row in range(len(weight) if heaviest > HEAVIEST else 0):
        weight[row] >>= 1


@helper()
def _choose(state: State, progress: Progress) -> int:
    """A literal of the unmet row with the fewest ways out for its conflicts; 0 when all is set."""
    slack, weight, value = state.slack, progress.weight, state.value
    best, best_ways, best_weight = -1, 1, 0
    is_weighed = state.regs[WEIGHED] != 0
    state.regs[WORK] += state.regs[CHOICES] // 2
    for row in progress.choices[: state.regs[CHOICES]]:
        if state.hi[row] - slack[2 * row] < state.lo[row]:
            ways, own = slack[2 * row + 1] + 1, weight[row] + 1
            if is_weighed and ways == 2:  # such as a digit's two places: nearly as good as a cell
                own = max(own, 3 * weight[progress.owner[_weightiest(state, progress, row)]] >> 2)
            ways += is_weighed
            if ways * best_weight < best_ways * own:
                best, best_ways, best_weight = row, ways, own
    if best >= 0:
        if is_weighed and state.regs[LUCK] == 0:
            return _weightiest(state, progress, best)
        return _open_literal(state, best)
    depth = state.regs[DEPTH]
    for place in range(progress.cursor[depth], len(progress.order)):
        if value[progress.order[place]] == 0:
            progress.cursor[depth] = place
            return int(progress.order[place])
    return 0


@helper()
def _weightiest(state: State, progress: Progress, row: int) -> int:
    """A row's first open literal, of those whose unknowns weigh most."""
    chosen, most = 0, -1
    for literal in state.literals[state.start[row] : state.start[row + 1]]:
        weight = progress.weight[progress.owner[literal]] if state.value[literal] == 0 else -1
        if weight > most:
            chosen, most = int(literal), weight
    return chosen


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
