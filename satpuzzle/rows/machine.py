"""Entries whose values, read in order, take a machine from its first state to an accepting one.

Literals: entries x values, with exactly one true for an entry. Parameters: the number of values,
then by state whether it accepts and where each value leads. State 0 has rejected; 1 is the first.
"""

import numpy as np

from satpuzzle.core import Ints, Mask, helper
from satpuzzle.rows.literals import FALSE, TRUE, Literals
from satpuzzle.rows.state import CONFLICT, STABLE, WORK, State, force, row_parts
from satpuzzle.rows.writer import Kind, Writer

MACHINE = 9
REACHED, USEFUL = 1, 2


def parameters(following: Ints, accepts: Mask) -> Ints:
    """From states x values, and by state."""
    return np.append(following.shape[1], np.column_stack([accepts, following])).astype(np.int32)


@helper()
def settle_machine(state: State, row: int) -> int:
    """Rule out each value that lies on no accepted way through the machine."""
    literals, data = row_parts(state, row)
    value, values, moves = state.value, int(data[0]), data[1:]
    entries, states = len(literals) // values, len(moves) // (values + 1)
    marks = state.scratch[: (entries + 1) * states]
    is_used = state.scratch[len(marks) : len(marks) + values]
    marks[:] = 0
    marks[1] = REACHED
    work = len(marks)
    for entry in range(entries):
        for now in range(1, states):
            for at in range(values if marks[entry * states + now] else 0):
                work += 2
                if value[literals[entry * values + at]] >= 0:
                    marks[(entry + 1) * states + moves[now * (values + 1) + 1 + at]] = REACHED
    state.regs[WORK] += work
    for now in range(1, states):
        marks[entries * states + now] *= 1 + moves[now * (values + 1)]
    for entry in range(entries - 1, -1, -1):
        is_used[:] = 0
        for now in range(1, states):
            for at in range(values if marks[entry * states + now] else 0):
                then = marks[(entry + 1) * states + moves[now * (values + 1) + 1 + at]]
                if then == USEFUL and value[literals[entry * values + at]] >= 0:
                    marks[entry * states + now], is_used[at] = USEFUL, 1
        for at in range(values):
            if not is_used[at] and not force(state, -literals[entry * values + at], row):
                return CONFLICT
    return STABLE if marks[1] == USEFUL else CONFLICT


def _expand(writer: Writer, literals: Literals, parameters: Ints) -> None:
    """A helper for each state that the machine can be in after each entry."""
    moves = parameters[1:].reshape(-1, parameters[0] + 1)
    states, is_in = np.ones(1, np.int64), np.array([TRUE])
    for entry in literals.reshape(-1, parameters[0]):
        reached = moves[states, 1:] * (entry != FALSE)
        states = np.unique(reached[reached > 0])
        after = np.full(len(moves), FALSE)
        after[states] = writer.fresh(len(states))
        writer.implies((is_in[:, None], entry), after[reached])
        writer.implies(is_in, any_of=np.where(reached > 0, entry, FALSE))
        writer.between(1, 1, is_in := after[states])
    writer.either(-is_in[moves[states, 0] == 0])


kind = Kind(MACHINE, settle_machine, _expand, bearing=-1)
