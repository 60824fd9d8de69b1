"""Clauses for "between lo and hi of n literals", by one of PySAT's encodings or by ours.

An encoding is written once, as a template over the inputs 2 .. n + 1, and is then stamped out for
every row of that shape. Every assignment that meets the bounds extends to the helpers.
"""

import functools
import math
from collections.abc import Callable
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np

from satpuzzle.core import Budget, Ints, PuzzleError
from satpuzzle.rows.literals import FALSE, TRUE, Literals, blank_assignment
from satpuzzle.rows.writer import Writer

MOST_DIRECT_CLAUSES = 130  # pairs of 16, and any bound on a cell's 8 neighbours
MOST_COUNTER_BITS = 16
MOST_SORTED = 2048
MOST_REMEMBERED = 64  # literals in a row
MOST_PYSAT_CLAUSES = 2_000_000  # for one bound: PySAT writes them in one call, deaf to the clock

DEFAULT = "default"
AT_MOST_ONE = "pairwise", "bitwise", "ladder"
# Roughly how many clauses each of PySAT's encodings takes for "at most k of n".
PYSAT_SIZES: dict[str, Callable[[int, int], float]] = {
    "pairwise": lambda n, k: n * n / 2,
    "bitwise": lambda n, k: n * math.log2(n),
    "ladder": lambda n, k: 4 * n,
    "seqcounter": lambda n, k: 2 * k * (n - k) + n,
    "sortnetwrk": lambda n, k: n * math.log2(n) ** 2,
    "cardnetwrk": lambda n, k: n * math.log2(4 * k) ** 2,
    "totalizer": lambda n, k: n * n / 2,
    "mtotalizer": lambda n, k: 1.6 * n * math.sqrt(n),
    "kmtotalizer": lambda n, k: 2 * n * (1 + math.sqrt(k)),
}


class Template(NamedTuple):
    variables: int  # the constant, the inputs and the helpers
    literals: Literals
    sizes: Ints


def encoding_named(name: str | None) -> str:
    """Check a `cardinality=` argument."""
    name = DEFAULT if name is None else str(name).lower()
    if name == DEFAULT or name in PYSAT_SIZES:
        return name
    reason = f"unknown cardinality encoding {name!r:.40}"
    if name == "native":
        reason = "the encoding 'native' writes no clauses, but constraints that few solvers take"
    raise PuzzleError(f"{reason}: choose from {', '.join([DEFAULT, *PYSAT_SIZES])}")


class Encoding:
    """A choice of encoding, with a tally of the rows that it wrote and that fell to the default.

    A row that is only a clause, or only units, is the same in all of them, and is in neither tally.
    """

    def __init__(self, name: str | None = None) -> None:
        self.name = encoding_named(name)
        self.rows = self.fallback_rows = 0

    def template(self, size: int, lo: int, hi: int, rows: int, budget: Budget) -> Template:
        """The clauses for so many rows with 0 <= lo <= hi <= size."""
        name, bounds = DEFAULT, [most for most in (hi, size - lo) if 0 < most < size - 1]
        if bounds and self.name in AT_MOST_ONE and max(bounds) > 1:
            self.fallback_rows += rows
        elif bounds:
            name, self.rows = self.name, self.rows + rows
        if size <= MOST_REMEMBERED:
            return _remembered(name, size, lo, hi)
        return _written(name, size, lo, hi, budget)


@functools.lru_cache(4096)
def _remembered(name: str, size: int, lo: int, hi: int) -> Template:
    return _written(name, size, lo, hi, Budget())


def _written(name: str, size: int, lo: int, hi: int, budget: Budget) -> Template:
    return (
        _build(size, lo, hi, budget) if name == DEFAULT else _by_pysat(name, size, lo, hi, budget)
    )


def _by_pysat(name: str, size: int, lo: int, hi: int, budget: Budget) -> Template:
    from concurrent.futures import ThreadPoolExecutor

    from pysat.card import CardEnc, EncType

    clauses, last = [], size + TRUE
    for sign, most in [(sign, most) for sign, most in [(1, hi), (-1, size - lo)] if most < size]:
        if 0 < most < size - 1 and PYSAT_SIZES[name](size, most) > MOST_PYSAT_CLAUSES:
            raise PuzzleError(
                f"too large: {name} would take over {MOST_PYSAT_CLAUSES:,} clauses for one count "
                f"of {size:,} literals: choose another encoding"
            )
        budget.check()
        inputs = [sign * variable for variable in range(2, size + 2)]
        # In the main thread, PySAT would take over Ctrl-C and leave it blocked.
        with ThreadPoolExecutor(1) as thread:
            call = thread.submit(CardEnc.atmost, inputs, most, last, None, getattr(EncType, name))
        clauses += call.result().clauses
        last = max(last, call.result().nv)
    literals = np.fromiter(chain.from_iterable(clauses), np.int32)
    return Template(last, literals, np.fromiter(map(len, clauses), np.int32))


def _build(size: int, lo: int, hi: int, budget: Budget) -> Template:
    """Ours, which is chosen by size."""
    writer = Writer(budget)
    inputs = writer.fresh(size)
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
    table = writer.table().simplified(blank_assignment(writer.variables))
    return Template(writer.variables, table.literals, table.sizes)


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
