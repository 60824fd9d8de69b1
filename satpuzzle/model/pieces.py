"""Places where a piece could lie on a board, and the rows that choose among them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import numpy as np

from satpuzzle.core import Cell, Grid, Ints, Mask, cell_name, helper, kernel
from satpuzzle.core.arrays import different, places_of, spans
from satpuzzle.model.edges import EdgeBools
from satpuzzle.model.ledger import misuse
from satpuzzle.model.pen import ROUTINE, SILENT, Pen
from satpuzzle.rows.graphs import Forest
from satpuzzle.rows.literals import TRUE, Literals

MOST_CELLS = 20_000_000  # of all the pieces together
NO_CLUE = -1


def turns_of(drawing: str) -> list[str]:
    """Each way to turn or mirror a drawing such as `##/#.`, the flattest first."""
    cells = np.array([list(row) for row in drawing.split("/")])
    turns = (np.rot90(side, quarters) for side in (cells, cells.T) for quarters in range(4))
    return sorted({"/".join(map("".join, each)) for each in turns}, key=lambda d: (len(d), d))


@dataclass(frozen=True, eq=False)
class Pieces:
    """Sets of cells, numbered from 0. Each cell of each has an entry in `owner` and `cell`."""

    shape: tuple[int, int]  # the board's
    sort: Ints  # by piece, which of the drawings it is
    owner: Ints
    cell: Ints  # its number, in reading order

    @staticmethod
    def drawn(shape: tuple[int, int], drawings: Sequence[str]) -> Pieces:
        """Every place for each drawing, turned and mirrored: `#` is a cell, and `/` ends a row."""
        return _drawn(
            (shape[0], shape[1]), (drawings,) if isinstance(drawings, str) else (*drawings,)
        )

    @staticmethod
    def rectangles(areas: Grid) -> Pieces:
        """Those that hold just one clue, and have its area. -1 is no clue, and -2 any area."""
        boxes, areas = np.empty((areas.size, 3), np.int64), np.array(areas, np.int64)
        if (count := _find_rectangles(areas, boxes)) > len(boxes):
            _find_rectangles(areas, boxes := np.empty((_limited(count), 3), np.int64))
        corner, size, width = boxes[:count].T
        _limited(int(size.sum()))
        owner = np.arange(count).repeat(size)
        row, column = np.divmod(spans(0 * size, size), width[owner])
        cell = corner[owner] + row * areas.shape[1] + column
        return Pieces((areas.shape[0], areas.shape[1]), np.zeros(count, np.int64), owner, cell)

    @staticmethod
    def listed(shape: tuple[int, int], pieces: Iterable[Iterable[Cell]]) -> Pieces:
        """From lists of (row, column)."""
        lists = [list(dict.fromkeys(map(tuple, piece))) for piece in pieces]
        places = np.array([cell for piece in lists for cell in piece], np.int64).reshape(-1, 2)
        if ((places < 0) | (places >= shape)).any() or not all(lists):
            raise misuse(None, "a piece is a list of (row, column) cells of the board")
        owner = np.arange(len(lists)).repeat([len(piece) for piece in lists])
        return Pieces(shape, np.zeros(len(lists), np.int64), owner, places @ (shape[1], 1))

    @cached_property
    def first(self) -> Ints:
        """By piece, the number of one of its cells."""
        return np.asarray(self.cell[self.owner.searchsorted(np.arange(len(self.sort)))])

    def within(self, regions: Grid) -> Pieces:
        """Only those that lie in one region."""
        region = np.asarray(regions).ravel()
        is_kept = np.ones(len(self.sort), np.bool_)
        held, owner = region.take(self.cell), self.owner
        is_kept[owner[1:].compress((held[1:] != held[:-1]) & (owner[1:] == owner[:-1]))] = False
        return self._only(is_kept)

    @cached_property
    def corners(self) -> Pieces:
        """The same pieces on the grid of vertices, where they overlap if they touch at all."""
        rows, columns = self.shape[0] + 1, self.shape[1] + 1
        top_left = self.owner * rows * columns + self.cell + self.cell // self.shape[1]
        keys = different(np.add.outer(top_left, (0, 1, columns, columns + 1)))
        return Pieces((rows, columns), self.sort, *np.divmod(keys, rows * columns))

    def post_cover(self, pen: Pen, cells: Literals, noun: str) -> Literals:
        used, sorts = pen.ledger.fresh(len(self.sort)), cells.size // self.shape[0] // self.shape[1]
        if cells.ndim == 3 and self.sort.max(initial=0) >= sorts:
            raise misuse(pen.ledger, "the cells' last axis needs an entry for each sort of piece")
        place = self.cell * sorts + self.sort[self.owner] if cells.ndim == 3 else self.cell
        _one_each(pen.voiced(ROUTINE), -cells.ravel(), used[self.owner], place)
        pen.ledger.captions.append((used, partial(self._caption, noun)))
        return used

    def _caption(self, noun: str, piece: int) -> tuple[str, list[Cell]]:
        cells = sorted(divmod(n, self.shape[1]) for n in self.cell[self.owner == piece].tolist())
        names, sides = list(map(cell_name, cells)), np.ptp(cells, axis=0) + 1
        if len(cells) == 1:
            return f"{names[0]} is a {noun} by itself", cells
        if len(cells) == sides.prod():
            return f"{names[0]}..{names[-1]} is one {noun}", cells
        return f"{', '.join(names[:-1])} and {names[-1]} are one {noun}", cells

    def post_tiling(self, pen: Pen, borders: EdgeBools, noun: str) -> Literals:
        grid, keys = borders.lattice, self.owner * self.shape[0] * self.shape[1] + self.cell
        edges = grid.around_cells.reshape(-1, 4)[self.cell, 1:3]  # to the right, and down
        beyond = np.where(edges < 0, -1, places_of(keys[:, None] + (1, self.shape[1]), keys))
        inner = np.nonzero(beyond >= 0)
        joins = np.column_stack([inner[0], beyond[inner]])
        used = self.post_cover(pen, np.full(self.shape, TRUE), noun)
        sentence = f"{{edge}} are parted unless one {noun} can cover both"
        spanned = pen._replace(shape=borders.shape).reworded(sentence).voiced(SILENT)
        _one_each(spanned, borders.literals, used[self.owner[inner[0]]], edges[inner])
        is_root = Forest(len(keys), joins, np.ones(len(joins), bool)).root == np.arange(len(keys))
        is_whole = np.bincount(self.owner[is_root], minlength=len(used)) == 1
        pen.ledger.either(-used[~is_whole])
        return used

    def _only(self, is_kept: Mask) -> Pieces:
        entries = is_kept.take(self.owner).nonzero()[0]
        owner = (is_kept.cumsum() - 1).take(self.owner.take(entries))
        return Pieces(self.shape, self.sort[is_kept], owner, self.cell.take(entries))


def _one_each(pen: Pen, own: Literals, others: Literals, place: Ints) -> None:
    """At each place, just one is true of its own literal and the others that are there."""
    places = np.concatenate([np.arange(len(own)), place])
    pen.ledger.grouped(1, 1, np.concatenate([own, others]), places, pen)


def _limited(count: int) -> int:
    if count > MOST_CELLS:
        raise misuse(None, f"too large: the pieces may have {MOST_CELLS:,} cells in all")
    return count


@lru_cache(16)
def _drawn(shape: tuple[int, int], drawings: tuple[str, ...]) -> Pieces:
    numbers = np.arange(shape[0] * shape[1]).reshape(shape)
    sorts, sizes, cells, total = list[int](), list[int](), [numbers[0, :0]], 0
    for sort, drawing in enumerate(drawings):
        rows = drawing.split("/") if isinstance(drawing, str) else []
        if len(set(map(len, rows))) != 1 or {*"".join(rows), "."} != {"#", "."}:
            raise misuse(None, f"{drawing!r:.40} is no drawing: write even rows, such as ##/#.")
        for turn in turns_of(drawing):
            mask = np.array([[mark == "#" for mark in row] for row in turn.split("/")])
            mask = mask[tuple(slice(min(at), max(at) + 1) for at in mask.nonzero())]
            corners = numbers[: max(0, shape[0] - len(mask) + 1)]
            corners = corners[:, : max(0, shape[1] - mask.shape[1] + 1)].reshape(-1, 1)
            steps = np.argwhere(mask) @ (shape[1], 1)
            total = _limited(total + len(corners) * len(steps))
            cells.append((corners + steps).ravel())
            sorts += [sort] * len(corners)
            sizes += [len(steps)] * len(corners)
    owner = np.arange(len(sorts)).repeat(sizes)
    return Pieces(shape, np.array(sorts, np.int64), owner, np.concatenate(cells))


@kernel(brief=True)
def _find_rectangles(areas: Ints, boxes: Ints) -> int:
    """Note the first cell, size and width of as many as fit. Returns how many there are."""
    (rows, columns), count = areas.shape, 0
    for cell in range(areas.size):
        row, column = divmod(cell, columns)
        area = areas[row, column]
        low, high = 0, columns - 1  # the columns that the rows from the top to here leave free
        for top in range(row, -1 if area != NO_CLUE else row, -1):
            low, high = _narrowed(areas, top, row, column, low, high)
            left, right = low, high
            for bottom in range(row, rows):
                left, right = _narrowed(areas, bottom, row, column, left, right)
                height = bottom - top + 1
                if left > right or 0 <= area < height or count > MOST_CELLS:
                    break
                fitting = area // height if area % height == 0 else columns + 1
                narrowest, widest = (fitting, fitting) if area >= 0 else (1, right - left + 1)
                for width in range(narrowest, widest + 1):
                    last = min(column, right - width + 1)
                    for first in range(max(left, column - width + 1), last + 1):
                        if count < len(boxes):
                            boxes[count, 0], boxes[count, 1] = top * columns + first, height * width
                            boxes[count, 2] = width
                        count += 1
            if low > high or 0 <= area <= row - top:
                break
    return count


@helper()
def _narrowed(
    areas: Ints, row: int, own_row: int, column: int, left: int, right: int
) -> tuple[int, int]:
    """The part of some columns around a clue's that has no other clue in one more row."""
    if left > right or (row != own_row and areas[row, column] != NO_CLUE):
        return 1, 0
    low = high = column
    while low > left and areas[row, low - 1] == NO_CLUE:
        low -= 1
    while high < right and areas[row, high + 1] == NO_CLUE:
        high += 1
    return low, high
