"""Our own clauses for bounding how many literals are true: counters, sorters and adders."""

import math
from itertools import combinations

import numpy as np

from satpuzzle.rows.literals import FALSE, TRUE, Literals
from satpuzzle.rows.writer import Writer

MOST_DIRECT_CLAUSES = 130  # pairs of 16, and any bound on a cell's 8 neighbours
MOST_COUNTER_BITS = 16
MOST_SORTED = 2048


def bound(writer: Writer, inputs: Literals, lo: int, hi: int) -> None:
    """Between `lo` and `hi` are true, by the encoding that suits their number."""
    size = len(inputs)
    # At least lo are true when at most size - lo are false.
    limits = [(x, most) for x, most in [(inputs, hi), (-inputs, size - lo)] if most < size]
    if all(min(most, size - most) <= MOST_COUNTER_BITS for _, most in limits):
        for literals, most in limits:
            if most in (0, size - 1) or math.comb(size, most + 1) <= MOST_DIRECT_CLAUSES:
                writer.either(any_of=-literals[list(combinations(range(size), most + 1)), ...])
            else:
                _counter(writer, literals, most)
    elif size <= MOST_SORTED:
        ordered = _sort(writer, inputs)
        writer.either(np.concatenate([ordered[:lo], -ordered[hi:]]))
    else:
        add_up(writer, [inputs], lo, hi)


def _counter(writer: Writer, literals: Literals, most: int) -> None:
    """Sinz's sequential counter, with only the band of counts that can still matter.

    `reached[t, f]` says that the first t + f literals hold at least t true ones.
    """
    spare = len(literals) - most
    reached = np.full((most + 2, spare), TRUE, np.int32)
    reached[1:-1] = writer.fresh((most, spare))
    reached[-1] = FALSE
    latest = literals[np.add.outer(np.arange(most + 1), np.arange(spare))]
    writer.implies((reached[:-1], latest), reached[1:])
    writer.implies(reached[1:-1, :-1], reached[1:-1, 1:])


def _sort(writer: Writer, inputs: Literals) -> Literals:
    """Batcher's odd-even merge sort: the same values, true ones first."""
    wires, places = inputs.copy(), np.arange(len(inputs))
    for power in range((len(wires) - 1).bit_length()):
        merged = 2 << power
        for gap in (1 << step for step in range(power, -1, -1)):
            first = gap % (merged // 2)
            top = places[first : len(wires) - gap]
            top = top[((top - first) // gap % 2 == 0) & (top // merged == (top + gap) // merged)]
            one, other = wires[top], wires[top + gap]
            wires[top], wires[top + gap] = high, low = writer.fresh((2, len(top)))
            for sign, either in ((1, high), (-1, -low)):
                writer.implies(sign * one, either)
                writer.implies(sign * other, either)
                writer.implies(either, sign * one, sign * other)
    return wires


def add_up(writer: Writer, columns: list[Literals], lo: int, hi: int) -> None:
    """Bound a sum in which column `n` has literals worth `2**n`, by a tree of full adders."""
    bits = _add(writer, columns)
    most = 2 ** len(bits) - 1
    if lo > min(hi, most) or hi < 0:
        writer.either(FALSE)
    else:
        _binary_at_most(writer, bits, min(hi, most))
        _binary_at_most(writer, -bits, most - max(lo, 0))


def _add(writer: Writer, columns: list[Literals]) -> Literals:
    """The binary digits of the sum, lowest first."""
    bits, (column, *higher) = [], columns
    while len(column) or higher:
        carries = [higher.pop(0) if higher else column[:0]]
        while len(column) > 1:
            column = np.append(column, FALSE) if len(column) == 2 else column
            adders = len(column) // 3
            a, b, c = column[: 3 * adders].reshape(adders, 3).T
            total, carry = writer.fresh((2, adders))
            for s in (1, -1):
                writer.implies((s * a, s * b, s * c), s * total)
                for x, y, z in ((a, b, c), (b, c, a), (c, a, b)):
                    writer.implies((s * x, s * y), s * carry)
                    writer.implies((s * x, -s * y, -s * z), s * total)
                    writer.implies((s * total, s * carry), s * x)
            column = np.concatenate([total, column[3 * adders :]])
            carries.append(carry)
        bits.append(column[0] if len(column) else FALSE)
        column = np.concatenate(carries)
    return np.array(bits, np.int32)


def _binary_at_most(writer: Writer, bits: Literals, most: int) -> None:
    ones = np.array([most >> place & 1 for place in range(len(bits))], np.bool_)
    for place in np.flatnonzero(~ones):
        writer.either(any_of=-np.append(bits[place:][ones[place:]], bits[place]))
