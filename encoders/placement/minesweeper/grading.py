"""Grades for games: a position by its next safe cell, and a deal by playing it."""

from functools import partial
from typing import NamedTuple

import numpy as np

import satpuzzle as sp
from encoders.placement.minesweeper.board import COVERED, FLAG, Minesweeper, mines_around
from encoders.placement.minesweeper.deals import Deal
from satpuzzle.compiler.shared_rules import presolved
from satpuzzle.reasoning.effort import GUESS, Round
from satpuzzle.reasoning.grades import Rated
from satpuzzle.reasoning.levels import Reasoner
from satpuzzle.reasoning.rating import rating_of

GUESSING = len(sp.LEVELS)
TRIALS = 0.0, 3.0, 4.0, 6.0, GUESS  # the size of a turn's trial, by level
DEAL_MARKS = 8.6, 10.4, 12.0
MOST_OPENINGS = 40  # that are tried as the first click


class Turn(NamedTuple):
    level: int  # the place in LEVELS of the weakest that shows a safe cell, or GUESSING
    safe: sp.Mask
    mines: sp.Mask


def grading(board: Minesweeper, fair: sp.Grade, budget: sp.Budget) -> sp.Grade:
    if fair.status == "multiple":
        return _of_position(board, budget)
    is_deal = np.all((board.cells != COVERED) & (board.cells <= FLAG)) and FLAG in board.cells
    return _of_deal(board.cells == FLAG, budget) if is_deal and fair.status == "unique" else fair


def _turn(board: Minesweeper, budget: sp.Budget) -> Turn:
    model, reasoner = presolved(board, budget, Reasoner)
    literals, covered = model.layers["grid"].options[..., 1], board.cells == COVERED
    for height, level in enumerate(sp.LEVELS[:-1]):
        if height:
            reasoner.exhaust(level)
        values = reasoner.values[literals]
        if (safe := covered & (values < 0)).any():
            return Turn(height, safe, values > 0)
    can_be_mine = np.asarray(sp.candidates(board, timeout=budget.left))[..., 1]
    safe = covered & ~can_be_mine
    return Turn(GUESSING - int(safe.any()), safe, values > 0)


def _of_position(board: Minesweeper, budget: sp.Budget) -> sp.Grade:
    """Each level has a word, and within it a position is harder the fewer safe cells it shows."""
    turn = _turn(board, budget)
    found = int(turn.safe.sum())
    score = round(turn.level + bool(found) / (1 + found), 6)
    level = sp.LEVELS[min(turn.level, GUESSING - 1)]
    graded = sp.Grade(level, None, score, {"safe_cells": found}, sp.Status.MULTIPLE)
    return graded.rated_by(partial(Rated, round(1 + 2 * score, 4)))


def _of_deal(mines: sp.Mask, budget: sp.Budget) -> sp.Grade:
    """A board does not say where the first click is, so take the widest that needs no guess."""
    zeros = sp.cells_of(~mines & (mines_around(mines) == 0))
    deal, openings = Deal(mines, (0, 0), 0), []
    left = np.zeros_like(mines)
    for cell in zeros or sp.cells_of(~mines)[:1]:
        if not left[cell]:
            openings.append(deal._replace(first_click=cell).position().cells != COVERED)
            left |= openings[-1]
    openings = sorted(openings, key=np.count_nonzero, reverse=True)[:MOST_OPENINGS] or [left]
    games = (_played(deal, opened, budget, may_guess=False) for opened in openings)
    turns = next((each for each in games if each is not None), None)
    turns = _played(deal, openings[0], budget, may_guess=True) or [] if turns is None else turns
    levels = [level for level, _ in turns]
    effort = sp.Effort.of((Round(ways, TRIALS[level]) for level, ways in turns), mines.size)
    height, hard = min(max(levels, default=0), GUESSING - 1), sum(map(bool, levels))
    score = round(height + effort.strain / (effort.strain + DEAL_MARKS[1]), 6)
    measures = {"turns": len(turns), "hard_turns": hard, "guesses": levels.count(GUESSING)}
    rater = partial(Rated, rating_of(effort, DEAL_MARKS), effort)
    return sp.Grade(sp.LEVELS[height], None, score, measures).rated_by(rater)


def _played(
    deal: Deal, opened: sp.Mask, budget: sp.Budget, *, may_guess: bool
) -> list[tuple[int, int]] | None:
    """The level of each turn, and the cells that it opens; None at a guess that is not allowed."""
    turns, flags = [], np.zeros_like(opened)
    while not (opened | deal.mines).all():
        position = deal.position(opened)
        opened = position.cells != COVERED
        if not (left := sp.cells_of(~opened & ~deal.mines)):
            break
        level, safe, flags = _turn(
            position.replace(cells=np.where(flags, FLAG, position.cells)), budget
        )
        if level == GUESSING and not may_guess:
            return None
        safe[left[0]] |= level == GUESSING
        turns.append((level, int(safe.sum())))
        opened = opened | safe
    return turns
