"""The seed of a request."""

import os

import numpy as np

from satpuzzle.core import PuzzleError


def seed_or_fresh(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(6))  # small enough for JavaScript to read from JSON
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise PuzzleError(f"seed must be a whole number, 0 or more, not {seed!r}")
    return int(seed)
