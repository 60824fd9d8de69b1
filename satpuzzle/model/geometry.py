"""The shapes that puzzle rules speak of.

Most functions take an array whose first two axes are rows and columns, of unknowns or of plain
values, and regroup its cells; further axes are carried along. Unless `outside` says otherwise,
places off the board are false, 0 among unknown integers, and NOWHERE among plain ones.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from satpuzzle.core import Grid, Ints, Mask, PuzzleError
from satpuzzle.core.arrays import grouped, padded
from satpuzzle.model.arraylike import Expression, stacked
from satpuzzle.model.sites import FENCES, LINKS, lattice
from satpuzzle.rows.graphs import Forest

Array = TypeVar("Array", bound=NDArray[Any] | Expression)

SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))  # up, right, down, left
OPPOSITE = [2, 3, 0, 1]  # by index into SIDES
AROUND = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))
NOWHERE = -1  # a cell number for "off the board"
MOST_CELLS_REMEMBERED = 1000  # on boards up to this size, looking cells up beats copying slices
MOST_CELLS_SIGHTED = 100  # and up to this, looking along every ray beats running maxima
MAX_AHEAD = 400**3  # rows x columns x distance


def numbering(shape: tuple[int, ...]) -> Grid:
    """Each cell's number, in reading order."""
    return np.arange(shape[0] * shape[1]).reshape(shape[:2])


def _remembered(regroup: Callable[..., Ints], shape: tuple[int, ...], *options: Any) -> Ints:
    is_small = shape[0] * shape[1] <= MOST_CELLS_REMEMBERED
    return (_numbers if is_small else _numbers.__wrapped__)(regroup, shape, *options)


@functools.lru_cache(128)
def _numbers(regroup: Callable[..., Ints], shape: tuple[int, ...], *options: Any) -> Ints:
    return regroup(numbering(shape), *options)


def _regrouped(cells: Array, move: Callable[[Any, Any], Any], outside: Any) -> Array:
    """Rearrange unknowns or plain values, by a function of an array and what lies outside it."""
    if (unknown := stacked(cells)) is not None:
        moved: Array = unknown.regrouped(move, outside)
        return moved
    plain = np.asarray(cells)
    if outside is None:
        outside = False if plain.dtype == bool else NOWHERE
    return cast(Array, move(plain, outside))


def take(cells: Array, numbers: Ints, outside: Any = None) -> Array:
    """The cells with these numbers."""
    return _regrouped(cells, lambda array, new: _take(array, numbers, new), outside)


def _take(cells: Ints, numbers: Ints, outside: Any) -> Ints:
    rows, columns, *rest = cells.shape
    flat = np.empty((rows * columns + 1, *rest), cells.dtype)
    flat[:-1] = cells.reshape(rows * columns, *rest)
    flat[NOWHERE] = outside
    return flat.take(numbers, axis=0)


def lines(cells: Array) -> dict[str, Array]:
    """The rows and the columns, by name, each as lines x cells."""
    columns: Any = cells.swapaxes(0, 1)
    return {"row": cells, "column": columns}


def boxes(cells: Array, box: tuple[int, int]) -> Array:
    """Boxes x cells, for boxes of so many rows and columns, in reading order."""
    rows, columns, *rest = cells.shape
    tiled = cells.reshape(rows // box[0], box[0], columns // box[1], box[1], *rest)
    grouped: Any = tiled.swapaxes(1, 2).reshape(-1, box[0] * box[1], *rest)
    return grouped  # type: ignore[no-any-return]


def diagonals(cells: Array) -> Array:
    """2 x cells: the diagonal from the top left, then the one from the top right."""
    numbers = numbering(cells.shape)
    return take(cells, np.stack([numbers.diagonal(), numbers[:, ::-1].diagonal()]))


def region_numbers(labels: NDArray[Any], none: object = None) -> Grid:
    """Number the labels from 0, in order of first appearance, and `none` -1. Fit for `by=`."""
    flat = labels.ravel().tolist()
    number = {label: at for at, label in enumerate(dict.fromkeys([none, *flat]), -1)}
    return np.fromiter(map(number.__getitem__, flat), np.int64, len(flat)).reshape(labels.shape)


def areas(shape: tuple[int, ...], joined: Mask) -> Grid:
    """Number from 0 the areas that cells make, given which edges join them, in `pairs`' order."""
    ends = lattice((shape[0], shape[1]), LINKS).cells
    firsts = Forest(shape[0] * shape[1], ends, joined).root
    numbers: Grid = (firsts == np.arange(len(firsts))).cumsum() - 1
    return numbers.take(firsts).reshape(shape)


def regions(cells: Array, labels: NDArray[Any], outside: Any = None) -> Array:
    """Regions x cells, in order of first appearance. Smaller regions are padded."""
    return take(cells, grouped(region_numbers(labels)), outside)


def neighbours(
    cells: Array, steps: Sequence[tuple[int, int]] = SIDES, outside: Any = None
) -> Array:
    """Rows x columns x steps: what lies each (rows, columns) step away from a cell."""
    if cells.shape[0] * cells.shape[1] <= MOST_CELLS_REMEMBERED:
        return take(cells, _remembered(_shifted, cells.shape[:2], tuple(steps), NOWHERE), outside)
    return _regrouped(cells, lambda array, new: _shifted(array, steps, new), outside)


def _by_side(cells: Array, sides: Sequence[int]) -> Array:
    """From rows x columns x SIDES, an entry of the neighbour on each side."""
    rows, columns = cells.shape[:2]
    flat: Any = cells.reshape(rows * columns * 4, 1)
    found: Array = take(flat, _remembered(_side_numbers, (rows, columns), tuple(sides)))
    return found


def _side_numbers(numbers: Grid, sides: Sequence[int]) -> Ints:
    beside = _shifted(numbers, SIDES, NOWHERE)
    return np.where(beside == NOWHERE, NOWHERE, 4 * beside + np.array(sides))


def facing(sides: Array) -> Array:
    """From rows x columns x SIDES: on each side, the neighbour's entry that faces the cell."""
    return _by_side(sides, OPPOSITE)


def onward(sides: Array) -> Array:
    """From rows x columns x SIDES: on each side, the neighbour's entry for the same side."""
    return _by_side(sides, range(4))


def framed(cells: Array, outside: Any = None) -> Array:
    """With one more cell all round."""
    return take(cells, _remembered(_framed, cells.shape[:2]), outside)


def _framed(numbers: Grid) -> Grid:
    return np.pad(numbers, 1, constant_values=NOWHERE)


def at_vertices(cells: Array, outside: Any = None) -> Array:
    """For each vertex, the four cells that meet there, in reading order."""
    return take(cells, _remembered(_at_vertices, cells.shape[:2]), outside)


def _at_vertices(numbers: Grid) -> Ints:
    return _windows(_framed(numbers), 2, 2)


def blocks(cells: Array) -> Array:
    """Each 2x2 window, or 1x2 on a board of one line. Cells that touch at all share one."""
    return windows(cells, min(2, cells.shape[0]), min(2, cells.shape[1]))


def ahead(cells: Array, sides: Grid) -> Array:
    """Rows x columns x distance: what lies along a cell's ray, given its place in SIDES or -1."""
    if sides.size * max(sides.shape) > MAX_AHEAD:
        raise PuzzleError("too large: a ray from each cell is limited to a grid of about 400x400")
    at, far = np.nonzero(sides >= 0), np.arange(1, max(sides.shape))
    row, column = np.array(at)[..., None] + np.array(SIDES)[sides[at]].T[..., None] * far
    is_there = (row >= 0) & (row < sides.shape[0]) & (column >= 0) & (column < sides.shape[1])
    numbers = np.full((*sides.shape, len(far)), NOWHERE)
    numbers[at] = np.where(is_there, row * sides.shape[1] + column, NOWHERE)
    return take(cells, numbers)


def stretches(cells: Array, step: tuple[int, int], lengths: Ints) -> Array:
    """From rows x columns x entries: each entry in so many cells from each cell, step by step."""
    rows, columns, entries = cells.shape
    flat: Any = cells.reshape(rows * columns * entries, 1)
    found: Array = take(flat, _remembered(_stretches, (rows, columns), step, (*lengths.tolist(),)))
    return found


def _stretches(numbers: Grid, step: tuple[int, int], lengths: tuple[int, ...]) -> Ints:
    far = np.arange(min(max(lengths, default=1), max(numbers.shape)))
    cells = _shifted(numbers, [(step[0] * n, step[1] * n) for n in far.tolist()], NOWHERE)
    is_there = (cells[:, :, None] != NOWHERE) & (far < np.array(lengths)[:, None])
    return np.where(is_there, cells[:, :, None] * len(lengths) + np.c_[: len(lengths)], NOWHERE)


def crossings(shape: tuple[int, int], walls: Mask) -> Ints:
    """Runs x cell numbers: each shortest straight run over two of the edges, in `pairs`' order."""
    grid, parts = lattice(shape, LINKS), []
    for edges, step in (grid.numbers["across"], 1), (grid.numbers["down"].T, shape[1]):
        line, place = np.nonzero(walls[edges])
        firsts, is_run = grid.cells[edges[line, place], 0], line[1:] == line[:-1]
        parts.append([firsts[:-1][is_run], firsts[1:][is_run] + step, step * is_run[is_run]])
    first, last, steps = np.concatenate(parts, axis=1)[..., None]
    cells = first + steps * np.arange(((last - first) // steps).max(initial=0) + 1)
    return np.where(cells <= last, cells, NOWHERE)


def repeats(lines: Ints, numbers: Grid) -> Ints:
    """Groups x cell numbers: from lines of cells, those that share a line and a number from 0."""
    held = np.asarray(numbers).take(lines)
    keys = (held + (held.max() + 1) * np.arange(len(lines))[:, None])[held >= 0]
    order = keys.argsort(kind="stable")
    is_again = np.concatenate([[False], keys[order[1:]] == keys[order[:-1]], [False]])[
        : len(keys) + 1
    ]
    is_first = is_again[1:] & ~is_again[:-1]
    groups = np.where(is_again[1:] | is_again[:-1], is_first.cumsum() - 1, NOWHERE)
    return padded(lines[held >= 0][order], NOWHERE)[grouped(groups)]


def rim(shape: tuple[int, int]) -> Ints:
    """The numbers of the outermost cells, clockwise, on a board of two rows and columns or more."""
    cells = numbering(shape)
    return np.concatenate([cells[0, :-1], cells[:-1, -1], cells[-1, :0:-1], cells[:0:-1, 0]])


def chequered(shape: tuple[int, int]) -> Mask:
    """The cells of one colour on a chessboard."""
    return np.asarray((np.arange(shape[0])[:, None] + np.arange(shape[1])) % 2 == 0)


def inwards(cells: Array) -> dict[str, Array]:
    """By side of the board, its lines x cells, nearest first."""
    rows: Any = cells
    columns = rows.swapaxes(0, 1)
    return {"top": columns, "bottom": columns[:, ::-1], "left": rows, "right": rows[:, ::-1]}


def sightlines(cells: Array, outside: Any = None) -> Array:
    """Rows x columns x SIDES x distance: what lies along each ray from a cell, nearest first."""
    distances = range(1, max(2, *cells.shape[:2]))
    steps = [(down * far, right * far) for down, right in SIDES for far in distances]
    seen: Any = neighbours(cells, steps, outside)
    rays: Array = seen.reshape(*cells.shape[:2], len(SIDES), len(distances), *cells.shape[2:])
    return rays


def _shifted(cells: Ints, steps: Sequence[tuple[int, int]], outside: Any) -> Ints:
    rows, columns, *rest = cells.shape
    margin = max(map(abs, sum(steps, ())))
    padded = np.full((rows + 2 * margin, columns + 2 * margin, *rest), outside, cells.dtype)
    padded[margin : margin + rows, margin : margin + columns] = cells
    found = np.empty((rows, columns, len(steps), *rest), cells.dtype)
    for number, (down, right) in enumerate(steps):
        top, left = margin + down, margin + right
        found[:, :, number] = padded[top : top + rows, left : left + columns]
    return found


def windows(cells: Array, height: int, width: int) -> Array:
    """Rows x columns x cells: each rectangle that fits on the board, by its top left corner."""
    if cells.shape[0] * cells.shape[1] <= MOST_CELLS_REMEMBERED:
        return take(cells, _remembered(_windows, cells.shape[:2], height, width))
    return _regrouped(cells, lambda array, _: _windows(array, height, width), None)


def _windows(cells: Ints, height: int, width: int) -> Ints:
    rows, columns = max(0, cells.shape[0] - height + 1), max(0, cells.shape[1] - width + 1)
    found = np.empty((rows, columns, height * width, *cells.shape[2:]), cells.dtype)
    for number in range(height * width):
        top, left = divmod(number, width)
        found[:, :, number] = cells[top : top + rows, left : left + columns]
    return found


def edges(cells: Array) -> dict[str, tuple[Array, Array]]:
    """The two cells of every edge, for `across` and `down`, shaped like those layers."""
    grid: Any = cells
    return {"across": (grid[:, :-1], grid[:, 1:]), "down": (grid[:-1], grid[1:])}


def pairs(cells: Array) -> tuple[Array, Array]:
    """The two cells of every inner edge, in one line: those across, and then those down."""
    first, second = lattice(cells.shape[:2], LINKS).cells.T
    return take(cells, first), take(cells, second)


def edges_around(across: Array, down: Array, outside: Any = None) -> Array:
    """Rows x columns x SIDES: the edges of each cell. They may include the rim."""
    shape = len(across), down.shape[1]
    numbers = lattice(shape, LINKS if len(down) < len(across) else FENCES).around_cells
    grid: Any = across, down
    flat: Any = np.concatenate(
        [each.reshape(each.shape[0] * each.shape[1], 1, *each.shape[2:]) for each in grid]
    )
    around: Array = take(flat, numbers, outside)
    return around


def segments(walls: Mask) -> Ints:
    """2 x rows x columns: each cell's unbroken stretch of its row, then of its column.

    All stretches are numbered together from 0, and walls are NOWHERE.
    """
    cells, places = _remembered(_both_ways, walls.shape), _remembered(_places, walls.shape)
    is_wall = padded(walls, True).take(cells)
    numbers: Ints = np.add.accumulate(is_wall[:-1] > is_wall[1:], dtype=np.int64)
    numbers[is_wall[1:]] = 0
    return numbers.take(places) - 1


def _both_ways(numbers: Grid) -> Ints:
    """The rows and then the columns in one line, each after a NOWHERE."""
    return np.concatenate([np.insert(each, 0, NOWHERE, 1) for each in (numbers, numbers.T)], None)


def _places(numbers: Grid) -> Ints:
    """Each cell's two places in that line, not counting its first entry."""
    rows, columns = numbers.shape
    row, column = np.indices(numbers.shape)
    return np.array([numbers + row, rows * (columns + 1) + column * (rows + 1) + row])


def rays(wanted: Mask, walls: Mask) -> Ints:
    """Rows x columns x SIDES: the number of the first wanted cell each way, before any wall."""
    if wanted.size <= MOST_CELLS_SIGHTED:
        seen = _remembered(sightlines, wanted.shape)
        stops = padded(wanted | walls, True).take(seen).argmax(axis=-1)
        found = seen.take(np.arange(0, seen.size, seen.shape[-1]).reshape(stops.shape) + stops)
        # With nothing to stop at, the first cell was found.
        return np.where(padded(wanted & ~walls, False).take(found), found, NOWHERE)
    numbers = numbering(wanted.shape)
    stop = np.where(wanted | walls, numbers, NOWHERE)
    # Numbers rise down and to the right, so the nearest stop is a running maximum or minimum.
    # Unsigned, NOWHERE is the largest number there is.
    ahead = stop.view(np.uint64)
    found = np.full((*wanted.shape, 4), NOWHERE)
    found[1:, :, 0] = np.maximum.accumulate(stop[:-1], axis=0)
    found[:, 1:, 3] = np.maximum.accumulate(stop[:, :-1], axis=1)
    found[-2::-1, :, 2] = np.minimum.accumulate(ahead[:0:-1], axis=0).view(np.int64)
    found[:, -2::-1, 1] = np.minimum.accumulate(ahead[:, :0:-1], axis=1).view(np.int64)
    return np.where(walls.take(found), NOWHERE, found)
