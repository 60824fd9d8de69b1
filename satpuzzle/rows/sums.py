"""A weighted sum between two bounds.

Literals: terms, end to end. A term is a choice, with exactly one of its literals true, and adds
that literal's value. Parameters: the two bounds, each literal's value, and each term's size.
"""

import numpy as np

from satpuzzle.core import Ints, PuzzleError, helper
from satpuzzle.core.arrays import offsets
from satpuzzle.rows.literals import FALSE, TRUE, Literals
from satpuzzle.rows.state import AGAIN, CONFLICT, STABLE, WORK, State, assign, row_parts
from satpuzzle.rows.tallies import add_up
from satpuzzle.rows.writer import UNBOUNDED, Block, Kind, Term, Writer, parameterised, with_premise

SUM = 2
MOST_ORDERED_CLAUSES = 200_000  # beyond which a sum is added up in binary


def rows(
    literals: Literals, values: Ints, sizes: list[int], lo: Ints, hi: Ints, premise: Term
) -> Block:
    """From rows x literals, their values, the size of each term, and bounds by row."""
    count, width = literals.shape
    if (
        width
        and np.maximum.reduceat(abs(values), offsets(np.array(sizes))[:-1], 1).sum(1).max(initial=0)
        >= UNBOUNDED
    ):
        raise PuzzleError(f"too large: a sum must stay below {UNBOUNDED:,}")
    data = np.empty((count, 2 + width + len(sizes)), np.int32)
    data[:, 0], data[:, 1] = np.clip([lo, hi], -UNBOUNDED, UNBOUNDED)
    data[:, 2 : 2 + width], data[:, 2 + width :] = values, sizes
    return parameterised(SUM, with_premise(literals, premise), data, 2 * len(sizes))


@helper()
def settle_sum(state: State, row: int) -> int:
    """Rule out each value that would take the sum out of bounds, whatever the other terms are."""
    value, extremes = state.value, state.scratch
    literals, data = row_parts(state, row)
    values, sizes = data[2 : 2 + len(literals)], data[2 + len(literals) :]
    state.regs[WORK] += len(literals)
    spare, excess, widest, begin = int(data[1]), -int(data[0]), 0, 0
    for term in range(len(sizes)):
        least, most = UNBOUNDED, -UNBOUNDED
        for at in range(begin, begin + sizes[term]):
            if value[literals[at]] >= 0:
                least, most = min(least, int(values[at])), max(most, int(values[at]))
        if least > most:
            return CONFLICT
        extremes[2 * term], extremes[2 * term + 1] = least, most
        spare, excess, widest = spare - least, excess + most, max(widest, most - least)
        begin += sizes[term]
    if spare < 0 or excess < 0:
        return CONFLICT
    if widest <= min(spare, excess):
        return STABLE
    begin = 0
    for term in range(len(sizes)):
        least, most = extremes[2 * term + 1] - excess, extremes[2 * term] + spare
        for at in range(begin, begin + sizes[term]):
            if value[literals[at]] >= 0 and not least <= values[at] <= most:
                if value[literals[at]] > 0:
                    return CONFLICT
                assign(state, -literals[at], 2 * row)
        begin += sizes[term]
    return AGAIN


def _expand(writer: Writer, literals: Literals, parameters: Ints) -> None:
    lo, hi = parameters[:2].tolist()
    values, sizes = np.split(parameters[2:].astype(np.int64), [len(literals)])
    terms = []
    for end, size in zip(sizes.cumsum().tolist(), sizes.tolist(), strict=True):
        possible = end - size + np.flatnonzero(literals[end - size : end] != FALSE)
        if not len(possible):
            writer.either(FALSE)
            return
        terms.append((literals[possible], values[possible]))
    least, most = (sum(int(end(worth)) for _, worth in terms) for end in (np.min, np.max))
    if all(len(worth) == 1 or (len(worth), np.ptp(worth)) == (2, 1) for _, worth in terms):
        ones = [chosen[worth.argmax()] for chosen, worth in terms if len(worth) > 1]
        writer.between(max(lo - least, 0), min(hi, most) - least, np.array(ones, np.int32))
    elif _fits_in_order(terms, min(hi, most) - least, most - max(lo, least)):
        _at_most(writer, terms, hi)
        _at_most(writer, [(chosen, -worth) for chosen, worth in terms], -lo)
    else:
        add_up(writer, _columns(writer, terms), lo - least, hi - least)


def _fits_in_order(terms: list[tuple[Literals, Ints]], *rooms: int) -> bool:
    states, clauses = 1, 0
    for literals, _ in terms:
        clauses += states * len(literals)
        states = min(states * len(literals), max(rooms) + 1)
    return clauses <= MOST_ORDERED_CLAUSES


def _at_most(writer: Writer, terms: list[tuple[Literals, Ints]], most: int) -> None:
    """The order encoding: a literal says that the terms so far add up to some number or more."""
    least_left, most_left = (sum(int(end(worth)) for _, worth in terms) for end in (np.min, np.max))
    if least_left > most:
        writer.either(FALSE)
    if not least_left <= most < most_left:
        return
    sums, reached = np.zeros(1, np.int64), np.array([TRUE])
    for literals, worth in terms:
        order = worth.argsort(kind="stable")
        least_left, most_left = least_left - int(worth.min()), most_left - int(worth.max())
        totals = sums[:, None] + worth[order]
        is_safe, is_over = totals + most_left <= most, totals + least_left > most
        before, sums = reached, np.unique(totals[~is_safe & ~is_over])
        reached = writer.fresh(len(sums))
        after = np.append(reached, FALSE)[sums.searchsorted(totals)]
        at_least = _ordered(writer, literals[order])
        writer.implies((before[:, None], at_least), np.where(is_safe, TRUE, after))
        writer.implies(reached[1:], reached[:-1])


def _ordered(writer: Writer, choice: Literals) -> Literals:
    """For each literal of a choice, one that is true if it or a later one is."""
    if len(choice) <= 2:
        return np.append(TRUE, choice[1:])
    at_least = np.concatenate([[TRUE], writer.fresh(len(choice) - 2), choice[-1:]])
    writer.implies(choice[1:-1], at_least[1:-1])
    writer.implies(at_least[2:], at_least[1:-1])
    writer.implies(at_least[:-1], choice[:-1], at_least[1:])
    return at_least


def _columns(writer: Writer, terms: list[tuple[Literals, Ints]]) -> list[Literals]:
    """By place, the binary digits of what each term adds beyond its least."""
    places = max(int(np.ptp(worth)) for _, worth in terms).bit_length()
    columns: list[list[int]] = [[] for _ in range(places)]
    for literals, worth in terms:
        for place, column in enumerate(columns):
            ones = literals[(worth - worth.min()) >> place & 1 == 1]
            if len(ones) > 1:
                writer.implies(ones, bit := writer.fresh(1))
                writer.implies(bit, any_of=ones)
                ones = bit
            column += ones.tolist()
    return [np.array(column, np.int32) for column in columns or [[]]]


kind = Kind(SUM, settle_sum, _expand, bearing=-1)
