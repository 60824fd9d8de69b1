"""What is seen along a ray. Each reads a last axis, such as `geometry.sightlines` gives."""

from itertools import accumulate
from operator import and_
from typing import Any

import numpy as np

from satpuzzle.model.claims import Plain
from satpuzzle.model.expressions import TRUE, Bools, Integers, as_bools, as_integers


def unbroken(line: Any) -> Bools:
    """For each entry, whether it and all before it are true. Its sum is how far one sees."""
    line = as_bools(line, None)

    def both(before: Bools, here: Bools) -> Bools:
        return Bools(line.ledger, Plain(and_(before, here).literals))

    steps = list(accumulate((line[..., at] for at in range(line.shape[-1])), both))
    stacked: Bools = np.stack(steps, axis=-1) if steps else line  # type: ignore[assignment, arg-type]
    return stacked


def first(line: Any) -> Bools:
    """For each entry, whether it is the first true one."""
    line = as_bools(line, None)
    clear = np.concatenate([np.broadcast_to(TRUE, (*line.shape[:-1], 1)), unbroken(~line)], -1)  # type: ignore[call-overload]
    return line & clear[..., :-1]


def rising(heights: Any) -> Integers:
    """How many entries are higher than all before them."""
    heights = as_integers(heights, None)
    reaches = heights[..., None, :] >= heights.choice.values[:, None]  # ... x values x entries
    return first(reaches).any(axis=-2).sum(axis=-1)
