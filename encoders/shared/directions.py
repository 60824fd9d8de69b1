"""Directions in words."""

import satpuzzle as sp


def way_between(origin: sp.Cell, target: sp.Cell) -> str:
    """Up, down, left or right, for two cells of one line."""
    if origin[0] == target[0]:
        return "right" if target > origin else "left"
    return "down" if target > origin else "up"
