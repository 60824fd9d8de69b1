"""Regions to and from the borders between them, which is how links and game IDs hold them."""

from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

import satpuzzle as sp
from satpuzzle import geometry
from satpuzzle.rows.graphs import Forest


def regions_within(across: sp.Mask, down: sp.Mask) -> NDArray[np.str_]:
    """Labels for the areas that borders enclose: letters, or numbers if there are too many."""
    cells = geometry.numbering((len(across), down.shape[1]))
    ends = np.column_stack(geometry.pairs(cells))
    is_open = ~np.concatenate([across, down], axis=None)
    areas, numbers = np.unique(Forest(cells.size, ends, is_open).root, return_inverse=True)
    names = list(ascii_uppercase) if len(areas) <= 26 else np.arange(1, len(areas) + 1).astype(str)
    return np.array(names)[numbers].reshape(cells.shape)


def borders_of(regions: NDArray[Any]) -> tuple[sp.Mask, sp.Mask]:
    """The borders across and down. Refuses regions that they would not give back."""
    numbers = geometry.region_numbers(regions)
    across, down = (first != second for first, second in geometry.edges(numbers).values())
    if not np.array_equal(geometry.region_numbers(regions_within(across, down)), numbers):
        raise sp.PuzzleError("this format cannot hold a region that is in several pieces")
    return across, down
