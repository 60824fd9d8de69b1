"""What the ending of a file's name says about its content."""

import os
from pathlib import Path

from satpuzzle.boards import AnyBoard
from satpuzzle.core import PuzzleError
from satpuzzle.formats import detect, text

DELIMITERS = {"text": None, "csv": ",", "tsv": "\t"}

# Other programs open these, and would find a board's text damaged.
_FOREIGN = """
    xlsx xlsm xlsb xls ods numbers doc docx odt rtf pages ppt pptx odp pdf ps eps epub tex
    png jpg jpeg gif bmp tif tiff webp svg ico pbm pgm ppm html htm xml json jsonl ndjson yaml yml
    toml ipynb cnf dimacs npy npz pkl pickle parquet feather h5 mat db sqlite gz tgz bz2 xz zst 7z
    rar tar zip pzprv3 pzpr ipuz puz opensudoku sdk sdx slc mk nin cwd g mine
"""


def format_of(
    board: AnyBoard, path: str | os.PathLike[str], asked: str | None = None
) -> str | None:
    """The name of the format to save in: the one `asked` for, or else the ending's, if any.

    Raises `PuzzleError` if the ending names a format in which the board is not written.
    """
    suffix = Path(path).suffix.lower()
    for format in board.formats or ():
        if suffix in format.suffixes and format.write:
            return asked or str(format.name)
    if suffix[1:] in DELIMITERS:
        return asked or suffix[1:]
    if suffix[1:] not in ("", "txt", board.kind) and (
        suffix[1:] in _FOREIGN.split() or any(suffix in f.suffixes for _, f in detect.formats())
    ):
        own = [each.suffixes[0] for each in board.formats or () if each.write and each.suffixes]
        endings = ", ".join([".txt", *own, *[".csv"] * text.holds(type(board))])
        raise PuzzleError(f"a {board.kind} is not written as {suffix}: use one of {endings}")
    return asked
