"""What the rules checkers of Flow and Zip share. The encoders use none of it."""

from collections.abc import Iterator

import numpy as np

import satpuzzle as sp

Links = dict[sp.Cell, list[sp.Cell]]


def malformed(answer: sp.Solution) -> Iterator[sp.Violation]:
    """An answer has both layers of edges, in 0 and 1, or neither."""
    if answer.edges and set(answer.edges) != {"across", "down"}:
        yield sp.Violation("shape", "the answer needs edges both across and down, or neither")
    for name, edges in answer.edges.items():
        if ((edges != 0) & (edges != 1)).any():
            yield sp.Violation("value", f"the answer's {name} must hold 0 and 1")


def links(answer: sp.Solution) -> Links:
    """The cells that each cell is joined to."""
    joined: Links = {(row, column): [] for row, column in np.ndindex(answer.grid.shape)}
    for name, (down, right) in ("across", (0, 1)), ("down", (1, 0)):
        for row, column in sp.cells_of(answer.edges[name] == 1):
            joined[row, column].append((row + down, column + right))
            joined[row + down, column + right].append((row, column))
    return joined
