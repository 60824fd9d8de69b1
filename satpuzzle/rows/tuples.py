"""Entries whose values are one of some tuples.

Literals: entries x values, with exactly one true for an entry. Parameters: the number of values,
then for each literal the set of the tuples that have it, as words of bits.
"""

import numpy as np

from satpuzzle.core import Ints, Mask, helper
from satpuzzle.rows.literals import FALSE, Literals
from satpuzzle.rows.state import CONFLICT, STABLE, WORK, State, force, row_parts
from satpuzzle.rows.writer import Kind, Writer

TUPLES = 8
BITS = 31


def parameters(matches: Mask) -> Ints:
    """From tuples x entries x values."""
    count, entries, values = matches.shape
    words = max(1, -(-count // BITS))
    bits = np.zeros((words * BITS, entries * values), np.int32)
    bits[:count] = matches.reshape(count, entries * values)
    packed = bits.T.reshape(-1, BITS) @ (1 << np.arange(BITS))
    return np.append(values, packed).astype(np.int32)


@helper()
def settle_tuples(state: State, row: int) -> int:
    """Rule out each value that no tuple has, of those that still fit."""
    literals, data = row_parts(state, row)
    value, values, having = state.value, int(data[0]), data[1:]
    words = len(having) // len(literals)
    fitting, some = state.scratch[:words], 0
    state.regs[WORK] += len(having)
    for word in range(words):
        fit = -1
        for first in range(0, len(literals), values):
            allowed = 0
            for at in range(first, first + values):
                allowed |= int(having[at * words + word]) * int(value[literals[at]] >= 0)
            fit &= allowed
        fitting[word], some = fit, some | fit
    if some == 0:
        return CONFLICT
    for at in range(len(literals)):
        word = 0 if value[literals[at]] >= 0 else words + 1
        while word < words and having[at * words + word] & fitting[word] == 0:
            word += 1
        if word == words and not force(state, -literals[at], row):
            return CONFLICT
    return STABLE


def _expand(writer: Writer, literals: Literals, parameters: Ints) -> None:
    """A helper for each tuple. Each value needs a tuple that has it."""
    has = (parameters[1:, None] >> np.arange(BITS) & 1).reshape(len(literals), -1) == 1
    has = has[:, has.any(axis=0) & ~has[literals == FALSE].any(axis=0)]
    chosen = writer.fresh(has.shape[1])
    literal, owner = np.nonzero(has)
    writer.either(any_of=chosen)
    writer.implies(chosen[owner], literals[literal])
    writer.implies(literals, any_of=np.where(has, chosen, FALSE))


kind = Kind(TUPLES, settle_tuples, _expand, bearing=-1)
