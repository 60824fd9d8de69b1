"""Telling when two boards are the same puzzle, turned, mirrored or renamed."""

import hashlib
from collections.abc import Iterator
from typing import Any, TypeVar

from satpuzzle.boards import AnyBoard, GridBoard
from satpuzzle.boards.turns import TURNS
from satpuzzle.core import Ints
from satpuzzle.formats.text import holds
from satpuzzle.model import geometry

B = TypeVar("B", bound=AnyBoard)


def dihedral(board: B, *, transposing: bool = True) -> Iterator[B]:
    """A board's mirror images and, if `transposing`, its quarter turns. Some rules bar some."""
    yield board.turned(TURNS[0]) or board
    yield from filter(None, map(board.turned, TURNS[1 : 8 if transposing else 4]))


def renamed(cells: Any, blank: object) -> Ints:
    """The symbols numbered from 1 in order of first appearance, with 0 for the blank."""
    return geometry.region_numbers(cells, blank) + 1


def fingerprint(board: AnyBoard) -> str:
    """Text that is equal for boards that their puzzle's recipe says are the same."""
    can_turn = isinstance(board, GridBoard) and board.is_symmetric and holds(type(board))
    usual = dihedral(board) if can_turn else [board]
    variants = board.recipe.variants(board) if board.recipe else usual
    least = min(repr(variant.to_json()) for variant in variants)
    return hashlib.sha256(f"{board.kind} {least}".encode()).hexdigest()[:32]
