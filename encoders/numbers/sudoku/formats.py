"""The formats in which Sudoku is read and written."""

from collections.abc import Callable, Mapping

import numpy as np

import satpuzzle as sp
from encoders.numbers.sudoku import grids, lines, records, sharing, solo
from encoders.numbers.sudoku.board import Sudoku
from encoders.numbers.sudoku.spelling import USUAL_BOXES
from satpuzzle import puzzlink

CLASSIC = {9: (3, 3)}


def _require_plain(format: str, board: Sudoku, boxes: Mapping[int, tuple[int, int]] | None) -> None:
    unfit = {"extra rules": board.rules, "diagonals": board.diagonals}
    sp.cannot_hold(format, unfit | {"regions": not board.box_shape})
    if boxes and boxes.get(len(board.givens)) != board.box_shape:
        raise sp.PuzzleError(f"{format} cannot hold boxes of {sp.BOX.write(board.box_shape)}")


def _if_plain(
    format: str, write: Callable[[Sudoku], str], boxes: Mapping[int, tuple[int, int]] | None
) -> Callable[[Sudoku], str]:
    def checked(board: Sudoku) -> str:
        _require_plain(format, board, boxes)
        return write(board)

    return checked


def _from_site(cells: list[list[str]]) -> Sudoku:
    if len(cells) not in USUAL_BOXES:
        raise sp.BoardError(f"the site has no sudoku of {len(cells)}x{len(cells[0])}")
    # A given whose digit is withheld may be any, as a blank may.
    givens = [[cell.replace("?", ".") for cell in row] for row in cells]
    return Sudoku(givens, box=USUAL_BOXES[6] if len(cells) == 6 else None)


def _read_link(link: puzzlink.Link) -> Sudoku:
    return _from_site(puzzlink.read_grid(link))


def _write_link(board: Sudoku) -> puzzlink.Link:
    _require_plain("a link", board, USUAL_BOXES)
    numbers = np.where(board.givens > 0, board.givens, puzzlink.BLANK).ravel().tolist()
    return puzzlink.Link("sudoku", *board.shape, puzzlink.write_numbers(numbers))


def _is_table(head: str) -> object:
    return records.has_header(head) and lines.recognises(head)


_write_line = _if_plain("an 81-character line", lines.write, CLASSIC)
_write_ruled = _if_plain("a ruled grid", grids.write_ruled, None)
_write_sdk = _if_plain("an .sdk file", grids.write_sdk, CLASSIC)
_line = sp.line_format("line", lines.recognises, lines.read, _write_line, (".sdm",))

_site_link = puzzlink.link_format(["sudoku"], _read_link, _write_link)


def _write_url(board: Sudoku) -> str:
    assert _site_link.write
    return f"{sharing.write_fpuzzles(board)}\n" if board.rules else _site_link.write(board)


formats = (
    sp.line_format("fpuzzles", sharing.recognises, sharing.read, sharing.write_fpuzzles),
    sp.line_format("sudokupad", lambda head: False, sharing.read, sharing.write_sudokupad),
    sp.Format(
        "opensudoku", records.OPENSUDOKU.search, records.read_opensudoku, None, (".opensudoku",)
    ),
    sp.Format("json", records.is_fpuzzles, records.read_json, suits=records.JSON.match),
    sp.Format("table", _is_table, records.read_table, suits=records.has_header),
    _line,
    _site_link._replace(write=_write_url),
    sp.pzprv3.file_format(["sudoku"], lambda file: _from_site(file.symbols()), square=True),
    sp.tatham.game_format("solo", solo.DESCRIPTION, solo.read, solo.write),
    _line._replace(write=None, suits=lines.suits),  # a game ID could pass for a short line
    sp.Format("ruled", grids.ruled_box, grids.read, _write_ruled, (".ss",)),
    sp.Format("sdk", grids.SDK.search, grids.read, _write_sdk, (".sdk",), suits=grids.suits),
)
