"""Rules that several shading puzzles have."""

import numpy as np

import satpuzzle as sp
from satpuzzle import geometry

WORDS = "not shaded", "shaded"


def scattered(model: sp.Model, shaded: sp.Bools) -> None:
    """Shaded cells do not touch, and do not cut the others apart."""
    one, other = geometry.pairs(shaded)
    apart = model.rule("apart", "shaded cells may not meet at {edge}", voice="routine")
    apart.holds(~(one & other))
    model.rule("connected", "the unshaded cells are in one piece").connected(~shaded)
    if min(shaded.shape) > 2:
        shut = model.rule("shut", "{cell} would be shut in", implied=True)
        shut.holds(~geometry.neighbours(shaded, outside=True).all(axis=-1))


@sp.reused
def scattered_cells(model: sp.Model, shape: tuple[int, int]) -> sp.Bools:
    """The same, where any cell may be shaded."""
    scattered(model, shaded := model.flags(shape, WORDS))
    return shaded


def thin(model: sp.Model, cells: sp.Bools, word: str) -> None:
    """The cells fill no 2x2 block."""
    block = model.rule("block", f"the 2x2 block at {{cell}} is not all {word}")
    block.holds(~geometry.windows(cells, 2, 2).all(axis=-1))


def wall(model: sp.Model, cells: sp.Bools, word: str) -> None:
    """The cells are in one piece, and fill no 2x2 block."""
    model.rule("connected", f"the {word} cells are in one piece").connected(cells)
    thin(model, cells, word)


def uncrossed(model: sp.Model, cells: sp.Bools) -> None:
    """What follows if both colours are in one piece: they cannot cross at a corner."""
    crossing = model.rule(
        "chequer", "a chequered 2x2 block at {cell} would cut a colour in two", implied="connected"
    )
    for colour in cells, ~cells:
        crossing.holds(colour[:-1, :-1] | colour[1:, 1:] | ~colour[1:, :-1] | ~colour[:-1, 1:])


def seen(model: sp.Model, shaded: sp.Bools, numbers: sp.Grid) -> None:
    """A number counts the unshaded cells that it sees, itself included."""
    number = model.clue("number", "{cell} sees {lo} cell{s}, itself included")
    number.holds(sp.sight.view(~shaded) == numbers, where=np.asarray(numbers) >= 0)
