"""Puzzles whose answer is a sequence of moves: a state search and a SAT planner."""

from satpuzzle.planning.advice import MoveHint
from satpuzzle.planning.annealing import anneal
from satpuzzle.planning.board import IllegalMove, MoveBoard, Plan
from satpuzzle.planning.frontier import (
    HOPELESS,
    Frontier,
    add_position,
    can_take,
    draft_position,
    is_in_reach,
    lift_bound,
    restart_search,
    search_backwards,
    take_position,
)
from satpuzzle.planning.graph import StateGraph
from satpuzzle.planning.links import Links
from satpuzzle.planning.packing import Packing
from satpuzzle.planning.search import explore
from satpuzzle.planning.unrolling import Unrolling
from satpuzzle.planning.verbs import plan_within

__all__ = [
    "HOPELESS",
    "Frontier",
    "IllegalMove",
    "Links",
    "MoveBoard",
    "MoveHint",
    "Packing",
    "Plan",
    "StateGraph",
    "Unrolling",
    "add_position",
    "anneal",
    "can_take",
    "draft_position",
    "explore",
    "is_in_reach",
    "lift_bound",
    "plan_within",
    "restart_search",
    "search_backwards",
    "take_position",
]
