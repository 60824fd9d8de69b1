"""Ratings and the words for them."""

import numpy as np

from satpuzzle.boards import AnyBoard
from satpuzzle.boards.registry import installed
from satpuzzle.reasoning.effort import Effort

DIFFICULTIES = "easy", "medium", "hard", "expert"
STARTS = 3.0, 5.0, 7.0  # the ratings at which the last three begin
USUAL_MARKS = 8.0, 9.2, 10.4  # the strain at those ratings, for a puzzle that gives none


def marks_of(board: AnyBoard) -> tuple[float, float, float]:
    """The strains at which a puzzle's boards turn medium, hard and expert."""
    kinds = (vars(cls).get("kind", "") for cls in type(board).__mro__)
    listed = next(filter(None, map(installed().marks.get, kinds)), USUAL_MARKS)
    return board.difficulty_marks or listed


def rating_of(effort: Effort, marks: tuple[float, float, float]) -> float:
    """The strain, stretched so that the words begin at the same ratings for every puzzle."""
    strain, slope = effort.strain, (STARTS[-1] - STARTS[0]) / (marks[-1] - marks[0])
    if strain < marks[0]:  # about as steeply at first, and then ever closer to 0
        return round(STARTS[0] / (1 + slope * (marks[0] - strain) / STARTS[0]), 4)
    return round(float(np.interp(strain, marks, STARTS)) + slope * max(0, strain - marks[-1]), 4)


def difficulty_at(rating: float) -> str:
    return DIFFICULTIES[sum(rating >= start for start in STARTS)]
