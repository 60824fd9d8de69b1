"""Generation's inner loops, on a presolve in which clues are switches. `switches` drives them.

A group of clues is a run of literals to assume. Groups are the leaves of a binary tree: while one
half of a subtree is being tried the other stays assumed, so most propagation is shared.
"""

from satpuzzle.compiler.kernels import memory as at
from satpuzzle.compiler.kernels.memory import FOREVER, PAUSED, SOLVED, Memory, Progress, opened
from satpuzzle.compiler.kernels.sweep import COUNTS
from satpuzzle.compiler.kernels.tasks import PROPAGATE, SEARCH, SWEEP, UNDO, advance
from satpuzzle.core import Ints, helper, kernel
from satpuzzle.core.jit import linked
from satpuzzle.rows.literals import FALSE, TRUE
from satpuzzle.rows.state import ASSUMED, CONFLICT, SIZE, WORK, State, assign
from satpuzzle.rows.table import COUNT

# The loop's own registers.
NEXT = 0  # the group to try
ALLOWANCE = 1  # how many more clues may go before it stops to ask
GLANCE = 2  # the work allowed to a search for a second solution; 0 for none
REACH = 3  # of the sweep that may follow, or one of the three below
OWN = 4  # the last variable that is the puzzle's, and no switch
LIGHTLY = 5  # whether to sweep by the counting rows first, since the others are dear
MARKS = 6  # and on from there, by height in the tree, the length of the trail
REGISTERS = MARKS + 32

# Where propagation stalls and no second solution is found: the clue stays; or it goes if there is
# none; or the caller is asked.
NO_FURTHER, UNIQUE, ASK = -1, -2, -3

# Verdicts on a group, and outcomes beside PAUSED.
NEEDED, SPARE, UNKNOWN, FEW_LEFT, DONE = range(10, 15)

MULTIPLIER, MODULUS = 48271, 2**31 - 1  # of Park and Miller's random numbers
SWEEP_SLICE = 1500  # work between looks at whether the clue in hand has been deduced
LONGEST_SWEEP = 20_000_000  # then the caller is asked, who can watch the clock


@linked(to_kernel=True)
def perform(address: int, memory: Memory, task: int, argument: int) -> int:
    return advance(memory, task, argument)


@kernel()
def spare(
    memory: Memory, address: int, literals: Ints, first: Ints, kept: Ints, own: Ints, until: int
) -> int:
    """Group `g` is `literals[first[g]:first[g + 1]]`, and has `kept[g]` clues; 0 once it has gone.

    With UNKNOWN, the group before `own[NEXT]` is left to the caller.
    """
    state, progress = opened(memory)
    while own[NEXT] < len(kept):
        if state.regs[WORK] > until:
            return PAUSED
        group, top = int(own[NEXT]), 0
        while not group >> top & 1 and 2 << top < len(kept):
            top += 1
        if group:
            perform(address, memory, UNDO, int(own[MARKS + top]))
        for height in range(top, -1, -1):
            own[MARKS + height], begin = state.regs[SIZE], (group >> height ^ 1) << height
            for other in range(begin, min(begin + (1 << height), len(kept))):
                for place in range(first[other], first[other + 1] if kept[other] else 0):
                    if state.value[literals[place]] == 0:
                        assign(state, literals[place], ASSUMED)
            perform(address, memory, PROPAGATE, FOREVER)
        own[NEXT] += 1
        _forget_search(state, progress)
        verdict = _judge(memory, address, state, literals[first[group] : first[group + 1]], own)
        if verdict == UNKNOWN:
            return UNKNOWN
        if verdict == SPARE:
            own[ALLOWANCE] -= kept[group]
            kept[group] = 0
            if own[ALLOWANCE] <= 0:
                return FEW_LEFT
    return DONE


@helper()
def _judge(memory: Memory, address: int, state: State, clue: Ints, own: Ints) -> int:
    regs, outcome = state.regs, PAUSED
    if _is_spare(state, clue, own):
        return SPARE
    if own[GLANCE]:
        size = int(regs[SIZE])
        regs[at.WANTED] = 2
        outcome = perform(address, memory, SEARCH, int(regs[WORK] + own[GLANCE]))
        perform(address, memory, UNDO, size)
    if outcome == SOLVED or own[REACH] == NO_FURTHER:
        return NEEDED
    if own[REACH] < 0:
        return SPARE if own[REACH] == UNIQUE and outcome == CONFLICT else UNKNOWN
    if own[LIGHTLY] and _swept(memory, address, state, clue, own, COUNTS) == SPARE:
        return SPARE
    return _swept(memory, address, state, clue, own, int(own[REACH]))


@helper(inline=False)
def _swept(memory: Memory, address: int, state: State, clue: Ints, own: Ints, reach: int) -> int:
    """Refute from the clue outwards, until it is deduced."""
    regs = state.regs
    regs[at.REACH], regs[at.SWEPT] = reach, own[OWN] - 1
    regs[at.FRUITLESS] = regs[at.STIRRED] = 0
    regs[at.LIMIT] = regs[at.SHORTEST] = regs[at.ENOUGH] = FOREVER
    regs[at.CURSOR] = _open_variable(state, clue, own) - 2
    regs[at.DATE] += 1
    end = regs[WORK] + LONGEST_SWEEP
    while regs[WORK] < end:
        outcome = perform(address, memory, SWEEP, int(regs[WORK]) + SWEEP_SLICE)
        if _is_spare(state, clue, own):
            return SPARE
        if outcome != PAUSED:
            return NEEDED
    return UNKNOWN


@helper()
def _forget_search(state: State, progress: Progress) -> None:
    regs = state.regs
    regs[at.DEPTH] = regs[at.RETREATING] = regs[at.FOUND] = regs[at.NODES] = progress.cursor[0] = 0


@helper(inline=False)
def _open_variable(state: State, clue: Ints, own: Ints) -> int:
    """One of the puzzle's that a clue speaks of, and that is undecided; 0 if there is none."""
    for literal in clue:
        if state.value[literal] == 0 and abs(literal) <= own[OWN]:
            return int(abs(literal))
        if state.value[literal] == 0:
            side = state.watch[state.first[len(state.is_answer) - 1 + literal]]  # its only one
            row = side >> 1 if side >= 0 else ~side
            for other in state.literals[state.start[row] : state.start[row + 1]]:
                if state.value[other] == 0 and abs(other) <= own[OWN]:
                    return int(abs(other))
    return 0


@helper(inline=False)
def _is_spare(state: State, clue: Ints, own: Ints) -> bool:
    """Whether the answer is decided; or else the clue is, from which it followed before."""
    variable = len(state.is_answer) if _open_variable(state, clue, own) == 0 else 2
    while variable < len(state.is_answer):
        if state.value[variable] == 0 and state.is_answer[variable]:
            return False
        variable += 1
    return True


@kernel(brief=True)
def wire(table: tuple[Ints, ...], clue_of: Ints, wired: tuple[Ints, ...], variables: int) -> int:
    """Copy `start, literals, kind, lo, hi` into `start, literals, lo, hi, switches, clues`.

    Each row of a clue gets new variables, and binds only while its `switches` are true. A count is
    padded with as many as could make up for any shortfall or excess; another row gets a premise.
    Returns how many there are, or -1 if a row has a premise already.
    """
    start, literals, kind, lo, hi = table
    new_start, new_literals, new_lo, new_hi, switches, clues = wired
    end = made = 0
    for row in range(len(kind)):
        true = free = raising = lowering = 0
        for literal in literals[start[row] : start[row + 1]]:
            new_literals[end], end = literal, end + 1
            true, free = true + (literal == TRUE), free + (literal != TRUE and literal != FALSE)
        if clue_of[row] >= 0 and kind[row] == COUNT:
            raising, lowering = max(0, free + true - hi[row]), max(0, lo[row] - true)
        elif clue_of[row] >= 0:
            if new_literals[end - 1] != TRUE:
                return -1
            end, raising = end - 1, 1
        for pad in range(min(raising + lowering, len(switches) - made)):
            new_literals[end], end = variables + 1 + made, end + 1
            switches[made] = (variables + 1 + made) * (1 if pad < raising else -1)
            clues[made], made = clue_of[row], made + 1
        shift = raising * (kind[row] == COUNT)
        new_start[row + 1], new_lo[row], new_hi[row] = end, lo[row] + shift, hi[row] + shift
    return made


@kernel(brief=True)
def restart(memory: Memory, luck: int) -> None:
    """Have a new search take the variables of the answer, and their first values, at random."""
    state, progress = opened(memory)
    _forget_search(state, progress)
    order, place = progress.order, 0
    while place < len(order) and state.is_answer[abs(order[place])]:
        luck = luck * MULTIPLIER % MODULUS
        other, literal = (luck >> 1) * (place + 1) >> 30, order[place]
        order[place], place = order[other], place + 1
        order[other] = literal if luck & 1 else -literal
    state.regs[at.LUCK] = luck
