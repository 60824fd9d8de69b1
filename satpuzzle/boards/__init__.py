"""Boards: immutable, validated puzzles, declared field by field."""

from satpuzzle.boards import checking
from satpuzzle.boards.answers import aligned
from satpuzzle.boards.arrows import Arrows
from satpuzzle.boards.board import AnyBoard, Board, GridBoard, Notes, Search, Violation
from satpuzzle.boards.cells import Cells, Edges
from satpuzzle.boards.fields import BOX, NUMBER, YES_NO, Codec, Key, one_of
from satpuzzle.boards.labels import Labels
from satpuzzle.boards.link_body import Spelling
from satpuzzle.boards.numbers import Numbers, Outside
from satpuzzle.boards.registry import board_class, kinds
from satpuzzle.boards.rooms import Regions, Walls
from satpuzzle.boards.shapes import Shapes
from satpuzzle.boards.slots import CellSlots, Edit, Slots
from satpuzzle.boards.statements import Misstated, Statements
from satpuzzle.boards.sums import Sums
from satpuzzle.model.sites import VERTICES

__all__ = [
    "BOX",
    "NUMBER",
    "VERTICES",
    "YES_NO",
    "AnyBoard",
    "Arrows",
    "Board",
    "CellSlots",
    "Cells",
    "Codec",
    "Edges",
    "Edit",
    "GridBoard",
    "Key",
    "Labels",
    "Misstated",
    "Notes",
    "Numbers",
    "Outside",
    "Regions",
    "Search",
    "Shapes",
    "Slots",
    "Spelling",
    "Statements",
    "Sums",
    "Violation",
    "Walls",
    "aligned",
    "board_class",
    "checking",
    "kinds",
    "one_of",
]
