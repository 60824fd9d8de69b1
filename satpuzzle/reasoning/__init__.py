"""Why a cell is forced, and how hard a board is: written once, over the Model."""

from satpuzzle.reasoning.effort import Effort
from satpuzzle.reasoning.grades import Grade
from satpuzzle.reasoning.grading import grade, rungs, within
from satpuzzle.reasoning.graphs import constraint_graph, implication_graph
from satpuzzle.reasoning.hints import explain, hint
from satpuzzle.reasoning.ladder import Assessment, Deduction, Evidence, Ladder, Tiers
from satpuzzle.reasoning.levels import LEVELS
from satpuzzle.reasoning.rating import DIFFICULTIES
from satpuzzle.reasoning.results import Explanation, Fact, Hint, Link, Note

__all__ = [
    "DIFFICULTIES",
    "LEVELS",
    "Assessment",
    "Deduction",
    "Effort",
    "Evidence",
    "Explanation",
    "Fact",
    "Grade",
    "Hint",
    "Ladder",
    "Link",
    "Note",
    "Tiers",
    "constraint_graph",
    "explain",
    "grade",
    "hint",
    "implication_graph",
    "rungs",
    "within",
]
