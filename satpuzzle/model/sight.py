"""What is seen along a ray. All but `view` read a last axis, as `geometry.sightlines` gives."""

from functools import cache, lru_cache, partial
from typing import Any

import numpy as np

from satpuzzle.core import Ints
from satpuzzle.model import geometry
from satpuzzle.model.claims import Plain
from satpuzzle.model.constraints import Measure
from satpuzzle.model.edges import EdgeBools
from satpuzzle.model.expressions import Bools, Integers, as_bools, as_integers
from satpuzzle.model.ledger import misuse
from satpuzzle.model.operands import as_lines
from satpuzzle.model.patterns import post_cases
from satpuzzle.model.pen import Pen
from satpuzzle.model.sites import FENCES
from satpuzzle.rows import machine
from satpuzzle.rows import view as view_rows
from satpuzzle.rows.literals import TRUE, Assignment, Literals
from satpuzzle.rows.machine import MACHINE


def unbroken(line: Any) -> Bools:
    """For each entry, whether it and all before it are true. Its sum is how far one sees."""
    return _true_so_far(as_bools(as_lines(line), None))[..., 1:]


def first(line: Any) -> Bools:
    """For each entry, whether it is the first true one."""
    entries = as_bools(as_lines(line), None)
    return entries & _true_so_far(~entries)[..., :-1]


def rising(heights: Any, *, above: int | None = None) -> Integers:
    """How many entries are higher than all before them; `above=0` leaves out empty places."""
    line = as_integers(as_lines(heights), None)
    options, values = line.choice
    lowest = 0 if above is None else int(values.searchsorted(above, "right"))

    def plainly() -> Integers:
        reaches = line[..., None, :] >= values[lowest:, None]  # ... x levels x entries
        return first(reaches).any(axis=-2).sum(axis=-1)

    def require(pen: Pen, wanted: Ints) -> None:
        cases = np.where((wanted < 0) | (wanted > len(values)), len(values) + 1, wanted)
        machines = partial(_rising_machine, len(values), lowest)
        post_cases(pen, MACHINE, options, machines, cases)

    def read(assignment: Assignment) -> Ints:
        tops = np.maximum.accumulate(assignment[options].argmax(axis=-1), axis=-1)
        return np.asarray((np.diff(tops.clip(lowest - 1), prepend=lowest - 1) > 0).sum(axis=-1))

    if not (line.ledger and line.size):
        return plainly()
    return Measure(line.ledger, line.shape[:-1], plainly, require, read)


@lru_cache(256)
def _rising_machine(values: int, lowest: int, wanted: int) -> Ints:
    """A state is how many have risen, and the least value that would rise next."""
    number = 1 + np.arange((wanted + 2) * (values + 1 - lowest)).reshape(wanted + 2, -1)
    number[-1] = 0
    following = np.zeros((number.max() + 1, values), np.int64)
    risen, bar, value = np.indices((wanted + 1, number.shape[1], values))
    rises = value - lowest >= bar
    following[number[risen, bar], value] = number[
        risen + rises, np.where(rises, value - lowest + 1, bar)
    ]
    return machine.parameters(following, np.isin(np.arange(len(following)), number[wanted]))


def view(clear: Any) -> Integers:
    """For each cell, how many it sees in the four directions, itself included.

    Sight goes through the true cells of a grid, or over the true ones of links or borders.
    """
    clear = as_bools(clear, None)
    if isinstance(clear, EdgeBools):
        shape, exits = clear.lattice.shape, clear.around_cells
        if clear.lattice.sites == FENCES:
            exits = exits & geometry.neighbours(np.ones(shape, np.bool_))
    elif clear.ndim == 2:
        shape, exits = (clear.shape[0], clear.shape[1]), geometry.neighbours(clear)
    else:
        raise misuse(clear.ledger, "a view is through a grid of cells, or over links or borders")
    passes = exits.literals

    @cache
    def every() -> Literals:
        """Rows x columns x rays x distance."""
        onward = geometry.sightlines(Bools(clear.ledger, Plain(passes))).literals
        return np.concatenate([passes[..., None], np.einsum("rcsds->rcsd", onward)], axis=-1)

    def plainly() -> Integers:
        seen = unbroken(Bools(clear.ledger, Plain(every())))
        return seen.sum(axis=(2, 3)) + 1

    def require(pen: Pen, wanted: Ints) -> None:
        where = np.ones(shape, np.bool_) if pen.where is None else pen.where
        if pen.shape != shape or where.shape != shape:
            (plainly() == wanted).claim.post(pen, True)
        else:
            pen.add(view_rows.rows(passes, wanted, where, pen.premises()))

    def read(assignment: Assignment) -> Ints:
        seen = np.logical_and.accumulate(assignment[every()] > 0, axis=-1)
        return np.asarray(seen.sum(axis=(2, 3)) + 1)

    return Measure(clear.ledger, shape, plainly, require, read) if clear.ledger else plainly()


def _true_so_far(line: Bools) -> Bools:
    """For each length from 0, whether so many entries from the start are all true."""
    so_far = [np.full(line.shape[:-1], TRUE, np.int32)]
    for entries in line.moveaxis(-1, 0):
        so_far.append((Bools(line.ledger, Plain(so_far[-1])) & entries).literals)
    return Bools(line.ledger, Plain(np.stack(so_far, axis=-1)))
