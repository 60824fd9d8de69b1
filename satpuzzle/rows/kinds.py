"""The table of the kinds of row. A new kind needs its module, and its name here."""

import numpy as np

from satpuzzle.core import Mask, helper
from satpuzzle.core.jit import linked
from satpuzzle.rows import (
    acyclic,
    balance,
    combination,
    connected,
    lazy,
    loop,
    machine,
    partition,
    runs,
    sums,
    tuples,
    view,
)
from satpuzzle.rows.literals import FALSE, Assignment, Literals
from satpuzzle.rows.state import State
from satpuzzle.rows.table import COUNT, Table

_LINES = runs, sums, combination, balance, tuples, machine, view
_GRAPHS = acyclic, loop, connected
KINDS = {module.kind.number: module.kind for module in (*_LINES, *_GRAPHS, partition, lazy)}
_WITH_FAULTS = [number for number, kind in KINDS.items() if kind.faults]
IS_GRAPH = np.isin(np.arange(max(KINDS) + 1), _WITH_FAULTS)  # by kind
DEAR = frozenset(number for number, kind in KINDS.items() if kind.is_dear)
_BEARINGS = tuple(KINDS[number].bearing if number else 0 for number in range(max(KINDS) + 1))


@linked()
def settle(address: int, state: State, row: int) -> int:
    """Run a row's propagator, as if its premise were true."""
    propagator = KINDS[int(state.kind[row])].settle
    assert propagator
    return int(propagator(state, row))


@linked()
def blame(address: int, state: State, row: int) -> int:
    """Note a few of the literals for which a row is broken. 0 if it cannot narrow them down."""
    return int(KINDS[int(state.kind[row])].blame(state, row))


@helper()
def bearing(kind: int, side: int) -> int:
    """Which of a row's literals make a side act: 1 the true, -1 the false, and 0 either."""
    return 1 - 2 * (side & 1) if kind == COUNT else _BEARINGS[max(kind, 0)]


def lazy_rows(table: Table, *, graphs: bool) -> Mask:
    """By row, whether it waits until an assignment breaks it: each that must, and maybe graphs."""
    return np.isin(table.kind, [lazy.LAZY, *_WITH_FAULTS * graphs])


def faults(table: Table, row: int, values: Assignment) -> list[list[int]]:
    """Clauses that a row implies and an assignment breaks. On a full one, none means it holds."""
    literals, parameters, kind = table.row(row), table.parameters(row), int(table.kind[row])
    if kind == COUNT:
        state = values[literals]
        most = {1: int(table.hi[row]), -1: len(literals) - int(table.lo[row])}
        against = ((sign * literals[state == sign], limit) for sign, limit in most.items())
        return [
            (-them[: max(limit + 1, 0)]).tolist() for them, limit in against if len(them) > limit
        ]
    if values[premise := int(literals[-1])] <= 0:
        return []
    if kind == lazy.LAZY:
        found = lazy.faults(literals[:-1], table.judges[parameters[0]], values)
    else:
        find = KINDS[kind].faults
        found = find(literals[:-1], parameters, values) if find else []
    return [[x for x in (*cut, -premise) if x != FALSE] for cut in found]


def causes(table: Table, row: int, side: int, values: Assignment, forced: int = 0) -> Literals:
    """The literals of an assignment that made a side of a row force a literal, or else break."""
    literals, kind = table.row(row), int(table.kind[row])
    if kind in _WITH_FAULTS:
        denied = values.copy()
        if forced:
            denied[forced], denied[-forced] = -1, 1
        for cut in faults(table, row, denied)[:1]:
            return np.array([-literal for literal in cut if literal != forced], np.int32)
    true = (literals * values[literals])[values[literals] * bearing(kind, side) >= 0]
    if kind != COUNT:
        true = np.append(true, literals[-1:][values[literals[-1:]] > 0])
    return np.asarray(true[true != 0])
