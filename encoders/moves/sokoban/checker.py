"""The rules of Sokoban, played step by step."""

from collections.abc import Iterator
from typing import NamedTuple

import satpuzzle as sp

STEPS = {"l": (0, -1), "u": (-1, 0), "r": (0, 1), "d": (1, 0)}


class Stock(NamedTuple):
    """A position."""

    player: sp.Cell
    crates: frozenset[sp.Cell]


def moves(floor: frozenset[sp.Cell], stock: Stock) -> Iterator[tuple[str, Stock]]:
    (row, column), crates = stock
    for letter, (down, right) in STEPS.items():
        ahead = row + down, column + right
        if ahead in crates:
            beyond = row + 2 * down, column + 2 * right
            if beyond in floor and beyond not in crates:
                yield letter.upper(), Stock(ahead, crates ^ {ahead, beyond})
        elif ahead in floor:
            yield letter, Stock(ahead, crates)


def route(floor: frozenset[sp.Cell], stock: Stock, target: Stock) -> list[tuple[str, Stock]]:
    """A shortest walk, and then the one push that leaves the crates as in `target`."""
    queue, came_by = [stock], dict[Stock, tuple[str, Stock]]()
    for position in queue:
        for letter, reached in moves(floor, position):
            if letter.islower():
                if reached not in came_by:
                    came_by[reached] = letter, position
                    queue.append(reached)
            elif reached.crates == target.crates:
                steps = [(letter, reached)]
                while position != stock:
                    letter, previous = came_by[position]
                    steps.append((letter, position))
                    position = previous
                return steps[::-1]
    raise sp.IllegalMove(f"no single push leads from {stock} to {target}")
