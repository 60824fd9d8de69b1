"""What Ripple Effect and Suguru have in common: rooms that each hold 1 to their size."""

from typing import Any

import numpy as np

import satpuzzle as sp

MAX_ROOM = 40


def validate_rooms(board: Any) -> None:
    if board.rooms.sizes.max() > MAX_ROOM:
        board.reject(
            board.rooms.sizes[board.rooms] > MAX_ROOM, f"a room has {MAX_ROOM} cells at most"
        )


def post_rooms(model: sp.Model, rooms: Any, givens: Any) -> sp.Bools:
    """Returns, for each cell and each digit from 1, whether the cell holds it."""
    digit = model.ints(rooms.shape, 1, rooms.sizes[rooms], where=rooms >= 0)
    model.givens(givens, where=givens.shown)
    room = model.rule("room", lambda n: f"{rooms.name(n)} holds exactly one {{value}}")
    room.holds(sp.distinct(digit, by=rooms))
    return digit.is_each(np.arange(1, rooms.sizes.max() + 1))
