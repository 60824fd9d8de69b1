"""The one kernel behind every task of a presolve, so that propagation is compiled once."""

from satpuzzle.compiler.kernels.memory import Memory, opened, sweep_of
from satpuzzle.compiler.kernels.propagate import propagate, suppose, undo
from satpuzzle.compiler.kernels.search import search
from satpuzzle.compiler.kernels.sweep import follow, sweep
from satpuzzle.core import kernel
from satpuzzle.rows.state import STABLE

PROPAGATE, SWEEP, SEARCH, ASSUME, FOLLOW, UNDO = range(6)


@kernel(brief=True)
def advance(memory: Memory, task: int, argument: int) -> int:
    """Run a task. `argument` is the work to pause at, a literal, or UNDO's length of trail."""
    state, progress = opened(memory)
    if task == SWEEP:
        return sweep(state, sweep_of(memory), argument)
    if task == SEARCH:
        return search(state, progress, argument)
    if task == ASSUME:
        return suppose(state, argument)
    if task == FOLLOW:
        return follow(state, argument)
    if task == UNDO:
        undo(state, argument)
        return STABLE
    return propagate(state, argument)
