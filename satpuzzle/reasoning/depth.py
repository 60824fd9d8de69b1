"""How deep the proofs on a presolve's trail are."""

from satpuzzle.compiler.kernels.memory import Memory, opened, sweep_of
from satpuzzle.compiler.kernels.sweep import locate, place_of_cause
from satpuzzle.core import kernel
from satpuzzle.rows.state import SIZE


@kernel(brief=True)
def longest_line(memory: Memory) -> int:
    """The longest line of consequences, each drawn from the one before."""
    state, swept = opened(memory)[0], sweep_of(memory)
    locate(state, swept, 0)
    depth, deepest = swept.stack, 0  # by place on the trail
    for place in range(state.regs[SIZE]):
        side = state.reason[abs(state.trail[place])]
        if place > 0 and side == state.reason[abs(state.trail[place - 1])]:
            depth[place] = depth[place - 1]
            continue
        depth[place] = 1
        for at in range(state.start[side >> 1], state.start[(side >> 1) + 1]):
            earlier = place_of_cause(state, swept, side, at)
            if 0 <= earlier < place:
                depth[place] = max(depth[place], depth[earlier] + 1)
        deepest = max(deepest, int(depth[place]))
    return deepest
