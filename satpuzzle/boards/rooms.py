"""A field that parts the grid into regions."""

from __future__ import annotations

from collections.abc import Mapping
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

import numpy as np

from satpuzzle.boards import link_body
from satpuzzle.boards.fields import BLANK, Pen, Shape
from satpuzzle.boards.layouts import Codes, Labels, Layout
from satpuzzle.boards.link_body import Body
from satpuzzle.boards.numbers import Clues, clues_from
from satpuzzle.core import BoardError, Cell, Grid, Ints, Mask, PuzzleError, cell_name, cells_of
from satpuzzle.model import geometry
from satpuzzle.model.sites import BORDERS, lattice

if TYPE_CHECKING:
    from numpy.random import Generator


class Rooms(Codes):
    """Each cell's region, numbered from 0 in reading order, or -1 for none. Fit for `by=`."""

    @property
    def count(self) -> int:
        return int(self.max()) + 1

    @property
    def walls(self) -> Mask:
        """For each inner edge, as `geometry.pairs` has them, whether it is a border."""
        first, second = geometry.pairs(np.asarray(self))
        return np.asarray(first != second)

    def cells(self, room: int) -> list[Cell]:
        return cells_of(self == room)

    def name(self, room: int) -> str:
        """A region in a player's words."""
        return f"the region at {cell_name(self.cells(room)[0])}"

    def numbers(self, clues: Grid) -> Clues:
        """By region, its number in a field `Numbers(per=...)`."""
        return clues_from(np.asarray(clues).flat[self._firsts()], clues, self.placed)

    def placed(self, numbers: Ints) -> Grid:
        """A grid with each region's number in its first cell."""
        grid = np.full(self.shape, link_body.BLANK)
        grid.flat[self._firsts()] = numbers
        return grid

    def _firsts(self) -> Ints:
        rooms, firsts = np.unique(np.asarray(self), return_index=True)
        return firsts[rooms >= 0]


class Regions(Layout):
    """A label for each cell. Only which are alike matters; with `partial`, `.` is in no region.

    Its value is a `Rooms`. Generated regions have about `size` cells.
    """

    codes = Rooms
    shows_through = False

    def __init__(self, *, size: int = 5, partial: bool = False) -> None:
        self.size, self.partial, self._labels = size, partial, Labels()

    def __get__(self, board: object, owner: type) -> Rooms:
        return super().__get__(board, owner)  # type: ignore[return-value]

    def tokens(self, value: Any) -> list[list[str]]:
        names = ascii_uppercase if value.count <= 26 else map(str, range(1, value.count + 1))
        rows: list[list[str]] = np.array([*names, BLANK])[value].tolist()
        return rows

    def _blank(self, shape: Shape) -> Grid:
        if not self.partial:
            raise BoardError(f"the board needs its {self.name}", self.name)
        return np.full(shape, -1)

    def _convert(self, value: Any) -> Grid:
        self._labels.name = self.name
        is_numbered = isinstance(value, np.ndarray) and value.dtype.kind == "i"
        labels = np.maximum(value, -1) if is_numbered else self._labels._convert(value)
        rooms = geometry.region_numbers(labels, -1 if is_numbered else BLANK)
        if not self.partial and rooms.min() < 0:
            raise BoardError("every cell needs a region", self.name, cells_of(rooms < 0)[0])
        return rooms

    def read_link(self, body: Body, shape: Shape, values: Mapping[str, Any]) -> Grid:
        sizes = (numbers.size for numbers in lattice(shape, BORDERS).numbers.values())
        walls = [wall for size in sizes for wall in body.packed(size, 2, 5)]
        return geometry.areas(shape, np.array(walls) == 0)

    def write_link(self, values: Mapping[str, Any]) -> str:
        rooms = values[self.name]
        if not np.array_equal(geometry.areas(rooms.shape, ~rooms.walls), rooms):
            raise PuzzleError("a link cannot hold a region in several pieces, or a cell in none")
        layers = (rooms.walls[n].ravel() for n in lattice(rooms.shape, BORDERS).numbers.values())
        return "".join(link_body.write_packed(each.astype(int).tolist(), 2, 5) for each in layers)

    def draw(self, pen: Pen, value: Any, taken: Mask) -> None:
        pen.regions(np.array(self.tokens(value)))

    def planted(self, shape: Shape, rng: Generator) -> Grid:
        """Regions that grow from random seeds, the smallest first."""
        rooms = np.full(shape, -1)
        count = max(1, round(rooms.size / self.size))
        rooms.flat[rng.choice(rooms.size, count, replace=False)] = range(count)
        ends = lattice(shape, BORDERS).cells
        arcs = np.concatenate([ends, ends[:, ::-1]])
        while len(open_arcs := arcs[(rooms.flat[arcs[:, 0]] >= 0) & (rooms.flat[arcs[:, 1]] < 0)]):
            sizes = np.bincount(rooms[rooms >= 0])[rooms.flat[open_arcs[:, 0]]]
            grower, cell = open_arcs[(sizes + 2 * rng.random(len(sizes))).argmin()]
            rooms.flat[cell] = rooms.flat[grower]
        return rooms

    def nudged(self, value: Any, near: Mask, rng: Generator) -> Grid | None:
        """With one cell given to a region beside it, if each then stays in one piece."""
        rooms, ends = np.array(value), lattice(value.shape, BORDERS).cells[value.walls]
        arcs = np.concatenate([ends, ends[:, ::-1]])
        if not len(arcs := arcs[near.flat[arcs[:, 1]]]):
            return None
        taker, cell = arcs[rng.integers(len(arcs))]
        rooms.flat[cell] = rooms.flat[taker]
        pieces = geometry.areas(rooms.shape, np.equal(*geometry.pairs(rooms)))
        return rooms if pieces.max() == value.max() == len(np.unique(rooms)) - 1 else None
