"""What is seen along a ray. Each reads a last axis, such as `geometry.sightlines` gives."""

from typing import Any

import numpy as np

from satpuzzle.model.claims import Plain
from satpuzzle.model.expressions import Bools, Integers, as_bools, as_integers
from satpuzzle.model.operands import as_lines
from satpuzzle.rows.literals import TRUE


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
    levels = line.choice.values
    levels = levels if above is None else levels[levels > above]
    reaches = line[..., None, :] >= levels[:, None]  # ... x levels x entries
    return first(reaches).any(axis=-2).sum(axis=-1)


def _true_so_far(line: Bools) -> Bools:
    """For each length from 0, whether so many entries from the start are all true."""
    so_far = [np.full(line.shape[:-1], TRUE, np.int32)]
    for entries in line.moveaxis(-1, 0):
        so_far.append((Bools(line.ledger, Plain(so_far[-1])) & entries).literals)
    return Bools(line.ledger, Plain(np.stack(so_far, axis=-1)))
