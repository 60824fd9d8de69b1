"""Names for the array types used throughout, and for cells."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Grid: TypeAlias = Ints  # rows x columns
Cell: TypeAlias = tuple[int, int]  # row and column, from 0


def cell_name(cell: Cell) -> str:
    """A cell as people read it, counting from 1: (0, 2) is `r1c3`."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def cells_of(mask: Mask) -> list[Cell]:
    """The cells where a mask is true, in reading order."""
    return [(row, column) for row, column in np.argwhere(mask).tolist()]


def offsets(sizes: Ints) -> Ints:
    """Where each of several runs starts when they are laid end to end, and where the last ends."""
    starts = np.zeros(len(sizes) + 1, np.int32)
    np.add.accumulate(sizes, 0, np.int32, starts[1:])
    return starts


def counts_in(flags: Mask, starts: Ints) -> Ints:
    """How many are true in each of the runs that these offsets mark."""
    running = offsets(flags.view(np.int8).astype(np.int32))[starts]
    return running[1:] - running[:-1]


def spans(starts: Ints, sizes: Ints) -> Ints:
    """The ranges `start .. start + size`, laid end to end."""
    ends = offsets(sizes)
    return np.arange(ends[-1]) + np.repeat(starts - ends[:-1], sizes)


def grouped(groups: Ints, least: int = 0, period: int = 0) -> Ints:
    """Groups x members: the flat places that hold each number from 0, padded with -1.

    There are at `least` so many groups. Places are taken modulo any `period`.
    """
    flat = groups.ravel()
    places = flat.argsort(kind="stable")
    ordered = flat.take(places)
    first = ordered.searchsorted(0)
    places, ordered = places[first:], ordered[first:]
    if 0 < period < len(flat):
        places %= period
    rank = np.arange(len(ordered)) - ordered.searchsorted(ordered)
    shape = (ordered.item(-1) + 1, rank.item(rank.argmax()) + 1) if len(rank) else (0, 0)
    table = np.empty((max(least, shape[0]), shape[1]), np.int64)
    table.fill(-1)
    table[ordered, rank] = places
    return table


def padded(array: NDArray[Any], last: int) -> NDArray[Any]:
    """An array in one line, with a further entry for the index -1 to find."""
    line = np.empty(array.size + 1, array.dtype)
    line[:-1], line[-1] = array.ravel(), last
    return line


def different(numbers: Ints) -> Ints:
    """As `np.unique`, whose hashing is forty times slower on millions of them."""
    ordered = np.sort(numbers, axis=None)
    return np.delete(ordered, np.flatnonzero(ordered[1:] == ordered[:-1]))


def places_of(wanted: Ints, keys: Ints) -> Ints:
    """The place of each among some different keys, or -1."""
    if not len(keys):
        return np.full(wanted.shape, -1)
    order = keys.argsort(kind="stable")
    places = order[np.minimum(keys[order].searchsorted(wanted), len(keys) - 1)]
    return np.where(keys[places] == wanted, places, -1)
