"""Sudoku's ladder: from singles to chains."""

import functools
import math
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

import satpuzzle as sp
from encoders.numbers.sudoku import techniques as kernel
from encoders.numbers.sudoku.board import Sudoku
from encoders.numbers.sudoku.patterns import TELLERS, Patterns
from encoders.numbers.sudoku.techniques import Houses, Pencil
from encoders.shared import bitsets
from satpuzzle.compiler.shared_rules import presolved
from satpuzzle.reasoning.levels import CHAINS, Reasoner


class Move(NamedTuple):
    rung: str
    technique: int
    size: int
    weight: float  # on the scale of Nicolas Juillerat's Sudoku Explainer


MOVES = (
    Move("single", kernel.SINGLE, 1, 1.5),
    Move("pointing", kernel.POINTING, 1, 2.6),
    Move("claiming", kernel.CLAIMING, 1, 2.8),
    Move("naked-subset", kernel.NAKED, 2, 3.0),
    Move("naked-subset", kernel.NAKED, 3, 3.6),
    Move("naked-subset", kernel.NAKED, 4, 5.0),
    Move("hidden-subset", kernel.HIDDEN, 2, 3.4),
    Move("hidden-subset", kernel.HIDDEN, 3, 4.0),
    Move("hidden-subset", kernel.HIDDEN, 4, 5.4),
    Move("x-wing", kernel.FISH, 2, 3.2),
    Move("swordfish", kernel.FISH, 3, 3.8),
    Move("xy-wing", kernel.XY_WING, 3, 4.2),
    Move("chain", kernel.CHAIN, 1, 6.5),
)
BY_WEIGHT = tuple(sorted(MOVES, key=lambda move: move.weight))
BEYOND = 8.0  # the weight of a board that no rung finishes


class SudokuLadder(sp.Ladder):
    """The score is the weight of the hardest move needed, when the lightest are tried first."""

    rungs = tuple(dict.fromkeys(move.rung for move in MOVES))

    def finishes(self, board: Sudoku, rungs: tuple[str, ...], budget: sp.Budget) -> bool:
        return _moves_made(board, MOVES, rungs, budget) is not None

    def assess(
        self, board: Sudoku, evidence: sp.Evidence, rungs: tuple[str, ...], budget: sp.Budget
    ) -> sp.Assessment:
        made = _moves_made(board, MOVES, rungs, budget)
        if made is None:
            return sp.Assessment(None, BEYOND + evidence.effort, weight=BEYOND - MOVES[0].weight)
        technique = max(
            (move.rung for move in made), key=rungs.index, default=next(iter(rungs), None)
        )
        made = _moves_made(board, BY_WEIGHT, rungs, budget) or made
        weight = max((move.weight for move in made), default=0.0)
        uses = Counter(move.rung for move in made.elements() if move.technique != kernel.SINGLE)
        score = weight + evidence.effort / 20 + math.log2(1 + uses["chain"]) / 4
        measures = {"weight": weight, "uses": dict(uses)}
        return sp.Assessment(technique, score, measures, max(0, weight - MOVES[0].weight))

    def deduce(self, board: Sudoku, possible: sp.Mask, budget: sp.Budget) -> sp.Deduction | None:
        houses = _houses(board)
        pencil = _pencil(houses, bitsets.packed(possible).ravel())
        moves, plan = _plan(BY_WEIGHT, self.rungs[1:-1])
        if kernel.climb(houses, pencil, plan, -1) != bitsets.MOVED:
            return None
        move = moves[pencil.used.argmax()]
        left = bitsets.unpacked(pencil.digits, len(possible)).reshape(possible.shape)
        pattern = Patterns(board, houses, possible, left)
        sentence = TELLERS[move.technique](pattern, *pencil.regs[: kernel.WORK].tolist())
        scope, relies_on = pattern.scope.reshape(left.shape), pattern.relies_on.reshape(left.shape)
        return sp.Deduction(move.rung, sentence, ~left, scope, relies_on=relies_on)

    def rung_for(self, level: str, rules: Collection[str]) -> str | None:
        return {"horn": "single", "2-sat": "chain"}.get(level)


def _moves_made(
    board: Sudoku, order: tuple[Move, ...], rungs: tuple[str, ...], budget: sp.Budget
) -> Counter[Move] | None:
    """The moves that finish a board, if these rungs do."""
    if board.rules:
        return _moves_beside_rules(board, order, rungs, budget)
    houses, (moves, plan) = _houses(board), _plan(order, rungs)
    pencil = _pencil(houses, bitsets.candidates(board.givens).ravel())
    if bitsets.run(kernel.climb, (houses, pencil, plan), budget) != bitsets.SOLVED:
        return None
    return Counter({move: n for move, n in zip(moves, pencil.used.tolist(), strict=False) if n})


def _moves_beside_rules(
    board: Sudoku, order: tuple[Move, ...], rungs: tuple[str, ...], budget: sp.Budget
) -> Counter[Move] | None:
    """The kernel knows only houses, so the presolve draws singles and chains, from every rule."""
    if "single" not in rungs:
        return None
    model, reasoner = presolved(board, budget, Reasoner)
    options, houses, made = model.layers["grid"].options, _houses(board), Counter(MOVES[:1])
    moves, plan = _plan(order, tuple(rung for rung in rungs if rung not in ("single", "chain")))
    while reasoner.stalled:
        possible, refuted = reasoner.values[options] >= 0, reasoner.refuted
        pencil = _pencil(houses, bitsets.packed(possible).ravel())
        if kernel.climb(houses, pencil, plan, -1) == bitsets.MOVED:
            made[moves[pencil.used.argmax()]] += 1
            left = bitsets.unpacked(pencil.digits, len(possible)).reshape(possible.shape)
            reasoner.assume_all(-options[possible & ~left])
            continue
        if "chain" in rungs:
            reasoner.exhaust(CHAINS)
        if reasoner.refuted == refuted:
            return None
        made[MOVES[-1]] += reasoner.refuted - refuted
    grid = model.layers["grid"].read(reasoner.values)
    is_solved = reasoner.consistent and (
        reasoner.table.is_propagated and not reasoner.open_variables
    )
    return made if is_solved or (reasoner.consistent and _solves(board, grid, budget)) else None


def _solves(board: Sudoku, grid: sp.Grid, budget: sp.Budget) -> bool:
    """A setter's rule may have helpers still open, or be lazy."""
    return sp.solve(board.replace(givens=grid), timeout=budget.left) is not None


@functools.cache
def _plan(order: tuple[Move, ...], rungs: tuple[str, ...]) -> tuple[list[Move], sp.Ints]:
    moves = [move for move in order if move.rung in rungs]
    return moves, np.array([(move.technique, move.size) for move in moves], np.int64).reshape(-1, 2)


def _pencil(houses: Houses, digits: sp.Ints) -> Pencil:
    count, side = houses.cells.shape
    cells = side * side
    shapes = (count, side), cells, cells, cells, (cells, side), 2 * cells * side + 8, side
    arrays = (np.zeros(shape, np.int64) for shape in (*shapes, len(MOVES), kernel.REGISTERS))
    return Pencil(digits, *arrays)


def _houses(board: Sudoku) -> Houses:
    cells = np.concatenate([*board.numbered_houses().values()], dtype=np.int64)
    return _geometry(cells.tobytes(), len(board.givens))


@functools.lru_cache(32)
def _geometry(listing: bytes, side: int) -> Houses:
    cells = np.frombuffer(listing, np.int64).reshape(-1, side).copy()
    of_cell = np.full((side * side, 3 + len(cells) - 3 * side, 2), -1)
    holds = np.zeros((len(cells), side * side), np.bool_)
    for house, members in enumerate(cells):
        sort = house // side if house < 3 * side else 3 + house - 3 * side
        of_cell[members, sort] = np.stack([np.full(side, house), np.arange(side)], axis=1)
        holds[house, members] = True
    overlap = np.ascontiguousarray(bitsets.packed(holds[:, cells]).T)
    sees = (holds.T.astype(np.float32) @ holds > 0) & ~np.eye(side * side, dtype=np.bool_)
    return Houses(cells, of_cell, overlap, sees)


ladder = SudokuLadder()
