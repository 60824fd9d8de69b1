"""What Flow and Zip share: an answer that lies on the edges between cells."""

from collections.abc import Iterable, Mapping

import numpy as np

import satpuzzle as sp
from satpuzzle import geometry

PARITY = "on a chessboard, ends of these colours always leave a cell unvisited"
MAX_CELLS = 40_000
MOST_TRIVIAL_CELLS = 9


def follow(edges: Mapping[str, sp.Grid], starts: Iterable[int]) -> list[list[int]]:
    """The numbers of the cells along the path from each start."""
    around = geometry.edges_around(edges["across"], edges["down"], 0)
    columns = around.shape[1]
    steps = np.array([-columns, 1, columns, -1])
    # The steps from a cell to its neighbours on the path, added up: the way back is known.
    both = (around @ steps).ravel().tolist()
    paths = []
    for cell in starts:
        path, step = [cell], both[cell]
        while step:
            cell += step
            path.append(cell)
            step += both[cell]
        paths.append(path)
    return paths


def joining(paths: Iterable[list[int]], shape: tuple[int, int]) -> dict[str, sp.Grid]:
    """The edges of these paths: the reverse of `follow`."""
    across, down = np.zeros((2, *shape), np.int64)
    for path in map(np.array, paths):
        first, is_down = np.minimum(path[1:], path[:-1]), np.abs(np.diff(path)) == shape[1]
        down.flat[first[is_down]] = across.flat[first[~is_down]] = 1
    return {"across": across[:, :-1], "down": down[:-1]}


def refuse_if_huge(shape: tuple[int, int]) -> None:
    if shape[0] * shape[1] > MAX_CELLS:
        raise sp.BoardError(f"too large: path puzzles are limited to {MAX_CELLS:,} cells")


def refuse_if_trivial(shape: tuple[int, int], grade: object) -> None:
    """A request to generate a board that is too small to be hard."""
    if shape[0] * shape[1] <= MOST_TRIVIAL_CELLS and grade not in (None, "horn"):
        raise sp.PuzzleError(f"grade {grade} needs more than {MOST_TRIVIAL_CELLS} cells")
