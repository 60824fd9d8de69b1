"""Quick verdicts: line logic, a short probe, and then exact search near a good guess.

A guess can only ever find solutions. That there are no more is left to the full search. On
hard boards this is many times quicker than that search alone (benchmarks/special_cases.py).
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import numpy as np

import satpuzzle as sp
from encoders.shading.nonogram.lines import SYMBOLS, Lines
from satpuzzle.compiler.presolve import Presolve

FEWEST_OPEN = 250  # with fewer open cells, or
LEAST_OPEN_SHARE = 0.1  # a smaller share, the full search is quicker than guessing
LONGEST_SIDE = 250
PATIENCE_PER_CELL = 1000
FIRST_STEPS, MOST_STEPS = 32, 2048
GROWTH = 1.5
OPEN_PER_STEP = 3
REMEMBERED = 3  # guesses whose beliefs say which cells are in doubt
# The shares of the open cells that are searched, the most doubtful first.
NARROW, WIDE = (0.2, 0.5), (0.6, 0.7, 0.8, 0.9)


def shortcut(
    board: sp.GridBoard, lines: Lines, wanted: int, search: sp.Search, budget: sp.Budget
) -> list[sp.Solution] | None:
    if not _ink_balances(lines) or not lines.settle(budget):
        return []
    if _is_worth_guessing(lines) and not _probe(board, lines, budget):
        return []
    if not lines.open.any():
        return [sp.Solution(lines.grid, board=board)]
    if not _is_worth_guessing(lines):
        return None

    found: list[sp.Solution] = []
    for ink, kept in _neighbourhoods(lines, found, budget):
        nearby = search(partial(_encode_near, board, ink, kept), wanted)
        found += [solution for solution in nearby if solution not in found]
        if len(found) >= wanted:
            return found[:wanted]
    return None


def _is_worth_guessing(lines: Lines) -> bool:
    fits = lines.regs[SYMBOLS] == 2 and max(lines.cells.shape) <= LONGEST_SIDE
    return fits and bool(lines.open.sum() >= max(FEWEST_OPEN, LEAST_OPEN_SHARE * lines.cells.size))


def _probe(board: sp.GridBoard, lines: Lines, budget: sp.Budget) -> bool:
    """Narrow the cells by a short probe, which finishes most boards that are meant for people."""
    model = sp.model_of(board, budget)
    presolve = Presolve(model.table(), budget)
    holds = presolve.probe(PATIENCE_PER_CELL * lines.cells.size)
    lines.cells[:] = (presolve.values[model.layers["grid"].options] >= 0) @ [1, 2]
    return holds


def _ink_balances(lines: Lines) -> bool:
    """Whether rows and columns ask for as much of each colour: a SAT solver is bad at counting."""
    lengths = lines.runs[::2].copy()
    lengths[lines.first[len(lines.cells)] // 2 :] *= -1
    return not np.bincount(lines.runs[1::2], lengths).any()


def _neighbourhoods(
    lines: Lines, found: list[sp.Solution], budget: sp.Budget
) -> Iterator[tuple[sp.Mask, sp.Mask]]:
    """Ever more careful guesses, the same on every call, each with the cells to hold fixed."""
    from encoders.shading.nonogram.beliefs import Floats, guess

    rng, is_open, chances = np.random.default_rng(0), lines.open, list[Floats]()

    def freeing(shares: tuple[float, ...]) -> Iterator[tuple[sp.Mask, sp.Mask]]:
        doubt = abs(ink - np.mean(chances[-REMEMBERED:], axis=0))
        ranked = np.sort(doubt[is_open])
        return ((ink, doubt < ranked[int(len(ranked) * (1 - share))]) for share in shares)

    steps, last = FIRST_STEPS, False
    while not last:
        # A solution that has no neighbour gets one more try: it is probably the only one.
        last = bool(found) or steps * GROWTH > min(is_open.sum() // OPEN_PER_STEP, MOST_STEPS)
        ink, chance = guess(lines, steps, rng, budget)
        chances.append(chance)
        yield from freeing(NARROW)
        steps = int(steps * GROWTH)
    if not found:
        yield from freeing(WIDE)


def _encode_near(board: sp.GridBoard, ink: sp.Mask, kept: sp.Mask, model: sp.Model) -> None:
    board.encode(model)
    model.givens(ink.astype(np.int64), where=kept)
