"""Puzzles whose answer is a sequence of moves: a state search and a SAT planner."""

from satpuzzle.planning import grading as grading  # it teaches the verb
from satpuzzle.planning.advice import MoveHint
from satpuzzle.planning.annealing import anneal
from satpuzzle.planning.board import IllegalMove, MoveBoard, Plan
from satpuzzle.planning.graph import StateGraph
from satpuzzle.planning.packing import Packing
from satpuzzle.planning.remarks import Remark
from satpuzzle.planning.search import explore
from satpuzzle.planning.unrolling import Unrolling
from satpuzzle.planning.verbs import plan_within

__all__ = [
    "IllegalMove",
    "MoveBoard",
    "MoveHint",
    "Packing",
    "Plan",
    "Remark",
    "StateGraph",
    "Unrolling",
    "anneal",
    "explore",
    "plan_within",
]
