"""Annealing over Rush Hour layouts, each scored by the hardest position of its whole cluster.

A long plan takes tens of thousands of layouts, so the loop is one kernel. A layout is up to 16
pieces, each a lane of the catalogue; a wall is a piece whose lane has one offset.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import satpuzzle as sp
from encoders.moves.rushhour.search import EDGE, OFFSETS, slide
from satpuzzle.core import helper, kernel
from satpuzzle.planning.frontier import Frontier, lift_bound, restart_search, search_backwards

MOST_PIECES = OFFSETS
LONGEST = 255
TEMPERATURE = 2.0  # the usual setback that is put up with, in moves
CROWDING = 1.6  # moves charged for each factor of e in the cluster's size, which costs time
GROWTH, FEW = 3, 300  # a cluster that grows by more than this factor, past a few, is dropped
SHORT_CUT = 6  # so is a change that brings the exit this many moves nearer
FAR_BIAS = 0.3  # changes are mostly made far from the exit, where a short cut shows soonest
# How many pieces a change removes, and how many it adds.
CHANGES = ((0, 1), (1, 0), (1, 1), (1, 1), (1, 1), (2, 2), (1, 2), (2, 1))

# The dice thrown for each layout: two remove pieces, and the rest add them.
ACCEPT, SAMPLE, CHANGE, WHERE, REMOVE, ADD, DICE = 0, 1, 2, 3, 4, 6, 6 + MOST_PIECES
COUNT, SCORE, SIZE, BEST, STALE = range(5)  # indices into `Jam.tally`


class Jam(NamedTuple):
    """The layout that a climb has reached, and room to try the next."""

    pieces: sp.Ints
    samples: sp.Ints  # a position at each distance from the exit
    tally: sp.Ints
    tried: sp.Ints
    offsets: sp.Ints
    lanes: sp.Ints
    distance: sp.Ints
    queue: sp.Ints

    @staticmethod
    def empty(room: int) -> Jam:
        pieces, tried, offsets = np.zeros((3, MOST_PIECES), np.int64)
        samples, tally = np.zeros(LONGEST + 1, np.int64), np.zeros(5, np.int64)
        lanes = np.empty((MOST_PIECES, OFFSETS + 1), np.int64)
        return Jam(pieces, samples, tally, tried, offsets, lanes, *np.empty((2, room), np.int32))


class Catalogue(NamedTuple):
    """Lane 0 is the car's. `places` pairs a lane with an offset; likelier ones are repeated."""

    lanes: sp.Ints
    places: sp.Ints
    exit: int
    walls: int  # the most in a layout
    crowd: int  # the pieces in a fresh layout


@kernel()
def climb(
    jam: Jam, frontier: Frontier, catalogue: Catalogue, dice: NDArray[np.float64], goal: int
) -> None:
    """Try a layout for each row of `dice`, until one has a position `goal` moves from the exit."""
    tally, rows = jam.tally, frontier.rows
    for turn in range(len(dice)):
        if tally[SCORE] >= goal:
            return
        tally[STALE] += 1
        away = int(dice[turn, WHERE] ** FAR_BIAS * (tally[SCORE] + 1))
        count = _change(jam, catalogue, jam.samples[away], dice[turn])
        rows[0, 0] = 0
        for piece in range(count):
            rows[0, 0] |= jam.offsets[piece] << 4 * piece
            for offset in range(OFFSETS + 1):
                jam.lanes[piece, offset] = catalogue.lanes[jam.tried[piece], offset]
        most = max(FEW, GROWTH * tally[SIZE])
        restart_search(frontier, jam.offsets[0] == catalogue.exit, most, away - SHORT_CUT)
        slide(frontier, jam.lanes[:count], 0, catalogue.exit)
        if lift_bound(frontier) < away - SHORT_CUT:
            continue  # a short cut has opened, so the rest of the cluster is not worth searching
        slide(frontier, jam.lanes[:count], 0, catalogue.exit)
        size = search_backwards(frontier, jam.distance, jam.queue) if count else 0
        if not size:
            continue
        score = jam.distance[jam.queue[size - 1]]
        gain = score - tally[SCORE] - CROWDING * np.log(size / (tally[SIZE] or size))
        is_kept = score >= goal or gain >= TEMPERATURE * np.log(dice[turn, ACCEPT])
        if is_kept and 0 < score <= LONGEST:
            for piece in range(count):
                jam.pieces[piece] = jam.tried[piece]
            for step in range(size):
                node = (step + int(dice[turn, SAMPLE] * size)) % size
                jam.samples[jam.distance[node]] = rows[node, 0]
            tally[COUNT], tally[SCORE], tally[SIZE] = count, score, size
            if score > tally[BEST]:
                tally[BEST], tally[STALE] = score, 0


@helper()
def _change(jam: Jam, catalogue: Catalogue, position: int, dice: NDArray[np.float64]) -> int:
    """Draft the layout with a few pieces changed, or a fresh one. Returns how many it has."""
    count, removed = jam.tally[COUNT], -1
    removes, adds = CHANGES[int(dice[CHANGE] * len(CHANGES))]
    if not count:
        count, position, removes, adds = 1, catalogue.exit, 0, catalogue.crowd - 1
    for piece in range(count):
        jam.tried[piece], jam.offsets[piece] = jam.pieces[piece], position >> 4 * piece & 15
    for throw in range(min(removes, count - 1)):
        piece = 1 + int(dice[REMOVE + throw] * (count - 1))
        count, removed = count - 1, jam.tried[piece]
        jam.tried[piece], jam.offsets[piece] = jam.tried[count], jam.offsets[count]
    kept = count
    for throw in range(min(adds, MOST_PIECES - count)):
        count += _add(jam, catalogue, count, removed, dice[ADD + throw])
    return 0 if adds and not removes and count == kept else int(count)


@helper()
def _add(jam: Jam, catalogue: Catalogue, count: int, unlike: int, die: float) -> int:
    """Put one more piece in a free place, in any lane but `unlike`. Returns 0 if there is none."""
    lanes, places, taken, walls = catalogue.lanes, catalogue.places, 0, 0
    for piece in range(count):
        taken |= lanes[jam.tried[piece], jam.offsets[piece]]
        walls += _is_wall(lanes, jam.tried[piece])
    free = 0
    for place in range(len(places)):
        lane = places[place, 0]
        allowed = lane != unlike and (walls < catalogue.walls or not _is_wall(lanes, lane))
        if allowed and not lanes[lane, places[place, 1]] & taken:
            jam.queue[free] = place
            free += 1
    if free:
        place = jam.queue[int(die * free)]
        jam.tried[count], jam.offsets[count] = places[place, 0], places[place, 1]
    return min(free, 1)


@helper()
def _is_wall(lanes: sp.Ints, lane: int) -> bool:
    return bool(lanes[lane, 1] == EDGE)
