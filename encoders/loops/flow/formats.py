"""Flow as puzz.link has it. Numberlink may leave cells empty; Arukone may with its flag `e`."""

from string import ascii_lowercase, ascii_uppercase

import numpy as np

import satpuzzle as sp
from encoders.loops._paths_checker import links
from encoders.loops.flow.board import Flow
from satpuzzle import puzzlink, pzprv3
from satpuzzle.formats.saved_marks import read_marks

NAMES = "numlin", "numberlink", "arukone"
LETTERS = {letter: str(n) for n, letter in enumerate(ascii_uppercase + ascii_lowercase, 1)}


def _read_link(link: puzzlink.Link) -> Flow:
    cells = puzzlink.read_grid(link, "ends that match any other")
    return Flow(cells, fill=link.name == "arukone" and "e" not in link.flags)


def _write_link(board: Flow) -> puzzlink.Link:
    numbers = np.where(board.ends > 0, board.ends, puzzlink.BLANK).ravel().tolist()
    name = "arukone" if board.fill else "numlin"
    return puzzlink.Link(name, *board.shape, puzzlink.write_numbers(numbers))


def _read_file(file: pzprv3.SavedFile) -> Flow:
    fill = False
    if file.name == "arukone":
        rule, file.spelling = file.word(), pzprv3.spelled(LETTERS)
        if rule not in ("passallcell", "dontpassallcell"):
            raise file.fault(f"passallcell or dontpassallcell should be here, not {rule!r:.40}")
        fill = rule == "passallcell"
    return Flow(file.symbols(), fill=fill)


def _read_paths(board: Flow, file: pzprv3.SavedFile) -> dict[str, sp.Grid]:
    """The lines, and in each cell the number of an end that they join it to."""
    edges, grid = read_marks(board, file), board.ends.copy()
    joined = links(sp.Solution(grid, edges))
    for piece in sp.checking.pieces(joined, joined.__getitem__):
        number = max(board.ends[cell] for cell in piece)
        for cell in piece:
            grid[cell] = grid[cell] or number
    return {"grid": grid, **edges}


formats = (
    puzzlink.link_format(NAMES, _read_link, _write_link, flags="e"),
    pzprv3.file_format(NAMES, _read_file, _read_paths),
)
