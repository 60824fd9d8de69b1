"""What a game says of a move, or of a dead end."""

from typing import NamedTuple

from satpuzzle.core import Cell


class Remark(NamedTuple):
    """Part of a hint. Its words have no capital and no full stop."""

    name: str  # of the idea, for a game that words it itself
    words: str  # what a move achieves, or why there is no win
    cells: tuple[Cell, ...] = ()  # the piece concerned first, then any others that the words name
    piece: str = ""  # the one to move, in words
