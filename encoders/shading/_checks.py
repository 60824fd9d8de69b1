"""The parts that the shading puzzles' rules checkers have in common."""

from collections.abc import Iterator

import satpuzzle as sp
from satpuzzle import checking


def colours(answer: sp.Solution) -> tuple[set[sp.Cell], set[sp.Cell]]:
    """The shaded cells, and the others."""
    return checking.where(answer.grid, 1), checking.where(answer.grid, 0)


def connected(cells: set[sp.Cell], word: str) -> Iterator[sp.Violation]:
    message = f"the {word} cells at {{}} are cut off"
    return checking.faults("connected", message, checking.strays(cells))


def thin(cells: set[sp.Cell], word: str) -> Iterator[sp.Violation]:
    return checking.faults("block", f"the 2x2 block at {{}} is all {word}", checking.blocks(cells))


def scattered(answer: sp.Solution) -> Iterator[sp.Violation]:
    shaded, unshaded = colours(answer)
    yield from checking.faults("apart", "shaded cells touch at {}", checking.touching(shaded))
    yield from connected(unshaded, "unshaded")


def clear(answer: sp.Solution, clues: sp.Grid) -> Iterator[sp.Violation]:
    covered = (cell for cell in checking.entries(clues, -1) if answer.grid[cell])
    return checking.faults("cell", "the clue at {} is shaded", covered)


def seen(answer: sp.Solution, numbers: sp.Grid) -> Iterator[sp.Violation]:
    yield from clear(answer, numbers)
    unshaded = checking.where(answer.grid, 0)
    for cell, number in checking.entries(numbers, -1).items():
        found = 1 + sum(len(checking.ray(cell, step, unshaded)) for step in checking.STEPS)
        if 0 <= number != found:
            yield from checking.faults("number", f"the {number} at {{}} sees {found}", [cell])
