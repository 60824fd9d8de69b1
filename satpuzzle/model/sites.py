"""Where on a grid an answer or a clue can lie: cells, links, borders and vertices.

An array over any site is centred on the board. So its shape says where each entry is, and turning
the board is the same as turning the array.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from satpuzzle.core import Cell, Ints, PuzzleError, cell_name

Shape = tuple[int, ...]

MAX_LINKED_CELLS = 4_000_000  # rules over edges take about a kilobyte for each cell


class Site(NamedTuple):
    """An array over it has so many more rows and columns than the board."""

    rows: int
    columns: int
    is_link: bool = False  # an edge that joins two centres, as against one that parts them

    def shape_on(self, board: Shape) -> tuple[int, int]:
        return board[0] + self.rows, board[1] + self.columns

    def centre(self, index: Cell) -> tuple[float, float]:
        """Where an entry lies, with cells at whole numbers."""
        return index[0] - self.rows / 2, index[1] - self.columns / 2

    def cells(self, index: Cell, board: Shape) -> list[Cell]:
        """The cells that an entry is in or touches."""
        spans = (
            sorted({min(max(int(at + shift), 0), side - 1) for shift in (0, 0.5)})
            for at, side in zip(self.centre(index), board, strict=False)
        )
        return list(product(*spans))  # type: ignore[arg-type]

    def name(self, index: Cell, board: Shape) -> str:
        """An entry as people read it: `r1c1`, `r1c1-r1c2`, or `the top side of r1c1`."""
        cells = self.cells(index, board)
        if self.is_link or self == CELLS:
            return "-".join(map(cell_name, cells))
        down, right = np.sign(np.subtract(self.centre(index), cells[-1])).astype(int).tolist()
        words = filter(None, [("", "bottom", "top")[down], ("", "right", "left")[right]])
        if down and right:
            return f"{cell_name(cells[-1])}'s {'-'.join(words)} corner"
        return f"the {' '.join(words)} side of {cell_name(cells[-1])}"

    def sentence(self, text: str, board: Shape) -> Callable[[int, int], str]:
        """For a rule over this site: a sentence in which `{place}` is the entry's name."""
        return lambda row, column: text.replace("{place}", self.name((row, column), board))


class EdgeSites(NamedTuple):
    """Edges come as two arrays: those met in going across, and those met in going down."""

    across: Site
    down: Site


CELLS, VERTICES = Site(0, 0), Site(1, 1)
LINKS = EdgeSites(Site(0, -1, True), Site(-1, 0, True))
BORDERS = EdgeSites(Site(0, -1), Site(-1, 0))
FENCES = EdgeSites(Site(0, 1), Site(1, 0))  # the borders and the rim
STEPS = dict(zip(EdgeSites._fields, [(0, 1), (1, 0)], strict=True))  # over an edge, by its array


def site_of(layer: str, shape: Shape, board: Shape) -> Site:
    """The site of an array, by its shape. Inner edges are taken for links."""
    if layer == "grid":
        return CELLS
    site = Site(shape[0] - board[0], shape[1] - board[1])
    return site._replace(is_link=site in BORDERS)


class Lattice:
    """All the edges of a board, numbered in one line: those across, and then those down."""

    def __init__(self, shape: tuple[int, int], sites: EdgeSites) -> None:
        self.shape, self.sites = shape, sites
        rows, columns = shape
        self.shapes = dict(zip(sites._fields, (s.shape_on(shape) for s in sites), strict=True))
        split, count = np.cumsum([np.prod(each) for each in self.shapes.values()]).tolist()
        self.count: int = count
        self.numbers = {
            name: np.arange(*span).reshape(self.shapes[name])
            for name, span in zip(sites._fields, [(0, split), (split, count)], strict=True)
        }
        # A fine grid has a place for each cell, edge and vertex, and a margin of -1.
        fine = np.full((2 * rows + 3, 2 * columns + 3), -1)
        fine[2:-1:2, 2:-1:2] = np.arange(rows * columns).reshape(shape)
        fine[1::2, 1::2] = np.arange((rows + 1) * (columns + 1)).reshape(rows + 1, -1)
        places = []
        for site, numbers in zip(sites, self.numbers.values(), strict=True):
            place = 2 * np.argwhere(numbers >= 0) + (2 - site.rows, 2 - site.columns)
            fine[tuple(place.T)] = numbers.ravel()
            places.append(place)
        (row, column), is_down = np.concatenate(places).T, np.arange(count) >= split
        ways = np.array([-1, 1])
        over, along = ways * is_down[:, None], ways * ~is_down[:, None]
        # Edges x 2: the cells on either side, with -1 outside; and the vertices at either end.
        self.cells: Ints = fine[row[:, None] + over, column[:, None] + along]
        self.vertices: Ints = fine[row[:, None] + along, column[:, None] + over]
        # By cell, and by vertex: its edges up, right, down and left.
        beside = np.stack([fine[:-2, 1:-1], fine[1:-1, 2:], fine[2:, 1:-1], fine[1:-1, :-2]], -1)
        self.around_cells: Ints = beside[1::2, 1::2].copy()
        self.around_vertices: Ints = beside[::2, ::2].copy()

    @property
    def ends(self) -> Ints:
        """The nodes that a line along each edge joins: cells for links, and else vertices."""
        return self.cells if self.sites == LINKS else self.vertices

    @property
    def around_ends(self) -> Ints:
        return self.around_cells if self.sites == LINKS else self.around_vertices

    def name(self, edge: int) -> str:
        for site, numbers in zip(self.sites, self.numbers.values(), strict=True):
            if edge < numbers.size:
                return site.name(divmod(edge, numbers.shape[1]), self.shape)
            edge -= numbers.size
        raise IndexError(edge)


@functools.lru_cache(16)
def lattice(shape: tuple[int, int], sites: EdgeSites) -> Lattice:
    if shape[0] * shape[1] > MAX_LINKED_CELLS:
        raise PuzzleError(f"too large: rules over edges are limited to {MAX_LINKED_CELLS:,} cells")
    return Lattice(shape, sites)
