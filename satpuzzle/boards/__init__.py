"""Boards: immutable, validated puzzles, declared field by field."""

from satpuzzle.boards.answers import aligned
from satpuzzle.boards.board import AnyBoard, Board, GridBoard, Search, Violation
from satpuzzle.boards.fields import (
    BOX,
    MAX_CELLS,
    NUMBER,
    YES_NO,
    Cells,
    Codec,
    Edges,
    Key,
    Labels,
    one_of,
)
from satpuzzle.boards.registry import board_class, kinds

__all__ = [
    "BOX",
    "MAX_CELLS",
    "NUMBER",
    "YES_NO",
    "AnyBoard",
    "Board",
    "Cells",
    "Codec",
    "Edges",
    "GridBoard",
    "Key",
    "Labels",
    "Search",
    "Violation",
    "aligned",
    "board_class",
    "kinds",
    "one_of",
]
