"""Guessing a black-and-white picture by reinforced belief propagation.

Each row tells its cells how likely ink is, over all its completions, weighted by what the columns
last said; then the columns answer. Each cell is also pushed, ever harder, the way it already leans.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import satpuzzle as sp
from encoders.shading.nonogram.lines import Lines
from satpuzzle.core import kernel

Floats = NDArray[np.float64]

SUREST = 12.0  # in log odds
INERTIA = 0.2  # the share of a message that is kept from the step before
TRUST = 0.85  # below 1, this makes up for evidence that returns to a cell round a rectangle
STRONGEST_PUSH = 0.9
NOISE = 0.3


class Guess(NamedTuple):
    ink: sp.Mask
    chance: Floats  # of ink in each cell, averaged over the steps


def guess(lines: Lines, steps: int, rng: "sp.Rng", budget: sp.Budget) -> Guess:
    """A picture that fits most lines, and often all. More steps make a better one."""
    rows, columns = shape = lines.cells.shape
    # Each line as a chain of positions, 1 for ink and 0 for a gap, as in the line solver.
    lengths = lines.runs[::2]
    ends = np.cumsum([0, *(lengths + 1)])
    starts = ends[lines.first // 2] + np.arange(len(lines.first))
    chains = np.ones(starts[-1])
    line_of_run = np.repeat(np.arange(rows + columns), np.diff(lines.first) // 2)
    chains[starts[:-1]] = chains[ends[1:] + line_of_run] = 0
    table = np.empty((max(shape) + 2, int(np.diff(starts).max()) + 1))

    known = np.where(lines.open, 0, np.where(lines.grid, 9 * SUREST, -9 * SUREST))
    push, said, inked = NOISE * rng.standard_normal(shape), np.zeros((2, *shape)), np.zeros(shape)
    for step in range(1, steps + 1):
        for side in (0, 1):
            budget.check()
            heard = TRUST * said[1 - side] - (1 - TRUST) * said[side] + push + known
            odds = np.exp(heard.clip(-SUREST, SUREST))
            by_line = odds.T.copy() if side else odds
            _answer(chains, starts[side * rows :], by_line, table)
            said[side] = INERTIA * said[side] + (1 - INERTIA) * np.log(by_line.T if side else odds)
        leaning = (said[0] + said[1] + push + known).clip(-SUREST, SUREST)
        push = leaning * (STRONGEST_PUSH * step / steps)
        inked += 1 / (1 + np.exp(-leaning))
    return Guess(leaning > 0, inked / steps)


@kernel()
def _answer(chains: Floats, starts: sp.Ints, odds: Floats, table: Floats) -> None:
    """Replace the odds of ink that each line hears by those that it gives back.

    A cell's answer leaves out what was heard of that cell itself.
    """
    count, length = odds.shape
    weights, spare = table[length], table[length + 1]
    for line in range(count):
        ink = chains[starts[line] : starts[line + 1]]
        size = len(ink)

        # Forwards: `table[cell, position]` weighs the ways to bring that cell to that position.
        for position in range(size + 1):
            weights[position] = position == 1  # shifted by one
        total = 1.0
        for cell in range(length):
            arriving, scale, extra = table[cell], 1 / total, odds[line, cell] - 1
            for position in range(size):
                staying = weights[position + 1] * (1 - ink[position])
                arriving[position] = (weights[position] + staying) * scale
            total = 1e-300
            for position in range(size):
                weights[position + 1] = arriving[position] * (1 + extra * ink[position])
                total += weights[position + 1]

        # Backwards: `weights[position]` weighs the ways to finish from there.
        for position in range(size + 1):
            weights[position], spare[position] = position >= size - 2, 0
        for cell in range(length - 1, -1, -1):
            arriving, extra = table[cell], odds[line, cell] - 1
            inked = blank = total = 1e-300
            for position in range(size):
                through = arriving[position] * weights[position]
                inked += through * ink[position]
                blank += through * (1 - ink[position])
                spare[position] = weights[position] * (1 + extra * ink[position])
                total += spare[position]
            odds[line, cell] = min(max(inked / blank, 1e-12), 1e12)
            scale = 1 / total
            for position in range(size):
                staying = spare[position] * (1 - ink[position])
                weights[position] = (spare[position + 1] + staying) * scale
