"""Paths along links: which ends they join, the order of their stops, and each cell's step.

Each cell carries a number in binary along its path, which is far smaller than a variable a value.
"""

from __future__ import annotations

from itertools import combinations

import numpy as np

from satpuzzle.core import Grid, Ints, Mask
from satpuzzle.model import geometry
from satpuzzle.model.claims import Plain
from satpuzzle.model.edges import EdgeBools
from satpuzzle.model.expressions import Bools
from satpuzzle.model.pen import ROUTINE, SILENT, Pen
from satpuzzle.rows.literals import FALSE, TRUE, Literals
from satpuzzle.rows.writer import UNBOUNDED

TWO_SIDES = np.array(list(combinations(range(4), 2)))
ALL_BUT_ONE_SIDE = np.array(list(combinations(range(4), 3)))[::-1]


def post_passing(pen: Pen, links: EdgeBools, used: Literals | None) -> Literals:
    """Each cell of the pen has two links or none. Returns which; the others count as used."""
    around, pen = links.around_cells.literals, pen.voiced(ROUTINE)
    if used is None:
        used = pen.ledger.fresh(pen.shape, pen.where)
        used[used == FALSE] = TRUE
    pen.between(0, 2, around)
    by_side = pen.deeper(4)
    by_side.clause(-around, used[..., None])
    by_side.clause(-used[..., None], any_of=around[..., ALL_BUT_ONE_SIDE])
    return used


def post_parity(pen: Pen, is_end: Mask) -> None:
    """Refute paths with these ends that cannot fill the board: a count too hard for SAT solvers.

    On a chessboard, a path's surplus of dark cells is half that of its two ends.
    """
    dark = np.count_nonzero(is_end[::2, ::2]) + np.count_nonzero(is_end[1::2, 1::2])
    if 2 * dark - np.count_nonzero(is_end) != 2 * (is_end.size % 2):
        pen.clause(FALSE)


def post_labels(pen: Pen, links: EdgeBools, labels: Grid) -> Literals:
    """No path joins cells with different labels, from 1. Returns each cell's less 1, in bits."""
    width, is_labelled = max(1, int(labels.max()) - 1).bit_length(), labels > 0
    code = pen.ledger.fresh((*labels.shape, width), ~is_labelled)
    code[is_labelled] = _bits(labels[is_labelled] - 1, width)
    _keep_apart(pen, links, code, -code)
    return code


def post_order(pen: Pen, links: EdgeBools, stops: Grid) -> None:
    """Each cell carries the number of its leg, the stretch between two stops, in Gray code.

    A stop is on two legs, whose codes differ in one bit. It has all the bits but that one.
    """
    is_stop, last = stops > 0, int(stops.max())
    ones = pen.ledger.fresh((*stops.shape, max(1, last - 2).bit_length()), ~is_stop)
    zeros = -ones
    legs = np.minimum(np.maximum(stops[is_stop] - [[2], [1]], 0), max(0, last - 2))
    before, after = _bits(legs ^ legs >> 1, ones.shape[-1])
    ones[is_stop], zeros[is_stop] = np.minimum(before, after), -np.maximum(before, after)
    _keep_apart(pen, links, ones, zeros)

    # The ban on loops implies that a stop's two sides differ in that bit, but only much later.
    stop, bit = np.nonzero(before != after)
    sides = links.around_cells.literals[is_stop][stop][:, TWO_SIDES]
    beyond = geometry.neighbours(ones)[is_stop][stop, :, bit][:, TWO_SIDES]
    by_sides = pen.deeper(*sides.shape[:2]).voiced(SILENT)
    for sign in (1, -1):
        by_sides.between(1, UNBOUNDED, np.concatenate([-sides, sign * beyond], axis=-1))


def steps_along(links: EdgeBools, is_start: Mask) -> Bools:
    """On one path through every cell: each cell's step from 0, in bits on a last axis."""
    writer, later, around = links.ledger, ~is_start, links.around_cells.literals
    assert writer
    step = writer.fresh((*later.shape, later.size.bit_length()), later)
    flips, following = writer.fresh((2, *step.shape))  # adding 1 flips bits up to the first 0
    writer.either(flips[..., 0])
    writer.implies((flips[..., :-1], step[..., :-1]), flips[..., 1:])
    writer.implies(flips[..., 1:], flips[..., :-1])
    writer.implies(flips[..., 1:], step[..., :-1])
    comes_from = writer.fresh(around.shape, later)
    writer.between(1, 1, comes_from[later])
    goes_to = geometry.neighbours(comes_from)[..., range(4), geometry.OPPOSITE]
    writer.between(1, 1, np.stack([comes_from, goes_to, -around], axis=-1))
    expected = geometry.neighbours(following)
    for sign in (1, -1):
        writer.implies((flips, sign * step), -sign * following)
        writer.implies((-flips, sign * step), sign * following)
        writer.implies((comes_from[..., None], sign * expected), sign * step[:, :, None])
    return Bools(writer, Plain(step))


def _keep_apart(pen: Pen, links: EdgeBools, ones: Literals, zeros: Literals) -> None:
    """Joined cells never have a one and a zero in the same bit."""
    one, zero = (bits.reshape(-1, bits.shape[-1]) for bits in (ones, zeros))
    ends = links.lattice.cells
    by_bit = pen.deeper(*ends.shape, ones.shape[-1]).voiced(SILENT)
    by_bit.clause(-links.literals[:, None, None], -one[ends], -zero[ends[:, ::-1]])


def _bits(numbers: Ints, width: int) -> Literals:
    """Numbers in binary, as constants on a new last axis."""
    return np.where(numbers[..., None] >> np.arange(width) & 1, TRUE, FALSE)
