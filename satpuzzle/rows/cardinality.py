"""Clauses for "between lo and hi of n literals", by one of PySAT's encodings or by ours.

An encoding is written once, as a template over the inputs 2 .. n + 1, and is then stamped out for
every row of that shape. Every assignment that meets the bounds extends to the helpers.
"""

import functools
import math
from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

import numpy as np

from satpuzzle.core import Budget, Ints, PuzzleError
from satpuzzle.rows import tallies
from satpuzzle.rows.literals import TRUE, Literals, blank_assignment
from satpuzzle.rows.writer import Writer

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
        _by_tallies(size, lo, hi, budget)
        if name == DEFAULT
        else _by_pysat(name, size, lo, hi, budget)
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


def _by_tallies(size: int, lo: int, hi: int, budget: Budget) -> Template:
    writer = Writer(budget)
    tallies.bound(writer, writer.fresh(size), lo, hi)
    table = writer.table().simplified(blank_assignment(writer.variables))
    return Template(writer.variables, table.literals, table.sizes)
