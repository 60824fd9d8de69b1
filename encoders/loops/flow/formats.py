"""Flow as puzz.link links. Numberlink may leave cells empty; Arukone may with its flag `e`."""

import numpy as np

from encoders.loops.flow.board import Flow
from satpuzzle import puzzlink


def _read_link(link: puzzlink.Link) -> Flow:
    cells = puzzlink.read_grid(link, "ends that match any other")
    return Flow(cells, fill=link.name == "arukone" and "e" not in link.flags)


def _write_link(board: Flow) -> puzzlink.Link:
    numbers = np.where(board.ends > 0, board.ends, puzzlink.BLANK).ravel().tolist()
    name = "arukone" if board.fill else "numlin"
    return puzzlink.Link(name, *board.shape, puzzlink.write_numbers(numbers))


formats = (
    puzzlink.link_format(["numlin", "numberlink", "arukone"], _read_link, _write_link, flags="e"),
)
