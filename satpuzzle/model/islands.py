"""Islands with one clue each, as a connected row for each clue.

A helper says that a cell is on a clue's island. A clue has one only for the cells in its reach.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from satpuzzle.core import Ints, kernel
from satpuzzle.core.arrays import grouped, padded
from satpuzzle.model.expressions import Bools, as_bools
from satpuzzle.model.graphs import graph_of, whole
from satpuzzle.model.ledger import misuse
from satpuzzle.model.pen import Pen
from satpuzzle.rows import connected
from satpuzzle.rows.graphs import Forest
from satpuzzle.rows.literals import FALSE, TRUE, Assignment, Literals
from satpuzzle.rows.writer import MAX_VARIABLES, UNBOUNDED

BLANK, UNKNOWN = -1, -2  # no clue; a clue with no number


def islands(land: Any, sizes: Any, *, ends: Any = None) -> Bools:
    """Each piece of land holds exactly one clue, which is its size.

    `sizes` is shaped like `land`, with -1 for no clue and -2 for a clue of any size.
    """
    land = as_bools(land, None)
    _, pairs = graph_of(land, None, ends)
    clues = np.asarray(sizes)
    if clues.shape != land.shape or clues.dtype.kind != "i" or clues.min(initial=0) < UNKNOWN:
        raise misuse(land.ledger, f"sizes must be numbers of shape {land.shape}, with -1 for none")

    def shown(values: Assignment, claims: Ints) -> Ints:
        is_land = values[land.literals.ravel()] > 0
        piece = Forest(land.size, pairs, is_land[pairs].all(axis=1)).root
        bearer, order = np.empty(land.size, np.int64), claims.ravel()[: land.size].argsort()
        bearer[piece[order]] = order
        bears = is_land & (bearer[piece] == np.arange(land.size))
        return np.where(bears, np.bincount(piece)[piece], BLANK).reshape(land.shape)

    vars(shown)["is_structure"] = True

    def require(pen: Pen) -> None:
        if pen.ledger.showings is None:
            _post(pen, land.literals, pairs, clues)
        else:
            pen.ledger.showings.append((sizes, shown))

    return whole("islands", require, land)


def _post(pen: Pen, land: Literals, pairs: Ints, clues: Ints) -> None:
    ledger, count, premise = pen.ledger, land.size, pen.premise()
    arcs = grouped(pairs, count)
    beside = padded(pairs[:, ::-1], -1)[arcs]
    at = np.flatnonzero(clues.ravel() != BLANK)
    wanted = clues.ravel()[at].astype(np.int64)
    most = np.where(wanted == UNKNOWN, count, np.minimum(wanted, count))
    reach = np.full(len(at), count) if ledger.is_blaming else most
    island, cell, near = _territories(beside, at, reach)
    owns = ledger.fresh(len(cell))
    is_clue = cell == at[island]
    owns[is_clue] = TRUE
    flat, places = padded(land, FALSE), np.argwhere(np.ones(land.shape, np.bool_))

    def post(lo: Any, hi: Any, literals: Literals, by: Ints, label: Pen) -> None:
        table = padded(literals, FALSE)[grouped(by, label.shape[0])]
        label._replace(unless=pen.unless).between(lo, hi, table)

    by_cell = pen.aside("land at {cell} needs a number whose island reaches it", places)
    post(1, 1, np.append(-land, owns), np.append(np.arange(count), cell), by_cell)
    apart = pen.aside(
        "land beside {cell} is on the same island", places[cell].repeat(near.shape[1], 0)
    )
    owned = padded(owns, FALSE)[near]
    apart._replace(unless=pen.unless).clause(
        -owns.repeat(near.shape[1]), -flat[beside[cell]].ravel(), owned.ravel()
    )
    names = np.where(wanted == UNKNOWN, "some", wanted.astype(str))
    sized = pen.aside(None, places[at], size=names)
    post(np.maximum(wanted, 0), np.where(wanted == UNKNOWN, UNBOUNDED, wanted), owns, island, sized)

    joined = pen.aside("the island of {cell} is in one piece", places[at])
    lone = joined._replace(shape=owns.shape, places=places[at][island], unless=pen.unless)
    lone.clause(np.where(is_clue, TRUE, -owns), any_of=owned)
    first = island.searchsorted(np.arange(len(at) + 1))
    one, side = np.nonzero(near > np.arange(len(near))[:, None])
    ends = np.column_stack([one, near[one, side]]) - first[island[one], None]
    edges = np.split(ends, one.searchsorted(first[1:-1]))
    graphs = [
        (owns[first[n] : first[n + 1]], np.full(len(own), TRUE), own, reach[n], premise)
        for n, own in enumerate(edges[: len(at)])
    ]
    (joined if ledger.is_blaming else sized).add(connected.rows(graphs))


def _territories(beside: Ints, at: Ints, reach: Ints) -> tuple[Ints, Ints, Ints]:
    """For each pair of a clue and a cell in its reach: the clue, the cell, and the pairs beside."""
    room = int(np.minimum(len(beside), 2 * reach**2 + 1).sum())
    while room <= MAX_VARIABLES:
        island, cell = np.empty((2, room), np.int64)
        near, notes = (
            np.empty((room, beside.shape[1]), np.int64),
            np.empty((3, len(beside)), np.int64),
        )
        if (found := _spread(beside, at, reach, island, cell, near, notes)) >= 0:
            return island[:found], cell[:found], near[:found]
        room *= 4
    raise misuse(None, f"too large: the limit is {MAX_VARIABLES:,} variables")


@kernel(brief=True)
def _spread(
    beside: Ints, at: Ints, reach: Ints, island: Ints, cell: Ints, near: Ints, notes: Ints
) -> int:
    """Breadth first from each clue, never beside another. -1 if the arrays are too short."""
    kept_for, pair_of, distance = notes[0], notes[1], notes[2]
    kept_for[:] = pair_of[:] = -1
    for clue in range(len(at)):
        for other in beside[at[clue]]:
            if other >= 0:
                kept_for[other] = clue if kept_for[other] in (-1, clue) else len(at)
    for clue in range(len(at)):
        kept_for[at[clue]] = clue
    found = 0
    for clue in range(len(at)):
        if found == len(cell):
            return -1
        first = taken = found
        cell[found], pair_of[at[clue]], distance[at[clue]], found = at[clue], found, 1, found + 1
        while taken < found:
            here, island[taken] = cell[taken], clue
            for side in range(beside.shape[1]):
                other = beside[here, side]
                is_new = other >= 0 and pair_of[other] < first and kept_for[other] in (-1, clue)
                if is_new and distance[here] < reach[clue]:
                    if found == len(cell):
                        return -1
                    cell[found], pair_of[other], distance[other] = other, found, distance[here] + 1
                    found += 1
                near[taken, side] = pair_of[other] if other >= 0 and pair_of[other] >= first else -1
            taken += 1
    return found
