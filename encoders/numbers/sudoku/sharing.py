"""Links to f-puzzles and SudokuPad, which hold the same JSON, compressed. None is fetched."""

import json
import re

import satpuzzle as sp
from encoders.numbers.sudoku import fpuzzles
from encoders.numbers.sudoku.board import Sudoku

_HOSTS = r"f-puzzles\.com|sudokupad\.(?:app|svencodes\.com)|crackingthecryptic\.com|tinyurl\.com"
_START = (
    rf'^[ \t"<]*+(?:(?:https?://)?(?:[\w-]+\.){{0,3}}(?:{_HOSTS})(?![\w.-])|(?=fpuz\w{{0,4}}N4I))'
)
_LINK = re.compile(_START, re.IGNORECASE | re.MULTILINE)
# Mail and chat turn + into a space, so a space that more of the same follows is one.
_PACKED = re.compile(r"(?:[?&]load=|(?:^|[/=])fpuz(?:zles)?)([\w+/$% -]*+=*+)(.*)", re.ASCII)
_NATIVE = re.compile(r"[/=](scl|ctc|scf)[\w+/%-]{30}")


def recognises(head: str) -> object:
    return ("uz" in head or ".com" in head or "udokupad" in head) and _LINK.search(head)


def read(line: str) -> Sudoku:
    from urllib.parse import unquote

    from encoders.shared import lz_string

    if not _LINK.match(line):
        raise sp.BoardError(f"{line!r:.40} is not a link to f-puzzles or SudokuPad")
    if not (found := _PACKED.search(line.strip(' \t"<>,;'))):
        what = "is in SudokuPad's own format" if _NATIVE.search(line) else "is a short link"
        advice = "open it in f-puzzles, and export the long link, which has ?load= or /fpuzzles"
        raise sp.BoardError(f"this {what}, and links are never fetched: {advice}")
    packed = unquote(found[1]).rstrip(" ").replace(" ", "+").replace("-", "/")
    text = lz_string.unpacked(packed)
    try:
        puzzle = json.loads(text)
    except (ValueError, RecursionError):
        raise sp.BoardError("this link is damaged or cut short: copy it again, whole") from None
    rest, _, remark = found[2].partition(" ")
    board = fpuzzles.read(puzzle, decoration=rest.endswith("#decoration"))
    return board.with_notes(comment=remark.strip(" #"))


def write_fpuzzles(board: Sudoku) -> str:
    return f"https://f-puzzles.com/?load={_packed(board)}"


def write_sudokupad(board: Sudoku) -> str:
    return f"https://sudokupad.app/fpuzzles{_packed(board).replace('/', '%2F').replace('+', '%2B')}"


def _packed(board: Sudoku) -> str:
    from encoders.shared import lz_string

    return lz_string.packed(json.dumps(fpuzzles.write(board), separators=(",", ":")))
