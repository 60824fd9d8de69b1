"""A grid as plain lists, for recipes that walk it a cell at a time."""

import functools

from satpuzzle import geometry


@functools.lru_cache(4)
def neighbours_of_cells(shape: tuple[int, int]) -> list[list[int]]:
    """By cell number, the numbers of the cells beside it."""
    around = geometry.neighbours(geometry.numbering(shape), outside=geometry.NOWHERE)
    return [[n for n in near if n != geometry.NOWHERE] for near in around.reshape(-1, 4).tolist()]
