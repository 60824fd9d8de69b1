"""The constraint language: unknowns, the rules over them, and the Model that holds both."""

from satpuzzle.model import geometry, sight
from satpuzzle.model.constraints import distinct, pick, product
from satpuzzle.model.edges import EdgeBools
from satpuzzle.model.expressions import FALSE, TRUE, Bools, Integers
from satpuzzle.model.graphs import acyclic, connected, loop, regions
from satpuzzle.model.houses import HouseSums
from satpuzzle.model.islands import islands
from satpuzzle.model.model import Model
from satpuzzle.model.paths import steps_along
from satpuzzle.model.patterns import automaton, table
from satpuzzle.model.pen import Sentence
from satpuzzle.model.pieces import Pieces
from satpuzzle.model.reasons import Reason
from satpuzzle.model.reuse import reused
from satpuzzle.model.rule import Rule, quoted
from satpuzzle.model.sets import one_set
from satpuzzle.model.solution import Solution

__all__ = [
    "FALSE",
    "TRUE",
    "Bools",
    "EdgeBools",
    "HouseSums",
    "Integers",
    "Model",
    "Pieces",
    "Reason",
    "Rule",
    "Sentence",
    "Solution",
    "acyclic",
    "automaton",
    "connected",
    "distinct",
    "geometry",
    "islands",
    "loop",
    "one_set",
    "pick",
    "product",
    "quoted",
    "regions",
    "reused",
    "sight",
    "steps_along",
    "table",
]
