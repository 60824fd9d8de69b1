"""A field that parts the grid into regions."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

import numpy as np

from satpuzzle.boards import link_body
from satpuzzle.boards.cells import Edges
from satpuzzle.boards.fields import BLANK, Pen, Shape
from satpuzzle.boards.labels import Labels
from satpuzzle.boards.layouts import Codes, Layout
from satpuzzle.boards.link_body import Body
from satpuzzle.boards.numbers import Clues, clues_from
from satpuzzle.boards.saved_body import SavedFile
from satpuzzle.boards.slots import GivenWallSlots, RegionSlots
from satpuzzle.core import (
    BoardError,
    Cell,
    Grid,
    Ints,
    Mask,
    PuzzleError,
    cell_name,
    cells_of,
    palette,
)
from satpuzzle.model import geometry
from satpuzzle.model.sites import BORDERS, lattice

if TYPE_CHECKING:
    from numpy.random import Generator


class Rooms(Codes):
    """Each cell's region, numbered from 0 in reading order, or -1 for none. Fit for `by=`."""

    @cached_property
    def count(self) -> int:
        return int(self.max()) + 1

    @cached_property
    def sizes(self) -> Ints:
        """By region, its cells; and then a 0, for the cells in none."""
        return np.append(np.bincount(np.asarray(self).ravel() + 1)[1:], 0)

    @cached_property
    def walls(self) -> Mask:
        """For each inner edge, as `geometry.pairs` has them, whether it is a border."""
        first, second = geometry.pairs(np.asarray(self))
        return np.asarray(first != second)

    def cells(self, room: int) -> list[Cell]:
        return cells_of(self == room)

    def name(self, room: int) -> str:
        """A room in a player's words."""
        return f"the room at {cell_name(self.cells(room)[0])}"

    def numbers(self, clues: Grid) -> Clues:
        """By region, its number in a field `Numbers(per=...)`."""
        return clues_from(np.asarray(clues).flat[self.firsts], clues, self.placed)

    def placed(self, numbers: Ints | list[int]) -> Grid:
        """A grid with each region's number in its first cell."""
        grid = np.full(self.shape, link_body.BLANK)
        grid.flat[self.firsts] = numbers
        return grid

    @property
    def lasts(self) -> Ints:
        """By region, the number of its last cell."""
        lasts = np.zeros(self.count + 1, np.int64)
        np.maximum.at(lasts, np.asarray(self).ravel(), np.arange(self.size))
        return lasts[:-1]

    @cached_property
    def firsts(self) -> Ints:
        """By region, the number of its first cell."""
        return np.maximum.accumulate(np.asarray(self).ravel()).searchsorted(np.arange(self.count))


class Regions(Layout):
    """A label for each cell. Only which are alike matters; with `partial`, `.` is in no region,
    and with `holes` it, `#` or `-` is no part of the board.

    Its value is a `Rooms`. Generated regions have about `size` cells, or one of several sizes. A
    link may have borders that stray inside a region: `Walls` keep those, and without `strays` they
    are refused.
    """

    codes = Rooms
    slots = RegionSlots
    shows_through = False

    def __init__(
        self,
        *,
        size: float | tuple[int, ...] = 5,
        partial: bool = False,
        holes: bool = False,
        strays: bool = True,
    ) -> None:
        self.partial, self.holes, self.strays = partial or holes, holes, strays
        self.sizes = np.atleast_1d(size)
        self._labels = Labels()

    def __get__(self, board: object, owner: type) -> Rooms:
        return super().__get__(board, owner)  # type: ignore[return-value]

    def tokens(self, value: Any) -> list[list[str]]:
        names = ascii_uppercase if value.count <= 26 else map(str, range(1, value.count + 1))
        rows: list[list[str]] = np.array([*names, BLANK])[value].tolist()
        return rows

    def _blank(self, shape: Shape) -> Grid:
        if not self.partial or self.holes:
            raise BoardError(f"the board needs its {self.name}", self.name)
        return np.full(shape, -1)

    def _convert(self, value: Any) -> Grid:
        self._labels.name = self.name
        is_numbered = isinstance(value, np.ndarray) and value.dtype.kind == "i"
        labels = np.maximum(value, -1) if is_numbered else self._labels._convert(value)
        if self.holes and not is_numbered:
            labels = np.where(np.isin(labels, ["#", "-"]), BLANK, labels)
        rooms = geometry.region_numbers(labels, -1 if is_numbered else BLANK)
        if not self.partial and rooms.min() < 0:
            raise BoardError("every cell needs a region", self.name, cells_of(rooms < 0)[0])
        return rooms

    def read_link(self, body: Body, shape: Shape, values: Mapping[str, Any]) -> Grid:
        rows, columns = shape
        across = body.packed(rows * (columns - 1), 2, 5)
        down = body.packed((rows - 1) * columns, 2, 5, continues=True)
        body.walls = np.concatenate([across, down])
        return self._within(body.walls, shape)

    def read_file(self, file: SavedFile, values: Mapping[str, Any]) -> Grid:
        file.borders = file.walls()
        walls = np.concatenate([*file.borders.values()], axis=None)
        return _around(file.lift("#"), walls) if self.holes else self._within(walls, file.shape)

    def _within(self, walls: Ints, shape: Shape) -> Grid:
        rooms: Any = self.sealed(geometry.areas(shape, joined := walls == 0))
        if not self.strays and np.count_nonzero(is_stray := rooms.walls == joined):
            edge = lattice(shape, BORDERS).name(int(is_stray.argmax()))
            raise BoardError(f"a border inside a region, at {edge}, is not supported", self.name)
        return rooms  # type: ignore[no-any-return]

    def read_ending(self, body: Body, value: Any) -> Any:
        has_holes = self.holes and body.at < len(body.text)
        return _around(body.mask(value.shape), body.walls) if has_holes else value

    def write_ending(self, value: Any) -> str | None:
        return link_body.write_mask(value < 0)

    def write_link(self, values: Mapping[str, Any]) -> str:
        rooms = values[self.name]
        walls = rooms.walls | strays_in(values)
        pieces = geometry.areas(rooms.shape, ~walls)
        if len(np.unique(pieces[(rooms >= 0) | (not self.holes)])) != rooms.count:
            raise PuzzleError("a link cannot hold a region in several pieces, or a cell in none")
        layers = (walls[n].ravel() for n in lattice(rooms.shape, BORDERS).numbers.values())
        return "".join(link_body.write_packed(each.astype(int).tolist(), 2, 5) for each in layers)

    def draw(self, pen: Pen, value: Any, taken: Mask) -> None:
        pen.regions(np.array(self.tokens(value)))
        if self.holes:
            pen.fill(value < 0, palette.WALL)
            pen.notes += ["a dark square is in no room, and stays empty"] * bool(value.min() < 0)
            taken |= value < 0

    def planted(self, shape: Shape, rng: Generator) -> Grid:
        """Regions that grow from random seeds, the smallest first."""
        rooms = np.full(shape, -1)
        count = max(1, round(rooms.size / self.sizes.mean()))
        rooms.flat[rng.choice(rooms.size, count, replace=False)] = range(count)
        ends = lattice(shape, BORDERS).cells
        arcs = np.concatenate([ends, ends[:, ::-1]])
        while len(open_arcs := arcs[(rooms.flat[arcs[:, 0]] >= 0) & (rooms.flat[arcs[:, 1]] < 0)]):
            sizes = np.bincount(rooms[rooms >= 0])[rooms.flat[open_arcs[:, 0]]]
            grower, cell = open_arcs[(sizes + 2 * rng.random(len(sizes))).argmin()]
            rooms.flat[cell] = rooms.flat[grower]
        return rooms

    def extended(self, value: Grid, cell: int, rng: Generator) -> Grid:
        """For generation: with one more region, grown from a cell through those that have none."""
        rooms, beside = value.copy(), geometry.neighbours(geometry.numbering(value.shape))
        number, shore = rooms.max() + 1, [cell]
        for _ in range(rng.choice(self.sizes)):
            rooms.flat[cell] = number
            shore += beside.reshape(-1, 4)[cell].tolist()
            if not (shore := [each for each in shore if each >= 0 and rooms.flat[each] < 0]):
                break
            # Leaning to the first cells in reading order leaves few pockets behind.
            cell = min(shore[at] for at in rng.integers(len(shore), size=2))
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


def _around(holes: Mask, walls: Ints) -> Grid:
    """The regions of a board with cells missing, which part them as borders do."""
    joined = np.logical_and(*geometry.pairs(~holes)) & (walls == 0)
    return np.where(holes, -1, geometry.areas(holes.shape, joined))


class Fences(Codes):
    """The value of `Walls`."""


class Walls(Edges):
    """Borders that the board gives, as `#`. Declare two, named `across` and `down`.

    With `within`, a field of regions, they are the ones that stray inside those.
    """

    codes = Fences
    slots = GivenWallSlots
    hidden = 0

    def __init__(self, within: Regions | None = None) -> None:
        super().__init__({".": 0, "#": 1})
        self.within, self.is_dependent = within, within is not None

    def fitted(self, values: Mapping[str, Any]) -> Grid:
        assert self.within
        walls: Grid = values[self.name]
        first, second = geometry.edges(np.asarray(values[self.within.name]))[self.name]
        return self.sealed(np.asarray(walls) * (first == second))

    def read_link(self, body: Body, shape: Shape, values: Mapping[str, Any]) -> Any:
        rows, columns = self.shape_on(shape)
        if self.within:
            start = 0 if self.name == "across" else len(body.walls) - rows * columns
            walls = body.walls[start : start + rows * columns]
        else:
            walls = body.packed(rows * columns, 2, 5, continues=self.name == "down")
        return self.sealed(walls.reshape(rows, columns))

    def read_file(self, file: SavedFile, values: Mapping[str, Any]) -> Any:
        return file.borders[self.name] if file.borders else super().read_file(file, values)

    def write_link(self, values: Mapping[str, Any]) -> str:
        return "" if self.within or not np.any(strays_in(values)) else super().write_link(values)


def strays_in(values: Mapping[str, Any]) -> Mask | bool:
    """By edge, whether a board's `Walls` have a border there."""
    if not isinstance(values.get("across"), Fences):
        return False
    return np.concatenate([values["across"], values["down"]], axis=None) > 0
