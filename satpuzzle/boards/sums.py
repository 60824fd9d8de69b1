"""A field of blocks that give the sums of the runs of cells beside and below them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

import numpy as np

from satpuzzle.boards import link_body
from satpuzzle.boards.cells import Cells
from satpuzzle.boards.fields import Pen, Shape
from satpuzzle.boards.layouts import Codes
from satpuzzle.boards.link_body import BLANK, Body
from satpuzzle.boards.numbers import Clues, clues_from
from satpuzzle.boards.saved_body import SavedFile
from satpuzzle.boards.slots import SumSlots
from satpuzzle.boards.turns import Turn
from satpuzzle.core import BoardError, Grid, Ints, Mask, PuzzleError, cell_name, cells_of, palette
from satpuzzle.model import geometry

WHITE, BLOCK = BLANK, 0
DOWN = 1000  # a block's code is its sum across, plus so many times its sum down
IN_LINKS = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ"

_WRITTEN = re.compile(r"([0-9]{0,3})-?\\-?([0-9]{0,3})")
_SUM_IN_LINK = re.compile("[-0-9a-jA-Z]")
_CELL_IN_LINK = re.compile("[k-z.]|[-0-9a-jA-Z]{2}")


class Blocks(Codes):
    """White cells, and blocks with their sums."""

    @cached_property
    def white(self) -> Mask:
        return np.asarray(self) == WHITE  # type: ignore[no-any-return]

    @cached_property
    def runs(self) -> Ints:
        """2 x rows x columns: the number of each white cell's run across, then down. For `by=`."""
        return geometry.segments(~self.white)

    @property
    def totals(self) -> Clues:
        """By run, its sum."""
        across, down = self._heads()
        codes = np.asarray(self)
        totals = np.concatenate([codes[:, :-1][across] % DOWN, codes.T[:, :-1][down] // DOWN])
        totals[totals == 0] = BLANK
        return clues_from(totals, self, self.placed)

    def name(self, run: int) -> str:
        """A run in words, such as `the run down from r2c3`."""
        way, row, column = np.argwhere(self.runs == run)[0].tolist()
        return f"the run {('across', 'down')[way]} from {cell_name((row, column))}"

    def placed(self, totals: Ints) -> Grid:
        """The same blocks, with these sums by run."""
        (across, down), codes = self._heads(), np.where(self.white, WHITE, BLOCK)
        first, second = np.split(np.maximum(totals, 0), [np.count_nonzero(across)])
        codes[:, :-1][across] += first
        codes.T[:, :-1][down] += second * DOWN
        return codes

    def _heads(self) -> tuple[Mask, Mask]:
        """The blocks that come before a run: by row, and by column."""
        white = self.white
        return white[:, 1:] > white[:, :-1], white.T[:, 1:] > white.T[:, :-1]


class Sums(Cells):
    r"""`.` is white and `#` a block; `16\23` is one with a sum down and a sum across, or `\23` one.

    The top row and the left column are blocks. Its value is a `Blocks`.
    """

    codes = Blocks
    slots = SumSlots
    margin = 1
    is_dependent = True
    allowed = r". or #, or sums down and across such as 16\23, \23 or 16\ "

    def __init__(self) -> None:
        super().__init__({".": WHITE, "0": WHITE, "_": WHITE, "#": BLOCK, "x": BLOCK, "-": BLOCK})

    def __get__(self, board: object, owner: type) -> Blocks:
        return super().__get__(board, owner)  # type: ignore[return-value]

    def code(self, token: Any) -> int | None:
        if isinstance(token, str) and (sums := _WRITTEN.fullmatch(token)):
            return int(sums[1] or 0) * DOWN + int(sums[2] or 0)
        return super().code(token)

    def symbol(self, code: int) -> str:
        down, across = divmod(code, DOWN)
        return self.symbol_of.get(code) or f"{down or ''}\\{across or ''}"

    def _convert(self, value: Any) -> Grid:
        is_coded = isinstance(value, np.ndarray) and value.dtype.kind == "i"
        if is_coded and value.min() >= WHITE and value.max() < DOWN**2:
            return np.array(value, np.int64)
        return super()._convert(value)

    def fitted(self, values: Mapping[str, Any]) -> Blocks:
        blocks: Blocks = values[self.name]
        white, is_stray = blocks.white, _in_use(np.asarray(blocks)) != blocks
        if is_stray.any():
            raise BoardError(
                "this sum has no white cell to add up", self.name, cells_of(is_stray)[0]
            )
        if white[0].any() or white[:, 0].any():
            cell = next(cell for cell in cells_of(white) if 0 in cell)
            raise BoardError("the top row and the left column are blocks", self.name, cell)
        return blocks

    def outline(self, value: Any) -> Any:
        return value.white[1:, 1:]

    def turned(self, value: Any, turn: Turn, names: Mapping[str, Any]) -> tuple[str, Any]:
        """The white cells turn, and each sum goes to the head of its run."""
        by_cell = np.append(value.totals, BLANK)[value.runs][:: -1 if turn.transposed else 1]
        codes = np.pad(turn.array(np.where(value.white, WHITE, BLOCK)[1:, 1:]), (1, 0)).view(Blocks)
        totals = np.full(codes.runs.max() + 2, BLANK)
        totals[codes.runs[:, 1:, 1:]] = [turn.array(each[1:, 1:]) for each in by_cell]
        return self.name, codes.placed(totals[:-1])

    def read_link(self, body: Body, shape: Shape, values: Mapping[str, Any]) -> Grid:
        codes = np.zeros(shape, np.int64)
        inner = codes[1:, 1:]
        inner.flat[:] = body.section(inner.size, _CELL_IN_LINK, _cells_in_link)
        top, left = inner[0] == WHITE, inner[:, 0] == WHITE
        split = int(np.count_nonzero(top))
        outer = body.section(
            split + int(np.count_nonzero(left)), _SUM_IN_LINK, _sum_in_link, blank=0, continues=True
        )
        codes[0, 1:][top], codes[1:, 0][left] = np.multiply(outer[:split], DOWN), outer[split:]
        return self.sealed(_in_use(codes))  # the site ignores a sum that has no run

    def read_file(self, file: SavedFile, values: Mapping[str, Any]) -> Grid:
        file.unframe(top=1, left=1)
        codes = np.pad(file.grid(file.shape, _cell_in_file), (1, 0))
        codes[:1, 1:] = np.multiply(file.values(file.outside["top"], _sum_in_file), DOWN)
        codes[1:, :1] = file.values(file.outside["left"], _sum_in_file)
        return _in_use(codes)

    def write_link(self, values: Mapping[str, Any]) -> str:
        def written(total: int) -> str:
            if total >= len(IN_LINKS):
                raise PuzzleError(f"a link cannot hold the sum {total}")
            return IN_LINKS[total] if total else "-"

        def cell(code: int) -> str:
            return "".join(map(written, divmod(code, DOWN))) if code else "."

        codes = np.asarray(values[self.name])
        inner = codes[1:, 1:]
        outer = [
            *codes[0, 1:][inner[:1].ravel() == WHITE] // DOWN,
            *codes[1:, 0][inner[:, :1].ravel() == WHITE],
        ]
        return link_body.write_runs(inner.ravel().tolist(), cell, "k") + "".join(
            map(written, outer)
        )

    def draw(self, pen: Pen, value: Any, taken: Mask) -> None:
        codes = np.asarray(value)
        pen.fill(~value.white, palette.WALL)
        at = np.argwhere(codes > BLOCK)
        pen.lines(np.stack([at - 0.46, at + 0.46], axis=1), palette.RULE, 0.03)
        for totals, shift in zip(
            np.divmod(codes.clip(0), DOWN), [(0.22, -0.2), (-0.2, 0.21)], strict=True
        ):
            places = np.argwhere(totals > 0) + shift
            pen.write(places, totals[totals > 0], palette.WHITE, 0.33, bold=True, room=0.42)
        taken |= ~value.white

    def unclued(self, value: Any) -> Grid:
        return np.where(value.white, WHITE, BLOCK)

    def marked(self, value: Any) -> Mask:
        return np.asarray(value)[1:, 1:] != WHITE  # type: ignore[no-any-return]

    def with_white(self, white: Mask) -> Grid:
        """A value with no sums, given its white cells without the top row and the left column."""
        return np.pad(np.where(white, WHITE, BLOCK), (1, 0))


@cache
def _cells_in_link(token: str) -> list[int]:
    if len(token) == 2:
        return [_sum_in_link(token[0])[0] * DOWN + _sum_in_link(token[1])[0]]
    return [BLOCK] if token == "." else [WHITE] * (int(token, 36) - 19)


@cache
def _sum_in_link(token: str) -> list[int]:
    return [max(IN_LINKS.find(token), 0)]


def _cell_in_file(word: str) -> int | None:
    first, comma, second = word.partition(",")
    if not comma:
        return WHITE if word == "." else None
    across, down = _sum_in_file(first), _sum_in_file(second)
    return None if across is None or down is None else down * DOWN + across


def _sum_in_file(word: str) -> int | None:
    return 0 if word in ("-1", ".") else int(word) if re.fullmatch("[0-9]{1,3}", word) else None


def _in_use(codes: Grid) -> Grid:
    """Without the sums that have no run."""
    white, (down, across) = codes == WHITE, np.divmod(codes, DOWN)
    across[:, :-1] *= white[:, 1:]
    down[:-1] *= white[1:]
    across[:, -1] = down[-1] = 0
    return np.where(white, WHITE, down * DOWN + across)
