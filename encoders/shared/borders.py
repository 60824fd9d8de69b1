"""Regions to and from the borders between them, which is how links and game IDs hold them."""

from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

import satpuzzle as sp
from satpuzzle import geometry


def regions_within(across: sp.Mask, down: sp.Mask) -> NDArray[np.str_]:
    """Labels for the areas that borders enclose: letters, or numbers if there are too many."""
    areas = geometry.areas((len(across), down.shape[1]), ~np.concatenate([across, down], axis=None))
    return np.array([*ascii_uppercase])[areas] if areas.max() < 26 else (areas + 1).astype(str)


def borders_of(regions: NDArray[Any]) -> tuple[sp.Mask, sp.Mask]:
    """The borders across and down. Refuses regions that they would not give back."""
    numbers = geometry.region_numbers(regions)
    across, down = (first != second for first, second in geometry.edges(numbers).values())
    if not np.array_equal(geometry.region_numbers(regions_within(across, down)), numbers):
        raise sp.PuzzleError("this format cannot hold a region that is in several pieces")
    return across, down
